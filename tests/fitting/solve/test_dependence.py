"""Data that do not determine every coefficient."""

import numpy as np
import pandas as pd
import pytest

from lsq_helpers import fit, fit_polynomial, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")


def fit_with_warning(function, *arguments, **options):
    with pytest.warns(UserWarning, match="do not determine") as caught:
        result = function(*arguments, **options)
    (warning,) = caught
    assert warning.filename == __file__
    return result, str(warning.message)


@pytest.mark.parametrize(
    ("make", "undetermined"),
    [
        (lambda X: X.a, "a new"),
        (lambda X: X.a * 1.8 + 32, "a new"),
        (lambda X: X.a + 273.15e3, "a new"),
        (lambda X: X.time / 1000, "time new"),
        (lambda X: X.a + 1e6 * X.b, "a b new"),
        (lambda X: 0.1, "new"),
        (lambda X: (X.a + 1) - X.a, "new"),
        (lambda X: 0, "new"),
    ],
)
@pytest.mark.parametrize("weighted", [False, True])
def test_a_redundant_column(rng, make, undetermined, weighted):
    X = pd.DataFrame(
        rng.random((30, 3)) * [1, 1e-6, 1e5] + [0, 0, 1.7e9], columns=["a", "b", "time"]
    )
    y, weights = rng.normal(size=30), rng.random(30) if weighted else None
    plain, wider = fit(X, y, weights=weights), X.assign(new=make)
    result, message = fit_with_warning(fit, wider, y, weights=weights)

    is_open = wider.columns.isin(undetermined.split())
    assert [f"'{name}'" in message for name in wider] == is_open.tolist()
    assert np.isnan(result.stderr).tolist() == is_open.tolist()
    assert result.rank == 4
    np.testing.assert_allclose(result.stderr[~is_open], plain.stderr[~is_open[:3]], rtol=1e-8)
    np.testing.assert_allclose(
        result.prediction_interval(wider, weights=1),
        plain.prediction_interval(X, weights=1),
        atol=1e-8,
    )
    wider["new"] += np.where(np.arange(30) == 7, 0.01, 0)
    for method in (result.predict, result.confidence_interval):
        with pytest.raises(ValueError, match=r"prediction for a row of X.*'new'.* row 7\b"):
            method(wider)


@pytest.mark.parametrize("n", [12, 60_000])
def test_all_the_dummies_beside_the_intercept(rng, n):
    X, y = pd.get_dummies(list("abc") * (n // 3)).assign(z=rng.random(n)), rng.normal(size=n)
    result, message = fit_with_warning(fit, X, y)
    without = fit(X, y, intercept=False)
    assert "'a', 'b', 'c':" in message
    assert np.isnan(result.intercept_stderr)
    assert result.stderr[3] == pytest.approx(without.stderr[3], rel=1e-10)
    np.testing.assert_allclose(result.predict(X), without.predict(X), atol=1e-12)


@pytest.mark.parametrize("shape", [(20, 4), (3, 7), (2, 300)])
@pytest.mark.parametrize("intercept", [True, False])
def test_the_solution_is_the_shortest_in_unit_columns(rng, shape, intercept):
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    X[:, 0] = X[:, 1] - X[:, 2]
    X *= 10.0 ** rng.integers(-6, 6, shape[1])
    centred = X - intercept * X.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    expected = np.linalg.pinv(centred / lengths, rcond=1e-10) @ y / lengths
    result, _ = fit_with_warning(fit, X, y, intercept=intercept)
    np.testing.assert_allclose(result.coef, expected, rtol=1e-9)


@pytest.mark.parametrize(
    "options", [{"X": [2], "y": [5]}, {"X": [2, 3], "y": [5, 9], "weights": [1, 0]}]
)
def test_one_row(options):
    result, _ = fit_with_warning(fit, **options)
    assert (result.rank, result.predict(2)) == (1, 5)
    with pytest.raises(ValueError, match="do not determine a prediction"):
        result.predict(3)


def test_a_column_of_zeros_through_the_origin():
    result, _ = fit_with_warning(fit, [0, 0], [1, 2], intercept=False)
    assert (result.rank, result.coef[0], result.residuals.tolist()) == (0, 0, [1, 2])


def test_a_repeated_name(four_points):
    x, y = four_points
    X = pd.DataFrame({"a": x})[["a", "a"]]
    result, _ = fit_with_warning(fit, X, y)
    assert result.coef == pytest.approx([0.7, 0.7])
    assert result.intercept_stderr == pytest.approx(1.212436)
    assert result.evaluate(X, y) == pytest.approx(1.05)


@pytest.mark.parametrize("ridge", [1e-25, 1e-8, 1.0])
@pytest.mark.parametrize("n", [3, 10])
def test_ridge_settles_dependent_columns_without_a_warning(exact, rng, ridge, n):
    X, y = rng.normal(size=(n, 3))[:, [0, 1, 2, 0]] * [1, 1, 1, 4], rng.normal(size=n)
    result = fit(X, y, ridge=ridge)
    np.testing.assert_allclose(result.coef, exact(X, y, ridge=ridge).coef, rtol=1e-12)
    assert result.predict([1, 0, 0, 0]) == pytest.approx(result.coef[0] + result.intercept)


@pytest.mark.parametrize(
    ("values", "degree", "determined"),
    [
        ([2], 2, []),
        ([1, 3], 2, []),
        ([-1, 1], 2, [1]),
        ([-1, 0, 1], 3, [0, 2]),
        ([2000, 2001, 2005], 6, []),
        (np.sqrt(np.arange(1, 26)), 28, []),
    ],
)
def test_a_degree_too_high_for_the_distinct_values(rng, values, degree, determined):
    x, y = np.repeat(values, 2), rng.normal(size=2 * len(values))
    curve, message = fit_with_warning(fit_polynomial, x, y, degree)
    assert f"at most {len(values) - 1}" in message
    assert ("'x'" in message) == (1 not in determined)
    assert np.flatnonzero(~np.isnan([curve.intercept_stderr, *curve.stderr])).tolist() == determined
    np.testing.assert_allclose(curve.predict(values), y.reshape(-1, 2).mean(axis=1), atol=1e-9)
    with pytest.raises(ValueError, match="do not determine a prediction"):
        curve.predict(values[0] + 0.01)


def test_such_a_polynomial_is_the_shortest_in_its_centred_powers(rng):
    x, y = np.array([-3.0, -1, 0, 4]), rng.normal(size=4)
    curve, _ = fit_with_warning(fit_polynomial, x, y, 6)
    powers, _ = fit_with_warning(fit, x[:, None] ** np.arange(1, 7), y)
    np.testing.assert_allclose(curve.coef, powers.coef, rtol=1e-10)


@pytest.mark.parametrize("function", [fit, gradient_descent])
@pytest.mark.parametrize("n", [8, 200, 30_000])
@pytest.mark.parametrize("mean", [0, 15, 1000])
@pytest.mark.parametrize("types", [("f8", "f8"), ("f4", "f4"), ("f4", "f8"), ("f8", "f4")])
def test_celsius_beside_fahrenheit(rng, function, n, mean, types):
    celsius, wind = rng.normal(mean, 8, n), rng.random(n)
    y = 2 * celsius + wind + rng.normal(size=n)
    X = {"C": celsius.astype(types[0]), "F": celsius.astype(types[1]) * 1.8 + 32, "wind": wind}
    result, message = fit_with_warning(function, X, y)
    assert "of 'C', 'F':" in message
    slope, gust = fit({"C": celsius, "wind": wind}, y).coef
    assert result.coef == pytest.approx([slope / 2, slope / 3.6, gust], rel=1e-3)
    assert result.evaluate(X, y) < 2
    with pytest.raises(ValueError, match="do not determine a prediction"):
        result.predict({"C": mean, "F": 1.8 * mean + 42, "wind": 0.5})


@pytest.mark.parametrize("intercept", [True, False])
def test_float32_columns_in_one_array(rng, intercept):
    miles = rng.uniform(1, 90, 50).astype("f4")
    X = np.column_stack([miles, miles * 1.609344])
    assert fit_with_warning(fit, X, rng.random(50), intercept=intercept)[0].rank == 1 + intercept


def test_float32_columns_that_really_differ_are_kept(assert_exact, rng):
    a, y = rng.normal(15, 8, 30), rng.normal(size=30)
    close = np.column_stack([a, a + 1e-4 * rng.normal(size=30)]).astype("f4")
    whole = (2**23 + rng.integers(2, size=(30, 2))).astype("f4")
    for X in (close, whole):
        assert_exact(fit(X, y), X.astype(float), y)
