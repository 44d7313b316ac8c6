"""The checker, tried on exercises of a lecturer's own."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from IPython.utils.capture import capture_output

from lsq_helpers.exercises import check, exercise, hint, solution
from lsq_helpers.exercises.showing.views import rendered


@pytest.fixture(autouse=True)
def own_exercises():
    @exercise(
        cases=[(np.array([1.0, 2.0, 6.0]),), (np.array([4.0, -2.0]),)],
        mistakes={"You took off the sum.": lambda x: x - x.sum()},
        hints=["First.", "Second."],
        reasoning="The mean is the balance point.",
    )
    def centred(x: np.ndarray) -> np.ndarray:
        # Every entry moves alike.
        return x - x.mean()

    @exercise(decimals=2, parts=("w", "b"), hints=["Divide."], reasoning="Thirds.")
    def thirds():
        return 1 / 3, 5 / 3


def in_place(x):
    x -= x.mean()
    return x


@pytest.mark.parametrize(
    "answer",
    [
        lambda values: [v - sum(values) / len(values) for v in values],
        lambda x: tuple(Fraction(v) - Fraction(x.mean()) for v in x),
        lambda x, unused=0: (x - x.mean()).astype(np.float32),
    ],
)
def test_any_right_function_passes(answer):
    assert check("centred", answer).passed


@pytest.mark.parametrize(
    "answer, words",
    [
        (
            lambda x: x - x.sum(),
            "You took off the sum. For x = [1, 2, 6] the answer is [-2, -1, 3]",
        ),
        (lambda x: x.mean() - x, "sign"),
        (lambda x: 3 * (x - x.mean()), "always 3 times"),
        (lambda x: (x - x.mean()) * 1.001, "close"),
        (lambda x: x / 0, "nan or inf"),
        (lambda x: (x - x.mean())[:, None], "column"),
        (lambda x: x.mean(), "Yours is a single number"),
        (lambda x: "x", "text"),
        (lambda x: x.mean, "needs brackets"),
        (lambda x: x - x.mean, "needs brackets"),
        (lambda x: None, "`return` is missing"),
        (lambda x: print(x), "prints its result"),
        (lambda x: x ^ 2, "written **"),
        (lambda x: x[9], "count from 0"),
        (lambda x, w=2: wx, "write `w * x`"),  # noqa: F821
        (lambda x: x / n, "`len(a)` counts"),  # noqa: F821
        (lambda x: x - average, "Check the spelling"),  # noqa: F821
        (lambda x: x.abs(), "np.abs(a)"),
        (lambda x: x + np.random.default_rng(0), "not a number"),
        (lambda x: np.zeros(x), "whole number"),
        (lambda x: x + np.zeros(21), "sizes do not fit"),
        (lambda x: sys.exit(), "SystemExit"),
        (lambda x, y: x, "def centred(x):"),
        (np.zeros(3), "function itself"),
        (in_place, "changes its input `x`"),
    ],
)
def test_wrong_functions_are_explained(answer, words):
    verdict = check("centred", answer)
    assert not verdict.passed and words in verdict.message


def test_values_from_other_cells_are_named_only_when_the_answer_is_wrong():
    cells = {"np": np, "middle": 3.0, "mean": 3.0, "one": 1}
    message = check("centred", eval("lambda x: np.array(x) - middle + 0 * x.mean()", cells)).message
    assert "takes `middle` from outside" in message
    assert check("centred", eval("lambda x: one * x - x.mean()", cells)).passed
    assert "outside" not in check("centred", lambda x: np.abs(x)).message


def test_the_first_failing_case_is_explained_though_a_later_one_raises():
    assert "yours is [2, 3, 7]" in check("centred", lambda x: x + x[2] / 6).message


def test_an_answer_cannot_spoil_the_next_check():
    check("centred", in_place)
    assert "[1, 2, 6]" in check("centred", lambda x: x).message


@pytest.mark.parametrize("answer", [..., lambda x: ..., lambda x: x - ..., lambda x: (..., ...)])
def test_stubs_are_not_tried(answer):
    assert check("centred", answer).status == "not tried"


@pytest.mark.parametrize(
    "answer", [(0.33, 1.67), [0.333, 1.667], np.array([1, 5]) / 3, "０．３３，１．６７"]
)
def test_values_pass_at_the_precision_asked_for(answer):
    assert check("thirds", answer).passed


@pytest.mark.parametrize(
    "answer, words",
    [
        ((0.33, 1.66), "You have w right"),
        ((0.33, 1.66), "That is close"),
        ((0.34, 1.66), "2 decimal places"),
        ((1.67, 0.33), "wrong order"),
        ((0.3, 1.7), "rounded too far"),
        ((33.3, 166.7), "100 times"),
        (0.33, "2 values"),
        ((0.33, [1, 2]), "Look at b. The answer should be a single number"),
        (("0.33", "1.67"), "quotes"),
        (np.array([[0.33], [1.67]]), "is a column"),
    ],
)
def test_wrong_values_are_explained_without_giving_the_answer(answer, words):
    verdict = check("thirds", answer)
    assert not verdict.passed and words in verdict.message and "1.67" not in verdict.message


def test_choices_ignore_capitals_and_list_the_letters():
    assert check("same_load_twice", " (A) ").passed and check("same_load_twice", "（ａ）").passed
    assert '"a", "b", "c"' in check("same_load_twice", "none").message


def test_an_unknown_name_suggests_the_nearest(capsys):
    assert not check("centerd", 1).passed
    hint("centerd")
    solution("centerd")
    assert capsys.readouterr().out.count('Did you mean "centred"?') == 3
    assert "import my_exercises" in check("quite_another_thing", 1).message


def test_hints_come_one_at_a_time(capsys):
    hint("centred")
    assert "Second." not in capsys.readouterr().out
    hint("centred")
    hint("centred")
    assert capsys.readouterr().out.count("Second.") == 2


def test_a_solution_is_shown_as_a_learner_would_write_it(capsys):
    solution("centred")
    solution("thirds")
    shown = capsys.readouterr().out
    assert "def centred(x):\n    # Every entry moves alike.\n    return x - x.mean()\n" in shown
    assert "balance point" in shown and "thirds = (0.33, 1.67)" in shown


def test_a_count_must_be_whole():
    verdicts = [check("steps_to_a_thousandth", n) for n in (134.5, 135.4, 135, 135.0)]
    assert [verdict.passed for verdict in verdicts] == [False, False, True, True]
    assert "whole number" in verdicts[0].message


def test_a_mistake_has_one_name_whatever_its_numbers():
    twice, thrice = (check("centred", lambda x, k=k: k * (x - x.mean())) for k in (2, 3))
    assert twice.message != thrice.message and twice.mistake == thrice.mistake
    assert twice.exercise == "centred"
    assert check("centred", lambda x: x - x.sum()).mistake == "You took off the sum."
    assert check("centred", lambda x: x - x.mean()).mistake is None


def test_judging_needs_only_numpy():
    script = """
import subprocess
import sys
sys.modules.update(dict.fromkeys(["IPython", "pandas", "matplotlib", "scipy", "mistune"]))
from lsq_helpers.exercises import judge, registry
print(judge(registry.lookup("mse_by_hand"), 4.5).status)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("correct\n", "")


def test_a_wrong_verdict_folds_away_the_next_hint(shell):
    with capture_output() as captured:
        check("centred", lambda x: x)
        hint("centred")
        check("centred", lambda x: x)
    before, _, after = (output.data.get("text/html") for output in captured.outputs)
    assert before.count("<details") == 2 and "First." in before and " open" not in before
    assert "Second." in after and "First." not in after


def test_a_notebook_shows_the_verdict_once_and_as_text(shell):
    shell.user_ns["check"] = check
    with capture_output() as captured:
        shell.run_cell("check('thirds', '<b>x</b>')", store_history=True)
    [shown] = captured.outputs
    assert "&lt;b&gt;" in shown.data["text/html"] and "Not yet" not in captured.stdout


@pytest.mark.parametrize(
    "options, words",
    [
        (dict(hints=[], cases=[(1,)]), "one to three hints"),
        (dict(hints=["a"]), "needs cases"),
        (dict(hints=["a"], cases=[1]), "needs cases"),
        (dict(hints=["a"], cases=[(1,)], mistakes={"No.": 2}), "wrong function"),
    ],
)
def test_a_badly_described_exercise_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        exercise(reasoning="", **options)(lambda x: x)


def test_mathematics_may_run_over_the_end_of_a_line():
    assert "\\(a *b + c*\\)" in rendered("So $a *b +\nc*$.")
