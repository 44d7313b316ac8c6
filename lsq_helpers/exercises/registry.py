"""The exercises by name, and the decorator that registers one."""

import difflib
import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from lsq_helpers.exercises import lessons
from lsq_helpers.exercises.definition import Draw, Exercise, Function, Judge
from lsq_helpers.language import N_, _

Solution = TypeVar("Solution", bound=Function)

SHIPPED: dict[str, Exercise] = {}
EXERCISES: dict[str, Exercise] = {}  # The same, with a lecturer's own added or in their place.
REPLACED = N_(
    'This notebook has an exercise "{name}" of its own, which replaces the one in {lesson}. '
    "The two keep separate progress."
)


class UnknownExercise(LookupError):
    """No exercise or lesson has the name that was asked for."""


def exercise(
    *,
    hints: Sequence[str],
    reasoning: str,
    mistakes: Mapping[str, Any] | None = None,
    cases: Sequence[tuple[Any, ...]] = (),
    parts: Sequence[str] = (),
    decimals: int | None = None,
    judge: Judge | None = None,
    optional: bool = False,
    arrays: bool = False,
    draw: Draw | None = None,
    question: str = "",
) -> Callable[[Solution], Solution]:
    """Register the decorated function as the solution of an exercise with the same name.

    If the function has parameters, the learner writes a function, which is tried on each tuple
    of arguments in `cases`. If it has none, the learner gives the value that it returns: numbers
    to `decimals` places, or the letter of a choice.

    `hints` (one to three) and `reasoning` are Markdown. `mistakes` maps a plain-text message to
    the wrong function or wrong value that earns it. `parts` names the items of a tuple result.
    Where many results are right, `judge(answer)` calls the answer as it likes and returns a
    message, or None to pass it. A lesson is finished without its `optional` exercises. With
    `arrays`, a loop passes and is told that the array form is yet to try.

    `draw(rng)` makes it a practice question, by returning named numbers. The solution and each
    mistake are then functions of those names, and the `question` and the other texts quote them
    as `{{name}}`.

    The exercise belongs to the lesson that its module names in `LESSON`. Registering a name again
    replaces the exercise.
    """

    def register(solve: Solution) -> Solution:
        entry = Exercise(
            name=solve.__name__,
            solve=solve,
            hints=tuple(map(inspect.cleandoc, [hints] if isinstance(hints, str) else hints)),
            reasoning=inspect.cleandoc(reasoning),
            mistakes=mistakes or {},
            cases=cases,
            parts=parts,
            decimals=decimals,
            judge=judge,
            lesson=getattr(solve, "__globals__", {}).get("LESSON"),
            shipped=str(solve.__module__).startswith(lessons.__name__),
            optional=optional,
            arrays=arrays,
            question=inspect.cleandoc(question),
            draw=draw,
        )
        if problem := _problem(entry):
            raise ValueError(problem.format(name=entry.name, count=len(entry.parameters)))
        if entry.shipped:
            SHIPPED[entry.name] = entry
        elif entry.name in SHIPPED:
            print(_(REPLACED).format(name=entry.name, lesson=SHIPPED[entry.name].lesson))
        EXERCISES[entry.name] = entry
        return solve

    return register


def lookup(name: object) -> Exercise:
    """Return the exercise with this name, or raise an error that suggests the nearest."""
    if not isinstance(name, str):
        raise UnknownExercise(_('Give the exercise\'s name first, in quotes: check("mse", mse).'))
    if name in EXERCISES:
        return EXERCISES[name]
    for path in sorted(Path().glob("*.py")):
        text = path.read_text(encoding="utf-8", errors="replace")
        if "exercise(" in text and f"def {name}(" in text and path.stem not in sys.modules:
            message = _('The exercise "{name}" is in {file}. Run `import {module}` first.')
            raise UnknownExercise(message.format(name=name, file=path.name, module=path.stem))
    if nearest := difflib.get_close_matches(name.strip().lower(), EXERCISES, n=1, cutoff=0.75):
        message = _('No exercise is called "{name}". Did you mean "{nearest}"?')
        raise UnknownExercise(message.format(name=name, nearest=nearest[0]))
    message = _(
        'No exercise is called "{name}". If it is in a file beside the notebook, such as '
        "my_exercises.py, run `import my_exercises` first."
    )
    raise UnknownExercise(message.format(name=name))


def every_exercise() -> list[Exercise]:
    """Return the course's exercises, replaced or not, and then a lecturer's own."""
    return [*SHIPPED.values(), *(entry for entry in EXERCISES.values() if not entry.shipped)]


def _problem(entry: Exercise) -> str | None:
    count = len(entry.parameters)
    if not 1 <= len(entry.hints) <= 3:
        return _("{name} needs one to three hints.")
    if entry.draw and not entry.question:
        return _("{name} draws its numbers, so it needs a question that quotes them.")
    if count and {len(c) if isinstance(c, tuple) else None for c in entry.cases} != {count}:
        return _("{name} needs cases: a list of tuples of {count} argument(s) each.")
    if (count or entry.draw) and not all(map(callable, entry.mistakes.values())):
        return _("Each mistake of {name} must map a message to a wrong function.")
    return None
