"""One column of a table while it is still text, and the vote on what it holds."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from lsq_helpers.data.tables.cells import TO_SHAPE, Kind, as_shown, kind_of_shape

# Numbers that cannot be used as they stand, such as <0.5, (12) and 12-.
_DECORATED_NUMBER = re.compile(r"[(<>≤≥~≈] ?[-$€£\d.,]+\)?|[\d.,]+[-*]")


class Column:
    def __init__(self, name: str, cells: list[str], rows: Sequence[int]) -> None:
        self.name, self.cells, self.rows = name, cells, rows
        self.shapes: dict[Kind, Counter[str]] = {
            kind: Counter() for kind in ("number", "date", "gap", "word")
        }
        for shape, count in Counter(self.cell_shapes()).items():
            self.shapes[kind_of_shape(shape)][shape] = count
        self.kind = self._vote()

    def cell_shapes(self) -> list[str]:
        return translate_all(self.cells, TO_SHAPE)

    def _vote(self) -> Kind:
        """A few words among numbers are slips. Many different ones make a column of labels."""
        kind: Kind = max(("number", "date"), key=lambda kind: self.shapes[kind].total())
        values = self.shapes[kind].total()
        words = Counter(
            {s: n for s, n in self.shapes["word"].items() if not _DECORATED_NUMBER.fullmatch(s)}
        )
        varied = len(words) > 3 and words.total() > len(self.cells) / 10
        return "word" if not values or words.total() > values or varied else kind

    def require(self, shapes: Collection[str], problem: str) -> None:
        """Refuse the first cell that is neither a gap nor of one of these shapes."""
        strays = {*self.shapes["number"], *self.shapes["date"], *self.shapes["word"]} - {*shapes}
        if strays:
            positions = self.positions(strays)
            others = f" The column has {len(positions) - 1} more like it." * (len(positions) > 1)
            raise self.fault(positions[0], problem + others)

    def positions(self, shapes: Collection[str]) -> list[int]:
        return [i for i, shape in enumerate(self.cell_shapes()) if shape in shapes]

    def fault(self, position: int, problem: str) -> ValueError:
        cell = as_shown(self.cells[position])[:60]
        return ValueError(f"Row {self.rows[position]}, column {self.name!r}: {cell!r} {problem}")

    def as_text(self) -> pd.Series:
        """Only an empty cell is missing here: NA may be Namibia or North America."""
        spellings = {shape.lower() for shapes in self.shapes.values() for shape in shapes}
        if spellings <= {"true", "false"}:
            return pd.Series([cell.lower() == "true" for cell in self.cells])
        texts = as_shown("\0".join(self.cells)).replace("\u00a0", " ").split("\0")
        return pd.Series([text or np.nan for text in texts])


def translate_all(cells: list[str], table: dict[int, int] | dict[int, str | None]) -> list[str]:
    """Translate every cell in one call, which is many times faster than one call each."""
    return "\0".join(cells).translate(table).split("\0")
