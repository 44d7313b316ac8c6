import importlib
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.special import stdtrit
from sklearn.datasets import load_diabetes

from lsq_helpers import analyse, fit
from lsq_helpers.data import load_dataset


def margins(result):
    return (result.estimates.high - result.estimates.estimate).to_numpy()


def by_refitting(X, y, blocks):
    labels = np.unique(blocks)
    moves = [fit(X[blocks != g], y[blocks != g]).coef - fit(X, y).coef for g in labels]
    count = len(labels)
    return stdtrit(count - 1, 0.975) * np.sqrt((count - 1) / count * np.square(moves).sum(axis=0))


@pytest.mark.parametrize("way", ["rows", "small groups", "large groups", "time"])
def test_the_margins_are_those_of_refitting(table, rng, way):
    table, options, blocks = table[:77], {}, np.arange(77)
    if way == "time":
        options, times = {"time": "t"}, rng.permutation(77)
        blocks = np.repeat(range(8), [len(part) for part in np.array_split(times, 8)])[times]
        table = table.assign(t=times)
    elif way != "rows":
        options, blocks = {"group": "g"}, rng.integers(40 if "small" in way else 3, size=77)
        table = table.assign(g=blocks)
    expected = by_refitting(table[["x", "z"]], table.y, blocks)
    assert margins(analyse(table, "y", ["x", "z"], **options)) == approx(expected)


def test_engel_allows_for_its_funnel(words):
    assert "+0.49 ± 0.13" in words(analyse(load_dataset("engel"), "foodexp", "income"))


def test_shuffled_firms_are_found(follow):
    firms = load_dataset("grunfeld").sample(frac=1, random_state=0)
    result = analyse(firms, "invest", ["value", "capital"])
    assert result.estimates.estimate.tolist() == approx([0.114534, 0.227514], abs=1e-6)
    assert margins(result)[1] / stdtrit(10, 0.975) == approx(0.1465, abs=1e-4)
    assert margins(follow(result, "same firm", firms=firms)) == approx(margins(result))


def test_a_term_that_one_group_settles_has_no_interval(words):
    result = analyse(load_dataset("grunfeld"), "invest", ["capital", "firm"], group="firm")
    assert np.isnan(margins(result)).tolist() == [False] + [True] * 10
    assert "no interval" in words(result)


def test_runs_in_the_order_of_the_rows_are_found(rng, follow):
    x, noise = np.sort(rng.uniform(size=200)), np.convolve(rng.normal(size=204), [1] * 5, "valid")
    series = {"x": x, "y": x + noise}
    result = analyse(series, "y", "x")
    assert margins(result) == approx(by_refitting(x, x + noise, np.arange(200) // 25))
    assert margins(follow(result, "Neighbouring", series=series)) == approx(margins(result))


def test_sorting_by_the_target_makes_no_runs(table):
    plain, ordered = (analyse(rows, "y", "x") for rows in (table, table.sort_values("y")))
    assert margins(ordered) == approx(margins(plain))


def test_a_few_groups_are_offered_as_a_feature(penguins, follow):
    birds = penguins[["bill_depth_mm", "bill_length_mm", "species"]]
    result = analyse(birds, "bill_depth_mm", "bill_length_mm")
    assert "from -0.0850 to +0.200" in result.cautions[0]
    better = follow(result, "same species", birds=birds)
    assert better.estimates.estimate.iloc[0] == approx(0.1999, abs=1e-4)


def test_a_few_groups_that_cannot_be_a_feature_are_left_out_in_turn(rng, follow):
    tank = rng.permutation(np.arange(60) % 6)
    y = rng.normal(0, 3, 6)[tank] + rng.normal(size=60)
    fish = pd.DataFrame({"tank": tank, "fed": tank % 2, "y": y})
    result = analyse(fish, "y", "fed")
    assert margins(result) == approx(by_refitting(fish.fed, y, tank))
    assert follow(result, "only 6 groups", fish=fish).tolist() == [10] * 6


def test_thousands_of_groups_need_little_memory(rng):
    x, y = rng.normal(size=(2, 40_000))
    table = pd.DataFrame({"x": x, "y": y, "g": rng.integers(10_000, size=40_000)})
    tracemalloc.start()
    result = analyse(table, "y", "x", group="g")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 15e6
    assert margins(result) == approx([1.96 / 200], rel=0.05)


@pytest.mark.parametrize(
    "case",
    [
        "Clean, 30 rows, 4 features",
        "Funnel, skewed x, 200 rows",
        "15 groups of 10, not named",
        "Runs of 0.7, not named, shuffled",
    ],
)
def test_coverage_width_and_false_alarms(case, monkeypatch):
    """The benchmark holds the targets. With 100 tables, these limits leave room for chance."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    classical, ours, width, alarms = importlib.import_module("analyse_coverage").measure(case, 100)
    assert ours >= 0.86
    if case.startswith("Clean"):
        assert width <= 1.15 and alarms <= 0.1
    else:
        assert classical < 0.7


def test_a_measurement_in_whole_numbers_is_not_taken_for_groups():
    patients = load_diabetes(as_frame=True, scaled=False).frame
    assert not analyse(patients, "target", ["bmi", "bp", "sex", "s1", "s2", "s5"]).cautions


def test_the_target_recoded_is_not_taken_for_groups_but_repeated_rows_are(table):
    cars = load_dataset("auto_mpg")[["mpg", "year", "weight"]].sample(frac=1, random_state=0)
    cars = cars.assign(fuel=235.215 / cars.mpg, band=pd.cut(cars.mpg, 10))
    assert "one row at a time" in " ".join(str(analyse(cars, "fuel", ["year", "weight"])).split())
    repeated = pd.concat([table.assign(case=range(80))] * 3)
    assert margins(analyse(repeated, "y", "x")) == approx(margins(analyse(table, "y", "x")))


def test_groups_that_confound_a_slope_are_found(rng):
    school = rng.integers(20, size=300)
    level = rng.normal(size=20)[school]
    x, y = level + rng.normal(size=300), level + rng.normal(0, 0.2, 300)
    result = analyse({"school": school, "x": x, "y": y}, "y", "x")
    assert any("same school" in caution for caution in result.cautions)
