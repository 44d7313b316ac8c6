"""Calling a learner's function so that nothing it does can spoil the notebook."""

import contextlib
import copy
import inspect
import io
import warnings
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lsq_helpers.exercises.definition import Function
from lsq_helpers.exercises.judging.watch import Endless, Watch
from lsq_helpers.exercises.values import agree, as_numbers, is_blank

Case = tuple[Any, ...]
_MOST_PRINTED = 300


@dataclass
class Attempt:
    """What came of one call."""

    result: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: list[int] = field(default_factory=list)
    looped: bool = False

    @property
    def unfinished(self) -> bool:
        """True if the stub's dots are still in the result, or were tripped over."""
        return is_blank(self.result) or "ellipsis" in str(self.error).lower()

    def gave(self, expected: Any, decimals: int | None) -> bool:
        """Say whether the call gave this result and left its inputs alone."""
        return not self.changed and agree(self.result, expected, decimals)


class Recorded:
    """Stands in for a function that was tried elsewhere, on these cases."""

    def __init__(self, signature: inspect.Signature, cases: list[Case], tries: list[Attempt]):
        self.__signature__ = signature
        self._tries = list(zip(cases, tries, strict=True))

    def __call__(self, case: Case) -> Attempt:
        return next(tried for known, tried in self._tries if known is case)


class _Opening(io.StringIO):
    """Keeps only the start of what is printed."""

    def write(self, text: str) -> int:
        super().write(text[: _MOST_PRINTED - self.tell()])
        return len(text)


def attempt(function: Function, arguments: Case, watch: Watch | None = None) -> Attempt:
    """Call a function on copies of the arguments, keeping its errors and output to ourselves."""
    if isinstance(function, Recorded):
        return function(arguments)
    copies = copy.deepcopy(arguments)
    outcome, output = Attempt(), _Opening()
    with contextlib.redirect_stdout(output), warnings.catch_warnings(action="ignore"):
        try:
            with watch or contextlib.nullcontext():
                outcome.result = function(*copies)
        except (Exception, SystemExit, Endless) as error:
            outcome.error = error
    outcome.printed = output.getvalue().strip()
    outcome.changed = [i for i, given in enumerate(copies) if _differs(arguments[i], given)]
    outcome.looped = bool(watch and watch.looped)
    return outcome


def _differs(before: Any, after: Any) -> bool:
    original, now = as_numbers(before), as_numbers(after)
    if original is None:
        return False
    return now is None or not np.array_equal(original, now, equal_nan=True)
