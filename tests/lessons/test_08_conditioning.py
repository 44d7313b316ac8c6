from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers import gradient_descent
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_08

X, Y = [0, 1, 2, 3], [1, 3, 2, 6]


@pytest.fixture
def run(run_lesson):
    return run_lesson("08")


@pytest.fixture
def names(run):
    return run.names["counted"]


def test_the_points_are_those_of_lesson_5(names, run_lesson):
    earlier = run_lesson("05").names["raised-data"]
    assert all(np.array_equal(names[name], earlier[name]) for name in ["many_x", "raised_y"])


def test_the_drawn_steps_are_those_of_the_table(run):
    gentle, steep = (ax.lines[1].get_xdata()[:3] for ax in run.figures["two-bowls-figure"].axes)
    assert (gentle, steep) == (approx([10, 8, 6.4]), approx([10, 2, 0.4]))


def test_the_gradient_is_the_hessian_times_the_gap(names):
    A, best, gap = names["with_ones"](X), np.array([1.4, 0.9]), np.array([1 / 3, -2])
    assert -2 / 4 * A.T @ (Y - A @ (best + gap)) == approx(names["four_H"] @ gap)
    assert names["four_H"] @ ([1, 0] - best) == approx([-5.5, -3])
    assert np.linalg.eigvalsh(names["four_H"]) == approx([(9 - 61**0.5) / 2, (9 + 61**0.5) / 2])


@pytest.mark.filterwarnings("ignore:Gradient descent diverges")
def test_descent_converges_just_below_the_limit_and_not_above(names):
    limit = lesson_08.largest_rate(names["with_ones"](X))
    assert limit == approx(0.23795, abs=5e-6)
    below, above = (
        gradient_descent(X, Y, learning_rate=f * limit, steps=2000).path[-1] for f in (0.995, 1.005)
    )
    assert below == approx([1.4, 0.9]) and np.abs(above).max() > 1e6


def test_the_count_for_a_thousandth_is_the_first_to_pass_in_exact_arithmetic():
    factor, steps = Fraction(19, 20), lesson_08.steps_to_a_thousandth()
    assert factor**steps < Fraction(1, 1000) < factor ** (steps - 1)


def test_the_forecast_is_within_a_thousandth_of_the_count(names):
    counted = names["counted_steps"](names["raw_A"], names["raised_y"])
    assert 4.6 * names["high"] / names["low"] == approx(counted, rel=1e-3)


def test_only_arrows_on_an_axis_point_at_the_bottom(run):
    arrows = run.figures["slant-figure"].axes[0].texts
    aimed = [abs(np.linalg.det([np.subtract(a.xy, a.xyann), a.xyann])) < 1e-9 for a in arrows]
    assert aimed == [True] * 4 + [False] * 4


def test_a_contour_is_longer_than_wide_by_the_root_of_kappa(run):
    radii = [np.hypot(*ax.lines[0].get_xydata().T) for ax in run.figures["rings-figure"].axes]
    assert [(r.max() / r.min()) ** 2 for r in radii] == approx([16_775, 1], rel=1e-3)


def test_the_cars_answer_is_what_the_lesson_s_arrays_give(run):
    names = run.names["cars-raw"]
    kappa = np.linalg.cond(names["hessian"](names["car_A"]))
    assert check("kappa_of_the_cars", kappa).passed and round(4.6 * kappa) == 76
    assert 1e10 < 4.6 * names["raw_kappa"] < 1e11


def test_the_race_goes_as_the_lesson_says(run):
    plain, momentum = (line.get_ydata() for line in run.figures["race-figure"].axes[0].lines)
    assert max(momentum) > 1e6 and momentum[900] < 1.05 and plain[-1] > 50


@pytest.mark.parametrize(
    "name, answer",
    [
        ("largest_rate", lambda A: len(A) / np.linalg.norm(A, 2) ** 2),
        ("largest_rate", lambda A: 2 / np.linalg.eigh(2 * A.T @ A / len(A))[0][-1]),
        (
            "standardised_design",
            lambda X: np.array([*((c - c.mean()) / c.std() for c in X.T), [1] * len(X)]).T,
        ),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed
