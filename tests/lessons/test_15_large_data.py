import itertools
from fractions import Fraction

import nbformat
import numpy as np
import pytest
from pytest import approx

from lsq_helpers.course.lessons import lessons_folder
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons.lesson_15 import (
    add_one_value,
    batch_step_by_hand,
    merge_by_hand,
    mini_batch_step,
)


@pytest.fixture
def run(run_lesson):
    return run_lesson("15")


@pytest.fixture
def end(run):
    return run.names["dask"]


def exact_summary(rows):
    rows = np.array(rows, dtype=object) * Fraction(1)
    means = rows.sum(axis=0) / len(rows)
    return len(rows), means, (rows - means).T @ (rows - means)


@pytest.mark.parametrize("shift, tolerance", [(0, 1e-12), (1_700_000_000, 1e-6)])
def test_unequal_chunks_merge_to_the_exact_summary_in_every_order(end, shift, tolerance):
    rows = np.random.default_rng(0).integers(-9, 10, (12, 3)) + np.array([shift, 0, 0])
    n, means, S = exact_summary(rows.tolist())
    summaries = [end["summarise"](chunk) for chunk in np.split(rows, [1, 4, 6, 11])]
    for order in itertools.permutations(summaries):
        merged = end["merge_in_pairs"](list(order), end["merge"])
        assert merged[0] == n and merged[1] == approx(means.astype(float), rel=1e-12)
        assert np.abs(merged[2] - S.astype(float)).max() < tolerance * S.max()


def test_the_exercises_agree_with_exact_arithmetic():
    _, [mean], [[S]] = exact_summary([[v] for v in [3, 7, 6, 8, 9, 9, 10, 12]])
    assert merge_by_hand() == (mean, S)
    assert add_one_value(3, Fraction(2), Fraction(2), 6) == (4, 3, 14)


def test_single_row_steps_average_to_the_full_step():
    A, y = np.array([[0, 1], [1, 1], [2, 1], [3, 1]]), np.array([1, 3, 2, 6])
    assert mini_batch_step(np.array([1, 0]), A, y, [1, 3], 0.1) == approx(batch_step_by_hand())
    steps = [mini_batch_step(np.zeros(2), A, y, [i], 0.1) for i in range(4)]
    assert np.mean(steps, axis=0) == approx([1.25, 0.6])


def test_excess_loss_is_the_loss_above_its_minimum(end):
    loss = end["cars_loss"]
    excess = end["excess_loss"](np.array([[1.0, 2.0]]), end["A_cars"], end["mpg"])
    assert excess == approx([loss(1, 2) - loss(*end["best_theta"])])


@pytest.mark.parametrize("seed, rate, size", [(1, 0.04, 4), (2, 0.01, 4), (3, 0.04, 16)])
def test_the_floor_is_what_the_rows_gradients_forecast(end, seed, rate, size):
    A, y = end["A_cars"], end["mpg"]
    squared_kicks = 4 * (y - A @ end["by_qr"](A, y)) ** 2 * (A**2).sum(axis=1)
    path = end["stochastic_descent"](A, y, size, [rate] * 8000, seed)
    floor = end["excess_loss"](path[1000:], A, y).mean()
    assert floor == approx(rate / size * squared_kicks.mean() / 4, rel=0.25)


def test_the_race_goes_as_the_text_says(run, end):
    fixed, shrinking, full = (line.get_ydata() for line in run.figures["race-figure"].axes[0].lines)
    assert max(fixed[999], shrinking[999]) < full[0] / 100
    floor = fixed[1000:].mean()
    assert full[7] > floor > full[11] and shrinking[-1000:].mean() < floor / 100
    curvatures = np.linalg.eigvalsh(2 * end["A"].T @ end["A"] / len(end["y"]))
    assert 2 / (curvatures[0] + curvatures[-1]) == approx(0.2, rel=0.02)


def test_each_running_slope_is_the_fit_so_far(run, end):
    counts, slopes = run.figures["one-point-figure"].axes[0].lines[0].get_data()
    for i in [0, 50, 197, -1]:
        _, _, S = exact_summary([[Fraction(v) for v in row] for row in end["pairs"][: counts[i]]])
        assert slopes[i] == approx(S[0, 1] / S[0, 0], rel=1e-10)


def test_the_stored_progress_bar_is_one_finished_line():
    cells = nbformat.read(lessons_folder() / "15_large_data.ipynb", 4).cells
    [output] = next(cell for cell in cells if cell.id == "one-pass").outputs
    assert output.text.count("chunks") == 1 and "30/30" in output.text


@pytest.mark.parametrize(
    "working, words",
    [
        ("solve_summary(merge(summarise(early_cars), summarise(late_cars)))", "Correct"),
        ("solve_summary(summarise(early_cars))", "early cars alone"),
        ("solve_summary(summarise(late_cars))", "late cars alone"),
        ("sum(map(solve_summary, map(summarise, [early_cars, late_cars]))) / 2", "averaged"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(end, working, words):
    assert words in check("line_of_two_offices", eval(working, end)).message
