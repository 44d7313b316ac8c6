"""What the caller asked for, checked once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal

from lsq_helpers.language import _

Header = Literal["auto"] | bool | int | None


@dataclass(frozen=True)
class Options:
    sep: str | None = None
    decimal: str | None = None
    dayfirst: bool | None = None
    yearfirst: bool = False
    last_year: int | None = None
    header: Header = "auto"
    ragged: bool = False
    columns: Collection[str | int] = ()
    labels: Collection[str | int] = ()
    gaps: Collection[str | float] = ()
    rows: Collection[int] | None = None
    skip_rows: Collection[int] = ()
    keep_rows: Collection[int] = ()

    def __post_init__(self) -> None:
        sep, header, year = self.sep, self.header, self.last_year
        if sep is not None and not (isinstance(sep, str) and len(sep) == 1 and sep not in '"\r\n'):
            raise _unusable("sep", sep, r'sep=";", sep="\t"')
        if self.decimal not in (None, ".", ","):
            raise _unusable("decimal", self.decimal, 'decimal=".", decimal=","')
        for name in ("dayfirst", "yearfirst", "ragged"):
            if getattr(self, name) not in (None, True, False):
                raise _unusable(name, getattr(self, name), f"{name}=True, {name}=False")
        if header not in ("auto", None) and not (isinstance(header, int) and header >= 0):
            raise _unusable("header", header, "header=True, header=False, header=3")
        if year is not None and not (isinstance(year, int) and 1800 <= year <= 2200):
            raise _unusable("last_year", year, "last_year=1999")

    def wants(self, row: int) -> bool:
        return row not in self.skip_rows and (self.rows is None or row in self.rows)

    def to_skip(self, rows: Iterable[int]) -> str:
        """Spell out the option that also skips these rows, so that advice adds up."""
        return f"skip_rows={sorted(map(int, {*self.skip_rows, *rows}))}"

    def to_keep(self, rows: Iterable[int]) -> str:
        return f"keep_rows={sorted(map(int, {*self.keep_rows, *rows}))}"


def row_numbers(name: str, given: object) -> Collection[int]:
    if isinstance(given, range) and given.step > 0:
        return given
    return frozenset(_listed(name, given, Integral, f"{name}=[7, 8], {name}=range(2, 50)"))


def column_names(name: str, given: object) -> list[str | int]:
    return _listed(name, given, str | Integral, f'{name}=["x", "y"], {name}=[0, 2]')


def gap_markers(given: object) -> list[str | float]:
    return _listed("gaps", given, str | Real, 'gaps=["absent", -999]')


def _listed(name: str, given: object, kind: Any, examples: str) -> list:
    """One item may stand without brackets."""
    if given is None:
        return []
    is_many = isinstance(given, Iterable) and not isinstance(given, str | dict)
    items = list(given) if is_many else [given]  # type: ignore[call-overload]
    if not all(isinstance(item, kind) and not isinstance(item, bool) for item in items):
        raise _unusable(name, given, examples)
    return items


def _unusable(name: str, value: object, examples: str) -> ValueError:
    message = _("{option} cannot be {value}. For example: {examples}.")
    return ValueError(message.format(option=name, value=repr(value)[:60], examples=examples))
