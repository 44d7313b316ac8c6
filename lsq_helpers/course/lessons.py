"""Where the lessons are, and how to hand one out."""

import copy
from pathlib import Path

from nbformat import NotebookNode

from lsq_helpers import outline


def lessons_folder() -> Path:
    """Return the shipped lessons: the package's copy in a wheel, notebooks/ in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "notebooks"
    return packaged if packaged.is_dir() else package.parent / "notebooks"


def lesson_paths(folder: Path | None = None) -> list[Path]:
    """Return the notebooks in a folder, by default the shipped ones, in teaching order."""
    paths = (folder or lessons_folder()).glob("[!.]*.ipynb")
    return sorted(paths, key=lambda path: outline.place(path.stem))


def without_outputs(notebook: NotebookNode) -> NotebookNode:
    """Return a copy of a notebook that looks as if it had never been run."""
    cleared = copy.deepcopy(notebook)
    for cell in cleared.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    return cleared
