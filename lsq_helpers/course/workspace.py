"""A learner's own folder of lessons. Nothing in it is ever overwritten."""

import hashlib
import itertools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

from lsq_helpers.course.files import write_whole
from lsq_helpers.course.lessons import lesson_paths, lessons_folder, without_outputs

ORIGIN = "lsq_origin"  # The key, in a copy's metadata, of the lesson and version it came from.


class WorkspaceError(Exception):
    """The lessons cannot be copied to this folder."""


@dataclass
class Copied:
    """What a copy did, by file name. `behind` holds why `update` would write a new copy."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    behind: dict[str, str] = field(default_factory=dict)


def copy_lessons(folder: Path, update: bool = False) -> Copied:
    """Add the lessons that a folder lacks. With `update`, write changed ones beside the old."""
    _check_destination(folder)
    folder.mkdir(parents=True, exist_ok=True)
    versions = {path.name: _version_of_copy(path) for path in lesson_paths(folder)}
    copied = Copied()
    for lesson in lesson_paths():
        version, content = _handout(lesson)
        target = folder / lesson.name
        if not os.path.lexists(target):
            write_whole(target, content)
            copied.added.append(target.name)
        elif version in versions.values():  # Under any name: learners rename their files.
            continue
        elif update:
            target = _free_name(target)
            write_whole(target, content)
            copied.updated.append(target.name)
        elif versions.get(lesson.name):
            copied.behind[lesson.name] = "has changed since you copied it"
        else:
            copied.behind[lesson.name] = "is damaged, or is not a copy that this command made"
    _copy_companions(folder)
    return copied


def _check_destination(folder: Path) -> None:
    if not lesson_paths():
        raise WorkspaceError(f"There are no lessons in {lessons_folder()} to copy.")
    resolved = folder.resolve()
    for path in filter(Path.exists, [resolved, *resolved.parents]):
        if not path.is_dir():
            raise WorkspaceError(f"{path} is a file. Name a folder for the lessons.")
        if path.samefile(lessons_folder()):
            raise WorkspaceError(
                f"{path} holds the course's originals, which an update would replace. "
                "Name a folder outside it for your copies."
            )


def _handout(lesson: Path) -> tuple[str, bytes]:
    """Return a lesson's version, which only its cells' text decides, and a copy to hand out."""
    try:
        notebook = without_outputs(nbformat.read(lesson, as_version=4))
    except ValueError as error:
        raise WorkspaceError(f"The course's own {lesson} is damaged: {error}") from None
    cells = [[cell.cell_type, cell.source] for cell in notebook.cells]
    version = hashlib.sha256(json.dumps([lesson.name, cells]).encode()).hexdigest()[:12]
    notebook.metadata[ORIGIN] = {"lesson": lesson.name, "version": version}
    return version, f"{nbformat.writes(notebook)}\n".encode()


def _version_of_copy(path: Path) -> str | None:
    try:
        return json.loads(path.read_bytes())["metadata"][ORIGIN]["version"]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _free_name(taken: Path) -> Path:
    names = (taken.with_stem(f"{taken.stem}_v{number}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def _copy_companions(folder: Path) -> None:
    """Add what lies beside the lessons, such as a lecturer's exercises, data or pictures."""
    for source in lessons_folder().rglob("*"):
        relative = source.relative_to(lessons_folder())
        hidden = any(part.startswith((".", "__pycache__")) for part in relative.parts)
        if source.is_file() and not hidden and not os.path.lexists(folder / relative):
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / relative, source.read_bytes())
