"""Putting the checker into the site.

A page opened from disk can load a classic script and little else, so Python comes as scripts too.
"""

import base64
import hashlib
import json
import os
from pathlib import Path

from lsq_helpers.language import _
from lsq_helpers.publish.checker.bundle import Lessons, course_files
from lsq_helpers.publish.checker.runtime import Unavailable, compressed, runtime, zipped
from lsq_helpers.publish.content.links import Links
from lsq_helpers.publish.errors import warn
from lsq_helpers.publish.sources import Source

_STATIC = Path(__file__).parent / "static"
_OURS = (
    "checker.css work.js python.js editor.js exercises.js drills.js contents.js files.js".split()
)
_PIECE = 750_000  # Bytes in one script, and so one step of the progress bar.


def write_checker(lessons: Lessons, source: Source, links: Links) -> list[str]:
    """Return the files in _static/ that every page must load; none if there is no checker."""
    has_forms = any(cell.forms for document, _ran in lessons for cell in document.cells)
    if not has_forms or os.environ.get("LSQ_NO_CHECKER"):
        return []
    try:
        files = runtime()
    except Unavailable as problem:
        message = _(
            "The pages will show their exercises but cannot check them, because Python for the "
            "browser is missing. Build again with a network to add it."
        )
        warn(f"{message} {problem}")
        return []
    files["course.zip.gz"] = compressed(zipped(course_files(lessons, source, links.site)))
    parts = {
        name[:-3]: _pieces(files.pop(name), links) for name in list(files) if name[-3:] == ".gz"
    }
    settings = {
        "parts": parts,
        "worker": (_STATIC / "worker.js").read_text(encoding="utf-8"),
        "lessons": [
            {"name": d.name, "address": d.address, "title": d.title, "deeper": d.is_deeper}
            for d, _ran in lessons
        ],
        "words": _words(),
    }
    files["settings.js"] = f"const CHECKER = {json.dumps(settings)};\n".encode()
    files |= {name: (_STATIC / name).read_bytes() for name in _OURS}
    for name, contents in files.items():
        links.add_file(f"_static/checker/{name}", contents)
    return [f"checker/{name}" for name in ("codemirror.css", "settings.js", *_OURS)]


def _pieces(contents: bytes, links: Links) -> list[str]:
    """Write a file as scripts that are named by their contents, so that none is ever stale."""
    names = []
    for start in range(0, len(contents), _PIECE):
        text = base64.b64encode(contents[start : start + _PIECE])
        names.append(f"python/{hashlib.sha256(text).hexdigest()[:16]}.js")
        script = b'document.currentScript.piece = "%s";\n' % text
        links.add_file(f"_static/checker/{names[-1]}", script)
    return names


def _words() -> dict[str, str]:
    return {
        "loading": _("Loading Python..."),
        "starting": _("Starting Python..."),
        "checking": _("Checking..."),
        "notStarted": _(
            "Python could not start. Check your connection and try again, or use a newer browser."
        ),
        "stopped": _(
            "Your code ran too long or used too much memory, so it was stopped. It is still here "
            "for you to change."
        ),
        "notStored": _(
            "This browser will not store your work, so it lasts only until you leave this page. "
            "To keep it, save it to a file."
        ),
        "afresh": _("Discard your code for this exercise?"),
        "solution": _("Solution"),
        "lastSolution": _("The last question's solution"),
        "finished": _("Finished"),
        "resume": _("Continue: {title}"),
        "loaded": _("Your work is loaded."),
        "notWork": _("That is not a file of saved work, so nothing was changed."),
        "replace": _("Some answers in the file differ from those here. Use the file's instead?"),
    }
