"""Kernels that start side by side must not compete for TCP ports."""

import os
import tempfile

import nbformat
import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel

from lsq_helpers.course.kernels import private_sockets
from lsq_helpers.course.store import store

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no socket files for ZeroMQ")


def test_nbval_uses_socket_files():
    kernel = RunningKernel(CURRENT_ENV_KERNEL_NAME)
    transport = kernel.km.transport
    kernel.stop()
    assert transport == "ipc"


def test_store_uses_socket_files(tmp_path, write_notebook):
    path = write_notebook(tmp_path / "a.ipynb", "print(get_ipython().kernel.parent.transport)")
    store(path)
    assert nbformat.read(path, as_version=4).cells[0].outputs[0].text == "ipc\n"


def test_a_temporary_folder_too_deep_for_a_socket_leaves_tcp(tmp_path, monkeypatch):
    deep = tmp_path / ("d" * 120)
    deep.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    with private_sockets() as options:
        assert options == {}
