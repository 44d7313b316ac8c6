import io
from contextlib import redirect_stdout

import pytest

from lsq_helpers.data import dataset_path, load_table


@pytest.mark.parametrize("name", ["auto_mpg", "co2", "engel", "galton", "grunfeld", "penguins"])
def test_a_clean_file_gets_no_note(capsys, name):
    load_table(dataset_path(name))
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("content", "phrases"),
    [
        ("Survey\n\nx,y\n1,2\n", ["row 3", "header=2", "titles, by row: 1 ('Survey')"]),
        ("1,2\n3,4\n", ["No row of names", "header=0"]),
        ("c,x,y\nred,1,2\n# 2 pencil,2,3\nblue,3,5\n", ["3 ('# 2 pencil, 2, 3')", "keep_rows=[3]"]),
        ("x,y\ns,m\n1,2\n", ["Row 2 was taken for units", "keep_rows=[2]"]),
        ("x,y\n1,2\n\n3,4\nNote: rough\n", ["empty, by row: 3", "5 ('Note: rough')"]),
        ("x;y\n1.250;2,5\n", ["'1.250' was read as 1250", "'2,5' was read as 2.5", 'decimal=","']),
        ("x\ty\n1.250\t2\n", ["'1.250' was read as 1.25", 'decimal="."']),
        ("x,y\n12%,-\n15%,1\n", ["12% is 0.12, in: 'x'", "missing values: '-'"]),
        ("d,y\n29/03/58,1\n", ["read as 1958-03-29", "last_year=1858"]),
        ("café,y\n1,2\n".encode("cp1252"), ["Windows-1252", "encoding="]),
    ],
)
def test_the_note_tells_what_was_chosen_and_how_to_change_it(load, capsys, content, phrases):
    load(content)
    note = capsys.readouterr().out
    assert [phrase for phrase in phrases if phrase not in note] == []


def test_a_console_that_cannot_show_the_note(load):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="ascii")):
        assert len(load("温度\nx,y\n1,2\n")) == 1


def test_a_row_that_was_left_out_can_be_kept(read):
    assert read("c,x\nred,1\n# 2 pencil,2\n", keep_rows=[3])["c"] == ["red", "# 2 pencil"]
    assert (
        read("x,y\n1,2\n3,4\n\nsee over\n", keep_rows=5, ragged=True, labels="x")["x"][-1]
        == "see over"
    )


def test_the_note_is_short_and_plain_whatever_the_file_holds(load, capsys):
    load("x,y\n" + f"1,2\n# \x1b[2J {{row}} {'long ' * 99}\n" * 400, encoding="utf-8")
    note = capsys.readouterr().out
    assert len(note) < 400 and "\x1b" not in note and "{row}" in note
