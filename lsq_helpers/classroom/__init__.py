"""Homework: setting it, answering it, and marking what comes back without running it."""

from lsq_helpers.classroom.sheet import Homework

__all__ = ["Homework"]
