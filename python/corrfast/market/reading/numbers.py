"""Cells as numbers, with one decimal mark for a whole table."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corrfast.engine.arguments import Array
from corrfast.market.reading.dates import matches

_MISSING_WORDS = (
    *("", "-", "--", "---", ".", "..", "...", ",", "?", "\u2013", "\u2014", "nan", "NaN", "NaT"),
    *("na", "n/a", "n.a.", "n,a,", "n.a", "nd", "<NA>", "null", "none", "nil", "missing"),
    *("#N/A", "#NA", "#N/A N/A", "#NV", "#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NULL!", "\\N"),
)
MISSING = frozenset(
    form for word in _MISSING_WORDS for form in (word, word.upper(), word.title(), word.lower())
)
_MISSING_CELLS = pa.array(sorted(MISSING), pa.large_string())
_SPACES = " \t\u00a0\u202f\u2009"
_GROUPING = f",'\u2019{_SPACES}"
_CURRENCIES = "$\u20ac\u00a3\u00a5\u20b9\u20a9"
_SIGN = f"[-\u2212+]?[{_CURRENCIES}]?[{_SPACES}]*"
_DIGITS = rf"((\d+|[1-9]\d{{0,2}}([{_GROUPING}]\d{{2,3}})*[{_GROUPING}]\d{{3}})(\.\d*)?|\.\d+)"
_AMOUNT = rf"{_DIGITS}(e[-+]?\d+)?[{_SPACES}]*[%{_CURRENCIES}]?"
_NUMBER = rf"^({_SIGN}{_AMOUNT}|[{_CURRENCIES}]-{_AMOUNT}|\([{_CURRENCIES}]?{_AMOUNT}\))$"
_PLAIN = {"(": "-", "\u2212": "-"} | dict.fromkeys(f"){_GROUPING}{_CURRENCIES}%", "")
_SWAP_MARKS = bytes.maketrans(b".,", b",.")
_PROBE = 200

ANY_NUMBER = rf"^[^\pL\d]*\d[\d.{_GROUPING}]*(e[-+]?\d+)?[^\pL\d]*$"


class Numbers(NamedTuple):
    values: Array  # NaN where a cell is missing or unreadable
    unreadable: Array  # positions
    percent: Array  # positions of the cells with a percent sign


def decimal_mark(cells: pa.Array, point_is_decimal: bool) -> str:
    """From a sample of the cells if that shows it, and else from all."""
    for shown in (_sample(cells), cells):
        shown = shown.filter(matches(shown, ANY_NUMBER))
        points, commas = (int(matches(shown, _proof(*marks)).sum()) for marks in (".,", ",."))
        if points or commas:
            return "." if points >= commas else ","

    # Every mark has three digits after it, as in 1.234 or 1,234.
    points, commas = (int(matches(shown, f"[{mark}]").sum()) for mark in ".,")
    if not commas and (point_is_decimal or not points):
        return "."
    mark, other = ".," if points else ",."
    if not (points and commas):
        if points + commas == len(shown):
            return mark  # the other reading only scales every price
        if points + commas >= 100:
            return other  # fractions that drop their zeros would sometimes have two digits
    example = shown[int(matches(shown, f"[{mark}]").argmax())].as_py()
    raise ValueError(
        f"the mark in {example!r} may set off decimals or thousands; name the decimal mark with "
        "decimal='.' or ',' (--decimal)"
    )


def _proof(mark: str, other: str) -> str:
    """Numbers that make sense only with this decimal mark."""
    return (
        rf"[{mark}](\d\d?|\d{{4,}})([^\d{mark}{other}]|$)|(^\D*0?|\d{{4}}|[{other}'\pZ]\d{{3}})[{mark}]\d+[^\d{other}]*$"
        rf"|[{other}]\d+[{other}]\d{{3}}"
    )


def _sample(cells: pa.Array) -> pa.Array:
    return cells.take(np.arange(0, len(cells), len(cells) // _PROBE + 1))


def parse_numbers(cells: pa.Array, decimal: str) -> Numbers:
    """Each step costs more than the one before, so a table takes only those that it needs."""
    nowhere = np.empty(0, np.int64)
    if not pa.types.is_large_string(cells.type):
        return Numbers(_floats(cells), nowhere, nowhere)
    if decimal == ",":
        valid, offsets, _ = cells.buffers()
        swapped = pa.py_buffer(_bytes_of(cells).translate(_SWAP_MARKS))
        cells = pa.Array.from_buffers(
            cells.type, len(cells), [valid, offsets, swapped], offset=cells.offset
        )
    if (values := _if_plain(cells)) is not None:
        return Numbers(values, nowhere, nowhere)

    cells = pc.ascii_trim_whitespace(cells)
    cells = _without(cells, pc.is_in(cells, _MISSING_CELLS).to_numpy(zero_copy_only=False))
    if (values := _if_plain(cells)) is not None:
        return Numbers(values, nowhere, nowhere)

    unreadable = ~matches(cells, _NUMBER) & cells.is_valid().to_numpy(zero_copy_only=False)
    cells, percent = _without(cells, unreadable), nowhere
    present = _bytes_of(cells)
    if b"%" in present:
        percent = np.flatnonzero(matches(cells, "%"))
    for sign, plain in _PLAIN.items():
        if sign.encode() in present:
            cells = pc.replace_substring(cells, sign, plain)
    return Numbers(_floats(cells), np.flatnonzero(unreadable), percent)


def _bytes_of(cells: pa.Array) -> bytes:
    data = cells.buffers()[2]
    return b"" if data is None else data.to_pybytes()


def _without(cells: pa.Array, unwanted: Array) -> pa.Array:
    return pc.if_else(unwanted, None, cells) if unwanted.any() else cells


def _if_plain(cells: pa.Array) -> Array | None:
    with suppress(pa.ArrowInvalid):
        _sample(cells).cast(pa.float64())  # a cast that fails is slow
        return _floats(cells)
    return None


def _floats(cells: pa.Array) -> Array:
    return cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
