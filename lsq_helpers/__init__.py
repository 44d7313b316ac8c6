"""Helpers for the least squares course."""

from importlib import import_module
from typing import TYPE_CHECKING

from lsq_helpers.fitting import fit, fit_polynomial, gradient_descent

if TYPE_CHECKING:
    from lsq_helpers.analysis import analyse, category, interaction, log, polynomial

__all__ = [
    "analyse",
    "category",
    "fit",
    "fit_polynomial",
    "gradient_descent",
    "interaction",
    "log",
    "polynomial",
]


def __getattr__(name: str) -> object:
    """Import the analysis on first use: it needs pandas, and the fits need only NumPy."""
    if name in __all__:
        return getattr(import_module("lsq_helpers.analysis"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
