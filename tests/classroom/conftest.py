"""A lecturer's folder with a homework in it, and students who answer it."""

import json
import sys
from contextlib import chdir
from pathlib import Path

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from lsq_helpers.classroom import key, records
from lsq_helpers.classroom.assigning import assign
from lsq_helpers.exercises import registry

OWN = """
import numpy as np
from lsq_helpers.exercises import exercise

@exercise(
    question="Write the mean size of `values`.",
    cases=[(np.array([1.0, -4, 7]),), (np.array([2.0, -10]),)],
    mistakes={"That is the total.": lambda values: abs(values).sum()},
    hints=["A secret hint."],
    reasoning="A secret reason.",
)
def mean_size(values):
    return abs(values).mean()

@exercise(
    draw=lambda rng: dict(n=rng.integers(3, 99)),
    question="What is the magic of {{n}}?",
    mistakes={"You gave {{n}} back.": lambda n: n},
    hints=["A secret hint."],
    reasoning="A secret reason.",
)
def magic(n):
    return 987654 + n
"""


@pytest.fixture(autouse=True)
def lecturer(tmp_path, monkeypatch):
    """Work in an empty folder, with few draws, and leave the course's exercises as they were."""
    monkeypatch.setattr(key, "DRAWS", 10)
    monkeypatch.setattr("sys.path", list(sys.path))
    before = dict(registry.EXERCISES)
    with chdir(tmp_path):
        Path("own").mkdir()
        Path("own/mine.py").write_text(OWN, encoding="utf-8")
        Path("in").mkdir()
        yield
    registry.EXERCISES.clear()
    registry.EXERCISES.update(before)


@pytest.fixture
def week(lecturer):
    """The key of week.ipynb: lesson 3's three questions, `mean_size` and `magic`."""
    assign(["3"], Path("week.ipynb"), Path("own"))
    return json.loads(next(Path(key.KEYS).glob("week-*.json")).read_bytes())


@pytest.fixture
def hand_in(week, monkeypatch):
    """Return a function that runs the notebook as a student, right but for `answers`."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it.
    shell = InteractiveShell.instance(config=Config(HistoryManager={"hist_file": ":memory:"}))

    def run(name, answers=None, file=None):
        notebook = nbformat.read("week.ipynb", 4)
        notebook.cells[2].source = f"homework.sign({name!r})"
        for number, question in enumerate(week["questions"], 1):
            version = records.version_for(name, week["id"], number, question["versions"])
            right = "abs(values).mean()" if question["cases"] else repr(version["answer"])
            cell = notebook.cells[2 + 3 * number]
            cell.source = cell.source.replace("...", (answers or {}).get(number, right))
        for cell in notebook.cells:
            if cell.cell_type == "code":
                with capture_output() as shown:
                    error = shell.run_cell(cell.source, store_history=True).error_in_exec
                new = nbformat.v4.new_output
                cell.outputs = [new("display_data", output.data) for output in shown.outputs]
                cell.outputs += [new("error", ename=type(error).__name__)] if error else []
        if file:
            nbformat.write(notebook, Path("in", file))
        return notebook

    yield run
    InteractiveShell.clear_instance()
