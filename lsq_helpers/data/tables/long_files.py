"""A short cut for long text files: read the two ends with care, and leave the middle to pandas.

Titles, headers and footers are at the ends. If the middle holds anything that pandas might read
differently from us, the short cut gives up, and the caller reads every row with care.
"""

import io
import re
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.layout.cutting import (
    COMMENT_MARKS,
    FOOTER_ROWS,
    TOP_ROWS,
    Header,
    cut_columns,
)
from lsq_helpers.data.tables.reading.delimited import SPACES, WIDE_SPACES, split_rows
from lsq_helpers.data.tables.reading.source import check_cells
from lsq_helpers.data.tables.values.convert import convert, holds_numbers
from lsq_helpers.data.tables.values.numbers import mark_shown, read_numbers

HEAD_LINES, TAIL_LINES = 400, 50
FEWEST_LINES = 1000

_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "-", "?"]
# Before 3.1, pandas rounds the last digits of a number correctly only on request.
_PANDAS_VERSION = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS_VERSION < (3, 1) else {}


class _Irregular(ValueError):
    """The short cut cannot vouch for this file."""


def read_long_file(
    text: str, sep: str, decimal: str | None, dayfirst: bool | None, header: Header
) -> pd.DataFrame | None:
    """Return what the careful reader would, or None. Faults are left for it to report."""
    line_count = text.count("\n")
    if line_count < FEWEST_LINES or sep == WIDE_SPACES or not sep.isascii():
        return None
    *head, rest = text.split("\n", HEAD_LINES)
    middle, *tail = rest.rsplit("\n", TAIL_LINES)
    del rest
    try:
        ends = cut_columns(split_rows("\n".join(head + tail), sep), header, spaced=sep == SPACES)
    except ValueError:
        return None
    check_cells((line_count - HEAD_LINES) * len(ends))
    try:
        # The head's last line goes in too: pandas takes the table's width from its first line.
        return _fill_in(ends, f"{head[-1]}\n{middle}", sep, decimal, dayfirst)
    except (ValueError, OverflowError):
        return None


def _fill_in(
    ends: list[Column], text: str, sep: str, decimal: str | None, dayfirst: bool | None
) -> pd.DataFrame:
    rows = list(ends[0].rows)
    cut = rows.index(HEAD_LINES) + 1
    _expect(TOP_ROWS < cut < len(rows) - FOOTER_ROWS and rows[cut] == HEAD_LINES + 1)
    numeric = {j: column for j, column in enumerate(ends) if holds_numbers(column)}
    marks = {decimal or mark_shown(column) or "" for column in numeric.values()} - {""}
    spellings = "".join(shape for column in numeric.values() for shape in column.shapes["number"])
    _expect(len(marks) <= 1 and "%" not in spellings)
    middle = _read_middle(text, sep, marks.pop() if marks else ".", len(ends), numeric)

    table: dict[str, Any] = {}
    for j, values in zip(numeric, read_numbers([*numeric.values()], decimal).values(), strict=True):
        table[ends[j].name] = np.concatenate([values[:cut], middle[j], values[cut:]])
    others = []
    for j, end in enumerate(ends):
        if j not in numeric:
            cells = end.cells[:cut] + middle[j] + end.cells[cut:]
            others.append(Column(end.name, cells, range(len(cells))))
    _expect(not any(map(holds_numbers, others)))
    table |= convert(others, decimal, dayfirst).items()
    return pd.DataFrame({column.name: table[column.name] for column in ends})


def _read_middle(text: str, sep: str, mark: str, width: int, numeric: dict[int, Column]) -> list:
    """Return each column without its first row: an array of numbers, or a list of text."""
    textual = [j for j in range(width) if j not in numeric]
    frame = pd.read_csv(
        io.BytesIO(text.encode()),
        sep=r"\s+" if sep == SPACES else sep,
        decimal=mark,
        header=None,
        dtype=dict.fromkeys(textual, object),
        na_values=dict.fromkeys(numeric, _GAPS),
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **_EXACT,
    )
    _expect(frame.shape == (text.count("\n") + 1, width))
    _expect(all(frame[j].dtype.kind in "if" for j in numeric))
    words = {j: list(map(str.strip, frame[j].fillna("").tolist())) for j in textual}

    # pandas would pad short rows, keep empty rows and comments, and drop leading zeros.
    gaps = frame[list(numeric)].isna().to_numpy()
    if sep == SPACES:
        _expect(not gaps.any() and all(map(all, words.values())))
        _expect(not any(bracket in text for bracket in '"(['))
    else:
        quoted = sum("".join(cells).count(sep) for cells in words.values())
        _expect(text.count(sep) - quoted == len(frame) * (width - 1))
    _expect(all(any(cells[i] for cells in words.values()) for i in np.flatnonzero(gaps.all(1))))
    if 0 in words:
        _expect(not any(cell.startswith(COMMENT_MARKS) for cell in set(words[0])))
    if any(all(map(str.isdigit, column.shapes["number"])) for column in numeric.values()):
        _expect(not re.search(rf'0\d\d(?<=[\s"{re.escape(sep)}]...)', text))
    return [words[j][1:] if j in words else frame[j].to_numpy()[1:] for j in range(width)]


def _expect(condition: bool) -> None:
    if not condition:
        raise _Irregular
