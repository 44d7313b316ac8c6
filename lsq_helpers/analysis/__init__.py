"""A whole analysis of a table: `model` fits it, `checks` doubts it, and `report` tells it."""

from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.analysis.result import Analysis, analyse
from lsq_helpers.analysis.terms import category, interaction, log, polynomial

__all__ = ["Analysis", "AnalysisError", "analyse", "category", "interaction", "log", "polynomial"]
