"""The whole course as one download, and what lets a page opened from disk save a file."""

import base64
import io
import zipfile
from pathlib import Path

from lsq_helpers.course.files import files_under
from lsq_helpers.publish.rendering import render

COURSE_DOWNLOAD = "downloads/lsq-course.zip"
_PACKAGE = Path(__file__).resolve().parents[2]
# hatch_build.py puts these in a wheel's setup/. A checkout has them at its top.
_SETUP_FILES = ("course.py", "hatch_build.py", "pyproject.toml")


def write_downloads(site: Path, pages: list[Path], solutions: bool) -> None:
    """Add to the site's downloads, which by now hold the notebooks and the files they link to."""
    folder = site / "downloads"
    published = {path.relative_to(folder).as_posix(): path for path in files_under(folder)}
    if solutions:  # The package holds every solution.
        lessons = published | {path.name: path for path in pages}
        (site / COURSE_DOWNLOAD).write_bytes(_course(lessons))
    # From disk, a browser shows a linked file and will not save it. It does run a script.
    for path in published.values():
        script = f'saveFromDisk("{base64.b64encode(path.read_bytes()).decode()}");\n'
        path.with_name(f"{path.name}.saved.js").write_text(script, encoding="ascii")


def _course(lessons: dict[str, Path]) -> bytes:
    """Return a zip file of a checkout that holds these lessons."""
    setup = _PACKAGE / "setup" if (_PACKAGE / "setup").is_dir() else _PACKAGE.parent
    files = {name: setup / name for name in _SETUP_FILES}
    files |= {f"notebooks/{name}": path for name, path in lessons.items()}
    for path in files_under(_PACKAGE):
        if path.relative_to(_PACKAGE).parts[0] not in ("notebooks", "setup"):
            files[path.relative_to(_PACKAGE.parent).as_posix()] = path
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents["README.md"] = render("readme.md").encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(f"lsq-course/{name}")  # With no date, so that builds agree.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
