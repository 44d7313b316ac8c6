"""The folder of lessons, which a build reads and never writes to."""

import hashlib
import os
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from lsq_helpers.course.files import files_under
from lsq_helpers.course.lessons import lesson_paths, read_notebook
from lsq_helpers.language import _
from lsq_helpers.publish.errors import BuildError, warn


class Source:
    """A folder's lessons, its Markdown pages, and all the files that a lesson might read."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            message = _("{folder} is not a folder. Give --from the folder of notebooks.")
            raise BuildError(message.format(folder=folder))
        self.folder = folder.resolve()
        self.lessons = [path for path in lesson_paths(self.folder) if not _skipped(path)]
        if not self.lessons:
            raise BuildError(_("{folder} holds no notebooks (.ipynb files).").format(folder=folder))
        self.pages = sorted(self.folder.glob("[!.]*.md"))
        self.files = files_under(self.folder)

    @cached_property
    def support_digest(self) -> str:
        """A digest of the modules and data that sit beside the notebooks."""
        support = (path for path in self.files if path.suffix not in (".ipynb", ".md"))
        return digest(self.folder, support)


def _skipped(path: Path) -> bool:
    """Pass over a notebook with nothing in it, such as a stray Untitled.ipynb."""
    if path.stat().st_size and any(cell.source.strip() for cell in read_notebook(path).cells):
        return False
    warn(_("{file} is empty, so it is not in the site.").format(file=path.name))
    return True


def digest(folder: Path, files: Iterable[Path]) -> str:
    """Return one digest of these files' contents and of their names within the folder."""
    total = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            total.update(os.fsencode(path.relative_to(folder)))
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()
