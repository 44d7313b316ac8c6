"""Turn columns of text into numbers, with the decimal mark that the file shows."""

import re
from collections import Counter
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.tables.cells import CURRENCIES, GROUPERS, MINUS_SIGNS, NUMBER, STORED_POINT
from lsq_helpers.data.tables.column import Column, translate_all

_OTHER_MARK = {".": ",", ",": "."}
_UNIT = re.compile(f"[{CURRENCIES}%]")


def is_code(column: Column) -> bool:
    """Whether leading zeros show digits to be a label, such as 007 or a postcode."""
    shapes = column.shapes["number"]
    return all(map(str.isdigit, shapes)) and any(len(s) > 2 and s[0] == "0" for s in shapes)


def read_numbers(columns: list[Column], decimal: str | None) -> dict[str, NDArray]:
    """Convert each column. One that shows no decimal mark of its own follows the others."""
    own_marks = [decimal or mark_shown(column) for column in columns]
    shown = set(filter(None, own_marks))
    return {
        column.name: _convert(column, mark or _borrow_mark(column, shown))
        for column, mark in zip(columns, own_marks, strict=True)
    }


def mark_shown(column: Column) -> str | None:
    """12,5 and 1.234,5 show a decimal comma, but 1,234 and 1.234 show nothing."""
    votes: Counter[str] = Counter()
    for shape, count in column.shapes["number"].items():
        for mark, other in _OTHER_MARK.items():
            if not NUMBER[other].fullmatch(shape):
                votes[mark] += count
    return max(votes, key=votes.__getitem__, default=None)


def _borrow_mark(column: Column, shown: set[str]) -> str:
    if len(shown) == 1:
        return next(iter(shown))
    doubtful = {s for s in column.shapes["number"] if "," in s or ("." in s and "," in shown)}
    if doubtful:
        position = column.positions(doubtful)[0]
        mark = "," if "," in column.cells[position] else "."
        raise column.fault(
            position,
            f'is ambiguous. Pass decimal="{mark}" if "{mark}" is the decimal mark, or '
            f'decimal="{_OTHER_MARK[mark]}" if it separates thousands.',
        )
    return "."


def _convert(column: Column, mark: str) -> NDArray:
    shapes = column.shapes["number"]
    column.require(
        shapes,
        "is not a number, unlike other cells in the column. Correct it, or leave it empty if "
        "the value is missing. If this row names the columns, pass header= the number of "
        "rows above it.",
    )
    column.require(
        [shape for shape in shapes if NUMBER[mark].fullmatch(shape)],
        f'does not fit the decimal mark "{mark}". Correct it, or pass the right decimal=.',
    )
    symbols = set(_UNIT.findall("".join(shapes)))
    if len(symbols) > 1 or "%" in symbols:
        unit = "%" if "%" in symbols else min(symbols)
        column.require(
            [shape for shape in shapes if unit in shape],
            f"is not in {unit}, unlike other cells in the column. Use one unit throughout.",
        )

    changes: dict[str, str | None] = {
        **dict.fromkeys(GROUPERS + CURRENCIES + _OTHER_MARK[mark] + "%"),
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys(mark + STORED_POINT, "."),
    }
    table = str.maketrans(changes)
    gaps = column.shapes["gap"]
    cells = ["nan" if cell in gaps else cell for cell in column.cells] if gaps else column.cells
    plain_shapes = translate_all(list(shapes), table)
    if plain_shapes != list(shapes):
        cells = translate_all(cells, table)
    if "%" in symbols:
        return np.array(cells, dtype=np.float64) / 100
    if not gaps and all(re.fullmatch(r"[-+]?\d{1,19}", shape) for shape in plain_shapes):
        with suppress(OverflowError):
            return np.array(cells, dtype=np.int64)
    return np.array(cells, dtype=np.float64)
