"""Read one sheet of an xlsx workbook as rows of cells."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

from lsq_helpers.data.tables.cells import (
    STORED_PERCENT,
    STORED_POINT,
    UNSAVED_FORMULA,
    Row,
    normalised,
)
from lsq_helpers.data.tables.reading.source import MAX_CELLS, check_bytes, check_cells, save_again
from lsq_helpers.language import _

_STRICT = b"purl.oclc.org/ooxml"
_FORMULA_WITHOUT_VALUE = re.compile(rb"</f>(<v ?/>|<v></v>)?</c>")


def read_sheet(data: bytes, sheet: int | str | None) -> tuple[list[Row], str, list[str]]:
    """Return the sheet's rows, its name, and the names of the other sheets."""
    with _reading():
        archive = zipfile.ZipFile(io.BytesIO(data))
    check_bytes(
        sum(member.file_size for member in archive.infolist()),
        _("Unpacked, the workbook takes {size} MB, and the limit is {limit} MB."),
    )
    with _reading():
        is_strict = _STRICT in archive.read("_rels/.rels")
        parts = (archive.read(name) for name in archive.namelist() if "worksheets/" in name)
        lacks_values = any(map(_FORMULA_WITHOUT_VALUE.search, parts))
    if is_strict:
        message = _(
            "This workbook was saved as Strict Open XML, which cannot be read. Save it again as "
            "an ordinary Excel Workbook (.xlsx), or as CSV UTF-8."
        )
        raise ValueError(message)
    pages = _open(data, formulas=False)
    name = _choose(pages, sheet)
    formulas = _open(data, formulas=True)[name].values if lacks_values else repeat(())
    rows, count = [], 0
    with _reading():
        for number, (cells, typed) in enumerate(zip(pages[name].rows, formulas, strict=False), 1):
            count += len(cells) or 1
            if count > MAX_CELLS:
                break
            texts = list(map(_as_text, cells))
            for j, entry in enumerate(typed):
                # A formula whose saved value is empty text has the type "str".
                if entry is not None and cells[j].value is None and cells[j].data_type != "str":
                    texts[j] = UNSAVED_FORMULA
            if texts:
                rows.append(Row(number, texts))
    width = max((len(row.cells) for row in rows), default=0)
    check_cells(max(count, width * len(rows)))
    rows = [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    return rows, name, [other for other in pages if other != name]


def _open(data: bytes, formulas: bool) -> dict[str, Any]:
    import openpyxl

    with _reading():
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas)
    for page in book.worksheets:
        page.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    return {page.title: page for page in book.worksheets}


def _choose(pages: dict[str, Any], sheet: int | str | None) -> str:
    names = list(pages)
    if sheet is None:
        sheet = next((name for name in names if pages[name].sheet_state == "visible"), 0)
    if sheet not in names and sheet not in range(len(names)):
        message = _(
            "There is no sheet {sheet!r}. Pass sheet= one of {names}, or its position from 0."
        )
        raise ValueError(message.format(sheet=sheet, names=names))
    return sheet if isinstance(sheet, str) else names[sheet]


@contextmanager
def _reading() -> Iterator[None]:
    with warnings.catch_warnings():
        # These are about styles and extensions, which we do not read.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        try:
            yield
        except Exception as error:  # openpyxl raises a dozen types for a damaged file
            raise save_again(_("This is not an .xlsx workbook, or it is damaged.")) from error


def _as_text(cell: Any) -> str:
    value = cell.value
    if type(value) in (int, float):
        # In quotation marks or after a backslash, % is only a letter and scales nothing.
        is_percent = "%" in cell.number_format and not re.search(r'["\\] ?%', cell.number_format)
        return repr(value).replace(".", STORED_POINT) + STORED_PERCENT * is_percent
    return "" if value is None else normalised(str(value))
