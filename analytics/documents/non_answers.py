"""Cells that only say that there is no answer, such as "N/A" or "Did not answer"."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Mask, dictionary_encode, take_sorted_rows

# A bare "no" or "nothing" is not here, since it answers "Was it useful?" or "What did you like?"
_PHRASES = {
    "en": """-, n/a, not applicable, not available, does not apply, none, nil, null, nan, blank,
        left blank, no answer, no answer given, no answer provided, not answered, unanswered,
        did not answer, didn't answer, did not respond, no response, no response given,
        no response provided, no reply, no comment, no comments, no comment given,
        no comment provided, no further comment, no further comments, no additional comments,
        no other comments, no more comments, no remarks, no feedback, no opinion, no data,
        nothing to add, nothing to say, nothing to report, nothing else, nothing further,
        none given, none provided, not given, not provided, not stated, not specified, skipped,
        question skipped, respondent skipped this question, prefer not to say,
        prefer not to answer, declined to answer, refused to answer, no abstract available,
        no description, no description provided, no text, no answer entered, no response entered,
        no comment entered, no comments entered, no text entered, nothing entered, not entered""",
    "ar": "لا تعليق, بدون تعليق, لا يوجد, لا يوجد تعليق, لا إجابة, لا توجد إجابة, لا ينطبق",
    "cs": "bez komentáře, bez odpovědi, žádná odpověď, neuvedeno, nezodpovězeno",
    "da": "ingen kommentar, ingen kommentarer, intet svar, ikke besvaret, ikke relevant",
    "de": """k.A., keine, keine Angabe, keine Angaben, keine Antwort, kein Kommentar,
        keine Kommentare, keine Anmerkung, keine Anmerkungen, nicht beantwortet, unbeantwortet,
        nicht zutreffend, trifft nicht zu, entfällt, nichts hinzuzufügen""",
    "el": "κανένα σχόλιο, χωρίς σχόλιο, ουδέν σχόλιο, καμία απάντηση, δεν απαντώ, ΔΞ/ΔΑ",
    "es": """ns/nc, n/c, ninguno, ninguna, sin comentario, sin comentarios, ningún comentario,
        sin respuesta, sin responder, no responde, no respondió, no contesta, no contestó,
        no sabe no contesta, no aplica, no aplicable, no procede, nada que añadir,
        nada que agregar, nada que comentar""",
    "fi": "ei kommenttia, ei kommentteja, ei kommentoitavaa, ei vastausta, en osaa sanoa",
    "fr": """R.A.S., NSP, aucun, aucune, néant, sans objet, sans réponse, pas de réponse,
        aucune réponse, non répondu, n'a pas répondu, sans commentaire, sans commentaires,
        pas de commentaire, pas de commentaires, aucun commentaire, sans avis, non applicable,
        non renseigné, ne se prononce pas, rien à signaler, rien à ajouter, rien à dire""",
    "he": "אין תגובה, ללא תגובה, אין תשובה, אין הערות, לא רלוונטי",
    "hi": "कोई टिप्पणी नहीं, कोई जवाब नहीं, कोई उत्तर नहीं, लागू नहीं",
    "hu": "nincs válasz, nem válaszolt, nincs megjegyzés, nincs megjegyzésem, nincs hozzászólás",
    "id": "tidak ada, tidak ada komentar, tanpa komentar, tidak ada jawaban, tidak menjawab",
    "it": """nessuno, nessuna, nessun commento, senza commento, nessuna risposta, non risponde,
        non ha risposto, non applicabile, niente da aggiungere, nulla da aggiungere,
        nulla da segnalare""",
    "ja": """なし, 無し, 特になし, 特に無し, とくになし, 特にない, 特にないです, 特にありません,
        ありません, 無回答, 未回答, 回答なし, 該当なし, コメントなし, ノーコメント""",
    "ko": "없음, 없습니다, 없어요, 무응답, 응답 없음, 답변 없음, 의견 없음, 해당 없음, 노코멘트",
    "nl": """n.v.t., geen, niet van toepassing, geen antwoord, niet beantwoord, geen commentaar,
        geen opmerking, geen opmerkingen, geen mening""",
    "no": "ikke besvart, ikke aktuelt, ubesvart",
    "pl": """brak, brak odpowiedzi, brak uwag, bez uwag, bez komentarza, brak komentarza,
        brak danych, nie dotyczy""",
    "pt": """nenhum, nenhuma, sem comentário, sem comentários, nenhum comentário, sem resposta,
        não respondeu, não respondido, não se aplica, não aplicável, nada a declarar,
        nada a acrescentar""",
    "ro": "fără comentarii, fără răspuns, niciun comentariu, nu este cazul",
    "ru": """нет ответа, без ответа, без комментариев, нет комментариев, нет данных, н/д,
        не применимо, затрудняюсь ответить""",
    "sv": "inga kommentarer, inget svar, ej besvarad, ej svar, ej tillämpligt, ej aktuellt",
    "th": "ไม่มี, ไม่มีความคิดเห็น, ไม่มีความเห็น, ไม่ตอบ, ไม่ระบุ",
    "tr": "yorum yok, yorumsuz, cevap yok, yanıt yok, cevapsız, yanıtlanmadı",
    "uk": "немає відповіді, без відповіді, без коментарів",
    "vi": "không có, không có ý kiến, không ý kiến, không trả lời, không bình luận",
    "zh": """无, 無, 暂无, 暫無, 没有, 沒有, 无意见, 無意見, 没有意见, 沒有意見, 无评论, 無評論,
        未回答, 未作答, 未填写, 未填寫, 不适用, 不適用, 无可奉告, 此用户没有填写评价,
        此用户没有填写评论, 此用户未填写评价内容""",
}
_MAX_PUNCTUATION = 8  # characters by which a cell may be longer than the longest phrase
_IGNORED = re.compile(r"[\s!-#%-*,-/:;?@\[-\]_{}<>`~¡¿«»´·\u0300-\u036f‐-‧−、。「」【】،؟।]+")
_EMOTICON = re.compile(r"[:;]-?[()/*]|[()]-?:|\(y\)")


def non_answer_key(text: str) -> str:
    """A key under which phrases are equal whatever their case, accents and punctuation."""
    if _EMOTICON.search(text):
        return text
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("ı", "i")


def is_non_answer(cells: pa.ChunkedArray, added: Sequence[str], removed: Sequence[str]) -> Mask:
    """Which cells are a listed phrase, with the user's phrases `added` and `removed`."""
    keys = (_listed_keys() | set(map(non_answer_key, added))) - set(map(non_answer_key, removed))
    longest = max([*map(len, keys), *map(len, added)]) + _MAX_PUNCTUATION
    rows = np.flatnonzero(pc.binary_length(cells).to_numpy() <= 4 * longest)
    rows = rows[pc.utf8_length(take_sorted_rows(cells, rows)).to_numpy() <= longest]
    values, codes = dictionary_encode(take_sorted_rows(cells, rows))
    is_listed = [bool(text.strip()) and non_answer_key(text) in keys for text in values.to_pylist()]
    mask = np.zeros(len(cells), bool)
    mask[rows] = np.array(is_listed, bool)[codes]
    return mask


@cache
def _listed_keys() -> frozenset[str]:
    return frozenset(map(non_answer_key, ",".join(_PHRASES.values()).split(",")))
