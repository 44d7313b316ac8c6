"""Give each column of text its type: numbers, dates or labels."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from lsq_helpers.data.tables.cells import NAMED_GAP, PLAIN_GAPS, UNSAVED_FORMULA, quoted
from lsq_helpers.data.tables.column import Column, Slip
from lsq_helpers.data.tables.note import Note, names_of
from lsq_helpers.data.tables.options import Options
from lsq_helpers.data.tables.values.dates import DateReader, is_season, read_compact_dates
from lsq_helpers.data.tables.values.numbers import NumberReader, currency, is_code, is_percent
from lsq_helpers.language import _

MOST_SLIPS_TOLD = 3


def holds_numbers(column: Column) -> bool:
    return column.kind == "number" and not is_code(column) and read_compact_dates(column) is None


def convert(columns: list[Column], sep: str, options: Options, note: Note) -> pd.DataFrame:
    """Return the chosen columns. Those that were not chosen still help to settle the format."""
    labels = _find(columns, options.labels)
    chosen = _find(columns, options.columns) or columns
    numeric = {column for column in columns if column not in labels and holds_numbers(column)}
    dated = {c for c in columns if c not in labels and c.kind == "date" and not is_season(c)}
    numbers, dates = NumberReader(numeric, sep, options), DateReader(dated, options)
    converted: dict[str, Any] = {}
    slips: dict[str, str] = {}
    for column in chosen:
        try:
            if column in labels:
                converted[column.name] = column.as_text()
            elif column in numeric:
                _refuse_unsaved_formulas(column)
                converted[column.name] = numbers.read(column)
            elif column in dated:
                converted[column.name] = dates.read(column)
            elif column.kind == "number" and not is_code(column):
                converted[column.name] = read_compact_dates(column)
            else:
                _refuse_unsaved_formulas(column)
                converted[column.name] = column.as_labels_or_booleans()
        except Slip as slip:
            slips[column.name], converted[column.name] = str(slip), column.as_text()
        if column.repeats is not None:
            converted[column.name] = converted[column.name].array.take(column.repeats)
    read = [column for column in chosen if column in numeric and column.name not in slips]
    # A fit takes two columns of numbers, so with fewer it needs the spoilt one.
    if slips and (len(read) < 2 or options.columns):
        raise ValueError(next(iter(slips.values())))

    table = pd.DataFrame(converted, copy=False)
    units = {column.name: column.unit for column in chosen if column.unit}
    table.attrs["units"] = {c.name: currency(c) for c in read if currency(c)} | units
    table.attrs["percent"] = [column.name for column in read if is_percent(column)]
    table.attrs["unread"] = slips
    for sentence in (*numbers.remarks.values(), *dates.remarks, *_remarks(table, read)):
        note.say(sentence)
    return table


def _remarks(table: pd.DataFrame, numeric: list[Column]) -> list[str]:
    remarks = []
    if percent := table.attrs["percent"]:
        message = _("Percentages became fractions, so that 12% is 0.12, in: {columns}.")
        remarks.append(message.format(columns=names_of(percent)))
    gaps = {gap for column in numeric for gap in column.shapes["gap"] if NAMED_GAP not in gap}
    if signs := sorted(gap for gap in gaps if gap.lower() not in PLAIN_GAPS):
        remarks.append(_("Read as missing values: {signs}.").format(signs=names_of(signs)))
    if slips := table.attrs["unread"]:
        message = _("Left as text, and so not ready for a fit: {columns}.")
        remarks.append(message.format(columns=names_of(list(slips))))
        remarks += list(slips.values())[:MOST_SLIPS_TOLD]
    return remarks


def _find(columns: list[Column], wanted: Collection[str | int]) -> list[Column]:
    """Look columns up by name, or else by position."""
    names = [column.name for column in columns]
    known: dict[str | int, Column] = dict(enumerate(columns))
    known.update(zip(names, columns, strict=True))
    for key in wanted:
        if key not in known and str(key) not in known:
            message = _("There is no column {name}. The columns are: {known}.")
            raise ValueError(message.format(name=quoted(str(key)), known=names_of(names, 30)))
    return [known.get(key) or known[str(key)] for key in wanted]


def _refuse_unsaved_formulas(column: Column) -> None:
    if UNSAVED_FORMULA in column.shapes["number"]:
        message = _(
            "Row {row}, column {column} has a formula with no saved value. Open the workbook in "
            "your spreadsheet program and save it again, or choose other columns with columns=."
        )
        raise ValueError(column.describe(column.cells.index(UNSAVED_FORMULA), message))
