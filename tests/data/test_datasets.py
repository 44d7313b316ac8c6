import subprocess
import sys

import pandas as pd
import pytest

from lsq_helpers.data import dataset_path, datasets, load_columns, load_dataset

SHAPES = {
    "hubble1929": (24, 3),
    "galton": (928, 2),
    "auto_mpg": (392, 9),
    "penguins": (344, 8),
    "longley": (16, 8),
    "co2": (2284, 2),
    "engel": (235, 2),
    "grunfeld": (220, 5),
    "misra1a": (14, 2),
}


@pytest.mark.parametrize("name", SHAPES)
def test_each_data_set_is_whole_and_its_columns_are_documented(name):
    table = load_dataset(name)
    assert table.shape == SHAPES[name]
    notes = dataset_path(name).with_name("README.md").read_text(encoding="utf-8")
    section = notes.split(f"## {name}.csv")[1].split("##")[0]
    assert [column for column in table if f"`{column}`" not in section] == []


def test_co2_has_dates_and_keeps_its_gaps():
    co2 = load_dataset("co2")
    assert co2["date"][0] == pd.Timestamp(1958, 3, 29)
    assert co2["co2"].isna().sum() == 59


def test_each_call_gives_a_fresh_table():
    changed = load_dataset("galton")
    changed.loc[0, "parent"] = 0
    assert load_dataset("galton").loc[0, "parent"] == 70.5


@pytest.mark.parametrize("lookup", [load_dataset, dataset_path])
@pytest.mark.parametrize("name", ["hubble", "Hubble1929.csv", "../files/hubble1929"])
def test_an_unknown_name_suggests_the_nearest_and_lists_the_rest(lookup, name):
    with pytest.raises(ValueError, match="auto_mpg, co2, engel.*Did you mean 'hubble1929'"):
        lookup(name)


def test_an_example_file_has_a_path_but_is_no_data_set(tmp_path, monkeypatch):
    monkeypatch.setattr(datasets, "FILES", tmp_path)
    (tmp_path / "example.csv").touch()
    assert dataset_path("example") == tmp_path / "example.csv"
    with pytest.raises(ValueError, match="no data set"):
        load_dataset("example")


@pytest.mark.parametrize("name", sorted(SHAPES.keys() - {"co2"}))
def test_plain_columns_are_the_tables_complete_rows(name):
    table = load_dataset(name).dropna()
    for column, values in zip(table, load_columns(name, *table), strict=True):
        pd.testing.assert_series_equal(
            pd.Series(values, name=column), table[column], check_dtype=False, check_index=False
        )
        assert values.dtype.kind == ("f" if table[column].dtype.kind in "if" else "U")


def test_only_gaps_in_the_chosen_columns_cost_a_row():
    assert len(load_columns("penguins", "species", "body_mass_g")[0]) == 342
    assert len(load_columns("co2", "date", "co2")[0]) == 2284 - 59
    with pytest.raises(ValueError, match="no column called 'incom'.*Did you mean 'income'"):
        load_columns("engel", "incom")


def test_plain_columns_need_no_pandas():
    program = (
        "import sys; sys.modules['pandas'] = None\n"
        "from lsq_helpers.data import load_columns; print(len(*load_columns('engel', 'income')))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"235"
