from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers import fit
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_09
from lsq_helpers.exercises.registry import lookup

exactly = np.vectorize(Fraction)


@pytest.fixture
def run(run_lesson):
    return run_lesson("09")


@pytest.fixture
def names(run):
    return run.names["trough-figure"]


@pytest.mark.parametrize("v, a", lookup("perpendicular_part").cases)
def test_the_perpendicular_part_is_exact_in_fractions(v, a):
    v, a = exactly(v), exactly(a)
    part = lesson_09.perpendicular_part(v, a)
    assert part @ a == 0 and (v - part)[0] * a[1] == (v - part)[1] * a[0]


@pytest.mark.parametrize("R, c", lookup("back_substitute").cases)
def test_back_substitution_solves_the_triangle(R, c):
    assert R @ lesson_09.back_substitute(R, c) == approx(c)


def test_the_sums_worked_by_hand(run):
    names = run.names["gram-schmidt-code"]
    Q, R = names["Q"], names["R"]
    assert (Q, R) == (approx(names["drawn_Q"]), approx(names["drawn_R"]))
    assert Q.T == approx(np.array([[0.1, 0.1, 0.7, 0.7], [0.7, 0.7, -0.1, -0.1]]))
    assert R == approx(np.array([[10, 1.6], [0, 1.2]]))
    assert Q.T @ [4, 6, 16, 18] == approx([24.8, 3.6])
    assert np.abs(np.linalg.qr(names["with_ones"]([1, 1, 7, 7])).R) == approx(R)
    assert (lesson_09.projection_by_hand(), lesson_09.equally_good_slope()) == (4, -2)


def test_gram_schmidt_factorises_a_wider_matrix(run):
    A = np.random.default_rng(0).normal(size=(7, 4))
    Q, R = run.names["gram-schmidt-code"]["gram_schmidt"](A)
    assert Q @ R == approx(A) and Q.T @ Q == approx(np.eye(4)) and not np.tril(R, -1).any()


def test_the_exact_solver_is_exact_and_gives_longleys_published_fit(names):
    intercept = Fraction(9, 10) - Fraction(7, 5) * 1_700_000_000
    solve = names["exact_solution"]
    assert list(solve(names["with_ones"](names["times"]), names["four_y"])) == [
        1.4,
        float(intercept),
    ]
    year, intercept = solve(names["longley_A"], names["employed"])[5:]
    assert (year, intercept) == (approx(1829.15146, abs=5e-6), approx(-3482258.63, abs=5e-3))


def test_the_forecasts_hold_when_rounding_falls_differently(names):
    # Reordering the rows changes every rounding error, as another processor would.
    rng, digits = np.random.default_rng(0), []
    for _ in range(15):
        order = rng.permutation(16)
        A, y = names["longley_A"][order], names["employed"][order]
        solvers = [names[solver] for solver in ["by_normal_equations", "by_qr", "by_fit"]]
        digits.append([names["correct_digits"](solver, A, y) for solver in solvers])
    normal, qr, ours = np.transpose(digits)
    assert normal.max() < 11 and qr.min() > 9 and ours.min() > 14
    assert np.median(digits, axis=0)[:2] == approx([7, 11], abs=3) and np.median(qr - normal) > 2.5


def test_the_bars_show_the_methods_digits(run):
    bars = run.figures["digits-figure"].axes[0].patches
    normal, qr, lstsq, ours = (bar.get_width() for bar in bars)
    assert 4 < normal < qr < ours and 9 < lstsq < ours


def test_each_factor_of_ten_costs_qr_one_digit_and_the_normal_equations_two(run, names):
    normal, qr, lstsq, ours = (
        line.get_ydata() for line in run.figures["shifts-figure"].axes[0].lines
    )
    assert np.polyfit(range(7), normal[:7], 1)[0] == approx(-2, abs=0.4)
    assert np.polyfit(range(9), qr, 1)[0] == approx(-1, abs=0.3)
    assert normal[-1] < 1 and min(ours) > 14
    beyond_cut_off = [
        np.linalg.cond(names["with_ones"](names["four_x"] + s)) > 1e15 for s in names["shifts"]
    ]
    assert [digits < 1 for digits in lstsq] == beyond_cut_off


def test_the_three_stars_are_equally_good(run, names):
    stars = [
        line for line in run.figures["trough-figure"].axes[0].lines if line.get_marker() == "*"
    ]
    losses = [names["twice_loss"](*star.get_xydata()[0]) for star in stars]
    assert losses == approx([np.mean(fit(names["pounds"], names["mpg"]).residuals ** 2)] * 3)


def test_a_rounded_copy_of_a_column_has_full_rank(names):
    pounds = names["pounds"]
    assert (
        fit(np.column_stack([pounds, (names["TONNES"] * pounds).round(3)]), names["mpg"]).rank == 3
    )


def test_lstsq_picks_the_shortest_solution(names):
    tonnes = names["TONNES"]
    share = names["car_w"] / (1 + tonnes**2)
    shortest = [share, tonnes * share, names["car_b"]]
    assert names["by_lstsq"](names["twice_A"], names["mpg"]) == approx(shortest)


def test_the_jobs_line_is_what_the_lesson_s_arrays_give(names):
    years = names["years"]
    line = names["by_qr"](names["with_ones"](years - years.mean()), names["employed"])
    assert check("line_for_the_jobs", line).passed and line == approx([717, 65_000], rel=0.005)


@pytest.mark.parametrize(
    "name, answer",
    [
        ("perpendicular_part", lambda v, a: v - np.sum(a * v) * a / np.linalg.norm(a) ** 2),
        ("back_substitute", lambda R, c: list(np.linalg.inv(R) @ c)),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed
