"""Choosing columns and rows, naming gaps, and following a message's advice."""

import ast
import re

import pytest

SLIP = "id,x,y\n11,1,2\n12b,2,5\n13,3,4\n"


def test_a_slip_spoils_only_its_own_column(load, capsys):
    table = load(SLIP)
    assert table.to_dict("list") == {"id": ["11", "12b", "13"], "x": [1, 2, 3], "y": [2, 5, 4]}
    assert "Row 3, column 'id': '12b'" in table.attrs["unread"]["id"]
    assert table.attrs["unread"]["id"] in capsys.readouterr().out


def test_choosing_columns(read):
    assert list(read(SLIP, columns=["y", 1]).items()) == [("y", [2, 5, 4]), ("x", [1, 2, 3])]
    assert read(SLIP, columns=["id"], labels="id") == {"id": ["11", "12b", "13"]}
    assert read("a;b\n1.250;2,5\n", columns="a") == {"a": [1250]}
    with pytest.raises(ValueError, match="'12b' is not a number"):
        read(SLIP, columns=["id", "x", "y"])
    with pytest.raises(ValueError, match="no column 'z'.*'id', 'x', 'y'"):
        read(SLIP, columns=["z"])


def test_choosing_rows(read):
    text = "x,y\n1,2\n3,4\n5,7\n\na,b,c\n7,8,9\n"
    assert read(text, rows=range(3, 5)) == read(text, rows=[3, 4]) == {"x": [3, 5], "y": [4, 7]}
    assert read(text, skip_rows=[3, 6, 7]) == {"x": [1, 5], "y": [2, 7]}
    assert read(text, header=5) == {"a": [7], "b": [8], "c": [9]}
    with pytest.raises(ValueError, match="no rows of data"):
        read(text, rows=[50])


def test_naming_gaps(read):
    text = "x,y,z\nx,-999.0,a\n2,absent,x\n3,4,b\n"
    expected = {"x": [None, 2, 3], "y": [None, None, 4], "z": ["a", None, "b"]}
    assert read(text, gaps=["x", "absent", -999]) == expected


def test_ragged_rows(read):
    expected = {"x": [1, 2, 3], "y": [2, None, 4], "column_3": [None, None, "late"]}
    assert read("x,y\n1,2\n2\n3,4,late\n", ragged=True) == expected


@pytest.mark.parametrize("option", [{"rows": "2-5"}, {"columns": [1.5]}, {"last_year": 99}])
def test_an_unusable_option_is_named(load, option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} cannot be"):
        load(SLIP, **option)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("x;y\n45;650\n85;1.250\n", 2),
        ("x,y\n1,2\n2,3\n3,oops\n4,5\n", 4),
        ("d,h\n24/01/15,1\n24/01/16,2\n", 2),
        ("born,h\n13/05/48,1\n14/06/61,2\n", 2),
        ("Rent\n1 200\n2 500\n", 2),
    ],
)
def test_every_option_that_a_message_offers_keeps_every_row(load, text, count):
    with pytest.raises(ValueError) as caught:
        load(text)
    offers = re.findall(r'(\w+)=("."|\[.*?\]|\w+)', str(caught.value))
    assert len(offers) >= 2
    for name, value in offers:
        assert len(load(text, **{name: ast.literal_eval(value)})) == count
