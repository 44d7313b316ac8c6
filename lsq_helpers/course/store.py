"""Running a lesson and storing its outputs, the same way every time."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from traitlets.config import Config

from lsq_helpers.course.kernels import KERNEL_ENCRYPTION, private_sockets

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def store(path: Path) -> bool:
    """Run a notebook and save it with fresh outputs. Return whether the file changed.

    If a cell fails, nbclient's CellExecutionError is raised and the file is left alone.
    """
    before = path.read_text(encoding="utf-8")
    stored = nbformat.reads(before, as_version=4)
    fresh = nbformat.reads(before, as_version=4)
    with private_sockets() as sockets:
        NotebookClient(
            fresh,
            config=Config(KernelManager={"transport_encryption": KERNEL_ENCRYPTION, **sockets}),
            kernel_name="python3",
            timeout=300,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": path.parent}},
        ).execute()
    for old, new in zip(stored.cells, fresh.cells, strict=True):
        new.metadata.pop("execution", None)
        if "nbval-ignore-output" in old.metadata.get("tags", []) and old.get("outputs"):
            new.outputs = old.outputs  # A timing differs on every run, and would make a diff.
        for output in new.get("outputs", []):
            # Without a kernel a stored widget shows an error, where its still picture will do.
            output.get("data", {}).pop(WIDGET, None)
            if "execution_count" in output:
                output.execution_count = new.execution_count
    fresh.metadata.pop("widgets", None)
    fresh.metadata.update(METADATA)
    after = nbformat.writes(fresh) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before
