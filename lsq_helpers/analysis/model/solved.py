"""A fit, with the perpendicular columns that make leaving rows out cheap."""

from functools import cached_property

import numpy as np

from lsq_helpers import fit
from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.analysis.model.cases import Cases
from lsq_helpers.analysis.model.design import Design, amounts_of, check_factor, effects_of
from lsq_helpers.analysis.terms import Term, literal
from lsq_helpers.language import _

REPEATED = 1e-6  # A column with less than this share of its length left repeats the others.


class Solved:
    """The least squares fit of a target on features.

    `Q` has perpendicular columns of length 1 that span the terms and the ones, which come last.
    A step of `d` along them changes the coefficients and the mean prediction by `back @ d`.
    With error bars, each row of `Q` and of `residuals` is divided by its σ; `misses` is not.
    """

    def __init__(self, cases: Cases, target: Term, features: list[Term]) -> None:
        check_factor(target.factor, cases)
        self.cases, self.design = cases, Design(effects_of(features), cases)
        n, d = len(cases), len(self.design.names)
        if n < d + 3:
            message = _("{rows} complete rows are too few for {count} terms: shorten features.")
            raise AnalysisError(message.format(rows=n, count=d))
        X, self.y = self.design.matrix(cases.values), amounts_of(target.factor, cases.values)
        weights = None if cases.sigma is None else cases.sigma**-2
        self.means, self.level = np.average(X, 0, weights), np.average(self.y, 0, weights)
        A = np.ones((n, d + 1), order="F")
        np.subtract(X, self.means, out=A[:, :d])
        A = evened(A, cases)
        R, self.lengths = _triangle(A)
        repeated = abs(np.diag(R)) < REPEATED
        if repeated.any():
            message = _(
                "The term {term} is empty or can be worked out from those before it, so the data "
                "cannot tell them apart: take one of them out of features."
            )
            term = self.design.names[min(int(repeated.argmax()), d - 1)]
            raise AnalysisError(message.format(term=literal(term)))
        self.back = np.linalg.inv(R) / self.lengths[:, None]
        self.Q = (self.back.T @ A.T).T
        line = fit(X, self.y, sigma=cases.sigma)
        self.coef, self.intercept, self.misses = line.coef, line.intercept, line.residuals
        self.residuals = evened(self.misses, cases)
        self.freedom = n - d - 1
        self.squares = float(self.residuals @ self.residuals)
        self.exact = self.misses @ self.misses < 1e-20 * n * self.y.var()

    @cached_property
    def leverage(self) -> np.ndarray:
        return np.einsum("ij,ij->i", self.Q, self.Q)

    @property
    def spreads(self) -> np.ndarray:
        """Each coefficient's classical standard error, for noise of size 1."""
        return np.linalg.norm(self.back[:-1], axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (X - self.means) @ self.coef + self.level


def evened(values: np.ndarray, cases: Cases) -> np.ndarray:
    """Divide each row by its error bar, if there are any, so that all have the same noise."""
    return values if cases.sigma is None else (values.T / cases.sigma).T


def new_directions(Q: np.ndarray, columns: np.ndarray, cases: Cases) -> np.ndarray:
    """Return perpendicular columns of length 1 for what `columns` add to those of Q."""
    centred = evened(columns - columns.mean(axis=0), cases)
    left = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300)
    left = left - Q @ (Q.T @ left)
    sizes, turns = np.linalg.eigh(left.T @ left)
    real = sizes > REPEATED**2
    return left @ (turns[:, real] / np.sqrt(sizes[real]))


def _triangle(A: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return R for the QR factorisation of A's columns scaled to length 1, and their lengths."""
    gram = A.T @ A
    lengths = np.sqrt(np.diag(gram))
    lengths[lengths == 0] = 1
    gram /= np.outer(lengths, lengths)
    if np.linalg.eigvalsh(gram)[0] > 1e-6:  # Cholesky is far quicker, and keeps 10 digits here.
        return np.linalg.cholesky(gram).T, lengths
    return np.asarray(np.linalg.qr(A / lengths, mode="r")), lengths
