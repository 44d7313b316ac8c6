"""Turn columns of text into numbers, with the decimal mark that the file shows."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.tables.cells import (
    CURRENCIES,
    GROUPERS,
    MINUS_SIGNS,
    NUMBER,
    STORED_PERCENT,
    STORED_POINT,
)
from lsq_helpers.data.tables.column import Column, translate_all
from lsq_helpers.data.tables.options import Options
from lsq_helpers.language import _

_OTHER_MARK = {".": ",", ",": "."}


class NumberReader:
    """A column that shows no decimal mark of its own follows the others."""

    def __init__(self, columns: Collection[Column], sep: str, options: Options) -> None:
        self.sep, self.options = sep, options
        self.own_marks = {column: options.decimal or mark_shown(column) for column in columns}
        self.shown = set(filter(None, self.own_marks.values()))
        self.remarks: dict[tuple[str, str], str] = {}

    def read(self, column: Column) -> NDArray:
        shapes = column.shapes["number"]
        column.require(shapes, _("Row {row}, column {column}: {cell} is not a number."))
        mark = self.own_marks[column] or self._borrow_mark(column)
        column.require(
            [shape for shape in shapes if NUMBER[mark].fullmatch(shape)],
            _('Row {row}, column {column}: {cell} does not fit decimal="{mark}".'),
            mark=mark,
        )
        symbols = [symbol for symbol in "%" + CURRENCIES if symbol in column.number_spellings]
        if len(symbols) > 1 or "%" in symbols:
            column.require(
                [shape for shape in shapes if symbols[0] in shape],
                _("Row {row}, column {column}: {cell} is not in {unit}, unlike other cells."),
                unit=symbols[0],
            )
        if not self.options.decimal:
            self._remark(column, mark)
        return self._without_codes(_parse(column, mark))

    def read_loosely(self, column: Column) -> NDArray:
        """Never refuse: make the best guess at the mark, and take any other cell for a gap."""
        mark = self.own_marks[column] or min(self.shown, default=".")
        return self._without_codes(_parse(column, mark))

    def _remark(self, column: Column, mark: str) -> None:
        """Give one example of each use of a comma, and of a dot that is not surely a point."""
        is_plain = mark == "." and (self.shown or self.sep == ",")
        message = _(
            'Row {row}, column {column}: {cell} was read as {value:.15g}, as with decimal="{mark}".'
        )
        for sign in "," if is_plain else ",.":
            if sign in column.number_spellings and (mark, sign) not in self.remarks:
                i = next(
                    i for i, cell in enumerate(column.cells) if sign in cell and cell.strip(".")
                )
                (value,) = _parse(Column("", [column.cells[i]], [0]), mark)
                self.remarks[mark, sign] = column.describe(i, message, value=value, mark=mark)

    def _borrow_mark(self, column: Column) -> str:
        shapes = column.shapes["number"]
        doubtful = {shape for shape in shapes if "," in shape or "." in shape}
        # Between commas, a quoted "1,5" may be a list, and is too weak a sign to go by.
        if len(self.shown) == 1 and not (doubtful and self.sep in self.shown):
            return next(iter(self.shown))
        # Semicolons go with decimal commas, and 890 beside 1.250 suggests thousands.
        has_hundreds = any(re.fullmatch(r"\D*\d{3}\D*", shape) for shape in shapes)
        dots_are_safe = not ("," in self.shown or self.sep == ";" or has_hundreds)
        if not doubtful or (dots_are_safe and "," not in column.number_spellings):
            return "."
        position = column.positions(doubtful)[0]
        mark = "," if "," in column.cells[position] else "."
        message = _(
            'Row {row}, column {column}: {cell} is ambiguous. Pass decimal="{mark}" if "{mark}" '
            'is the decimal mark, or decimal="{other}" if it separates thousands.'
        )
        raise ValueError(column.describe(position, message, mark=mark, other=_OTHER_MARK[mark]))

    def _without_codes(self, values: NDArray) -> NDArray:
        """The gap marker -999 stands for -999.00 too."""
        codes = [gap for gap in self.options.gaps if not isinstance(gap, str)]
        if codes and (is_gap := np.isin(values, codes)).any():
            return np.where(is_gap, np.nan, values)
        return values


def is_code(column: Column) -> bool:
    """Whether leading zeros show digits to be a label, such as 007 or a postcode."""
    shapes = column.shapes["number"]
    return all(map(str.isdigit, shapes)) and any(len(s) > 2 and s[0] == "0" for s in shapes)


def is_percent(column: Column) -> bool:
    return "%" in column.number_spellings or STORED_PERCENT in column.number_spellings


def currency(column: Column) -> str:
    return next((symbol for symbol in CURRENCIES if symbol in column.number_spellings), "")


def mark_shown(column: Column) -> str | None:
    """12,5 and 1.234,5 show a decimal comma, but 1,234 and 1.234 show nothing."""
    votes: Counter[str] = Counter()
    for shape, count in column.shapes["number"].items():
        for mark, other in _OTHER_MARK.items():
            if not NUMBER[other].fullmatch(shape):
                votes[mark] += count
    return max(votes, key=votes.__getitem__, default=None)


def _parse(column: Column, mark: str) -> NDArray:
    if mark not in column.numbers_by_mark:
        column.numbers_by_mark[mark] = _parse_cells(column, mark)
    return column.numbers_by_mark[mark]


def _parse_cells(column: Column, mark: str) -> NDArray:
    shapes = [shape for shape in column.shapes["number"] if NUMBER[mark].fullmatch(shape)]
    cells = column.cells
    has_gaps = len(shapes) < sum(map(len, column.shapes.values()))
    if has_gaps:
        fitting, pairs = set(shapes), zip(cells, column.cell_shapes(), strict=True)
        cells = [cell if shape in fitting else "nan" for cell, shape in pairs]
    changes: dict[str, str | None] = {
        **dict.fromkeys(GROUPERS + CURRENCIES + _OTHER_MARK[mark] + "%" + STORED_PERCENT),
        **dict.fromkeys(MINUS_SIGNS, "-"),
        **dict.fromkeys(mark + STORED_POINT, "."),
    }
    table = str.maketrans(changes)
    plain_shapes = translate_all(shapes, table)
    if plain_shapes != shapes:
        cells = translate_all(cells, table)
    if "%" in column.number_spellings:
        return np.array(cells, dtype=np.float64) / 100
    if not has_gaps and all(re.fullmatch(r"[-+]?\d{1,19}", shape) for shape in plain_shapes):
        with suppress(OverflowError):
            return np.array(cells, dtype=np.int64)
    return np.array(cells, dtype=np.float64)
