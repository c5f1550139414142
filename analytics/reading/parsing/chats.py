"""Parse chats that WhatsApp and LINE export, in any locale, into `date`, `author` and `text`."""

import re
import unicodedata
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.reading.values import looks_like_date

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u061c"  # of direction
_DAY = rf"\d{{1,4}}(?:[{_MARKS}]?[-/.年月년월] ?\d{{1,4}}){{2}}"
_CLOCK = r"\d{1,2}(?:[:.٫]| ?h ?)\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\t\[\];|:-]{0,20}"  # such as "at" or "p.m."
# A stamp is a day and a time in either order, in brackets on an iPhone, before a dash on Android.
_STAMP = (
    rf"(?:{_DAY}{_WORDS}{_CLOCK}|(?:[^\W\d]{{2}} ?)?{_CLOCK}{_WORDS}{_DAY})"
    r"[^\d\n\t\[\];|:,\"-]{0,20}?"
)
_WHATSAPP_MESSAGE = re.compile(
    rf"(?m)^[{_MARKS}]*\[?[{_MARKS}]*({_STAMP})(?:\]| [-–]) (?:([^:\n]{{1,60}}):(?: |$))?"
)
_STAMP_PARTS = (
    re.compile(rf"(?P<day>{_DAY})(?P<before>\D+)(?P<clock>{_CLOCK})(?P<after>\D*)"),
    re.compile(rf"(?P<before>\D*)(?P<clock>{_CLOCK})(?P<after>\D*)(?P<day>{_DAY})\D*"),
)

_LINE_DAY = rf"[^\d\n\t]{{0,12}}({_DAY})[^\d\n\t]{{0,14}}"
_LINE_CLOCK = r"[^\d\n\t]{0,4}\d{1,2}[:.]\d\d[^\d\n\t]{0,6}"
_LINE_ENTRY = re.compile(
    rf"(?m)^(?:{_LINE_DAY}\n(?={_LINE_CLOCK}\t)|({_LINE_CLOCK})\t(?:([^\t\n]*)\t)?)"
)
_LINE_CHAT = re.compile(rf"(?:[^\t\n]*\n){{0,4}}{_LINE_DAY}\n{_LINE_CLOCK}\t")

# Android writes these as if they had been typed, so only their words tell them.
_UNMARKED_NOTICES = (
    "null|Waiting for this message|live location shared",
    "This message was deleted|You deleted this message|Missed (group )?(voice|video) call",
    "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht",
    "Verpasster (Sprach|Video)anruf",
    "Ce message a été supprimé|Vous avez supprimé ce message|Appel (vocal|vidéo) manqué",
    "Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje",
    "(Llamada( de voz)?|Videollamada) perdida|Chamada de (voz|vídeo) (perdida|não atendida)",
    "(Es[st]a mensagem foi|Mensagem) apagada|Você apagou es[st]a mensagem",
    "Questo messaggio è stato eliminato|Hai eliminato questo messaggio",
    "(Chiamata vocale|Videochiamata) persa|Gemiste? (spraak|video)(oproep|gesprek)",
    "Dit bericht is verwijderd|(U|Je) hebt dit bericht verwijderd",
    "(Данное|Это) сообщение (было )?удалено|Вы удалили (данное|это) сообщение",
    "Пропущенный (аудио|видео)звонок|Це повідомлення (було )?видалено",
    "Bu mesaj silindi|Bu mesajı sildiniz|Cevapsız (sesli|görüntülü) arama",
    "Pesan ini (telah )?dihapus|Anda (telah )?menghapus pesan ini",
    "Panggilan (suara|video) tak terjawab|(Ta )?wiadomość została usunięta",
    "Tämä viesti (on )?poistett(u|iin)|Det(ta| här) meddelandet? (har raderats|raderades)",
    "تم حذف هذه الرسالة|הודעה זו נמחקה|(यह|ये) मैसेज (डिलीट कर|मिटा) दिया गया( है)?",
    "このメッセージは削除されました|삭제된 메시지입니다|此訊息已刪除|(这条|此)消息已被?删除",
)
_EXTENSIONS = "jpe?g|png|gif|webp|heic|mp[34]|m4a|mov|opus|vcf|pdf|docx?|xlsx?|pptx?|txt|csv|zip"
_MARK = r"[\x{200e}\x{200f}]"
_FILE = r"[^\n]*[^\s.]\.[a-z\d][a-z][a-z\d]{1,2}"
_ATTACHED = rf"(?:{_MARK}?\S+-WA\d+\S*|[^\n]+\.(?i:{_EXTENSIONS})){_MARK}? ?[(（][^()\n]+[)）]"
_LABEL = r"[^\p{Ll}\d:\n]+:"
_VOTES = rf"\({_MARK}?\d+ ?[\pL\pM]+\)"
# Patterns for what nobody typed, each with what takes its place. They apply in this order.
_WHATSAPP_NOTICES = (
    (rf"^{_ATTACHED}(\n{_FILE}$|\n|$)", ""),  # IMG-1.jpg (file attached), above any caption
    (rf"^{_FILE}( • [^\n]+)? {_MARK}[^\n]+$", ""),  # a.pdf • 2 pages, on an iPhone
    (rf"^{_MARK}?<[^<>\n]+>\n|\s*{_MARK}?<[^<>\n]+>$", ""),  # <Media omitted>
    (r"(?s)^\x{200e}.*|\s\x{200e}[\pL\pM]+( [\pL\pM]+){0,3}$", ""),  # an iPhone marks its notices
    (r"^[^:\n]{1,30}: https://maps\.google\.com/\S+$", ""),
    (rf"(?i)^{_MARK}?({'|'.join(_UNMARKED_NOTICES)})[.。।]?$", ""),
)
_POLL = rf"^{_LABEL}\n((?:.*\n)+{_LABEL} .* {_VOTES})$"
_POLL_OPTION = rf"(?m)^{_LABEL} (.*) {_VOTES}$"  # OPTION: Pizza (2 votes)
_LINE_NOTICES = ((r"^(\[[^\[\]\n]+\]|☎.*)$", ""), (r'(?s)^"(.*\n.*)"$', r"\1"))


def is_whatsapp(head: str) -> bool:
    """Whether a text opens with a stamp, and a good share of its stamps have an author."""
    if not _WHATSAPP_MESSAGE.match(head):
        return False
    authors = [author for _, author in _WHATSAPP_MESSAGE.findall(head)]
    named = list(filter(None, authors))
    return len(named) * 2 >= len(authors) or len(named) >= 3 * len(set(named)) > 0


def is_line(head: str) -> bool:
    """Whether a text opens with a day's heading, above a time and a tab."""
    return bool(_LINE_CHAT.match(head))


def whatsapp_messages(text: str) -> pa.Table:
    """A row for each message. The app's own notices and attachments have no text."""
    if "\u200f[" in text:  # in a right-to-left language, an iPhone's notices have the other mark
        text = re.sub("(?m)^(\u200f\\[.*?: )\u200f", "\\1\u200e", text)
    parts = _WHATSAPP_MESSAGE.split(text)
    # A colon inside quote marks is part of a notice, such as one of a group's new name.
    names = {
        name: name and _closes_quotes(name) and name.strip(_MARKS) for name in set(parts[2::3])
    }
    authors = [names[name] or "" for name in parts[2::3]]
    texts = pc.utf8_trim_whitespace(pa.array(parts[3::3], pa.string()))
    is_poll = pc.match_substring_regex(texts, _POLL)
    polls = pc.replace_substring_regex(texts.filter(is_poll), _POLL, r"\1")
    polls = pc.replace_substring_regex(polls, _POLL_OPTION, r"\1")
    texts = pc.replace_with_mask(texts, is_poll, polls)
    return _messages(parts[1::3], authors, texts, _WHATSAPP_NOTICES)


def line_messages(text: str) -> pa.Table:
    """A row for each message under the days' headings. Notices and stickers have no text."""
    parts, day = _LINE_ENTRY.split(text), ""
    stamps, authors, texts = [], [], []
    for index in range(1, len(parts), 4):
        heading, clock, author, body = parts[index : index + 4]
        if heading:
            day = heading
        else:
            stamps.append(f"{day} {clock}")
            authors.append(author or "")
            texts.append(body.strip())
    return _messages(stamps, authors, pa.array(texts, pa.string()), _LINE_NOTICES)


def _messages(
    stamps: list[str], authors: list[str], texts: pa.Array, notices: Sequence[tuple[str, str]]
) -> pa.Table:
    names = pa.array(authors, pa.string())
    texts = pc.if_else(pc.equal(names, ""), "", texts)
    for pattern, replacement in notices:
        if pc.any(pc.match_substring_regex(texts, pattern)).as_py():
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    return pa.table({"date": pa.array(_dates(stamps), pa.string()), "author": names, "text": texts})


def _closes_quotes(text: str) -> bool:
    return len(re.findall('["“”„«»]', text)) % 2 == 0


def _dates(stamps: list[str]) -> list[str]:
    """The stamps as filters and groups can read them: the day, then the time, in ASCII digits."""
    parts = {
        stamp: match
        for stamp in set(stamps)
        if not (looks_like_date(stamp) and stamp[0].isascii())
        and (match := _STAMP_PARTS[0].fullmatch(stamp) or _STAMP_PARTS[1].fullmatch(stamp))
    }
    clocks = {stamp: _numbers(match["clock"]) for stamp, match in parts.items()}
    has_am_pm = all(1 <= int(clock[0]) <= 12 for clock in clocks.values())
    dates = {}
    for stamp, match in parts.items():
        day = ("." if "." in match["day"] else "/").join(_numbers(match["day"]))
        words = (match["before"] + match["after"]).strip(f" .,،日일\u202f{_MARKS}")
        dates[stamp] = f"{day} {':'.join(clocks[stamp])} {words * has_am_pm}".rstrip()
    return [dates.get(stamp, stamp) for stamp in stamps]


def _numbers(text: str) -> list[str]:
    runs = re.findall(r"\d+", text)
    if text.isascii():
        return runs
    return ["".join(str(unicodedata.digit(digit)) for digit in run) for run in runs]
