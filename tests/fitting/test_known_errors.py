import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from lsq_helpers import fit, fit_polynomial

X, Y, SIGMA = np.array([0, 1, 2, 3]), np.array([1, 3, 2, 6]), np.array([1, 1, 1, 2])


@pytest.mark.parametrize("scale", [1, 0.1, 1e-100, 1e100])
def test_the_errors_grow_with_the_bars(scale):
    line = fit(X, Y, sigma=scale * SIGMA)
    assert [line.coef[0], line.intercept] == approx([0.973684, 1.184211], abs=1e-6)
    errors = np.array([line.stderr[0], line.intercept_stderr]) / scale
    assert errors == approx([0.584898, 0.873589], abs=1e-6)
    assert line.covariance[0, 1] / scale**2 == approx(-0.394737, abs=1e-6)
    assert (line.chi_squared * scale**2, line.degrees_of_freedom) == approx((2.921053, 2))


@pytest.mark.parametrize("n, intercept", [(12, True), (12, False), (30_000, True)])
def test_covariance_and_intervals_agree_with_statsmodels(n, intercept):
    rng = np.random.default_rng(n)
    features, sigma = rng.normal(5, [1, 100, 0.01], (n, 3)), rng.uniform(0.5, 4, n)
    y = features @ [1, 2, 3] + rng.normal(0, sigma)
    A = sm.add_constant(features, prepend=False) if intercept else features
    model = sm.WLS(y, A, sigma**-2)
    theirs, ours = (
        model.fit(cov_type="fixed scale"),
        fit(features, y, sigma=sigma, intercept=intercept),
    )
    assert ours.covariance == approx(theirs.cov_params(), rel=1e-6)
    assert ours.chi_squared == approx(theirs.ssr)
    spread = np.sqrt(A[0] @ theirs.cov_params() @ A[0])
    assert np.ptp(ours.confidence_interval(features[:1])) == approx(2 * 1.959964 * spread)
    width = np.ptp(ours.prediction_interval(features[:1], sigma=3))
    assert width == approx(2 * 1.959964 * np.hypot(spread, 3))
    relative = fit(features, y, weights=sigma**-2, intercept=intercept)
    assert relative.covariance == approx(model.fit().cov_params(), rel=1e-6)
    assert np.isnan(relative.chi_squared) and "Chi" not in repr(relative)


def test_a_polynomial_s_covariance_is_for_x_as_given():
    A = np.column_stack([X, X**2, np.ones(4)])
    assert fit_polynomial(X, Y, 2).covariance == approx(sm.OLS(Y, A).fit().cov_params())


def test_two_points_with_error_bars_have_errors():
    line = fit([0, 1], [1, 3], sigma=0.5)
    assert line.stderr == approx([0.5 * 2**0.5]) and "x 2 0.707107" in " ".join(repr(line).split())
    assert np.ptp(line.confidence_interval(0)) == approx(1.959964)


def test_an_open_coefficient_has_no_covariance():
    with pytest.warns(UserWarning):
        covariance = fit(np.column_stack([X, X]), Y, sigma=1).covariance
    assert np.isnan(covariance[:2]).all() and covariance[2, 2] == approx(0.7)


@pytest.mark.parametrize(
    "options, words",
    [
        (dict(sigma=SIGMA, weights=SIGMA), "not both"),
        (dict(sigma=[1, 0, 1, 1]), "positive.*row 1"),
        (dict(sigma=-1), "positive"),
        (dict(sigma=[1, 1, np.nan, 1]), "missing"),
        (dict(sigma=[1, 1]), "sigma"),
        (dict(sigma=1e-200), "Change the units"),
    ],
)
def test_bad_error_bars_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        fit(X, Y, **options)


def test_a_prediction_needs_the_new_row_s_error_bar():
    with pytest.raises(ValueError, match="sigma="):
        fit(X, Y, sigma=SIGMA).prediction_interval(4)
