"""A fitted model with its intervals, and the comparisons that can be read from it."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc, ndtri

from lsq_helpers.analysis.call import Call
from lsq_helpers.analysis.model.blocking import find_blocking
from lsq_helpers.analysis.model.cases import Cases
from lsq_helpers.analysis.model.leave_out import Intervals
from lsq_helpers.analysis.model.made_columns import Recipe, find_recipes
from lsq_helpers.analysis.model.solved import Solved
from lsq_helpers.analysis.terms import Factor, Name

DOUBTED = 0.025


class Study:
    def __init__(self, call: Call, cases: Cases) -> None:
        self.call, self.cases, self.target = call, cases, call.target.factor
        self.solved = Solved(cases, call.target, call.features)
        self.design = self.solved.design
        self.blocking = find_blocking(self.solved, call)
        self._intervals = Intervals(self.solved.Q, self.solved.residuals, self.blocking.codes)
        # How often true error bars would leave a chi-squared this large.
        self.chance = chdtrc(self.solved.freedom, self.solved.squares)
        blocked = bool(self.blocking.codes)
        self.trusts_sigma = call.sigma is not None and self.chance > DOUBTED and not blocked
        self.noiseless = self.solved.exact and call.sigma is None
        self.margins = self._margins(self.solved.back[:-1])

    @cached_property
    def recipes(self) -> dict[Name, Recipe]:
        return find_recipes(self.cases, self.call.columns)

    @cached_property
    def bundles(self) -> list[list[Name]]:
        """The features' columns, bundled where one cannot be read without the others."""
        links = [{factor.column for factor in effect} for effect in self.design.effects]
        links += [{name, *recipe.sources} for name, recipe in self.recipes.items()]
        bundle_of = {name: {name} for name in self.call.columns}
        for link in links:
            joined = set().union(*(bundle_of[name] for name in link))
            bundle_of |= dict.fromkeys(joined, joined)
        free = [name for name in self.call.columns if name not in self.recipes]
        bundles = (tuple(other for other in free if other in bundle_of[name]) for name in free)
        return [list(bundle) for bundle in dict.fromkeys(bundles)]

    def straight(self, name: Name) -> Factor | None:
        """Return the column's one factor, or None if the model curves along it."""
        factors = {f for effect in self.design.effects for f in effect if f.column == name}
        curved = any(set(recipe.sources) == {name} for recipe in self.recipes.values())
        return None if curved or len(factors) > 1 else factors.pop()

    def simple_terms(self) -> list[int]:
        """The terms that mean something alone, being part of no curve or interaction."""
        alone = {name for name, *rest in self.bundles if not rest and self.straight(name)}
        return [j for j, effect in enumerate(self.design.sources) if effect[0].column in alone]

    def rows_at(self, settings: dict[Name, Any]) -> np.ndarray:
        """Return the terms of made-up rows, which are typical in each column that is not set."""
        count = max(np.size(setting) for setting in settings.values())
        values = {}
        for name, setting in (self._typical | settings).items():
            column = np.broadcast_to(np.asarray(setting), count)
            if self.cases.has_labels(name):
                values[name] = pd.Categorical(column, self.cases.values[name].categories)
            else:
                values[name] = column
        for name, recipe in self.recipes.items():
            values[name] = recipe.make(values)
        return self.design.matrix(values)

    def differences(self, changes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the difference that goes with each row of changes to the terms, and its margin."""
        return changes @ self.solved.coef, self._margins(changes @ self.solved.back[:-1])

    def heights(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the mean of the target for each row of terms, and its margin."""
        centred = np.column_stack([rows - self.solved.means, np.ones(len(rows))])
        return self.solved.predict(rows), self._margins(centred @ self.solved.back)

    def unlogged(self, values: np.ndarray) -> np.ndarray:
        """Return values of the fitted target in the units of its column."""
        return np.exp(values) if self.target.logged else values

    def _margins(self, directions: np.ndarray) -> np.ndarray:
        if self.call.sigma is None:
            return self._intervals.margins(directions)
        known = ndtri(0.975) * np.linalg.norm(directions, axis=1)
        if self.trusts_sigma:
            return known
        return np.maximum(known, self._intervals.margins(directions))

    @cached_property
    def _typical(self) -> dict[Name, Any]:
        cases = self.cases.take(self.cases.sample(10_000))
        return {
            name: column.categories[0] if cases.has_labels(name) else np.median(column)
            for name, column in cases.values.items()
        }
