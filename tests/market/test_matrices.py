"""One matrix, saved in many ways, reads the same."""

from itertools import zip_longest
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import corrfast as cf
from corrfast.storage.save_matrix import save_matrix
from tests import markets

AWKWARD = Path(__file__).parents[1] / "awkward"
MATRIX = markets.correlations(1, 4)[0].round(3)
NAMES = {
    "words": ["NA", "Nestlé", "BRK B", "Low"],
    "digits": ["7203", "0700", "1", "202401"],
    "tenors": ["Jan-24", "Feb-24", "Mar-24", "Apr-24"],
}


@given(
    names=st.sampled_from(sorted(NAMES)),
    sides=st.sampled_from(["both", "both", "top", "left", "none", "R", "reordered"]),
    part=st.sampled_from(["whole", "lower", "upper", "strict"]),
    style=st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), ("xlsx", ".")]),
    percent=st.booleans(),
    title=st.booleans(),
    short_lines=st.booleans(),
)
def test_any_mix_of_habits(tmp_path, names, sides, part, style, percent, title, short_lines):
    names, (separator, mark) = NAMES[names], style
    part = "lower" if part == "strict" and sides not in ("both", "reordered") else part
    shown = {
        "whole": np.ones((4, 4)),
        "lower": np.tri(4),
        "upper": np.tri(4).T,
        "strict": np.tri(4, k=-1),
    }[part]
    rows = [
        [(f"{x:.1%}" if percent else f"{x:g}").replace(".", mark) if on else "" for x, on in pairs]
        for pairs in np.dstack([MATRIX, shown])
    ]
    if sides not in ("top", "none"):
        rows = [[name, *row] for name, row in zip(names, rows, strict=True)]
    rows = rows[::-1] if sides == "reordered" else rows
    if sides not in ("left", "none"):
        rows.insert(0, names if sides in ("top", "R") else ["", *names])
    if title:
        rows = [["Correlations of daily returns"], [], *rows, [], ["Source: risk desk"]]
    path = tmp_path / ("a.xlsx" if separator == "xlsx" else "a.csv")
    if separator == "xlsx":
        pd.DataFrame(zip_longest(*rows)).T.to_excel(
            path, header=False, index=False, startrow=1, startcol=2
        )
    else:
        lines = [separator.join(row) for row in rows]
        path.write_text(
            "\n".join(line.rstrip(separator) if short_lines else line for line in lines), "utf-8"
        )
    found = cf.read_matrix(path)
    assert_allclose(found, MATRIX, atol=1e-15)
    assert list(found.columns) == list(found.index) == ([0, 1, 2, 3] if sides == "none" else names)


@pytest.mark.parametrize("options", [{}, {"delimiter": ","}, {"fmt": "%8.3f", "header": "A B C D"}])
@pytest.mark.parametrize("matrix", [MATRIX, np.tril(MATRIX), 100 * MATRIX])
def test_savetxt(matrix, options, tmp_path):
    np.savetxt(tmp_path / "a.txt", matrix, **options)
    assert_allclose(cf.read_matrix(tmp_path / "a.txt"), MATRIX)
    assert_allclose(cf.facts(tmp_path / "a.txt")["mean"], MATRIX[np.triu_indices(4, 1)].mean())


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("columns", [None, list("ABCD")])
def test_the_row_numbers_of_pandas(index, columns, tmp_path):
    pd.DataFrame(MATRIX, columns=columns).to_csv(tmp_path / "a.csv", index=index)
    assert_array_equal(cf.read_matrix(tmp_path / "a.csv"), MATRIX)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("names", [None, ["=1+1", "0700", "NA", "Ørsted, A/S"]])
@pytest.mark.parametrize("absent", [[], [0], [3]])
def test_what_is_saved_reads_back(names, suffix, absent, tmp_path):
    matrix = pd.DataFrame(markets.correlations(1, 4)[0], names, names)
    matrix.iloc[absent] = matrix.iloc[:, absent] = np.nan
    save_matrix(tmp_path / f"a.{suffix}", matrix)
    pd.testing.assert_frame_equal(cf.read_matrix(tmp_path / f"a.{suffix}"), matrix, rtol=1e-15)
    if names and suffix == "xlsx":
        assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B1"].data_type == "s"
    elif names:
        assert ",'=1+1," in (tmp_path / "a.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B\nA,1,0.5\nC,0.5,1", r"different names \(B, C\)"),
        (",A,A\nA,1,0.5\nA,0.5,1", "'A' is given twice"),
        (",A,B\nA,1,high\nB,0.5,1", "A and B is 'high'"),
        ("1,0.5\n0.5,1\n0.2,0.3", "3 rows and 2 columns"),
        (",A,B\nA,1,0.5\nB,0.5,1\nC,0.2,0.3", "not one square matrix"),
        (",A,B,C\nA,1,0.5,0.2\nB,0.5,1,0.3", "not one square matrix"),
        ("just words", "no numbers"),
        ("", "empty"),
    ],
)
def test_refusals(text, message, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    for call in (cf.read_matrix, cf.facts):
        with pytest.raises(ValueError, match=f"a.csv: .*{message}"):
            call(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "text",
    [
        ",A,B,Remarks\nA,1,0.5,checked\nB,0.5,1,",
        "A,B,\n0.5,1,B\n1,0.5,A",
        ",A,B\n,-,-\na,1,0.5\nb,0.5,1\nObservations,252",
        "No,Name,A,B\n1,A,1,0.5\n2,B,0.5,1",
        ",A,B\nA,1,0.5\nB,0.5,1\n\nP-values\n,A,B\nA,0,0.01\nB,0.01,0",
    ],
)
def test_what_stands_around_the_matrix(text, tmp_path):
    (tmp_path / "a.csv").write_text(text)
    assert cf.read_matrix(tmp_path / "a.csv").to_dict() == {
        "A": {"A": 1, "B": 0.5},
        "B": {"A": 0.5, "B": 1},
    }


def test_several_sheets(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        markets.prices(200, 4).to_excel(book, sheet_name="Prices")
        for name, matrix in (("Calm", MATRIX), ("Crisis", np.abs(MATRIX) ** 0.5)):
            pd.DataFrame(matrix).to_excel(book, sheet_name=name)
    with pytest.raises(ValueError, match=r"\(Calm, Crisis\).*sheet=.*a.xlsx::Calm"):
        cf.read_matrix(tmp_path / "a.xlsx")
    assert_array_equal(cf.read_matrix(tmp_path / "a.xlsx", sheet="Calm"), MATRIX)
    assert cf.profile(f"{tmp_path}/a.xlsx::Calm").count == 1


def test_the_awkward_matrices():
    bare = cf.read_matrix(AWKWARD / "matrix_no_labels.csv")
    assert np.linalg.eigvalsh(bare)[0] == pytest.approx(-0.734, abs=5e-4)
    assert cf.facts(AWKWARD / "matrix_no_labels.csv")["status"][0] != "ok"
    assert_array_equal(
        *(cf.read_matrix(AWKWARD / f"matrix{end}.csv") for end in ("", "_semicolons"))
    )
    lower = cf.read_matrix(AWKWARD / "matrix_lower.csv")
    assert_array_equal(lower, [[1, 0.5, 0.2], [0.5, 1, 0.3], [0.2, 0.3, 1]])
    with pytest.raises(ValueError, match="covariance=True"):
        cf.nearest(cf.read_matrix(AWKWARD / "covariance_in_percent.csv"))
