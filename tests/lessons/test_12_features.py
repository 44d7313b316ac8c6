from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from lsq_helpers import fit
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_12


@pytest.fixture
def run(run_lesson):
    return run_lesson("12")


def test_the_parabola_worked_by_hand():
    assert (lesson_12.polynomial_design(np.arange(4.0), 2) @ [-3, 1, 4]).tolist() == [4, 2, 2, 4]


def test_the_published_parabola_solves_the_exact_normal_equations(run):
    names = run.names["quadratic"]
    theta = [names["w1"], names["w2"], names["b"]]
    assert theta == approx([-0.4661896, 0.0012305, 56.9000997], abs=5e-8)
    A, y, exact = map(np.vectorize(Fraction), (names["A"], names["mpg"], theta))
    assert A.T @ A @ exact == approx(A.T @ y, rel=1e-10)


def test_the_flippers_agree_with_the_reference_fit(run):
    names = run.names["flippers"]
    model = names["flippers"]
    assert len(names["penguins"]) == 342
    assert [*model.coef, model.intercept] == approx([0.0084021, 5.5974, 15.677, 158.860], rel=5e-5)
    assert model.r_squared == approx(0.8541, abs=5e-5)


def test_another_baseline_gives_the_same_lines(run):
    names = run.names["flippers"]
    mass, chinstrap, gentoo = (names[k] for k in ("mass", "chinstrap", "gentoo"))
    adelie = 1 - chinstrap - gentoo
    refit = fit(
        np.column_stack([mass, adelie, chinstrap]), 0.008 * mass + 6 * chinstrap + 16 * gentoo + 159
    )
    assert lesson_12.gentoo_as_baseline() == approx((*refit.coef[1:], refit.intercept))


def test_the_drawn_slope_changes_sign_and_each_species_agrees(run):
    pooled, within = run.figures["bills-figure"].axes
    assert pooled.lines[1].get_slope() == approx(-0.0850, abs=5e-5)
    assert len(within.lines) == 6
    for birds, line in zip(within.lines[::2], within.lines[1::2], strict=True):
        assert np.polyfit(*line.get_data(), 1)[0] == approx(0.1999, abs=5e-5)
        assert np.polyfit(*birds.get_data(), 1)[0] > 0.15
        assert np.mean(np.interp(birds.get_xdata(), *line.get_data())) == approx(
            np.mean(birds.get_ydata())
        )


def test_the_table_of_sines_and_cosines():
    waves = lesson_12.wave_features(np.arange(5) / 4, 1)
    assert waves.T == approx(np.array([[0, 1, 0, -1, 0], [1, 0, -1, 0, 1]]), abs=1e-12)


def test_a_mixture_is_a_shifted_wave(run):
    t = np.linspace(0, 2, 50)
    mixture = run.names["explorer"]["wave"](t, 3, -4)
    assert mixture == approx(5 * np.sin(2 * np.pi * t + np.arctan2(-4, 3)))


def test_the_sliders_reach_their_target(run):
    names = run.names["explorer"]
    leftover = names["leftover"]
    assert np.mean((leftover - names["wave"](names["season"], 2.5, -1)) ** 2) < 0.6


def test_the_residuals_are_dependent_from_week_to_week_and_year_to_year(run):
    pairs = run.figures["dependence-figure"].axes[1].lines[0].get_data()
    assert np.corrcoef(*pairs)[0, 1] == approx(0.90, abs=0.005)
    names = run.names["block-bootstrap"]
    yearly = [names["r"][rows].mean() for rows in names["blocks"]]
    assert np.corrcoef(yearly[:-1], yearly[1:])[0, 1] > 0.5


def test_the_block_bootstrap_agrees_with_the_formula_for_clustered_rows(run):
    names = run.names["block-bootstrap"]
    pulls = np.linalg.pinv(names["A_co2"])[2] * names["r"]
    clustered = np.linalg.norm([pulls[rows].sum() for rows in names["blocks"]])
    assert np.std(names["slopes"]) == approx(clustered, rel=0.2)
    assert 5 < clustered / names["whole"].stderr[2] < 7


@pytest.mark.parametrize(
    "name, answer",
    [
        ("polynomial_design", lambda x, degree: x[:, None] ** [*range(1, degree + 1), 0]),
        (
            "wave_features",
            lambda t, period: np.sin(2 * np.pi * (t % period / period)[:, None] + [0, np.pi / 2]),
        ),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert check(name, answer).passed


def test_fit_warns_of_the_dummy_trap(run):
    names = run.names["flippers"]
    mass, chinstrap, gentoo = (names[k] for k in ("mass", "chinstrap", "gentoo"))
    X = np.column_stack([mass, 1 - chinstrap - gentoo, chinstrap, gentoo])
    with pytest.warns(UserWarning, match="do not determine"):
        trapped = fit(X, names["flipper"])
    assert trapped.residuals == approx(names["flippers"].residuals, abs=1e-9)


def test_the_cars_parabola_turns_near_190_and_the_years_explain_most_of_its_runs(run):
    names = run.names["helper"]
    w1, w2 = names["car_parabola"].coef
    assert -w1 / (2 * w2) == approx(190, abs=1)
    years = names["cars"]["year"].to_numpy()
    dummies = years[:, None] == np.unique(years)[1:]
    r = fit(np.column_stack([names["A"][:, :2], dummies]), names["mpg"]).residuals
    assert np.corrcoef(r[:-1], r[1:])[0, 1] < 0.46 / 2


def test_the_forecast_from_1992_runs_too_high(run):
    names = run.names["forecast-figure"]
    early, late = names["early"], names["late"]
    assert np.array_equal(early, names["record"]["date"].dt.year < 1992)
    excess = run.figures["forecast-figure"].axes[0].lines[1].get_ydata() - names["co2"]
    assert (excess[late] > 0).mean() > 0.95
    assert np.sqrt(np.mean(excess[late] ** 2) / np.mean(excess[early] ** 2)) == approx(5, 0.1)


def test_1992_is_the_worst_cut_off_and_six_others_do_well(run):
    left, right = run.figures["cut-offs-figure"].axes
    (starts, held_out), (_, fitted) = (line.get_data() for line in left.lines)
    covered = right.lines[0].get_ydata()
    assert starts[held_out.argmax()] == starts[covered.argmin()] == 1992
    assert (covered > 86).sum() == 6 and np.ptp(fitted) < 0.1
    assert held_out[starts == 1980] == approx(lesson_12.eighties_rmse())


@pytest.mark.parametrize(
    "fitted, scored, score, words",
    [
        ("before_1980", "eighties", "np.sqrt(np.mean(r**2))", "Correct"),
        ("before_1980", "eighties", "np.mean(r**2)", "That is the MSE"),
        ("before_1980", "eighties", "np.abs(r).mean()", "mean size"),
        ("before_1980", "eighties", "np.sqrt(np.mean(r) ** 2)", "cancelled"),
        ("before_1980", "before_1980", "np.sqrt(np.mean(r**2))", "years before 1980"),
        ("eighties", "eighties", "np.sqrt(np.mean(r**2))", "eighties themselves"),
        (":", "eighties", "np.sqrt(np.mean(r**2))", "fitted all the years"),
        ("before_1980", ":", "np.sqrt(np.mean(r**2))", "scored all the years"),
        ("early", "eighties", "np.sqrt(np.mean(r**2))", "include the eighties"),
        ("early", "late", "np.sqrt(np.mean(r**2))", "from 1992"),
    ],
)
def test_working_on_the_eighties_gets_its_verdict(run, fitted, scored, score, words):
    names = run.names["eighties"]
    r = eval(f"(co2 - A_co2 @ np.linalg.lstsq(A_co2[{fitted}], co2[{fitted}])[0])[{scored}]", names)
    assert words in check("eighties_rmse", eval(score, {"np": np, "r": r})).message
