"""The worked examples, the inputs that break other libraries, and digits against fractions."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lsq_helpers import fit, fit_polynomial

pytestmark = pytest.mark.filterwarnings("error")


def test_importing_and_fitting_load_numpy_alone():
    code = (
        "import sys, lsq_helpers; repr(lsq_helpers.fit([0, 1, 2], [1, 3, 2]));"
        "print(sorted({'pandas', 'matplotlib', 'scipy', 'polars', 'pyarrow'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_four_points(four_points):
    line = fit(*four_points)
    assert (line.coef.tolist(), line.intercept, line.rank, line.names) == ([1.4], 0.9, 2, ["x"])
    assert line.residuals == pytest.approx([0.1, 0.7, -1.7, 0.9])
    assert (line.r_squared, line.evaluate(*four_points)) == pytest.approx((0.7, 1.05))
    assert (*line.stderr, line.intercept_stderr) == pytest.approx((0.648074, 1.212436))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"intercept": False}, (1.785714, 0, 0.357143, 0)),
        ({"weights": [1, 1, 1, 0.25]}, (0.973684, 1.184211, 0.706862, 1.055752)),
        ({"ridge": 1}, (1.166667, 1.25, np.nan, np.nan)),
    ],
)
def test_four_points_with_options(four_points, options, expected):
    line = fit(*four_points, **options)
    found = (*line.coef, line.intercept, *line.stderr, line.intercept_stderr)
    assert found == pytest.approx(expected, abs=1e-6, nan_ok=True)


@pytest.mark.parametrize(
    "x",
    [
        np.arange(4) + 1.7e9,
        np.arange(4) + 1.7e15,
        np.arange(4) + 1_700_000_000_000_000_001,
        np.arange(4) + np.iinfo(np.int64).min,
        np.arange(4, dtype=np.uint64) + np.uint64(2**64 - 4),
        [10**25 + i for i in range(4)],
        pd.Series(np.arange(4) + 2**62 + 1, dtype="Int64"),
        *(np.arange(4).astype(kind) for kind in ("int8", "float16", "float32", "longdouble", "O")),
        range(4),
        (Fraction(0), Decimal(1), 2, np.float32(3)),
        np.ma.array(np.arange(4), mask=False),
        pd.DataFrame({"x": [0, 1, 2, 3]}, dtype="Float64"),
        {"x": [0, 1, 2, 3]},
    ],
    ids=lambda x: type(x).__name__,
)
def test_any_real_type_and_offset_gives_the_same_slope(four_points, x):
    line = fit(x, four_points[1][:, None])
    assert line.coef == pytest.approx([1.4], rel=1e-15)
    assert line.predict(x) == pytest.approx([0.9, 2.3, 3.7, 5.1], rel=1e-14)


def test_large_integers_survive_beside_floats_and_bools(assert_exact, rng):
    frame = pd.DataFrame(
        {"ns": 2**61 + rng.integers(50, size=9), "z": rng.random(9), "on": np.arange(9) < 4}
    )
    rows, y = frame.astype(object).to_numpy(), 2**60 + rng.integers(50, size=9)
    assert_exact(fit(frame, y), rows, y)
    assert_exact(fit(rows.tolist(), y), rows, y)


def test_two_points_give_the_exact_line_and_no_standard_errors():
    line = fit([1, 2], [1.567, 3.043])
    assert (*line.coef, line.intercept) == pytest.approx((1.476, 0.091), rel=1e-13)
    assert np.isnan([*line.stderr, line.intercept_stderr]).all()


@pytest.mark.parametrize("value", [0.0, 0.1, 1e200, 10**18 + 1])
@pytest.mark.parametrize("weights", [None, [0.3, 0.7, 0.1]])
def test_constant_y(value, weights):
    line = fit([1, 2, 7], [value] * 3, weights=weights)
    assert (line.coef[0], line.intercept) == (0, float(value))
    assert np.isnan(line.r_squared)


def test_an_exact_plane_comes_back_exactly(rng):
    X = rng.integers(-100, 101, size=(1000, 3))
    plane = fit(X, X @ [3, 5, 0] + 4)
    assert (plane.coef.tolist(), plane.intercept) == ([3, 5, 0], 4)
    assert not plane.residuals.any()


HARDSHIPS = {
    "offsets": lambda X, y: (X + [1.7e9, -3e5, 2000], y + 1e8),
    "units": lambda X, y: (X * [1e-9, 1, 1e9], y),
    "collinear": lambda X, y: (X * [1, 1e-10, 1] + X[:, :1] * [0, 1, 0], y),
    "everything": lambda X, y: ((X * [1, 1e-5, 1] + X[:, :1] + 1e4) * [1e-7, 1, 1e7], y - 1e6),
    "huge": lambda X, y: (X * 1e200, y * 1e200),
    "tiny": lambda X, y: (X * 1e-200, y * 1e-200),
    "tiny x": lambda X, y: (X * 1e-200, y),
}


@pytest.mark.parametrize("hardship", HARDSHIPS)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("decades", [None, 1, 8, 100], ids="weights over {} decades".format)
def test_digits(assert_exact, rng, hardship, intercept, decades):
    X = rng.normal(size=(12, 3))
    X, y = HARDSHIPS[hardship](X, X.sum(axis=1) + rng.normal(size=12))
    weights = decades and 10 ** rng.uniform(-decades, decades, 12) * (np.arange(12) != 5)
    options = {"intercept": intercept, "weights": weights}
    assert_exact(fit(X, y, **options), X, y, **options)


@pytest.mark.parametrize("hardship", sorted(set(HARDSHIPS) - {"tiny"}))
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [1e-12, 3.0, 1e20])
def test_digits_with_ridge(assert_exact, rng, hardship, intercept, ridge):
    X, y = HARDSHIPS[hardship](rng.normal(size=(10, 3)), rng.normal(size=10))
    options = {"intercept": intercept, "weights": rng.uniform(1, 500, 10), "ridge": ridge}
    assert_exact(fit(X, y, **options), X, y, **options)


@pytest.mark.parametrize("heavy", [1e16, 1e22, 1e40, 1e300])
def test_light_rows_settle_what_heavy_ones_leave_open(assert_exact, rng, heavy):
    X, y, weights = rng.normal(size=(10, 3)), rng.normal(size=10), [1] * 8 + [heavy] * 2
    assert_exact(fit(X, y, weights=weights), X, y, weights=weights)


def test_weights_beyond_reach_are_refused(rng):
    X, y, weights = rng.normal(size=(9000, 20)), rng.normal(size=9000), np.ones(9000)
    weights[:2] = 1e200
    with pytest.raises(ValueError, match="weights are very unequal"):
        fit(X, y, weights=weights)


def test_digits_across_several_blocks(exact, rng):
    # Repeating the rows leaves the answer as it is, and the exact arithmetic quick.
    X, y = HARDSHIPS["collinear"](rng.normal(size=(15, 3)), rng.normal(size=15))
    result, truth = fit(np.tile(X, (2000, 1)), np.tile(y, 2000)), exact(X, y)
    np.testing.assert_allclose(result.coef, truth.coef, rtol=1e-13)
    np.testing.assert_allclose(result.stderr, truth.stderr * (11 / 29996) ** 0.5, rtol=1e-12)
    np.testing.assert_allclose(result.residuals, np.tile(truth.residuals, 2000), atol=1e-12)


@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (np.linspace(-9, -3, 25), 10),
        (np.arange(1995, 2020), 5),
        (1.7e9 + 3600 * np.arange(25), 4),
        (np.arange(25) * 1_000_000, 6),  # The powers overflow int64.
        (np.geomspace(1, 1e4, 25), 12),
        (np.arange(25.0), 0),
    ],
)
def test_polynomial_digits(assert_exact, exact, rng, x, degree):
    y = rng.normal(size=25)
    curve = fit_polynomial(x, y, degree)
    assert_exact(curve, x, y, degree=degree)
    np.testing.assert_allclose(curve.predict(x), exact(x, y, degree=degree).fitted, atol=1e-12)


def test_a_polynomial_keeps_a_top_coefficient_of_zero():
    year = pd.Series(np.arange(1990, 2010), name="year")
    curve = fit_polynomial(year, 1 + 2 * year + 3 * year**2, 3)
    assert (curve.intercept, curve.coef.tolist()) == (1, [2, 3, 0])
    assert curve.names == ["year", "year^2", "year^3"]


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_a_coefficient_that_no_float_can_hold_is_refused(four_points, scale):
    x, y = four_points
    with pytest.raises(ValueError, match="coefficient of x lies outside"):
        fit(x * scale, y / scale)


@pytest.mark.parametrize("n", [10, 30_000])
@pytest.mark.parametrize("order", "CF")
def test_inputs_are_neither_changed_nor_kept(rng, n, order):
    X = np.asarray(rng.normal(size=(n, 6)), order=order)
    inputs = X, X.sum(axis=1) + rng.normal(size=n), rng.random(n)
    for array in inputs:
        array.flags.writeable = False
    results = fit(X, inputs[1]), fit(X, inputs[1], weights=inputs[2])
    expected = [repr(fit(X, inputs[1])), repr(fit(X, inputs[1], weights=inputs[2]))]
    for array in inputs:
        array.flags.writeable = True
        array[:] = np.nan
    assert [repr(result) for result in results] == expected
