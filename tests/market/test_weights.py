import pandas as pd
import pytest
from openpyxl import Workbook

import corrfast as cf

BOOK = {"JPM": 0.625, "NA": 0.5, "BRK.B": -0.125}
FORMS = {
    "bare": "JPM,0.625\nNA,0.5\nBRK.B,-0.125",
    "headed": "asset,weight\r\nJPM,0.625\r\nNA,.5\r\n\r\nBRK.B,-0.125\r\n",
    "odd headings": "Titel,Anteil\nJPM,0.625\nNA,0.5\nBRK.B,-0.125\n",
    "pandas": pd.Series(BOOK).to_csv(),
    "pandas with an index": pd.Series(BOOK, name="weight")
    .rename_axis("name")
    .reset_index()
    .to_csv(),
    "semicolons": "\ufeffTitel;Gewicht\nJPM;0,625\nNA;0,5\nBRK.B;-0,125\n",
    "percent signs": "JPM;62,5 %\nNA;50 %\nBRK.B;\u221212,5 %\n;100 %\n",
    "percent heading": "Ticker\tWeight (%)\nJPM\t62.5\nNA\t50\nBRK.B\t(12.5)\nTotal\t100\n",
    "fractions under it": "Ticker,Weight %\nJPM,0.625\nNA,0.5\nBRK.B,-0.125\n",
    "quoted commas": 'JPM,"62,5%"\nNA,50%\nBRK.B,"-12,5%"\n',
    "across": "JPM,NA,BRK.B\n0.625,0.5,-0.125\n",
    "across with a date": "date,JPM,NA,BRK.B\n2024-12-31,0.625,0.5,-0.125\n",
    "sides": "Side,Ticker,Weight\nLong,JPM,0.625\nLong,NA,0.5\nShort,BRK.B,0.125\n",
    "a broker's": (
        "Holdings of the fund\nNAV,1000000\n\nName,Symbol,Shares,Market value,Weight\n"
        '"Morgan, J. P.",JPM,10,"625,000",62.5%\nNational,NA,20,"500,000",50%\n'
        'Berkshire,BRK.B,-5,"-125,000",-12.5%\n,,,"1,000,000",100%\nSource: the custodian\n'
    ),
}


@pytest.fixture
def read(tmp_path):
    def call(text, **options):
        (tmp_path / "book.csv").write_bytes(text.encode())
        return cf.read_weights(tmp_path / "book.csv", **options).to_dict()

    return call


@pytest.mark.parametrize("form", FORMS)
def test_a_book_as_people_save_it(read, form):
    assert read(FORMS[form]) == BOOK


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("JPM,1", {"JPM": 1}),
        ("asset,weight\nJPM,1", {"JPM": 1}),
        ("JPM,BAC\n1,-1", {"JPM": 1, "BAC": -1}),
        ("7203,0.5\n0700,0.5", {"7203": 0.5, "0700": 0.5}),
        ("L,0.5\nS,0.5", {"L": 0.5, "S": 0.5}),
        ("JPM,0\nBAC,1", {"JPM": 0, "BAC": 1}),
        ("Shell,0.7\nTotal,0.3", {"Shell": 0.7, "Total": 0.3}),
        ("Shell,0.5\nTotal,0.5", {"Shell": 0.5, "Total": 0.5}),
        ('JPM,"$250,000"\nBAC,"-$100,000"', {"JPM": 250_000, "BAC": -100_000}),
        ("JPM;1.250.000,50\nBAC;100.000", {"JPM": 1_250_000.5, "BAC": 100_000}),
        ("JPM,60\nBAC,40", {"JPM": 60, "BAC": 40}),
    ],
)
def test_small_books_amounts_and_odd_names(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("JPM,BAC\nx,y\n", "no numbers"),
        ("JPM,0.5\nJPM,0.5\n", "'JPM' has several rows"),
        ("JPM,0.5\nBAC,\nC,1\n", "'BAC' is missing"),
        ("JPM,0.5\nC,1\nBAC\n", "'BAC' is missing"),
        ("JPM,#REF!\nBAC,0.5\n", "'JPM' is '#REF!'"),
        ("Shell,#REF!\nBP,0.5\n", "'Shell' is '#REF!'"),
        ("asset,weight\nJPM,half\nBAC,0.5\n", "'JPM' is 'half'"),
        ("JPM,0.5\n,0.2\nBAC,0.3\n", "has no name"),
        ("JPM,50%\nBAC,0.5\n", "some have none"),
        ("asset,weight\nJPM,0,5\nBAC,1,5\n", "needs quotes"),
        ("asset,weight\nC,1\nGS,1\nJPM,0,5\n", "needs quotes"),
        ("JPM;250.000\nBAC;100.000\n", "decimals or thousands"),
        ("asset,weight %\nJPM,2.5\nBAC,1.5\n", "percentages or fractions"),
        ("ticker,shares\nJPM,100\nBAC,200\n", "'shares' holds no weights"),
        ("asset,old weight,new weight\nJPM,1,2\nBAC,3,4\n", "several columns.*'new weight'"),
        ("asset,side,weight\nJPM,long,1\nBAC,hedge,1\n", "must hold long or short"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(ValueError, match=f"book.csv: .*{message}"):
        read(text)


def test_options_settle_doubts(read):
    assert read("asset,old,new\nJPM,1,2\nBAC,3,4\n", column="New") == {"JPM": 2, "BAC": 4}
    assert read("JPM;250.000\n", decimal=",") == {"JPM": 250_000}


def test_workbooks(tmp_path):
    book, path = Workbook(), tmp_path / "book.xlsx"
    book.active.append(["Read me: the weights are on the next sheet"])
    sheet = book.create_sheet("today")
    for row in ([None, "My book"], [], [None, "Ticker", "Weight (%)"]):
        sheet.append(row)
    for name, weight in (BOOK | {7203: 0, "Total": 1}).items():
        sheet.append([None, name, weight])
    book.save(path)
    assert cf.read_weights(path).to_dict() == BOOK | {"7203": 0}
    book.create_sheet("plan").append(["JPM", 1])
    book.save(path)
    assert cf.read_weights(path, sheet="plan").to_dict() == {"JPM": 1}
    with pytest.raises(ValueError, match="several sheets"):
        cf.read_weights(path)
