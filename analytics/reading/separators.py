"""Separators as the settings name them, and lists of items in one cell."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordbasket.analytics.errors import InputError

_MARK_NAMES = {"tab": "\t", "space": " ", "none": ""}
_MARK_ALIASES = {"comma": ",", "semicolon": ";", "pipe": "|", "\\t": "\t"}
_BRACKETED = r"(?s)^\s*(?:\[(.*)\]|\{(.*)\})\s*$"
_END = "\x1f"  # put after each item, since no text has it


def setting_to_mark(setting: str, name: str) -> str:
    """The character that a setting such as "tab" stands for. Errors call the setting `name`."""
    mark = (_MARK_NAMES | _MARK_ALIASES).get(setting.lower(), setting)
    if len(mark.encode()) > 1 or mark in ("\n", "\r"):
        raise InputError(
            f'The {name} must be one plain character, or tab, space or none, not "{setting}".'
        )
    return mark


def mark_to_setting(mark: str) -> str:
    """A character as a setting: "tab" for a tab, "none" for no character."""
    return next((name for name, each in _MARK_NAMES.items() if each == mark), mark)


def split_items(cells: pa.Array, separator: str) -> pa.Array:
    """Each cell's items. The list may be in brackets, and an item in quotes."""
    _, offsets, letters = cells.buffers()  # a slice shares these with the rest of its column
    ends = np.frombuffer(offsets, np.int32, len(cells) + 1, cells.offset * 4)
    written = letters[ends[0] : ends[-1]].to_pybytes() if letters else b""
    if b"[" in written or b"{" in written:
        cells = pc.replace_substring_regex(cells, _BRACKETED, r"\1\2")
    if not separator or (b'"' not in written and b"'" not in written):
        return pc.split_pattern(cells, separator or _END)
    mark = rf"\x{ord(separator):02x}"
    item = rf"""(?:\pZ*"((?:[^"]|"")*)"\pZ*|\pZ*'([^']*)'\pZ*|([^{mark}]*)){mark}"""
    closed = pc.binary_join_element_wise(cells, "", separator)
    ended = pc.replace_substring_regex(closed, item, rf"\1\2\3{_END}")
    return pc.split_pattern(pc.replace_substring(ended, '""', '"'), _END)


def join_items(lists: pa.Array) -> pa.Array:
    """Lists of strings as the cells that `split_items` takes apart again."""
    items = lists.values.fill_null("")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(items, '"', '""'), '"', "")
    items = pc.if_else(pc.match_substring_regex(items, """[,;|\t"']"""), quoted, items)
    inner = pc.binary_join(type(lists).from_arrays(lists.offsets, items), ", ")
    return pc.if_else(lists.is_valid(), pc.binary_join_element_wise("[", inner, "]", ""), "")
