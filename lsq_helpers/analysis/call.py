"""The settings of one call of `analyse`, and the code that repeats it with a change."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from types import FrameType
from typing import Any

import executing
import pandas as pd

from lsq_helpers.analysis.terms import Name, Term, literal

OPTIONS = ("group", "time", "sigma", "units", "gaps", "without", "hold_out")


@dataclass(frozen=True)
class Call:
    table: str  # the caller's own code for it
    target: Term
    features: list[Term]
    group: Name | None = None
    time: Name | None = None
    sigma: Name | None = None
    units: dict[Name, str] = field(default_factory=dict)
    gaps: list[Any] | dict[Name, list[Any]] | None = None
    without: list[Any] = field(default_factory=list)
    hold_out: bool = False

    @property
    def columns(self) -> list[Name]:
        """The features' columns, each once."""
        return list(dict.fromkeys(name for term in self.features for name in term.columns))

    @property
    def labelled(self) -> set[Name]:
        return {name for term in self.features for name in term.labelled}

    def gaps_in(self, name: Name) -> list[Any]:
        return self.gaps.get(name, []) if isinstance(self.gaps, dict) else self.gaps or []

    def code(self, **changes: Any) -> str:
        """Return two lines that run when pasted: the import, and this call with the changes."""
        call = replace(self, **changes)
        functions = {name for term in [call.target, *call.features] for name in term.functions}
        arguments = [call.table, call.target.code, literal(call.features)]
        for name in OPTIONS:
            value = getattr(call, name)
            if (
                value is not False
                and value is not None
                and (name == "gaps" or value not in ([], {}))
            ):
                arguments.append(f"{name}={literal(value)}")
        imports = ", ".join(["analyse", *sorted(functions)])
        return f"from lsq_helpers import {imports}\nanalyse({', '.join(arguments)})"


def swapped(features: Iterable[Term], new: Term, old: Term | None = None) -> list[Term]:
    """Return the features with `new` in the place of `old` and of those that it contains."""
    chosen = [
        new if term == old or set(term.effects) <= set(new.effects) else term for term in features
    ]
    return list(dict.fromkeys([*chosen, new]))


def code_for(table: object, caller: FrameType) -> str:
    """Return code that gives the caller's table as a DataFrame."""
    code = _name_or_expression(table, caller)
    if isinstance(table, pd.DataFrame):
        return code
    return f"{code}.to_pandas()" if hasattr(table, "to_pandas") else f"pd.DataFrame({code})"


def _name_or_expression(table: object, caller: FrameType) -> str:
    for scope in (caller.f_globals, caller.f_locals):
        for name, value in scope.items():
            if value is table and name.isidentifier() and not name.startswith("_"):
                return name
    node = executing.Source.executing(caller).node
    if isinstance(node, ast.Call):
        for argument in [*node.args, *(k.value for k in node.keywords if k.arg == "table")]:
            if not isinstance(argument, ast.Starred):
                whole = isinstance(
                    argument, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.Dict
                )
                return ast.unparse(argument) if whole else f"({ast.unparse(argument)})"
    return "table"
