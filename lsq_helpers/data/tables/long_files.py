"""A short cut for long text files: read the two ends with care, and leave the middle to pandas.

Titles, headers and footers are at the ends. If the middle holds anything that pandas might read
differently from us, the short cut gives up, and the caller reads every row with care.
"""

import io
import re
from array import array
from copy import deepcopy
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.layout.cutting import TOP_ROWS, cut_columns
from lsq_helpers.data.tables.layout.remarks import COMMENT_MARKS, FOOTER_ROWS
from lsq_helpers.data.tables.layout.summaries import KEYWORD, find_summaries, loose_numbers
from lsq_helpers.data.tables.note import Note
from lsq_helpers.data.tables.options import Options
from lsq_helpers.data.tables.reading.delimited import SPACES, WIDE_SPACES, split_rows
from lsq_helpers.data.tables.reading.source import check_cells
from lsq_helpers.data.tables.values.convert import convert, holds_numbers
from lsq_helpers.data.tables.values.numbers import NumberReader

HEAD_LINES, TAIL_LINES = 250, 50
FEWEST_LINES = 1000

_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "null", "NULL"]
# Before 3.1, pandas rounds the last digits of a number correctly only on request.
_PANDAS_VERSION = tuple(map(int, pd.__version__.split(".")[:2]))
_EXACT: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS_VERSION < (3, 1) else {}


class _Irregular(ValueError):
    """The short cut cannot vouch for this file."""


def read_long_file(
    text: str, sep: str, options: Options, note: Note
) -> tuple[pd.DataFrame, np.ndarray] | None:
    """Return what the careful reader would, or None. Faults are left for it to report."""
    line_count = text.count("\n") + 1
    if line_count < FEWEST_LINES or sep == WIDE_SPACES or not sep.isascii():
        return None
    if options.gaps or options.labels or options.skip_rows or options.rows is not None:
        return None
    start, stop = 0, len(text)
    for _line in range(HEAD_LINES - 1):
        start = text.index("\n", start) + 1
    for _line in range(TAIL_LINES):
        stop = text.rindex("\n", 0, stop)
    head = text[: text.index("\n", start)]
    first_of_tail = line_count - TAIL_LINES + 1
    rows = chain(split_rows(head, sep), split_rows(text[stop + 1 :], sep, first_of_tail))
    draft = deepcopy(note)
    try:
        ends = cut_columns(rows, sep, options, draft)
    except ValueError:
        return None
    check_cells((line_count - HEAD_LINES) * len(ends))
    try:
        # The head's last line goes in too: pandas takes the table's width from its first line.
        result = _fill_in(ends, text[start:stop].encode(), first_of_tail, sep, options, draft)
    except (ValueError, OverflowError):
        return None
    note.sentences, note.left_out = draft.sentences, draft.left_out
    return result


def _fill_in(
    ends: list[Column], data: bytes, first_of_tail: int, sep: str, options: Options, note: Note
) -> tuple[pd.DataFrame, np.ndarray]:
    numbered = list(ends[0].rows)
    cut = numbered.index(HEAD_LINES) + 1
    _expect(TOP_ROWS < cut < len(numbered) - FOOTER_ROWS and numbered[cut] == first_of_tail)
    rows = np.concatenate(
        [numbered[:cut], np.arange(HEAD_LINES + 1, first_of_tail), numbered[cut:]]
    )
    reader = NumberReader(list(filter(holds_numbers, ends)), sep, options)
    _expect(len(reader.shown) <= 1)
    mark = min(reader.shown, default="")
    # Numbers such as $1,200 come back as text, since pandas would take 1,2 for 12 as well.
    plain = set("01+-eE" + (mark or "."))
    numeric = {
        j: end
        for j, end in enumerate(ends)
        if holds_numbers(end) and {*end.number_spellings} <= plain
    }
    middle = _read_middle(data, first_of_tail - HEAD_LINES, sep, mark, len(ends), numeric)

    columns = list(ends)
    for j, end in enumerate(ends):
        if j in numeric:
            # The ends stand for the column's spelling, and pandas supplies the other values.
            values = reader.read(end)
            values = np.concatenate([values[:cut], middle[j], values[cut:]])
            end.numbers_by_mark = dict.fromkeys(end.numbers_by_mark, values)
        else:
            columns[j] = _text_column(end, cut, middle[j], rows)
    numbers = loose_numbers(columns, options)
    _expect(all(len(values) == len(rows) for values in numbers))  # or the middle changed the mark
    _expect(not any(find_summaries(numbers, [], own_label=len(numbers) < len(ends))))
    words = "\n".join(shape for column in columns for shape in column.shapes["word"])
    _expect(not KEYWORD.search(words))
    if 0 not in numeric:
        starts = (shape for shapes in columns[0].shapes.values() for shape in shapes)
        _expect(not any(shape.startswith(COMMENT_MARKS) for shape in starts))
    table = convert(columns, sep, options, note)
    _expect(not table.attrs["unread"])
    return table, rows


def _text_column(end: Column, cut: int, middle: pd.Series, rows: np.ndarray) -> Column:
    """Labels and dates repeat, so look at each text only once if no vote depends on the counts."""
    if end.kind != "number" and len(set(end.cells)) < len(end.cells):
        codes, texts = middle.factorize()
        cells = end.cells[:cut] + list(map(str.strip, texts.tolist())) + end.cells[cut:]
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1)) + cut
        first_rows = [*end.rows[:cut], *rows[firsts], *end.rows[cut:]]
        column = Column(end.name, cells, first_rows, end.unit)
        if not column.shapes["number"] and not (column.shapes["word"] and column.shapes["date"]):
            tail = np.arange(cut + len(texts), len(cells))
            column.repeats = np.concatenate([np.arange(cut), codes + cut, tail])
            return column
    cells = end.cells[:cut] + middle.str.strip().to_numpy(object).tolist() + end.cells[cut:]
    return Column(end.name, cells, array("q", rows.astype(np.int64).tobytes()), end.unit)


def _read_middle(
    data: bytes, line_count: int, sep: str, mark: str, width: int, numeric: dict[int, Column]
) -> list[pd.Series]:
    """Return each column without its first row, as numbers or as text."""
    textual = [j for j in range(width) if j not in numeric]
    read = partial(
        pd.read_csv,
        sep=r"\s+" if sep == SPACES else sep,
        decimal=mark or ".",
        header=None,
        na_values=dict.fromkeys(numeric, _GAPS),
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **_EXACT,
    )
    # Naming the text columns makes pandas three times slower, so do that only if it guesses wrong.
    frame = read(io.BytesIO(data))
    _expect(frame.shape == (line_count, width))
    if not all(pd.api.types.is_string_dtype(frame[j]) for j in textual):
        frame = read(io.BytesIO(data), dtype=dict.fromkeys(textual, str))
    _expect(all(frame[j].dtype.kind in "if" for j in numeric))
    if not mark and b"." in data:
        # Nothing at the ends says what a dot is, so the middle must not raise a doubt.
        decimals = (frame[j] for j in numeric if frame[j].dtype.kind == "f")
        _expect(
            all(sep == "," and not (v.abs().ge(100) & (v == v.round())).any() for v in decimals)
        )

    # pandas would pad short rows, keep empty rows, and drop leading zeros.
    gaps = frame[list(numeric)].isna().to_numpy()
    words = frame[textual].fillna("")
    if sep == SPACES:
        _expect(not gaps.any() and not words.eq("").any(axis=None))
        _expect(not any(bracket in data for bracket in b'"(['))
    else:
        quoted = sum(words[j].str.count(re.escape(sep)).sum() for j in textual if b'"' in data)
        _expect(data.count(sep.encode()) - quoted == len(frame) * (width - 1))
    _expect(all("".join(cells).strip() for cells in words[gaps.all(1)].to_numpy()))
    if any(all(map(str.isdigit, column.shapes["number"])) for column in numeric.values()):
        openers = [char.encode() for char in {sep, *'\n" \t'} if char.encode() in data]
        _expect(not any(re.search(re.escape(char) + rb"0\d\d", data) for char in openers))
    return [(frame if j in numeric else words)[j].iloc[1:] for j in range(width)]


def _expect(condition: bool) -> None:
    if not condition:
        raise _Irregular
