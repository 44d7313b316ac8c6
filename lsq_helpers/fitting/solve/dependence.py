"""What the data determine, when columns are made from each other or a degree is too high."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble
from lsq_helpers.fitting.arithmetic.lengths import EPSILON, length
from lsq_helpers.fitting.arithmetic.qr import QR_ERROR

ROUNDING_ALLOWANCE = 4.0


@dataclass(frozen=True)
class Span:
    """The directions in which the rows of a design vary, if they do not vary in all.

    Each column is measured in units of its own rounding error. A combination of columns that is
    shorter than 1 in those units cannot be told from zero, so the data say nothing about it.
    """

    mean: np.ndarray  # Of each column; empty without an intercept.
    noise: np.ndarray
    directions: np.ndarray  # Orthonormal columns, in units of the noise.
    strengths: np.ndarray
    undetermined: np.ndarray  # For each column, whether its coefficient is.

    @property
    def rank(self) -> int:
        return len(self.strengths) + bool(self.mean.size)

    def determines(self, rows: np.ndarray) -> np.ndarray:
        """Tell for each row of a design whether the data fix the model's value there."""
        if self.mean.size:
            rows = rows[:, 1:] - rows[:, :1] * self.mean
        outside, leverage = _split(rows / self.noise, self.directions, self.strengths)
        return outside <= ROUNDING_ALLOWANCE * (1 + leverage)

    def shortest_solutions(self, lengths: np.ndarray) -> np.ndarray:
        """Return a basis of the coefficients for which |lengths * coef| is as small as it can be.

        Determined coefficients keep an axis each, so that the choice cannot disturb them.
        """
        fixed = np.flatnonzero(~self.undetermined)
        free = np.flatnonzero(self.undetermined & self.directions.any(axis=1))
        count = len(self.strengths) - len(fixed)
        basis = np.zeros((len(lengths), len(self.strengths)))
        basis[fixed, np.arange(len(fixed))] = 1
        if count > 0:
            shared = np.linalg.svd(self.directions[free], full_matrices=False).U[:, :count]
            stretch = self.noise[free] / lengths[free]
            order = np.argsort(-stretch)  # QR keeps small rows accurate if they come last.
            orthonormal = np.linalg.qr((shared * stretch[:, None])[order]).Q
            basis[free[order], len(fixed) :] = orthonormal / lengths[free[order], None]
        return basis


def find_span(
    R: np.ndarray, centre: np.ndarray, precision: np.ndarray, intercept: bool
) -> Span | None:
    """Examine the triangle of a design. Return None if every coefficient is determined.

    An offset column, such as kelvins, was rounded relative to its size and not its spread. So the
    `precision` of each feature's type applies to its values before their `centre` was taken away.
    """
    first = int(intercept)
    lengths = length(R[:, first:])
    noise = np.maximum(precision * np.hypot(centre * R[0, 0], lengths), QR_ERROR * lengths)
    d = len(noise)
    tall = len(R) >= d + first
    # Columns no longer than 1 have no singular value under half of their determinant.
    if tall and abs((R.diagonal()[first:] / lengths).prod()) > 2 * (noise / lengths).max():
        return None
    noise[noise == 0] = 1e-150
    centred = R[first:, first:] / noise
    if tall and np.linalg.svd(centred, compute_uv=False)[-1] > 1:
        return None

    varies = length(centred) > 1
    _, strengths, rotation = np.linalg.svd(centred[:, varies], full_matrices=False)
    strengths = strengths[strengths > 1]
    if len(strengths) == d:
        return None
    directions = np.zeros((d, len(strengths)))
    directions[varies] = rotation[: len(strengths)].T

    # Only a column that lies almost inside the span needs the closer look.
    undetermined = np.vecdot(directions, directions) < 1 - 1e-6
    close = np.flatnonzero(~undetermined)
    axes = (close[:, None] == np.arange(d)).astype(float)
    outside, leverage = _split(axes, directions, strengths)
    undetermined[close] = outside > ROUNDING_ALLOWANCE * leverage
    mean = R[0, 1:] / R[0, 0] if intercept else np.empty(0)
    return Span(mean, noise, directions, strengths, undetermined)


def _split(
    rows: np.ndarray, directions: np.ndarray, strengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return how far rows stick out of the span, and how much of that rounding can explain."""
    inside = rows @ directions
    return length(rows - inside @ directions.T, axis=1), length(inside / strengths, axis=1)


@dataclass(frozen=True)
class Nodes:
    """Plays the part of `Span` for a polynomial with too few distinct values of x, its nodes.

    High powers look dependent long before they are, so this is settled by algebra. Two polynomials
    fit equally well exactly when they differ by a multiple of (x - x1)(x - x2)...
    """

    scaled: np.ndarray
    tolerance: float  # Values of x closer than this differ only by rounding.
    undetermined: np.ndarray  # For each power of x as given, whether its coefficient is.

    @property
    def rank(self) -> int:
        return len(self.scaled)

    def determines(self, rows: np.ndarray) -> np.ndarray:
        return (np.abs(rows[:, 1:2] - self.scaled) <= self.tolerance).any(axis=1)

    def shortest_solutions(self, lengths: np.ndarray) -> np.ndarray:
        free = _vanishing_polynomials(self.scaled, len(lengths))[1:] * lengths[:, None]
        order = np.argsort(-np.abs(free).max(axis=1))  # QR keeps small rows accurate if last.
        across = np.linalg.qr(free[order], mode="complete").Q[np.argsort(order), free.shape[1] :]
        return across / lengths[:, None]


def find_nodes(x: DoubleDouble, scaled: np.ndarray, degree: int, rounding: float) -> Nodes | None:
    """Return None if x has enough distinct values."""
    tolerance = 2 * (rounding + EPSILON)
    values = np.sort(scaled)
    values = values[np.append(True, np.diff(values) > tolerance)]
    if len(values) > degree:
        return None
    rows = [int((scaled == value).argmax()) for value in values]
    exact = np.array([Fraction(x.high[row, 0]) + Fraction(x.low[row, 0]) for row in rows])
    return Nodes(values, tolerance, (_vanishing_polynomials(exact, degree)[1:] != 0).any(axis=1))


def _vanishing_polynomials(nodes: np.ndarray, degree: int) -> np.ndarray:
    """Return a basis of the polynomials that are zero at the nodes, as columns of coefficients."""
    columns = np.eye(degree + 1, degree + 1 - len(nodes), dtype=int).astype(nodes.dtype)
    for node in nodes:
        columns = np.roll(columns, 1, axis=0) - node * columns
    return columns
