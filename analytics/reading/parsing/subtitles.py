"""Parse SRT and WebVTT subtitles and transcripts."""

import html
import re
from collections import Counter

import pyarrow as pa

from wordbasket.analytics.errors import InputError

_SRT_TIMES = re.compile(r"(?m)^ *(\d+:\d\d:\d\d)[,.]?(\d*) *--> *(\d+:\d\d:\d\d)[,.]?(\d*)")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]+)>")
_TIMED_WORD = re.compile(r"<\d\d:[\d:.]+>")
_LABEL = re.compile(r"(?:>> |- )?([^:：!?\n]{1,50})(?::\s|：)\s*")


def subtitle_cues(text: str) -> pa.Table:
    """A row for each voice of a cue: `start`, `end`, `speaker` if any is named, and `text`."""
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    text = re.sub(r"(?m)^[ \t]+\n(?=.*\n.*-->)", "\n", text.lstrip())
    if not text.startswith("WEBVTT"):  # the library's reader of WebVTT forgives more
        text = "WEBVTT\n\n" + _SRT_TIMES.sub(_webvtt_times, text)
    try:
        cues = webvtt.from_string(text).captions
    except (MalformedCaptionError, MalformedFileError, ValueError):
        raise InputError("The subtitles have a time that is not valid. Save them again.") from None
    is_rolling = bool(_TIMED_WORD.search(text))  # automatic captions repeat the line before
    turns = [(cue, *turn) for cue in cues for turn in _turns(cue.raw_text)]
    texts, shown = [], [""]
    for _, _, said in turns:
        lines = list(filter(None, map(str.strip, html.unescape(_TAG.sub("", said)).split("\n"))))
        texts.append(" ".join(lines[1:] if is_rolling and lines[:1] == shown else lines))
        shown = lines[-1:] or shown
    speakers = [html.unescape(voice).strip() for _, voice, _ in turns]
    if not any(speakers):
        speakers, texts = _split_speakers(texts)
    columns = {
        "start": [cue.start for cue, _, _ in turns],
        "end": [cue.end for cue, _, _ in turns],
        **({"speaker": speakers} if any(speakers) else {}),
        "text": texts,
    }
    return pa.table({name: pa.array(cells, pa.string()) for name, cells in columns.items()})


def _turns(cue: str) -> list[tuple[str, str]]:
    """Each voice in a cue, with what it says. Words before the first voice have no speaker."""
    opening, *parts = _VOICE.split(cue)
    turns = list(zip(parts[::2], parts[1::2], strict=True))
    return (
        turns if turns and not re.search(r"\w", _TAG.sub("", opening)) else [("", opening), *turns]
    )


def _webvtt_times(match: re.Match[str]) -> str:
    return f"{match[1]}.{match[2]:0<3.3} --> {match[3]}.{match[4]:0<3.3}"


def _split_speakers(texts: list[str]) -> tuple[list[str], list[str]]:
    """Who speaks, and what. Where few cues open with `Name:`, only a likely name counts."""
    labels = [_LABEL.match(text) for text in texts]
    names = Counter(label[1] for label in labels if label)
    if names.total() * 2 <= len(texts):
        likely = {name for name in names if name.isupper() or (name.istitle() and names[name] > 1)}
        labels = [label if label and label[1] in likely else None for label in labels]
    return (
        [label[1].strip() if label else "" for label in labels],
        [text[label.end() :] if label else text for label, text in zip(labels, texts, strict=True)],
    )
