"""Blank out links and markup. Every character keeps its place, so that highlights line up."""

import html
import re
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.strings import change_where, matches_rare, matches_regex

PADDING = "\u2060"  # a word joiner, which ICU reads past
INVISIBLE = "[\u00ad\u200e\u200f\u2060\ufeff]"
BLOCK_END = "\u2029"
_OMITTED = "\ufffc"  # a symbol in place of a link, so that no phrase runs over it

# Markup that may hold spaces. A tag with attributes needs an "=", which "a <b and c> d" lacks.
SPACED_MARKUP = (
    r"<(?:(?i:script|style)\b[^<>]{0,500}>[^<]{0,20000}</\w+>"
    r"|!--[^<>]{0,2000}-->"
    r"|!(?i:doctype)[^<>]{0,200}>"
    r"|[a-zA-Z][\w:-]{0,30}(?:\s/|(?:\s{1,80}[\w:-]{1,40}){1,4}=[^<>]{0,4000})>)"
)
_TAG = re.compile(rf"{SPACED_MARKUP}|</?[a-zA-Z][\w:-]{{0,30}}/?>")
_BLOCK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h\d|hr|blockquote|title)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,15});")
_NOISE = re.compile(
    r"(?:(?i:https?|ftp)://|\b(?i:www)\.)[!-~]*[\w/=#]"  # a link
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"  # an email address
    r"|(?<!\w)@\w+(?:['’]s\b)?",
    re.ASCII,
)
_EMPHASIS = re.compile(r"(?<!\w)_+|(?<!_)_++(?!\w)")
_RUN_ON = re.compile(r"(?<=[a-z]{2})\.(?=[A-Z](?:[a-z]|\b))")  # ICU takes "end.Next" for one word


def without_markup(chunks: pa.Array) -> pa.Array:
    """Blank out tags, links, addresses, @names and emphasis marks, and decode HTML entities."""
    suspect = pa.array(matches_rare(chunks, "|".join(pattern for pattern, _ in _STEPS), "<@:.&_"))
    texts = chunks.filter(suspect)
    for pattern, step in _STEPS:
        texts = change_where(texts, matches_regex(texts, pattern), step)
    return pc.replace_with_mask(chunks, suspect, texts)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _blank_link(match: re.Match[str]) -> str:
    return _OMITTED.center(len(match[0]))


def _blank_tag(match: re.Match[str]) -> str:
    return (BLOCK_END if _BLOCK.match(match[0]) else " ") * len(match[0])


def _read_entity(match: re.Match[str]) -> str:
    return html.unescape(f"&{match[1]};").ljust(len(match[0]), PADDING)


# A quick pattern that picks out the chunks to change, and the change.
_STEPS = (
    ("<", partial(_TAG.sub, _blank_tag)),
    (r"@|://|[wW]{3}\.", partial(_NOISE.sub, _blank_link)),
    ("&", partial(_ENTITY.sub, _read_entity)),
    ("_", partial(_EMPHASIS.sub, _blank)),
    (r"[a-z]\.[A-Z]", partial(_RUN_ON.sub, "!")),
)
