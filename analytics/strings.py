"""Operations on Arrow arrays of strings, and the matching of names that a user typed."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.arrays import Ints, Mask, as_mask, dictionary_encode
from wordbasket.analytics.errors import unknown
from wordbasket.analytics.parallel import cancellable

PARAGRAPH_BREAK = r"\n\s*\n"


def strings(values: Iterable[str]) -> pa.Array:
    return pa.array(values, pa.large_string())


def fold(text: str) -> str:
    """The spelling that is counted: NFC, lower-case, with straight apostrophes."""
    return unicodedata.normalize("NFC", text).replace("’", "'").replace("‘", "'").lower()


def fold_each(texts: pa.Array) -> pa.Array:
    """`fold` of each string."""
    is_non_ascii = pc.invert(pc.string_is_ascii(texts))
    exact = pa.array(map(fold, texts.filter(is_non_ascii).to_pylist()), texts.type)
    return pc.replace_with_mask(pc.ascii_lower(texts), is_non_ascii, exact)


def is_blank(cells: pa.Array | pa.ChunkedArray) -> Mask:
    return as_mask(pc.or_(pc.equal(pc.binary_length(cells), 0), pc.utf8_is_space(cells)))


def name_key(text: str) -> str:
    """A key under which names are equal whatever their letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def resolve_name(name: str, choices: Collection[str], kind: str = "column") -> str:
    """The choice that a typed name means, or an InputError that suggests the nearest."""
    if name in choices:
        return name
    for choice in choices:
        if name_key(choice) == name_key(name):
            return choice
    raise unknown(kind, name, choices)


def contains_text(texts: pa.Array, text: str) -> Mask:
    """Which strings hold `text`, whatever its letter case. A null holds nothing."""
    return as_mask(pc.match_substring(texts, text, ignore_case=True).fill_null(False))


def matches_regex(texts: pa.Array, pattern: str) -> Mask:
    """Which strings match a regular expression. An empty pattern matches none."""
    if not pattern:
        return np.zeros(len(texts), bool)
    return as_mask(pc.match_substring_regex(texts, pattern))


def matches_rare(texts: pa.Array, pattern: str, characters: str) -> Mask:
    """A quicker `matches_regex` of `large_string`s, if every match holds one of the `characters`.

    A character stands for all that share its first byte in UTF-8.
    """
    offsets = byte_offsets(texts)
    data = np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]
    is_rare = np.zeros(len(data), bool)
    for byte in {character.encode()[0] for character in characters}:
        is_rare |= data == byte
    matches = np.zeros(len(texts), bool)
    matches[offsets.searchsorted(np.flatnonzero(is_rare) + offsets[0], "right") - 1] = True
    matches[matches] = matches_regex(texts.filter(matches), pattern)
    return matches


def change_where(texts: pa.Array, mask: Mask, change: Callable[[str], str]) -> pa.Array:
    """The texts, with `change` applied to those that the mask picks."""
    if not mask.any():
        return texts
    chosen = pa.array(mask)
    changed = pa.array(map(change, texts.filter(chosen).to_pylist()), texts.type)
    return pc.replace_with_mask(texts, chosen, changed)


def is_in(texts: pa.Array, wanted: Iterable[str] | pa.Array) -> Mask:
    names = wanted if isinstance(wanted, pa.Array) else pa.array(list(wanted), texts.type)
    return as_mask(pc.is_in(texts, names.cast(texts.type)))


def index_of(texts: pa.Array, text: str) -> int | None:
    found: int = pc.index(texts, text).as_py()
    return None if found < 0 else found


def indices_of(texts: pa.Array, wanted: Iterable[str]) -> tuple[int, ...]:
    """The position of each wanted string, or none at all if one of them is missing."""
    found = tuple(pc.index(texts, text).as_py() for text in wanted)
    return () if -1 in found else found


def replace_each(
    texts: pa.Array, new: Mapping[str, str], otherwise: pa.Array | None = None
) -> pa.Array:
    """The `new` string for each text that has one; elsewhere `otherwise`, or the text itself."""
    found = strings(new.values()).take(pc.index_in(texts, strings(new)))
    return pc.coalesce(found, texts if otherwise is None else otherwise)


def byte_offsets(texts: pa.Array) -> Ints:
    """Where each `large_string` starts in its buffer, and where the last ends."""
    return np.frombuffer(texts.buffers()[1], np.int64, len(texts) + 1, texts.offset * 8)


def strings_from_buffer(data: pa.Buffer, edges: Ints) -> pa.Array:
    """The strings between each edge of `data` and the next, without copying."""
    return pa.LargeStringArray.from_buffers(len(edges) - 1, pa.py_buffer(edges), data)


def join_rows(names: pa.Array, ids: Ints, offsets: Ints, joiner: str) -> pa.Array:
    """A string for each row of `ids`: its names, joined by `joiner`."""
    lists = pa.LargeListArray.from_arrays(offsets, names.take(ids))
    return pc.binary_join(lists, pa.scalar(joiner, names.type))


def encode_together(
    parts: Sequence[pa.Array], *, ordered: bool = False
) -> tuple[pa.Array, list[Ints]]:
    """The distinct strings of all parts, sorted if `ordered`, and each part's indices into them."""
    ends = np.cumsum([len(part) for part in parts])
    names, ids = cancellable("Listing words", lambda: _encode(parts, ordered), ends[-1])
    return names, np.split(ids, ends[:-1])


def _encode(parts: Sequence[pa.Array], ordered: bool) -> tuple[pa.Array, Ints]:
    names, ids = dictionary_encode(
        pa.chunked_array([part.cast(pa.large_string()) for part in parts])
    )
    if not ordered:
        return names, ids
    order = pc.array_sort_indices(names).to_numpy()
    ranks = np.empty(len(order), np.int32)
    ranks[order] = np.arange(len(order))
    return names.take(order), ranks[ids]


def search_sorted(names: pa.Array, words: Iterable[str]) -> Ints:
    """The position of each word among the sorted `names`, or -1."""
    found = ((word, _bisect(names, word)) for word in words)
    ids = [at if at < len(names) and names[at].as_py() == word else -1 for word, at in found]
    return np.array(ids, np.int64)


def prefix_range(names: pa.Array, prefix: str) -> slice:
    """The slice of the sorted `names` that start with `prefix`."""
    return slice(_bisect(names, prefix), _bisect(names, prefix + "\U0010ffff"))


def _bisect(names: pa.Array, word: str) -> int:
    return bisect_left(names, word, key=lambda name: name.as_py())
