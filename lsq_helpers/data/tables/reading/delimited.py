"""Split the text of a CSV, TSV or whitespace-separated file into rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator

from lsq_helpers.data.tables.cells import Row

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
            "This is a web page, XML, JSON or rich text, not a plain table. "
            "Download or save the data as CSV or .xlsx."
        )
    text = unicodedata.normalize("NFC", text).replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)[^\w\n]*$', text, re.IGNORECASE | re.MULTILINE):
        return text[declared.end() :], declared[1]
    return text, None


def split_rows(text: str, sep: str) -> Iterator[Row]:
    # With two more line ends, a quote left open on the last line spans lines like any other.
    lines = io.StringIO(text + "\n\n").readlines()
    if sep in _SPACED_CELL:
        for number, line in enumerate(lines, 1):
            yield Row(number, [quoted or bare for quoted, bare in _SPACED_CELL[sep].findall(line)])
        return
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number:
                # A stray quote would swallow the rows below it, so such a row must be flawless.
                record = lines[number - 1 : reader.line_num]
                next(csv.reader(record, delimiter=sep, skipinitialspace=True, strict=True))
            yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f'Row {number} has a quotation mark (") that is not closed properly, or a cell of '
            f"over {csv.field_size_limit():,} characters. Correct it in the file."
        ) from None
