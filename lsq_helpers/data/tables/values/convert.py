"""Give each column of text its type: numbers, dates or labels."""

import pandas as pd

from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.values.dates import is_season, read_compact_dates, read_dates
from lsq_helpers.data.tables.values.numbers import is_code, read_numbers


def holds_numbers(column: Column) -> bool:
    return column.kind == "number" and not is_code(column) and read_compact_dates(column) is None


def convert(columns: list[Column], decimal: str | None, dayfirst: bool | None) -> pd.DataFrame:
    converted: dict[str, object] = {}
    numbers, dates = [], []
    for column in columns:
        if holds_numbers(column):
            numbers.append(column)
        elif column.kind == "date" and not is_season(column):
            dates.append(column)
        elif column.kind == "number" and not is_code(column):
            converted[column.name] = read_compact_dates(column)
        else:
            converted[column.name] = column.as_text()
    converted |= read_numbers(numbers, decimal) | read_dates(dates, dayfirst)
    return pd.DataFrame({column.name: converted[column.name] for column in columns})
