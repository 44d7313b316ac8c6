"""Tell the header from the titles above it and the data below it."""

import re
from collections import Counter
from itertools import pairwise

from lsq_helpers.data.tables.cells import Row, is_unit, is_value, kind_of


class Top:
    """The first rows of a file, comments aside, and what they show about its columns."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        # Titles end somewhere, so the later half of the rows with values shows the data best.
        data = [row for row in rows if any(map(is_value, row.cells))] or rows
        data = data[len(data) // 2 :] if len(data) > 20 else data
        kinds = Counter((j, kind_of(cell)) for row in data for j, cell in _filled(row).items())
        self.used = sorted({j for j, _ in kinds})
        self.value_columns = [
            j
            for j in self.used
            if kinds[j, "number"] + kinds[j, "date"] >= max(kinds[j, "word"], 1)
        ]

    def find_header(self) -> Row | None:
        """Return the row of names, or None if the data start without one.

        It is the row of words, above the data, that names the most columns.
        """
        candidates: list[Row] = []
        for row in self.rows:
            if self._is_year_header(row) and not candidates:
                return row
            if self._is_data(row):
                break
            if self._coverage(row) and not self._has_mostly_values(row):
                candidates.append(row)
        if not candidates:
            self._refuse_numbered_header()
            return None
        if not self.value_columns:
            return max(candidates, key=self._coverage)
        units = {low.number for high, low in pairwise(candidates) if self._is_units_of(low, high)}
        candidates = [row for row in candidates if row.number not in units]
        best = max(map(self._rank, candidates))
        header, *rivals = (row for row in candidates if self._rank(row) == best)
        filled_rows = {row.number for row in self.rows}
        for rival in rivals:
            if rival.number - 1 in filled_rows:
                raise self._second_header(rival, header)
            header = rival  # an empty row sets a title apart from the names below it
        return header

    def is_title(self, row: Row) -> bool:
        """Whether a row holds nothing but a label, in a table of several columns."""
        return not self._coverage(row) and kind_of(_first(row)) == "word"

    def _second_header(self, row: Row, header: Row) -> ValueError:
        words = (j for j in self.value_columns if kind_of(_filled(row).get(j, "")) == "word")
        j = next(words)
        return ValueError(
            f"Row {row.number}, column {_filled(header).get(j, j + 1)!r}: {row.cells[j][:60]!r} "
            f"stands where a number or date should. If row {row.number} holds the column names, "
            f"pass header={row.number - 1}. Otherwise correct the cell or delete the row."
        )

    def _coverage(self, row: Row) -> int:
        """Count the columns that a row could name. Titles fill the first, so it does not count."""
        if _first(row).endswith((":", "=")) and len(self.used) > 1 and len(_filled(row)) <= 2:
            # "Station:, 12" is a label and its value, but "x:, y:" is a header.
            return int(len(_filled(row)) == 2 and row.cells[-1].endswith(":"))
        return len(_filled(row).keys() & (self.used[1:] or self.used))

    def _rank(self, row: Row) -> tuple[int, bool]:
        return self._coverage(row), max(_filled(row)) <= self.used[-1]

    def _kinds(self, row: Row) -> list[str]:
        return [kind_of(row.cells[j]) for j in self.value_columns if j < len(row.cells)]

    def _count_values(self, row: Row) -> int:
        return sum(kind in ("number", "date") for kind in self._kinds(row))

    def _has_mostly_values(self, row: Row) -> bool:
        return bool(self.value_columns) and self._count_values(row) >= self._kinds(row).count(
            "word"
        )

    def _is_data(self, row: Row) -> bool:
        values = self._count_values(row)
        if not values or not self._has_mostly_values(row) or self.is_title(row):
            return False
        if 0 in self.value_columns and kind_of(row.cells[0]) == "word":
            return False  # a title such as "Run 3 of 5", or a slip that is reported later
        is_label_and_value = len(_filled(row)) <= 2 and kind_of(_first(row)) == "word"
        return values == len(self.value_columns) or not is_label_and_value

    def _is_units_of(self, row: Row, names: Row) -> bool:
        adjacent = row.number == names.number + 1
        return adjacent and is_units(row) and self._coverage(names) >= self._coverage(row)

    def _is_year_header(self, row: Row) -> bool:
        """As in "country, 2019, 2020, 2021" above rows that hold no such years."""
        years = list(filter(is_value, row.cells))
        if len(years) < 2 or not all(map(_is_year, years)) or is_value(row.cells[0]):
            return False
        steps = {int(late) - int(early) for early, late in pairwise(years)}
        below = [other for other in self.rows if other.number > row.number][:3]
        if any(all(map(_is_year, filter(is_value, other.cells))) for other in below):
            return False
        return len(steps) == 1 and abs(steps.pop()) in (1, 2, 5, 10)

    def _refuse_numbered_header(self) -> None:
        """pandas names columns 0, 1, 2, which cannot be told from a row of data."""
        first, *rest = self.rows
        labels = {j: cell for j, cell in _filled(first).items() if is_value(cell)}
        counting = len(labels) > 1 and list(labels.values()) == [str(n) for n in range(len(labels))]
        below = [row.cells[j] for row in rest for j in labels if j < len(row.cells)]
        if (counting or all(map(_is_year, labels.values()))) and below:
            if not any(cell.lstrip("-").isdigit() for cell in below):
                raise ValueError(
                    f"Row {first.number} ({_preview(first)}) could be column names or data. "
                    "Pass header=True if it is names, or header=False if it is data."
                )


def is_units(row: Row) -> bool:
    """Whether a row holds only units, or the dashes that underline a header."""
    return all(map(is_unit, row.cells))


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(18|19|20)\d\d", cell))


def _filled(row: Row) -> dict[int, str]:
    return {j: cell for j, cell in enumerate(row.cells) if cell}


def _first(row: Row) -> str:
    return next(filter(None, row.cells))


def _preview(row: Row) -> str:
    return ", ".join(repr(cell[:40]) for cell in list(_filled(row).values())[:4])
