import random

import numpy as np
import pandas as pd
import pytest

from lsq_helpers.data import sheet_rows
from lsq_helpers.data.tables import load as table
from lsq_helpers.data.tables import long_files
from lsq_helpers.data.tables.note import Note
from lsq_helpers.data.tables.options import Options

ODD_CELLS = ["", " ", "NA", "None", "oops", "007", "1,234", "1.234", "1,5", "1.5", "5%", "$5"]
ODD_CELLS += ["1e400", "9" * 19, "-inf", "1e", "1_0", "0x1F", "True", '"7"', '"a', "# a", "−3"]
ODD_CELLS += ["***", "-", '"', "Total", '"a\nb"', '"a,b;c"', "7 ", "(7)", "2020-02-30", "1 2"]


def make_rows(rng, mark, count=1100):
    return [
        [
            rng.choice(["north", "NA"]),
            repr(rng.gauss(0, 1) * 10 ** rng.randint(-9, 9)).replace(".", mark),
            f"2020-01-{rng.randint(1, 28):02}",
            str(rng.randint(0, 999)),
        ]
        for _ in range(count)
    ]


def as_text(rows, sep):
    return "".join(sep.join(row) + "\n" for row in rows)


@pytest.fixture
def both_ways(load, monkeypatch, capsys):
    """Return the table or the message, with the short cut and without it."""

    def outcome(text):
        try:
            return load(text)
        except ValueError as error:
            return str(error)

    def compare(text):
        quick, quick_note = outcome(text), capsys.readouterr().out
        with monkeypatch.context() as patch:
            patch.setattr(table, "read_long_file", lambda *_: None)
            careful = outcome(text)
        assert quick_note == capsys.readouterr().out
        if isinstance(careful, str):
            assert quick == careful
        else:
            pd.testing.assert_frame_equal(quick, careful, check_exact=True)
            assert quick.attrs == careful.attrs
            assert sheet_rows(quick).tolist() == sheet_rows(careful).tolist()

    return compare


FORMATS = [(",", "."), (";", ","), ("\t", "."), (" ", ".")]


@pytest.mark.parametrize(("sep", "mark"), FORMATS)
def test_a_regular_file_takes_the_short_cut_and_keeps_every_digit(sep, mark):
    rows = make_rows(random.Random(0), mark)
    text = "Survey\n\n" + as_text([list("abcd"), *rows], sep) + "\nSource: us\n"
    result, numbers = long_files.read_long_file(text, sep, Options(), Note())
    assert numbers.tolist() == list(range(4, 1104))
    assert result["b"].tolist() == [float(row[1].replace(",", ".")) for row in rows]
    assert result["a"].tolist() == [row[0] for row in rows]
    assert result["c"].dt.day.tolist() == [int(row[2][-2:]) for row in rows]
    assert result["d"].dtype == np.int64


@pytest.mark.parametrize("cell", ODD_CELLS)
def test_an_odd_cell_in_the_middle_is_read_as_the_careful_reader_would(both_ways, cell):
    rng = random.Random(cell)
    for column in rng.sample(range(4), 3):
        sep, mark = rng.choice(FORMATS)
        rows = make_rows(rng, mark)
        rows[rng.choice([248, 249, 700, 1050, 1051])][column] = cell
        both_ways(as_text([list("abcd"), *rows], sep))


@pytest.mark.parametrize(("sep", "mark"), FORMATS)
@pytest.mark.parametrize("row", [[], [""] * 4, ["north", "1", "2020-01-01"], list("12345")])
def test_an_odd_row_in_the_middle_is_read_as_the_careful_reader_would(both_ways, sep, mark, row):
    rows = make_rows(random.Random(1), mark)
    rows[700] = row
    both_ways(as_text([list("abcd"), *rows], sep))


def test_codes_and_booleans_keep_their_spelling_on_the_short_cut(both_ways):
    both_ways("code,ok,x\n" + "".join(f"A{i % 7},TRUE,{i % 11}.5\n" for i in range(1100)))
    both_ways("code,x\n" + "".join(f"{i % 7:03},{i % 11}.5\n" for i in range(1100)))


@pytest.mark.parametrize("odd", ["$7", "1,2", "1.234,5", "", "5%", "oops"])
def test_money_and_percentages_in_a_long_file(both_ways, odd):
    rows = [[f"${i * 37.5:,.2f}", f"{i % 91}%", f"{i % 9 + 1}.125"] for i in range(1100)]
    rows[700][0] = odd
    text = as_text([list("abc"), *rows], ";")
    both_ways(text)
    if odd == "$7":
        assert long_files.read_long_file(text, ";", Options(), Note())


def test_one_cell_in_the_middle_can_settle_the_decimal_mark(load):
    result = load("x;y\n" + "1.234;1\n" * 700 + "2;2,5\n" + "1.234;1\n" * 700)
    assert result["x"][0] == 1234


def test_a_fault_in_the_middle_is_named_by_its_row(load):
    with pytest.raises(ValueError, match="Row 702, column 'y': 'oops'"):
        load("x,y\n" + "1,2\n" * 700 + "1,oops\n" + "1,2\n" * 700)
