"""Find features that the reader worked out from others, such as a square or a product."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from lsq_helpers.analysis.model.cases import Cases, Values
from lsq_helpers.analysis.terms import Name

MOST_SEARCHED = 30


@dataclass
class Recipe:
    """A column as a weighted sum of 1, two other columns and their product, or 1 and a log."""

    sources: tuple[Name, ...]
    scales: list[tuple[float, float]]
    weights: np.ndarray

    def ingredients(self, values: Values) -> np.ndarray:
        if len(self.sources) == 1:
            parts = [np.log(values[self.sources[0]])]
        else:
            scales = zip(self.sources, self.scales, strict=True)
            a, b = ((values[name] - mean) / spread for name, (mean, spread) in scales)
            parts = [a, b, a * b]
        return np.column_stack([*parts, np.ones(len(parts[0]))])

    def make(self, values: Values) -> np.ndarray:
        return self.ingredients(values) @ self.weights


def find_recipes(cases: Cases, columns: list[Name]) -> dict[Name, Recipe]:
    """Return a recipe for each made column, in an order in which they can be worked out."""
    names = [name for name in columns if not cases.has_labels(name)][:MOST_SEARCHED]
    if len(names) < 2 or len(cases) < 7:
        return {}
    values = cases.take(cases.sample(1000)).values
    scales = {name: (cases.values[name].mean(), values[name].std() or 1.0) for name in names}
    targets = np.column_stack([values[name] for name in names])
    limits = 1e-4 * targets.std(axis=0)
    logs = [(name,) for name in names if cases.values[name].min() > 0]
    recipes: dict[Name, Recipe] = {}
    for sources in [*combinations_with_replacement(names, 2), *logs]:
        blank = Recipe(sources, [scales[name] for name in sources], np.empty(0))
        ingredients = blank.ingredients(values)
        weights = np.linalg.lstsq(ingredients, targets)[0]
        misses = (targets - ingredients @ weights).std(axis=0)
        taken = {*sources, *recipes, *(s for recipe in recipes.values() for s in recipe.sources)}
        for j in np.flatnonzero(misses < limits):
            if names[j] not in taken:
                recipes[names[j]] = Recipe(sources, blank.scales, weights[:, j])
    return recipes
