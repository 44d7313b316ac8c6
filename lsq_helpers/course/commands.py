"""The commands that our messages tell people to type, right for how they installed the course."""

import json
import os
import shlex
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import url2pathname


def course_command(*arguments: str) -> str:
    """Return lsq-course with these arguments, or course.py for those who came through it."""
    script = os.environ.get("LSQ_SCRIPT")
    python = "python" if os.name == "nt" else "python3"
    return _as_typed([python, script, *arguments] if script else ["lsq-course", *arguments])


def install_command(extra: str) -> str:
    """Return the command that adds an extra to this installation.

    The package's bare name would not do: on a package index it is missing, or someone else's.
    """
    pip = [sys.executable, "-m", "pip", "install"]
    if not find_spec("pip"):  # uv makes its environments without pip.
        pip = ["uv", "pip", "install", "--python", sys.executable]
    return _as_typed([*pip, *_requirements(extra)])


def _requirements(extra: str) -> list[str]:
    package = distribution("lsq-course")
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    if not origin:  # Installed from a folder of wheels, which pip does not record.
        listed = (requirement.partition(";") for requirement in package.requires or [])
        return [name.strip() for name, _, marker in listed if extra in marker]
    url = origin["url"]
    if origin.get("dir_info", {}).get("editable"):
        return ["-e", f"{url2pathname(urlsplit(url).path)}[{extra}]"]
    if vcs := origin.get("vcs_info"):
        url = url.replace("file:///", "file://localhost/")  # Older pips insist on a host.
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return [f"lsq-course[{extra}] @ {url}"]


def _as_typed(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
