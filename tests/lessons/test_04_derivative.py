from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_04
from lsq_helpers.exercises.lessons.lesson_04 import FIVE_POINTS, FOUR_POINTS, mse_gradient


@pytest.fixture
def run(run_lesson):
    return run_lesson("04")


def exact_gradient(w, b, x, y):
    """A secant from -1 to +1 has exactly the slope of a quadratic, and uses no formula of ours."""
    w, b = Fraction(w), Fraction(b)
    points = [(Fraction(float(p)), Fraction(float(q))) for p, q in zip(x, y, strict=True)]

    def loss(w, b):
        return sum((q - w * p - b) ** 2 for p, q in points) / len(points)

    return (loss(w + 1, b) - loss(w - 1, b)) / 2, (loss(w, b + 1) - loss(w, b - 1)) / 2


def test_the_secant_slope_is_the_derivative_plus_h(run):
    f = run.names["curve-code"]["f"]
    for w in [2, 5, 7]:
        for h in [Fraction(2), Fraction(1, 1000)]:
            assert (f(w + h) - f(w)) / h == 2 * (w - 5) + h
    assert lesson_04.secant_to_eight() == f(8) - f(7)
    assert lesson_04.derivative_at_eight() == (f(9) - f(7)) / 2


def test_the_reference_gradients():
    assert mse_gradient(1, 0, *FOUR_POINTS) == exact_gradient(1, 0, *FOUR_POINTS) == (-5.5, -3)
    assert mse_gradient(0, 0, *FOUR_POINTS) == exact_gradient(0, 0, *FOUR_POINTS) == (-12.5, -6)


def test_loop_arrays_and_nudging_agree_with_exact_arithmetic(run):
    names, case = run.names["loop"], (-0.75, 2.5, *FIVE_POINTS)
    exact = exact_gradient(*case)
    assert mse_gradient(*case) == approx(exact, rel=1e-12)
    assert names["gradient_by_loop"](*case) == approx(exact, rel=1e-12)
    assert names["slopes_by_nudging"](*case) == approx(exact, abs=1e-4)
    assert check("mse_gradient", names["gradient_by_loop"]).passed


@pytest.mark.parametrize(
    "factor, words", [(-1, "signs are flipped"), (0.5, "half"), ("n", "did not divide by n")]
)
def test_the_usual_slips_in_the_gradient_are_named(factor, words):
    def slipped(w, b, x, y):
        return np.array(mse_gradient(w, b, x, y)) * (len(x) if factor == "n" else factor)

    assert words in check("mse_gradient", slipped).message


def test_the_answers_by_hand():
    def g(w):
        return 3 * w**2 + w

    assert lesson_04.derivative_by_hand() == (g(3) - g(1)) / 2
    assert (lesson_04.dw_by_hand(), lesson_04.db_by_hand()) == exact_gradient(2, 2, *FOUR_POINTS)
    assert lesson_04.best_line_by_hand() == approx(np.polyfit([0, 1, 5], [3, 2, 7], 1))
    assert lesson_04.slope_from_the_table() == approx(np.polyfit([1, 2, 6], [0, 6, 9], 1)[0])
    assert exact_gradient(0, 3, *FOUR_POINTS) == (-3.5, 0)  # The flat line passes one test.


def test_the_slope_predicts_the_nudged_loss(run):
    nudged = run.names["four-points"]["mse"](1, 0.01, *FOUR_POINTS)
    assert nudged == approx(3.4701) and round(nudged, 2) == lesson_04.loss_after_a_nudge()


@pytest.mark.parametrize("w, b", [(0, 0), (1, 0), (0, 1)])
def test_the_tables_two_sums_are_the_gradient(w, b):
    sums = 25 - 14 * w - 6 * b, 12 - 6 * w - 4 * b
    assert exact_gradient(w, b, *FOUR_POINTS) == tuple(-total / 2 for total in sums)


def test_the_best_lines_are_where_the_ground_is_flat(run):
    names = run.names["cars"]
    assert exact_gradient(Fraction("1.4"), Fraction("0.9"), *FOUR_POINTS) == (0, 0)
    for points in [FOUR_POINTS, FIVE_POINTS, (names["weight"], names["mpg"])]:
        for best_line in (names["best_line"], lesson_04.least_squares_line):
            assert exact_gradient(*best_line(*points), *points) == approx((0, 0), abs=1e-9)


def test_deviations_survive_clock_times_and_the_long_bars_do_not(run):
    x, y = FOUR_POINTS[0] + 1.7e9, FOUR_POINTS[1]
    assert run.names["best"]["best_line"](x, y)[0] == approx(1.4)
    assert np.mean(x**2) - x.mean() ** 2 != approx(1.25, abs=1)


@pytest.mark.parametrize(
    "working, words",
    [
        ("np.polyval(best_line(weight, mpg), 3.5)", "Correct"),
        ("np.polyval(best_line(weight, mpg), 3500)", "thousands of pounds"),
        ("np.polyval(best_line(mpg, weight), 3.5)", "input comes first"),
        ("np.polyval(best_line(four_x, four_y), 3.5)", "our four points"),
    ],
)
def test_a_readers_working_on_the_cars_gets_its_verdict(run, working, words):
    assert words in check("mpg_at_3500_pounds", eval(working, dict(run.names["cars"]))).message


@pytest.mark.parametrize("seed", range(20))
def test_the_worked_practice_solutions_use_the_numbers_of_their_questions(seed):
    rng = np.random.default_rng(seed)
    points = lesson_04._three_points(rng)
    assert np.polyfit(points["x"], points["y"], 1) == approx(
        (points["top"] / points["bottom"], points["mean_y"] - points["w"] * points["mean_x"])
    )
    line = lesson_04._line_near_points(rng)
    gradient = exact_gradient(int(line["w"]), int(line["b"]), line["x"], line["y"])
    assert gradient == (-line["weighted"] / 2, -line["total"] / 2)


@pytest.mark.parametrize("figure", ["slices-figure", "flat-figure"])
def test_each_slice_has_its_tangent(run, figure):
    for ax in run.figures[figure].axes:
        curve, tangent, dot = ax.lines
        [[at, height]] = dot.get_xydata()
        parabola = np.polynomial.Polynomial.fit(*curve.get_data(), 2)
        assert (parabola(at), parabola.deriv()(at)) == approx(
            (height, tangent.get_slope()), abs=1e-9
        )
        assert tangent.get_slope() * at + tangent.get_xy1()[1] == approx(height)


def test_arrows_point_uphill_and_cross_contours_squarely_only_on_equal_scales(run):
    figure, loss = run.figures["arrows-figure"], run.names["arrows-figure"]["loss"]
    figure.draw_without_rendering()
    worst = []
    for ax in figure.axes:
        cosines = []
        for arrow in ax.texts:
            start, tip = np.array(arrow.xyann), np.array(arrow.xy)
            assert loss(*tip) > loss(*start) == approx(3.5, abs=0.06)
            dw, db = map(float, exact_gradient(*start, *FOUR_POINTS))
            origin, *ends = ax.transData.transform([start, tip, start + (-db, dw)])
            across, along = (v / np.linalg.norm(v) for v in ends - origin)
            cosines.append(abs(across @ along))
        worst.append(max(cosines))
    assert worst[0] < 1e-6 and worst[1] > 0.5


def test_the_cars_line_passes_through_the_means(run):
    dots, line, cross = run.figures["cars-figure"].axes[0].lines
    mean_x, mean_y = dots.get_xydata().mean(axis=0)
    assert cross.get_xydata()[0] == approx([mean_x, mean_y])
    assert line.get_slope() * mean_x + line.get_xy1()[1] == approx(mean_y)
