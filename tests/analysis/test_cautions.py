import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from lsq_helpers import analyse, fit
from lsq_helpers.data import load_dataset, load_table


def test_a_clean_table_gets_none(table):
    assert analyse(table, "y", ["x", "z"]).cautions == []


def test_a_u_shape_is_named_and_gets_no_slope(rng, words, follow):
    x = np.linspace(-3, 3, 60)
    table = pd.DataFrame({"x": x, "y": x**2 + rng.normal(0, 0.05, 60)})
    result = analyse(table, "y", "x")
    assert len(result.cautions) == 1 and "±" not in words(result)
    curve = follow(result, "bends", table=table)
    assert curve.estimates.estimate["x^2"] == approx(1, abs=0.01) and not curve.cautions


def test_three_levels_are_offered_no_cubic(rng, follow):
    x = rng.permutation(np.arange(60) % 3)
    table = pd.DataFrame({"x": x, "y": (x == 1) + rng.normal(0, 0.1, 60)})
    assert len(follow(analyse(table, "y", "x"), "bends", table=table).estimates) == 2


def test_the_penguins_interact(penguins, words, follow):
    result = analyse(penguins, "mass", ["flipper", "species", "sex"])
    better = follow(result, "species and sex interact", penguins=penguins)
    assert better.estimates.estimate["flipper"] == approx(20.486, abs=1e-3)
    assert "Chinstrap rather than Adelie, mass differs by -260 ± 130" in words(better)
    assert "Chinstrap rather than Adelie, mass differs by +80 ± 120" in words(better)
    assert not better.cautions


def test_engel_wants_logarithms(follow):
    engel = load_dataset("engel")
    logged = follow(analyse(engel, "foodexp", "income"), "logarithm", engel=engel)
    assert logged.estimates.estimate["log(income)"] == approx(0.855897, abs=1e-6)


@pytest.mark.parametrize("code", [-999, -99.99, 9999])
def test_codes_are_named_by_the_spreadsheets_rows(penguins, tmp_path, words, follow, code):
    penguins.loc[[4, 39, 200], "flipper"] = code
    penguins.to_csv(tmp_path / "birds.csv", index=False)
    birds = load_table(tmp_path / "birds.csv")
    result = analyse(birds, "mass", ["flipper", "species", "sex"])
    assert "rows 6, 41, 202," in words(result) and "±" not in words(result)
    assert follow(result, "code", birds=birds).estimates.estimate["flipper"] == approx(20, abs=1)
    assert "±" in words(analyse(birds, "mass", ["flipper", "species", "sex"], gaps=[]))


def test_one_columns_code_is_kept_in_another(table, follow, words):
    table["z"] = np.arange(60, 140)
    table.loc[3, "x"] = 99
    assert "From 79 rows" in words(follow(analyse(table, "y", ["x", "z"]), "code", table=table))


def test_the_row_that_a_slope_rests_on_is_named(follow):
    states = sm.datasets.statecrime.load_pandas().data
    features = ["hs_grad", "poverty", "single", "urban"]
    result, rest = analyse(states, "murder", features), states.drop("District of Columbia")
    expected = fit(rest[features], rest.murder).coef
    assert "Row District of Columbia" in result.cautions[0]
    assert f"hs_grad, it goes from +0.306 to {expected[0]:+.3g}" in result.cautions[0]
    assert follow(result, "sways", states=states).estimates.estimate.tolist() == approx(expected)


def test_odd_rows_side_by_side_do_not_hide_each_other(table):
    table.loc[[5, 6, 7], ["x", "y"]] = [[30, 0], [30.5, 1], [31, -1]]
    [caution] = analyse(table, "y", ["x", "z"]).cautions
    assert "Rows 5, 6, 7 " in caution


def test_a_row_that_settles_a_slope_alone_is_named(table, follow):
    table["x"] = np.where(table.index == 7, 19, 8)
    assert follow(analyse(table, "y", "x"), "Row 7 alone", table=table).x.tolist() == [19]


def test_features_too_alike(table, rng, follow):
    table["z"] = table.x + rng.normal(0, 0.35, 80)
    result = analyse(table, "y", ["x", "z"])
    assert "Keep any that your question holds fixed" in result.cautions[-1]
    assert follow(result, "x, z", table=table).estimates.index.tolist() == ["x"]


def test_too_few_rows_in_a_table_with_no_name(table, follow):
    result = analyse(table.tail(7), "y", "x")
    assert follow(result, "7 rows are few", table=table).index.tolist() == list(range(73, 80))


def test_rare_labels_and_many_gaps(table, follow):
    table["kind"] = ["a", "b"] * 39 + ["c", "a"]
    table.loc[:11, "x"] = np.nan
    result = analyse(table, "y", ["x", "z", "kind"])
    assert follow(result, "under 5 rows", table=table)["c"] == 1
    assert follow(result, "15% of the rows", table=table)["x"] == 12


def test_an_exact_fit_claims_no_margin(table, words):
    result = analyse(table.assign(y=2 * table.x), "y", ["x", "z"])
    assert "by +2.00." in words(result) and "by 0." in words(result)
    assert "exactly" in result.cautions[0]
