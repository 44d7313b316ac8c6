"""The whole problem in double-double: centred, scaled and weighted without losing a bit."""

import numpy as np

from lsq_helpers.fitting.arithmetic import qr
from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble, square_root
from lsq_helpers.fitting.arithmetic.lengths import EPSILON, exponent_of, length
from lsq_helpers.fitting.inputs.problem import (
    LARGEST_EXACT_INTEGER,
    Problem,
    block_rows,
    row_blocks,
)
from lsq_helpers.fitting.solve.dependence import Nodes, Span, find_nodes, find_span
from lsq_helpers.fitting.solve.solution import Basis, Scaling


class Design:
    """A problem made ready for solving.

    Attributes:
        values: the rows of [X, y] that have some weight.
        roots: the roots of their weights over `weight_unit`, if there are weights.
        weighted: blocks of [A, y] in the basis's scaled units, times those roots.
        R: their triangle.
        span: what the data determine, or None if that is every coefficient.
        penalty: the root of the ridge penalty on each scaled parameter, if there is one.
    """

    def __init__(self, data: Problem) -> None:
        intercept, ridge, degree = data.intercept, data.ridge, data.degree
        self._every_row = self.values = _side_by_side(data)
        self._left_out, weights = None, data.weights
        if weights is not None and not weights.all():
            self._left_out = weights == 0
            self.values, weights = _chosen_rows(self.values, weights > 0), weights[weights > 0]
        self.weight_unit = 1.0
        if weights is not None:
            self.weight_unit = float(np.ldexp(1.0, exponent_of(np.sqrt(weights.max())) - 1))

        self.scaling = Scaling.of(self.values, weights, centred=intercept)
        if ridge:
            self.scaling = _under_ridge(self.scaling, ridge, self.weight_unit)
        self.basis, self.target = Basis(self.scaling[:-1], intercept, degree), self.scaling[-1:]
        self.roots = None
        if weights is not None:
            self.roots = DoubleDouble.blank(len(weights), 1)[:, 0]
            for rows in self._row_blocks(len(weights)):
                self.roots[rows] = square_root(weights[rows]).scaled(1 / self.weight_unit)
        self.weighted = self._blocks_of(self.values, self.roots)
        self.R = qr.compress(block.high for block in self.weighted)
        self.span = self._find_dependence(data.X.precision)

        self.penalty = None
        if ridge:
            shrink = 1 - exponent_of(self.weight_unit) - self.basis.exponents
            root = square_root(np.array([ridge])).scaled(np.arange(self.basis.size) >= intercept)
            self.penalty = DoubleDouble(np.ldexp(root.high, shrink), np.ldexp(root.low, shrink))

    def unweighted(self) -> list[DoubleDouble]:
        return self._blocks_of(self.values)

    def with_rows_left_out(self, residuals: np.ndarray, theta: DoubleDouble) -> np.ndarray:
        """Slot in the residuals of the rows of weight 0."""
        if self._left_out is None:
            return residuals
        mix = with_target(theta)
        blocks = self._blocks_of(_chosen_rows(self._every_row, self._left_out))
        complete = np.empty(len(self._left_out))
        complete[~self._left_out] = residuals
        complete[self._left_out] = np.concatenate([block.times(mix) for block in blocks])
        return complete

    def _row_blocks(self, n: int) -> list[slice]:
        return row_blocks(n, block_rows(self.basis.size + 1, 2**16))

    def _blocks_of(
        self, values: DoubleDouble, roots: DoubleDouble | None = None
    ) -> list[DoubleDouble]:
        # One large array is much quicker to get from the system than many small ones.
        table = DoubleDouble.blank(len(values.high), self.basis.size + 1)
        blocks = []
        for rows in self._row_blocks(len(values.high)):
            scaled, block = self.scaling.apply(values[rows]), table[rows]
            self.basis.expand(scaled[:, :-1], out=block[:, :-1])
            block[:, -1] = scaled[:, -1]
            if roots is not None:
                block[:, self.basis.intercept :] *= roots[rows, None]
                block[:, : self.basis.intercept] = roots[rows, None]
            blocks.append(block)
        return blocks

    def _find_dependence(self, precision: np.ndarray) -> Span | Nodes | None:
        R, basis, X = self.R[:, :-1], self.basis, self.values[:, :-1]
        centre = basis.scaling.centre
        if basis.degree is None and find_span(R, centre, precision, basis.intercept) is None:
            return None

        # Look again before giving up a coefficient: whole numbers were never rounded, and a row
        # that is faint beside heavier ones still counts.
        whole = (X.high == np.rint(X.high)).all(axis=0)
        small = np.abs(X.high).max(axis=0) <= LARGEST_EXACT_INTEGER * EPSILON / precision
        precision = np.where(whole & (small | X.low.any(axis=0)), 0, precision)
        if basis.degree is not None:
            # Distinct values of x stay distinct, however few digits their type has.
            rounding = float(min(precision[0], EPSILON) * abs(centre[0]))
            return find_nodes(X, basis.scaling.apply(X).high[:, 0], basis.degree, rounding)
        if self.roots is not None:
            R = qr.compress(block.high[:, :-1] for block in self.unweighted())
        return find_span(R, centre, precision, basis.intercept)

    def allowed_directions(self) -> np.ndarray | None:
        """Return a basis of the parameters to choose among, or None for all of them."""
        if (span := self.span) is None:
            return None
        basis, first = self.basis, int(self.basis.intercept)
        lengths = length(self.R[first:, first:-1])
        if self.penalty is not None:
            # A ridge solution is always a shortest one in the data's units. That is worth using
            # when the penalty is too faint to show above rounding, or it saves a huge triangle.
            faint = (self.penalty.high[first:] < 1e-9 * lengths)[span.undetermined].any()
            if not faint and basis.size < max(1000, 4 * span.rank):
                return None
            lengths = np.ldexp(1.0, -basis.exponents[first:])
        elif isinstance(span, Nodes):
            # A power that is constant on these rows gets 0, whatever length it is given.
            lengths = np.where(lengths > qr.QR_ERROR * np.abs(self.R[0, 1:-1]), lengths, 1.0)
        allowed = np.eye(basis.size, span.rank)
        allowed[first:, first:] = span.shortest_solutions(lengths)
        return allowed


def with_target(theta: DoubleDouble) -> DoubleDouble:
    """Return the vector that turns rows of [A, y] into residuals."""
    return DoubleDouble(np.concatenate([-theta.high, [1.0]]), np.concatenate([-theta.low, [0.0]]))


def _side_by_side(data: Problem) -> DoubleDouble:
    """Return [X, y], checked and stored column by column."""
    X, y = data.X, data.y
    high = np.empty((X.n, X.d + 1), order="F")
    for rows in row_blocks(X.n, block_rows(X.d)):
        high[rows, :-1], high[rows, -1:] = X.rows(rows), y.rows(rows)
    if not np.isfinite(high).all():
        X.require_finite()
        y.require_finite()
    if data.fits_float64:
        return DoubleDouble(high)
    low = np.hstack([X.exact_rows().low, y.exact_rows().low])
    return DoubleDouble(high, np.asfortranarray(low))


def _chosen_rows(values: DoubleDouble, chosen: np.ndarray) -> DoubleDouble:
    high = values.high.T.compress(chosen, axis=1).T  # Stays stored column by column.
    return DoubleDouble(high, None if values.is_float else values.low[chosen])


def _under_ridge(scaling: Scaling, ridge: float, weight_unit: float) -> Scaling:
    """Scale a column by its penalty instead, where that is so much larger as to overflow."""
    penalty = min(int(exponent_of(ridge**0.5) - exponent_of(weight_unit)), 1023)
    exponent = np.where(scaling.exponent < penalty - 200, penalty, scaling.exponent)
    exponent[-1] = scaling.exponent[-1]
    return Scaling(exponent, np.ldexp(scaling.centre, scaling.exponent - exponent))
