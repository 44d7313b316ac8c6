"""Bends, missed interactions and a target that wants a logarithm, found by trying the cures."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.special import fdtrc

from lsq_helpers.analysis.call import swapped
from lsq_helpers.analysis.checks.caution import FEATURES, GROUPS, LOGARITHMS, Caution
from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.analysis.model.design import Design, effects_of
from lsq_helpers.analysis.model.leave_out import Intervals
from lsq_helpers.analysis.model.solved import Solved, evened, new_directions
from lsq_helpers.analysis.model.study import Study
from lsq_helpers.analysis.terms import Name, Term, as_term, category, interaction, log, polynomial
from lsq_helpers.language import _

MOST_ROWS = 4000  # enough to show any cure that is worth SMALLEST_GAIN
SMALLEST_GAIN = 0.02  # as a share of the sum of squared residuals
FALSE_ALARMS = 0.02  # for all the bends together, and again for the interactions
MOST_CHANGES, MOST_PAIRED, MOST_NEW_TERMS, HIGHEST_DEGREE = 3, 8, 24, 4


@dataclass
class Change:
    new: Term
    caution: Caution
    bent: list[Name]


class Trials:
    """Other models, tried on a sample of the rows that leaves out the odd ones."""

    def __init__(self, study: Study, odd: np.ndarray) -> None:
        self.study, self.call = study, study.call
        rows = np.setdiff1d(study.cases.sample(MOST_ROWS), odd, assume_unique=True)
        self.cases = study.cases.take(rows)
        self.blockings = [codes[rows] for codes in study.blocking.codes if np.ptp(codes[rows])]
        self.y = evened(study.solved.y[rows], self.cases)
        self.present = set(map(frozenset, study.design.effects))

    def changes(self) -> list[Change]:
        """Take the best cure, then look again, so that one fault is reported once."""
        Q, found = self._basis(self.call.features), list[Change]()
        cures = {
            term: (columns, FALSE_ALARMS / len(kind))
            for kind in (list(self._bends()), list(self._interactions()))
            for term in kind
            if (columns := self._new_columns(term)).shape[1] <= MOST_NEW_TERMS
        }
        while len(found) < MOST_CHANGES and (best := self._best(Q, cures)):
            term, added, gain = best
            Q = np.column_stack([Q, added])
            found.append(self._bend(term, gain) if len(term.columns) == 1 else self._joint(term))
            cures = {other: cure for other, cure in cures.items() if other.columns != term.columns}
        return found

    def mended(self, changes: list[Change]) -> Solved:
        """Return the fit of all the rows with the cures added, if the rows allow one."""
        features = [*self.call.features, *(change.new for change in changes)]
        try:
            return Solved(self.study.cases, self.call.target, features)
        except AnalysisError:
            return self.study.solved

    def logarithm(self, changes: list[Change]) -> list[Caution]:
        """Compare the likelihoods of the target and its log, with features plain or logged."""
        name, features = self.study.target.column, self.call.features
        if self.study.target.logged or self.call.sigma is not None:
            return []
        if not self._has_log(name) or self.y.max() < 2 * self.y.min():
            return []
        logs, n = np.log(self.y), len(self.y)
        logged = [log(t.factor.column) if self._may_log(t) else t for t in features]
        rescaled = logs * np.exp(
            logs.mean()
        )  # by the geometric mean, to make the misses comparable
        scores = [self._score(choice, rescaled) for choice in (features, logged)]
        rivals = (features, logged, [*features, *(change.new for change in changes)])
        if min(self._score(rival, self.y) for rival in rivals) - min(scores) < max(10, 0.1 * n):
            return []
        message = _(
            "The misses are more even as percentages of {name} than as amounts, so its logarithm "
            "suits a fit better. Type:"
        )
        chosen = logged if scores[1] < scores[0] else features
        return [
            Caution(
                message.format(name=name),
                self.call.code(target=log(name), features=chosen),
                LOGARITHMS,
            )
        ]

    def _variables(self) -> Iterator[Term]:
        """Each of the model's columns, in the form in which it enters."""
        factors = {f.column: f for effect in self.study.design.effects for f in effect}
        for name, factor in factors.items():
            if name not in self.study.recipes:
                plain = category(name) if name in self.call.labelled else as_term(name, "features")
                yield log(name) if factor.logged else plain

    def _bends(self) -> Iterator[Term]:
        for term in self._variables():
            if not self.cases.has_labels(term.factor.column):
                yield from self._curves(term)

    def _curves(self, term: Term) -> list[Term]:
        name, effects = term.factor.column, self.study.design.effects
        degree = max(f.power for effect in effects for f in effect if f.column == name)
        if degree == 1 and not self.study.straight(name):
            return []  # The reader made a curve of their own.
        degrees = range(degree + 1, min(degree + 2, HIGHEST_DEGREE) + 1)
        return [polynomial(term, d) for d in degrees] + ([log(name)] if self._may_log(term) else [])

    def _interactions(self) -> Iterator[Term]:
        for a, b in combinations(list(self._variables())[:MOST_PAIRED], 2):
            if frozenset([a.factor, b.factor]) not in self.present:
                yield interaction(a, b)

    def _has_log(self, name: Name) -> bool:
        cases = self.study.cases
        return not cases.has_labels(name) and cases.values[name].min() > 0

    def _may_log(self, term: Term) -> bool:
        """Whether this is a plain feature whose values are positive and differ by a fair factor."""
        name = term.factor.column
        plain = [other for other in self.call.features if name in other.columns] == [term]
        if term.functions or not plain or not self._has_log(name) or name in self.study.recipes:
            return False
        x = self.cases.values[name]
        return bool(self.study.straight(name)) and x.max() > 2 * x.min() and len(np.unique(x)) > 2

    def _new_columns(self, term: Term) -> np.ndarray:
        effects = [effect for effect in term.effects if frozenset(effect) not in self.present]
        try:
            return Design(effects, self.cases).matrix(self.cases.values)
        except AnalysisError:  # too many terms
            return np.empty((0, MOST_NEW_TERMS + 1))

    def _basis(self, features: list[Term]) -> np.ndarray:
        ones = evened(np.ones((len(self.y), 1)), self.cases)
        ones /= np.linalg.norm(ones)
        X = Design(effects_of(features), self.cases).matrix(self.cases.values)
        return np.column_stack([ones, new_directions(ones, X, self.cases)])

    def _score(self, features: list[Term], y: np.ndarray) -> float:
        """The Bayesian information criterion, where lower is better, but with dearer terms."""
        Q, n = self._basis(features), len(y)
        squares = max(np.sum((y - Q @ (Q.T @ y)) ** 2), 1e-20 * n * y.var(), 1e-300)
        return n * np.log(squares) + len(effects_of(features)) * max(np.log(n), 0.1 * n)

    def _best(
        self, Q: np.ndarray, cures: dict[Term, tuple[np.ndarray, float]]
    ) -> tuple[Term, np.ndarray, float] | None:
        """Return the cure that gains most and passes both the F test and the leave-out test."""
        residuals = self.y - Q @ (Q.T @ self.y)
        n, squares, passed = len(Q), residuals @ residuals, []
        if squares < 1e-12 * self.study.solved.squares:
            return None
        for term, (columns, limit) in cures.items():
            added = new_directions(Q, columns, self.cases)
            count, gain = added.shape[1], np.sum((added.T @ residuals) ** 2)
            freedom, left = n - Q.shape[1] - count, max(squares - gain, 1e-14 * squares)
            if freedom > 1 and count == columns.shape[1] and gain > SMALLEST_GAIN * squares:
                if fdtrc(count, freedom, gain / count / (left / freedom)) < limit:
                    passed.append((n * np.log(left) + count * np.log(n), term, added, gain))
        for _score, term, added, gain in sorted(passed, key=lambda cure: cure[0]):
            wider, steps, count = np.column_stack([Q, added]), added.T @ residuals, added.shape[1]
            intervals = Intervals(wider, residuals - added @ steps, self.blockings)
            # With blocks the F test is far too eager, so this one must guard alone.
            chance = 2 * cures[term][1] if self.blockings else 0.03
            margins = intervals.margins(np.eye(wider.shape[1])[-count:], 1 - chance / count)
            if (abs(steps) > margins).any():
                return term, added, gain
        return None

    def _bend(self, found: Term, gain: float) -> Change:
        name = found.factor.column
        base = next(term for term in self._variables() if term.factor.column == name)
        choices = {new: swapped(self.call.features, new, base) for new in self._curves(base)}
        new = min(choices, key=lambda new: self._score(choices[new], self.y))
        words = _("The pattern along {name} bends in a way that the model misses. Try a curve:")
        caution = Caution(words.format(name=name), self.call.code(features=choices[new]), FEATURES)
        j = self.study.design.sources.index((base.factor,))
        solved = self.study.solved
        slope_gain = (solved.coef[j] * solved.lengths[j]) ** 2 * len(self.y) / len(solved.y)
        slight = gain < 0.02 * slope_gain
        return Change(new, caution, [] if slight else [name])

    def _joint(self, new: Term) -> Change:
        words = _(
            "{first} and {second} interact: the difference that goes with one depends on the "
            "other, so one number for each is only an average. Type:"
        )
        first, second = new.columns
        code = self.call.code(features=swapped(self.call.features, new))
        return Change(new, Caution(words.format(first=first, second=second), code, GROUPS), [])
