"""Bad input, and the forms in which new rows may come."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from lsq_helpers import fit, fit_polynomial, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")

GOOD = [1.0, 2.0, 4.0]
BAD_COLUMNS = [
    ([1, np.nan, 3], ValueError, r"missing value \(NaN\)\. Fill it in.* in row 1 "),
    ([1, 2, -np.inf], ValueError, "infinite value.* in row 2"),
    ([1, 2, 10**400], ValueError, "infinite value.* in row 2"),
    ([1, None, 3], ValueError, r"missing value \(None\).* in row 1"),
    (pd.Series([1, None, 3], dtype="Int64"), ValueError, "missing value .* in row 1"),
    (pd.Series([True, None, False], dtype="boolean"), ValueError, "missing value .* in row 1"),
    (np.ma.array(GOOD, mask=[0, 0, 1]), ValueError, "masked.* in row 2"),
    ([1, np.ma.masked, 3], ValueError, "masked.* in row 1"),
    (pd.Series(["1", "n/a", "3"]), TypeError, r"text \('n/a'\).*to_numeric.* in row 1 "),
    ([1, 2, "3"], TypeError, r"text \('3'\).* in row 2"),
    (pd.Series([4, 6, 8], dtype="category"), TypeError, "categories.*get_dummies"),
    (pd.date_range("2020", periods=3), TypeError, "date or time .*days.* in row 0 "),
    (pd.Series(pd.date_range("2020", periods=3, tz="UTC")), TypeError, "date or time"),
    (np.arange(3).astype("timedelta64[s]"), TypeError, "duration"),
    ([1, 2j, 3], TypeError, r"complex number \(2j\).* in row 1"),
    ([[1], [2, 3], [4]], ValueError, "differ in length, first in row 1"),
    (np.ones((3, 1, 1)), ValueError, r"shape \(3, 1, 1\)"),
    ([1, 2], ValueError, "has 2.*lengths must match"),
    ("height", TypeError, "must be a list"),
]


@pytest.mark.parametrize(("bad", "error", "message"), BAD_COLUMNS)
@pytest.mark.parametrize("argument", ["X", "y", "weights"])
def test_a_bad_value_is_named_with_its_argument_and_row(bad, error, message, argument):
    with pytest.raises(error, match=message) as caught:
        fit(**{"X": GOOD, "y": GOOD, argument: bad})
    assert f"{argument} " in str(caught.value)


@pytest.mark.parametrize("function", [fit, gradient_descent])
@pytest.mark.parametrize("n", [10, 60_000])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_table_names_the_column_and_the_index_label(rng, function, n, bad):
    X = pd.DataFrame(rng.random((n, 2)), columns=["a", "b"], index=np.arange(n) + 100)
    X.iloc[-2, 1] = bad
    with pytest.raises(ValueError, match=f"row {n - 2} .* column 'b'.* label is {n + 98}"):
        function(X, X.a)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"X": [], "y": []}, ValueError, "no rows"),
        ({"X": 3}, ValueError, "single number"),
        ({"X": np.ones((3, 0))}, ValueError, "0 columns"),
        ({"X": np.ones((3, 10_001))}, ValueError, "1 to 10,000"),
        ({"X": np.ones((2, 3))}, ValueError, "transpose"),
        ({"y": np.ones((3, 2))}, ValueError, "y must be one column"),
        ({"weights": [1, -2, 1]}, ValueError, r"negative value \(-2\).* in row 1"),
        ({"weights": [0, 0, 0]}, ValueError, "all zero"),
        ({"X": [1, np.nan, 3], "weights": [1, 0, 1]}, ValueError, "missing value"),
        ({"ridge": -1}, ValueError, "ridge is negative"),
        ({"ridge": np.nan}, ValueError, "ridge must be a finite"),
        ({"ridge": "1"}, TypeError, "ridge must be one real number"),
        ({"intercept": 2.5}, TypeError, "True or False"),
        ({"X": pd.Series(GOOD), "y": pd.Series(GOOD, [0, 2, 1])}, ValueError, "X and y .* row 1"),
        ({"y": pd.Series(GOOD), "weights": pd.Series(GOOD)[::-1]}, ValueError, "y and weights"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        fit(**{"X": GOOD, "y": GOOD, **options})


@pytest.mark.parametrize("degree", [-1, 1.5, 51])
def test_a_bad_degree(degree):
    with pytest.raises(ValueError, match="degree must be a whole number from 0 to 50"):
        fit_polynomial(GOOD, GOOD, degree)


def test_a_polynomial_takes_one_column():
    with pytest.raises(ValueError, match="x must be one column"):
        fit_polynomial(np.ones((3, 2)), GOOD, 1)


@pytest.fixture
def table():
    return pd.DataFrame({"a": [0.0, 1, 2, 3], "b": [1, 0, 2, 2], "note": list("wxyz")})


@pytest.fixture(params=[fit, gradient_descent])
def plane(request, table):
    return request.param(table[["a", "b"]], 10 * table.a + table.b)


def test_columns_are_matched_by_name(plane, table):
    for X in (table, table[["b", "a"]], table[["a", "b"]].to_numpy(), table.to_dict("list")):
        assert plane.predict(X) == pytest.approx([1, 10, 22, 32], abs=1e-4)


def test_a_single_row(plane, table):
    for row in ([3, 2], [[3, 2]], table.iloc[3], table.iloc[3][::-1], {"b": 2, "a": 3}):
        assert plane.predict(row) == pytest.approx([32], abs=1e-4)


def test_rows_that_do_not_match_are_refused(plane, table):
    for X, message in [
        (table[["a"]], "no column 'b'"),
        (table[["a", "a", "b"]], "name is repeated"),
        ([1, 2, 3], r"shape \(3,\).* \(rows, 2\)"),
        ([[1, np.nan]], "missing value"),
        ([[1.7e308, 0]], "overflows"),
    ]:
        with pytest.raises(ValueError, match=message):
            plane.predict(X)
    with pytest.raises(ValueError, match="indexes of X and y"):
        plane.evaluate(table, table.a[::-1])


def test_one_feature(table):
    line = fit(table[["a"]], 2 * table.a)
    assert f"{line.predict(4):.1f}" == "8.0"
    assert line.predict(table.a) == pytest.approx([0, 2, 4, 6])
    assert line.predict(table.iloc[2]) == pytest.approx([4])
    assert line.predict([]).shape == (0,)
    assert line.evaluate([0, 1], [[1], [5]]) == pytest.approx(5)
    with pytest.raises(ValueError, match="no column 'a'"):
        line.predict(table.b)


TABLES = {
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "pyarrow": pa.table,
    "pyarrow batch": pa.record_batch,
    "records": lambda columns: np.rec.fromarrays(list(columns.values()), names=list(columns)),
}


@pytest.mark.parametrize("fitted_on", TABLES)
@pytest.mark.parametrize("asked_with", TABLES)
def test_any_library_s_table_is_matched_by_name(fitted_on, asked_with):
    plane = fit(TABLES[fitted_on]({"a": [0.0, 1, 2, 3], "b": [1, 0, 2, 2]}), [1, 10, 22, 32])
    assert plane.names == ["a", "b"]
    for new in ({"b": [2], "a": [5]}, {"note": ["text"], "b": [2], "a": [5]}):
        assert plane.predict(TABLES[asked_with](new)) == pytest.approx([52])
    with pytest.raises(ValueError, match="no column 'b'"):
        plane.predict(TABLES[asked_with]({"a": [5], "c": [2]}))


@pytest.mark.parametrize("make", [pl.DataFrame, pa.table])
def test_such_a_table_keeps_large_integers_and_names_its_gaps(make):
    X = make({"ns": [2**61 + i for i in range(4)], "z": [0.5, 0, 1, 1]})
    assert fit(X, [1, 10, 22, 32]).coef == pytest.approx([10, 2])
    with pytest.raises(ValueError, match="missing value.* row 1 .*column 'b'"):
        fit(make({"a": GOOD, "b": [1, None, 2]}), GOOD)


@pytest.mark.parametrize(
    "column",
    [pl.Series(list("aba"), dtype=pl.Categorical), pa.array([4, 6, 4]).dictionary_encode()],
)
def test_their_categories_are_not_taken_for_amounts(column):
    with pytest.raises(TypeError, match="holds categories"):
        fit(column, GOOD)


def test_a_polars_column_has_a_name():
    frame = pl.DataFrame({"a": GOOD, "b": [2, 4, 8]})
    line = fit(frame.select("a"), frame["b"])
    assert line.equation == "b = 2 * a + 0"
    assert line.predict(frame["a"]) == pytest.approx(line.predict(pl.Series(GOOD)))
    with pytest.raises(ValueError, match="no column 'a'"):
        line.predict(frame["b"])
