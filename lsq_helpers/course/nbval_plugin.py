"""A pytest plugin that makes nbval behave the same on every machine, and in parallel."""

import os
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import nbval.kernel
import nbval.plugin
import pytest

from lsq_helpers.course.kernels import private_sockets, settle_matplotlib


def pytest_configure(config: pytest.Config) -> None:
    settle_matplotlib()
    stack = ExitStack()
    config.add_cleanup(stack.close)
    # nbval has no option for the transport.
    options = stack.enter_context(private_sockets())
    nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, **options)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    only = os.environ.get("LSQ_ONLY_LESSON")
    return collection_path.name != only if only else None


def pytest_collectstart(collector: pytest.Collector) -> None:
    # nbval compares no pixels, except those that plots.reveal puts inside HTML.
    if isinstance(collector, nbval.plugin.IPyNbFile):
        collector.sanitize_patterns[r'base64,[^"]+'] = "base64,"
