"""The shortcut for large, well-conditioned data: the normal equations, and a correcting step.

It reckons its error as if every rounding pulled the same way, and declines past TOLERANCE.
"""

import numpy as np

from lsq_helpers.fitting.arithmetic.double_double import DoubleDouble
from lsq_helpers.fitting.arithmetic.lengths import EPSILON, length
from lsq_helpers.fitting.inputs.problem import Problem
from lsq_helpers.fitting.solve.gram import Gram
from lsq_helpers.fitting.solve.solution import Basis, Curve, Scaling, Solution

# The relative error allowed in the vector of coefficients of unit-length columns.
TOLERANCE = 1e-12
# About the squared condition number. Standard errors lose as many digits as it has.
LARGEST_INFLATION = 1e6
# The relative error of the short sums in a correcting step.
STEP_ERROR = 4 * EPSILON


def solve(data: Problem) -> Solution | None:
    """Return the solution, or None if `careful_qr` has to find it."""
    gram, intercept = Gram.of(data), data.intercept
    if gram is None or gram.inflation > LARGEST_INFLATION:
        return None
    first, root_weight = int(intercept), gram.total_weight**0.5

    parameters, residuals = gram.solve(gram.moments), np.empty(data.X.n)
    # Ridge lengthens the columns, but the tolerance is for those of the data.
    shares = root_weight * gram.spread[:-1] / gram.lengths[first:]
    size = float(length(parameters[first:] * shares) / shares.max())
    if _needs_no_correction(gram, data, parameters, size):
        residual_length: float | None = gram.residuals(data, parameters, residuals)
    else:
        residual_length = _correct(gram, data, parameters, size, residuals)
    if residual_length is None:
        return None

    scaling = Scaling.around(gram.centre, 4 * gram.spread)
    basis, target = Basis(scaling[:-1], intercept), scaling[-1:]
    units, y_unit = np.ldexp(1 / gram.lengths, basis.exponents), float(target.unit[0])
    factor = gram.factor
    factor *= units[:, None]
    y_variance = gram.spread[-1] ** 2 - intercept * gram.offset[-1] ** 2
    return Solution(
        Curve(basis, target, DoubleDouble(parameters * units / y_unit)),
        DoubleDouble(factor),
        span=None,
        residuals=residuals,
        residual_length=residual_length / y_unit,
        target_length=root_weight * np.sqrt(y_variance) / y_unit,
        scatter=residual_length / y_unit / root_weight,
        weight_unit=1.0,
    )


def gram_error(data: Problem) -> float:
    """Return the relative error of the Gram matrix's sums. Repeated rows come nearest to it."""
    # The second term is for the running total, which rounds again with each block of rows.
    return EPSILON * (30 + data.X.n * (data.X.d + 3) / 2**20)


def _needs_no_correction(gram: Gram, data: Problem, parameters: np.ndarray, size: float) -> bool:
    """Tell whether the Gram matrix alone is accurate enough, and plain residuals will do."""
    error = gram_error(data) * gram.inflation * (gram.y_length + size)
    fits_closely = parameters @ gram.moments > (1 - 1e-8) * gram.y_length**2
    far_from_zero = (np.abs(gram.centre) > 1000 * gram.spread).any()
    return bool(error < TOLERANCE * size and not fits_closely and not far_from_zero)


def _correct(
    gram: Gram, data: Problem, parameters: np.ndarray, size: float, residuals: np.ndarray
) -> float | None:
    """Refine the parameters in place. Return the residuals' length, or None if in doubt."""
    penalty = data.ridge / gram.lengths**2
    penalty[: -data.X.d] = 0
    for _ in range(2):
        slope, residual_length = gram.measure(data, parameters, residuals)
        # What a step cannot mend: the rounding of the sums behind it, and that of the residuals.
        reach = gram.inflation * residual_length + gram.inflation**0.5 * (gram.y_length + size)
        if not STEP_ERROR * reach < TOLERANCE * size:
            return None
        slope -= penalty * parameters
        parameters += gram.solve(slope)
        if length(slope @ gram.factor) < 1e-14 * gram.y_length:
            break  # The step leaves the residuals as they were.
    return residual_length
