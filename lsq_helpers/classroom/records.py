"""What passes between the lecturer and a student: plain data, which reading never runs."""

import base64
import hashlib
import json
import unicodedata
import zlib
from functools import cache
from typing import Any

import numpy as np

from lsq_helpers.exercises.judging.attempt import Attempt
from lsq_helpers.exercises.judging.watch import Endless
from lsq_helpers.exercises.values import as_numbers, describe

HOMEWORK = "lsq_homework"  # The key in the notebook's metadata.
LONGEST_NAME = 100


def normalised(name: str) -> str:
    """Return a name without differences of case, spacing, width or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c)[0] not in "CZ")


def digest(*things: object) -> str:
    """Return a digest that is the same on every computer and in every version."""
    return hashlib.sha256(json.dumps(things).encode()).hexdigest()[:12]


def version_for(name: str, homework: str, number: int, versions: list[Any]) -> Any:
    """Return the version of a question that is this student's."""
    return versions[int(digest(homework, normalised(name), number), 16) % len(versions)]


def stub(number: int, question: dict[str, Any]) -> str:
    """Return a question's answer cell as it is handed out."""
    if parameters := ", ".join(question["parameters"]):
        name = question["name"]
        return f"def {name}({parameters}):\n    return ...\n\n\nhomework.record({number}, {name})"
    return f"answer_{number} = ...\n\nhomework.record({number}, answer_{number})"


def cell_digest(source: str) -> str:
    """Return a digest of a cell that an editor's tidying of spaces does not change."""
    return digest("".join(source.split()))


def packed(data: object) -> str:
    """Return JSON data as one compressed line."""
    return base64.b64encode(zlib.compress(json.dumps(data).encode(), 9)).decode()


def unpacked(line: str) -> Any:
    """Undo `packed`."""
    return json.loads(zlib.decompress(base64.b64decode(line)))


def encoded(value: Any, strict: bool = False) -> Any:
    """Return a value as JSON data. What JSON cannot hold is described, or if `strict` refused."""
    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        value = value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        items = [encoded(item, strict) for item in value]
        return {"tuple": items} if isinstance(value, tuple) else items
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuU":
        return {"array": value.tolist()}
    if strict and not (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        raise TypeError(type(value).__name__)
    numbers = as_numbers(value)
    return describe(value) if numbers is None else {"array": numbers.tolist()}


def decoded(data: Any) -> Any:
    """Undo `encoded`."""
    if isinstance(data, list):
        return [decoded(item) for item in data]
    if not isinstance(data, dict):
        return data
    return tuple(decoded(data["tuple"])) if "tuple" in data else np.array(data["array"])


def encoded_attempt(tried: Attempt, strict: bool = False) -> dict[str, Any]:
    """Return what came of a call as JSON data."""
    error = tried.error and [type(tried.error).__name__, str(tried.error)[:300]]
    result = encoded(tried.result, strict)
    return {"result": result, "error": error, "printed": tried.printed, "changed": tried.changed}


def decoded_attempt(data: dict[str, Any]) -> Attempt:
    """Undo `encoded_attempt`."""
    error = data["error"] and _error_named(data["error"][0])(str(data["error"][1]))
    return Attempt(decoded(data["result"]), error, str(data["printed"]), data["changed"])


@cache
def _error_named(name: str) -> type[BaseException]:
    return Endless if name == Endless.__name__ else type(name, (Exception,), {})
