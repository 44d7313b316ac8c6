import re
from fractions import Fraction

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lsq_helpers.course.lessons import lessons_folder
from lsq_helpers.data import load_dataset


@pytest.fixture
def run(run_lesson):
    return run_lesson("14")


@pytest.fixture
def end(run):
    return run.names["agreement"]


def analyse(until="agreement", show=lambda cell_id: plt.gcf().canvas.draw(), **settings):
    """Run the lesson with other values in its one cell, and return the names that it leaves."""
    names = {}
    plt.switch_backend("agg")
    with pytest.MonkeyPatch.context() as patch, matplotlib.rc_context():
        for cell in nbformat.read(lessons_folder() / "14_your_own_data.ipynb", 4).cells:
            if cell.cell_type == "code":
                patch.setattr(plt, "show", lambda cell=cell: show(cell.id))
                try:
                    exec(cell.source, names)
                finally:
                    plt.close("all")
            if cell.id == "settings":
                names.update({"units": {}} | settings)
            if cell.id == until:
                return names


def shop(folder):
    """Newest first, with dollar signs, a drifting error, and a label seen only on the last day."""
    rng = np.random.default_rng(0)
    price, adverts = rng.uniform(2, 6, 80).round(2), rng.integers(0, 400, 80)
    weather = np.append(rng.choice(["Sun", "sun ", "RAIN"], 79), "Snow")
    sales = 3000 + 9 * np.arange(80) - 250 * price + adverts + rng.normal(0, 30, 80).cumsum()
    table = pd.DataFrame(
        {
            "Day": pd.date_range("2024-01-01", periods=80).strftime("%d/%m/%Y"),
            "Price in $ (was $_)": price,
            "Adverts $": adverts,
            "Weather": weather,
            "Sales $": [f"${value:,.2f}" for value in sales],
        }
    )
    table[::-1].to_csv(folder / "shop.csv", index=False)
    units = {"Sales $": "$", "Adverts $": "$"}
    return dict(path=folder / "shop.csv", target="Sales $", features=list(table)[:4], units=units)


def pendulum(folder):
    """Five rows, one feature, no gaps and no units."""
    path = folder / "pendulum.txt"
    path.write_text("L T2\n0.2 0.83\n0.4 1.58\n0.6 2.45\n0.8 3.19\n1.0 4.05\n", encoding="utf-8")
    return dict(path=path, target="T2", features=["L"])


def houses(folder):
    """A workbook with many features, gaps, coded and one-off labels, and very different units."""
    rng = np.random.default_rng(1)
    table = pd.DataFrame(
        {
            "District": rng.choice(["North end", "Old town", "Riverside", "NA"], 150),
            "Floor area, measured inside the outer walls": rng.uniform(40, 200, 150).round(),
            "Rooms": rng.integers(1, 7, 150),
            "Garden": rng.random(150) < 0.5,
            "Heating": rng.integers(1, 4, 150),
            "Radon": rng.uniform(1e-9, 9e-9, 150),
            "Listed at": 1_700_000_000 + rng.integers(0, 10**7, 150),
        }
    )
    table["Price"] = 2500 * table.iloc[:, 1] + 3e4 * table["Garden"] + rng.normal(9e4, 2e4, 150)
    table.loc[[3, 50, 51], "Rooms"] = None
    table.loc[[5, 20, 60, 90, 120], "District"] = ["Airport", "Docks", "Farm", "Hill", "Mill"]
    table.to_excel(folder / "houses.xlsx", index=False)
    return dict(
        path=folder / "houses.xlsx",
        target="Price",
        features=list(table)[:-1],
        units={"Price": "€", "Heating": "category"},
        gap_labels=["NA"],
    )


def peas(folder):
    """Nothing but a category whose capitals matter, and no noise at all."""
    path = folder / "peas.csv"
    path.write_text("genotype,height\n" + "AA,30\nAa,20\naa,10\n" * 4, encoding="utf-8")
    return dict(path=path, target="height", features=["genotype"], units={"genotype": "category"})


def test_the_field_sheet_holds_the_published_values(end):
    sheet, penguins = end["table"].copy(), load_dataset("penguins")
    sheet["Species"], sheet["Sex"] = sheet["Species"].str.title(), sheet["Sex"].str.lower()
    sheet.insert(7, "Year", sheet.pop("Year"))
    pd.testing.assert_frame_equal(sheet.set_axis(penguins.columns, axis=1), penguins)


def test_the_fit_agrees_with_exact_arithmetic(end):
    birds = load_dataset("penguins").dropna()
    columns = [birds.flipper_length_mm, birds.species == "Chinstrap", birds.species == "Gentoo"]
    columns += [birds.sex == "female", np.ones(333), birds.body_mass_g]
    Z = np.column_stack(columns).astype(int).astype(object)
    rows = (Z[:, :-1].T @ Z) * Fraction(1)
    for j in range(5):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    assert end["final"].coef == approx(rows[:4, -1].astype(float), rel=1e-10)


def test_only_the_chinstraps_bar_crosses_zero(run, end):
    bars = np.array(run.figures["estimates-figure"].axes[0].collections[0].get_segments())[:, :, 0]
    assert bars / end["steps"][:, None] == approx(end["ols"].conf_int()[:-1])
    assert (bars.prod(axis=1) < 0).tolist() == [False, True, False, False]


def test_test_rows_are_unseen_until_the_test(run, end):
    for cell_id in ["look-figure", "diagnose-figure", "each-residual-figure"]:
        assert len(run.figures[cell_id].axes[0].lines[0].get_xdata()) == 267
    dots = run.figures["test-figure"].axes[1].lines[0]
    assert dots.get_ydata().tolist() == end["y"][end["test"]].tolist()
    assert end["cautions"] == []


@pytest.mark.filterwarnings("error")
def test_a_dated_file_is_tested_on_its_latest_days(tmp_path, capsys):
    names = analyse(**shop(tmp_path))
    days = names["X"][:, 0]
    assert days[names["test"]].tolist() == list(range(63, 79))  # the one day of snow must stay
    assert names["terms"][3:] == ["Weather: rain against sun", "Weather: snow against sun"]
    assert abs(names["final"].coef[1] + 250) < names["margins"][1]
    assert names["same_slopes"] and names["same_ends"]
    printed = capsys.readouterr().out
    assert "Caution: Neighbouring" in printed and "high leverage: [1]" in printed


@pytest.mark.filterwarnings("error")
def test_five_rows_and_one_feature(tmp_path, capsys):
    names = analyse(**pendulum(tmp_path))
    assert names["final"].coef == approx([Fraction("1.61") / Fraction("0.4")])
    assert names["same_slopes"] and names["same_ends"]
    assert "Caution: With so few rows" in capsys.readouterr().out


@pytest.mark.filterwarnings("error")
def test_a_workbook_with_many_kinds_of_column(tmp_path):
    names = analyse(**houses(tmp_path))
    table, X = names["table"], names["X"]
    assert names["n"] == (table["Rooms"].notna() & (table["District"] != "NA")).sum()
    assert any("had gaps" in caution for caution in names["cautions"])
    assert names["source"].count("Heating") == 2
    one_offs = X[:, X.sum(axis=0) == 1].any(axis=1)
    assert set(np.flatnonzero(one_offs)) & set(names["order"][: names["n"] // 5])
    assert not names["test"][one_offs].any() and names["test"].sum() == names["n"] // 5
    assert names["same_slopes"] and names["same_ends"]


@pytest.mark.filterwarnings("error")
def test_a_perfect_fit_to_one_category(tmp_path):
    names = analyse(**peas(tmp_path))
    assert names["final"].coef == approx([-10, -20])
    assert all("so few" in caution for caution in names["cautions"])


def straight_line(folder, n, changes, **settings):
    """Analyse n noisy rows in time order, with some of their entries overwritten."""
    y = 50 + 2 * np.arange(n) + np.random.default_rng(0).normal(size=n)
    table = pd.DataFrame({"x (s)": np.arange(n), "y": y.round(2)})
    for place, value in changes.items():
        table.loc[place] = value
    table.to_csv(folder / "line.csv", index=False)
    settings = dict(target="y", features=["x (s)"], time_column="x (s)") | settings
    return analyse("report", lambda cell_id: None, path=folder / "line.csv", **settings)


@pytest.mark.parametrize("n, row, held_out", [(60, 57, True), (10, 3, False)])
def test_a_mistyped_row_is_named_wherever_it_falls(tmp_path, n, row, held_out):
    names = straight_line(tmp_path, n, {(row, "y"): 1640})
    assert names["test"][row] == held_out
    assert [caution for caution in names["cautions"] if caution.startswith("Row")] == [
        f"Row {row + 1} (y 1640) lies far from the fit. Check it."
    ]
    assert any("by far more" in caution for caution in names["cautions"]) == held_out


def test_the_check_for_far_rows_is_the_studentised_residual(end):
    studentised = end["ols"].get_influence().resid_studentized_external
    assert end["fall"] / end["noise_without"] == approx(studentised**2)


def test_a_number_can_stand_for_a_gap(tmp_path):
    changes = {(3, "y"): -999, (8, "x (s)"): -999}
    names = straight_line(tmp_path, 30, changes, gap_labels=[-999], units={"x (s)": "s"})
    assert names["n"] == 28 and names["final"].coef == approx([2], abs=0.1)
    assert list(names["shown"]) == ["x (s)"]


def test_the_example_of_a_new_bird_is_a_male_gentoo(end):
    birds = end["data"].query("Species == 'gentoo' and Sex == 'male' and `Flipper length` == 220")
    assert end["X"][end["data"].index.get_loc(birds.index[0])].tolist() == [220, 0, 1, 0]
    lower, upper = end["final"].prediction_interval([[220, 0, 1, 0]])
    assert lower[0] < birds["Body mass"].mean() < upper[0]


@pytest.mark.parametrize(
    "settings, message",
    [
        (dict(target="Y"), "There is no column 'Y'. Choose from ['y', 'a',"),
        (dict(features=["a", "bb"]), "There is no column 'bb'"),
        (dict(units={"Body mass": "g"}), "There is no column 'Body mass'"),
        (dict(time_column="when"), "There is no column 'when'"),
        (dict(time_column="name"), "'name' must hold dates or numbers"),
        (dict(features="a"), "features must be a list"),
        (dict(features=["a", "y"]), "'y' is named twice"),
        (dict(target="name"), "The target 'name' must hold numbers"),
        (dict(features=["same"]), "'same' has the same value"),
        (dict(features=["name"]), "'name' has 6 labels"),
        (dict(features=["a", "b", "total"]), "'total' can be made from the terms before it"),
        (dict(features=["rare"]), "Too few rows are complete"),
        (dict(features=["a", "b", "total", "c"]), "6 rows are too few to fit and test 5"),
    ],
)
def test_a_slip_gets_a_message_that_names_it(tmp_path, settings, message):
    table = pd.DataFrame({"y": [3, 1, 4, 1, 5, 9], "a": range(6), "b": [2, 7, 1, 8, 2, 8]})
    table = table.assign(total=table.a + table.b, c=table.a**2, same=1, name=list("pqrstu"))
    table.assign(rare=[1, 2] + [None] * 4).to_csv(tmp_path / "t.csv", index=False)
    settings = dict(path=tmp_path / "t.csv", target="y", features=["a"]) | settings
    with pytest.raises(ValueError, match=re.escape(message)):
        analyse(until="repeated", show=lambda cell_id: None, **settings)
