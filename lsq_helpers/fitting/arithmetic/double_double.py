"""Arrays of about 32 significant digits, each number held as the sum of two floats.

numpy.longdouble cannot do this job: on Windows and Apple silicon it is a plain float64.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

# A result this far below the terms that made it cannot be told from zero.
RESOLUTION = 2.0**-96


class DoubleDouble:
    """`high` is the nearest float64 and `low` is what that leaves out."""

    __slots__ = ("high", "low")

    def __init__(self, high: np.ndarray, low: np.ndarray | None = None) -> None:
        self.high = high
        self.low = _zeros(high.shape) if low is None else low

    @classmethod
    def blank(cls, rows: int, columns: int) -> DoubleDouble:
        """Return an array to write into, stored column by column."""
        return cls(np.empty((rows, columns), order="F"), np.empty((rows, columns), order="F"))

    def __getitem__(self, index: Any) -> DoubleDouble:
        return DoubleDouble(self.high[index], self.low[index])

    def __setitem__(self, index: Any, values: DoubleDouble) -> None:
        self.high[index], self.low[index] = values.high, values.low

    @property
    def is_float(self) -> bool:
        """Whether this was made from plain floats, so that work on `low` can be skipped."""
        return not any(self.low.strides) and not self.low.flags.writeable

    @property
    def T(self) -> DoubleDouble:
        return DoubleDouble(self.high.T, self.low.T)

    def scaled(self, power_of_two: np.ndarray | float) -> DoubleDouble:
        return DoubleDouble(self.high * power_of_two, self.low * power_of_two)

    def __add__(self, other: DoubleDouble) -> DoubleDouble:
        high, error = two_sum(self.high, other.high)
        return DoubleDouble(*two_sum(high, error + self.low + other.low))

    def __mul__(self, other: DoubleDouble) -> DoubleDouble:
        high, error = two_product(self.high, other.high)
        error += self.high * other.low
        error += self.low * other.high
        total = high + error
        return DoubleDouble(total, error - (total - high))

    def __matmul__(self, other: DoubleDouble) -> DoubleDouble:
        """Multiply by a matrix or vector, accurately relative to the largest terms."""
        high, *middle, low = _partial_products(self, other, extra_bits=48)
        for exact in middle:
            high, error = two_sum(high, exact)
            low += error
        return DoubleDouble(*two_sum(high, low))

    def times(self, other: DoubleDouble, cancellation: float = 2.0**48) -> np.ndarray:
        """Return self @ other in float64, for terms up to `cancellation` times the result."""
        total, *others = _partial_products(self, other, math.log2(min(cancellation, 2.0**48)))
        for part in others:
            total += part
        return total


def two_sum(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a + b as rounded, and exactly what the rounding lost (Knuth)."""
    total = a + b
    b_part = total - a
    error = a - (total - b_part)
    error += b - b_part
    return total, error


def two_product(a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a * b as rounded, and exactly what the rounding lost (Dekker)."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    error = a_high * b_high
    error -= product
    error += a_high * b_low
    error += a_low * b_high
    error += a_low * b_low
    return product, error


def square_root(values: np.ndarray) -> DoubleDouble:
    """Return the roots of positive numbers."""
    root = np.sqrt(values)
    half_square, error = two_product(root, root / 2)  # Halved, so that it cannot overflow.
    return DoubleDouble(root, (values / 2 - half_square - error) / root)


def dot(a: DoubleDouble, b: DoubleDouble, start: float = 0.0) -> float:
    """Return start + a·b, rounded once, however much the terms cancel or differ in size."""
    terms = a * b
    size = float(np.abs(terms.high).sum())
    if not math.isfinite(size):
        return math.nan
    total = math.fsum([start, *terms.high.tolist(), *terms.low.tolist()])
    return total if abs(total) > RESOLUTION * size else 0.0


def _zeros(shape: tuple[int, ...]) -> np.ndarray:
    """Return read-only zeros that take no memory."""
    return np.ndarray(shape, float, bytes(8), strides=(0,) * len(shape))


def _halves(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    high = values * (2.0**27 + 1)
    high -= high - values
    return high, values - high


def _partial_products(a: DoubleDouble, b: DoubleDouble, extra_bits: float) -> list[np.ndarray]:
    """Return parts that add up to a @ b, largest first. All but the last are exact.

    Both sides are cut into slices of so few bits that BLAS multiplies and adds them with no
    rounding at all (Ozaki's scheme). Only the tiny remainders are multiplied inexactly.
    """
    bits = (51 - (len(b.high) - 1).bit_length()) // 2
    count = max(math.ceil(extra_bits / bits), 1)
    left, left_rests = _slices(a.high, bits, count, axis=-1)
    right, right_rests = _slices(b.high, bits, count, axis=0)
    parts, inexact = [], (left_rests[-1] + a.low) @ b.high
    for level in range(count):
        exact = left[0] @ right[level]
        for i in range(1, level + 1):
            exact += left[i] @ right[level - i]
        parts.append(exact)
        inexact += left[level] @ (right_rests[-1 - level] + b.low)
    return [*parts, inexact]


def _slices(
    values: np.ndarray, bits: int, count: int, axis: int
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return the leading slices of `bits` bits each, and what is left after each of them."""
    largest = np.abs(values).max(axis=axis, keepdims=values.ndim > 1, initial=0.0)
    # Adding a much larger number and taking it away again rounds the low bits off.
    rounder = np.minimum(largest, 1e290) * 2.0**53
    pieces, rests = [], []
    for _ in range(count):
        rounder *= 2.0**-bits
        piece = values + rounder
        piece -= rounder
        values = values - piece
        pieces.append(piece)
        rests.append(values)
    return pieces, rests
