"""Running a notebook in a kernel of its own, and in a temporary copy of its folder.

The copy has no hidden files, so a run neither sees nor leaves a learner's progress.
"""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from lsq_helpers.course.errors import CourseError
from lsq_helpers.course.files import copy_material
from lsq_helpers.course.kernels import (
    KERNEL_ENCRYPTION,
    CourseKernels,
    private_sockets,
    settle_matplotlib,
)
from lsq_helpers.course.lessons import without_outputs
from lsq_helpers.language import _

CELL_SECONDS = 600


class Run:
    """One run of the notebook that belongs at `path`. Another thread can stop it.

    `prelude` is code to run unseen before the first cell, and `options` go to the kernel.
    """

    scratch: Path  # Where the run took place.

    def __init__(
        self, path: Path, notebook: NotebookNode, prelude: str = "", options: Sequence[str] = ()
    ) -> None:
        self.path = path
        self._notebook = without_outputs(notebook)
        self._prelude = prelude
        self._options = list(options)
        self._index = 0
        self._stopped = False
        self._client: Any = None

    def execute(self) -> NotebookNode:
        """Return a copy of the notebook with fresh outputs, or raise a CourseError."""
        folder = self.path.parent.resolve()
        with tempfile.TemporaryDirectory(prefix="lsq-", ignore_cleanup_errors=True) as name:
            self.scratch = Path(name).resolve()
            copy_material(folder, self.scratch / "lessons")
            try:
                with private_sockets() as sockets:
                    self._execute(sockets)
            except CellExecutionError as error:
                raise self._failure(f"{error.ename}: {error.evalue}") from None
            except CellTimeoutError:
                reason = _("It was still running after {seconds} s.").format(seconds=CELL_SECONDS)
                raise self._failure(reason) from None
            except DeadKernelError:
                raise self._failure(_("Python stopped, perhaps for lack of memory.")) from None
            except RuntimeError as error:
                message = _("{file} could not be started: {error}")
                raise CourseError(message.format(file=self.path.name, error=error)) from None
        return self._notebook

    def stop(self) -> None:
        """Kill the kernel, so that `execute` fails at once."""
        self._stopped = True
        provisioner = getattr(self._client and self._client.km, "provisioner", None)
        if process := getattr(provisioner, "process", None):
            process.kill()

    def _execute(self, sockets: dict[str, str]) -> None:
        manager = AsyncKernelManager(
            kernel_name="python3",
            kernel_spec_manager=CourseKernels(),
            transport_encryption=KERNEL_ENCRYPTION,
            **sockets,
        )
        self._client = NotebookClient(
            self._notebook,
            km=manager,
            timeout=CELL_SECONDS,
            coalesce_streams=True,
            record_timing=False,
            shutdown_kernel="immediate",
            extra_arguments=self._options,
            on_notebook_start=self._before_cells,
            on_cell_execute=self._before_cell,
            on_cell_executed=self._after_cell,
        )
        self._client.execute(
            cleanup_kc=True,
            cwd=str(self.scratch / "lessons"),
            env=kernel_environment(self.scratch),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    async def _before_cells(self, **_details: object) -> None:
        request = self._client.kc.execute(self._prelude, silent=True, store_history=False)
        reply = (await self._client.async_wait_for_reply(request))["content"]
        if reply["status"] != "ok":
            raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")

    def _before_cell(self, cell: NotebookNode, cell_index: int) -> None:
        self._index = cell_index
        if self._stopped:
            raise self._failure(_("The run was stopped."))

    def _after_cell(self, cell: NotebookNode, **_details: object) -> None:
        # An error while displaying, as when a frame is drawn, does not make the cell fail.
        for output in cell.outputs:
            if output.output_type == "error":
                if "raises-exception" not in cell.metadata.get("tags", []):
                    raise self._failure(f"{output.ename}: {output.evalue}")

    def _failure(self, reason: str) -> CourseError:
        lines = self._notebook.cells[self._index].source.splitlines()
        shown = "\n".join(f"    {line}" for line in lines[:12] + ["..."] * (len(lines) > 12))
        place = _("{file} failed in cell {number}:")
        place = place.format(file=self.path.name, number=self._index + 1)
        return CourseError(f"{place}\n\n{shown}\n\n{reason}")


def kernel_environment(scratch: Path) -> dict[str, str]:
    """Return the variables under which a lesson prints the same for every user."""
    settle_matplotlib()
    # Lessons share the cores, and threads that compete for them make linear algebra crawl.
    threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return {
        **threads,
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch)),
        "IPYTHONDIR": str(scratch / "ipython"),
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    }
