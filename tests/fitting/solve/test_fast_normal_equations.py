"""Both sides of the switch between the fast path and the careful one."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from lsq_helpers import fit
from lsq_helpers.fitting import Fit
from lsq_helpers.fitting.inputs.checks import read_problem
from lsq_helpers.fitting.solve import careful_qr, fast_normal_equations
from lsq_helpers.fitting.solve.gram import Gram

pytestmark = pytest.mark.filterwarnings("error")

LAYOUTS = {
    "C": np.ascontiguousarray,
    "F": np.asfortranarray,
    "strided": lambda X: np.repeat(X, 2, axis=1)[:, ::2],
    "float32": lambda X: X.astype(np.float32),
    "integers": lambda X: (100 * X).astype(int),
    "frame": pd.DataFrame,
    "mixed frame": lambda X: pd.DataFrame(X).astype({0: np.float32}),
}


def takes_fast_path(X, y, *, intercept=True, weights=None, ridge=0.0):
    """Tell which path `fit` takes, having checked that its answer is within the tolerance."""
    data = read_problem(X, y, weights, intercept, ridge)
    result = fit(X, y, intercept=intercept, weights=weights, ridge=ridge)
    with np.errstate(all="ignore"):
        truth = Fit(careful_qr.solve(data), data)
        is_fast = fast_normal_equations.solve(data) is not None
    scales = np.ptp(data.X.rows(), axis=0)
    error = np.abs((result.coef - truth.coef) * scales).max()
    assert error <= 1e-12 * np.abs(truth.coef * scales).max()
    np.testing.assert_allclose(result.residuals, truth.residuals, atol=1e-11 * np.ptp(y))
    np.testing.assert_allclose(result.stderr, truth.stderr, rtol=1e-9)
    assert result.r_squared == pytest.approx(truth.r_squared, abs=1e-11)
    return is_fast


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("shape", [(70_001, 1), (20_000, 3), (9_000, 7)])
@pytest.mark.parametrize("offset", [0, 1e4])
def test_every_layout(rng, layout, shape, offset):
    X = rng.normal(offset, 1, shape)
    y = X.sum(axis=1) + rng.normal(size=len(X))
    assert takes_fast_path(LAYOUTS[layout](X), y)


@pytest.mark.parametrize("shape", [(70_000, 2), (70_000, 6), (9_000, 30), (900, 140)])
@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"ridge": 1e3}])
def test_weights_and_options(rng, shape, options):
    X = rng.normal(1, 1, shape)
    y, weights = X.sum(axis=1) + rng.normal(size=len(X)), rng.integers(5, size=len(X))
    assert takes_fast_path(X, y, weights=weights, **options)


@pytest.mark.parametrize("seed", range(3))
def test_the_error_stays_in_bounds_as_columns_draw_together(exact, seed):
    rng, paths = np.random.default_rng(seed), []
    for gap in np.geomspace(1, 1e-6, 13):
        X = rng.normal(size=(16, 2))
        X[:, 1] = X[:, 0] + gap * X[:, 1]
        y = X @ [1, 2] + rng.normal(size=16)
        # Repeated rows make the rounding errors pull the same way, and keep the exact answer.
        tall = np.tile(X, (2000, 1)), np.tile(y, 2000)
        truth = exact(X, y).coef
        assert np.linalg.norm(fit(*tall).coef - truth) < 1e-12 * np.linalg.norm(truth)
        paths.append(takes_fast_path(*tall))
    assert paths[:2] == [True] * 2
    assert paths[-3:] == [False] * 3


def test_the_error_stays_in_bounds_as_the_slope_fades():
    x = np.linspace(-1, 1, 60_001)
    paths = [takes_fast_path(x, x**2 + slope * x) for slope in np.geomspace(1, 1e-10, 11)]
    assert paths[:3] == [True] * 3
    assert paths[-3:] == [False] * 3


def test_a_rare_dummy_and_wild_rows_of_no_weight_stay_fast(rng):
    X, weights = rng.normal(size=(40_000, 2)), np.ones(40_000)
    X[:, 1] = np.isin(np.arange(40_000), [1, 2, 3])
    X[0], weights[0] = -9999, 0
    assert takes_fast_path(X, X @ [1, 50] + rng.normal(size=40_000), weights=weights)


@pytest.mark.parametrize("change", [lambda x: x * 1e200, lambda x: x * 1e-200, lambda x: x + 2**60])
def test_extreme_values_take_the_careful_path(rng, change):
    x = rng.integers(10_000, size=30_000)
    assert not takes_fast_path(change(x), x + rng.normal(size=30_000))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("weighted", [False, True])
def test_extra_memory_is_under_half_of_x(rng, layout, weighted):
    values = rng.normal(5, 1, (200_000, 10))
    X, y = LAYOUTS[layout](values), values.sum(axis=1) + rng.normal(size=200_000)
    weights = rng.random(200_000) if weighted else None
    tracemalloc.start()
    fit(X, y, weights=weights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < np.asarray(X).nbytes / 2


@pytest.mark.parametrize("equal_slopes", [True, False])
@pytest.mark.parametrize("fading", [True, False], ids=["neighbours at 0.9", "all at 0.9"])
def test_correlated_columns_and_a_weak_signal_stay_fast(rng, equal_slopes, fading):
    apart = np.abs(np.subtract.outer(range(10), range(10)))
    mixing = np.linalg.cholesky(0.9 ** (apart if fading else apart > 0)).T
    for _ in range(25):
        X = rng.normal(size=(5000, 10)) @ mixing + rng.uniform(5, 50, 10)
        signal = X @ (np.ones(10) if equal_slopes else rng.normal(size=10))
        assert takes_fast_path(X, signal + rng.normal(0, signal.std() * (0.7 / 0.3) ** 0.5, 5000))


@pytest.mark.parametrize("d", [2, 10])
def test_the_error_stays_in_bounds_when_roundings_pull_one_way(rng, d):
    paths = []
    for noise in np.geomspace(1, 3000, 30):
        X = rng.normal(size=(d + 3, 1)) + 0.3 * rng.normal(size=(d + 3, d))
        misses = fit(X, rng.normal(size=d + 3)).residuals  # These leave the slopes near 1.
        y = X.sum(axis=1) + noise * misses
        tall = np.repeat(X, 5000, axis=0), np.repeat(y, 5000)
        truth = fit(X, y).coef
        assert np.linalg.norm(fit(*tall).coef - truth) < 1e-12 * np.linalg.norm(truth)
        paths.append(fast_normal_equations.solve(read_problem(*tall)) is not None)
    assert any(paths) and not all(paths)


def test_the_reckoned_error_covers_very_long_sums():
    n = 2**25
    x, y = np.broadcast_to(0.3, n), np.broadcast_to(0.7, n)  # These take no memory.
    data = read_problem(x, y, intercept=False)
    gram = Gram.of(data)
    error = gram.solve(gram.moments) / gram.lengths / (0.7 / 0.3) - 1
    assert abs(error[0]) < fast_normal_equations.gram_error(data)
