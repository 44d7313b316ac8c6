"""The verdicts that stand in a learner's saved notebooks."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lsq_helpers.exercises.definition import OWN
from lsq_helpers.exercises.registry import SHIPPED

VERDICT = "lsq_verdict"  # In an output's metadata: the exercise's key and the status.
CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*["'](\w+)["']""", re.MULTILINE)
_OPENINGS = {"Correct.": "correct", "Not yet.": "wrong", "Not tried yet.": "not tried"}


def saved_verdicts(path: Path) -> list[tuple[str, str]]:
    """Return the key and status of each verdict in a notebook; none if it is damaged."""
    try:
        notebook = json.loads(path.read_bytes())
        origin = notebook["metadata"].get("lsq_origin", {}).get("lesson", path.name)
        return [found for cell in notebook["cells"] for found in _in_cell(cell, origin)]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return []


def _in_cell(cell: dict[str, Any], origin: str) -> Iterator[tuple[str, str]]:
    unlabelled = []
    for output in cell.get("outputs", []):
        text = "".join(output.get("data", {}).get("text/plain", ""))
        if label := output.get("metadata", {}).get(VERDICT):
            yield str(label["key"]), str(label["status"])
        else:
            unlabelled += [status for start, status in _OPENINGS.items() if text.startswith(start)]
    # Copies of format 1 have no labels, so their verdicts are paired with the cell's checks.
    names = CHECK.findall("".join(cell["source"])) if unlabelled else []
    if len(names) == len(unlabelled):
        for name, status in zip(names, unlabelled, strict=True):
            ours = name in SHIPPED and origin.startswith(str(SHIPPED[name].lesson))
            yield name if ours else OWN + name, status
