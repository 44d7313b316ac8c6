"""The small functions that turn a column into a logarithm, a curve, labels or an interaction."""

import json
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple

from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.language import _

MAX_DEGREE = 6

Name = str | int


class Factor(NamedTuple):
    """One column as the model sees it."""

    column: Name
    logged: bool = False
    power: int = 1


Effect = tuple[Factor, ...]  # multiplied together


@dataclass(frozen=True, repr=False)
class Term:
    """A feature or a target. It shows itself as the code that makes it."""

    code: str
    effects: tuple[Effect, ...]
    functions: frozenset[str] = frozenset()  # what the code must import
    labelled: frozenset[Name] = frozenset()  # columns to be read as labels

    def __repr__(self) -> str:
        return self.code

    @property
    def factor(self) -> Factor:
        return self.effects[0][0]

    @property
    def columns(self) -> list[Name]:
        return list(dict.fromkeys(factor.column for effect in self.effects for factor in effect))


def log(column: Name) -> Term:
    """Use the natural logarithm of a column, as a feature or as the target."""
    name = _column_name(column, "log")
    return Term(f"log({literal(name)})", ((Factor(name, logged=True),),), frozenset({"log"}))


def category(column: Name) -> Term:
    """Use a column as labels, exactly as written, even if they are numbers."""
    name = _column_name(column, "category")
    code = f"category({literal(name)})"
    return Term(code, ((Factor(name),),), frozenset({"category"}), frozenset({name}))


def polynomial(column: Name | Term, degree: int = 2) -> Term:
    """Use a column, or its `log`, with its powers up to `degree`, as one curve."""
    base = as_term(column, "polynomial")
    if len(base.effects) > 1 or base.labelled:
        raise AnalysisError(_('polynomial takes one column, as in polynomial("age", 2).'))
    if not isinstance(degree, Integral) or not 1 <= degree <= MAX_DEGREE:
        message = _("The degree of a polynomial must be a whole number from 1 to {most}.")
        raise AnalysisError(message.format(most=MAX_DEGREE))
    powers = tuple((base.factor._replace(power=power),) for power in range(1, degree + 1))
    return Term(f"polynomial({base}, {degree})", powers, base.functions | {"polynomial"})


def interaction(*features: Name | Term) -> Term:
    """Use these features, and let the difference that goes with each depend on the others."""
    parts = [as_term(feature, "interaction") for feature in features]
    columns = [column for part in parts for column in part.columns]
    if len(parts) < 2 or len(set(columns)) < len(columns):
        raise AnalysisError(_('interaction takes different columns, as in interaction("a", "b").'))
    choices = product(*[[(), *part.effects] for part in reversed(parts)])
    effects = sorted((sum(reversed(choice), ()) for choice in choices), key=len)[1:]
    return Term(
        f"interaction({', '.join(part.code for part in parts)})",
        tuple(effects),
        frozenset({"interaction"}).union(*(part.functions for part in parts)),
        frozenset().union(*(part.labelled for part in parts)),
    )


def as_term(value: Any, setting: str) -> Term:
    """Return a term as it is, and anything else as the name of a column."""
    if isinstance(value, Term):
        return value
    name = _column_name(value, setting)
    return Term(literal(name), ((Factor(name),),))


def literal(value: Any) -> str:
    """Write a name, a number, or a list or dict of them, as Python code."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)


def _column_name(value: Any, setting: str) -> Name:
    if isinstance(value, str):
        return value
    if isinstance(value, Integral):
        return int(value)
    message = _('{setting} takes the name of a column in quotes, such as "height", not a {type}.')
    raise AnalysisError(message.format(setting=setting, type=type(value).__name__))
