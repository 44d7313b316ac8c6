from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_06


@pytest.fixture
def run(run_lesson):
    return run_lesson("06")


def written(ax):
    return [text.get_text() for text in ax.texts]


def test_solve_agrees_with_exact_elimination(run):
    names = run.names["solve"]
    w = Fraction("3.043") - Fraction("1.567")
    assert np.linalg.solve(names["A"], names["y"]) == approx([w, Fraction("1.567") - w], rel=1e-12)


def test_the_answers_by_hand():
    assert lesson_06.product_by_hand() == (2 * 2 - 1, 0 - 4, 3 * 2 + 2)
    assert lesson_06.product_shape() == (3, 3)
    assert lesson_06.two_feature_prediction() == -13 + 6 + 38.5
    assert lesson_06.line_by_solve() == approx((3, 1))
    assert lesson_06.length_by_hand() == 5
    assert lesson_06.transposed_product_by_hand() == (3 - 2 + 8, 3 - 1 + 2)
    assert lesson_06.second_row_of_product() == (15 + 4, 0 + 8)


def test_the_loss_and_the_trap_on_the_four_points(run):
    names = run.names["trap"]
    predicted = [Fraction("1.4") * x + Fraction("0.9") for x in range(4)]
    every_pair = [y - guess for y in [1, 3, 2, 6] for guess in predicted]
    assert sum(r**2 for r in every_pair) / 16 == Fraction("5.95")
    assert sum(r**2 for r in every_pair[::5]) / 4 == Fraction("1.05")
    assert (names["y_column"] - names["four_predicted"]).ravel() == approx(every_pair)
    assert lesson_06.matrix_mse(np.array([1.4, 0.9]), names["four_A"], names["four_y"]) == approx(
        1.05
    )
    drawn = written(run.figures["trap-figure"].axes[0])[-18:-2]
    assert [Fraction(text.replace("−", "-")) for text in drawn] == every_pair


def test_the_sums_worked_in_the_prose(run):
    names = run.names["gram"]
    assert (names["four_A"].T @ names["four_y"]).tolist() == [25, 12]
    assert (names["baskets"].T @ names["visits"])[0] == 11
    assert written(run.figures["design-figure"].axes[0])[-1] == "3×(−6.5) + 4×0.75 + 1×38.5 = 22"


def test_the_design_matrix_has_its_ones_last(run):
    names = run.names["cars-predict"]
    assert lesson_06.design_matrix(np.array([[2.0, 5]])).tolist() == [[2, 5, 1]]
    assert np.array_equal(lesson_06.design_matrix(names["car_X"]), names["car_A"])


@pytest.mark.parametrize(
    "name, answer",
    [
        ("design_matrix", lambda X: np.hstack([X, np.ones((X.shape[0], 1))])),
        ("design_matrix", lambda X: [[*row, 1] for row in X]),
        ("matrix_mse", lambda theta, A, y: np.linalg.norm(A @ theta - y) ** 2 / len(A)),
        ("product_by_hand", np.array([3, -4, 8])),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed


def test_later_cars_lie_above_the_early_cars_line(run):
    early, late = run.figures["cars-figure"].axes[0].lines
    line = np.polynomial.Polynomial.fit(*early.get_data(), 1)
    assert np.mean(late.get_ydata() > line(late.get_xdata())) > 0.9


def test_the_year_brings_the_dots_nearer_the_diagonal(run):
    clouds = [ax.lines[0].get_xydata() for ax in run.figures["compare-figure"].axes]
    assert [np.mean(np.diff(cloud) ** 2) for cloud in clouds] == approx([18.7, 11.7], abs=0.05)


def test_the_explorer_works_out_the_chosen_entry(run):
    explorer = run.explorers["explorer"]
    explorer.picture(row=1, column=3)
    assert written(explorer.canvas.axes[0])[-1] == "0×4 + 2×2 = 4"


@pytest.mark.parametrize(
    "working, words",
    [
        ("np.mean((mpg_column.ravel() - car_A @ car_guess) ** 2)", "Correct"),
        ("np.mean((mpg_column - car_A @ car_guess) ** 2)", "every prediction was taken"),
        ("np.sum((mpg_column - car_A @ car_guess) ** 2) / 392", "too many squares"),
        ("np.sum((car_mpg - car_A @ car_guess) ** 2)", "sum of the squares"),
        ("np.sqrt(np.mean((car_mpg - car_A @ car_guess) ** 2))", "typical miss"),
        ("np.mean(car_mpg - car_A @ car_guess)", "mean residual"),
        ("np.mean((car_mpg - car_A @ weight_only) ** 2)", "weight_only"),
        ("np.mean(car_mpg - car_A @ car_guess) ** 2", "Square first"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(run, working, words):
    assert words in check("mse_with_the_year", eval(working, run.names["cars-answer"])).message
