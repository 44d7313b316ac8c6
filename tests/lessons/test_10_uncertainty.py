from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_10


@pytest.fixture
def run(run_lesson):
    return run_lesson("10")


def exact_variances(x, y):
    """Return the estimated variances of w and b, from the inverse of AᵀA in fractions."""
    x, y = (np.array([Fraction(float(value)) for value in column]) for column in (x, y))
    n = len(x)
    determinant = n * (x @ x) - x.sum() ** 2
    w = (n * (x @ y) - x.sum() * y.sum()) / determinant
    misses = y - w * x - (y.sum() - w * x.sum()) / n
    scale = misses @ misses / (n - 2) / determinant
    return scale * n, scale * (x @ x)


@pytest.mark.parametrize("x, residuals", lesson_10.CASES)
def test_each_way_to_the_standard_error_is_exact(run, x, residuals):
    names, y = run.names["general-code"], 2 * x - 1 + residuals
    exact = np.sqrt(np.array(exact_variances(x, y), float))
    assert lesson_10.slope_standard_error(x, residuals) == approx(exact[0])
    assert names["error_of_slope"](x, residuals) == approx(exact[0])
    assert names["standard_errors"](np.column_stack([x, x**0]), y) == approx(exact)


def test_the_reference_standard_errors_of_the_four_points(run):
    standard_errors = run.names["general-code"]["standard_errors"]
    A, y = np.array([[0.0, 1], [1, 1], [2, 1], [3, 1]]), np.array([1.0, 3, 2, 6])
    assert standard_errors(A, y) == approx([0.648074, 1.212436], abs=1e-6)
    assert standard_errors(A[:, :1], y) == approx([0.357143], abs=1e-6)


def test_the_answer_by_hand():
    variance, _ = exact_variances([0, 2, 4, 6, 8], [1, -2, 0, 2, -1])
    assert lesson_10.standard_error_by_hand() ** 2 == approx(variance)


def test_the_interval_by_hand_passes_with_the_exact_multiplier_too():
    assert check("slope_interval_by_hand", stats.t.interval(0.95, 10, 2.5, 0.4)).passed
    assert check("slope_interval_by_hand", (1.61, 3.39)).passed


def test_the_spread_of_the_residuals_is_named_as_a_division_by_n():
    def slipped(x, residuals):
        return residuals.std() / np.sqrt(len(x) * x.var())

    assert "by n, as" in check("slope_standard_error", slipped).message


def test_more_readings_thin_only_the_confidence_band(run):
    def height_at_the_mean(band):
        corners = band.get_paths()[0].vertices
        return np.ptp(corners[np.isclose(corners[:, 0], 3.5), 1])

    few, many = run.figures["bands-figure"].axes
    prediction, confidence = map(height_at_the_mean, many.collections)
    assert prediction == approx(4, rel=0.15)
    assert confidence < 0.35 < 1 < height_at_the_mean(few.collections[1])


def test_the_simulation_follows_the_theory(run):
    names = run.names["coverage-count"]
    t = (names["slopes"] - 1.477) / names["slope_errors"]
    assert stats.kstest(names["slopes"], "norm", (1.477, 17.5**-0.5)).pvalue > 0.001
    assert stats.kstest(t, "t", (4,)).pvalue > 0.001
    assert stats.kstest(t, "norm").pvalue < 1e-6


def test_the_explorer_can_reach_95_per_cent_with_any_number_of_points(run):
    multipliers = run.explorers["explorer"].sliders["multiplier"]
    for slopes, errors in run.names["explorer"]["runs"].values():
        coverages = np.array([np.mean(abs(slopes - 1.477) < k * errors) for k in multipliers])
        assert abs(coverages - 0.95).min() < 0.01


def test_the_formula_for_the_bands_agrees_with_fit(run):
    names = run.names["margins"]
    ours = names["height"] + names["reach"] * np.array([-1, 1])
    assert ours == approx(np.ravel(names["spring"].prediction_interval([5])))


def test_sticking_spoils_the_coverage_only_when_the_loads_are_in_order(run):
    names = run.names["shuffled"]
    coverage_of, loads = names["coverage_of"], names["fifty_loads"]
    assert names["sticky_errors"].std(axis=0) == approx(1, abs=0.03)
    assert coverage_of(loads[::-1], names["sticky_errors"]) < 0.4
    assert coverage_of(loads, names["dealt_errors"]) == approx(0.95, abs=0.005)
    hits, misses, _ = run.figures["sticky-figure"].axes[1].lines
    assert len(misses.get_xdata()) > len(hits.get_xdata())


def test_hubbles_published_fit(run):
    names = run.names["general-code"]
    hubble = names["hubble"]
    assert [hubble.stderr[0], hubble.intercept_stderr] == approx([75.24, 83.44], abs=0.005)
    assert [hubble.coef[0], hubble.intercept] == approx([454.158, -40.784], abs=5e-4)
    assert names["resampled"].std() == approx(75.24, rel=0.1)
    assert names["stretched"].residuals == approx(hubble.residuals)


@pytest.mark.parametrize(
    "margin, words",
    [
        ("2.07 * error_of_slope(distance, hubble_residuals)", "Correct"),
        ("stdtrit(22, 0.975) * hubble.stderr[0]", "Correct"),
        ("error_of_slope(distance, hubble_residuals)", "one standard error"),
        ("2 * error_of_slope(distance, hubble_residuals)", "use t*"),
        ("2.07 * error_of_slope(hubble_residuals, distance)", "distance first"),
        ("2.07 * error_of_slope(velocity, hubble_residuals)", "distance first"),
        ("2.07 * error_of_slope(distance, velocity)", "the velocities"),
    ],
)
def test_working_on_the_galaxies_gets_its_verdict(run, margin, words):
    interval = eval(f"hubble_w - {margin}, hubble_w + {margin}", run.names["hubble"])
    assert words in check("hubble_interval", interval).message
