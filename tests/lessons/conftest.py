"""Runs a lesson in this process with its solutions pasted in, so that tests can look inside."""

import builtins
import contextlib
import copy
import functools
import io
import re
from dataclasses import dataclass, field

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from lsq_helpers.course.lessons import lesson_paths
from lsq_helpers.exercises import check
from lsq_helpers.exercises.registry import lookup
from lsq_helpers.plots import Explorer
from lsq_helpers.publish.running.kernel import is_plain

CHECK = re.compile(r'^check\(\s*"(\w+)",\s*\1,?\s*\)$', re.MULTILINE)
WORKING_NAMES = {"w", "b", "n", "residuals", "predicted"}
NOT_IN_A_PAGE = ("pandas", "scipy", "matplotlib", "sklearn", "statsmodels", "dask")


@dataclass
class Run:
    """What each cell left behind, by cell id, and each exercise's verdicts, by name."""

    names: dict = field(default_factory=dict)
    figures: dict = field(default_factory=dict)
    explorers: dict = field(default_factory=dict)
    stub_verdicts: dict = field(default_factory=dict)
    solution_verdicts: dict = field(default_factory=dict)
    questions: dict = field(default_factory=dict)  # Each exercise's cell id, in order.
    spoiled: dict = field(default_factory=dict)  # (cell id, name): the question that overwrote it.
    from_drawings: dict = field(default_factory=dict)  # (cell id, name): the cell that made it.
    needs_more_than_numpy: dict = field(default_factory=dict)  # Cell id: what went wrong.


class Names(dict):
    """A lesson's names, which notes every use of one that a reader or a drawing overwrote.

    The old value is handed out all the same, so that one run finds all such uses.
    """

    def __init__(self, run):
        super().__init__(__name__="__main__")
        self.run, self.cell = run, None
        self.assigned, self.overwritten, self.drawn = set(), {}, {}

    def __setitem__(self, name, value):
        self.assigned.add(name)
        self.overwritten.pop(name, None)
        self.drawn.pop(name, None)
        super().__setitem__(name, value)

    def __getitem__(self, name):
        value = super().__getitem__(name)
        if self.cell and name in self.overwritten:
            self.run.spoiled[self.cell.id, name] = self.overwritten[name]
        if self.cell and name in self.drawn and not {"drawing", "reveal"} & tags(self.cell):
            self.run.from_drawings[self.cell.id, name] = self.drawn[name]
        return value


def tags(cell):
    return set(cell.metadata.get("tags", []))


def run_cell(cell, names, run, patch):
    patch.setattr(plt, "show", lambda: run.figures.update({cell.id: plt.gcf()}))
    patch.setattr(
        "lsq_helpers.plots.explorer.Explorer",
        lambda *given: run.explorers.setdefault(cell.id, Explorer(*given)),
    )
    names.cell, names.assigned = cell, set()
    exec(compile(cell.source, f"<cell {cell.id}>", "exec"), names)
    plt.close("all")
    if "drawing" in tags(cell):
        names.drawn |= dict.fromkeys(names.assigned, cell.id)
    for name in CHECK.findall(cell.source):
        run.questions[name] = cell.id
        run.stub_verdicts[name] = check(name, names[name])
        exec(lookup(name).code, names)
        # Taking the answer away makes any later cell that depends on it fail.
        run.solution_verdicts[name] = check(name, names.pop(name))
    if cell.id in run.questions.values():
        invited = cell.metadata.get("lsq", {}).get("invites", [])
        names.overwritten |= dict.fromkeys({*WORKING_NAMES, *invited, *names.assigned}, cell.id)
    run.names[cell.id] = dict(names)
    names.cell = None


@contextlib.contextmanager
def numpy_alone():
    real = builtins.__import__

    def guarded(name, globals=None, locals=None, fromlist=(), level=0):
        if name.split(".")[0] in NOT_IN_A_PAGE or "plots" in [*name.split("."), *(fromlist or ())]:
            raise ImportError(f"a web page has no {name}")
        return real(name, globals, locals, fromlist, level)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builtins, "__import__", guarded)
        yield


def run_in_page(cell, names, page, run):
    """Do with a cell what a web page would, which has NumPy and the `given` and `data` cells."""
    if "data" in tags(cell):
        left = {name: names.get(name) for name in names.assigned}
        page |= copy.deepcopy({name: value for name, value in left.items() if is_plain(value)})
        return
    try:
        with numpy_alone():
            if "given" in tags(cell):
                exec(cell.source, page)
            for name in CHECK.findall(cell.source):
                working = page | {"check": lambda name, answer: None}
                exec(cell.source, working)
                exec(lookup(name).code, working)
                verdict = check(name, working[name])
                assert verdict.passed, verdict.message
    except Exception as error:
        run.needs_more_than_numpy[cell.id] = f"{type(error).__name__}: {error}"


@pytest.fixture(scope="session")
def run_lesson(tmp_path_factory):
    """Return a function from the start of a lesson's file name, such as "03", to its Run."""

    @functools.cache
    def run_path(path):
        run = Run()
        names, page = Names(run), {"__name__": "__main__", "np": np}
        plt.switch_backend("agg")
        with (
            pytest.MonkeyPatch.context() as patch,
            matplotlib.rc_context(),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            patch.chdir(tmp_path_factory.mktemp(path.stem))
            cells = [c for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]
            for cell in cells:
                try:
                    run_cell(cell, names, run, patch)
                except Exception as error:  # Returned, so that the lesson is not run again.
                    error.add_note(f"It was raised by the cell {cell.id} of {path.name}.")
                    return error
                run_in_page(cell, names, page, run)
        # A reader may scroll back to an explorer after any later question.
        for cell in cells:
            if cell.id in run.explorers:
                names.cell = cell
                run.explorers[cell.id].picture()
        names.cell = None
        return run

    def run_of(start):
        run = run_path(next(path for path in lesson_paths() if path.name.startswith(start)))
        if isinstance(run, Exception):
            raise run
        return run

    return run_of
