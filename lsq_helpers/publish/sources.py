"""The folder of lessons, which a build reads and never writes to."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers.course.lessons import lesson_paths
from lsq_helpers.publish.errors import BuildError
from lsq_helpers.publish.output import MANIFEST

MOST_FILES = 10_000
MOST_BYTES = 2 * 10**9


class Source:
    """A folder's lessons, its Markdown pages, and all the files that a lesson might read."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            raise BuildError(f"{folder} is not a folder. Give --from the folder of notebooks.")
        self.folder = folder.resolve()
        self.lessons = lesson_paths(self.folder)
        if not self.lessons:
            raise BuildError(f"{folder} holds no notebooks (.ipynb files).")
        self.pages = sorted(self.folder.glob("[!.]*.md"))
        self.files = files_under(self.folder)

    @cached_property
    def support_digest(self) -> str:
        """A digest of the modules and data that sit beside the notebooks."""
        support = (path for path in self.files if path.suffix not in (".ipynb", ".md"))
        return digest(self.folder, support)

    def copy_to(self, target: Path) -> None:
        """Make a copy for a lesson to run in."""
        for path in self.files:
            copy = target / path.relative_to(self.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def read_notebook(path: Path) -> NotebookNode:
    """Return the notebook in a file, or raise a BuildError that names the file."""
    try:
        return nbformat.reads(read_text(path), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise BuildError(f"{path.name} cannot be read as a notebook: {error}") from None


def read_text(path: Path) -> str:
    """Return a UTF-8 file's text, or raise a BuildError that names the file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BuildError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None


def files_under(folder: Path) -> list[Path]:
    """Return a folder's files, leaving out hidden ones, caches, environments and built sites."""
    files: list[Path] = []
    size = 0
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if _is_material(Path(parent, name))]
        found = [Path(parent, name) for name in names if not name.startswith(".")]
        found = [path for path in found if path.is_file()]
        files += found
        size += sum(path.stat().st_size for path in found)
        if len(files) > MOST_FILES or size > MOST_BYTES:
            raise BuildError(
                f"{folder} holds more than {MOST_FILES:,} files or {MOST_BYTES / 1e9:g} GB, and "
                "each lesson runs in a copy of it. Put the lessons in a folder of their own."
            )
    return sorted(files)


def digest(folder: Path, files: Iterable[Path]) -> str:
    """Return one digest of these files' contents and of their names within the folder."""
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(os.fsencode(path.relative_to(folder)))
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()


def _is_material(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules"):
        return False
    return not any((folder / sign).exists() for sign in (MANIFEST, "pyvenv.cfg", "conda-meta"))
