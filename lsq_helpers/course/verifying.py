"""Checking that each lesson in a folder still prints what is stored in it."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from nbformat import NotebookNode

from lsq_helpers.course.commands import course_command, install_command
from lsq_helpers.course.editions import read_edition
from lsq_helpers.course.errors import CourseError
from lsq_helpers.course.files import copy_material
from lsq_helpers.course.running import CELL_SECONDS, kernel_environment
from lsq_helpers.language import _, ngettext

_MOST_KERNELS = 4
_PYTEST = [
    *("-P", "-m", "pytest", "-p", "nbval.plugin", "-p", "lsq_helpers.course.nbval_plugin"),
    *("--nbval", "--nbval-current-env", f"--nbval-cell-timeout={CELL_SECONDS}"),
    *("--noconftest", "--color=no", "--maxfail=3", "--disable-warnings", "-qq", "-rN"),
]


def verify(folder: Path) -> Iterator[str]:
    """Run every lesson under strict nbval and yield each outcome. Raise if any has failed."""
    if not find_spec("nbval"):
        message = _("Verifying needs nbval. Install it with:")
        raise CourseError(f"{message}\n\n    {install_command('verify')}")
    lessons = read_edition(folder)
    if unstored := [name for name, notebook in lessons.items() if not _is_stored(notebook)]:
        message = _(
            "These have cells with no stored outputs, so there is nothing to compare them with:"
            "\n\n    {files}\n\nStore the outputs, and read them to see that they are right:"
        ).format(files=", ".join(unstored))
        target = folder / unstored[0] if len(unstored) == 1 else folder
        raise CourseError(f"{message}\n\n    {course_command('store', str(target))}")
    failed = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_KERNELS)) as pool:
        runs = pool.map(_run_nbval, [folder / name for name in lessons])
        for name, run in zip(lessons, runs, strict=True):
            if run.returncode in (0, 5):  # 5 means that the lesson has no code.
                yield _("{file}: passed").format(file=name)
            else:
                failed.append(name)
                yield _("{file}: failed").format(file=name) + f"\n{run.stdout}"
    if failed:
        message = _(
            "These failed, or printed something other than what is stored:\n\n    {files}\n\n"
            "Mend them. Where the new output is the right one, store it:"
        ).format(files=", ".join(failed))
        commands = (course_command("store", str(folder / name)) for name in failed)
        raise CourseError("\n    ".join([f"{message}\n", *commands]))
    message = ngettext("{count} lesson passed.", "All {count} lessons passed.", len(lessons))
    yield message.format(count=len(lessons))


def _is_stored(notebook: NotebookNode) -> bool:
    """nbval passes a cell with no execution count, whatever it prints."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    return all(cell.get("execution_count") for cell in code)


def _run_nbval(lesson: Path) -> subprocess.CompletedProcess[str]:
    """Each lesson gets a copy of its own, as in `store`, so none sees what another wrote."""
    with tempfile.TemporaryDirectory(prefix="lsq-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        copy_material(lesson.parent, scratch / "lessons")
        (scratch / "pytest.ini").touch()  # The user's own settings could relax the comparison.
        ours = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTHONUTF8": "1"}
        return subprocess.run(
            [sys.executable, *_PYTEST, "-c", str(scratch / "pytest.ini"), "."],
            cwd=scratch / "lessons",
            # pytest takes brackets in a file's name for parameters, so it is not an argument.
            env=kernel_environment(scratch) | ours | {"LSQ_ONLY_LESSON": lesson.name},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
