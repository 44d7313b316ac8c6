"""Setting a homework, and what a student sees of it."""

import json
from pathlib import Path

import pytest

from lsq_helpers.classroom import key, records
from lsq_helpers.classroom.assigning import assign
from lsq_helpers.course.errors import CourseError
from lsq_helpers.exercises import judge
from lsq_helpers.exercises.registry import SHIPPED


def said(notebook, place):
    return notebook.cells[place].outputs[0].data["text/plain"]


def test_the_notebook_holds_no_solution(week):
    text = Path("week.ipynb").read_text(encoding="utf-8")
    line = json.loads(text)["cells"][1]["source"][-1].split('"')[1]
    everything = text + json.dumps(records.unpacked(line))
    assert "What is the magic" in everything
    for secret in ["secret", "9876", "9877", ".mean()", "That is the total"]:
        assert secret not in everything


def test_numbers_follow_the_name_however_it_is_typed(hand_in):
    def questions(name):
        notebook = hand_in(name)
        return [said(notebook, place) for place in (4, 7, 10, 16)]

    assert questions("Zoë Li") == questions(" ＺOE\u0308  li\u200b") != questions("Zoe Li")


def test_a_student_hears_of_form_and_blanks_but_not_of_rightness(hand_in):
    wrong = hand_in("Ada", {1: "1234", 2: "5,75", 3: "...", 4: "0"})
    right = hand_in("Ada")
    assert said(wrong, 5).split(". ")[1:] == said(right, 5).split(". ")[1:]
    assert said(wrong, 14) == said(right, 14)
    assert "decimal point is a dot" in said(wrong, 8)
    assert said(wrong, -1).endswith(": 2, 3.")
    assert said(right, -1).startswith("Every answer is recorded")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cases=", "judge=print, cases=", "has a `judge`"),
        ('question="Write the mean size of `values`.",', "", "no words"),
        ("np.array([2.0, -10])", "print", "cannot be set"),
        ("import numpy", "import nowhere", "mine.py stopped"),
    ],
)
def test_an_exercise_that_cannot_be_homework_is_refused(old, new, cause):
    own = Path("own/mine.py")
    own.write_text(own.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(CourseError, match=cause):
        assign(["3"], Path("week.ipynb"), Path("own"))
    assert not Path("week.ipynb").exists()


def test_a_different_notebook_is_never_overwritten(week):
    assign(["3"], Path("week.ipynb"), Path("own"))
    with pytest.raises(CourseError, match="already exists"):
        assign(["4"], Path("week.ipynb"))


def test_the_key_gives_the_verdicts_that_practice_gives():
    for entry in (entry.drawn(0) for entry in SHIPPED.values() if entry.draw):
        question = json.loads(json.dumps(key.keyed(entry, "week")))
        for answer in [entry.solve(), *entry.mistakes.values()]:
            recorded = json.loads(json.dumps(records.encoded(answer)))
            assert key.judged(question, question["versions"][0], recorded) == judge(entry, answer)
