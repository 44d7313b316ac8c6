"""The reader of users' tables. A file goes through reading/, layout/ and values/, in that order."""

from lsq_helpers.data.tables.load import load_table
from lsq_helpers.data.tables.origin import sheet_rows

__all__ = ["load_table", "sheet_rows"]
