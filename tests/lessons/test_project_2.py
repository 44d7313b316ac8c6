import numpy as np
import pytest

from lsq_helpers import analyse
from lsq_helpers.exercises import check


@pytest.fixture
def names(run_lesson):
    """The notebook's names, with short ways to make the fits that a reader would."""
    names = dict(run_lesson("project_2").names["cars"])

    def fitted(features, target="fuel", **options):
        return analyse(names["cars"], target, features, **options)

    def falls(result):
        return [
            -np.diff(result.predict({"year": [1970, 1982], "weight": [w, w]}))[0]
            for w in (0.9, 1.3)
        ]

    return names | {
        "fitted": fitted,
        "falls": falls,
        "row": lambda *given, term="year", **more: fitted(*given, **more).estimates.loc[term].array,
        "both": ["year", "weight"],
        "mended": [names["interaction"]("year", "weight")],
        "future": {"year": 2020, "weight": 1.5},
    }


WORKINGS = {
    "fall_in_mean_fuel": {
        "fuel[years == 1970].mean() - fuel[years == 1982].mean()": "Correct",
        "fuel[years == 1982].mean() - fuel[years == 1970].mean()": "size is right",
        "fuel[years == 1982].mean()": "That is the mean in 1982",
    },
    "fuel_change_per_year": {
        "row('year')[0]": "Correct",
        "row('year', 'weight')[0]": "slope of the weight",
        "row(both)[0]": "year alone",
    },
    "change_at_the_same_weight": {
        "row(both)[0]": "Correct",
        "row(both, term='weight')[0]": "per tonne",
        "row(mended)[0]": "interaction",
    },
    "percent_left_at_the_same_weight": {
        "100 * 0.33 / 0.59": "Correct",
        "100 * (0.59 - 0.33) / 0.59": "goes with weight",
        "0.33 / 0.59": "Multiply it by 100",
    },
    "interval_at_the_same_weight": {
        "tuple(row(both, time='year')[1:])": "Correct",
        "tuple(row(both)[1:])": "whole years",
        "tuple(row(both, group='year')[1:])": "single years",
        "tuple(row(both, time='year', term='weight')[1:])": "weight's interval",
    },
    "falls_for_light_and_heavier": {
        "falls(fitted(mended))": "Correct",
        "falls(fitted(both))": "same fall",
        "fitted(mended).predict({'year': [1982, 1982], 'weight': [0.9, 1.3]})": "for 1982",
    },
    "miss_on_the_last_two_years": {
        "fitted(mended, time='year').test().rmse": "Correct",
        "fitted(mended, time='year').test().benchmark": "benchmark",
        "fitted(both, time='year').test().rmse": "without the interaction",
        "fitted(mended, group='year').test().rmse": "at random",
        "fitted('year', time='year').test().rmse": "year alone",
        "analyse(cars[years <= 1980], 'fuel', mended, time='year').test().rmse": "stops at 1980",
    },
    "fuel_in_2020": {
        "fitted(mended).predict(future | {'weight': 1500})[0]": "kilograms",
        "fitted(mended).predict(future)[0]": "Correct",
        "fitted(both).predict(future)[0]": "without the interaction",
    },
}


@pytest.mark.parametrize("name", WORKINGS)
def test_working_with_analyse_gets_its_verdict(names, name):
    for working, words in WORKINGS[name].items():
        assert words in check(name, eval(working, names)).message, working


def test_the_report_raises_the_two_cautions_that_the_text_expects(names):
    first, second = names["fitted"](names["both"], time="year").cautions
    assert "interact" in first and "logarithm" in second


def test_engines_became_less_powerful_at_the_same_weight(names):
    power = analyse(names["original"], "horsepower", names["both"], time="year")
    assert power.estimates.loc["year", "high"] < 0


def test_subtracting_the_slopes_is_named():
    assert "subtracted" in check("percent_left_at_the_same_weight", 26).message
