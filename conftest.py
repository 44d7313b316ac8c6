"""Keeps the kernels of parallel test workers from competing for ports."""

from contextlib import ExitStack
from functools import partial

import nbval.kernel
import nbval.plugin

from lsq_helpers.course.kernels import private_sockets


def pytest_configure(config):
    stack = ExitStack()
    config.add_cleanup(stack.close)
    # nbval has no option for the transport.
    options = stack.enter_context(private_sockets())
    nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, **options)


def pytest_collectstart(collector):
    # nbval compares no pixels, except those that plots.reveal puts inside HTML.
    if isinstance(collector, nbval.plugin.IPyNbFile):
        collector.sanitize_patterns[r'base64,[^"]+'] = "base64,"
