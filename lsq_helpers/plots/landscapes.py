"""The loss as a landscape over (w, b), and the marks that go on it."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from lsq_helpers.language import _
from lsq_helpers.plots.marks import line_style
from lsq_helpers.plots.style import GUIDE, MODEL, OPTIMUM

Loss = Callable[[float, float], float]
Range = tuple[float, float]
Grid = NDArray[np.float64]


def _sample(loss: Loss, w_range: Range, b_range: Range, count: int) -> tuple[Grid, Grid, Grid]:
    w, b = np.meshgrid(np.linspace(*w_range, count), np.linspace(*b_range, count))
    return w, b, np.vectorize(loss, otypes=[float])(w, b)


def loss_map(
    ax: Axes,
    loss: Loss,
    w_range: Range,
    b_range: Range,
    levels: Sequence[float] | int = 8,
    labelled: bool = True,
) -> None:
    """Draw the contours of `loss(w, b)`, at the given heights or about that many of them."""
    w, b, height = _sample(loss, w_range, b_range, 81)
    contours = ax.contour(w, b, height, levels=levels, colors="#888888", linewidths=1.2)
    if labelled:
        ax.clabel(contours, fmt="%g", fontsize=11, colors=GUIDE)
    ax.set(xlim=w_range, ylim=b_range, xlabel=_("slope w"), ylabel=_("intercept b"))
    ax.grid(False)


def loss_surface(loss: Loss, w_range: Range, b_range: Range, title: str = "") -> Axes:
    """Start a figure that shows `loss(w, b)` as a surface, and return its 3-D axes."""
    ax = plt.figure(figsize=(7.2, 5)).add_subplot(projection="3d")
    ax.plot_surface(*_sample(loss, w_range, b_range, 31), cmap="cividis", alpha=0.85)
    ax.set(title=title, xlabel=_("slope w"), ylabel=_("intercept b"), zlabel=_("loss L"))
    ax.locator_params(nbins=4)
    for axis in (ax.xaxis, ax.yaxis, ax.zaxis):
        axis.labelpad = 10
    ax.set_box_aspect(None, zoom=0.88)
    return ax


def optimum(ax: Axes, w: float, b: float, **style: Any) -> None:
    """Mark the best point with a star."""
    defaults = dict(color=OPTIMUM, marker="*", linestyle="", markersize=18, zorder=5)
    ax.plot(w, b, **line_style(style, **defaults))


def path(ax: Axes, steps: ArrayLike, **style: Any) -> None:
    """Draw a route through (w, b) pairs, with a dot at each."""
    w, b = np.transpose(steps)
    ax.plot(w, b, **line_style(style, color=MODEL, marker="o", markersize=4, linewidth=1.5))


def arrow(ax: Axes, start: ArrayLike, change: ArrayLike, color: str = MODEL) -> None:
    """Draw an arrow from the point `start` to `start + change`."""
    (x, y), (dx, dy) = np.asarray(start, float), np.asarray(change, float)
    look = dict(arrowstyle="-|>", color=color, linewidth=2, shrinkA=0, shrinkB=0)
    ax.annotate("", (x + dx, y + dy), (x, y), arrowprops=look, zorder=4).set_in_layout(False)
    # Matplotlib's own ranges take no notice of arrows.
    ax.update_datalim([(x, y), (x + dx, y + dy)])
    ax.autoscale_view()
