"""Time `lsq-course mark` beside `nbgrader autograde`, on the questions of lessons 3 and 6.

    python benchmarks/mark_speed.py [--students 120] [--nbgrader PATH] [--sample 5]

Install nbgrader and NumPy in an environment of their own, and give the path of its `nbgrader`.
It marks the first `--sample` students. Both times are of the whole command.
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat.v4 import new_code_cell, new_notebook, new_output
from timing import print_heading, print_row
from traitlets.config import Config

import lsq_helpers
from lsq_helpers.classroom import key, records
from lsq_helpers.classroom.assigning import assign
from lsq_helpers.course.store import METADATA
from lsq_helpers.exercises.values import describe


def answers(homework: key.Data, name: str) -> list[str]:
    """Return a student's answers as typed, about a third of them known mistakes."""
    rng, given = random.Random(name), []
    for number, question in enumerate(homework["questions"], 1):
        version = records.version_for(name, homework["id"], number, question["versions"])
        slip = rng.choice(version["mistakes"])[2]
        answer = records.decoded(slip if rng.random() < 1 / 3 else version["answer"])
        given.append(describe(answer, in_full=True))
    return given


def hand_in(handout: Path, name: str, given: list[str], path: Path) -> None:
    """Fill in the notebook, run it and save it."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"hist_file": ":memory:"}))
    notebook, typed = nbformat.read(handout, 4), iter(given)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source = cell.source.replace('sign("")', f"sign({name!r})")
        if "= ..." in cell.source:
            cell.source = cell.source.replace("...", next(typed))
        with capture_output() as shown:
            shell.run_cell(cell.source, store_history=True).raise_error()
        cell.outputs = [new_output("display_data", output.data) for output in shown.outputs]
    nbformat.write(notebook, path)


def for_nbgrader(homework: key.Data, given: list[str], path: Path) -> None:
    """Write the questions for nbgrader, which has one version of each for everyone."""

    def cell(name: str, source: str, **facts: object) -> nbformat.NotebookNode:
        facts = {"schema_version": 3, "grade_id": name, "locked": False, **facts}
        return new_code_cell(source, metadata={"nbgrader": facts})

    cells = [new_code_cell("from lsq_helpers.exercises import judge, registry")]
    for question, answer in zip(homework["questions"], given, strict=True):
        name = question["name"]
        test = f"assert judge(registry.lookup({name!r}).drawn(0), answer)"
        cells.append(cell(name, f"answer = {answer}", solution=True, grade=False))
        cells.append(cell(f"{name}_test", test, solution=False, grade=True, points=1))
    path.parent.mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)


def timed(*command: object) -> float:
    start = time.perf_counter()
    env = os.environ | {"PYTHONPATH": str(Path(lsq_helpers.__file__).parents[1])}
    env["PATH"] = os.pathsep.join([str(Path(str(command[0])).parent), *os.get_exec_path()])
    run = subprocess.run(list(map(str, command)), env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return time.perf_counter() - start


def main(students: int, nbgrader: Path | None, sample: int) -> None:
    handout, names = Path("week.ipynb"), [f"student{n}" for n in range(students)]
    assign(["3", "6"], handout)
    homework = json.loads(next(Path(key.KEYS).glob("*.json")).read_bytes())
    Path("in").mkdir()
    for name in names:
        hand_in(handout, name, answers(homework, name), Path("in", f"{name}.ipynb"))
    ours = timed(sys.executable, "-m", "lsq_helpers.cli", "mark", "in")
    with open("week-marks/marks.csv", encoding="utf-8-sig") as file:
        assert sum(bool(row["Total"]) for row in csv.DictReader(file)) == students
    print_heading("Command", "Students", "Seconds", "Seconds a student")
    print_row(["`lsq-course mark`", str(students), f"{ours:.1f}", f"{ours / students:.3f}"])
    if nbgrader:
        config = "c.ClearSolutions.enabled = False\n"
        Path("nbgrader_config.py").write_text(config, encoding="utf-8")
        for_nbgrader(homework, ["..."] * len(homework["questions"]), Path("source/week", handout))
        timed(nbgrader, "generate_assignment", "week")
        for name in (names := names[:sample]):
            for_nbgrader(
                homework, answers(homework, name), Path("submitted", name, "week", handout)
            )
        theirs, count = timed(nbgrader, "autograde", "week"), len(names)
        assert len(list(Path("autograded").rglob("*.ipynb"))) == count
        print_row(["`nbgrader autograde`", str(count), f"{theirs:.1f}", f"{theirs / count:.3f}"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--nbgrader", type=lambda text: Path(text).absolute())
    parser.add_argument("--sample", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        main(**vars(options))
