import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons.lesson_16 import fit_growth, fit_power_law


@pytest.fixture
def run(run_lesson):
    return run_lesson("16")


@pytest.fixture
def end(run):
    return run.names["engel-library"]


def test_the_fits_have_the_values_that_statsmodels_gives(end):
    assert [end["car_w"], end["car_b"]] == approx([-0.841847, 6.960649], abs=1e-6)
    assert [end["plain_w"], end["food_w"]] == approx([0.485178, 0.855897], abs=1e-6)
    assert round(1.1 ** end["car_w"], 2) == 0.92


def test_exact_curves_are_recovered():
    x = np.array([1.0, 2, 5, 7])
    assert fit_growth(x, 10 * 2**x) == approx((10, 2))
    assert fit_power_law(x, 3 * x**-0.5) == approx((3, -0.5))


def test_analyse_agrees_with_the_lessons_own_line(end):
    [(slope, _, high)] = end["result"].estimates.to_numpy()
    assert slope == approx(end["food_w"]) and high < 1
    typical = np.exp(end["food_w"] * np.log(2000) + end["food_b"])
    assert end["result"].predict({"income": 2000}) == approx([typical])


def test_logarithms_remove_most_of_the_funnel(run):
    widening = []
    for ax in run.figures["funnel-figure"].axes:
        predicted, residuals = ax.lines[0].get_data()
        low, _, high = np.array_split(residuals[np.argsort(predicted)], 3)
        widening.append(high.std() / low.std())
        assert np.abs(residuals).max() < ax.get_ylim()[1]
    assert widening[0] > 3 and widening[1] < 1.6


def test_a_smaller_patch_makes_much_faster_growth(run):
    slopes = [ax.lines[1].get_slope() for ax in run.figures["patch-figure"].axes]
    assert (np.exp(np.diff(slopes)) > 2).all()


def test_the_correction_recovers_the_mean_of_the_bills(end):
    assert end["typical_bill"] / end["bills"].mean() == approx(0.75, abs=0.03)
    assert end["typical_bill"] * end["correction"] == approx(end["bills"].mean())
    assert end["correction"] == approx(np.exp(0.8**2 / 2), rel=0.03)


LINE = "(food_w * np.log(2000) + food_b)"
CORRECTION = "np.exp(log_residuals).mean()"


@pytest.mark.parametrize(
    "working, words",
    [
        (f"np.exp{LINE} * {CORRECTION}", "Correct"),
        (f"np.exp{LINE}", "typical value"),
        (f"np.exp{LINE} * np.exp(log_residuals.mean())", "before you average"),
        (f"np.exp{LINE} * log_residuals.mean()", "mean of zero"),
        (f"np.exp{LINE} + {CORRECTION}", "added"),
        (f"np.exp{LINE} / {CORRECTION}", "divided"),
        (LINE, "still a logarithm"),
        (f"{LINE} * {CORRECTION}", "still a logarithm"),
        (CORRECTION, "That is the correction"),
        ("plain_w * 2000 + plain_b", "plain line"),
        ("food_w * 2000 + food_b", "logarithm of the income"),
        (f"np.exp(food_w * np.log10(2000) + food_b) * {CORRECTION}", "np.log10"),
    ],
)
def test_working_on_the_households_gets_its_verdict(end, working, words):
    assert words in check("mean_food_at_2000", eval(working, end)).message


@pytest.mark.parametrize(
    "answer, words",
    [(35, "Correct"), (30, "small"), (135, "Take away 100"), (1.35, "factor"), (0.35, "fraction")],
)
def test_a_percentage_gets_its_verdict(answer, words):
    assert words in check("yearly_growth_percent", answer).message


def test_a_geometric_mean_of_a_thousand_is_not_blamed_on_units():
    assert "divide by 3" in check("geometric_mean_by_hand", 1000).message
