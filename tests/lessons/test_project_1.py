import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import project_1


@pytest.fixture
def names(run_lesson):
    """The notebook's names, with those that a reader would have made along the way."""
    names = dict(run_lesson("project_1").names["season"])
    flipper, mass = names["flippers"], names["masses"]
    rule = np.polyfit(flipper, mass, 1)
    return names | {
        "rule": rule,
        "r": mass - np.polyval(rule, flipper),
        "new_r": names["new_masses"] - np.polyval(rule, names["new_flippers"]),
        "chinstrap": names["species"] == "Chinstrap",
        "X": np.column_stack([flipper, names["bill_lengths"], names["bill_depths"]]),
        "miss": lambda X, y=mass: names["our_score"](names["our_fit"](X, y), X, y),
    }


WORKINGS = {
    "miss_without_a_ruler": {
        "masses.std()": "Correct",
        "masses.var()": "squared grams",
        "np.abs(masses - masses.mean()).mean()": "mean size",
        "masses.mean()": "mean mass",
        "np.linalg.norm(masses - masses.mean())": "added the squares",
    },
    "flipper_rule": {
        "rule": "Correct",
        "(48.4, -5477.2)": "Correct",
        "(48.4, -5477)": "rounded too far",
        "rule[::-1]": "slope comes first",
        "our_fit(masses, flippers)": "flipper from the mass",
    },
    "mass_of_one_bird": {
        "(48.4 * 210 - 5477) / 1000": "Correct",
        "rule @ [210, 1]": "in grams",
        "48.4 * 210 - 5477.2": "in grams",
        "48.4 * 210 - 5477": "in grams",
        "round(rule @ [210, 1])": "in grams",
        "rule[0] * 210 / 1000": "left out the intercept",
        "rule @ [210, -1] / 1000": "is negative",
    },
    "misses_with_one_and_three": {
        "miss(flippers), miss(X)": "Correct",
        "miss(X), miss(flippers)": "first",
        "miss(flippers) ** 2, miss(X) ** 2": "MSEs",
        "miss(flippers), miss(X[:, 1:])": "only the bill",
        "miss(flippers), miss(X.sum(axis=1))": "into one feature",
        "miss(flippers), miss(X[:, :2])": "leaves out bill_depths",
    },
    "chinstrap_mean_residual": {
        "r[chinstrap].mean()": "Correct",
        "-r[chinstrap].mean()": "sign",
        "r.mean()": "all the birds",
        "r[chinstrap].sum()": "sum",
        "np.sqrt(np.mean(r[chinstrap] ** 2))": "typical miss",
        "masses[chinstrap].mean()": "mean mass",
        "(masses - np.c_[X, np.ones(223)] @ our_fit(X, masses))[chinstrap].mean()": "three lengths",
    },
    "miss_in_the_new_season": {
        "our_score(rule, new_flippers, new_masses)": "Correct",
        "miss(new_flippers, new_masses)": "new rule",
        "miss(flippers)": "earlier birds",
        "np.mean(new_r**2)": "MSE",
        "new_r.std()": "own mean",
    },
    "birds_within_500_g": {
        "np.sum(np.abs(new_r) < 500)": "Correct",
        "np.sum(new_r < 500)": "np.abs",
        "np.sum(np.abs(new_r) > 500)": "more than",
        "np.sum(np.abs(r) < 500)": "earlier birds",
        "len(np.abs(new_r) < 500)": "all the birds",
        "np.mean(np.abs(new_r) < 500)": "share",
        "100 * np.mean(np.abs(new_r) < 500)": "percentage",
    },
}


@pytest.mark.parametrize("name", WORKINGS)
def test_working_on_the_birds_gets_its_verdict(names, name):
    for working, words in WORKINGS[name].items():
        assert words in check(name, eval(working, names)).message, working


def test_the_flipper_is_the_most_useful_length(names):
    flipper, *bill = map(names["miss"], names["X"].T)
    assert flipper == approx(project_1.miss_without_a_ruler() / 2, rel=0.01)
    assert min(bill) > 1.5 * flipper


def test_most_chinstraps_lie_below_the_line(names):
    assert np.mean(names["r"][names["chinstrap"]] < 0) > 0.7


def test_the_new_seasons_shift_is_more_than_chance(names):
    residuals = names["new_r"]
    assert abs(residuals.mean()) > 3 * residuals.std() / np.sqrt(len(residuals))
