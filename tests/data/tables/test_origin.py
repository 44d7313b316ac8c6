"""What travels with a table: units, percentages and the rows' numbers."""

import json
import pickle

import pandas as pd
import pytest

from lsq_helpers.data import sheet_rows


@pytest.fixture
def table(load):
    return load("Run\ng,x,y,z\n,(s),,\na,1,30%,$1\n\na,2,12%,$2\n# slip\na,4,25%,$2\n")


def test_units_and_percentages_survive_a_filter(table):
    attrs = table[table["x"] > 1].attrs
    assert (attrs["units"], attrs["percent"]) == ({"x": "s", "z": "$"}, ["y"])


def test_rows_are_found_after_filtering_sorting_and_editing(table):
    assert table.index.equals(pd.RangeIndex(3))
    assert sheet_rows(table).tolist() == [4, 6, 8]
    assert sheet_rows(table.sort_values("y")[["y"]]).tolist() == [6, 8, 4]
    assert sheet_rows(table[table["x"] > 1].assign(y=0, new=1)).tolist() == [6, 8]
    assert sheet_rows(pickle.loads(pickle.dumps(table))).tolist() == [4, 6, 8]


def test_an_index_that_no_longer_tells_gives_none(table):
    assert sheet_rows(table.sort_values("y").reset_index(drop=True)) is None
    assert sheet_rows(table[1:].reset_index(drop=True)) is None
    assert sheet_rows(table.set_index("x")[:2]) is None
    assert sheet_rows(pd.DataFrame({"x": [1]})) is sheet_rows({"x": [1]}) is None


def test_attrs_are_not_copied_and_can_be_saved_as_json(table):
    assert table.copy().attrs["file"] is table.attrs["file"]
    assert json.loads(json.dumps(table.attrs))["file"] == "table.csv"
