import numpy as np
import pytest

from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble, square_root


@pytest.fixture
def value(fractions):
    return lambda number: fractions(number.high) + fractions(number.low)


@pytest.fixture
def draw(rng):
    def numbers(*shape):
        high = rng.uniform(
            0.5, 1, shape
        )  # Of one sign and size, so that sums are at their longest.
        return DoubleDouble(high, high * rng.normal(0, 1e-17, shape))

    return numbers


def test_sums_products_and_roots_have_30_digits(draw, value, fractions):
    a, b = draw(50), draw(50)
    assert np.abs(value(a + b) - (value(a) + value(b))).max() < 1e-30
    assert np.abs(value(a * b) - value(a) * value(b)).max() < 1e-30
    assert np.abs(value(square_root(a.high)) ** 2 - fractions(a.high)).max() < 1e-30


@pytest.mark.parametrize("inner", [1, 2, 8, 9, 2048])
def test_matrix_products_have_29_digits(draw, value, inner):
    a, b = draw(2, inner).scaled(np.array([[1], [2.0**-300]])), draw(inner, 2)
    assert np.abs(value(a @ b) / (value(a) @ value(b)) - 1).max() < 1e-29
