from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_03

X, Y = [0, 1, 2, 3], [1, 3, 2, 6]
POINTS = np.array(X, float), np.array(Y, float)


def exact_mse(w, b):
    w, b = Fraction(str(w)), Fraction(str(b))
    return sum((y - (w * x + b)) ** 2 for x, y in zip(X, Y, strict=True)) / len(X)


@pytest.fixture
def run(run_lesson):
    return run_lesson("03")


@pytest.mark.parametrize(
    "w, b, loss", [(1, 0, "3.5"), (0, 3, "3.5"), (1.4, 0.9, "1.05"), (3, -1, "4.5")]
)
def test_every_mse_agrees_with_exact_arithmetic(run, w, b, loss):
    assert exact_mse(w, b) == Fraction(loss)
    names = run.names["array-mse"]
    for mse in (names["loop_mse"], names["array_mse"], lesson_03.mse):
        assert mse(w, b, *POINTS) == approx(float(loss), rel=1e-12)


def test_the_drawn_residuals_cancel(run):
    for ax in run.figures["cancel-figure"].axes:
        misses = [end[1] - start[1] for start, end in ax.collections[0].get_segments()]
        assert sum(misses) == 0 and any(misses)


def test_the_drawn_squares_have_the_stated_areas(run):
    areas = [
        [square.get_width() * square.get_height() for square in ax.patches]
        for ax in run.figures["squares-figure"].axes
    ]
    assert areas == [[1, 4, 0, 9], [25, 1, 0, 36]]


def test_the_loss_curve_is_the_exact_parabola(run):
    curve, _, star = run.figures["curve-figure"].axes[0].lines
    assert curve.get_ydata() == approx([float(exact_mse(w, 0)) for w in curve.get_xdata()])
    assert curve.get_ydata() == approx(np.polyval([3.5, -12.5, 12.5], curve.get_xdata()))
    assert star.get_xdata() == approx([25 / 14], abs=0.005)


def test_the_star_is_the_best_line_and_the_other_marks_share_a_ring(run):
    star, *marks = (line.get_xydata()[0] for line in run.figures["contour-figure"].axes[0].lines)
    assert star == approx([1.4, 0.9])
    assert [exact_mse(*mark) for mark in marks] == [Fraction(7, 2)] * 2


def test_the_sliders_reach_the_best_line(run):
    sliders = run.explorers["explorer"].sliders
    assert 1.4 in sliders["w"] and 0.9 in sliders["b"]


@pytest.mark.parametrize("sigma", [0.5, 1, 2])
def test_the_likelihood_is_the_stated_function_of_the_loss(run, sigma):
    product = run.names["likelihoods"]["bell"](POINTS[1] - POINTS[0], sigma).prod()
    c = 1 / (sigma * np.sqrt(2 * np.pi))
    assert product == approx(c**4 * np.exp(-4 * 3.5 / (2 * sigma**2)), rel=1e-12, abs=0)


def test_the_searches_land_within_a_step_of_least_squares(run):
    names = run.names["absolute-fit"]
    assert names["car_w"] == approx(np.polyfit(names["weight"], names["mpg"], 1)[0], abs=0.2)
    for data in ("good", "typed"):
        assert names[f"{data}_w"] == approx(np.polyfit(names["loads"], names[data], 1)[0], abs=0.05)


def test_the_outlier_halves_only_the_least_squares_slope(run):
    _, dragged, good = run.figures["outlier-figure"].axes[0].lines
    names = run.names["absolute-fit"]
    slopes = np.array([dragged.get_slope(), names["absolute_w"]])
    assert slopes / good.get_slope() == approx([0.5, 1], abs=0.05)
    assert round(10 * names["good_w"] + names["good_b"] - names["typed"][-1]) == 13


def test_the_best_single_prediction_is_the_mean(run):
    _, readings, star = run.figures["mean-figure"].axes[0].lines
    assert star.get_xydata()[0] == approx([readings.get_xdata().mean(), 38 / 3])


def test_the_map_question_has_the_losses_that_its_reasoning_gives():
    assert [exact_mse(*line) for line in [(0.5, 2.5), (2, 2), (1, -1)]] == [2.125, 5.5, 7.5]


@pytest.mark.parametrize(
    "working, words",
    [
        ("np.sqrt(array_mse(car_w, car_b, weight, mpg))", "Correct"),
        ("array_mse(car_w, car_b, weight, mpg)", "squared units"),
        ("array_mse(car_w, car_b, weight, mpg) ** 2", "square of the MSE"),
        ("array_mse(car_w, car_b, weight, mpg) ** 1 / 2", "half the MSE"),
        ("np.sqrt(array_mse(car_w, car_b, mpg, weight))", "swapped weight and mpg"),
        ("np.sqrt(array_mse(car_b, car_w, weight, mpg))", "swapped car_w and car_b"),
        ("np.sqrt(array_mse(car_w, car_b, four_x, four_y))", "four points"),
        ("np.abs(mpg - (car_w * weight + car_b)).mean()", "mean size"),
        ("np.sqrt(array_mse(w, b, weight, mpg))", "Use car_w and car_b"),
        ("mpg.std()", "no line"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(run, working, words):
    assert words in check("typical_car_miss", eval(working, run.names["cars-fit"])).message


def test_a_column_of_measurements_is_named_as_the_cause():
    def answer(w, b, x, y):
        return np.mean((y.reshape(-1, 1) - (w * x + b)) ** 2)

    assert answer(1.4, 0.9, *POINTS) == approx(5.95)
    assert "makes a table" in check("mse", answer).message


def test_a_sum_is_named_with_its_evidence():
    message = check("mse", lambda w, b, x, y: sum((y - w * x - b) ** 2)).message
    assert "did not divide" in message and "the answer is 3.5; yours is 14" in message


@pytest.mark.parametrize("name, score", [("mse", np.square), ("mean_absolute_miss", np.abs)])
def test_averaging_too_early_is_named_however_the_residuals_are_rounded(name, score):
    assert "cancel" in check(name, lambda w, b, x, y: score(np.mean(y - w * x - b))).message


def test_the_loop_passes_too(run):
    assert check("mse", run.names["loop-mse"]["loop_mse"])
