"""Split the text of a CSV, TSV or whitespace-separated file into rows of cells."""

import csv
import io
import re
from collections.abc import Iterator

from lsq_helpers.data.tables.cells import Row, normalised
from lsq_helpers.language import _

SPACES, WIDE_SPACES = " ", "  "

_SPACED_CELL = {
    # A unit in brackets stays with its name.
    SPACES: re.compile(r'"([^"]*)"|([^ \t\n]+(?: [(\[][^\d\s]\S*[)\]])?)'),
    WIDE_SPACES: re.compile(r'"([^"]*)"|([^ \t\n]+(?: [^ \t\n]+)*)'),
}
_NOT_A_TABLE = re.compile(r'\s*(<!doctype|<html|<table|<\?xml|\{\s*["\\]|\[\s*[\[{])', re.I)


def tidy_text(text: str) -> tuple[str, str | None]:
    """Return the text with one kind of line end, and the separator if it declares one."""
    if _NOT_A_TABLE.match(text):
        raise ValueError(
            _(
                "This is a web page, XML, JSON or rich text, not a plain table. "
                "Download or save the data as CSV or .xlsx."
            )
        )
    text = normalised(text).replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)[^\w\n]*$', text, re.IGNORECASE | re.MULTILINE):
        return text[declared.end() :], declared[1]
    return text, None


def has_row_names(text: str) -> bool:
    """R quotes the names, and begins each row with a quoted name of its own."""
    return bool(re.match(r'".*"\n"', text))


def split_rows(text: str, sep: str, first: int = 1) -> Iterator[Row]:
    """Number the rows as a spreadsheet does, where a cell of several lines is in one row."""
    # With two more line ends, a quote left open on the last line spans lines like any other.
    lines = io.StringIO(text + "\n\n").readlines()
    if sep in _SPACED_CELL:
        for number, line in enumerate(lines, first):
            yield Row(number, [quoted or bare for quoted, bare in _SPACED_CELL[sep].findall(line)])
        return
    if '"' in text:
        _quote_ditto_marks(lines, sep)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    number, lines_read = first, 0
    try:
        for cells in reader:
            if reader.line_num > lines_read + 1:
                # A stray quote would swallow the rows below it, so such a row must be flawless.
                record = lines[lines_read : reader.line_num]
                next(csv.reader(record, delimiter=sep, skipinitialspace=True, strict=True))
            yield Row(number, cells)
            number, lines_read = number + 1, reader.line_num
    except csv.Error:
        message = _(
            'Row {row} has a quotation mark (") that is not closed properly, or a cell of over '
            "{limit:,} characters. Correct it in the file."
        )
        raise ValueError(message.format(row=number, limit=csv.field_size_limit())) from None


def _quote_ditto_marks(lines: list[str], sep: str) -> None:
    """A lone " in a row as wide as its neighbours means "as above", and opens no quotation."""
    is_open = False
    for i, line in enumerate(lines):
        if line.count('"') % 2 == 0:
            continue
        cells = line.rstrip("\n").split(sep)
        widths = {other.count(sep) for other in lines[max(i - 1, 0) : i + 2] if other.strip()}
        is_lone = [cell.strip() for cell in cells if '"' in cell] == ['"']
        if is_lone and not is_open and len(widths) == 1 and len(cells) > 1:
            lines[i] = line.replace('"', '""""')
        else:
            is_open = not is_open and any(cell.lstrip().startswith('"') for cell in cells)
