"""How the course starts its kernels and connects to them."""

import importlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import zmq
from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets import List, Unicode

# Unencrypted, a kernel's output is open to others on this computer, and it warns of that.
KERNEL_ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


class CourseKernels(KernelSpecManager):
    """Makes `python3` this Python, even where the user has a kernel of that name for another."""

    extensions = List(Unicode(), help="IPython extensions for it to load.").tag(config=True)

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name != "python3":
            return super().get_kernel_spec(kernel_name)
        options = [f"--ext={name}" for name in self.extensions]
        return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict(options))


def settle_matplotlib() -> None:
    """Have matplotlib find a writable folder and list the fonts now, for kernels to inherit.

    Otherwise its notices about these would be among a lesson's outputs.
    """
    importlib.import_module("matplotlib.font_manager")


@contextmanager
def private_sockets() -> Iterator[dict[str, str]]:
    """Yield a KernelManager's options for socket files, or none where those cannot be had.

    TCP ports are chosen well before the kernel opens them, so kernels that start side by side
    sometimes choose the same one, and one of them dies.
    """
    with tempfile.TemporaryDirectory(prefix="lsq-") as folder:
        prefix = os.path.join(folder, "k")
        usable = os.name == "posix" and len(os.fsencode(f"{prefix}-99")) <= zmq.IPC_PATH_MAX_LEN
        yield {"transport": "ipc", "ip": prefix} if usable else {}
