import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lsq_helpers import analyse, category, interaction, log, polynomial
from lsq_helpers.analysis import AnalysisError
from lsq_helpers.data import dataset_path, load_dataset, load_table


def test_the_package_imports_without_pandas():
    code = "import sys, lsq_helpers; print({'pandas', 'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_published_fits():
    cars = load_dataset("auto_mpg")
    curve = analyse(cars, "mpg", polynomial("horsepower", 2))
    assert curve.estimates.estimate.tolist() == approx([-0.4661896, 0.0012305], abs=1e-7)
    assert curve.intercept == approx(56.9000997)
    logs = analyse(cars, log("mpg"), log("horsepower"))
    assert logs.predict({"horsepower": 400}) == approx([6.8], abs=0.01)


def test_a_cubic_in_timestamps_keeps_its_digits():
    t = np.arange(50.0)
    table = {"t": t + 1.7e9, "y": t**3 - t}
    assert analyse(table, "y", polynomial("t", 3)).predict(table) == approx(t**3 - t, abs=1e-6)


def test_terms_nest_and_count_once(table):
    table["k"] = [1, 2] * 40
    features = ["z", interaction(polynomial(log("x"), 2), category("k")), log("x")]
    assert analyse(table, "y", features).estimates.index.tolist() == [
        "z",
        "log(x)",
        "log(x)^2",
        "k: 2 - 1",
        "log(x) × (k: 2 - 1)",
        "log(x)^2 × (k: 2 - 1)",
    ]


def test_spellings_are_joined_and_new_rows_matched_by_name():
    sheet = load_table(dataset_path("penguins_field_sheet"))
    result = analyse(sheet, "Body mass", ["Flipper length", "Species", "Sex"])
    assert result.estimates.estimate.tolist() == approx([20.025, -87.634, 836.26, -530.38], 1e-4)
    new = {"Sex": ["MALE", None], "Species": ["Gentoo"] * 2, "Flipper length": [220, 220]}
    expected = result.intercept + 220 * 20.024915 + 836.26
    assert result.predict(new) == approx([expected, np.nan], nan_ok=True)
    with pytest.raises(AnalysisError, match="Emperor"):
        result.predict(new | {"Species": ["Emperor"] * 2})


def test_genotypes_stay_apart(table):
    table["gene"] = ["AA", "Aa", "aa", "Aa"] * 20
    assert len(analyse(table, "y", "gene").estimates) == 2


def test_dates_count_in_days_from_the_first_fitted_one(table):
    table["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(table.x, "D")
    dated, plain = (analyse(table, "y", name) for name in ("day", "x"))
    assert dated.predict({"day": "2020-01-21"}) == approx(plain.predict({"x": 20}))


def test_a_slip_that_load_table_saw_is_not_taken_for_labels(table, tmp_path):
    table.astype(object).replace({table.x[3]: "12b"}).to_csv(tmp_path / "a.csv", index=False)
    with pytest.raises(AnalysisError, match="12b"):
        analyse(load_table(tmp_path / "a.csv"), "y", "x")


BAD = {
    "features names": lambda t: analyse(t, "y", ["x + z"]),
    "target names": lambda t: analyse(t, "Y", "x"),
    "group names": lambda t: analyse(t, "y", "x", group="g"),
    "units names": lambda t: analyse(t, "y", "x", units={"w": "g"}),
    "without names": lambda t: analyse(t, "y", "x", without=[80]),
    "sigma needs": lambda t: analyse(t.assign(s=0), "y", "x", sigma="s"),
    "table must": lambda t: analyse("a.csv", "y", "x"),
    "target takes": lambda t: analyse(t, t.y, "x"),
    "target must be one": lambda t: analyse(t, polynomial("y"), "x"),
    "target must be a column of numbers": lambda t: analyse(t.assign(y="a"), "y", "x"),
    "features must": lambda t: analyse(t, "y", []),
    "time must": lambda t: analyse(t.assign(t="May"), "y", "x", time="t"),
    "is the target": lambda t: analyse(t, "y", ["x", log("y")]),
    "above 0": lambda t: analyse(t, log("y"), "x"),
    "the same in every": lambda t: analyse(t.assign(x=1), "y", "x"),
    "infinite": lambda t: analyse(t.assign(x=np.inf), "y", "x"),
    "needs 4 rows": lambda t: analyse(t[:0], "y", "x"),
    "too few for 2 terms": lambda t: analyse(t[:4], "y", ["x", "z"]),
    "80 labels": lambda t: analyse(t, "y", category("x")),
    "several columns": lambda t: analyse(t[["x", "x", "y"]], "y", "x"),
    "degree": lambda t: polynomial("x", 2.5),
    "different columns": lambda t: interaction("x", log("x")),
    'gaps=."[?]"': lambda t: analyse(t.assign(x=["?", *map(str, t.x[1:])]), "y", "x"),
    "worked out": lambda t: analyse(t.assign(z=t.x * 1.8 + 32).astype("f4"), "y", ["x", "z"]),
}


@pytest.mark.parametrize("phrase", BAD)
def test_bad_input_gets_one_line(table, phrase):
    with pytest.raises(AnalysisError, match=phrase) as caught:
        BAD[phrase](table)
    [line] = caught.value._render_traceback_()
    assert "\n" not in line
