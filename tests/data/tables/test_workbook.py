import io
import re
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


def changed(content, change):
    book = openpyxl.load_workbook(io.BytesIO(content))
    change(book)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def with_xml_replaced(content, old, new):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(buffer, "w") as after:
        for name in before.namelist():
            after.writestr(name, re.sub(old, new, before.read(name)))
    return buffer.getvalue()


def test_a_hidden_sheet_is_read_only_on_request(read, capsys):
    content = workbook(old=[["x"], [1]], new=[["x"], [2]])
    content = changed(content, lambda book: setattr(book["old"], "sheet_state", "hidden"))
    assert read(content) == {"x": [2]}
    assert "sheet 'new'" in capsys.readouterr().out
    assert read(content, sheet=0) == {"x": [1]}


def test_a_column_shown_in_percent(load):
    content = workbook(data=[["x", "y"], [0.07, 1], [1, 2]])
    table = load(changed(content, lambda book: setattr(book["data"]["A2"], "number_format", "0%")))
    assert (table["x"].tolist(), table.attrs["percent"]) == ([0.07, 1], ["x"])


def test_a_formula_needs_a_saved_value(read):
    content = workbook(data=[["x", "y"], [1, "=A2*2"], [2, 4]])
    with pytest.raises(ValueError, match="Row 2, column 'y' has a formula.*save it again"):
        read(content)
    assert read(content, columns=["x"]) == {"x": [1, 2]}
    assert read(with_xml_replaced(content, rb'r="B2"', b'r="B2" t="str"'))["y"] == [None, 4]


def test_a_strict_workbook_is_named(load):
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml"
    with pytest.raises(ValueError, match="Strict Open XML.*Save it again"):
        load(with_xml_replaced(workbook(data=[["x"], [1]]), usual, strict))
