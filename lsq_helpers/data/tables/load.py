"""Read a table from a file as people really save it."""

import os

import pandas as pd

from lsq_helpers.data.tables.column import Column
from lsq_helpers.data.tables.layout.cutting import Header, cut_columns
from lsq_helpers.data.tables.long_files import read_long_file
from lsq_helpers.data.tables.reading import source
from lsq_helpers.data.tables.reading.delimited import SPACES, split_rows, tidy_text
from lsq_helpers.data.tables.reading.separator import choose_separator
from lsq_helpers.data.tables.reading.workbook import read_sheet
from lsq_helpers.data.tables.values.convert import convert


def load_table(
    path: str | os.PathLike[str],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: Header = "auto",
    encoding: str | None = None,
    sheet: int | str = 0,
) -> pd.DataFrame:
    """Read a CSV, TSV, whitespace-separated or xlsx file of up to 100 MB into a DataFrame.

    The format is worked out from the file. Where the file leaves it open, a ValueError names
    the row, the column and the argument that settles it.

    sep       The character between cells, or " " for any run of spaces.
    decimal   The decimal mark: "." or ",".
    dayfirst  True if 03/04/2020 is 3 April, False if it is 4 March.
    header    True or False for whether there are column names, or the number of rows above them.
    encoding  Needed for text that is not UTF-8, UTF-16 or Western Windows, as in "cp1251".
    sheet     A workbook's sheet, by name or by position from 0.
    """
    sep = SPACES if sep == r"\s+" else sep
    _check_options(sep, decimal, dayfirst, header)
    data = source.read_bytes(path)
    if source.is_workbook(data):
        return convert(_sheet_columns(data, sheet, header), decimal, dayfirst)
    text, declared_sep = tidy_text(source.decode(data, encoding))
    sep = sep or declared_sep or choose_separator(text, decimal)
    table = read_long_file(text, sep, decimal, dayfirst, header)
    if table is None:
        columns = cut_columns(split_rows(text, sep), header, spaced=sep.startswith(SPACES))
        table = convert(columns, decimal, dayfirst)
    return table


def _check_options(sep: object, decimal: object, dayfirst: object, header: object) -> None:
    if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n'):
        raise ValueError(f'sep must be one character, such as ";" or "\\t", not {sep!r}.')
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if dayfirst not in (None, True, False):
        raise ValueError(f"dayfirst must be True or False, not {dayfirst!r}.")
    if header not in ("auto", None) and not (isinstance(header, int) and header >= 0):
        raise ValueError(
            'header must be "auto", True, False or the number of rows above the column names, '
            f"not {header!r}."
        )


def _sheet_columns(data: bytes, sheet: int | str, header: Header) -> list[Column]:
    rows, sheets = read_sheet(data, sheet)
    if sheet != 0 or len(sheets) == 1:
        return cut_columns(rows, header)
    choose = f"The workbook's sheets are {sheets}: choose one by name, as in sheet={sheets[1]!r}."
    try:
        columns = cut_columns(rows, header)
    except ValueError as error:
        raise ValueError(f"Sheet {sheets[0]!r}: {error} {choose}") from None
    if all(column.kind != "number" for column in columns):
        raise ValueError(f"The first sheet has no column of numbers. {choose}")
    return columns
