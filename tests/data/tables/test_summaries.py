"""Rows of totals and averages."""

import numpy as np
import pytest

from lsq_helpers.data.tables.layout.summaries import find_summaries

PUPILS = "name,hours,mark\nAnn,1,52\nBob,2,55\nCy,3,61\nDi,4,64\nEd,5,70\n"
MARKS = [52, 55, 61, 64, 70]


@pytest.mark.parametrize(
    "ending",
    [
        "Mean,3,60.4\nSD,1.58,7.16\n",
        "Mittelwert,3,60.4\n",
        "合计,15,302\n",
        "\nTotal,,302\n",
        "Keskiarvo,3,60.4\nHajonta,1.58,7.16\n",
        "Min,1,52\nMax,5,70\nMean,3,60.4\nSD,1.58,7.16\nn,5,5\n",
    ],
)
def test_statistics_below_the_data_are_left_out_and_named(read, capsys, ending):
    assert read(PUPILS + ending)["mark"] == MARKS
    assert "Left out as totals or averages" in capsys.readouterr().out


@pytest.mark.parametrize("ending", ["Keskiarvo,3,60.4\n", "Razem,15,302\n", ",15,302\n"])
def test_weaker_signs_make_a_question_whose_answers_work(read, ending):
    with pytest.raises(ValueError, match=r"skip_rows=\[7\].*keep_rows=\[7\]"):
        read(PUPILS + ending)
    assert read(PUPILS + ending, skip_rows=[7])["mark"] == MARKS
    assert len(read(PUPILS + ending, keep_rows=[7])["mark"]) == 6


@pytest.mark.parametrize("word", ["Subtotal", "North total", "Välisumma", ""])
@pytest.mark.parametrize("last", ["", "Kaikki,107,1244\n"])
def test_subtotals(read, word, last):
    text = f"shop,x,y\na,12,131\nb,17,208\n{word},29,339\nc,21,250\nd,26,301\ne,31,354\n"
    assert read(f"{text}{word},78,905\n{last}")["shop"] == list("abcde")


def test_a_label_among_numbers_and_a_total_on_top(load):
    table = load("x,y\n1,52\n2,55\n3,61\n4,64\n5,70\nGemiddeld,60.4\n")
    assert table["y"].tolist() == MARKS and (table.dtypes == "int64").all()
    text = "land,a,b\nWorld,1043,6120.5\nA,211,1200.1\nB,330,1900.2\nC,502,3020.2\n"
    assert load(text)["land"].tolist() == list("ABC")


def test_a_total_below_a_long_file(load):
    rows = "".join(f"p{i},{i},{i * i % 97}\n" for i in range(1500))
    total = f"Razem,{sum(range(1500))},{sum(i * i % 97 for i in range(1500))}\n"
    assert len(load(f"n,x,y\n{rows}{total}")) == 1500


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n10,20\n20,40\n30,60\n60,120\n",
        "n,dose,y\na,100,3.1\nb,200,4.7\nc,300,5.2\nd,600,9.9\n",
        "n,x\na,1\nb,1\nc,2\nd,3\ne,5\nf,8\n",
        "rating,x\nPoor,12\nAverage,25\nGood,41\nAverage,22\nPoor,9\nAverage,30\n",
        "firm,x,y\nShell,31,4.5\nTotal,22,3.9\nBP,27,4.1\n",
        PUPILS + "Max,5,70\n",
    ],
)
def test_data_that_only_resemble_a_summary(load, capsys, text):
    assert len(load(text)) == text.count("\n") - 1
    assert capsys.readouterr().out == ""


def test_random_tables_lose_no_row_and_are_seldom_questioned():
    rng = np.random.default_rng(0)
    questions = 0
    for _ in range(200):
        shape = rng.integers(1, 4), rng.integers(4, 30)
        numbers = rng.normal(rng.choice([0, 50]), 15, shape).round(rng.integers(0, 2))
        sure, doubtful = find_summaries(list(numbers), [], own_label=True)
        assert not sure
        questions += bool(doubtful)
    assert questions <= 2
