"""What the headings of price tables mean."""

import re
import unicodedata
from functools import lru_cache

# Best first.
_DATES = (
    *("date", "datetime", "dates", "tradedate", "tradingdate", "pricedate", "datadate", "dlycaldt"),
    *("datum", "fecha", "data", "日期", "日付", "timestamp", "time", "opentime", "day", "period"),
    *("month", "year", "quarter", "week", "weekday"),
)
TIMES = frozenset({"time", "zeit", "uhrzeit", "heure", "hora", "ora", "время", "时间", "時刻"})
_TICKERS = (
    *("permno", "ticker", "tickers", "symbol", "symbols", "tic", "ric", "isin", "cusip", "sedol"),
    *("asset", "instrument", "security", "stock", "code", "secid", "name", "company", "variable"),
    "id",
)
_ADJUSTED = (
    *("adjclose", "adjustedclose", "closeadj", "closeadjusted", "adjcloseprice"),
    *("adjustedcloseprice", "adjustedclosingprice", "adjprice", "adjustedprice", "adjusted"),
)
_CLOSES = (
    *("close", "closeprice", "closingprice", "lastclose", "closelast", "pxlast", "lastprice"),
    *("price", "prices", "schlusskurs", "schluss", "kurs", "zuletzt", "clôture", "dernier"),
    *("cierre", "último", "fechamento", "chiusura", "收盘", "收盘价", "終値", "종가"),
)
_RETURNS = (
    *("return", "returns", "ret", "dailyreturn", "dlyret", "mthret", "returnpct", "retpct"),
    *("logreturn", "logreturns", "logret", "simplereturn", "simplereturns"),
)
# These may also be the names of assets. CRSP's PRC is unadjusted and signed, so its RET wins.
_DOUBTFUL = ("last", "settle", "nav", "px", "value", "rate", *_RETURNS, "prc")
_WANTED = (*_ADJUSTED, *_CLOSES, *_DOUBTFUL)
_TRADING = ("open", "high", "low", "volume")
UNWANTED = frozenset(
    {
        *(form.format(word) for word in _TRADING for form in ("{}", "adj{}", "{}price", "px{}")),
        *("vol", "dividends", "stocksplits", "capitalgains", "vwap", "turnover", "change", "chg"),
    }
)
_ROW_NUMBERS = re.compile(r"|unnamed\d+|index|indexlevel\d+|level\d|id|idx|no|nr|row|rownumber|x")

DATE_RANKS = {name: rank for rank, name in enumerate(_DATES)}
TICKER_RANKS = {name: rank for rank, name in enumerate(_TICKERS)}
SURE_TICKER_RANK = TICKER_RANKS["instrument"]  # those after it also head remarks or row numbers
PRICE_RANKS = {name: rank for rank, name in enumerate(_WANTED)}
FIELDS = UNWANTED | set(_WANTED)
CLOSES = frozenset({*_ADJUSTED, *_CLOSES})
RETURNS = frozenset(_RETURNS)

_FIELD = (
    r"adj(?:usted)?[ ._]*close|adjusted|close|px_last|price|(?:(?:log|simple)[ ._]*)?"
    r"ret(?:urns?)?(?: ?\(%\))?|open|high|low|volume"
)
_JOINT = r"['\"]?[ ._:|/,-]+['\"]?"
_FIELD_LAST = re.compile(rf"[('\"]*(?P<asset>.+?){_JOINT}\(?(?P<field>{_FIELD})[)'\"]*", re.I)
_FIELD_FIRST = re.compile(rf"[('\"]*(?P<field>{_FIELD}){_JOINT}(?P<asset>.+?)[)'\"]*", re.I)
_HAS_FIELD = re.compile("adjusted|close|last|price|ret|open|high|low|volume")

# What the headings and titles above a column may say of its numbers. 4.5% is part of a name.
_REMARKS = {
    "adjusted": r"(?<!un)(?<!non.)(?<!not )adj(usted|[\W_]*(close|price))|close[\W_]*adj",
    "log": r"(?<![a-z])log(arithmic)?[\W_]*ret",
    "simple": r"simple[\W_]*ret",
    "percent": r"(?<!\d)(?<!\d )(%|per ?cent)|ret(urn)?[\W_]*pct",
    "basis points": r"\((bps?|basis points)\)|in (bps|basis points)",
}


@lru_cache(2**16)
def key(heading: str) -> str:
    """Without case, punctuation, "4. ", a unit in brackets, or pandas' .1 on a repeat."""
    return re.sub(r"^\d\. |(?<=\w) ?\([^)]*\)$|\.\d+$|[\W_]", "", heading.lower())


def assets_and_fields(headings: list[str]) -> list[tuple[str, str] | None]:
    """The parts of headings such as AAPL.Close or Close_LOW, which all have them in one order."""
    joined = [
        bool(_HAS_FIELD.search(text.lower())) and key(text) not in FIELDS for text in headings
    ]
    readings = (
        [form.fullmatch(text) if may else None for text, may in zip(headings, joined, strict=True)]
        for form in (_FIELD_LAST, _FIELD_FIRST)
    )
    best = min(readings, key=lambda found: found.count(None))
    return [found and (found["asset"], found["field"]) for found in best]


def may_number_rows(heading: str) -> bool:
    return _ROW_NUMBERS.fullmatch(key(heading)) is not None


def asset_name(text: str) -> str:
    """Without the wrapping that keeps a spreadsheet from taking it for a number or a formula."""
    text = unicodedata.normalize("NFC", text)  # macOS spells accents in file names another way
    if text.startswith('="'):
        return text[2:].removesuffix('"')
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def remarks_in(text: str) -> frozenset[str]:
    return frozenset(name for name, form in _REMARKS.items() if re.search(form, text.lower()))
