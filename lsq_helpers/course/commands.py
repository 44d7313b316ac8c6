"""The commands that our messages tell people to type."""

import os
import shlex
import subprocess
import sys
from importlib.metadata import requires


def course_command(*arguments: str) -> str:
    """Return lsq-course with these arguments, or course.py for those who came through it."""
    script = os.environ.get("LSQ_SCRIPT")
    python = "python" if os.name == "nt" else "python3"
    return _as_typed([python, script, *arguments] if script else ["lsq-course", *arguments])


def install_command(extra: str) -> str:
    """Return the command that installs an extra's packages, however the course was installed.

    It leaves out the course's own name: on a package index that is missing, or someone else's.
    """
    listed = (requirement.partition(";") for requirement in requires("lsq-course") or [])
    packages = [package.strip() for package, _, marker in listed if extra in marker]
    return _as_typed([sys.executable, "-m", "pip", "install", "--prefer-binary", *packages])


def _as_typed(words: list[str]) -> str:
    if os.name != "nt":
        return shlex.join(words)
    # Unquoted, the > of a version's bound would send the output to a file.
    return " ".join(f'"{w}"' if ">" in w else subprocess.list2cmdline([w]) for w in words)
