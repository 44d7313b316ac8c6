import itertools
import linecache
import textwrap

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from lsq_helpers.exercises import registry
from lsq_helpers.exercises.remembering import record
from lsq_helpers.exercises.showing import feedback, summary

_cell_numbers = itertools.count()


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    """Start as a new kernel does, and return a function that does so again."""

    def start():
        monkeypatch.setattr(record, "_current", record.Record())
        monkeypatch.setattr(feedback, "_hints_given", feedback.Counter())
        monkeypatch.setattr(summary, "lesson_in_hand", None)

    monkeypatch.setattr(registry, "EXERCISES", dict(registry.SHIPPED))
    start()
    return start


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A learner's own folder, as the working folder."""
    path = tmp_path / "my-course"
    path.mkdir()
    record.mark(path)
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


@pytest.fixture
def written():
    """Return a function that defines an exercise's answer from its body, as a cell would."""

    def define(name, body, **names):
        parameters = ", ".join(registry.lookup(name).parameters)
        source = f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}\n"
        cell, namespace = f"<cell {next(_cell_numbers)}>", {"np": np, **names}
        linecache.cache[cell] = (len(source), None, source.splitlines(True), cell)
        exec(compile(source, cell, "exec"), namespace)
        return namespace[name]

    return define
