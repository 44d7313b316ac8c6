"""The course's data sets, and a reader for tables of your own."""

from importlib import import_module
from typing import TYPE_CHECKING

from lsq_helpers.data.datasets import dataset_path, load_columns, load_dataset

if TYPE_CHECKING:
    from lsq_helpers.data.tables import load_table, sheet_rows

__all__ = ["dataset_path", "load_columns", "load_dataset", "load_table", "sheet_rows"]


def __getattr__(name: str) -> object:
    """Import the reader on first use: it needs pandas, which a web page does not have."""
    if name in __all__:
        return getattr(import_module("lsq_helpers.data.tables"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
