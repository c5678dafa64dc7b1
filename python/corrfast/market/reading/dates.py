"""Which cells are dates, and whether a file puts the day or the month first."""

import re
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.tseries.api import guess_datetime_format

from corrfast.market.reading.cells import PADDING, are_strays

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR = r"\d{4}"
_SHAPES = (
    rf"{_YEAR}[-/.年년] ?\d\d?[-/.月월] ?\d\d?[.日일]?([ T].*)?",
    r"\d\d?[-/.] ?\d\d?[-/.] ?(\d\d|\d{4})(,? .*)?",
    rf"([a-z]+,? )?(\d+\W{{0,2}}{_MONTH}\W{{0,2}}\d+|{_MONTH}\W\d\d?\W+\d+)(,? .*)?",
    rf"{_YEAR}[-/]\d\d?|(\d\d?[-/]|{_MONTH}\W){_YEAR}|{_MONTH}-\d\d",
)
WRITTEN_DATE = re.compile("|".join(_SHAPES), re.IGNORECASE)
_DATE = re.compile(rf"{WRITTEN_DATE.pattern}|\d{{6}}(\d\d([ T].*)?)?", re.IGNORECASE)
_COMPACT = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])([0-3]\d([ T].*)?)?")
# A year, a spreadsheet's serial number or a Unix time: nothing in their shape says date.
_NUMBERS = (r"\d{4}", r"\d{5}(\.\d+)?", r"\d{9,10}(\d{3}){0,3}")
_NUMBER_DATES = tuple(re.compile(shape) for shape in (*_NUMBERS, r"\d{6}"))
_SPELT_OUT = r"^(\d{4})([年년] ?|\. )(\d\d?)[.月월] ?(\d\d?)[.日일]?"
_HAS_DIGIT = re.compile(r"\d")
_OFFSET = r"(Z| ?UTC| ?[+-]\d\d:?\d\d)$"
_DAY_AND_MONTH = r"^(?P<a>\d\d?)[-/.] ?(?P<b>\d\d?)[-/.] ?(?P<c>\d+)"
_OPTION = "dayfirst=True or False (--day-first or --month-first)"


def date_pattern(texts: list[str], is_named: bool, is_first: bool) -> re.Pattern[str] | None:
    """The shape of the dates in a column that starts with these cells, if it has dates."""
    filled = [text for text in texts if _HAS_DIGIT.search(text)]
    start = next((i for i, text in enumerate(filled) if _DATE.fullmatch(text)), len(filled))
    shown = filled[start :: len(filled) // 12 + 1]
    dates = sum(bool(WRITTEN_DATE.fullmatch(text) or _COMPACT.fullmatch(text)) for text in shown)
    if 2 * dates >= len(shown) > 0:
        return _DATE
    for pattern in _NUMBER_DATES if is_named else _NUMBER_DATES[2:3] if is_first else ():
        if 2 * sum(bool(pattern.fullmatch(text)) for text in filled) >= len(filled) > 0:
            return pattern
    return None


def spelling(text: str) -> str:
    """The same for dates that are written alike."""
    return re.sub(r"\d\d?|[A-Za-z]+", "_", re.sub(r"\d{4}", "#", text))


def has_zone(text: str) -> bool:
    return re.search(rf":.*{_OFFSET}", text.strip(PADDING)) is not None


def parse_dates(
    texts: pa.Array, dayfirst: bool | None, local: bool
) -> tuple[pd.DatetimeIndex, str]:
    """Times, `local` or in UTC, and how day and month were read if there was a choice.

    A few texts that are no dates give NaT.
    """
    texts = pc.utf8_trim(texts, PADDING)
    if re.match(_SPELT_OUT, texts[0].as_py()):
        texts = pc.replace_substring_regex(texts, _SPELT_OUT, r"\1-\3-\4")
    if local and has_zone(texts[0].as_py()):
        texts = pc.replace_substring_regex(texts, _OFFSET, "")
    first, order = texts[0].as_py(), ""
    if re.fullmatch("|".join(_NUMBERS[1:]), first):
        dates = _from_numbers(texts)
    elif re.match(r"\d{6}( |$)", first):
        dates, order = _from_six_digits(texts, dayfirst)
    else:
        cells, short_years = texts, False
        if re.match(_DAY_AND_MONTH, first):
            dayfirst = _day_comes_first(texts) if dayfirst is None else dayfirst
            order = "day first" if dayfirst else "month first"
        if re.search(r"^(\d\d?|[A-Za-z]+)\W+\w+\W+\d\d( |$)", first):
            cells = pc.replace_substring_regex(cells, r"^(\w+\W+\w+\W+)(\d\d)( |$)", r"\120\2\3")
            short_years = True
        elif re.fullmatch(r"[A-Za-z]+-\d\d", first):  # as Excel shows months, or days of no year
            if len(texts) < 2 or texts[1].as_py()[:3] == first[:3]:
                raise ValueError(f"dates such as {first!r} need a year of four digits")
            cells, short_years = pc.replace_substring(cells, "-", " 20"), True
        dates = _from_text(cells, bool(order and dayfirst))
        if short_years:
            future = dates.year > pd.Timestamp.now().year + 10
            dates = dates.where(~future, dates - pd.DateOffset(years=100))
    if not are_strays(len(dates) - len(dates.dropna()), len(dates)):
        bad = texts[int(dates.isna().argmax())].as_py()
        raise ValueError(
            f"{bad!r} is not a date"
            + (f" when read {order}" if order else "")
            + (f", or is not written like {first!r}" if bad != first else "")
        )
    return dates.as_unit("us"), order


def _from_numbers(texts: pa.Array) -> pd.DatetimeIndex:
    numbers = pd.to_numeric(texts.to_numpy(zero_copy_only=False), errors="coerce")
    if numbers[0] < 1e5:
        days = np.where(numbers < 1e5, numbers, np.nan)
        return pd.to_datetime(days, unit="D", origin="1899-12-30").round("s")
    unit: Any = ("s", "ms", "us", "ns")[(len(texts[0].as_py()) - 9) // 3]
    return pd.to_datetime(numbers, unit=unit, errors="coerce")


def _from_six_digits(texts: pa.Array, dayfirst: bool | None) -> tuple[pd.DatetimeIndex, str]:
    """Months as 202401, or else days in the order that packs them clearly closest together."""
    months = _with_pandas(texts, "%Y%m")
    if are_strays(int((~(months.year > 1700) | (months.year > 2100)).sum()), len(months)):
        return months, ""
    forms = {"year first": "%y%m%d", "day first": "%d%m%y", "month first": "%m%d%y"}
    if dayfirst is not None:
        forms = dict([list(forms.items())[1 if dayfirst else 2]])
    clock = " %H:%M:%S" if " " in texts[0].as_py() else ""
    found = {order: _with_pandas(texts, form + clock) for order, form in forms.items()}
    spans = {order: dates.max() - dates.min() for order, dates in found.items()}
    best, *others = sorted(found, key=lambda order: (-len(found[order].dropna()), spans[order]))
    for other in others:
        if not found[other].hasnans and spans[other] < 2 * spans[best]:
            raise ValueError(
                f"dates such as {texts[0].as_py()!r} may be {best} or {other}; write the year with "
                f"four digits or, if it comes last, pass {_OPTION}"
            )
    return found[best], best


def _from_text(cells: pa.Array, dayfirst: bool) -> pd.DatetimeIndex:
    examples = cells[:40].to_pylist()
    # May does not show whether months are written out.
    example = next((text for text in examples if "may" not in text.lower()), examples[0])
    if re.fullmatch(rf"\d{{4}}[-/.\d]*([ T][\d:.]+({_OFFSET})?)?", example):
        with suppress(pa.ArrowInvalid):
            kind = pa.timestamp("us", "UTC" if has_zone(example) else None)
            cells[:1].cast(kind)  # a cast is slow to fail
            return pd.DatetimeIndex(cells.cast(kind).to_numpy())
        return _with_pandas(cells, "ISO8601")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        form = guess_datetime_format(example, dayfirst) or "mixed"
        return _with_pandas(cells, form, dayfirst)


def _with_pandas(cells: pa.Array, form: str, dayfirst: bool = False) -> pd.DatetimeIndex:
    texts = pd.Index(cells.to_numpy(zero_copy_only=False), dtype=object)
    dates = pd.to_datetime(
        texts, format=form, dayfirst=dayfirst, utc=True, errors="coerce", cache=False
    )
    return dates.tz_localize(None)


def _day_comes_first(texts: pa.Array) -> bool:
    parts = pc.extract_regex(texts, _DAY_AND_MONTH).drop_null()
    a, b, c = (parts.field(name).cast(pa.int64()).to_numpy() for name in "abc")
    first = texts[0].as_py()
    changes = [np.count_nonzero(np.diff(part)) for part in (a, b, c)]
    if c.max() < 100 and changes[2] > 2 * max(changes[:2]):
        raise ValueError(
            f"dates such as {first!r} may have the year first; write it with four digits or, if it "
            f"comes last, pass {_OPTION}"
        )
    if a.max() > 12 and b.max() > 12:
        raise ValueError(
            f"some dates have the day first ({a.max()}/{b[a.argmax()]}) and some the month "
            f"({a[b.argmax()]}/{b.max()}); write them all one way"
        )
    if max(a.max(), b.max()) <= 12 and (a != b).any():
        raise ValueError(
            f"dates such as {first!r} may have the day or the month first; pass {_OPTION}"
        )
    return bool(a.max() > 12)
