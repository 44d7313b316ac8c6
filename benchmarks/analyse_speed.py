"""Time analyse beside statsmodels' formula OLS with robust intervals, and follow its growth."""

import tracemalloc
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from timing import best_times, print_heading, print_row

from lsq_helpers import analyse

FEATURES = ["a", "b", "c", "d", "kind"]


def make_table(rows: int, groups: int, labels: bool) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    X, kind = rng.normal(size=(rows, 4)), rng.integers(3, size=rows)
    table = pd.DataFrame(X, columns=FEATURES[:4])
    table["y"] = X @ [1, 2, 3, 4] + rng.normal(size=rows)
    if labels:
        table["kind"] = np.array(["red", "green", "blue"])[kind]
        table["y"] += kind
    if groups:
        table["subject"] = rng.integers(groups, size=rows)
        table["y"] += rng.normal(size=groups)[table["subject"]]
    return table


def peak_megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(rows: int, groups: int = 0, labels: bool = False) -> list[str]:
    features = FEATURES if labels else FEATURES[:4]
    table, group = make_table(rows, groups, labels), "subject" if groups else None
    robust = {"cov_type": "HC3"}
    if groups:
        robust = {"cov_type": "cluster", "cov_kwds": {"groups": table["subject"]}}
    jobs = {
        "peer": lambda: smf.ols("y ~ " + " + ".join(features), table).fit(**robust).conf_int(),
        "estimates": lambda: analyse(table, "y", features, group=group).estimates,
        "report": lambda: str(analyse(table, "y", features, group=group)),
    }
    peer, *ours = best_times(jobs).values()
    return [
        f"{rows:,}" + ", with labels" * labels + f", in {groups:,} groups" * bool(groups),
        f"{peer:,.1f}",
        *(f"{time:,.1f} (**{peer / time:.1f}×**)" for time in ours),
        f"{peak_megabytes(jobs['report']):,.1f}",
    ]


if __name__ == "__main__":
    print_heading("Rows", "statsmodels", "`.estimates`", "Whole text", "Our peak MB")
    for rows in (100, 10_000, 1_000_000):
        print_row(compare(rows))
        print_row(compare(rows, labels=True))
    for rows in (100_000, 1_000_000):
        print_row(compare(rows, groups=rows // 20))
