"""Learners' saved notebooks call these exercises, so each keeps its signature and its answers.

Each line of released.txt is a call of a solution and what it gives. To add the lines of new
exercises, run this file with Python.
"""

from pathlib import Path

import numpy as np
import pytest

from lsq_helpers.exercises.lessons.lesson_07 import Model
from lsq_helpers.exercises.registry import SHIPPED
from lsq_helpers.exercises.values import agree, describe

LIST = Path(__file__).with_name("released.txt")
NAMES = {"array": np.array, "nan": np.nan, "default_rng": np.random.default_rng, "Model": Model}
LINES = LIST.read_text(encoding="utf-8").splitlines()
UNLISTED = {n for n, e in SHIPPED.items() if not e.draw} - {line.split("(")[0] for line in LINES}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split("(")[0])
def test_a_released_exercise_gives_the_same_answer(line):
    call, released = line.split(" -> ")
    entry = SHIPPED[call.split("(")[0]]
    names = NAMES | {entry.name: entry.solve}
    assert agree(eval(call, names), eval(released, names), entry.decimals)
    assert list(eval(call, names | {entry.name: dict})) == entry.parameters


def test_every_exercise_is_listed():
    assert not UNLISTED


def spelt(value):
    if isinstance(value, np.random.Generator):
        return "default_rng(0)"
    if isinstance(value, Model):
        return f"Model({spelt(value.theta)})"
    if isinstance(value, np.ndarray):
        return f"array({value.tolist()})"
    if callable(value):
        return value.__name__
    return repr(value.item() if isinstance(value, np.generic) else value)


def new_lines(entry):
    for case in sorted(entry.cases, key=lambda case: len(str(list(map(spelt, case)))))[:2] or [()]:
        given = ", ".join(f"{n}={spelt(v)}" for n, v in zip(entry.parameters, case, strict=True))
        result = eval(f"solve({given})", NAMES | {"solve": entry.solve})
        yield f"{entry.name}({given}) -> {describe(result, entry.decimals, in_full=True)}"


if __name__ == "__main__":
    added = [line for name in SHIPPED if name in UNLISTED for line in new_lines(SHIPPED[name])]
    LIST.write_text("\n".join([*LINES, *added, ""]), encoding="utf-8")
