from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers import fit, fit_polynomial
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_06, lesson_13

A4, Y4 = lesson_06.design_matrix(np.arange(4.0)), np.array([1.0, 3, 2, 6])


@pytest.fixture
def run(run_lesson):
    return run_lesson("13")


@pytest.fixture
def names(run):
    return run.names["ridge-choice"]


@pytest.fixture
def sample(names):
    rows = names["orders"][0][:30]
    return names["power"][rows], names["mpg"][rows]


def test_the_nudge_moves_the_perfect_fit_twelve_times_as_far(run):
    for ax, change in zip(run.figures["four-figure"].axes, [0.5, -6], strict=True):
        before, after = (line.get_ydata()[-1] for line in ax.lines[2:])
        assert after - before == approx(change)


def test_with_more_cars_the_degrees_differ_less_than_the_samples(names):
    parabola, sixth = names["held_out_300"][:, [1, 5]].T
    assert abs(np.median(parabola) - np.median(sixth)) < parabola.std() / 3


def test_the_training_error_rises_in_no_sample(names):
    assert (np.diff(names["training_30"], axis=1) < 1e-9).all()


def test_the_figure_draws_the_medians(run, names):
    held_out, training = run.figures["errors-figure"].axes[0].lines
    assert held_out.get_ydata() == approx(np.median(names["held_out_30"], axis=0))
    assert training.get_ydata() == approx(np.median(names["training_30"], axis=0))


@pytest.mark.parametrize("seed", [1, 2])
def test_overfitting_and_its_cures_hold_for_other_shuffles(names, seed):
    rng = np.random.default_rng(seed)
    orders = [rng.permutation(392) for _ in range(200)]

    def medians(model, settings, n):
        return np.median(names["errors"](names[model], settings, orders, n)[1], axis=0)

    line, parabola, sixth = medians("by_polynomial", [1, 2, 6], 30)
    assert (line, parabola) == approx((25, 21), abs=1) and sixth > 50
    assert medians("by_polynomial", [2, 6], 300) == approx([19, 19], abs=1)
    weak, middling, strong = medians("by_ridge", [0.0001, 0.1, 100], 30)
    assert middling < 22.5 < weak < strong


def test_most_of_the_damage_is_done_at_the_ends(names):
    power, mpg = names["power"], names["mpg"]
    middle = (60 <= power) & (power <= 160)
    scores = []
    for order in names["orders"]:
        train, held = order[:30], order[30:]
        squares = (mpg - names["by_polynomial"](power[train], mpg[train], power, 6)) ** 2
        scores.append(squares[held[middle[held]]].mean())
    assert np.median(scores) < 25


def test_the_explorer_starts_on_a_bad_sample_after_two_mild_ones(run, names):
    assert (names["held_out_30"][:2, 5] < 30).all() and names["held_out_30"][3, 5] > 1000
    assert names["held_out_30"][run.explorers["explorer"].start["sample"], 5] > 40


def test_cross_validation_by_hand():
    def leave_one_out(values):
        return sum((y - Fraction(sum(values) - y, 2)) ** 2 for y in values) / 3

    assert leave_one_out([1, 4, 7]) == lesson_13.finish_the_rounds() == 13.5
    assert leave_one_out([2, 4, 12]) == lesson_13.cross_validation_by_hand() == 42


def test_cross_validation_predicts_each_row_once_from_the_other_folds(names, sample):
    x, y = sample
    scores = []
    for k in range(5):
        others = np.delete(np.arange(30), np.s_[k::5])
        scores.append(fit_polynomial(x[others], y[others], 3).evaluate(x[k::5], y[k::5]))
    assert names["cross_validate"](names["by_polynomial"], 3, x, y) == approx(np.mean(scores))


@pytest.mark.parametrize("ridge", [0, 1, 10])
def test_ridge_on_the_four_points(ridge):
    w = Fraction(7, 5 + ridge)
    assert lesson_13.ridge_parameters(A4, Y4, ridge) == approx([w, 3 - w * 3 / 2])
    assert lesson_13.ridge_parameters(A4, Y4 + 100, ridge) == approx([w, 103 - w * 3 / 2])


def test_ridge_agrees_with_fit_and_a_prediction_ignores_its_neighbours(names, sample):
    x, y = sample
    new = np.array([60.0, 100, 200])
    X, X_new = (values[:, None] ** np.arange(1, 7) for values in (x, new))
    Z, Z_new = (lesson_13.design_for_new_rows(X, rows)[:, :-1] for rows in (X, X_new))
    together = names["by_ridge"](x, y, new, 0.1)
    assert together == approx(fit(Z, y, ridge=0.1).predict(Z_new))
    assert names["by_ridge"](x, y, new[:1], 0.1) == approx(together[:1])


def test_the_table_of_scaled_rows():
    design = lesson_13.design_for_new_rows(np.array([[10.0], [30]]), np.array([[40.0], [60]]))
    assert design.tolist() == [[2, 1], [4, 1]]


def test_the_leak_nearly_always_claims_the_impossible(run):
    leaky, honest = (np.array(run.names["leak-code"][name]) for name in ("leaky", "honest"))
    assert (leaky < 1).mean() > 0.9 and honest.mean() > 1.1


def _ones_standardised(train, new):
    A, A_new = lesson_06.design_matrix(train), lesson_06.design_matrix(new)
    return (A_new - A.mean(0)) / A.std(0)


@pytest.mark.parametrize(
    "name, answer, words",
    [
        ("design_for_new_rows", _ones_standardised, "standardised the column of ones"),
        (
            "design_for_new_rows",
            lambda _, new: lesson_06.design_matrix((new - new.mean(0)) / new.std(0)),
            "their own mean and spread",
        ),
        (
            "ridge_parameters",
            lambda A, y, ridge: np.linalg.inv(A.T @ A + ridge * np.eye(len(A.T))) @ A.T @ y,
            "shrink the intercept",
        ),
    ],
)
def test_the_well_known_mistakes_are_named(name, answer, words):
    assert words in check(name, answer).message


def test_ridge_as_extra_rows_passes():
    def with_extra_rows(A, y, ridge):
        rows = np.sqrt(ridge) * np.eye(A.shape[1])[:-1]
        return np.linalg.lstsq(np.vstack([A, rows]), np.append(y, np.zeros(len(rows))))[0]

    assert check("ridge_parameters", with_extra_rows).passed


@pytest.mark.parametrize("w, squares, cost", [(1.4, 4.2, 6.16), (1.2, 4.4, 5.84)])
def test_the_two_costs_worked_by_hand(w, squares, cost):
    residuals = Y4 - A4 @ [w, 3 - 1.5 * w]
    assert (residuals @ residuals, squares + w**2) == approx((squares, cost))


def test_the_drawn_ridge_lines_follow_the_formula(run):
    lines = run.figures["shrink-figure"].axes[0].lines[1:]
    assert [line.get_slope() for line in lines] == approx([7 / 5, 7 / 10, 7 / 105])


@pytest.mark.parametrize("figure, chosen", [("choices-figure", 1), ("ridge-choice", 2)])
def test_cross_validation_beats_a_line_in_the_median_and_loses_in_the_mean(run, figure, chosen):
    dots = [line.get_ydata() for line in run.figures[figure].axes[0].lines]
    assert np.median(dots[chosen]) < np.median(dots[0])
    assert dots[chosen].mean() > 1.5 * dots[0].mean()


@pytest.mark.parametrize(
    "fitted, scored, ridge, words",
    [
        ("sample", "rest", 1, "Correct"),
        ("sample", "rest", 0.01, "strength of 0.01"),
        ("sample", "rest", 0.1, "strength of 0.1."),
        ("sample", "rest", 10, "strength of 10."),
        ("sample", "rest", 100, "strength of 100"),
        ("sample", "rest", 24.7, "as the strength"),
        ("sample", "sample", 1, "training error"),
        ("rest", "rest", 1, "fitted the test rows"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(names, fitted, scored, ridge, words):
    predicted = f"by_ridge({fitted}_power, {fitted}_mpg, {scored}_power, {ridge})"
    answer = eval(f"np.mean(({scored}_mpg - {predicted}) ** 2)", names)
    assert words in check("honest_test_mse", answer).message
