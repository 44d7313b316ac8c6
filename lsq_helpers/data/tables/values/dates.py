"""Turn columns of text into dates, with the order of day and month that the file shows."""

import re
from collections import defaultdict

import pandas as pd

from lsq_helpers.data.tables.cells import match_date
from lsq_helpers.data.tables.column import Column

_DATE_NAME = re.compile(r"(?<![a-z])(date|day|datum|fecha)(?![a-z])|mmdd", re.IGNORECASE)
_LAST_SHORT_YEAR = 2049


def read_compact_dates(column: Column) -> pd.Series | None:
    """Read 19580329 as a date, but only under a name that says so and if every cell is one."""
    shapes = column.shapes["number"]
    if not _DATE_NAME.search(column.name) or column.shapes["word"] or column.shapes["date"]:
        return None
    if not all(len(shape) == 8 and shape.isdigit() for shape in shapes):
        return None
    dates = pd.to_datetime(pd.Series(column.cells), format="%Y%m%d", errors="coerce")
    return dates.dt.as_unit("us") if dates.count() == shapes.total() else None


def is_season(column: Column) -> bool:
    """Whether the cells are spans such as 2009-10 and 2010-11, which look like months."""
    if not all(len(shape) == 7 and shape[:4].isdigit() for shape in column.shapes["date"]):
        return False
    spans = {column.cells[i] for i in column.positions(column.shapes["date"])}
    return all((int(span[:4]) + 1) % 100 == int(span[5:]) for span in spans)


def read_dates(columns: list[Column], dayfirst: bool | None) -> dict[str, pd.Series]:
    """Convert each column. One that shows no order of its own follows the others."""
    readings = [_best_readings(column, dayfirst) for column in columns]
    shown = {order for options in readings if len(options) == 1 for order in options}
    return {
        column.name: _settle(column, options, shown)
        for column, options in zip(columns, readings, strict=True)
    }


def _best_readings(column: Column, dayfirst: bool | None) -> dict[bool, pd.Series]:
    """Read the column day first and month first, and keep whichever gives the most dates."""
    shapes = column.shapes["date"]
    matches = [match for shape in shapes if (match := match_date(shape))]
    column.require(
        shapes,
        "is not a date, unlike other cells in the column. Correct it, or leave it empty if the "
        "date is missing.",
    )
    zoned = [match.string for match in matches if match.groupdict().get("z")]
    if zoned:
        column.require(zoned, "has no time zone, unlike other cells in the column. Add it.")
    if not any("first" in match.groupdict() for match in matches):
        return dict.fromkeys((True, False), _parse(column, matches, True, utc=bool(zoned)))
    orders = (True, False) if dayfirst is None else (dayfirst,)
    readings = {order: _parse(column, matches, order, utc=bool(zoned)) for order in orders}
    most = max(dates.count() for dates in readings.values())
    return {order: dates for order, dates in readings.items() if dates.count() == most}


def _settle(column: Column, readings: dict[bool, pd.Series], shown: set[bool]) -> pd.Series:
    if len(readings) == 2 and len(shown) == 1:
        readings = {order: readings[order] for order in shown}
    dates, *rivals = readings.values()
    if dates.count() < column.shapes["date"].total():
        failed = dates.iloc[column.positions(column.shapes["date"])].isna()
        order = "day" if True in readings else "month"
        reading = f" with the {order} first" if not rivals else ""
        raise column.fault(failed.idxmax(), f"is not a valid date{reading}. Correct it.")
    if rivals and not dates.equals(rivals[0]):
        raise column.fault(
            (dates.notna() & (dates != rivals[0])).idxmax(),
            "is ambiguous. Pass dayfirst=True if the day comes first, or dayfirst=False if the "
            "month does.",
        )
    return dates


def _parse(column: Column, matches: list[re.Match[str]], dayfirst: bool, utc: bool) -> pd.Series:
    shapes_by_format = defaultdict(set)
    for match in matches:
        shapes_by_format[_format_of(match, dayfirst)].add(match.string)
    cells = pd.Series(column.cells, dtype=object)
    groups = dict.fromkeys(shapes_by_format, cells)
    if len(groups) > 1:
        shapes = pd.Series(column.cell_shapes(), dtype=object)
        groups = {key: cells[shapes.isin(group)] for key, group in shapes_by_format.items()}
    parts = []
    for spelling, group in groups.items():
        part = pd.to_datetime(group, format=spelling, errors="coerce", utc=utc)
        if "%y" in spelling:
            part = part.mask(part.dt.year > _LAST_SHORT_YEAR, part - pd.DateOffset(years=100))
        parts.append(part.dt.as_unit("us"))
    return pd.concat(parts).reindex(cells.index)


def _format_of(match: re.Match[str], dayfirst: bool) -> str:
    """Spell out a date's strptime format, by putting a directive in place of each field."""
    fields = [name for name, text in match.groupdict().items() if text]
    directives = {
        "first": "d" if dayfirst else "m",
        "second": "m" if dayfirst else "d",
        "H": "I" if "p" in fields else "H",
    }
    spelling = match.string
    for name in sorted(fields, key=match.start, reverse=True):
        start, end = match.span(name)
        spelling = f"{spelling[:start]}%{directives.get(name, name)}{spelling[end:]}"
    return spelling
