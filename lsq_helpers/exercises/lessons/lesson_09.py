"""Exercises of 09_solving_directly."""

import numpy as np

from lsq_helpers.exercises.lessons.lesson_06 import Array
from lsq_helpers.exercises.registry import exercise

LESSON = "09_solving_directly"


@exercise(
    decimals=2,
    mistakes={
        "That is a · y. Now divide it by a · a.": 36,
        "That is the projection itself. Give the number w that multiplies a.": (4, 8, 8),
        "You divided by the length of a. Divide by its square, a · a.": 12,
        "You divided by y · y. The bottom of the fraction is a · a.": 36 / 162,
        "Your fraction is upside down: a · y goes on top.": 9 / 36,
        "You divided the sum of y by the sum of a. Use dot products.": 22 / 5,
        "You divided by the sum of a. For a · a, square the entries before you add.": 36 / 5,
    },
    hints=[
        "The residual must be at right angles to $a$, which gives $w = (a \\cdot y)/(a \\cdot a)$.",
        "$a \\cdot y = 1 \\times 8 + 2 \\times 7 + 2 \\times 7$. Work out $a \\cdot a$ likewise.",
    ],
    reasoning="""
        $a \\cdot y = 36$ and $a \\cdot a = 9$, so $w = 4$. The projection is $(4, 8, 8)$ and the
        residual is $(4, -1, -1)$, whose dot product with $a$ is $4 - 2 - 2 = 0$.
    """,
)
def projection_by_hand() -> float:
    a, y = np.array([1, 2, 2]), np.array([8, 7, 7])
    return (a @ y) / (a @ a)


@exercise(
    cases=[
        (np.array([5.0, 5]), np.array([3.0, 1])),
        (np.array([1.0, 3, 2, 6]), np.array([0.0, 1, 2, 3])),
        (np.array([2.0, -1, 4]), np.array([-0.5, 2, 0.25])),
    ],
    mistakes={
        "That is the projection, the part along a. Subtract it from v.": lambda v, a: (
            (a @ v) / (a @ a) * a
        ),
        "That is the multiple w. Return what is left of v after taking away w * a.": lambda v, a: (
            (a @ v) / (a @ a)
        ),
        "That works only when a has length 1. Divide a @ v by a @ a.": lambda v, a: v - (a @ v) * a,
        "You divided by the length of a. Divide by its square, a @ a.": lambda v, a: (
            v - (a @ v) / np.linalg.norm(a) * a
        ),
        "You divided by v @ v. The bottom of the fraction is a @ a.": lambda v, a: (
            v - (a @ v) / (v @ v) * a
        ),
        "You subtracted the number w from every entry. Subtract the vector w * a.": lambda v, a: (
            v - (a @ v) / (a @ a)
        ),
        "The subtraction is the wrong way round. Start from v.": lambda v, a: (
            (a @ v) / (a @ a) * a - v
        ),
        "The two vectors have changed places. Take a multiple of a away from v.": lambda v, a: (
            a - (a @ v) / (v @ v) * v
        ),
        "A * multiplies entry by entry. The two dot products need @.": lambda v, a: (
            v - (a * v) / (a * a) * a
        ),
    },
    hints=[
        "This is the residual from fitting `v` with the one column `a`.",
        "Find the multiple `w` from two dot products. Then take `w * a` away from `v`.",
    ],
    reasoning="""
        The projection of $v$ onto $a$ is $wa$, with $w = (a \\cdot v)/(a \\cdot a)$. What is left
        has the dot product $a \\cdot v - w\\,(a \\cdot a) = 0$ with $a$.
    """,
)
def perpendicular_part(v: Array, a: Array) -> Array:
    w = (a @ v) / (a @ a)
    return v - w * a


@exercise(
    cases=[
        (np.array([[2.0, 3], [0, 4]]), np.array([7.0, 2])),
        (np.array([[2.0, -1, 3], [0, 5, 2], [0, 0, 4]]), np.array([9.0, 1, 12])),
        (np.triu(np.arange(1.0, 17).reshape(4, 4)), np.array([3.0, -2, 5, 8])),
    ],
    mistakes={
        "No row has used the entries found below it. Subtract the known terms, which come from "
        "row i of R and not from column i, before you divide.": lambda R, c: c / np.diag(R),
        "You added the known terms. They change sign when they cross to the right-hand side.": (
            lambda R, c: np.linalg.solve(R - 2 * np.triu(R, 1), c)
        ),
        "You did not divide by R[i, i], which multiplies the unknown.": lambda R, c: (
            np.linalg.solve(np.triu(R, 1) + np.eye(len(c)), c)
        ),
        "Only the known terms were divided by R[i, i]. Put brackets round the subtraction.": (
            lambda R, c: np.linalg.solve(R, c * np.diag(R))
        ),
        "You used only the next entry of theta. A row needs all the entries after its own.": (
            lambda R, c: np.linalg.solve(np.tril(R, 1), c)
        ),
        "You used only the last entry of theta. A row needs all the entries after its own.": (
            lambda R, c: np.linalg.solve(
                np.column_stack([np.diag(np.diag(R))[:, :-1], R[:, -1]]), c
            )
        ),
        "Your loop stops before row 0. A range leaves out its end, so count down to -1.": (
            lambda R, c: np.append(0, np.linalg.solve(R, c)[1:])
        ),
        "The entries are in reverse order. Store each in its own place, theta[i].": lambda R, c: (
            np.linalg.solve(R, c)[::-1]
        ),
    },
    hints=[
        "Row `i` says that `R[i, i] * theta[i]`, plus terms that you already know, is `c[i]`.",
        "The entries that are not yet found are still 0, so the known terms are `R[i] @ theta`.",
        "Subtract the known terms from `c[i]`, and divide the result by `R[i, i]`.",
    ],
    reasoning="""
        The last row has one unknown. Each row above it adds one more, and its other terms use
        entries that are already found. Since the rest of `theta` is still zero, one dot product
        collects those terms.
    """,
)
def back_substitute(R: Array, c: Array) -> Array:
    theta = np.zeros(len(c))
    for i in reversed(range(len(c))):
        theta[i] = (c[i] - R[i] @ theta) / R[i, i]
    return theta


@exercise(
    mistakes={
        "That is the right slope, but look at the columns as lstsq does: they are very nearly "
        "multiples of each other.": "a",
        "That would be so if it only suffered from rounding. It also gives up on a direction "
        "that it finds too faint.": "c",
        "lstsq returns an answer even when it judges that the columns repeat.": "d",
    },
    hints=[
        "The column of times is 1.7 billion times the column of ones, to about nine digits.",
        "If the two columns counted as one, only a nearly level line could be fitted.",
    ],
    reasoning="""
        The condition number of the raw matrix is beyond $10^{18}$, so `lstsq` treats the two
        columns as one. It fits that one direction, and returns a nearly level line with no warning.
    """,
)
def timestamp_slope() -> str:
    return "b"


@exercise(
    decimals=2,
    mistakes={
        "The second column is twice the first, so its slope counts twice. Halve what is left.": -4,
        "Check the sign. The first slope is already too large, so the second must take away.": 2,
        "That would give the whole slope by itself. The first column supplies 7 as well.": 1.5,
        "You doubled where you should halve: solve 7 + 2 × w₂ = 3.": -8,
        "Then the predictions would be 7 × x₁ in place of 3 × x₁. w₂ must make up for it.": 0,
    },
    hints=[
        "Put $x_2 = 2x_1$ into $w_1 x_1 + w_2 x_2$, and collect the terms in $x_1$.",
        "The predictions depend only on $w_1 + 2w_2$, which must stay equal to 3.",
    ],
    reasoning="""
        The predictions are $(w_1 + 2w_2)\\,x_1 + b$, so we need $7 + 2w_2 = 3$, and $w_2 = -2$.
        The same data allow a positive or a negative $w_2$, so its sign means nothing.
    """,
)
def equally_good_slope() -> float:
    return (3 - 7) / 2
