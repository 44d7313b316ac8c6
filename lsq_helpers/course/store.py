"""Running a lesson and storing its outputs, the same way every time."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lsq_helpers.course.errors import CourseError
from lsq_helpers.course.files import write_whole
from lsq_helpers.course.lessons import as_bytes, drop_widgets, read_notebook
from lsq_helpers.course.pictures import keep_unchanged_pictures
from lsq_helpers.course.running import Run
from lsq_helpers.language import _

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def store(path: Path) -> bool:
    """Run a notebook and save it with fresh outputs. Return whether the file changed.

    If anything fails, the file is left alone.
    """
    before = path.read_bytes()
    stored = read_notebook(path)
    run = Run(path, stored)
    # In the main thread, nbclient would take Ctrl+C for itself and report a dead kernel.
    with ThreadPoolExecutor(1) as pool:
        try:
            fresh = pool.submit(run.execute).result()
        finally:
            run.stop()
    drop_widgets(fresh)
    for old, new in zip(stored.cells, fresh.cells, strict=True):
        new.metadata.pop("execution", None)
        if "nbval-ignore-output" in old.metadata.get("tags", []) and old.get("outputs"):
            new.outputs = old.outputs  # A timing differs on every run, and would make a diff.
        keep_unchanged_pictures(old, new)
        for output in new.get("outputs", []):
            if "execution_count" in output:
                output.execution_count = new.execution_count
    fresh.metadata.pop("widgets", None)
    fresh.metadata.update(METADATA)
    after = as_bytes(fresh)
    if path.read_bytes() != before:
        message = _("{file} was edited while it ran, so it is not stored. Store it again.")
        raise CourseError(message.format(file=path.name))
    if after == before.replace(b"\r\n", b"\n"):
        return False
    write_whole(path, after)
    return True
