"""Slips of Python, which are explained for every exercise alike."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from lsq_helpers.exercises import check, exercise
from lsq_helpers.exercises.judging import watch

POINTS = "x1, y1 = p\nx2, y2 = q\n"
LOOP = "total = 0\nfor i in range(len(x)):\n    total += (y[i] - w * x[i] - b) ** 2\n"
CONVERT = "\nreturn w / x.std(), b - w / x.std() * x.mean()"


def descend(x, y, learning_rate, steps):
    return [(0, 0), (1, 1), tuple(np.polyfit(x, y, 1))]


@pytest.mark.parametrize(
    "name, body, words",
    [
        ("matrix_mse", "return np.mean((y - A * theta) ** 2)", "entry by entry"),
        ("solve_normal_equations", "return np.linalg.solve(A.T * A, A.T * y)", "needs @"),
        ("solve_normal_equations", "return np.linalg.solve(A.T @ y, A.T @ A)", "wrong order"),
        ("matrix_gradient", "return 2 / len(y) * A.T(A @ theta - y)", "needs @ before"),
        ("matrix_gradient", "r = y - A @ theta\nreturn -2 / len(y) * A^T @ r", "`A.T`"),
        ("matrix_gradient", "return -2 / 4 * A.T @ (y - A @ theta)", "len("),
        ("matrix_gradient", "return -2 / len(y) * A @ (y - A @ theta)", ".T"),
        ("perpendicular_part", "return v - (a @ v / a @ a) * a", "round `a @ a`"),
        ("line_through", POINTS + "w = y2 - y1 / (x2 - x1)\nreturn w, y1 - w * x1", "rackets"),
        ("line_through", POINTS + "w = [y2 - y1] / [x2 - x1]\nreturn w, y1 - w * x1", "is a list"),
        ("train_line", "for i in steps:\n    pass", "range(n)"),
        ("descent_step", "dw, db = descend\nreturn dw, db", "does not run it"),
        ("mse", "misses = y - w * x - b\nreturn np.mean(r**2)", "`r` where you need `misses`"),
        ("design_matrix", "return np.column_stack([X, np.ones(X)])", "`len(X)`"),
        ("mse", "return descend.mean()", "does not run it"),
        ("design_matrix", "return np.column_stack(X, np.ones(len(X)))", "one list of arrays"),
        ("fit_standardised", "w, b = descend((x - x.mean()) / x.std(), y, 1, 9)" + CONVERT, "[-1]"),
        ("mse", "return np.mean((y + (w * x + b)) ** 2)", "sign is wrong in `y + (w * x + b)`"),
    ],
)
def test_a_slip_is_named(written, name, body, words):
    verdict = check(name, written(name, body, descend=descend))
    assert verdict.status == "wrong" and words in verdict.message, verdict.message


def test_only_the_brackets_that_stay_are_asked_for(written):
    @exercise(cases=[(4, 10), (5, 3)], hints="Shrink it.", reasoning="")
    def shrunk(n, total):
        return (n - 1) / n * total

    message = check("shrunk", written("shrunk", "return n - 1 / n * total")).message
    assert "round `n - 1`" in message and "`n - 1 / n`" not in message


def test_a_missing_self_is_named(written):
    @exercise(cases=[(SimpleNamespace(w=2), 3)], hints="Multiply.", reasoning="")
    def scaled(self, x):
        return self.w * x

    assert "`self.w`" in check("scaled", written("scaled", "return w * x", w=5)).message


def test_no_slip_is_claimed_when_mending_it_would_not_be_enough(written):
    message = check("matrix_gradient", written("matrix_gradient", "return A.T @ y / 4")).message
    assert "typed" not in message and "bracket" not in message


@pytest.mark.parametrize(
    "body, line",
    [
        ("r = y - w * x - b\nsquares = ...\nreturn squares.mean()", "squares = ..."),
        (LOOP + "return ...", "return ..."),
        ("total = 0\nfor i in range(len(x)):\n    ...\nreturn total", "..."),
    ],
)
def test_dots_that_are_left_are_pointed_out(written, body, line):
    verdict = check("mse", written("mse", body))
    assert verdict.status == "not tried" and f"The line `{line}` still" in verdict.message


def test_a_fresh_stub_is_met_calmly(written):
    assert check("mse", written("mse", "r = ...\nreturn r")).message.startswith("Not tried yet")


@pytest.mark.parametrize(
    "head, inside",
    [
        ("while True:", "pass"),
        ("while True: pass", ""),
        ("while i < len(x):", "print(x)"),
        ("while i < 1:", "kept.append([v for v in x])"),
        ("while i == 0:", "for j in range(50):\n        np.mean(x)"),
        ("while True:", "try:\n        float(i)\n    except:\n        pass"),
        ("for item in kept:", "kept.append(item)"),
    ],
)
def test_an_endless_loop_is_stopped_and_named(written, monkeypatch, capsys, head, inside):
    monkeypatch.setattr(watch, "MOST_LINES", 4000)
    tracer = sys.gettrace()
    verdict = check("mse", written("mse", f"i, kept = 0, [0]\n{head}\n    {inside}"))
    assert verdict.status == "wrong" and f"starts at the line `{head}`" in verdict.message
    assert len(capsys.readouterr().out) < 1000 and sys.gettrace() is tracer


def test_a_slow_endless_loop_is_stopped_by_the_clock(written, monkeypatch):
    monkeypatch.setattr(watch, "MOST_SECONDS", 0.1)
    answer = written("mse", "import time\nwhile True:\n    time.sleep(0.001)")
    assert "ran too long" in check("mse", answer).message


def test_a_loop_passes_where_arrays_were_asked_for_and_is_told_so(written):
    @exercise(cases=[(np.arange(3.0),), (np.ones(2),)], hints="Add.", reasoning="", arrays=True)
    def total(x):
        return x.sum()

    loop = written("total", "t = 0\nfor v in x:\n    t += v\nreturn t")
    for answer in (loop, lambda x: loop(x), lambda x: sum(v for v in x)):
        assert check("total", answer).passed and "yet to try" in check("total", answer).message
    assert check("total", written("total", "return np.sum(\n    x\n)")).message == "Correct."
