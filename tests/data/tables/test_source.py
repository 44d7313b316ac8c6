"""Paths, encodings, limits and options."""

import pytest

from lsq_helpers.data import load_table
from lsq_helpers.data.tables.reading import source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["café", "Größe", "temp °C", "µm", "price €", "año"])
def test_short_western_files(read, name, encoding):
    assert read(f"x;{name}\r\n1;2,5\r\n".encode(encoding)) == {"x": [1], name: [2.5]}


def test_an_accent_far_down_the_file(load):
    table = load(("n,x\n" + "plain,1\n" * 30_000 + "Zürich,2\n").encode("cp1252"))
    assert table["n"].iloc[-1] == "Zürich"


def test_other_code_pages_by_name(read):
    assert read("Масса\n1\n".encode("cp1251"), encoding="cp1251") == {"Масса": [1]}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0", {}, "not a text file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, r"old \.xls"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"<!DOCTYPE html><p>1,2</p>", {}, "web page"),
        (b"x\xe9\n1\n", {"encoding": "utf-8"}, "cannot be read as utf-8"),
        (b"x\n1\n", {"encoding": "nonsense"}, "cannot be read as nonsense"),
        (b"x\n1\n", {"sep": "tab"}, "sep cannot be"),
        (b"x\n1\n", {"decimal": ";"}, "decimal cannot be"),
        (b"x\n1\n", {"dayfirst": "no"}, "dayfirst cannot be"),
        (b"x\n1\n", {"header": -1}, "header cannot be"),
        (b"x\n1\n", {"header": 9}, "row 10, which is empty"),
    ],
)
def test_refusals_name_the_cause(load, content, options, message):
    with pytest.raises(ValueError, match=message):
        load(content, **options)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(IsADirectoryError, match="is a folder"):
        load_table(tmp_path)
    with pytest.raises(FileNotFoundError, match="no file at .*absent.csv"):
        load_table(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="Download the file"):
        load_table((tmp_path / "table.csv").as_uri())
    with pytest.raises(TypeError, match="path must be"):
        load_table([1, 2])


def test_a_file_past_the_size_limit(load, monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 8)
    assert len(load("x,y\n1,2\n")) == 1
    with pytest.raises(ValueError, match="the limit is"):
        load("x,y\n1,23\n")


@pytest.mark.parametrize("rows", [100, 2000])
def test_a_table_past_the_cell_limit(load, monkeypatch, rows):
    monkeypatch.setattr(source, "MAX_CELLS", rows)
    with pytest.raises(ValueError, match="too many cells"):
        load("x,y\n" + "1,2\n" * rows)


def test_a_row_past_the_column_limit(load):
    with pytest.raises(ValueError, match="20,001 cells, and the limit is 20,000 columns"):
        load("1 " * 20_001)


def test_gbk(read):
    assert read("温度,长度\n1,2\n".encode("gbk")) == {"温度": [1], "长度": [2]}


def test_an_endless_line_is_refused_before_it_is_decoded(load):
    with pytest.raises(ValueError, match="line of the file is too long"):
        load(b"x\n" + b"1," * 1_100_000, encoding="nonsense")


def test_a_notebook_shows_an_error_in_one_line(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        load_table(tmp_path / "gone.csv")
    assert caught.value._render_traceback_() == [f"FileNotFoundError: {caught.value}"]
