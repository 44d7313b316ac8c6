"""Exercises of 15_large_data."""

import numpy as np

from lsq_helpers.exercises.registry import exercise

LESSON = "15_large_data"

Array = np.ndarray
Summary = tuple[float, float, float]


@exercise(
    decimals=0,
    mistakes={
        "The columns count twice, because the cost is n times p squared. Square the 3.": 30,
        "That is how many times longer it takes. Multiply by the 2 seconds.": 45,
        "You squared the factor for the rows. It is p that is squared, not n.": 150,
        "You squared both factors. The cost is only proportional to the rows.": 450,
        "That allows for the rows alone. The columns have grown too.": 10,
        "That allows for the columns alone. The rows have grown too.": 18,
        "The two factors multiply each other; you added them.": 28,
        "3 squared is 3 times 3, not 3 times 2.": 60,
    },
    hints=[
        "QR takes about $np^2$ multiplications.",
        "Put $5n$ in place of $n$ and $3p$ in place of $p$. By what factor does the count grow?",
    ],
    reasoning="""
        The count becomes $5n \\cdot (3p)^2 = 45\\,np^2$, so the forecast is $45 \\times 2$ seconds.
    """,
)
def forecast_seconds() -> float:
    return 2 * 5 * 3**2


def _row_sum(theta: Array, A: Array, y: Array, rows: Array | slice) -> Array:
    return A[rows].T @ (y[rows] - A[rows] @ theta)


def _step_with(factor: float) -> object:
    """Return the step of a learner who has this factor in place of the gradient's -2."""
    return lambda theta, A, y, rows, rate: (
        theta - rate * factor / len(rows) * _row_sum(theta, A, y, rows)
    )


@exercise(
    cases=[
        (
            np.array([1.0, 0.5]),
            np.array([[0.0, 1], [1, 1], [2, 1], [3, 1], [5, 1]]),
            np.array([1.0, 3, 2, 6, 4]),
            np.array([3, 1, 4]),
            0.1,
        ),
        (
            np.array([0.5, -1, 2]),
            np.array([[1.0, 4, 1], [2, -1, 1], [0, 3, 1], [-2, 5, 1], [3, 2, 1]]),
            np.array([2.0, 7, -1, 0, 3]),
            np.array([4, 0, 4, 2]),
            0.05,
        ),
        (
            np.array([2.0, -1]),
            np.array([[1.0, 1], [4, 1], [-2, 1]]),
            np.array([3.0, 2, 1]),
            np.array([1]),
            0.02,
        ),
    ],
    mistakes={
        "You used every row. Pick out A[rows] and y[rows] first.": lambda theta, A, y, rows, rate: (
            theta + rate * 2 / len(y) * _row_sum(theta, A, y, slice(None))
        ),
        "You divided by the number of rows in the table. Divide by the number in the batch.": (
            lambda theta, A, y, rows, rate: theta + rate * 2 / len(y) * _row_sum(theta, A, y, rows)
        ),
        "You added the rows' gradients. Divide by len(rows) to get their mean.": (
            lambda theta, A, y, rows, rate: theta + rate * 2 * _row_sum(theta, A, y, rows)
        ),
        "You divided by the number of columns. Divide by the number of rows in the batch.": (
            lambda theta, A, y, rows, rate: (
                theta + rate * 2 / len(theta) * _row_sum(theta, A, y, rows)
            )
        ),
        "Your step goes uphill. The gradient has a minus sign, and so has the update.": (
            _step_with(2)
        ),
        "Your step is half as long as it should be. Each row's gradient has a factor of 2.": (
            _step_with(-1)
        ),
        "You averaged the entries of the gradient too. Give np.mean the argument axis=0.": (
            lambda theta, A, y, rows, rate: (
                theta + rate * 2 / len(rows) * _row_sum(theta, A, y, rows).mean()
            )
        ),
        "That is the batch's gradient. Now take a step against it.": (
            lambda theta, A, y, rows, rate: -2 / len(rows) * _row_sum(theta, A, y, rows)
        ),
        "That is the change in theta. Add it to theta.": lambda theta, A, y, rows, rate: (
            rate * 2 / len(rows) * _row_sum(theta, A, y, rows)
        ),
        "Multiply the gradient by the learning rate before you subtract it.": (
            lambda theta, A, y, rows, rate: theta + 2 / len(rows) * _row_sum(theta, A, y, rows)
        ),
    },
    hints=[
        "Treat `A[rows]` and `y[rows]` as a small table, and take an ordinary step on it.",
        "Its residuals are `y[rows] - A[rows] @ theta`.",
        "Its gradient is $-\\frac{2}{B}A^\\top r$ for those rows, where $B$ is `len(rows)`.",
    ],
    reasoning="""
        A mini-batch step is an ordinary step on a smaller table. Dividing by the size of the batch
        makes its gradient a mean, so that on average it equals the whole table's.
    """,
)
def mini_batch_step(theta: Array, A: Array, y: Array, rows: Array, learning_rate: float) -> Array:
    residuals = y[rows] - A[rows] @ theta
    gradient = -2 / len(rows) * (A[rows].T @ residuals)
    return theta - learning_rate * gradient


@exercise(
    mistakes={
        "Suppose that it stood on the best line. Would the gradient of a few cars be zero?": "a",
        "To settle anywhere, every batch would have to give a zero gradient there. Could it?": "b",
        "The steps point downhill on average, and more strongly the further off we are.": "d",
    },
    hints=[
        "Ordinary descent stops because the gradient is zero at the bottom.",
        "The best line for all the cars is not the best line for a handful of them.",
    ],
    reasoning="""
        Each batch pulls towards its own best line, so the steps do not die away, even at the
        bottom. On average they point downhill, which keeps the walk close by.
    """,
)
def fixed_rate_ending() -> str:
    return "c"


@exercise(
    parts=("mean", "S"),
    decimals=1,
    mistakes={
        "The mean is right. S also needs the term for the gap between the two means.": (8, 28),
        "The mean is right. In S, square the gap between the means.": (8, 34),
        "The mean is right. In S, multiply the squared gap by n1 * n2 / n.": (8, 44),
        "The mean is right. In S, divide n1 * n2 by n.": (8, 220),
        "The mean is right, and that is the extra term. Add both chunks' own sums to it.": (8, 24),
        "The second chunk has more values, so the mean is not halfway between.": (7, 52),
        "The mean moves by n2 / n of the gap. You used n1 / n.": (6, 52),
        "Neither part is a plain average or total. Start from the gap between the means.": (7, 28),
    },
    hints=[
        "Start with $n = n_1 + n_2$ and $\\delta = \\bar y_2 - \\bar y_1$.",
        "Here $n = 8$ and $\\delta = 4$. The mean moves $6/8$ of the way from 5 to 9.",
    ],
    reasoning="""
        With $n = 8$ and $\\delta = 4$, the mean is $5 + \\frac68 \\cdot 4 = 8$, and
        $S = 8 + 20 + \\frac{2 \\cdot 6}{8} \\cdot 16 = 52$.
    """,
)
def merge_by_hand() -> tuple[float, float]:
    return 5 + 6 / 8 * 4, 8 + 20 + 2 * 6 / 8 * 4**2


def _with_sum(n: int, mean: float, value: float, new_S: float) -> Summary:
    """Return the summary of a learner whose only slip is in S."""
    return n + 1, mean + (value - mean) / (n + 1), new_S


@exercise(
    cases=[(3, 2.0, 2.0, 7.0), (4, 3.0, 14.0, -1.5), (1, 10.0, 0.0, 4.0)],
    parts=("n", "mean", "S"),
    mistakes={
        "You divided by the old count. With the new value there are n + 1.": (
            lambda n, mean, S, value: (n + 1, mean + (value - mean) / n, S + (value - mean) ** 2)
        ),
        "The mean moves by the gap over the new count, which is n + 1.": lambda n, mean, S, value: (
            n + 1,
            mean + (value - mean) / n,
            S + n / (n + 1) * (value - mean) ** 2,
        ),
        "The old mean stands for n values, so the new mean is not halfway to the new value.": (
            lambda n, mean, S, value: (
                n + 1,
                (mean + value) / 2,
                S + n / (n + 1) * (value - mean) ** 2,
            )
        ),
        "The mean is right. In S, multiply the squared gap by n / (n + 1).": (
            lambda n, mean, S, value: _with_sum(n, mean, value, S + (value - mean) ** 2)
        ),
        "The mean is right. In S, square the gap.": lambda n, mean, S, value: _with_sum(
            n, mean, value, S + n / (n + 1) * (value - mean)
        ),
        "The mean is right. Add the extra term to the old S.": lambda n, mean, S, value: _with_sum(
            n, mean, value, n / (n + 1) * (value - mean) ** 2
        ),
        "The mean is right. The gap in S is measured from the old mean, not the new one.": (
            lambda n, mean, S, value: _with_sum(
                n, mean, value, S + (n / (n + 1)) ** 3 * (value - mean) ** 2
            )
        ),
        "You added the new value's squared deviation, but the old values' have changed too.": (
            lambda n, mean, S, value: _with_sum(
                n, mean, value, S + (n / (n + 1) * (value - mean)) ** 2
            )
        ),
    },
    hints=[
        "The second chunk has $n_2 = 1$, $\\bar y_2$ equal to the value, and $S_2 = 0$.",
        "So $\\delta$ is `value - mean`, $n_1$ is `n`, and the merged count is `n + 1`.",
    ],
    reasoning="""
        Put $n_2 = 1$ and $S_2 = 0$ into the two formulas. This update is known as Welford's method,
        and it is a standard way to keep a running variance.
    """,
)
def add_one_value(n: int, mean: float, S: float, value: float) -> Summary:
    delta = value - mean
    return n + 1, mean + delta / (n + 1), S + n / (n + 1) * delta**2
