"""Time `fit` beside NumPy, SciPy, scikit-learn and statsmodels, and measure its memory.

    python benchmarks/fit_speed.py

Times are in milliseconds. The peers' column of ones, and the weighted rows that `lstsq` and
`gelsy` need, are made before their clocks start. `fit`'s time includes its input checks,
residuals and standard errors.
"""

import itertools
import tracemalloc
from collections.abc import Callable

import numpy as np
import pandas as pd
import scipy.linalg
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import best_times, print_heading, print_row

from lsq_helpers import fit
from lsq_helpers.fitting.inputs.checks import read_problem
from lsq_helpers.fitting.solve import fast_normal_equations

Features = np.ndarray | pd.DataFrame

SHAPES = [
    (1_000_000, 1),
    (500_000, 2),
    (250_000, 4),
    (170_000, 6),
    (100_000, 10),
    (80_000, 13),
    (35_000, 30),
    (17_000, 60),
    (10_000, 100),
    (2_000, 500),
]
LARGER_SHAPES = [(1_000_000, 10), (100_000, 100), (10_000, 500)]
LAYOUTS = ["C order", "Fortran order", "DataFrame", "Weights"]
PEERS = ["`lstsq`", "`gelsy`", "scikit-learn", "statsmodels"]


def make_data(
    n: int, d: int, layout: str = "C order", collinear: bool = False
) -> tuple[Features, np.ndarray, np.ndarray | None]:
    rng = np.random.default_rng(n + d)
    X = rng.normal(size=(n, d))
    if collinear:
        X[:, -1] = X[:, 0] + 1e-8 * X[:, -1]
    X += rng.uniform(5, 50, d)  # Real columns are seldom centred, and centring them takes time.
    y = X @ rng.normal(size=d) + rng.normal(size=n)
    weights = rng.uniform(0.5, 2, n) if layout == "Weights" else None
    if layout == "DataFrame":
        return pd.DataFrame(X).add_prefix("x"), y, weights
    return np.asfortranarray(X) if layout == "Fortran order" else X, y, weights


def jobs(X: Features, y: np.ndarray, weights: np.ndarray | None) -> dict[str, Callable[[], object]]:
    A = np.column_stack([X, np.ones(len(y))])
    roots = np.ones(len(y)) if weights is None else np.sqrt(weights)
    rows, targets = A * roots[:, None], y * roots
    return {
        "`fit`": lambda: fit(X, y, weights=weights),
        "`lstsq`": lambda: np.linalg.lstsq(rows, targets),
        "`gelsy`": lambda: scipy.linalg.lstsq(rows, targets, lapack_driver="gelsy"),
        "scikit-learn": lambda: LinearRegression().fit(X, y, sample_weight=weights),
        "statsmodels": lambda: (sm.OLS(y, A) if weights is None else sm.WLS(y, A, weights)).fit(),
    }


def race(entrants: dict[str, Callable[[], object]]) -> tuple[float, float]:
    """Return the times of `fit` and of the fastest peer. Slow peers drop out after one round."""
    heat = best_times(entrants, rounds=1, seconds=0.01)
    fastest = min(heat[name] for name in PEERS)
    final = {name: entrants[name] for name in heat if name == "`fit`" or heat[name] < 2 * fastest}
    times = {name: min(time, heat[name]) for name, time in best_times(final).items()}
    return times.pop("`fit`"), min(times.values())


def well_conditioned() -> None:
    print("Well-conditioned data: `fit` / the fastest peer, and the speed-up.")
    print_heading("Rows × columns", *LAYOUTS)
    for n, d in SHAPES + LARGER_SHAPES:
        layouts = LAYOUTS if (n, d) in SHAPES else LAYOUTS[:1]
        results = [race(jobs(*make_data(n, d, layout))) for layout in layouts]
        cells = [f"{ours:.1f} / {peer:.0f} (**{peer / ours:.1f}×**)" for ours, peer in results]
        print_row([f"{n:,} × {d}", *cells, *["–"] * (len(LAYOUTS) - len(cells))])


def correlated(draws: int = 20) -> None:
    """A weak signal on correlated columns, where one draw on the careful path would show."""
    print_heading("Rows × columns", "Slopes", "Median speed-up", "Draws on the fast path")
    rng, d = np.random.default_rng(0), 10
    mixing = np.linalg.cholesky(0.9 + 0.1 * np.eye(d)).T
    for n, slopes in itertools.product([20_000, 100_000], ["equal", "random"]):
        ratios, fast = [], 0
        for _ in range(draws):
            X = rng.normal(size=(n, d)) @ mixing + rng.uniform(5, 50, d)
            signal = X @ (np.ones(d) if slopes == "equal" else rng.normal(size=d))
            y = signal + rng.normal(0, signal.std() * (0.7 / 0.3) ** 0.5, n)
            fast += fast_normal_equations.solve(read_problem(X, y)) is not None
            entrants = jobs(X, y, None)
            pair = {name: entrants[name] for name in ("`fit`", "`lstsq`")}
            ours, theirs = best_times(pair, seconds=0.01).values()
            ratios.append(theirs / ours)
        print_row([f"{n:,} × {d}", slopes, f"**{np.median(ratios):.1f}×**", str(fast)])


def against_one_peer(peer: str, shapes: list[tuple[int, int]], collinear: bool = False) -> None:
    layouts = ["C order", "DataFrame", "Weights"]
    print_heading("Rows × columns", *layouts)
    for n, d in shapes:
        cells = []
        for layout in layouts:
            entrants = jobs(*make_data(n, d, layout, collinear))
            ours, theirs = best_times({name: entrants[name] for name in ("`fit`", peer)}).values()
            places = 2 if theirs < 5 else 0
            cells.append(
                f"{ours:.{places}f} / {theirs:.{places}f} (**{ours / theirs:.{max(places, 1)}f}×**)"
            )
        print_row([f"{n:,} × {d}", *cells])


def growth() -> None:
    print_heading("Rows × columns", "Time", "Peak extra memory, as a share of X")
    for n, d in [(400_000, 10), (4_000_000, 10), (10_000, 100), (100_000, 100), (10_000, 500)]:
        X, y, _ = make_data(n, d)
        time = best_times({"fit": lambda X=X, y=y: fit(X, y)})["fit"]
        tracemalloc.start()
        fit(X, y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print_row([f"{n:,} × {d}", f"{time:.1f}", f"{peak / (8 * n * d):.0%}"])


def main() -> None:
    well_conditioned()
    print("\nColumns correlated at 0.9, with R² = 0.3: the speed-up on `lstsq` over 20 draws.")
    correlated()
    print("\nTwo nearly equal columns: `fit` / `lstsq`, and the ratio of their times.")
    against_one_peer("`lstsq`", [(500_000, 2), (100_000, 10), (10_000, 100)], True)
    print("\nSmall data: `fit` / scikit-learn, and the ratio of their times.")
    against_one_peer("scikit-learn", [(100, 1), (100, 5), (100, 20)])
    print("\nGrowth with the number of rows.")
    growth()


if __name__ == "__main__":
    main()
