from fractions import Fraction

import pytest
from pytest import approx

from lsq_helpers.exercises import check


@pytest.fixture
def run(run_lesson):
    return run_lesson("01")


def test_elimination_agrees_with_exact_arithmetic(run):
    w = Fraction("3.043") - Fraction("1.567")
    b = Fraction("1.567") - w
    assert (w, b, 3 * w + b) == (Fraction("1.476"), Fraction("0.091"), Fraction("4.519"))
    assert (run.names["solve"]["spring_w"], run.names["solve"]["spring_b"]) == approx(
        (w, b), rel=1e-12
    )


@pytest.mark.parametrize("cell", ["small-figure", "two-points-figure"])
def test_the_drawn_line_passes_through_the_drawn_points(run, cell):
    dots, line, *_ = run.figures[cell].axes[0].lines
    assert line.get_slope() * dots.get_xdata() + line.get_xy1()[1] == approx(dots.get_ydata())


def test_the_star_is_on_both_equations(run):
    *equations, star = run.figures["crossing-figure"].axes[0].lines
    [[w, b]] = star.get_xydata()
    assert [line.get_slope() * w + line.get_xy1()[1] for line in equations] == approx([b, b])


@pytest.mark.parametrize("cell", ["plane-figure", "three-lines-figure"])
def test_each_diamond_is_the_line_of_its_colour(run, cell):
    left, right = run.figures[cell].axes
    lines = {line.get_color(): (line.get_slope(), line.get_xy1()[1]) for line in left.lines[1:]}
    diamonds = {mark.get_color(): tuple(mark.get_xydata()[0]) for mark in right.lines[-3:]}
    assert lines == diamonds and len(set(lines.values())) == 3


@pytest.mark.parametrize(
    "working, words",
    [
        ("w * 5000 + b", "Correct"),
        ("w * 5000", "add the intercept"),
        ("w * 5000 - b", "subtracted the intercept"),
        ("w * 5 + b", "in pounds"),
        ("b * 5000 + w", "swapped"),
        ("spring_w * 5000 + spring_b", "spring's line"),
        ("round(mpg[weight > 4900].mean())", "real cars"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(run, working, words):
    assert words in check("heavy_car_mpg", eval(working, run.names["cars-answer"])).message
