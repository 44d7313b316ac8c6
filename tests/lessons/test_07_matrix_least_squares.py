from fractions import Fraction

import nbformat
import numpy as np
import pytest
from pytest import approx

from lsq_helpers.course.lessons import lessons_folder
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_06, lesson_07

X4, Y4 = np.array([[0], [1], [2], [3]]), np.array([1, 3, 2, 6])
A4 = lesson_06.design_matrix(X4)


@pytest.fixture
def run(run_lesson):
    return run_lesson("07")


@pytest.fixture
def new_model(run):
    model_class = run.names["model-class"]["LeastSquares"]
    return lambda seed=0: model_class(np.random.default_rng(seed))


@pytest.fixture
def rows(run):
    return run.names["rows"]["rows_X"], run.names["rows"]["rows_y"]


@pytest.mark.parametrize("theta, A, y", lesson_06.MODELS)
def test_the_gradient_is_the_exact_slope_of_the_loss(theta, A, y):
    start, matrix, target = map(np.vectorize(Fraction), (theta, A, y))

    def loss(point):
        return sum((target - matrix @ point) ** 2) / len(y)

    # On a quadratic, a secant through points either side has exactly the tangent's slope.
    slopes = [(loss(start + h) - loss(start - h)) / 2 for h in np.eye(len(theta), dtype=object)]
    assert lesson_07.matrix_gradient(theta, A, y) == approx(slopes, rel=1e-12)


@pytest.mark.parametrize("theta, gradient", [([1, 0], [-5.5, -3]), ([0, 0], [-12.5, -6])])
def test_gradients_on_the_four_points(theta, gradient):
    assert lesson_07.matrix_gradient(np.array(theta), A4, Y4).tolist() == gradient


def test_the_sums_worked_by_hand():
    assert lesson_07.matrix_gradient_by_hand() == (4.5, 2)
    assert lesson_07.solve_normal_equations(A4, Y4) == approx([1.4, 0.9])
    assert lesson_07.line_for_three_points() == approx(np.polyfit([0, 1, 2], [1, 1, 4], 1))
    for w, b in np.ndindex(3, 3):
        assert (A4.T @ (A4 @ [w, b])).tolist() == [14 * w + 6 * b, 6 * w + 4 * b]
        expanded = 7 * w**2 + 6 * w * b + 2 * b**2 - 25 * w - 12 * b + 25
        assert sum((A4 @ [w, b] - Y4) ** 2) / 2 == expanded


@pytest.mark.parametrize(
    "name, answer",
    [
        ("matrix_gradient", lambda theta, A, y: -2 * (y - A @ theta) @ A / len(A)),
        ("solve_normal_equations", lambda A, y: np.linalg.inv(A.T @ A) @ A.T @ y),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed


def test_the_two_objects_answer_is_what_the_class_gives(run):
    line = run.names["line-class"]["Line"]
    steep, gentle = line(2, 1), line(0.5, 1)
    steep.b = 5
    assert lesson_07.two_objects() == (steep.predict(2), gentle.predict(2))


def test_our_step_is_the_other_conventions_step(new_model, rows):
    X, y = rows
    model, A = new_model(), lesson_06.design_matrix(X)
    model.fit(X, y, learning_rate=1e-4, steps=1)
    start = model.path[0]
    assert model.theta == approx(start - 2e-7 * A.T @ (A @ start - y))


def test_a_second_fit_carries_on_and_y_may_be_a_column(new_model):
    once, twice = new_model(), new_model()
    once.fit(X4, Y4, 0.1, 5)
    twice.fit(X4, Y4, 0.1, 2)
    twice.fit(X4, Y4[:, None], 0.1, 3)
    assert np.array_equal(once.path, twice.path) and len(once.path) == 6
    assert twice.evaluate(X4, Y4[:, None]) == approx(lesson_06.matrix_mse(once.theta, A4, Y4))


@pytest.mark.parametrize("y", [[1, 3, 2], [5], [[1, 3], [2, 6]], [[1, 3, 2, 6]]])
def test_mismatched_rows_are_refused_and_change_nothing(new_model, y):
    model = new_model()
    with pytest.raises(ValueError, match="X has 4 rows"):
        model.fit(X4, y, 0.1, 1)
    with pytest.raises(ValueError, match="X has 4 rows"):
        model.evaluate(X4, y)
    with pytest.raises(ValueError, match="Call fit first"):
        model.predict(X4)


def test_from_any_random_start_the_slopes_arrive_and_the_intercept_stays(new_model, rows):
    losses = []
    for seed in range(30):
        model = new_model(seed)
        model.fit(*rows, learning_rate=1e-4, steps=100)
        assert model.path[10][:2] == approx([3, 5], abs=0.01)
        assert model.theta[2] == approx(model.path[0][2], abs=0.1)
        losses.append(model.evaluate(*rows))
        assert losses[-1] == approx((4 - model.theta[2]) ** 2, rel=0.01)
    assert (min(losses), max(losses)) == approx((9, 15), abs=0.5)


def test_the_thousand_rows_are_as_slow_as_the_reference_says(run):
    names = run.names["carry-on"]
    A = lesson_06.design_matrix(names["rows_X"])
    curvatures = np.linalg.eigvalsh(A.T @ A)
    gap = 4 - np.array(names["model"].path)[:, 2]
    assert (curvatures[-1] / curvatures[0], 2 / curvatures[-1]) == approx((3.5e3, 5.8e-7), rel=0.02)
    assert np.argmax(gap < gap[0] / 100) == approx(23_000, rel=0.02)


def test_standardising_would_cure_it(new_model, rows):
    X, y = rows
    model, Z = new_model(), (X - X.mean(axis=0)) / X.std(axis=0)
    model.fit(Z, y, learning_rate=0.1, steps=100)
    assert model.evaluate(Z, y) < 1e-10


def test_the_drawn_training_ends_where_the_model_did(run):
    [loss], parameters = (ax.lines for ax in run.figures["path-figure"].axes)
    assert loss.get_ydata()[-1] == approx(11.7, abs=0.05)
    assert [line.get_ydata()[-1] for line in parameters] == approx([3, 5, 0.57], abs=0.005)


def test_the_cars_line_is_exact_and_as_published(run):
    cars = run.names["cars-line"]["cars"]
    x, y = (np.vectorize(Fraction)(cars[name].astype(float)) for name in ["horsepower", "mpg"])
    w = ((x * y).mean() - x.mean() * y.mean()) / ((x * x).mean() - x.mean() ** 2)
    exact = (w, y.mean() - w * x.mean())
    line = run.figures["cars-figure"].axes[0].lines[1]
    assert (line.get_slope(), line.get_xy1()[1]) == approx(exact, rel=1e-10)
    assert (line.get_slope(), line.get_xy1()[1]) == approx((-0.157845, 39.935861), abs=5e-7)
    assert cars["horsepower"].corr(cars["weight"]) > 0.85


def test_the_readers_methods_are_the_lessons(new_model):
    ours = new_model()
    ours.fit(X4, Y4, 0.1, 1)
    theirs = lesson_07.Model(ours.path[0])
    assert lesson_07.model_step(theirs, A4, Y4, 0.1) == approx(ours.theta)
    assert lesson_07.model_predict(theirs, X4) == approx(ours.predict(X4))
    assert lesson_07.model_evaluate(theirs, X4, Y4) == approx(ours.evaluate(X4, Y4))


def test_the_rule_holds_for_the_third_column():
    A = np.column_stack([A4, [4, -1, 2, 2]])
    up, down = (lesson_06.matrix_mse(np.array([1, 0, h]), A, Y4) for h in (1, -1))
    assert lesson_07.derivative_for_a_column() == (up - down) / 2


def test_the_drawn_rises_are_the_columns(run):
    for ax, column in zip(run.figures["columns-figure"].axes, A4.T, strict=True):
        before, after = (line.get_slope() * X4[:, 0] + line.get_xy1()[1] for line in ax.lines[:2])
        labels = [int(text.get_text()) for text in ax.texts if text.get_text()]
        assert labels == (after - before).tolist() == column.tolist()


@pytest.mark.parametrize(
    "working, words",
    [
        ("best_theta(with_ones(np.c_[car_power, car_weight]), car_seconds)[1]", "Correct"),
        ("best_theta(with_ones(np.c_[car_weight, car_power]), car_seconds)[1]", "slope for power"),
        ("best_theta(with_ones(np.c_[car_power, car_weight]), car_seconds)[2]", "intercept, which"),
        ("best_theta(with_ones(np.c_[car_power, car_weight]), car_seconds)", "all three"),
        ("best_theta(with_ones(np.c_[car_weight, car_power]), car_seconds)", "all three"),
        ("best_theta(with_ones(car_weight), car_seconds)[0]", "weight alone"),
        ("best_theta(np.c_[car_power, car_weight], car_seconds)[1]", "no intercept"),
        ("best_theta(with_ones(np.c_[car_power, car_weight]), car_mpg)[1]", "fitted car_mpg"),
    ],
)
def test_working_on_the_cars_gets_its_verdict(run, working, words):
    answer = eval(working, run.names["seconds-line"])
    assert words in check("weight_slope_at_same_power", answer).message


def test_the_closing_cell_shows_a_caution(run):
    report = run.names["own-data"]["report"]
    assert any("6 rows are few" in caution for caution in report.cautions)


def test_the_closing_cell_fits_a_file_when_edited_as_the_lesson_says(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "hours;sleep;mark\n1,5;8;45\n2;6;38\n4;7,5;48\n5;5;40\n3;9;52\n6;6,5;48\n"
    (tmp_path / "my_data.csv").write_text(text, encoding="utf-8")
    notebook = nbformat.read(lessons_folder() / "07_matrix_least_squares.ipynb", as_version=4)
    source = next(cell.source for cell in notebook.cells if cell.id == "own-data")
    source = source.replace("# table = load_table", "table = load_table")
    names = dict(run.names["setup"])
    exec(source.replace('["hours"]', '["hours", "sleep"]'), names)
    assert list(names["report"].estimates["estimate"]) == approx([2, 4])
