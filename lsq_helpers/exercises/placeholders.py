"""Putting drawn numbers into a question's texts, whose single braces belong to LaTeX."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from lsq_helpers.exercises.values import describe

_PLACEHOLDER = re.compile(r"\{\{([+(]?)([A-Za-z_]\w*)\)?\}\}")


def filled(template: str, numbers: Mapping[str, Any]) -> str:
    """Replace {{b}} by the value, {{+b}} by "+ 3" or "- 3", and {{(b)}} by "3" or "(-3)"."""

    def written(found: re.Match[str]) -> str:
        form, text = found[1], _plain(numbers[found[2]])
        if not text.startswith("-"):
            return f"+ {text}" if form == "+" else text
        return {"+": f"- {text[1:]}", "(": f"({text})", "": text}[form]

    return _PLACEHOLDER.sub(written, template)


def _plain(value: Any) -> str:
    if isinstance(value, str):
        return value
    if np.ndim(value) == 2:
        rows = r" \\ ".join(" & ".join(map(_plain, row)) for row in value)
        return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
    return ", ".join(map(_plain, value)) if np.ndim(value) else describe(value)
