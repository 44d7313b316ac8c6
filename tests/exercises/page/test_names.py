"""What an answer in a page can use, and what it cannot spoil."""

import pytest

from lsq_helpers.exercises.page.answers import Form
from lsq_helpers.exercises.page.names import LessonNames, Stopped, add_earlier_answers, run

STEPS = [
    {"cell": 0, "code": "import absent"},
    {"cell": 1, "code": "x = np.array([1, 2])\ndef total(): return x.sum()"},
    {"cell": 5, "code": "x = np.array([10, 20])"},
]


def test_each_answer_has_its_own_copy_of_the_names_above_it():
    lesson = LessonNames(STEPS)
    assert lesson.above(6)["total"]() == 30
    run("x[0] = 100", lesson.above(2))
    assert lesson.above(2)["total"]() == 3


def test_earlier_answers_can_be_called_and_leave_the_lesson_alone():
    names = LessonNames(STEPS).above(2)
    earlier = ["def one(): return 1\nx[0] = 50", "def (", "two = one() + 1", "unused = 0"]
    add_earlier_answers(names, earlier, "two + total()")
    assert names["two"] + names["total"]() == 5
    assert "unused" not in names


@pytest.mark.parametrize(
    "code, words",
    [
        ("y = 2x", "to multiply"),
        ("y = z", "use here: `np`, `x`, `total`"),
        ("import absent", "download the notebook"),
        ("y = ... + 1", "Replace each"),
        ("while True:\n    y = 1", "ran too long"),
    ],
)
def test_code_that_stops_gets_a_plain_sentence(code, words):
    with pytest.raises(Stopped) as stopped:
        run(code, LessonNames(STEPS).above(2), patience=0.01 if "while" in code else 2)
    assert words in stopped.value.args[0]


@pytest.mark.parametrize(
    "kind, boxes, code",
    [
        ("numbers", ["18/4", " "], "a = (18/4, ...)"),
        ("numbers", ["−１．５"], "a = -1.5"),
        ("numbers", [" "], "a = ..."),
        ("words", ['say "b"'], r'a = "say \"b\""'),
    ],
)
def test_boxes_become_the_notebooks_code(kind, boxes, code):
    assert Form(kind, "a", stub="a = ...", checked="a").code(boxes) == code
