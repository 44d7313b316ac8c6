"""How often analyse's 95% intervals hold the truth, and how often clean tables get a caution.

Usage: python benchmarks/analyse_coverage.py [TABLES [WORD]], where WORD picks the cases to run.
"""

import sys
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.signal import lfilter
from scipy.special import stdtrit
from timing import print_heading, print_row

from lsq_helpers import analyse, fit

SLOPE = 2.0


def clean(rng: Generator, rows: int, features: int = 1, extras: bool = False) -> pd.DataFrame:
    X = rng.normal(10, 2, (rows, features))
    table = pd.DataFrame(X, columns=["x", *(f"x{j}" for j in range(2, features + 1))])
    table["y"] = SLOPE * X.sum(axis=1) + rng.normal(0, 3, rows)
    if extras:
        table["id"], table["site"] = np.arange(rows), rng.choice(list("abcd"), rows)
        table["batch"], table["age"] = rng.integers(12, size=rows), rng.integers(20, 60, rows)
    return table


def funnel(rng: Generator, rows: int, skewed: bool) -> pd.DataFrame:
    x = rng.lognormal(0, 0.75, rows) if skewed else rng.uniform(0, 10, rows)
    return pd.DataFrame({"x": x, "y": SLOPE * x + x * rng.normal(size=rows)})


def groups(rng: Generator, count: int, share: float = 0.5, uneven: bool = False) -> pd.DataFrame:
    """x is fixed in each group, which has this share of the noise's variance. Rows are shuffled."""
    member = rng.permutation(np.repeat(range(count), rng.integers(2, 30, count) if uneven else 10))
    x, shared = rng.normal(size=(2, count))[:, member]
    noise = share**0.5 * shared + (1 - share) ** 0.5 * rng.normal(size=len(x))
    return pd.DataFrame({"subject": member, "x": x, "y": SLOPE * x + noise})


def runs(rng: Generator, kept: float, shuffled: bool = False) -> pd.DataFrame:
    x, noise = np.arange(200) / 20, lfilter([1], [1, -kept], rng.normal(size=300))[100:]
    table = pd.DataFrame({"x": x, "y": SLOPE * x + noise})
    return table.iloc[rng.permutation(200)] if shuffled else table


def panel(rng: Generator) -> pd.DataFrame:
    firm, year = np.divmod(np.arange(20 * 24), 24)
    x, noise = rng.normal(size=(2, 20))[:, firm] + rng.normal(size=(2, 24))[:, year]
    y = SLOPE * x + noise + rng.normal(size=len(x))
    return pd.DataFrame({"firm": firm, "year": year, "x": x, "y": y})


def error_bars(rng: Generator, too_small: float) -> pd.DataFrame:
    x, bar = rng.uniform(0, 10, 30), rng.uniform(0.5, 3, 30)
    return pd.DataFrame({"x": x, "bar": bar, "y": SLOPE * x + rng.normal(0, too_small * bar)})


Maker = Callable[[Generator], pd.DataFrame]
CASES: dict[str, tuple[Maker, dict[str, str]]] = {
    "Clean, 30 rows": (partial(clean, rows=30), {}),
    "Clean, 30 rows, 4 features": (partial(clean, rows=30, features=4), {}),
    "Clean, 200 rows, 3 features, 4 idle columns": (
        partial(clean, rows=200, features=3, extras=True),
        {},
    ),
    "Funnel, even x, 50 rows": (partial(funnel, rows=50, skewed=False), {}),
    "Funnel, skewed x, 200 rows": (partial(funnel, rows=200, skewed=True), {}),
    "Funnel, skewed x, 30 rows": (partial(funnel, rows=30, skewed=True), {}),
    "15 groups of 10, named": (partial(groups, count=15), {"group": "subject"}),
    "15 groups of 10, not named": (partial(groups, count=15), {}),
    "15 groups of 2 to 29, not named": (partial(groups, count=15, uneven=True), {}),
    "20 groups sharing a tenth of the noise, not named": (partial(groups, count=20, share=0.1), {}),
    "Runs of 0.7, named": (partial(runs, kept=0.7), {"time": "x"}),
    "Runs of 0.7, not named, shuffled": (partial(runs, kept=0.7, shuffled=True), {}),
    "Runs of 0.2, not named": (partial(runs, kept=0.2), {}),
    "20 firms × 24 years, both named": (panel, {"group": "firm", "time": "year"}),
    "Clean, 30 true error bars": (partial(error_bars, too_small=1), {"sigma": "bar"}),
    "30 error bars, half their true size": (partial(error_bars, too_small=2), {"sigma": "bar"}),
}


def measure(case: str, tables: int) -> tuple[float, float, float, float]:
    """Return the classical coverage, ours, the median ratio of widths, and the share cautioned."""
    (make, options), rng, results = CASES[case], np.random.default_rng(0), []
    for _ in range(tables):
        table = make(rng)
        features = [name for name in table if name.startswith("x")]
        result, line = analyse(table, "y", features, **options), fit(table[features], table["y"])
        estimate, _low, high = result.estimates.loc["x"]
        margins = np.array(
            [stdtrit(len(table) - line.rank, 0.975) * line.stderr[0], high - estimate]
        )
        cautioned = bool(result.cautions) if case.startswith("Clean") else np.nan
        results.append([*(abs(estimate - SLOPE) < margins), margins[1] / margins[0], cautioned])
    classical, ours, ratios, cautions = np.array(results, float).T
    return classical.mean(), ours.mean(), np.median(ratios), cautions.mean()


if __name__ == "__main__":
    tables, word = int(sys.argv[1]) if sys.argv[1:] else 1000, "".join(sys.argv[2:])
    print_heading("Tables", "Classical", "`analyse`", "Width", "Cautioned")
    for case in CASES:
        if word in case:
            classical, ours, width, cautioned = measure(case, tables)
            alarms = "–" if np.isnan(cautioned) else f"{cautioned:.1%}"
            print_row([case, f"{classical:.1%}", f"{ours:.1%}", f"{width:.2f}×", alarms])
