"""Statistics, held against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm

from lsq_helpers import fit, fit_polynomial

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("n", [15, 40_000])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_statistics_follow_statsmodels(rng, n, intercept, weighted):
    X, new = rng.normal(2, 1, size=(n, 2)), rng.normal(size=(5, 2))
    y = X @ [1, -2] + 3 + rng.normal(size=n)
    weights = rng.uniform(10, 900, n) * (np.arange(n) % 5 > 0) if weighted else np.ones(n)
    new_weights = rng.uniform(10, 900, 5) if weighted else None
    result = fit(X, y, intercept=intercept, weights=weights if weighted else None)

    A, new_A = (sm.add_constant(rows, prepend=False) if intercept else rows for rows in (X, new))
    used = weights > 0  # statsmodels would count the others as degrees of freedom.
    peer = sm.WLS(y[used], A[used], weights[used]).fit()
    bands = peer.get_prediction(new_A, weights=new_weights)
    pairs = [
        (np.append(result.coef, result.intercept)[: A.shape[1]], peer.params),
        (np.append(result.stderr, result.intercept_stderr)[: A.shape[1]], peer.bse),
        (result.r_squared, peer.rsquared),
        (result.residuals, y - A @ peer.params),
        (result.confidence_interval(new), bands.conf_int().T),
        (
            result.prediction_interval(new, level=0.8, weights=new_weights),
            bands.conf_int(obs=True, alpha=0.2).T,
        ),
    ]
    for ours, theirs in pairs:
        np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-12)


def test_polynomial_intervals_do_not_depend_on_the_origin(rng):
    t, y, new = np.arange(20.0), rng.normal(size=20), np.array([-2.0, 7.5, 25])
    peer = sm.OLS(y, np.vander(t, 4)).fit().get_prediction(np.vander(new, 4))
    curve = fit_polynomial(t + 1.7e9, y, 3)
    np.testing.assert_allclose(curve.confidence_interval(new + 1.7e9), peer.conf_int().T, rtol=1e-9)


@pytest.mark.parametrize("method", ["confidence_interval", "prediction_interval"])
def test_intervals_are_refused_with_the_reason(four_points, method):
    with pytest.raises(ValueError, match="ridge biases"):
        getattr(fit(*four_points, ridge=1), method)(1)
    with pytest.raises(ValueError, match="no degrees of freedom"):
        getattr(fit([1, 2], [3, 5]), method)(1)
    with pytest.raises(ValueError, match="level must lie between 0 and 1"):
        getattr(fit(*four_points), method)(1, level=95)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (None, "Pass weights"),
        ([1, 0], "weight of 0 .* in row 1"),
        ([1, -1], "negative"),
        ([1] * 3, "has 3"),
    ],
)
def test_a_weighted_prediction_interval_needs_good_weights(four_points, weights, message):
    with pytest.raises(ValueError, match=message):
        fit(*four_points, weights=[1, 2, 3, 4]).prediction_interval([1, 2], weights=weights)
