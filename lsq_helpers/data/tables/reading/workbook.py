"""Read one sheet of an xlsx workbook as rows of cells."""

import io
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from lsq_helpers.data.tables.cells import STORED_POINT, Row
from lsq_helpers.data.tables.reading.source import MAX_CELLS, SAVE_AGAIN, check_bytes, check_cells


def read_sheet(data: bytes, sheet: int | str) -> tuple[list[Row], list[str]]:
    """Return the sheet's rows, and the names of all the sheets."""
    import openpyxl

    with _reading(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        unpacked_size = sum(member.file_size for member in archive.infolist())
    check_bytes(unpacked_size, "Unpacked, the workbook takes")
    with _reading():
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    names = [page.title for page in book.worksheets]
    if sheet not in names and sheet not in range(len(names)):
        raise ValueError(
            f"There is no sheet {sheet!r}. Pass sheet= one of {names}, or its position from 0."
        )
    page = book.worksheets[names.index(sheet) if isinstance(sheet, str) else sheet]
    page.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    rows, count = [], 0
    with _reading():
        for number, values in enumerate(page.iter_rows(values_only=True), 1):
            count += len(values) or 1
            if count > MAX_CELLS:
                break
            if values:
                rows.append(Row(number, [_as_text(value) for value in values]))
    width = max((len(row.cells) for row in rows), default=0)
    check_cells(max(count, width * len(rows)))
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows], names


@contextmanager
def _reading() -> Iterator[None]:
    with warnings.catch_warnings():
        # These are about styles and extensions, which we do not read.
        warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
        try:
            yield
        except Exception as error:  # openpyxl raises a dozen types for a damaged file
            raise ValueError(
                f"This is not an .xlsx workbook, or it is damaged. {SAVE_AGAIN}"
            ) from error


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).replace(".", STORED_POINT)
    return "" if value is None else unicodedata.normalize("NFC", str(value))
