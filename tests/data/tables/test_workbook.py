import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from lsq_helpers.data.tables.reading import source


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def test_a_table_below_a_title(read):
    day = datetime(2020, 4, 3)
    rows = [["Survey"], [], [None, "day", "land", "x"], [None, day, "NA", 0.1], [None, day, "EU"]]
    assert read(workbook(data=rows)) == {"day": [day, day], "land": ["NA", "EU"], "x": [0.1, None]}


def test_stored_numbers_keep_their_value_beside_decimal_commas(read):
    assert read(workbook(data=[["x"], [1.234], ["2,5"], ["1.234"]])) == {"x": [1.234, 2.5, 1234]}


def test_stored_numbers_do_not_settle_typed_ones(load):
    with pytest.raises(ValueError, match="Row 3.*ambiguous"):
        load(workbook(data=[["x"], [1.5], ["1,234"]]))


def test_a_fault_is_named_by_the_spreadsheets_row(load):
    with pytest.raises(ValueError, match="Row 5, column 'x': '#DIV/0!'"):
        load(workbook(data=[[], ["x"], [1], [], ["#DIV/0!"], [2]]))


def test_choosing_a_sheet(read):
    content = workbook(notes=[["Read me"], ["Hello"]], data=[["x"], [1]])
    assert read(content, sheet="data") == read(content, sheet=1) == {"x": [1]}
    with pytest.raises(ValueError, match="sheet='data'"):
        read(content)
    with pytest.raises(ValueError, match="no sheet 2.*'notes', 'data'"):
        read(content, sheet=2)


def test_the_limit_applies_to_the_unpacked_size(load, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 100_000)
    buffer = io.BytesIO(workbook(data=[["x"], [1]]))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", " " * 100_000)
    with pytest.raises(ValueError, match="Unpacked"):
        load(buffer.getvalue())
