"""Gradient descent, on a few rows that have the same loss as all of the data."""

import numpy as np

from lsq_helpers.fitting.arithmetic import qr
from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble
from lsq_helpers.fitting.arithmetic.lengths import length
from lsq_helpers.fitting.inputs.problem import Problem
from lsq_helpers.fitting.solve.dependence import Span
from lsq_helpers.fitting.solve.design import Design
from lsq_helpers.fitting.solve.gram import Gram
from lsq_helpers.fitting.solve.solution import Basis, Curve, Scaling
from lsq_helpers.language import _

TOLERANCE = 5e-7
# Up to here a Gram matrix keeps 12 digits of the loss.
LARGEST_INFLATION = 1e4
# A run is cut short once its loss has grown this much, far below overflow.
LARGEST_GROWTH = 1e100


class LossSurface:
    """MSE = |A point - y|², with the intercept last and at most d + 2 rows in A.

    The loss stays a sum of squares, so it is right near zero, where expanding the square and using
    X.T X would leave only rounding errors.

    A standardised point holds each coefficient times its column's standard deviation, and then
    the prediction at the mean of X minus the mean of y. A raw one holds the parameters themselves.
    """

    def __init__(self, data: Problem, standardised: bool) -> None:
        self.standardised = standardised
        self.scaling, R, self.span = _compress(data)
        d, units = data.X.d, self.scaling.unit
        # A round number near each mean, and the rest, which adding it on could round away.
        self.centre, self.offset = self.scaling.centre * units, R[0, 1:] / R[0, 0] * units
        mean = self.centre + self.offset
        self.mean, self.y_mean = mean[:-1], mean[-1]
        centred = np.zeros((len(R), d + 1))  # Its last row is for the intercept.
        varies = length(R[1:, 1:]) > qr.QR_ERROR * np.abs(R[0, 1:])
        centred[:-1] = R[1:, 1:] * varies / R[0, 0] * units

        spread, noise = length(centred[:, :-1]), np.zeros(d + 1)
        varies = spread > 0 if self.span is None else self.span.directions.any(axis=1)
        self.spread = np.where(varies, spread, 1.0)
        self.unit_A, self.unit_y = centred * np.append(varies / self.spread, 0), centred[:, -1]
        self.unit_A[-1, -1] = 1
        self.A, self.y = self.unit_A, self.unit_y
        if not standardised:
            self.A, self.y = centred * np.append(np.ones(d), 0), self.unit_y.copy()
            self.A[-1], self.y[-1] = np.append(self.mean, 1), self.y_mean

        # Along a flat direction, which dependent columns make, every point is a minimum.
        roots, axes = np.linalg.svd(self.unit_A, full_matrices=False)[1:]
        if self.span is not None:
            noise[:-1] = self.span.noise / abs(R[0, 0]) * units[:-1] / self.spread * varies
        curved = roots > np.clip(length(axes * noise, axis=1), qr.QR_ERROR, 1e-3)
        self.curvatures, self.axes = 2 * roots[curved] ** 2, axes[curved]

    def largest_stable_rate(self) -> float:
        return float(1 / np.linalg.norm(self.A, 2) ** 2)

    def safe_rate(self) -> float:
        """Return the rate at which no step overshoots, in standardised units."""
        return float(1 / self.curvatures[0])

    def descend(
        self, start: np.ndarray, rate: float, momentum: float, most: int, stop_at_bottom: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        """Walk from parameters in the data's units. Return the points visited and their losses."""
        A, y, start = self.A, self.y, self._standardise(start) if self.standardised else start
        points, losses = [start[None, :]], [self._losses(start[None, :])]
        if not (losses[0][0] < 1e300 and np.isfinite(A).all()):
            message = _(
                "The mean squared error at the start is too large for a float. Change the units "
                "of the data so that their values are nearer to 1, and check start."
            )
            raise ValueError(message)
        ceiling = min(LARGEST_GROWTH * max(float(losses[0][0]), 1.0), 1e300)
        downhill = np.ascontiguousarray(2 * rate * A.T)
        theta, step, taken = start, np.zeros_like(start), 0
        if stop_at_bottom and self.at_bottom(points[0])[0]:
            most = 0
        # The checks cost more than the steps, so they look at a stretch of steps at a time.
        while taken < most:
            stretch = np.empty((min(max(taken, 64), 4096, most - taken), len(start)))
            for row in stretch:
                push = downhill.dot(y - A.dot(theta))
                step = push + momentum * step if momentum else push
                theta = np.add(theta, step, row)
            stretch_losses = self._losses(stretch)
            stops = np.append(~(stretch_losses < ceiling), False)
            if stop_at_bottom:
                stops[1:] |= self.at_bottom(stretch)
            keep = int(stops.argmax()) if stops.any() else len(stretch)
            points.append(stretch[:keep])
            losses.append(stretch_losses[:keep])
            taken = most if stops.any() else taken + keep
        return np.concatenate(points), np.concatenate(losses)

    def in_data_units(self, points: np.ndarray) -> np.ndarray:
        """Return points in the data's units."""
        if not self.standardised:
            return points
        coef = points[:, :-1] / self.spread
        return np.column_stack([coef, points[:, -1] + self.y_mean - coef @ self.mean])

    def at_bottom(self, points: np.ndarray) -> np.ndarray:
        """Tell which points have a standardised gradient small enough for about 6 digits."""
        unit = points if self.standardised else self._standardise(points)
        gradient = 2 * (unit @ self.unit_A.T - self.unit_y) @ self.unit_A
        # A gradient divided by the curvature is the distance that is left.
        distance = length(gradient @ self.axes.T / self.curvatures, axis=1)
        sizes = np.abs(unit)
        sizes[:, -1] = np.abs(self.in_data_units(points)[:, -1]) / length(
            np.append(self.mean / self.spread, 1)
        )
        # A parameter whose best value is 0 can never have 6 correct digits of its own.
        scale = length(self.unit_y) or abs(self.y_mean)
        allowed = TOLERANCE * np.maximum(
            sizes.min(axis=1), 1e-4 * np.maximum(sizes.max(axis=1), scale)
        )
        return distance <= allowed

    def curve(self, point: np.ndarray) -> Curve:
        """Return the model at a point, centred so that it predicts well far from the origin."""
        parameters = self.in_data_units(point[None, :])[0]
        coef, basis, target = parameters[:-1], Basis(self.scaling[:-1], True), self.scaling[-1:]
        if self.standardised:
            level = point[-1] + self.offset[-1] - coef @ self.offset[:-1]
        else:
            # Raw steps may end far from the data, whose mean would then swamp the prediction.
            target = Scaling(target.exponent, np.zeros(1))
            level = parameters[-1] + coef @ self.centre[:-1]
        theta = np.ldexp(np.append(level, coef), basis.exponents - target.exponent)
        return Curve(basis, target, DoubleDouble(theta))

    def _losses(self, points: np.ndarray) -> np.ndarray:
        residuals = self.y - points @ self.A.T
        return np.vecdot(residuals, residuals)

    def _standardise(self, parameters: np.ndarray) -> np.ndarray:
        unit = parameters * np.append(self.spread, 1.0)
        unit[..., -1] += parameters[..., :-1] @ self.mean - self.y_mean
        return unit


def _compress(data: Problem) -> tuple[Scaling, np.ndarray, Span | None]:
    """Return a scaling of [X, y], the triangle of [ones, X, y] so scaled, and any dependence."""
    gram = Gram.of(data)
    if gram is None or gram.inflation > LARGEST_INFLATION:
        design = Design(data)
        return design.scaling, design.R, design.span if isinstance(design.span, Span) else None
    R = np.zeros((data.X.d + 2, data.X.d + 2))
    R[:-1, :-1] = qr.invert_triangle(gram.factor) * gram.lengths
    # The corner is the part of y that X cannot reach. Subtracting squares would lose it.
    rest, R[-1, -1] = gram.measure(data, gram.solve(gram.moments), np.empty(data.X.n))
    R[:-1, -1] = (gram.moments + rest) @ gram.factor
    scaling = Scaling.around(gram.centre, 4 * gram.spread)
    return scaling, R / np.append(1, scaling.unit), None
