"""Time analyse beside statsmodels' formula OLS with robust intervals, and follow its growth."""

import tracemalloc
from collections.abc import Callable

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from timing import best_times, print_heading, print_row

from lsq_helpers import analyse

FEATURES = ["a", "b", "c", "d", "kind"]


def make_table(rows: int, groups: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    X, kind = rng.normal(size=(rows, 4)), rng.integers(3, size=rows)
    table = pd.DataFrame(X, columns=FEATURES[:4])
    table["kind"] = np.array(["red", "green", "blue"])[kind]
    table["y"] = X @ [1, 2, 3, 4] + kind + rng.normal(size=rows)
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


def compare(rows: int, groups: int) -> list[str]:
    table, group = make_table(rows, groups), "subject" if groups else None
    robust = {"cov_type": "HC3"}
    if groups:
        robust = {"cov_type": "cluster", "cov_kwds": {"groups": table["subject"]}}
    jobs = {
        "peer": lambda: smf.ols("y ~ " + " + ".join(FEATURES), table).fit(**robust).conf_int(),
        "estimates": lambda: analyse(table, "y", FEATURES, group=group).estimates,
        "report": lambda: str(analyse(table, "y", FEATURES, group=group)),
    }
    peer, *ours = best_times(jobs).values()
    return [
        f"{rows:,}",
        f"{groups:,}" if groups else "–",
        f"{peer:,.1f}",
        *(f"{time:,.1f} (**{peer / time:.1f}×**)" for time in ours),
        f"{peak_megabytes(jobs['report']):,.1f}",
    ]


if __name__ == "__main__":
    print_heading("Rows", "Groups", "statsmodels", "`.estimates`", "Whole text", "Our peak MB")
    sizes = [(100, 0), (10_000, 0), (100_000, 0), (1_000_000, 0)]
    for rows, groups in [*sizes, (100_000, 5_000), (1_000_000, 50_000)]:
        print_row(compare(rows, groups))
