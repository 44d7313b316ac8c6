"""Time load_table against pandas, which is told each file's format.

Run: python benchmarks/table_speed.py [--rows 100 10000 100000 1000000]
"""

import argparse
import io
import tempfile
import timeit
import tracemalloc
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from lsq_helpers.data import load_table

MOST_WORKBOOK_ROWS = 10_000
MOST_IRREGULAR_ROWS = 100_000


def write_files(folder, rows):
    """Yield each kind of file's name, its path and the pandas call that reads it."""
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(50, 20, (rows, 5)).round(4), columns=list("abcde"))
    mixed = numbers[["a", "b"]].assign(
        count=rng.integers(0, 1000, rows),
        group=rng.choice(["north", "south", "east"], rows),
        time=pd.date_range("2020-01-01", periods=rows, freq="min"),
    )
    mixed.loc[::17, "b"] = np.nan
    path = folder / "table.csv"
    for name, table, written, read in [
        ("numbers", numbers, {}, {}),
        ("decimal commas", numbers, {"sep": ";", "decimal": ","}, {}),
        ("spaces", numbers, {"sep": " "}, {}),
        ("gaps, text, dates", mixed, {}, {"parse_dates": ["time"]}),
    ]:
        table.to_csv(path, index=False, **written)
        yield name, path, partial(pd.read_csv, path, **written, **read)
    if rows <= MOST_IRREGULAR_ROWS:
        # Our worst case: pandas splits the lines, but we check and convert every cell.
        (numbers * 100).to_csv(path, index=False, sep=";", float_format="{:,.2f}".format)
        yield "thousands separators", path, partial(pd.read_csv, path, sep=";", thousands=",")
    if rows <= MOST_WORKBOOK_ROWS:
        path = folder / "table.xlsx"
        mixed.to_excel(path, index=False)
        yield "xlsx", path, partial(pd.read_excel, path)


def load_without_note(path):
    with redirect_stdout(io.StringIO()):
        return load_table(path)


def milliseconds(read):
    return 1000 * min(timeit.repeat(read, number=1, repeat=3))


def peak_megabytes(read):
    tracemalloc.start()
    read()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 10_000, 100_000, 1_000_000])
    print("| File, 5 columns | Rows | MB | load_table, ms | pandas, ms | Ratio | Our peak MB |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in parser.parse_args().rows:
            for name, path, read_with_pandas in write_files(Path(folder), rows):
                read = partial(load_without_note, path)
                pd.testing.assert_frame_equal(read(), read_with_pandas(), check_dtype=False)
                ours, theirs = milliseconds(read), milliseconds(read_with_pandas)
                print(
                    f"| {name} | {rows:,} | {path.stat().st_size / 1e6:.2f} | {ours:,.1f} "
                    f"| {theirs:,.1f} | {ours / theirs:.1f} | {peak_megabytes(read):.1f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
