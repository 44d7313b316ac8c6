"""`fit`, `fit_polynomial` and `gradient_descent`, in NumPy alone. Start at least_squares.py.

Each goes through three folders in turn: inputs/, solve/ and report/. A folder imports only from
those before it, and from arithmetic/.
"""

from lsq_helpers.fitting.least_squares import fit, fit_polynomial, gradient_descent
from lsq_helpers.fitting.report.results import Descent, Fit

__all__ = ["Descent", "Fit", "fit", "fit_polynomial", "gradient_descent"]
