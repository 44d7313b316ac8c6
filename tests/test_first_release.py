"""Learners hold copies of the first release's lessons, which must work with today's helpers."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from lsq_helpers.course.lessons import read_notebook
from lsq_helpers.course.running import Run
from lsq_helpers.exercises.remembering.saved import CHECK, saved_verdicts

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
RELEASE = "e9949c5"
COPY_AND_PRINT_SOLUTIONS = """
import json, pathlib
from lsq_helpers.exercises.registry import EXERCISES
from lsq_helpers.workspace import copy_lessons
copy_lessons(pathlib.Path("copies"))
print(json.dumps({name: entry.code for name, entry in EXERCISES.items()}))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The folder that the release's own `copy` makes, and the release's own solutions."""
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    printed = subprocess.check_output([sys.executable, "-Ec", COPY_AND_PRINT_SOLUTIONS], cwd=folder)
    return folder / "copies", json.loads(printed)


def solved_cell(name, solutions):
    return f'{solutions[name]}\n\ncheck("{name}", {name})'


def answer(path, solutions):
    """Type these solutions over their stubs in a notebook, and return the exercises' names."""
    notebook, names = read_notebook(path), []
    for cell in notebook.cells:
        for name in CHECK.findall(cell.source) if cell.cell_type == "code" else []:
            if name in solutions:
                cell.source = solved_cell(name, solutions)
                names.append(name)
    nbformat.write(notebook, path)
    return names


@pytest.fixture
def mine(release, tmp_path):
    return shutil.copytree(release[0], tmp_path / "mine")


@pytest.mark.parametrize("number", range(1, 16))
def test_a_released_lesson_runs_and_its_right_answers_pass(release, mine, number):
    [path] = mine.glob(f"{number:02}_*.ipynb")
    notebook = read_notebook(path)
    # Each stub runs as it was handed out, and is then answered.
    for index, cell in reversed(list(enumerate(notebook.cells))):
        for name in CHECK.findall(cell.source) if cell.cell_type == "code" else []:
            solved = nbformat.v4.new_code_cell(solved_cell(name, release[1]))
            notebook.cells.insert(index + 1, solved)
    nbformat.write(Run(path, notebook).execute(), path)
    statuses = [status for _name, status in saved_verdicts(path)]
    assert len(statuses) >= 8
    assert statuses == ["not tried", "correct"] * (len(statuses) // 2)


def test_an_update_carries_every_answer_and_no_stub_and_says_so_briefly(release, mine, lsq_course):
    solutions = dict(list(release[1].items())[::2])
    answered = {path: answer(path, solutions) for path in mine.glob("*.ipynb")}
    assert sum(map(len, answered.values())) == len(solutions)
    before = {path: path.read_bytes() for path in answered}
    told = lsq_course("copy", mine).stdout
    assert "Lesson 14 has a correction" in told and len(told.splitlines()) < 20
    told = lsq_course("copy", mine, "--update").stdout
    assert len(told.splitlines()) < 35
    assert (mine / "reference.md").read_bytes() == (ROOT / "notebooks/reference.md").read_bytes()
    for path, names in answered.items():
        assert path.read_bytes() == before[path]
        new = path.with_stem(f"{path.stem}_v2")
        shipped = {cell.source for cell in read_notebook(ROOT / "notebooks" / path.name).cells}
        cells = read_notebook(new if new.exists() else path).cells
        theirs = {cell.source for cell in cells if cell.cell_type == "code"} - shipped
        assert theirs == {solved_cell(name, solutions) for name in names}
