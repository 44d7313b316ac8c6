"""The front page's picture: the squares that least squares makes least, on Hubble's galaxies."""

from typing import Any

import numpy as np

from lsq_helpers import fit
from lsq_helpers.data import load_columns

WIDTH, HEIGHT = 720, 300


def opening_picture() -> dict[str, Any]:
    """Return the points, the line and the squares, in the picture's own units with y downwards."""
    distance, velocity = load_columns("hubble1929", "distance_mpc", "velocity_km_s")
    x = np.interp(distance, [distance.min(), distance.max()], [90, WIDTH - 90])
    y = np.interp(velocity, [velocity.min(), velocity.max()], [HEIGHT - 20, 20])
    line = fit(x, y)
    squares = [
        # Each stands on the side of its residual that the line leaves free.
        {"x": across - abs(miss) * (miss < 0), "y": down - max(miss, 0), "side": abs(miss)}
        for across, down, miss in zip(x, y, line.residuals, strict=True)
    ]
    ends = np.array([30, WIDTH - 30])
    return {
        "size": (WIDTH, HEIGHT),
        "points": list(zip(x, y, strict=True)),
        "squares": squares,
        "ends": list(zip(ends, line.predict(ends), strict=True)),
    }
