"""Questions that draw their numbers, and practice and review, which ask them."""

import re

import numpy as np
import pytest

from lsq_helpers.exercises import check, exercise, practice, progress, registry, review, solution
from lsq_helpers.exercises.placeholders import filled

LESSON = "90_sums"


def two_numbers(rng):
    return dict(a=rng.integers(2, 99), b=rng.integers(0, 99))


@pytest.fixture(autouse=True)
def sums(folder):
    shared = dict(draw=two_numbers, hints="Start at {{a}}.", reasoning="It is {{answer}}.")

    @exercise(question="{{a}} + {{b}}?", mistakes={"Add {{b}}.": lambda a: a}, **shared)
    def adding(a, b):
        return a + b

    @exercise(question="{{a}} * {{b}}?", **shared)
    def multiplying(a, b):
        return a * b

    @exercise(hints="One.", reasoning="")
    def closing():
        return 1


@pytest.fixture
def ask(capsys):
    """Return a function that runs the cell, and gives its output and the sum that now stands."""

    def run(answer=..., cell=lambda answer: practice(90, answer=answer)):
        capsys.readouterr()
        cell(answer)
        shown = capsys.readouterr().out
        return shown, re.findall(r"\d+ [+*] \d+", shown)[-1]

    return run


def test_placeholders_leave_latex_alone():
    numbers = dict(a=np.int64(2), b=-3.0, v=np.array([1, 2]), M=np.eye(2))
    assert filled(r"\frac{{{a}}}{b} {{+a}} {{+b}} {{(b)}} {{(a)}}; {{v}}", numbers) == (
        r"\frac{2}{b} + 2 - 3 (-3) 2; 1, 2"
    )
    assert filled("{{M}}", numbers) == r"\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}"


def test_numbers_are_redrawn_until_no_mistake_gives_the_answer():
    drill = registry.lookup("adding")
    assert all(drill.drawn(seed).numbers["b"] for seed in range(500))
    assert drill.drawn(7).numbers == drill.drawn(7).numbers != drill.drawn(8).numbers


def test_a_mistake_that_is_always_right_is_refused():
    @exercise(
        draw=two_numbers, question="?", mistakes={"No.": lambda a: a}, hints="?", reasoning=""
    )
    def first(a):
        return a

    with pytest.raises(ValueError, match='"first" from "No."'):
        registry.lookup("first").drawn(0)


def test_a_question_stays_through_a_restart_and_a_wrong_answer(ask, restart):
    _, question = ask()
    restart()
    a, _, b = question.split()
    shown, again = ask(int(a))
    assert f"Add {b}." in shown and again == question
    shown, following = ask(eval(question))
    assert "right the first time" in shown and "*" in following


def test_three_first_tries_in_a_row_are_mastery_which_run_all_does_not_spoil(ask, capsys):
    _, question = ask()
    for _ in range(5):
        answer = eval(question)
        _, question = ask(answer)
        assert "not counted" in ask(answer)[0]
    progress(90)
    shown = capsys.readouterr().out
    assert re.search(r"adding +practice: mastered\n +multiplying +practice: 2 of 3", shown)
    assert "1 of 2 skills mastered" in shown


def test_a_solution_has_the_current_numbers_and_ends_the_run(ask, capsys):
    _, question = ask()
    solution("adding")
    assert f"It is {eval(question)}." in capsys.readouterr().out
    assert "right the first time" in ask(eval(question))[0]


def test_review_takes_finished_lessons_and_the_weakest_question_first(ask, capsys):
    review()
    assert "nothing to review" in capsys.readouterr().out
    check("closing", 1)
    _, question = ask(eval(ask()[1]))
    ask(-1)
    _, question = ask(eval(question))
    ask(eval(question))
    _, question = ask(cell=review)
    assert "*" in question and "+" in ask(eval(question), cell=review)[1]


def test_an_unknown_lesson_is_named(capsys):
    practice(77)
    assert 'no lesson "77"' in capsys.readouterr().out
