"""Exercises of 08_conditioning."""

import numpy as np

from lsq_helpers.exercises.lessons.lesson_06 import Array, design_matrix
from lsq_helpers.exercises.registry import exercise

LESSON = "08_conditioning"

FEATURES = [
    np.array([[1.0], [2], [6]]),
    np.array([[1.0, 20], [4, 10], [2, 70], [9, 40]]),
    np.array([[0.5, -3, 8], [0.1, 2, 5], [0.9, 4, 6], [0.3, -1, 1], [0.2, 7, 3]]),
]


def _curvatures(A: Array) -> np.ndarray:
    return np.linalg.eigvalsh(2 / len(A) * A.T @ A)


@exercise(
    parts=("the smaller eigenvalue", "the larger eigenvalue"),
    decimals=2,
    mistakes={
        "Those are the two eigenvalues. Give the smaller first.": (6, 1),
        "Those are the entries on the diagonal. They would be the eigenvalues only if the other "
        "two entries were 0.": (2, 5),
        "Those are the entries on the diagonal. Solve (5 - λ)(2 - λ) = 2 × 2 instead.": (5, 2),
        "Check the signs: (λ - 1) is zero when λ is +1.": (-6, -1),
        "Both are twice too large. The quadratic formula ends by dividing by 2.": (2, 12),
        "The right-hand side is the product of both entries off the diagonal: 2 × 2, not 2.": (
            (7 - 17**0.5) / 2,
            (7 + 17**0.5) / 2,
        ),
    },
    hints=[
        "Follow the lesson, with 5 in place of 7 and 2 in place of each 3.",
        "The condition is $(5 - \\lambda)(2 - \\lambda) = 2 \\times 2$. Multiply it out.",
        "Solve $\\lambda^2 - 7\\lambda + 6 = 0$: which two numbers add to 7 and multiply to 6?",
    ],
    reasoning="""
        $(5 - \\lambda)(2 - \\lambda) = 4$ gives $\\lambda^2 - 7\\lambda + 6 = 0$, which is
        $(\\lambda - 1)(\\lambda - 6) = 0$. As a check, the matrix takes $(-1, 2)$ to $(-1, 2)$,
        and $(2, 1)$ to $(12, 6)$, which is 6 times as long.
    """,
)
def eigenvalues_by_hand() -> tuple[float, float]:
    smaller, larger = np.linalg.eigvalsh([[5, 2], [2, 2]])
    return smaller, larger


@exercise(
    cases=[(design_matrix(X),) for X in FEATURES],
    mistakes={
        "You used the smallest eigenvalue. The steepest axis diverges first: use the largest.": (
            lambda A: 2 / _curvatures(A)[0]
        ),
        "Position 1 holds the largest eigenvalue only when there are two. Use [-1] or .max().": (
            lambda A: 2 / _curvatures(A)[1]
        ),
        "That is half the limit. Either you took 1 / λ, where the factor reaches 0 and not -1, or "
        "your Hessian has an extra 2.": lambda A: 1 / _curvatures(A)[-1],
        "That is twice the limit. The Hessian is 2/n times A.T @ A: check its 2.": lambda A: (
            4 / _curvatures(A)[-1]
        ),
        "You used the eigenvalues of A.T @ A. Multiply it by 2/n for the Hessian.": lambda A: (
            2 / np.linalg.eigvalsh(A.T @ A)[-1]
        ),
        "You divided by the number of columns. n is the number of rows: len(A).": lambda A: (
            A.shape[1] / np.linalg.eigvalsh(A.T @ A)[-1]
        ),
        "That is the largest curvature. The limit is 2 divided by it.": lambda A: _curvatures(A)[
            -1
        ],
        "Your fraction is upside down. A steeper bowl needs a smaller rate.": lambda A: (
            _curvatures(A)[-1] / 2
        ),
        "You have a limit for each axis. Return only the one for the steepest.": lambda A: (
            2 / _curvatures(A)
        ),
        "That is lesson 5's estimate, from the largest entry of the Hessian. Use its largest "
        "eigenvalue.": lambda A: 1 / np.mean(A**2, axis=0).max(),
    },
    hints=[
        "Build the Hessian $\\frac{2}{n}A^\\top A$ first. $n$ is `len(A)`.",
        "`np.linalg.eigvalsh(H)` gives the eigenvalues, and `.max()` picks the largest.",
    ],
    reasoning="""
        A step multiplies the part of the gap along each axis by $1 - \\eta\\lambda$. As the rate
        grows, the factor with the largest $\\lambda$ reaches $-1$ first, at $\\eta = 2/\\lambda$.
    """,
)
def largest_rate(A: Array) -> float:
    H = 2 / len(A) * (A.T @ A)
    return 2 / np.linalg.eigvalsh(H).max()


@exercise(
    decimals=0,
    mistakes={
        "After that many steps a little over a thousandth is left. Round up.": 134,
        "That leaves a hundredth of the gap. For a thousandth, the logarithm is -3.": 90,
        "4.6 / (ηλ) estimates the steps to a hundredth. Use logarithms, with 0.001.": 92,
        "That is a good estimate from the 4.6 rule. Logarithms give the exact count.": 138,
        "The factor is 1 - ηλ. The curvature already includes the 2 of the gradient.": 66,
        "Each step removes 5% of what is left, not 5% of the first gap. Use logarithms.": 20,
        "ηλ is the share that a step removes. The factor is the share that stays: 1 - ηλ.": 3,
        "The rate is missing from your factor, which is 1 - ηλ.": 10,
        "You mixed two kinds of logarithm. Use log10 for both numbers.": 59,
    },
    hints=[
        "First find the factor $1 - \\eta\\lambda$.",
        "You need $0.95^k = 0.001$. Take the logarithm of both sides.",
        "Work out `np.log10(0.001) / np.log10(0.95)`, and round up.",
    ],
    reasoning="""
        The factor is $1 - 0.1 \\times 0.5 = 0.95$. Then $k = \\log 0.001 / \\log 0.95$, which is
        $3 / 0.02228$, or about 134.7. So step 135 is the first to leave less than a thousandth.
    """,
)
def steps_to_a_thousandth() -> int:
    return int(np.ceil(np.log10(0.001) / np.log10(1 - 0.1 * 0.5)))


@exercise(
    mistakes={
        "The best intercept is now the prediction at the mean of x. How far is that from the "
        "start at 0?": "b",
        "That takes standardising. Centring leaves the slope's curvature far above the "
        "intercept's.": "c",
    },
    hints=[
        "The intercept's curvature is 2. What share of its gap do 1,000 steps at this rate close?",
        "With a centred input, the best intercept is the mean of $y$, which is about 100.",
    ],
    reasoning="""
        The intercept now has to travel from 0 to about 101. Its factor is $1 - 0.0002$, so 1,000
        steps leave 82% of that gap. Every prediction is about 83 too low, and $83^2$ is nearly
        7,000.
    """,
)
def loss_after_centring() -> str:
    return "a"


def _standardised(X: Array, axis: int | None = 0) -> Array:
    return (X - X.mean(axis, keepdims=True)) / X.std(axis, keepdims=True)


@exercise(
    cases=[(X,) for X in FEATURES],
    mistakes={
        "You standardised the ones too. Their spread is 0, and 0/0 is nan. Add them last.": (
            lambda X: _standardised(design_matrix(X))
        ),
        "You used one mean and one spread for the whole table. Give both axis=0.": lambda X: (
            design_matrix(_standardised(X, None))
        ),
        "You used one spread for the whole table. Give std axis=0 too.": lambda X: design_matrix(
            (X - X.mean(axis=0)) / X.std()
        ),
        "The columns are standardised. Now add the column of ones.": _standardised,
        "The ones go last, to match the intercept's place in θ.": lambda X: np.column_stack(
            [np.ones(len(X)), _standardised(X)]
        ),
        "You centred the columns. Divide each by its standard deviation too.": lambda X: (
            design_matrix(X - X.mean(axis=0))
        ),
        "You scaled the columns. Subtract each one's mean first.": lambda X: design_matrix(
            X / X.std(axis=0)
        ),
        "You divided by the variance. Use the standard deviation, std.": lambda X: design_matrix(
            (X - X.mean(axis=0)) / X.var(axis=0)
        ),
        "Your standard deviation divides by n - 1. In this course it divides by n.": lambda X: (
            design_matrix((X - X.mean(axis=0)) / X.std(axis=0, ddof=1))
        ),
        "Python divides before it subtracts. Put brackets round the subtraction.": lambda X: (
            design_matrix(X - X.mean(axis=0) / X.std(axis=0))
        ),
    },
    hints=[
        "`X - X.mean(axis=0)` takes each column's mean from that column.",
        "Divide that by `X.std(axis=0)`, and only then call `with_ones`.",
    ],
    reasoning="""
        `axis=0` gives one mean and one spread for each column, and broadcasting repeats them down
        the rows. The ones come last, because a constant column has no spread to divide by.
    """,
)
def standardised_design(X: Array) -> Array:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.column_stack([Z, np.ones(len(X))])
