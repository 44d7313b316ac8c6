"""Exercises that tell the learner what went wrong, and remember what went right."""

import importlib
import pkgutil

from lsq_helpers.exercises import lessons
from lsq_helpers.exercises.judging.diagnosis import judge
from lsq_helpers.exercises.judging.verdict import Verdict, say
from lsq_helpers.exercises.registry import exercise
from lsq_helpers.exercises.showing.drills import practice, review
from lsq_helpers.exercises.showing.feedback import check, hint, solution
from lsq_helpers.exercises.showing.summary import progress

__all__ = [
    "Verdict",
    "check",
    "exercise",
    "hint",
    "judge",
    "practice",
    "progress",
    "review",
    "say",
    "solution",
]

for _module in pkgutil.iter_modules(lessons.__path__):
    importlib.import_module(f"{lessons.__name__}.{_module.name}")
