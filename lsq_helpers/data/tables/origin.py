"""Remember which row of the file each row of a table came from."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray


class _Origin(str):
    """The file's name, carrying the row numbers and the table as it was loaded.

    pandas deep-copies `attrs` at every step, and saves them as JSON. This costs nothing in either.
    """

    rows: NDArray[np.int64]
    loaded: pd.DataFrame

    def __deepcopy__(self, memo: object) -> Self:
        return self


def remember_origin(table: pd.DataFrame, file_name: str, rows: ArrayLike) -> None:
    origin = _Origin(file_name)
    origin.rows, origin.loaded = np.asarray(rows, dtype=np.int64), table.copy(deep=False)
    table.attrs["file"] = origin


def sheet_rows(table: object) -> NDArray[np.int64] | None:
    """Return each row's number as the spreadsheet shows it, also after filtering or sorting.

    The result is None if the table did not come from `load_table`, or if its index no longer
    tells, as after sorting and then `reset_index`.
    """
    if not isinstance(table, pd.DataFrame):
        return None
    origin, index = table.attrs.get("file"), table.index.to_numpy()
    if not isinstance(origin, _Origin) or index.dtype.kind not in "iu":
        return None
    if not ((index >= 0) & (index < len(origin.rows))).all() or not table.columns.is_unique:
        return None
    # A renumbered index looks like any other, so the values must vouch for it.
    loaded = origin.loaded
    shared = [name for name in loaded if name in table]
    intact = [name for name in shared if _is_intact(table[name], loaded[name].take(index))]
    if not intact or (intact != shared and loaded.duplicated(intact, keep=False).take(index).any()):
        return None
    return origin.rows[index]


def _is_intact(now: pd.Series, loaded: pd.Series) -> bool:
    """Emptying some cells, as one does with a code such as -999, leaves a column intact."""
    if now.array.equals(loaded.array):
        return True
    filled = now.notna().to_numpy()
    return bool(filled.any()) and now[filled].tolist() == loaded[filled].tolist()
