"""Tell the header from the titles above it and the data below it."""

import re
from collections import Counter
from itertools import pairwise, takewhile

from lsq_helpers.data.tables.cells import Row, is_unit, is_value, kind_of
from lsq_helpers.data.tables.note import preview
from lsq_helpers.data.tables.options import Options
from lsq_helpers.language import _


class Top:
    """The first rows of a file, comments aside, and what they show about its columns."""

    def __init__(self, rows: list[Row], options: Options, spaced: bool) -> None:
        self.rows, self.options, self.spaced = rows, options, spaced
        # Titles end somewhere, so the later half of the rows with values shows the data best.
        data = [row for row in rows if any(map(is_value, row.cells))] or rows
        data = data[len(data) // 2 :] if len(data) > 20 else data
        kinds = Counter((j, kind_of(cell)) for row in data for j, cell in _filled(row).items())
        self.used = sorted({j for j, _kind in kinds})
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
            if row.number in self.options.keep_rows:
                break
            if self._is_year_header(row) and not candidates:
                return row
            if self._is_data(row):
                break
            if self._coverage(row) and not self._has_mostly_values(row):
                candidates.append(row)
        if not candidates:
            return None
        if not self.value_columns:
            return max(candidates, key=self._coverage)
        units = {low.number for high, low in pairwise(candidates) if self._is_units_of(low, high)}
        candidates = [row for row in candidates if row.number not in units]
        best = max(map(self._rank, candidates))
        header, *rivals = (row for row in candidates if self._rank(row) == best)
        filled_rows = {row.number for row in self.rows}
        for rival in rivals:
            if self.headings([row for row in self.rows if row.number > header.number])[1:]:
                break  # data loggers write short names and units below the names
            if rival.number - 1 in filled_rows:
                raise self._second_header(rival, header)
            header = rival  # an empty row sets a title apart from the names below it
        return header

    def is_title(self, row: Row) -> bool:
        """Whether a row holds nothing but a label, in a table of several columns."""
        return not self._coverage(row) and kind_of(_first(row)) == "word"

    def is_units(self, row: Row) -> bool:
        """Whether a row holds units, or the dashes that underline a header."""
        cells = [row.cells[j] for j in self.value_columns if j in _filled(row)]
        known = sum(map(is_unit, cells))
        if all(map(is_unit, row.cells)):
            is_gaps = all(kind_of(cell) == "gap" for cell in cells)
            return bool(known) and not (is_gaps and any(map(str.isalpha, row.cells)))
        return 2 * known > len(cells) and not any(kind_of(cell) != "word" for cell in cells)

    def headings(self, below_names: list[Row]) -> list[Row]:
        """Return the rows of words between the names and the data, if units are among them."""
        rows = list(takewhile(self._may_be_heading, below_names[:3]))
        return rows if any(map(self.is_units, rows)) else []

    def _may_be_heading(self, row: Row) -> bool:
        if row.number in self.options.keep_rows or any(map(is_value, row.cells)):
            return False
        return self.is_units(row) or "word" in self._kinds(row)

    def _second_header(self, row: Row, header: Row) -> ValueError:
        message = _(
            "Rows {first} and {second} could each hold the names. Pass header={header} if the "
            "second does. If the first does, pass {skip} to leave the second out, or {keep} if "
            "it is data."
        )
        skip, keep = self.options.to_skip([row.number]), self.options.to_keep([row.number])
        rows = {"first": preview(header), "second": preview(row)}
        return ValueError(message.format(**rows, header=row.number - 1, skip=skip, keep=keep))

    def _coverage(self, row: Row) -> int:
        """Count the columns that a row could name. Titles fill the first, so it does not count."""
        if _first(row).endswith((":", "=")) and len(self.used) > 1 and len(_filled(row)) <= 2:
            # "Station:, 12" is a label and its value, but "x:, y:" is a header.
            return int(len(_filled(row)) == 2 and row.cells[-1].endswith(":"))
        if self.spaced and self.value_columns == self.used and len(row.cells) > len(self.used):
            return 0  # more words than columns make a sentence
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
        return adjacent and self.is_units(row) and self._coverage(names) >= self._coverage(row)

    def _is_year_header(self, row: Row) -> bool:
        """As in "country, 2019, 2020, 2021" above rows that hold no such years."""
        years = list(filter(is_value, row.cells))
        if len(years) < 2 or not all(map(_is_year, years)) or is_value(row.cells[0]):
            return False
        steps = {int(late) - int(early) for early, late in pairwise(years)}
        if len(years) == 2 and abs(min(steps)) not in (1, 2, 5, 10):
            return False
        below = [other for other in self.rows if other.number > row.number][:3]
        if any(all(map(_is_year, filter(is_value, other.cells))) for other in below):
            return False
        return min(steps) > 0 or max(steps) < 0

    def refuse_numbered_header(self, first: Row) -> None:
        """Refuse a first row of numbers that could be names: years, or pandas' 0, 1, 2."""
        labels = {j: cell for j, cell in _filled(first).items() if is_value(cell)}
        rest = [row for row in self.rows if row.number > first.number]
        below = [row.cells[j] for row in rest for j in labels if j < len(row.cells)]
        counting = len(labels) > 1 and list(labels.values()) == [str(n) for n in range(len(labels))]
        years = all(map(_is_year, labels.values())) and not any(map(_is_year, below))
        if not below or first.number in self.options.keep_rows:
            return
        if years or (counting and not any(cell.lstrip("-").isdigit() for cell in below)):
            message = _(
                "Row {row} could be column names or data. Pass header=True if it is names, or "
                "header=False if it is data."
            )
            raise ValueError(message.format(row=preview(first)))


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(18|19|20)\d\d", cell))


def _filled(row: Row) -> dict[int, str]:
    return {j: cell for j, cell in enumerate(row.cells) if cell}


def _first(row: Row) -> str:
    return next(filter(None, row.cells))
