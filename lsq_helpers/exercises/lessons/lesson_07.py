"""Exercises of 07_matrix_least_squares."""

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.lessons.lesson_06 import MODELS, Array
from lsq_helpers.exercises.registry import exercise

LESSON = "07_matrix_least_squares"


@exercise(
    parts=("the entry for w", "the entry for b"),
    decimals=2,
    mistakes={
        "The signs are the wrong way round. The residuals are y minus the predictions, and the "
        "factor in front is -2/n.": (-4.5, -2),
        "Those are the two dot products. Now multiply them by -2/n.": (-9, -4),
        "That is the gradient of S. Multiply by 2/n for the gradient of L.": (9, 4),
        "You left out the 2 of 2/n.": (2.25, 1),
        "You multiplied by 2 but did not divide by n, which is 4.": (18, 8),
        "You left the intercept out of the predictions. They are 2x + 1.": (1.5, 0),
        "You used y in place of the residuals. Subtract the predictions first.": (-12.5, -6),
        "That is the gradient at (1, 0). Find the residuals afresh for w = 2, b = 1.": (-5.5, -3),
    },
    hints=[
        "The predictions are $2x + 1$. Take them from $y = (1, 3, 2, 6)$.",
        "The residuals are $(0, 0, -3, -1)$. Find their dot product with each column of $A$.",
        "The columns are $(0, 1, 2, 3)$ and $(1, 1, 1, 1)$. Multiply both results by $-2/4$.",
    ],
    reasoning="""
        The predictions are $(1, 3, 5, 7)$, so $r = (0, 0, -3, -1)$. The two columns give
        $A^\\top r = (-9, -4)$, and multiplying by $-2/4$ gives $(4.5, 2)$. Both are positive: the
        line is too high, and descent would lower $w$ and $b$.
    """,
)
def matrix_gradient_by_hand() -> tuple[float, ...]:
    A = np.column_stack([np.arange(4.0), np.ones(4)])
    return tuple(matrix_gradient(np.array([2.0, 1]), A, np.array([1.0, 3, 2, 6])))


@exercise(
    cases=MODELS,
    mistakes={
        "The sign is flipped, so descent would climb. Use A @ theta - y, or put a minus sign in "
        "front of the residuals.": lambda theta, A, y: 2 / len(y) * A.T @ (y - A @ theta),
        "That is half the gradient: the 2 of 2/n is missing.": lambda theta, A, y: (
            A.T @ (A @ theta - y) / len(y)
        ),
        "That is the gradient of half the sum of squares. Multiply by 2/n for the MSE.": (
            lambda theta, A, y: A.T @ (A @ theta - y)
        ),
        "That is the gradient of the sum of squares. Divide by n for the mean.": (
            lambda theta, A, y: 2 * A.T @ (A @ theta - y)
        ),
        "You divided by the number of columns. n is the number of rows: len(y).": (
            lambda theta, A, y: 2 / len(theta) * A.T @ (A @ theta - y)
        ),
        "Your factor is upside down: it is 2/n, not n/2.": lambda theta, A, y: (
            len(y) / 2 * A.T @ (A @ theta - y)
        ),
        "The factor 2/n has reached only the first term. Put brackets round both.": (
            lambda theta, A, y: 2 / len(y) * A.T @ A @ theta - A.T @ y
        ),
        "Python multiplies before it subtracts. Put brackets round A @ theta - y.": (
            lambda theta, A, y: 2 / len(y) * A.T @ A @ theta - y
        ),
        "The transpose is missing. A.T pairs the columns of A with the residuals.": (
            lambda theta, A, y: 2 / len(y) * A @ (A @ theta - y)
        ),
        "After A.T you need @. A * multiplies entry by entry and adds nothing up.": (
            lambda theta, A, y: 2 / len(y) * A.T * (A @ theta - y)
        ),
        "The product has already added over the rows. Leave out the extra sum.": (
            lambda theta, A, y: 2 / len(y) * np.sum(A.T @ (A @ theta - y))
        ),
        "np.mean has merged the parameters' entries into one. Divide by len(y) instead.": (
            lambda theta, A, y: 2 * np.mean(A.T @ (A @ theta - y))
        ),
        "You have one number for each row. Multiply by A.T to get one for each parameter.": (
            lambda theta, A, y: 2 / len(y) * (A @ theta - y)
        ),
        "y has become a column, so every y is taken from every prediction. Keep it flat.": (
            lambda theta, A, y: 2 / len(y) * A.T @ (A @ theta - y[:, None])
        ),
    },
    hints=[
        "Turn $\\frac{2}{n} A^\\top (A\\theta - y)$ into code from the inside out.",
        "The part in brackets is `A @ theta - y`, and $n$ is `len(y)`.",
        "Multiply the bracket on the left by `A.T`, using `@`, and then by `2 / n`, using `*`.",
    ],
    reasoning="""
        `A @ theta - y` has one entry for each row. Multiplying by `A.T` takes its dot product
        with each column, which leaves one entry for each parameter. The factor $2/n$ turns the
        gradient of half the sum of squares into the gradient of their mean.
    """,
)
def matrix_gradient(theta: Array, A: Array, y: Array) -> Array:
    n = len(y)
    return 2 / n * (A.T @ (A @ theta - y))


@exercise(
    parts=("steep's prediction", "gentle's prediction"),
    decimals=2,
    mistakes={
        "Each object has its own attributes. Changing steep.b leaves gentle.b at 1.": (9, 6),
        "predict reads self.b each time that it runs, so steep now uses the new 5.": (5, 2),
        "It is the intercept b that has changed. The slope of steep is still 2.": (11, 2),
        "The = replaces the old intercept. It does not add to it.": (10, 2),
    },
    hints=[
        "Write down `w` and `b` for each object, as they are after the first line.",
        "`predict` returns `self.w * x + self.b`, where `self` is the object before the dot.",
    ],
    reasoning="""
        `steep` now holds $w = 2$ and $b = 5$, so it predicts $2 \\times 2 + 5$. `gentle` is another
        object, which still holds $w = 0.5$ and $b = 1$, so it predicts $0.5 \\times 2 + 1$.
    """,
)
def two_objects() -> tuple[float, float]:
    return 2 * 2 + 5, 0.5 * 2 + 1


@exercise(
    mistakes={
        "We added no noise: 3, 5 and 4 would predict every row exactly.": "a",
        "The mean squared error of a linear model is a single bowl, with no other dip.": "b",
        "A rate that is too large makes the loss grow without end. This loss has fallen.": "d",
    },
    hints=[
        "The prediction for the new row was too low by a little over 3. Square that.",
        "Which parameter adds the same amount to every prediction? Recall lesson 5.",
    ],
    reasoning="""
        The slopes have arrived, but the intercept is still near its random start, between 0
        and 1. So every prediction is too low by about 3.5, and $3.5^2$ is about 12.
    """,
)
def leftover_loss() -> str:
    return "c"


@exercise(
    cases=[(A, y) for _, A, y in MODELS],
    mistakes={
        "solve needs a square matrix, and A is tall. Multiply both sides by A.T first.": (
            np.linalg.solve
        ),
        "That is only the right-hand side. Give it to np.linalg.solve, after the matrix.": (
            lambda A, y: A.T @ y
        ),
        "That is only the matrix of the equations. Give it to np.linalg.solve.": lambda A, y: (
            A.T @ A
        ),
        "The right-hand side needs multiplying by A.T too.": lambda A, y: np.linalg.solve(
            A.T @ A, y
        ),
        "The order matters. The matrix is A.T @ A, not A @ A.T.": lambda A, y: np.linalg.solve(
            A @ A.T, A.T @ y
        ),
        "A.T * A multiplies entry by entry. A matrix product is written @.": lambda A, y: (
            np.linalg.solve(A.T * A, A.T @ y)
        ),
        "/ divides entry by entry, which does not undo a matrix product. Use np.linalg.solve.": (
            lambda A, y: (A.T @ y) / (A.T @ A)
        ),
        "You multiplied by the matrix, where you need to undo it. Use np.linalg.solve.": (
            lambda A, y: A.T @ A @ A.T @ y
        ),
        "np.linalg.lstsq returns four things. Put [0] after the call to pick theta.": (
            np.linalg.lstsq
        ),
        "Those are the predictions. Return the parameters themselves.": lambda A, y: (
            A @ np.linalg.lstsq(A, y)[0]
        ),
    },
    hints=[
        "`np.linalg.solve(M, v)` finds the `theta` for which `M @ theta` equals `v`.",
        "In $A^\\top A\\,\\theta = A^\\top y$, which part is `M`, and which is `v`?",
        "`M` is `A.T @ A`, and `v` is `A.T @ y`.",
    ],
    reasoning="""
        $A$ has more rows than columns, so $A\\theta = y$ usually has no solution. Multiplying
        both sides by $A^\\top$ leaves one equation for each parameter, and their solution is the
        bottom of the bowl.
    """,
)
def solve_normal_equations(A: Array, y: Array) -> NDArray[np.floating]:
    return np.linalg.solve(A.T @ A, A.T @ y)
