"""The triangle R of a table = QR, where Q has perpendicular columns of length 1.

The last column of the triangle of [A, y] is Q.T y, so the best theta solves R theta = Q.T y with no
need of Q. A.T A is never formed, which would lose twice as many digits.
"""

from collections.abc import Iterable

import numpy as np

# The relative error that a QR factorisation may leave in a column, with room to spare.
QR_ERROR = 1e-13


def triangle_of(table: np.ndarray) -> np.ndarray:
    return np.asarray(np.linalg.qr(table, mode="r"))


def compress(blocks: Iterable[np.ndarray]) -> np.ndarray:
    """Return the triangle R of a tall table that arrives as blocks of rows.

    Q only rotates, so R's few rows pose the same least squares problem as the whole table.
    """
    triangles = [triangle_of(block) for block in blocks]
    return triangles[0] if len(triangles) == 1 else triangle_of(np.vstack(triangles))


def solve_triangle(triangle: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From the triangle of [A, y], return the best theta and an F with F F.T = inv(A.T A)."""
    p = triangle.shape[1] - 1
    F = invert_triangle(triangle[:p, :p])
    return F @ triangle[:p, p], F


def invert_triangle(R: np.ndarray) -> np.ndarray:
    """Invert an upper triangle, half by half, so that no work is spent on its zeros."""
    if len(R) <= 32:
        return np.linalg.inv(R)
    half = len(R) // 2
    top, bottom = slice(half), slice(half, None)
    inverse = np.zeros(R.shape)
    inverse[top, top] = invert_triangle(R[top, top])
    inverse[bottom, bottom] = invert_triangle(R[bottom, bottom])
    inverse[top, bottom] = -inverse[top, top] @ R[top, bottom] @ inverse[bottom, bottom]
    return inverse
