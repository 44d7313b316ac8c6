"""Lengths and scales that hold from 1e-300 to 1e300, where plain squares do not."""

import numpy as np

EPSILON = 2.0**-52


def exponent_of(size: np.ndarray | float) -> np.ndarray:
    """Return e such that size / 2**e is just under 1. Dividing by 2**e rounds nothing."""
    return clip_exponent(np.frexp(size)[1])


def clip_exponent(exponent: np.ndarray) -> np.ndarray:
    """Clip e so that 2**e and 2**-e are both floats."""
    return np.minimum(np.maximum(exponent, -1022), 1023)


def length(values: np.ndarray, axis: int = 0) -> np.ndarray:
    """Return Euclidean lengths of a vector, or a table's columns (0) or rows (1)."""
    if values.size < 300:
        return np.hypot.reduce(values, axis=axis, initial=0.0)
    with np.errstate(over="ignore", under="ignore"):
        lengths = _plain_length(values, axis)
    if 1e-140 < lengths.min() and lengths.max() < 1e140:
        return lengths
    exponent = exponent_of(np.abs(values).max(axis=axis, keepdims=True))
    scaled = values * np.ldexp(1.0, -exponent)
    return np.ldexp(_plain_length(scaled, axis), exponent.squeeze(axis))


def _plain_length(values: np.ndarray, axis: int) -> np.ndarray:
    rows = values if axis else values.T
    return np.sqrt(np.vecdot(rows, rows))
