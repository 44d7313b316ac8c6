"""Running lessons side by side, each in its own kernel and its own copy of the folder."""

import base64
import io
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from PIL import Image

from lsq_helpers.course.kernels import private_sockets
from lsq_helpers.course.lessons import without_outputs
from lsq_helpers.publish.cache import Cache, Outputs
from lsq_helpers.publish.errors import BuildError
from lsq_helpers.publish.kernel import webp
from lsq_helpers.publish.sources import Source

PRELUDE = "__import__('lsq_helpers.publish.kernel').publish.kernel.prepare()"
CELL_SECONDS = 600
_MOST_KERNELS = 8


def run_lessons(
    source: Source, notebooks: dict[Path, NotebookNode], when_ready: Callable[[Path], object]
) -> None:
    """Give each notebook's cells their outputs, from the cache or from a fresh run.

    `when_ready` is called for each in turn, while others may still be running.
    """
    cache = Cache(source)
    waiting = list(notebooks)

    def finish(path: Path, outputs: Outputs, how: str) -> None:
        cells = [cell for cell in notebooks[path].cells if cell.cell_type == "code"]
        for cell, cell_outputs in zip(cells, outputs, strict=True):
            cell.outputs = nbformat.from_dict(cell_outputs)
        waiting.remove(path)
        print(f"[{len(notebooks) - len(waiting)}/{len(notebooks)}] {path.name}: {how}", flush=True)
        when_ready(path)

    entries = {path: cache.entry(notebook) for path, notebook in notebooks.items()}
    stored = {path: cache.load(entry) for path, entry in entries.items()}
    runs = [_Run(source, path, notebooks[path]) for path in notebooks if stored[path] is None]
    if runs:
        print(f"Running {len(runs)} of {len(notebooks)} lessons...", flush=True)
    with ThreadPoolExecutor(min(_cores(), _MOST_KERNELS)) as pool:
        futures = {pool.submit(run.execute): run for run in runs}
        try:
            for path, outputs in stored.items():
                if outputs is not None:
                    finish(path, outputs, "outputs are up to date")
            for future in as_completed(futures):
                run, outputs = futures[future], future.result()
                cache.save(entries[run.path], outputs)
                finish(run.path, outputs, f"ran in {run.seconds:.0f} s")
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for run in runs:
                run.stop()


class _Run:
    """One run of one lesson, which another thread can stop."""

    def __init__(self, source: Source, path: Path, notebook: NotebookNode) -> None:
        self.source = source
        self.path = path
        self.seconds = 0.0
        self._notebook = without_outputs(notebook)
        # With the prelude at index 0, a cell's index is its number as a reader counts.
        self._notebook.cells.insert(0, nbformat.v4.new_code_cell(PRELUDE))
        self._number = 0
        self._stopped = False
        self._manager: Any = None

    def execute(self) -> Outputs:
        began = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="lsq-", ignore_cleanup_errors=True) as name:
            scratch = Path(name).resolve()
            self.source.copy_to(scratch / "lessons")
            try:
                with private_sockets() as sockets:
                    self._execute_in(scratch, sockets)
            except CellExecutionError as error:
                raise self._failure(f"{error.ename}: {error.evalue}") from None
            except CellTimeoutError:
                raise self._failure(f"It was still running after {CELL_SECONDS} s.") from None
            except DeadKernelError:
                raise self._failure("Python stopped, perhaps for lack of memory.") from None
            except RuntimeError as error:
                raise BuildError(f"{self.path.name} could not be started: {error}") from None
        cells = [cell for cell in self._notebook.cells[1:] if cell.cell_type == "code"]
        outputs = [[_for_the_site(output, scratch) for output in cell.outputs] for cell in cells]
        self.seconds = time.monotonic() - began
        return outputs

    def stop(self) -> None:
        self._stopped = True
        provisioner = getattr(self._manager, "provisioner", None)
        if process := getattr(provisioner, "process", None):
            process.kill()

    def _execute_in(self, scratch: Path, sockets: dict[str, str]) -> None:
        # With no folders to search, the only kernel is ipykernel's own, on this Python.
        self._manager = AsyncKernelManager(
            kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **sockets
        )
        client = NotebookClient(
            self._notebook,
            km=self._manager,
            timeout=CELL_SECONDS,
            coalesce_streams=True,
            store_widget_state=False,
            shutdown_kernel="immediate",
            extra_arguments=["--InlineBackend.figure_formats=retina"],
            on_cell_execute=self._before_cell,
            on_cell_executed=self._after_cell,
        )
        client.execute(
            cleanup_kc=True,
            cwd=str(scratch / "lessons"),
            env=_environment(scratch),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def _before_cell(self, cell: NotebookNode, cell_index: int) -> None:
        self._number = cell_index
        if self._stopped:
            raise self._failure("The build was stopped.")

    def _after_cell(self, cell: NotebookNode, **_details: object) -> None:
        # An error while displaying, as when a frame is drawn, does not make the cell fail.
        for output in cell.outputs:
            if output.output_type == "error":
                if "raises-exception" not in cell.metadata.get("tags", []):
                    raise self._failure(f"{output.ename}: {output.evalue}")

    def _failure(self, reason: str) -> BuildError:
        lines = self._notebook.cells[self._number].source.splitlines()
        shown = "\n".join(f"    {line}" for line in lines[:12] + ["..."] * (len(lines) > 12))
        return BuildError(f"{self.path.name} failed in cell {self._number}:\n\n{shown}\n\n{reason}")


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _environment(scratch: Path) -> dict[str, str]:
    # Lessons share the cores, and threads that compete for them make linear algebra crawl.
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return {
        **threads,
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)),
        "IPYTHONDIR": str(scratch / "ipython"),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    }


def _for_the_site(output: NotebookNode, scratch: Path) -> NotebookNode:
    """Return an output with its picture made small, and with no path of this machine."""
    data = output.get("data", {})
    if "image/png" in data:
        picture = Image.open(io.BytesIO(base64.b64decode(data.pop("image/png"))))
        data["image/webp"] = webp(picture, effort=2)
        stated = output.metadata.get("image/png", {}).get("width", picture.width)
        width = stated if isinstance(stated, int) else picture.width
        output.metadata["size"] = [width, round(width * picture.height / picture.width)]
    for holder in (output, data):
        for key in holder.keys() & {"text", "evalue", "text/plain", "text/html", "text/markdown"}:
            holder[key] = _without_paths(holder[key], scratch)
    output.pop("traceback", None)
    return output


def _without_paths(text: str, scratch: Path) -> str:
    package_parent = Path(__file__).resolve().parents[2]
    places = {scratch / "lessons", scratch, package_parent, Path.home()}
    places |= {Path(sys.prefix), Path(sys.base_prefix)}
    spellings = {
        spelling
        for place in places
        if place != place.parent
        for spelling in (str(place), place.as_posix(), str(place).replace("\\", "\\\\"))
    }
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.-])(?:{longest_first})(?![\w-])", "...", text)
