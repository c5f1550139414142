"""Chats and subtitles: a row is a message or a cue."""

import pytest

from tests.reading.test_containers import cells, zipped
from wordbasket.analytics.errors import InputError
from wordbasket.views import data

STAMPS = {
    "3/15/24, 3:10\u202fPM - ": "3/15/24, 3:10\u202fPM",
    "[15.03.24, 15:10:07] ": "15.03.24, 15:10:07",
    "15.03.24 à 15:10 - ": "15.03.24 15:10",
    "15.3.2024 klo 15.10 - ": "15.3.2024 15:10",
    "2024-03-15, 15 h 10 - ": "2024/03/15 15:10",
    "15.03.24 г., 15:10 ч. - ": "15.03.24 15:10",
    "15.03.24, 3:10 nachm. - ": "15.03.24, 3:10 nachm.",
    "15/3/24, 3:10 p.\xa0m. - ": "15/3/24, 3:10 p.\xa0m.",
    "2024. 3. 15. 오후 3:10 - ": "2024.3.15 3:10 오후",
    "[2024/3/15 下午3:10:07] ": "2024/3/15 3:10:07 下午",
    "2024年3月15日 15:10 - ": "2024/3/15 15:10",
    "१५/३/२४, ३:१० PM - ": "15/3/24 3:10 PM",
    "\u200f١٥\u200f/٣\u200f/٢٠٢٤، ٣:١٠ م - ": "15/3/2024 3:10 م",
    "15:10, 15/03/2024 - ": "15/03/2024 15:10",
    "[3:10 PM, 3/15/2024] ": "3/15/2024 3:10 PM",
    "15. 03. 2024 15:10 – ": "15.03.2024 15:10",
}
CHAT = "1/2/24, 10:00 - Ann: warm room\n1/2/24, 10:01 - Bob: plan.txt (file attached)\n"
SRT = "1\n00:00:01,000 --> 00:00:02,5\n{\\an8}<i>The room</i>\nis warm\n \n2\n00:00:03,000 --> "
SRT += "00:00:04,000\nOne thing: 2 < 3\n"


@pytest.mark.parametrize("stamp", STAMPS)
def test_a_stamp_of_any_locale_starts_a_message(upload, stamp):
    lines = ['Ann named the group "To do: all"', "Ann: at 10:30\nor later", "Bo Ng: fine: yes"]
    assert cells(upload("\n".join(stamp + line for line in lines))) == {
        "date": [STAMPS[stamp]] * 3,
        "author": ["", "Ann", "Bo Ng"],
        "text": ["", "at 10:30\nor later", "fine: yes"],
    }


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        ("<Médias omis>", ""),
        ("\u200eIMG-20240315-WA0001.jpg (Datei angehängt)\nour view", "our view"),
        ("Plan B.pdf (файл добавлен)\nPlan B.pdf", ""),
        ("Plan.pdf • \u200e2 Seiten \u200eDokument weggelassen", ""),
        ("\u200eSticker weggelaten", ""),
        ("nice view \u200eimagen omitida", "nice view"),
        ("at six <Mensagem editada>", "at six"),
        ("Standort: https://maps.google.com/?q=1.5,2.5", ""),
        ("UMFRAGE:\nLunch?\nOPTION: Pizza (2 Stimmen)", "Lunch?\nPizza"),
        ("Ce message a été supprimé.", ""),
        ("null", ""),
        ("This message was deleted by my cat", "This message was deleted by my cat"),
        ("try example.com (it is free)", "try example.com (it is free)"),
        ("PS: bring chairs (2 each)", "PS: bring chairs (2 each)"),
    ],
)
def test_only_what_was_typed_is_text(upload, message, typed):
    assert cells(upload(f"{CHAT}1/2/24, 10:02 - Ann: {message}"))["text"][-1] == typed


@pytest.mark.parametrize("name", ["_chat.txt", "Chat de WhatsApp con Bo.txt", "family.txt"])
def test_a_chat_is_read_without_its_attachments(upload, name):
    others = {"Bo.vcf": "BEGIN:VCARD\nFN:Bo", "a.jpg": b"\xff\xd8\xff\0", "plan.txt": "a plan"}
    study = upload(zipped({name: CHAT, **others}))
    assert cells(study)["text"] == ["warm room", ""]
    assert {problem.file for problem in data.table(study).problems} == set(others)


def test_an_iphone_marks_its_notices_in_a_right_to_left_language(upload):
    saved = "[1.2.2024, 10:00:00] דנה: שלום\n\u200f[1.2.2024, 10:01:00] דנה: \u200fהתמונה הושמטה"
    assert cells(upload(saved))["text"] == ["שלום", ""]


def test_a_table_that_opens_with_a_time_is_no_chat(upload):
    saved = "2024-03-15 10:00,Ann,warm - note: very\n2024-03-16 11:00,Bo,the tea was cold\n"
    assert data.table(upload(saved)).format == "CSV"


def test_several_chats_are_stacked(upload):
    found = cells(upload(zipped({"a/_chat.txt": CHAT, "b/_chat.txt": CHAT})))
    assert (found["author"], found["folder"]) == (["Ann", "Bob"] * 2, list("aabb"))


@pytest.mark.parametrize(
    ("day", "date"),
    [("Wed, 03/13/2024", "03/13/2024 09:10"), ("2024/03/13(水)", "2024/03/13 09:10")],
)
def test_a_line_chat_is_read_by_message(upload, day, date):
    lines = ['Ann\t"warm\nroom"', "Bo\t[スタンプ]", "Bo left.", "Bo\t☎ Missed call", "Bo\tyes"]
    body = "".join(f"09:10\t{line}\n" for line in lines)
    found = cells(upload(f"[LINE] Bo\nSaved on: 03/15/2024 10:00\n\n{day}\n{body}\n{day}\n{body}"))
    assert found["text"] == ["warm\nroom", "", "", "", "yes"] * 2
    assert set(found["date"]) == {date}


def test_a_line_chat_without_tabs_is_refused(upload):
    with pytest.raises(InputError, match="LINE on a phone"):
        cells(upload("2024.03.13 Wednesday\n09:10 Ann Lee warm room\n"))


def test_a_cue_is_a_row_without_its_tags(upload):
    assert cells(upload(SRT.replace("\n", "\r\n").encode("utf-16"))) == {
        "start": ["00:00:01.000", "00:00:03.000"],
        "end": ["00:00:02.500", "00:00:04.000"],
        "text": ["The room is warm", "One thing: 2 < 3"],
    }
    assert cells(upload(SRT, unit="file"))["text"] == ["The room is warm\n\nOne thing: 2 < 3"]


@pytest.mark.parametrize("cue", ["<v Lee, Ann>{}</v>", "Lee, Ann: {}"])
def test_the_speaker_is_a_column(upload, cue):
    cues = "".join(
        f"\n\nid-{at}\n00:0{at}.000 --> 00:09.000 align:start\n{cue.format(text)}"
        for at, text in enumerate(["tea &amp; jam", "note: warm"])
    )
    found = cells(upload(f"WEBVTT\n\nNOTE not spoken{cues}"))
    assert (found["speaker"], found["text"]) == (["Lee, Ann"] * 2, ["tea & jam", "note: warm"])


def test_each_voice_of_a_cue_is_a_row(upload):
    cue = "<i><v Ann Lee>budget is\ntight</v></i>\n<v Bob>hire nobody</v>"
    assert cells(upload(f"WEBVTT\n\n00:01.000 --> 00:02.000\n{cue}")) == {
        "start": ["00:00:01.000"] * 2,
        "end": ["00:00:02.000"] * 2,
        "speaker": ["Ann Lee", "Bob"],
        "text": ["budget is tight", "hire nobody"],
    }


def test_rolling_captions_count_each_line_once(upload):
    cues = [" \nwarm<00:00:01.000><c> room</c>", "warm room\n ", "warm room\ncold<c> tea</c>"]
    saved = "WEBVTT" + "".join(f"\n\n00:00:01.000 --> 00:00:02.000\n{cue}" for cue in cues)
    assert cells(upload(saved))["text"] == ["warm room", "", "cold tea"]


def test_a_folder_of_subtitles_has_a_row_for_each_cue(upload):
    found = cells(
        upload(zipped({"a.srt": SRT, "b.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\nBo: hi"}))
    )
    assert (found["file"], found["speaker"]) == (["a.srt", "a.srt", "b.vtt"], ["", "", "Bo"])
