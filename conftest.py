"""Makes nbval's kernels and comparisons the same on every machine, and in parallel."""

from contextlib import ExitStack
from functools import partial

import nbval.kernel
import nbval.plugin

from lsq_helpers.course.kernels import private_sockets, settle_matplotlib


def pytest_configure(config):
    settle_matplotlib()
    stack = ExitStack()
    config.add_cleanup(stack.close)
    # nbval has no option for the transport.
    options = stack.enter_context(private_sockets())
    nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, **options)


def pytest_collectstart(collector):
    # nbval compares no pixels, except those that plots.reveal puts inside HTML.
    if isinstance(collector, nbval.plugin.IPyNbFile):
        collector.sanitize_patterns[r'base64,[^"]+'] = "base64,"
