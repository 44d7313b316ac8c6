"""What a solver hands back: a curve in centred, scaled columns, and the way to the data's units."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble, dot, two_sum
from lsq_helpers.fitting.arithmetic.lengths import clip_exponent, exponent_of
from lsq_helpers.fitting.solve.dependence import Nodes, Span


@dataclass(frozen=True)
class Scaling:
    """Maps each column to about [-1, 1] as value / 2**exponent - centre, losing nothing."""

    exponent: np.ndarray
    centre: np.ndarray

    @classmethod
    def of(cls, values: DoubleDouble, weights: np.ndarray | None, centred: bool) -> "Scaling":
        high = values.high
        top, bottom = high.max(axis=0), high.min(axis=0)
        exponent = exponent_of(np.maximum(top, -bottom))
        if not centred:
            return cls(exponent, np.zeros(len(top)))
        unit = np.ldexp(1.0, -exponent)
        # Measured from the heaviest row, a constant column's mean is exact, and so is the mean
        # where one row outweighs all the rest.
        heaviest = 0 if weights is None else int(weights.argmax())
        anchor = high[heaviest] * unit
        offsets = high * unit
        offsets -= anchor
        if weights is None:
            mean = anchor + offsets.sum(axis=0) / len(high)
        else:
            share = weights / weights[heaviest]
            mean = anchor + share @ offsets / share.sum()
        reach = np.maximum(top * unit - mean, mean - bottom * unit)
        if not values.is_float:
            reach += np.abs(values.low).max(axis=0) * unit
        finer = clip_exponent(exponent + np.frexp(reach)[1])
        return cls(finer, np.ldexp(mean, exponent - finer))

    @classmethod
    def around(cls, centre: np.ndarray, reach: np.ndarray) -> "Scaling":
        exponent = exponent_of(np.where(reach > 0, reach, np.abs(centre)))
        return cls(exponent, np.ldexp(centre, -exponent))

    def __getitem__(self, columns: slice) -> "Scaling":
        return Scaling(self.exponent[columns], self.centre[columns])

    @property
    def unit(self) -> np.ndarray:
        return np.ldexp(1.0, self.exponent)

    def apply(self, values: DoubleDouble) -> DoubleDouble:
        shrink = np.ldexp(1.0, -self.exponent)
        if values.is_float:
            return DoubleDouble(*two_sum(values.high * shrink, -self.centre))
        return values.scaled(shrink) + DoubleDouble(-self.centre)


@dataclass(frozen=True)
class Basis:
    """A column of ones if there is an intercept, then the scaled features or the powers of one."""

    scaling: Scaling
    intercept: bool
    degree: int | None = None

    @property
    def size(self) -> int:
        return self.intercept + (len(self.scaling.centre) if self.degree is None else self.degree)

    @cached_property
    def exponents(self) -> np.ndarray:
        """The power of two that each column was divided by."""
        if self.degree is not None:
            return self.scaling.exponent * np.arange(self.size)
        return np.concatenate([np.zeros(int(self.intercept), int), self.scaling.exponent])

    @property
    def raw_sizes(self) -> np.ndarray:
        """The largest size of each column if it were scaled but not centred."""
        return self.column_sizes(1 + np.abs(self.scaling.centre))

    def column_sizes(self, scaled: np.ndarray) -> np.ndarray:
        """Return the row of the design for one row of scaled features, in plain floats."""
        if self.degree is not None:
            return scaled ** np.arange(self.size)
        return np.concatenate([np.ones(int(self.intercept)), scaled])

    def design(self, values: DoubleDouble) -> DoubleDouble:
        design = DoubleDouble.blank(len(values.high), self.size)
        self.expand(self.scaling.apply(values), out=design)
        return design

    def expand(self, scaled: DoubleDouble, out: DoubleDouble) -> None:
        """Fill in the design from scaled features."""
        first = int(self.intercept)
        out.high[:, :first], out.low[:, :first] = 1, 0
        if self.degree is None:
            out[:, first:] = scaled
        else:
            for power in range(1, self.size):
                out[:, power] = out[:, power - 1] * scaled[:, 0]

    def expansion(self, origin: np.ndarray) -> DoubleDouble:
        """Return the rows that turn parameters into those of an equation in (x - origin).

        Only the leading parameters that depend on the origin get a row: a linear model's
        intercept, or all of a polynomial's.
        """
        at_origin = self.design(DoubleDouble(origin[None, :]))
        if self.degree is None:
            return at_origin[: int(self.intercept)]
        powers = np.arange(self.size)
        binomials = np.array([[math.comb(k, j) for k in powers] for j in powers], dtype=float)
        return at_origin[0, np.maximum(powers - powers[:, None], 0)] * DoubleDouble(binomials)


@dataclass(frozen=True)
class Curve:
    """A line, plane or polynomial: scaled y = design @ theta."""

    basis: Basis
    target: Scaling
    theta: DoubleDouble
    cancels: bool = False  # Whether its terms cancel so much that sums need double-double.

    def at(self, design: DoubleDouble) -> np.ndarray:
        scaled = design.times(self.theta) if self.cancels else design.high @ self.theta.high
        return (scaled + self.target.centre) * self.target.unit

    def scaled_parameters(self, expansion: DoubleDouble) -> np.ndarray:
        """Return the parameters for the origin of `Basis.expansion`, still in scaled units."""
        parameters = self.theta.high.copy()
        for j in range(len(expansion.high)):
            parameters[j] = dot(expansion[j], self.theta, 0.0 if j else self.target.centre[0])
        return parameters

    def in_data_units(self, scaled: np.ndarray) -> np.ndarray:
        return np.ldexp(scaled, self.target.exponent - self.basis.exponents) + 0.0


@dataclass(frozen=True)
class Solution:
    """A fitted curve and what its statistics need.

    `factor`, `scatter` and the lengths are in the curve's scaled units, for weights divided by
    `weight_unit` squared.
    """

    curve: Curve
    factor: DoubleDouble  # F, with F F.T = inv(design.T W design).
    span: Span | Nodes | None
    residuals: np.ndarray
    residual_length: float
    target_length: float  # About the mean, if there is an intercept.
    scatter: float  # The root mean square residual.
    weight_unit: float

    def loadings(self, design: DoubleDouble) -> np.ndarray:
        """Return how the curve at each row moves with independent sources of noise of size 1."""
        return design.times(self.factor) if self.curve.cancels else design.high @ self.factor.high
