from contextlib import nullcontext

import numpy as np
import pytest

from lsq_helpers import fit, gradient_descent

pytestmark = pytest.mark.filterwarnings("error")


def test_one_step_on_the_four_points(four_points):
    run = gradient_descent(*four_points, learning_rate=0.1, steps=1)
    np.testing.assert_allclose(run.path, [[0, 0], [1.25, 0.6]])
    assert run.losses[0] == pytest.approx(12.5)
    assert run.converged is False
    assert repr(run) == "Gradient descent has not converged after 1 step.\nx: 1.25, intercept: 0.6"


@pytest.mark.parametrize("n", [1, 2, 50, 30_000])
@pytest.mark.parametrize("momentum", [0, 0.8])
@pytest.mark.parametrize("dependent", [False, True])
def test_a_given_rate_takes_the_textbook_steps(rng, n, momentum, dependent):
    X = rng.normal([3, -1], [2, 0.5], size=(n, 2))[:, [0, 0 if dependent else 1]]
    y, A = rng.normal(5, 1, n), np.column_stack([X, np.ones(n)])
    path, step = [rng.random(3)], 0
    for _ in range(150):
        step = momentum * step - 0.002 * 2 / n * A.T @ (A @ path[-1] - y)
        path.append(path[-1] + step)
    with pytest.warns(match="do not determine") if dependent or n < 3 else nullcontext():
        run = gradient_descent(
            X, y, learning_rate=0.002, steps=150, momentum=momentum, start=path[0]
        )
    np.testing.assert_allclose(run.path, path, atol=1e-12)
    np.testing.assert_allclose(run.losses, [np.mean((A @ p - y) ** 2) for p in path], atol=1e-11)
    np.testing.assert_allclose(run.predict(X), A @ path[-1], atol=1e-11)
    assert [*run.coef, run.intercept] == run.path[-1].tolist()


@pytest.mark.parametrize("n", [40, 30_000])
@pytest.mark.parametrize("momentum", [0, 0.9])
@pytest.mark.parametrize(
    ("units", "offsets"), [(1, 0), ([1e-7, 1, 1e7], 0), (1, [1.7e9, 2000, 0]), (1e200, 0)]
)
def test_left_alone_it_reaches_six_digits(rng, n, momentum, units, offsets):
    X = rng.normal(size=(n, 3)) + 2 * rng.normal(size=(n, 1))
    y = X @ [1, -0.01, 3] + 20 + rng.normal(size=n)
    X = X * units + offsets
    run, best = gradient_descent(X, y, momentum=momentum), fit(X, y)
    assert run.converged is True
    assert not run.path[0].any()
    np.testing.assert_allclose(run.path[-1], [*best.coef, best.intercept], rtol=1e-6)
    np.testing.assert_allclose(run.predict(X), best.predict(X), rtol=1e-5)
    assert run.losses[[0, -1]] == pytest.approx([np.mean(y**2), best.evaluate(X, y)])


def test_a_scaled_path_is_in_the_units_of_the_data(rng):
    X, y = rng.normal([50, 0], [10, 0.1], size=(20, 2)), rng.normal(size=20)
    run = gradient_descent(X, y, steps=5, start=[1, 2, 3])
    assert run.path[0].tolist() == [1, 2, 3]
    assert run.losses == pytest.approx([np.mean((X @ p[:2] + p[2] - y) ** 2) for p in run.path])
    assert (np.diff(run.losses) < 0).all()


@pytest.mark.parametrize(
    ("X", "named"),
    [
        (np.arange(4) + 2**61 + 1, None),
        ([[i, i] for i in range(4)], "of 'x1', 'x2':"),
        ([[i, 7] for i in range(4)], "of 'x2':"),
    ],
)
def test_large_integers_and_dependent_columns(four_points, X, named):
    with pytest.warns(UserWarning, match=named) if named else nullcontext():
        run = gradient_descent(X, four_points[1])
    assert run.converged
    assert run.predict(X) == pytest.approx([0.9, 2.3, 3.7, 5.1], rel=1e-5)


@pytest.mark.parametrize(("momentum", "limit"), [(0, "0.23795"), (0.5, "0.35693")])
@pytest.mark.parametrize("steps", [None, 3, 100_000])
@pytest.mark.parametrize("rate", [0.4, 1e300])
def test_a_diverging_run_stops_and_names_the_limit(four_points, momentum, limit, steps, rate):
    with pytest.warns(UserWarning, match=f"largest stable rate .* is {limit}") as caught:
        run = gradient_descent(*four_points, learning_rate=rate, steps=steps, momentum=momentum)
    assert [warning.filename for warning in caught] == [__file__]
    assert not run.converged
    assert len(run.path) == len(run.losses)
    assert np.isfinite([*run.path.flat, *run.losses, run.evaluate(*four_points)]).all()


def test_just_under_the_limit_it_converges(four_points):
    run = gradient_descent(*four_points, learning_rate=0.237)
    assert run.converged
    assert run.path[-1] == pytest.approx([1.4, 0.9], rel=1e-6)


def test_a_crawl_is_not_mistaken_for_convergence(four_points, monkeypatch):
    monkeypatch.setattr("lsq_helpers.fitting.least_squares.MOST_OWN_STEPS", 5000)
    x, y = four_points
    with pytest.warns(UserWarning, match="did not converge in 5,000 steps"):
        assert not gradient_descent(x + 2000, y, learning_rate=1e-7).converged


@pytest.mark.parametrize("n", [1000, 30_000])
def test_losses_stay_right_near_zero(rng, n):
    X = rng.integers(-100, 101, size=(n, 2))
    start = np.array([3, 5, 4 + 2.0**-30])
    run = gradient_descent(X, X @ [3, 5] + 4, steps=0, start=start, learning_rate=1e-4)
    assert run.losses == pytest.approx([2.0**-60], rel=1e-3, abs=0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learning_rate": 0}, "learning_rate must be positive"),
        ({"momentum": 1}, "momentum must be"),
        ({"steps": 2.5}, "steps must be a whole number"),
        ({"steps": 10**9}, "steps must be a whole number from 0 to 25,000,000"),
        ({"start": [1]}, "start must hold 2 numbers"),
        ({"start": [1, np.nan]}, "start has a missing value"),
        ({"start": [1e200, 0]}, "too large for a float"),
    ],
)
def test_bad_arguments(four_points, options, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(*four_points, **options)
