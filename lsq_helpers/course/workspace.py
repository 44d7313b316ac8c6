"""A learner's own folder of lessons. Nothing that they have written is ever overwritten."""

import itertools
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from lsq_helpers.course.carrying import Carried, carry
from lsq_helpers.course.corrections import CORRECTIONS
from lsq_helpers.course.editions import follow, followed_by, read_edition, refuse_homework
from lsq_helpers.course.errors import CourseError
from lsq_helpers.course.files import files_under, write_whole
from lsq_helpers.course.lessons import (
    as_bytes,
    lesson_paths,
    lessons_folder,
    without_outputs,
)
from lsq_helpers.course.origins import (
    ORIGIN,
    Copy,
    copies_in,
    file_fingerprint,
    fingerprints,
    first_release,
    version_of,
)
from lsq_helpers.exercises.remembering.record import MARK, mark
from lsq_helpers.language import _


@dataclass
class Copied:
    """What a copy did and found, by file name."""

    added: list[str] = field(default_factory=list)
    updated: dict[str, Carried] = field(default_factory=dict)  # Written beside the old.
    replaced: list[str] = field(default_factory=list)  # Files beside the lessons, never edited.
    kept: list[str] = field(default_factory=list)  # Such files that both sides have changed.
    behind: list[str] = field(default_factory=list)  # An update would bring a new version.
    damaged: list[str] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)
    unreachable: Path | None = None  # The folder's edition, if it could not be found.
    newest: dict[str, str] = field(default_factory=dict, compare=False)  # Each lesson's copy.


def copy_lessons(folder: Path, update: bool = False, source: Path | None = None) -> Copied:
    """Add the lessons that a folder lacks. With `update`, write changed ones beside the old.

    They come from `source`, or else from where they came last time, or else from the course.
    """
    edition = source or followed_by(folder)
    if edition and not source and not lesson_paths(edition):
        return _without_edition(folder, edition, update)
    source = edition or lessons_folder()
    lessons = read_edition(source)
    files = files_under(source)
    refuse_homework(files)
    companions = sorted(set(files) - set(lesson_paths(source)))
    _check_destination(folder, source)
    folder.mkdir(parents=True, exist_ok=True)
    mark(folder)
    follow(folder, None if source.samefile(lessons_folder()) else source)
    held = copies_in(folder)
    copied = Copied()
    handouts = {}
    for name, lesson in lessons.items():
        notebook = without_outputs(lesson)
        version, copies = version_of(name, notebook), held[name]
        sound = [copy for copy in copies if copy.version]
        current = [copy for copy in sound if copy.version == version]
        newest = max(current or sound, key=lambda copy: copy.age, default=None)
        copied.newest[name] = newest.path.name if newest else name
        if not os.path.lexists(folder / name):
            copied.added.append(name)
            handouts[name] = name, version, notebook
            if not (current and newest and newest.age[0]):  # Work in a `_v2` stays the newest.
                copied.newest[name] = name
        elif not current:
            included = max((copy.corrections for copy in copies), default=0)
            copied.corrections += CORRECTIONS.get(name, [])[included : _corrections(name, lesson)]
            if update:
                copied.newest[name] = _next_name(folder / name, copies)
                handouts[copied.newest[name]] = name, version, notebook
            else:
                (copied.behind if sound else copied.damaged).append(name)
    for target, (name, version, notebook) in handouts.items():
        _label(notebook, name, version, copied.newest)
        if target != name:
            copied.updated[target] = carry(held[name], notebook)
        write_whole(folder / target, as_bytes(notebook))
    _copy_companions(source, companions, folder, update, copied)
    return copied


def _without_edition(folder: Path, edition: Path, update: bool) -> Copied:
    """Let a student work on when the memory stick or the shared drive is out of reach."""
    if update or not lesson_paths(folder):
        message = _("Your lessons came from {folder}, which cannot be found. Name it with --from.")
        raise CourseError(message.format(folder=edition))
    held = {name: max(copies, key=lambda c: c.age) for name, copies in copies_in(folder).items()}
    return Copied(unreachable=edition, newest={name: c.path.name for name, c in held.items()})


def _corrections(name: str, lesson: NotebookNode) -> int:
    """An edition made from an earlier copy includes only the corrections that the copy did."""
    if origin := lesson.metadata.get(ORIGIN):
        return origin.get("corrections", 0)
    return len(CORRECTIONS.get(name, []))


def _check_destination(folder: Path, source: Path) -> None:
    resolved = folder.resolve()
    for path in filter(Path.exists, [resolved, *resolved.parents]):
        if not path.is_dir():
            raise CourseError(
                _("{path} is a file. Name a folder for the lessons.").format(path=path)
            )
        if path.samefile(source) or path.samefile(lessons_folder()):
            message = _(
                "{path} holds the course's originals, which an update would replace. "
                "Name a folder outside it for your copies."
            )
            raise CourseError(message.format(path=path))


def _label(notebook: NotebookNode, name: str, version: str, newest: dict[str, str]) -> None:
    """Point a new copy's links at the other lessons' newest copies, and record its origin."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            for lesson, copy in newest.items():
                cell.source = cell.source.replace(f"]({lesson}", f"]({quote(copy)}")
    notebook.metadata[ORIGIN] = {
        "lesson": name,
        "version": version,
        "cells": fingerprints(notebook),
        "corrections": _corrections(name, notebook),
    }


def _next_name(taken: Path, copies: list[Copy]) -> str:
    last = max([1, *(copy.age[0] for copy in copies)])
    paths = (taken.with_stem(f"{taken.stem}_v{number}") for number in itertools.count(last + 1))
    return next(path.name for path in paths if not os.path.lexists(path))


def _copy_companions(
    origin: Path, companions: list[Path], folder: Path, update: bool, copied: Copied
) -> None:
    """Bring what lies beside the lessons, such as reference.md or a lecturer's exercises."""
    ledger = folder / MARK / "delivered.json"
    try:
        recorded = dict(json.loads(ledger.read_bytes()))
    except (OSError, ValueError, TypeError):
        recorded = {}
    delivered = first_release()["files"] | recorded
    for source in companions:
        name = source.relative_to(origin).as_posix()
        target, ours = folder / name, file_fingerprint(source)
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, source.read_bytes())
        elif (theirs := target.is_file() and file_fingerprint(target)) != ours:
            if theirs != delivered.get(name):
                if update and ours != delivered.get(name):
                    copied.kept.append(name)
                continue
            if not update:
                copied.behind.append(name)
                continue
            write_whole(target, source.read_bytes())
            copied.replaced.append(name)
        delivered[name] = ours
    if delivered != recorded:
        write_whole(ledger, json.dumps(delivered).encode())
