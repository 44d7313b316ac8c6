from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers import fit
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_11
from lsq_helpers.exercises.lessons.lesson_11 import FIVE, FOUR


@pytest.fixture
def run(run_lesson):
    return run_lesson("11")


def exact_line(x, y, weights=1):
    """Solve the two weighted conditions on the residuals in fractions."""
    columns = np.broadcast_arrays(x, y, weights)
    x, y, v = (np.array([Fraction(float(value)) for value in column]) for column in columns)
    w = (v.sum() * (v * x @ y) - (v @ x) * (v @ y)) / (v.sum() * (v * x @ x) - (v @ x) ** 2)
    return w, (v @ y - w * (v @ x)) / v.sum()


def rise_at_the_last(x):
    """Return how far the line follows the last reading when that is raised by 1."""
    w, b = exact_line(x, np.eye(len(x))[-1])
    return float(w * x[-1] + b)


def test_leverage_is_the_rise_of_the_line_for_a_reading_raised_by_one(run):
    names = run.names["raised"]
    assert names["after"] - names["before"] == approx(1 / 4 + 1.5**2 / 5)
    assert lesson_11.leverage_by_hand() == approx(rise_at_the_last([1, 2, 3, 10]))
    assert lesson_11.leverage_practice(5, 38) == approx(rise_at_the_last([2, 3, 5, 10]))


def test_the_influential_row_doubles_the_slope_and_has_a_small_residual(run):
    whole, rest = (run.names["leave-out"][name] for name in ("whole", "rest"))
    assert rest.coef[0] / whole.coef[0] == approx(2, abs=0.2)
    assert abs(whole.residuals[-1]) < abs(whole.residuals).max() / 2


def test_galtons_published_fit_and_its_reverse(run):
    names = run.names["galton"]
    parent, child = names["parent"], names["child"]
    assert exact_line(parent, child) == approx((0.64629, 23.94153), abs=5e-6)
    assert names["correlation"](parent, child) ** 2 == approx(0.2105, abs=5e-5)
    drawn = [ax.lines[2].get_slope() for ax in run.figures["galton-figure"].axes]
    assert drawn == approx([0.646, 0.326], abs=5e-4)


@pytest.mark.parametrize(
    "working, words",
    [
        ("correlation(car_residuals[:-1], car_residuals[1:])", "Correct"),
        ("correlation(car_residuals[:-1], car_residuals[:-1])", "with themselves"),
        ("np.cov(car_residuals[:-1], car_residuals[1:], ddof=0)[0, 1]", "the covariance"),
        ("correlation(mpg[:-1], mpg[1:])", "fuel economies"),
        ("correlation(power, mpg)", "horsepower with fuel"),
        ("correlation(power, car_residuals)", "never correlate"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(run, working, words):
    assert words in check("car_neighbours", eval(working, run.names["cars"])).message


def test_r_squared_is_the_product_of_the_two_exact_slopes():
    x, y = FIVE
    w, b = exact_line(x, y)
    back, _ = exact_line(y, x)
    assert lesson_11.both_slopes(x, y) == approx((w, back))
    assert lesson_11.share_explained(y, float(w) * x + float(b)) == approx(w * back)
    assert lesson_11.share_explained(FOUR[1], 1.4 * FOUR[0] + 0.9) == approx(0.7)


def test_a_slip_leaves_one_minus_the_leverage_in_its_residual(run):
    explorer, names = run.explorers["explorer"], run.names["explorer"]
    for load in [5.5, 25]:
        explorer.picture(load=load, slip=-8)
        leverage = rise_at_the_last(np.append(names["good_x"], load))
        [diamond] = [line for line in explorer.canvas.axes[1].lines if line.get_marker() == "D"]
        assert diamond.get_xydata()[0] == approx([load, -8 * (1 - leverage)])


def test_both_routes_to_the_weighted_line_are_exact(run):
    sigma = np.array([1.0, 1, 1, 2])
    exact = exact_line(*FOUR, sigma**-2)
    assert exact == (Fraction(37, 38), Fraction(45, 38))
    weighted = run.names["weighted-code"]["weighted"]
    assert (weighted.coef[0], weighted.intercept) == approx(exact)
    assert lesson_11.line_for_unequal_noise(*FOUR, sigma) == approx(exact)


def test_each_library_needs_its_own_power_of_sigma():
    def with_fit(power):
        def answer(x, y, sigma):
            line = fit(x, y, weights=sigma**-power)
            return line.coef[0], line.intercept

        return check("line_for_unequal_noise", answer)

    def with_polyfit(x, y, sigma):
        return np.polyfit(x, y, 1, w=1 / sigma)

    assert with_fit(2).passed and check("line_for_unequal_noise", with_polyfit).passed
    assert "1/σ instead of 1/σ²" in with_fit(1).message


def test_np_cov_over_np_var_is_named():
    def mixed(x, y):
        return np.cov(x, y)[0, 1] / np.var(x), np.cov(x, y)[0, 1] / np.var(y)

    assert mixed(*FOUR)[0] == approx(1.8667, abs=5e-5)
    assert "np.cov divides by n - 1" in check("both_slopes", mixed).message


def test_each_residual_plot_shows_its_own_fault(run):
    bends, funnels, runs = [], [], []
    for ax in run.figures["faults-figure"].axes:
        across, residuals = ax.lines[0].get_xydata().T
        assert abs(residuals).max() < ax.get_ylim()[1]
        bends.append(np.corrcoef((across - across.mean()) ** 2, residuals)[0, 1])
        funnels.append(np.corrcoef(across, abs(residuals))[0, 1])
        runs.append(np.corrcoef(residuals[:-1], residuals[1:])[0, 1])
    assert [np.argmax(fault) for fault in (bends, funnels, runs)] == [0, 1, 2]


def test_total_least_squares_has_the_least_shortest_distances(run):
    x, y = FOUR
    w = run.names["total"]["total_slope"](x, y)
    scores = [np.var(y - slope * x) / (1 + slope**2) for slope in (w, w - 0.01, w + 0.01)]
    assert np.argmin(scores) == 0


def test_the_cars_published_fit_leaves_a_bend_and_a_funnel(run):
    line = run.names["cars"]["car_line"]
    assert (line.coef[0], line.intercept) == approx((-0.157845, 39.935861), abs=5e-7)
    assert line.r_squared == approx(0.6059, abs=5e-5)
    predicted, residuals = run.figures["cars-figure"].axes[1].lines[0].get_xydata().T
    low, middle, high = np.split(residuals[predicted.argsort()], [20, -60])
    assert low.mean() > 0 > middle.mean() and high.mean() > 0
    assert high.std() > low.std()
