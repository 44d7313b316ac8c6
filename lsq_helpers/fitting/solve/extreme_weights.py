"""Weights so unequal that light rows vanish beside heavy ones in any fixed precision.

A narrow bell curve of weights does this. The light rows still decide whatever the heavy ones leave
open, so the normal equations are solved in decimals with as many digits as the weights need.
"""

import decimal

import numpy as np

from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble

SMALLEST_RATIO = 1e12  # Of the roots of the weights.
# Each multiplication of decimals takes about a microsecond.
MOST_MULTIPLICATIONS = 2_000_000

_to_decimals = np.vectorize(decimal.Decimal, otypes=[object])


def suits(roots: np.ndarray, parameters: int) -> bool:
    work = (len(roots) + parameters) * (parameters + 1) ** 2
    return bool(roots.max() > SMALLEST_RATIO * roots.min() and work <= MOST_MULTIPLICATIONS)


def solve(
    blocks: list[DoubleDouble],
    roots: DoubleDouble,
    penalty: DoubleDouble | None,
    allowed: np.ndarray | None,
) -> tuple[DoubleDouble, DoubleDouble, np.ndarray]:
    """Return theta within the allowed directions, the factor F and the unweighted residuals."""
    span = np.log10(roots.high.max()) - np.log10(max(roots.high.min(), 1e-320))
    with decimal.localcontext(decimal.Context(prec=120 + 2 * int(span))):
        table = np.vstack([_widen(block) for block in blocks])
        directions = _to_decimals(np.eye(table.shape[1] - 1) if allowed is None else allowed)
        weighted = table * _widen(roots)[:, None]
        A = weighted[:, :-1] @ directions
        if penalty is not None:
            A = np.vstack([A, _widen(penalty)[:, None] * directions])
        factor = directions @ _inverse_factor(A.T @ A)
        theta = factor @ (weighted[:, -1] @ weighted[:, :-1] @ factor)
        residuals = table[:, -1] - table[:, :-1] @ theta
        return _narrow(theta), _narrow(factor), residuals.astype(float)


def _inverse_factor(gram: np.ndarray) -> np.ndarray:
    """Return F with F.T gram F = I, by Gram-Schmidt on the axes."""
    factor = _to_decimals(np.eye(len(gram)))
    for j in range(len(gram)):
        column = factor[:, j] - factor[:, :j] @ (gram[j] @ factor[:, :j])
        factor[:, j] = column / (column @ gram @ column).sqrt()
    return factor


def _widen(values: DoubleDouble) -> np.ndarray:
    return _to_decimals(values.high) + _to_decimals(values.low)


def _narrow(values: np.ndarray) -> DoubleDouble:
    high = values.astype(float)
    return DoubleDouble(high, (values - _to_decimals(high)).astype(float))
