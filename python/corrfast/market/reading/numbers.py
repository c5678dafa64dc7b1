"""Cells as numbers, with one decimal mark for a whole table."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from corrfast.engine.arguments import Array
from corrfast.market.reading.cells import TEXT, Labels, from_parts, parts_of, shapes_of

_MISSING_WORDS = (
    *("", "-", "--", "---", ".", "..", "...", "?", "\u2013", "\u2014", "$-", "$ -", "NaN", "NaT"),
    *("na", "n/a", "n.a.", "n.a", "nd", "<NA>", "null", "none", "nil", "missing", "\\N"),
)
_MISSING = frozenset(word.lower() for word in _MISSING_WORDS)

_SPACES = " \t\u00a0\u202f\u2009"
_CURRENCIES = "$\u20ac\u00a3\u00a5\u20b9\u20a9"
_PROBE = 64


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    """The shapes of numbers with this decimal mark."""
    group, money = f"[{other}'\u2019{_SPACES}]", f"[{_CURRENCIES}][{_SPACES}]*"
    digits = rf"((9+|9{{1,3}}({group}9{{2,3}})*{group}999)([{mark}]9*)?|[{mark}]9+)([eE][-+]?9+)?"
    amount, sign = f"{digits}[{_SPACES}]*[%{_CURRENCIES}]?", "[-\u2212+]"
    return re.compile(
        rf"({sign}?({money})?|{money}{sign}){amount}|({money})?\(({money})?{amount}\)"
    )


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
ANY_NUMBER = re.compile("|".join(grammar.pattern for grammar in _GRAMMARS.values()))

# What makes a number that fits its grammar plain. Of the bytes past ASCII in such a number, 0x88
# is in the minus sign alone.
_PLAIN = bytes.maketrans(b"(\x88,", b"--.")
_DECORATION = b" \t\"')$%" + bytes(byte for byte in range(0x80, 0x100) if byte != 0x88)


class Numbers(NamedTuple):
    values: Array  # NaN where a cell is missing or unreadable
    unreadable: Array  # positions
    percent: Array  # positions of the cells with a percent sign


def is_missing(text: str) -> bool:
    """Spreadsheets and their add-ins start errors with #, in every language."""
    return text.lower() in _MISSING or text.startswith("#")


def is_number(text: str) -> bool:
    return ANY_NUMBER.fullmatch(re.sub("[0-8]", "9", text)) is not None


def decimal_mark(parts: Iterable[pa.Array], point_is_decimal: bool) -> str:
    """From a sample of the first of ever larger parts of a table that shows it."""
    counts = Counter[str]()
    for cells in (shown for part in parts for shown in (_sample(part), part)):
        if cells.type != TEXT:
            continue
        shapes, counts = shapes_of(cells), Counter[str]()
        for word, count in zip(shapes.words(), np.bincount(shapes.codes).tolist(), strict=True):
            fits = [mark for mark, grammar in _GRAMMARS.items() if grammar.fullmatch(word)]
            marks = "".join(mark for mark in ".," if mark in word)
            counts[f"only {fits[0]}" if len(fits) == 1 else marks if fits else "none"] += count
        if counts["only ."] or counts["only ,"]:
            return "." if counts["only ."] >= counts["only ,"] else ","

    # Every mark has three digits after it, as in 1.234 or 1,234.
    points, commas = counts["."], counts[","]
    if not commas and (point_is_decimal or not points):
        return "."
    mark, other = (".", ",") if points else (",", ".")
    if not (points and commas):
        # With a mark in every cell, the other reading would only scale all prices.
        if not counts[""] or re.search(rf"(?<![\d])0[{mark}]", _joined(cells)):
            return mark
        if points + commas >= 100:
            return other  # fractions that drop their zeros would sometimes have two digits
    example = next(text for text in cells.drop_null().to_pylist() if mark in text)
    raise ValueError(
        f"the mark in {example!r} may set off decimals or thousands; name the decimal mark with "
        "decimal='.' or ',' (--decimal)"
    )


def _joined(cells: pa.Array) -> str:
    return " ".join(cells.drop_null()[:10_000].to_pylist())


def _sample(cells: pa.Array) -> pa.Array:
    """The golden ratio keeps it out of step with the columns."""
    return cells.take((np.arange(_PROBE) * 0.6180339887 % 1 * len(cells)).astype(np.int64))


def parse_numbers(cells: pa.Array, decimal: str) -> Numbers:
    nowhere = np.empty(0, np.int64)
    if cells.type != TEXT:
        return Numbers(_floats(cells), nowhere, nowhere)
    plain = cells
    if decimal == ",":
        offsets, data = parts_of(cells)
        plain = from_parts(cells, offsets, data.translate(bytes.maketrans(b".,", b",.")))
    with suppress(pa.ArrowInvalid):
        _floats(_sample(plain))  # a cast is slow to fail
        return Numbers(_floats(plain), nowhere, nowhere)
    return _parse_decorated(cells, shapes_of(cells), decimal)


def _parse_decorated(cells: pa.Array, shapes: Labels, decimal: str) -> Numbers:
    """Judges each shape once, then strips the same bytes from all cells."""
    dropped, words = _DECORATION + (b"," if decimal == "." else b"."), shapes.words()
    fits = np.array([bool(_GRAMMARS[decimal].fullmatch(word)) for word in words])
    lengths = [len(text.encode().translate(None, dropped)) for text in shapes.texts.to_pylist()]
    offsets = np.zeros(len(cells) + 1, np.int64)
    np.cumsum(np.take(lengths, shapes.codes), out=offsets[1:])
    data = parts_of(cells)[1].translate(_PLAIN, dropped)
    known = fits.take(shapes.codes)

    def positions(flags: Array) -> Array:
        return np.flatnonzero(flags.take(shapes.codes) if flags.any() else [])

    return Numbers(
        _floats(from_parts(cells, offsets, data, known)),
        positions(~fits & [not is_missing(word) for word in words]),
        positions(fits & ["%" in word for word in words]),
    )


def _floats(cells: pa.Array) -> Array:
    return cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
