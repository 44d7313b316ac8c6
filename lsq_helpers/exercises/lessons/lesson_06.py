"""Exercises of 06_matrices."""

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.registry import exercise

LESSON = "06_matrices"

Array = NDArray[np.float64]

# Each is (theta, A, y). Some slips run at all only on a square A, so the last case has one.
MODELS = [
    (np.array(theta, float), np.array(A, float), np.array(y, float))
    for theta, A, y in [
        ([2, -1], [[1, 1], [2, 1], [4, 1]], [3, 2, 11]),
        (
            [0.5, -2, 3],
            [[1, 4, 1], [-2, 0.5, 1], [3, 2, 1], [0, -1, 1], [5, 7, 1]],
            [2, -1, 4.5, 0, -6],
        ),
        ([1.5, 4], [[3, 1], [-2, 1]], [5, 2.5]),
    ]
]


@exercise(
    parts=("first entry", "second entry", "third entry"),
    decimals=2,
    mistakes={
        "Those are the products in the first column alone. Add the second column's too.": (4, 0, 6),
        "You added up each row. Multiply its entries by 2 and by -1 before you add.": (3, 4, 1),
        "You lost the minus sign of the -1. It multiplies each row's second entry.": (5, 4, 4),
        "The pairs are crossed. A row's first entry goes with the 2, its second with the -1.": (
            0,
            8,
            -7,
        ),
        "Look at the last row: -2 times -1 is +2.": (3, -4, 4),
        "You worked down the columns. Each row gives one entry, so there are three.": (10, -3),
        "The numbers are right, but each is in brackets of its own, which makes a column. Put "
        "all three in one pair of brackets.": [[3], [-4], [8]],
        "You multiplied in pairs and stopped, as * does. Now add along each row.": [
            [4, -1],
            [0, -4],
            [6, 2],
        ],
        "You added the three results together. Keep them apart: one for each row.": 7,
    },
    hints=[
        "Take one row at a time, and find its dot product with $(2, -1)$.",
        "The first row gives $2 \\times 2 + 1 \\times (-1)$. Do the same with the other two.",
    ],
    reasoning="""
        The rows give $2 \\times 2 + 1 \\times (-1) = 3$, then $0 \\times 2 + 4 \\times (-1) = -4$,
        then $3 \\times 2 + (-2) \\times (-1) = 8$. Three rows make three entries.
    """,
)
def product_by_hand() -> tuple[float, ...]:
    return tuple(np.array([[2, 1], [0, 4], [3, -2]]) @ [2, -1])


@exercise(
    cases=[
        (np.array([[2.0, 5], [3, 7], [4, 9]]),),
        (np.array([[0.5], [-1.5], [2.5], [6]]),),
        (np.array([[1.5, -2, 3, 0], [4, 0.25, -6, 8]]),),
        (np.array([[2.0, 3], [5, 8]]),),
    ],
    mistakes={
        "The ones are first, as some books have them. Ours go last, to match b in theta.": (
            lambda X: np.column_stack([np.ones(len(X)), X])
        ),
        "That is X itself. It still needs a column of ones, for the intercept.": lambda X: X,
        "Your matrix is on its side. It needs one row for each measurement.": lambda X: (
            np.column_stack([X, np.ones(len(X))]).T
        ),
        "You added a row of ones underneath. Put a column of ones on the right.": lambda X: (
            np.vstack([X, np.ones(X.shape[1])])
        ),
        "Your new column holds zeros, which would multiply b away. Use np.ones.": lambda X: (
            np.column_stack([X, np.zeros(len(X))])
        ),
        "Adding 1 changes every entry and makes no new column. Use np.column_stack.": lambda X: (
            X + 1
        ),
        "You added a column of ones for every feature. One is enough: np.ones(n).": lambda X: (
            np.column_stack([X, np.ones(X.shape)])
        ),
        "np.append has flattened X. Use np.column_stack, which keeps the rows.": lambda X: (
            np.append(X, np.ones(len(X)))
        ),
        "The column needs a 1 for each row: count the rows with len(X), not the columns.": (
            lambda X: np.column_stack([X, np.ones(X.shape[1])])
        ),
        "That works only for three rows. Let len(X) count them.": lambda X: np.column_stack(
            [X, np.ones(3)]
        ),
        "That works only for four rows. Let len(X) count them.": lambda X: np.column_stack(
            [X, np.ones(4)]
        ),
        "That works only for two features. Give column_stack the whole of X.": lambda X: (
            np.column_stack([X[:, 0], X[:, 1], np.ones(len(X))])
        ),
        "Your array holds whole numbers only, so the decimals were cut off. Use floats.": (
            lambda X: np.column_stack([X, np.ones(len(X))]).astype(int)
        ),
    },
    hints=[
        "The new column needs a 1 for each row of `X`, and `len(X)` counts the rows.",
        "`np.column_stack` takes one list, in square brackets. Put `X` in it, and then the ones.",
    ],
    reasoning="""
        `np.ones(len(X))` has a 1 for each row. It goes last, because $b$ is last in $\\theta$, so
        that each row's dot product with $\\theta$ ends in $1 \\times b$.
    """,
)
def design_matrix(X: Array) -> Array:
    ones = np.ones(len(X))
    return np.column_stack([X, ones])


@exercise(
    cases=MODELS,
    mistakes={
        "That is the squared length, a sum. Divide by the number of rows to make it a mean.": (
            lambda theta, A, y: np.sum((y - A @ theta) ** 2)
        ),
        "You divided by the number of columns. n is the number of rows: len(y).": (
            lambda theta, A, y: np.sum((y - A @ theta) ** 2) / len(theta)
        ),
        "You divided by 4, which is right only for four rows. Let len(y) count them.": (
            lambda theta, A, y: np.sum((y - A @ theta) ** 2) / 4
        ),
        "You divided by the number of entries in A. n is the number of rows: len(y).": (
            lambda theta, A, y: np.sum((y - A @ theta) ** 2) / A.size
        ),
        "You used the length of the residual vector. The loss needs its square.": (
            lambda theta, A, y: np.linalg.norm(y - A @ theta) / len(y)
        ),
        "That is the square root of the loss. Leave the root out.": lambda theta, A, y: (
            np.mean((y - A @ theta) ** 2) ** 0.5
        ),
        "That is half the loss. Some books put in a half; ours has none.": lambda theta, A, y: (
            np.mean((y - A @ theta) ** 2) / 2
        ),
        "You have one number for each row. * and ** do not add up; @ does.": lambda theta, A, y: (
            (y - A @ theta) ** 2 / len(y)
        ),
        "You added the residuals and then squared. Square first, or they cancel.": (
            lambda theta, A, y: np.sum(y - A @ theta) ** 2 / len(y)
        ),
        "That is the mean residual. Take the dot product of the residuals with themselves.": (
            lambda theta, A, y: np.mean(y - A @ theta)
        ),
        "One of y and the predictions has become a column, so every prediction is taken from "
        "every y. Keep both flat.": lambda theta, A, y: np.mean((y[:, None] - A @ theta) ** 2),
        "A * theta multiplies entry by entry and adds nothing up. Predict with A @ theta.": (
            lambda theta, A, y: np.mean((y - A * theta) ** 2)
        ),
        "The order of a product matters. Predict with A @ theta, not theta @ A.": (
            lambda theta, A, y: np.mean((y - theta @ A) ** 2)
        ),
    },
    hints=[
        "There are three steps: the predictions, the residuals, and their mean square.",
        "The predictions are `A @ theta`. Take them from `y` to get the residuals.",
        "`residuals @ residuals` adds up their squares, and `len(y)` is $n$.",
    ],
    reasoning="""
        The dot product of the residuals with themselves squares each and adds them up, and
        dividing by $n$ makes that a mean. `np.mean(residuals**2)` is the same number. Nothing
        here depends on how many features there are.
    """,
)
def matrix_mse(theta: Array, A: Array, y: Array) -> Array:
    residuals = y - A @ theta
    return residuals @ residuals / len(y)


@exercise(
    mistakes={
        "That is what we meant, but NumPy goes by the shapes, and they differ. Try it.": "a",
        "An error would be a kindness, but NumPy finds a way to make the shapes fit. Try it.": "b",
        "A subtraction works entry by entry, and adds nothing up. Try it.": "c",
    },
    hints=[
        "In `y - 3`, NumPy repeats the 3 until there is one for each entry of `y`.",
        "It can repeat a column sideways, and a flat array downwards, in the same way.",
    ],
    reasoning="""
        NumPy treats the flat array as a row. It repeats the column sideways and the row downwards
        until both have shape `(4, 4)`, and then subtracts entry by entry.
    """,
)
def column_minus_flat() -> str:
    return "d"


@exercise(
    parts=("rows", "columns"),
    mistakes={
        "That is the shape of A @ A.T. Here the transpose comes first.": (392, 392),
        "That is the shape of A. The inner sizes vanish, and the outer two remain.": (392, 3),
        "That is the shape of A.T alone. Now multiply it by A.": (3, 392),
        "A has a column of ones as well as the two features.": (2, 2),
    },
    hints=[
        "Transposing swaps the two numbers in a shape.",
        "Write `(3, 392) @ (392, 3)`. The inner sizes must match. Which remain?",
    ],
    reasoning="""
        `(3, 392) @ (392, 3)` leaves `(3, 3)`: one entry for each pair of columns of $A$. With a
        million cars it would be no bigger.
    """,
)
def product_shape() -> tuple[int, ...]:
    A = np.ones((392, 3))
    return (A.T @ A).shape
