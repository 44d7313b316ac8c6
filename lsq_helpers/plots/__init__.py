"""One style, the figures that lessons share, and explorers with sliders."""

from lsq_helpers.plots.explorer import Explorer, explore
from lsq_helpers.plots.folding import reveal
from lsq_helpers.plots.landscapes import arrow, loss_map, loss_surface, optimum, path
from lsq_helpers.plots.marks import curve, histogram, label, line, points, residuals, squares
from lsq_helpers.plots.style import (
    DATA,
    GUIDE,
    MODEL,
    OPTIMUM,
    OTHERS,
    RESIDUAL,
    axes,
    panels,
    use_style,
)

__all__ = [
    "DATA",
    "GUIDE",
    "MODEL",
    "OPTIMUM",
    "OTHERS",
    "RESIDUAL",
    "Explorer",
    "arrow",
    "axes",
    "curve",
    "explore",
    "histogram",
    "label",
    "line",
    "loss_map",
    "loss_surface",
    "optimum",
    "panels",
    "path",
    "points",
    "residuals",
    "reveal",
    "squares",
    "use_style",
]
