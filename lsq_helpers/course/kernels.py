"""How the course connects to the kernels that it starts."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import zmq

# Unencrypted, a kernel's output is open to others on this computer, and it warns of that.
KERNEL_ENCRYPTION = "auto" if zmq.has("curve") else "disabled"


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
