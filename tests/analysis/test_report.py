import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lsq_helpers import analyse, interaction, log, polynomial
from lsq_helpers.data import load_dataset, load_table


def test_a_percent_column_is_read_per_percentage_point(tmp_path, words):
    rows = [f"{60 + k}%,{0.5 * k + 0.1 * (k % 3)}" for k in range(30)]
    (tmp_path / "a.csv").write_text("\n".join(["attended,mark", *rows]))
    result = analyse(load_table(tmp_path / "a.csv"), "mark", "attended", units={"mark": "points"})
    assert "60% to 89%) is higher by 1 percentage point" in words(result)
    assert "by +0.50" in words(result)


def test_logarithms_are_read_as_percentages(words):
    result = analyse(load_dataset("engel"), log("foodexp"), log("income"))
    assert f"higher by 10%, foodexp differs on average by {1.1**0.855897 - 1:+.2%}" in words(result)


def test_a_square_made_by_hand_is_one_curve(words):
    cars = load_dataset("auto_mpg")[["mpg", "horsepower"]]
    made = analyse(cars.assign(square=cars.horsepower**2), "mpg", ["square", "horsepower"])
    named = analyse(cars, "mpg", polynomial("horsepower", 2))
    assert words(made).split("From")[0] == words(named).split("From")[0]
    assert "follows a curve" in words(made) and "higher by" not in words(made)
    x, y = made.figures()[0].axes[0].lines[-1].get_data()
    assert y == approx(56.9000997 - 0.4661896 * x + 0.0012305 * x**2, abs=0.01)


@pytest.mark.parametrize("pair", [("flipper", "species"), ("species", "sex"), ("flipper", "year")])
def test_an_interaction_is_one_finding_and_one_figure(penguins, words, pair):
    result = analyse(penguins, "mass", interaction(*pair))
    assert str(result).split("\n\n")[0].count("\n- ") == 1
    key = result.figures()[0].axes[0].get_legend().get_texts()
    assert len(key) == penguins[pair[1]].nunique()


def test_names_stay_text(table, follow):
    name = '<b>$\\nonsense$ "a"</b>'
    table = table.assign(y=table.x**2 + table.z, k=[name, "b"] * 40).rename(columns={"x": name})
    result = analyse(table, "y", [name, "k"], units={name: "<i>"})
    assert "<b>" not in result._repr_html_() and "<i>" not in result._repr_html_()
    assert f"{name}^2" in follow(result, "bends", table=table).estimates.index
    for figure in analyse(table, "y", [interaction(name, "k"), "z"]).figures():
        figure.savefig(io.BytesIO(), format="raw")


def test_figures_are_drawn_only_when_asked_for_and_leave_no_trace(table):
    before = dict(plt.rcParams), plt.get_fignums()
    result = analyse(table.assign(x=pd.Timestamp(0) + pd.to_timedelta(table.x, "D")), "y", "x")
    fitted, residuals = result.figures()
    assert np.asarray(residuals.axes[0].lines[0].get_xdata()).dtype.kind == "M"
    assert (dict(plt.rcParams), plt.get_fignums()) == before
