from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_05
from lsq_helpers.exercises.lessons.lesson_04 import FOUR_POINTS, mse_gradient
from lsq_helpers.exercises.lessons.lesson_05 import descent_step, fit_standardised, train_line


@pytest.fixture
def run(run_lesson):
    return run_lesson("05")


@pytest.fixture
def names(run):
    return run.names["how-long"]


def curvatures(x):
    """Return the MSE's curvatures, the gentle one first, and their directions as columns."""
    return np.linalg.eigh(2 * np.array([[np.mean(x**2), x.mean()], [x.mean(), 1]]))


def test_the_walk_agrees_with_exact_arithmetic(names):
    points, exact = [(0, 1), (1, 3), (2, 2), (3, 6)], [(Fraction(0), Fraction(0))]
    for _ in range(6):
        w, b = exact[-1]
        pulls = [(x, Fraction(1, 10) * (y - w * x - b) / 2) for x, y in points]
        exact.append((w + sum(x * pull for x, pull in pulls), b + sum(pull for _, pull in pulls)))
    assert exact[1] == (Fraction("1.25"), Fraction("0.6"))
    assert descent_step(0, 0, *FOUR_POINTS, 0.1) == approx(exact[1], rel=1e-12)
    assert train_line(*FOUR_POINTS, 0.1, 6) == approx(exact[6], rel=1e-12)
    assert names["descend"](*FOUR_POINTS, 0.1, 6) == approx(np.array(exact, float), rel=1e-12)
    assert descent_step(1, 0, *FOUR_POINTS, 0.1) == approx((1.55, 0.3))
    assert lesson_05.two_steps_by_hand() == 5 + (9 - 5) * (1 - 2 * 0.25) ** 2


def test_the_answers_by_hand_are_steps_of_the_rule():
    walk = lesson_05.walk_down_curve
    assert lesson_05.third_step_of_the_walk() == approx(walk(0, 0.2, 3))
    assert lesson_05.one_bold_step() == walk(3, 1.5, 1)
    assert walk(-17, lesson_05.rate_for_one_step(), 1) == 5
    assert lesson_05.line_after_one_step() == approx(descent_step(2, 2, *FOUR_POINTS, 0.1))
    x = np.array([6.0, 14])  # Its mean is 10 and its standard deviation 4.
    assert lesson_05.converted_by_hand() == approx(np.polyfit(x, 12 * (x - 10) / 4 + 35, 1))


def test_the_drawn_walks_follow_the_rule(run):
    axes = run.figures["first-walk-figure"].axes + run.figures["rates-figure"].axes
    for ax, start, rate in zip(axes, [0, 2, 2, 2], [0.2, 0.03, 0.8, 1.1], strict=True):
        drawn = ax.lines[1].get_xdata()
        assert drawn == approx(
            [lesson_05.walk_down_curve(start, rate, k) for k in range(len(drawn))]
        )


@pytest.mark.parametrize("seed", range(20))
def test_the_worked_practice_steps_follow_the_rule(seed):
    drawn = lesson_05._walk(np.random.default_rng(seed))
    shift = 5 - drawn["bottom"]
    end = lesson_05.walk_down_curve(drawn["start"] + shift, drawn["rate"], 2) - shift
    assert lesson_05.two_steps_practice(drawn["middle"], drawn["rate"], drawn["second"]) == approx(
        end
    )


def test_updating_b_first_is_named_with_its_reference_value():
    def b_first(w, b, x, y, learning_rate):
        b -= learning_rate * mse_gradient(w, b, x, y)[1]
        return w - learning_rate * mse_gradient(w, b, x, y)[0], b

    message = check("descent_step", b_first).message
    assert "moved b first" in message and "(1.07, 0.6)" in message


def gradient_once(x, y, learning_rate, steps):
    w = b = 0
    dw, db = mse_gradient(w, b, x, y)
    for _ in range(steps):
        w, b = w - learning_rate * dw, b - learning_rate * db
    return w, b


def integer_array(x, y, learning_rate, steps):
    theta = np.array([0, 0])
    for _ in range(steps):
        dw, db = mse_gradient(*theta, x, y)
        theta[0] -= learning_rate * dw
        theta[1] -= learning_rate * db
    return theta


@pytest.mark.parametrize(
    "answer, words", [(gradient_once, "gradient once"), (integer_array, "array of integers")]
)
def test_slips_in_the_loop_are_named(answer, words):
    assert words in check("train_line", answer).message


@pytest.mark.parametrize("ddof, steps", [(0, 50), (1, 100), (0, 500)])
def test_any_converged_standardised_fit_passes(ddof, steps):
    def answer(x, y):
        s = x.std(ddof=ddof)
        w_z, b_z = train_line((x - x.mean()) / s, y, 0.1, steps)
        return w_z / s, b_z - w_z / s * x.mean()

    assert check("fit_standardised", answer).passed


def test_loops_and_arrays_end_within_half_a_percent_of_the_least_loss(run, names):
    loops, x, y, mse = run.names["loops"], names["many_x"], names["many_y"], names["mse"]
    assert (loops["w"], loops["b"]) == approx(names["many_path"][-1], rel=1e-9)
    assert mse(*names["many_path"][-1], x, y) < 1.005 * mse(*np.polyfit(x, y, 1), x, y)


def test_the_estimated_limit_is_close_on_the_100_points_and_rough_on_the_four(names):
    x, four_x = names["many_x"], FOUR_POINTS[0]
    assert 0.999 < 2 / curvatures(x)[0][1] * np.mean(x**2) < 1
    assert 2 / curvatures(four_x)[0][1] == approx(0.23795, abs=5e-6)
    assert names["four_loss"](*train_line(*FOUR_POINTS, 0.23, 300)) == approx(1.05)
    assert names["four_loss"](*train_line(*FOUR_POINTS, 0.24, 300)) > 1000


def test_the_walk_overshoots_the_floor_only_above_a_rate_of_a_tenth():
    assert 0.1 < 1 / curvatures(FOUR_POINTS[0])[0][1] < 0.15


def test_with_tiny_inputs_the_intercept_sets_the_limit():
    assert 2 / curvatures(FOUR_POINTS[0] / 1000)[0][1] == approx(1, rel=1e-5)


def test_the_explorers_edge_is_the_answer_and_the_next_rate_dips_before_it_climbs(run, names):
    def changes(rate):
        walk = names["descend"](*FOUR_POINTS, rate, 40, start=(1.0, -2.0))
        return np.diff([names["four_loss"](w, b) for w, b in walk])

    rates = run.explorers["explorer"].sliders["rate"]
    assert max(rate for rate in rates if all(changes(rate) < 0)) == lesson_05.largest_safe_rate()
    assert changes(0.24)[0] < 0 < changes(0.24)[-1]


@pytest.mark.parametrize("seed", range(4))
def test_the_intercept_crawls_on_any_draw_and_only_standardising_cures_it(seed, names):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 100, 100)
    y = 1.477 * x + 20 + rng.normal(0, 1, 100)
    assert train_line(x, y, 1e-4, 1000)[1] == approx(1, abs=0.3)
    assert names["mse"](*train_line(x - x.mean(), y, 1e-4, 1000), x - x.mean(), y) > 3000
    assert fit_standardised(x, y) == approx(np.polyfit(x, y, 1))


def test_the_estimated_number_of_steps_is_what_descent_needs(run, names):
    gentle = curvatures(names["many_x"])[0][0]
    needed = np.log(0.01) / np.log(1 - 1e-4 * gentle)
    assert run.names["how-long"]["steps"] == approx(needed, rel=0.03)


def test_the_spread_of_best_intercepts_is_the_standard_error(names):
    x = names["many_x"]
    assert np.std(names["intercepts"]) == approx(np.sqrt(np.mean(x**2) / x.var() / 100), rel=0.1)


def test_the_raw_path_stalls_on_the_floor_of_a_valley_of_closed_ovals(run):
    [ax] = run.figures["path-figure"].axes
    floor, path, star = ax.lines
    (w, b), (best_w, best_b) = path.get_xydata()[-1], star.get_xydata()[0]
    assert best_b - b > 18
    assert floor.get_slope() * best_w + floor.get_xy1()[1] == approx(best_b)
    assert floor.get_slope() * w + floor.get_xy1()[1] == approx(b, abs=0.01)
    for ring in ax.collections[0].get_paths()[:3]:
        assert ring.vertices[0] == approx(ring.vertices[-1])


def test_the_standardised_path_runs_straight_to_its_star(run):
    [standardised] = run.figures["round-bowl-figure"].axes
    path, star = (line.get_xydata() for line in standardised.lines)
    assert path == approx(np.outer(1 - 0.8 ** np.arange(51), star[0]))
    assert standardised.get_aspect() == 1


def test_hubbles_line_is_the_published_one(run):
    _, line = run.figures["hubble-figure"].axes[0].lines
    assert (line.get_slope(), line.get_xy1()[1]) == approx((454.158, -40.784), abs=5e-4)
    assert lesson_05.velocity_per_megaparsec() == approx(454.158, abs=5e-4)
