"""A learner's record: one line of JSON for each thing that they did.

Lines are only ever added, so two open lessons cannot undo each other, and damage costs only the
lines that it touches. It names no path, so the folder can move.
"""

import functools
import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import get_type_hints

from lsq_helpers.exercises.definition import Exercise
from lsq_helpers.exercises.judging.verdict import Status
from lsq_helpers.exercises.registry import SHIPPED
from lsq_helpers.exercises.remembering.saved import saved_verdicts
from lsq_helpers.language import _

MARK = ".lsq-course"
_RANKS = {"not tried": 0, "wrong": 1, "correct": 2}


@dataclass(frozen=True)
class Event:
    """A verdict's status, or "asked", "missed" or "solved" for a practice question's `seed`.

    `place` is a verdict's lesson, or whatever asked the practice question.
    """

    what: str
    key: str
    place: str
    at: float
    seed: int = 0
    answer: str = ""


_FIELDS = get_type_hints(Event)


class Record:
    """What was done in a folder. It is written down only if `mark` has marked the folder."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._unwritten: list[Event] = []
        self.take_in_notebooks()

    def events(self) -> list[Event]:
        """Return everything that can be read, oldest first."""
        try:
            lines = self._file.read_bytes().splitlines() if self._file else []
        except OSError:
            lines = []
        return [*filter(None, map(_event, lines)), *self._unwritten]

    def statuses(self) -> dict[str, str]:
        """Return each exercise's best status, by key: nothing takes a success away."""
        verdicts = [event for event in self.events() if event.what in _RANKS]
        return {e.key: e.what for e in sorted(verdicts, key=lambda event: _RANKS[event.what])}

    def note(self, entry: Exercise, status: Status) -> None:
        """Keep a verdict, if it is the best so far or shows a move to another lesson."""
        lesson = entry.lesson or ""
        if self._is_news(entry.key, status, self.statuses()) or lesson not in ("", self.lesson()):
            self.add(Event(status, entry.key, lesson, time.time()))

    def lesson(self) -> str | None:
        """Return the lesson that was last worked on."""
        visits = [event for event in self.events() if event.what in _RANKS and event.place]
        return max(reversed(visits), key=lambda event: event.at).place if visits else None

    def take_in_notebooks(self) -> None:
        """Count the verdicts saved in the folder's notebooks that the record lacks."""
        known = self.statuses()
        for path in sorted(self.folder.glob("[!.]*.ipynb")) if self.folder else []:
            for key, status in saved_verdicts(path):
                if self._is_news(key, status, known):
                    known[key] = status
                    lesson = SHIPPED[key].lesson if key in SHIPPED else None
                    self.add(Event(status, key, lesson or "", path.stat().st_mtime))

    def add(self, event: Event) -> None:
        """Write an event down, or where that cannot be done, keep it until Python stops."""
        try:
            if self._file:
                with self._file.open("ab", buffering=0) as file:
                    # The line break comes first, to close a line that was cut short.
                    file.write(f"\n{json.dumps(asdict(event))}".encode())
                return
        except OSError as error:
            if not self._unwritten:
                print(_("Your progress could not be saved: {error}").format(error=error))
        self._unwritten.append(event)

    @property
    def _file(self) -> Path | None:
        marked = self.folder and (self.folder / MARK).is_dir()
        return self.folder / MARK / "progress.jsonl" if self.folder and marked else None

    @staticmethod
    def _is_news(key: str, status: str, known: dict[str, str]) -> bool:
        return _RANKS.get(status, 0) > _RANKS[known.get(key, "not tried")]


def mark(folder: Path) -> Record:
    """Make a folder a learner's own, so that progress made in it is saved there."""
    (folder / MARK).mkdir(exist_ok=True)
    return Record(folder)


def current() -> Record:
    """Return the working folder's record, if it is marked, and otherwise the one last used."""
    global _current
    if Path(MARK).is_dir() and (folder := Path.cwd()) != _current.folder:
        _current = Record(folder)
    return _current


@functools.lru_cache(maxsize=20_000)  # One check reads the record several times.
def _event(line: bytes) -> Event | None:
    try:
        fields = json.loads(line)
        return Event(**{name: kind(fields[name]) for name, kind in _FIELDS.items()})
    except (ValueError, LookupError, TypeError, OverflowError):
        return None


_current = Record()
