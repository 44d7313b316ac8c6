"""Exercises of 15_large_data."""

from typing import Any

import numpy as np

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import exercise

LESSON = "15_large_data"

Array = np.ndarray
Summary = tuple[float, float, float]


@exercise(
    decimals=2,
    mistakes={
        "That step goes uphill. Subtracting a negative number adds.": 1,
        "That is the size of the step. Add it to the 3 that we started from.": 2,
        "That is the rate times the derivative. Subtract it from 3.": -2,
        "Multiply the derivative by the learning rate before you subtract it.": 23,
    },
    hints=["The new $w$ is the old one, minus the rate times the derivative."],
    reasoning="We step against the derivative: $3 - 0.1 \\times (-20) = 3 + 2 = 5$.",
)
def slope_after_a_step() -> float:
    return 3 - 0.1 * -20


@exercise(
    decimals=2,
    mistakes={
        "That is the variance, the mean of the squares. Here we want their sum.": 26 / 3,
        "You squared the values themselves. Subtract their mean first.": 101,
        "The deviations add up to zero. Square each one before you add.": 0,
        "You added the sizes of the deviations. Square each one first.": 8,
        "You measured from the middle value, 4. The mean is 15 / 3.": 29,
        "The square of a negative number is positive.": 6,
        "That is the mean. Now square each value's distance from it, and add.": 5,
    },
    hints=["The mean is 5.", "The deviations are $-3$, $-1$ and $4$."],
    reasoning="The mean is 5, and the squared deviations add up to $9 + 1 + 16 = 26$.",
)
def centred_sum_of_three() -> float:
    return 3**2 + 1**2 + 4**2


@exercise(
    decimals=1,
    mistakes={
        "That counts one byte for each number. Each takes 8.": 5,
        "That is one column. There are 25.": 1.6,
        "That is in millions of bytes. A gigabyte is a thousand million.": 40_000,
        "You have a zero too many. The table holds 5,000 million numbers, of 8 bytes each.": 400,
        "You have lost a zero. The table holds 5,000 million numbers, of 8 bytes each.": 4,
        "That is in bytes. Divide by a thousand million.": 4e10,
        "You squared the columns. Memory only counts the entries: rows times columns.": 1000,
    },
    hints=["Count the numbers in the table, and allow 8 bytes for each."],
    reasoning="""
        There are $200 \\times 25 = 5000$ million numbers. They take 40,000 million bytes, which is
        40 gigabytes.
    """,
)
def gigabytes_needed() -> float:
    return 200e6 * 25 * 8 / 1e9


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


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "That step goes uphill. Subtracting a negative number adds.": (-0.1, -0.5),
        "That is the mean gradient. Now step against it.": (-11, -5),
        "The step for b goes uphill. Subtracting a negative number adds.": (2.1, -0.5),
        "That is the change. Add it to (1, 0).": (1.1, 0.5),
        "You added the two gradients. Take their mean.": (3.2, 1),
        "For b you added the two gradients. Take their mean.": (2.1, 1),
        "Multiply the gradient by the learning rate before you subtract it.": (12, 5),
        "That step uses all four rows. Use only the two in the batch.": (1.55, 0.3),
    },
    hints=["The mean gradient is $(-11, -5)$.", "The new $w$ is $1 - 0.1 \\times (-11)$."],
    reasoning="""
        The mean gradient is $(-11, -5)$. Taking a tenth of it away from $(1, 0)$ leaves
        $(2.1, 0.5)$. All four rows would have led to $(1.55, 0.3)$: much the same direction.
    """,
)
def batch_step_by_hand() -> tuple[float, float]:
    return 1 - 0.1 * -11, 0 - 0.1 * -5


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
    decimals=2,
    mistakes={
        "That allows for the rate alone. The batches have grown too.": 0.3,
        "That allows for the batches alone. The rate has been halved too.": 0.2,
        "Larger batches lower the floor. Divide by 3.": 0.9,
        "A smaller rate lowers the floor. Divide by 2.": 0.4,
        "Both changes lower the floor. Divide where you multiplied.": 3.6,
        "Divide by 2 and then by 3. That is dividing by 6, not by 5.": 0.12,
    },
    hints=["Make one change at a time. Half the rate gives half the floor."],
    reasoning="Half the rate brings it to 0.3, and three times the batch brings that to 0.1.",
)
def new_noise_floor() -> float:
    return 0.6 / 2 / 3


@exercise(
    decimals=1,
    mistakes={
        "That is halfway between. The first chunk has more values, so it counts for more.": 17.5,
        "The mean moves by the second chunk's share of the gap: 4 / 10, not 6 / 10.": 19,
        "That is how far the mean moves. Add it to the first mean.": 6,
        "That is the total. Divide it by the number of values.": 160,
        "Move by 4 / 10 of the gap between the means, which is 15.": 20,
    },
    hints=["The gap is 15, and the second chunk holds 4 of the 10 values."],
    reasoning="The mean moves $4/10$ of the way across a gap of 15, so it is $10 + 6 = 16$.",
)
def merged_mean_by_hand() -> float:
    return 10 + 4 / 10 * 15


@exercise(
    mistakes={
        "Our two chunks both have two values, and yet 4 went missing.": "b",
        "The chunks (0, 2) and (100, 102) both have S = 2. How spread out are all four?": "c",
    },
    hints=["When would the two panels of the picture show the same strokes?"],
    reasoning="""
        If the chunks share a mean, it is the merged mean too. Then no deviation changes, and the
        squares just add up.
    """,
)
def when_sums_add() -> str:
    return "a"


@exercise(
    decimals=1,
    mistakes={
        "Square the gap between the means.": 22,
        "That is the part for the gap. Add both chunks' own sums to it.": 18,
        "That is only the chunks' own sums. Add the part for the gap.": 16,
        "The number to square is the gap between the means, 5 - 2.": 66,
        "Divide by the merged count, 3 + 6, and not by the number of chunks.": 97,
        "3 squared is 3 times 3, not 3 times 2.": 28,
    },
    hints=["The first blank is the merged count. The second is the gap between the means."],
    reasoning="The count is 9 and the gap is 3, so $S = 16 + \\frac{18}{9} \\times 9 = 34$.",
)
def finish_the_merge() -> float:
    return 6 + 10 + 3 * 6 / 9 * 3**2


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
        "Python divides before it adds. Divide by new_n, or put brackets round n + 1.": (
            lambda n, mean, S, value: (n + 1, 1 / n + value, S + 1 + (value - mean) ** 2)
        ),
        "Your gap is the wrong way round. It is the new value minus the old mean.": (
            lambda n, mean, S, value: (
                n + 1,
                mean - (value - mean) / (n + 1),
                S + n / (n + 1) * (value - mean) ** 2,
            )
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
        "The mean is right, but S is 1 too large. A single value has a count of 1 and an S of 0.": (
            lambda n, mean, S, value: _with_sum(
                n, mean, value, S + 1 + n / (n + 1) * (value - mean) ** 2
            )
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
        "So $\\delta$ is `value - mean`, $n_1$ is `n`, and the merged count is `new_n`.",
    ],
    reasoning="""
        Put $n_2 = 1$ and $S_2 = 0$ into the two formulas. This update is known as Welford's method,
        and it is a standard way to keep a running variance.
    """,
)
def add_one_value(n: int, mean: float, S: float, value: float) -> Summary:
    delta = value - mean
    return n + 1, mean + delta / (n + 1), S + n / (n + 1) * delta**2


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "The slope is right. For b, subtract w times the mean of x.": (3, 29),
        "The slope is right. For b, multiply the mean of x by w before you subtract.": (3, 13),
        "The slope is right. For b, start from the mean of y, and take away 3 times 4.": (3, -47),
        "The slope is right. The mean of y is the height at the mean of x, not at 0.": (3, 17),
        "The slope is upside down. Divide Sxy by Sxx.": (1 / 3, 17 - 4 / 3),
    },
    hints=["Find the slope first: $600 / 200$."],
    reasoning="The slope is $600 / 200 = 3$, and the intercept is $17 - 3 \\times 4 = 5$.",
)
def line_from_a_summary() -> tuple[float, float]:
    return 600 / 200, 17 - 3 * 4


@exercise(
    decimals=0,
    mistakes={
        "It returns three things, but two of them are arrays. Count their entries.": 3,
        "That is S alone. There are also the means and the count.": 16,
        "That leaves out the count.": 20,
        "S has an entry for each column with each column, so it is 4 by 4.": 9,
        "Each of the four columns has a mean of its own.": 18,
        "Those would be enough, but S is kept whole, with its mirrored entries.": 15,
    },
    hints=["There is one count, a mean for each column, and the table $S$."],
    reasoning="One count, 4 means and $4 \\times 4$ sums make 21, however many rows there are.",
)
def numbers_in_a_summary() -> int:
    return 1 + 4 + 4 * 4


@exercise(
    mistakes={
        "A million rows usually give tiny standard errors. Which million are they?": "a",
        "Fewer rows do not make the rounding worse. Which rows did you keep?": "c",
    },
    hints=["Would you trust a poll that asked only the first street on the list?"],
    reasoning="""
        The top of a sorted file is no fair sample. Its fit can have tiny standard errors and still
        be wrong for the rest. Read every row, or pick rows at random.
    """,
)
def risk_of_the_top_rows() -> str:
    return "b"


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "That is the line of the early cars alone. Merge the two summaries first.": (
            -5.7531,
            38.0718,
        ),
        "That is the line of the late cars alone. Merge the two summaries first.": (
            -9.3735,
            53.4591,
        ),
        "You averaged the two lines. Merge the summaries, and solve only once.": (-7.5633, 45.7654),
    },
    hints=[
        "`merge` takes two summaries, so call `summarise` on each chunk first.",
        "Pass what `merge` returns to `solve_summary`.",
    ],
    reasoning="""
        `solve_summary(merge(summarise(early_cars), summarise(late_cars)))` gives the line of all
        392 cars. Averaging the two offices' lines would not: it misses the gap between their means.
    """,
)
def line_of_two_offices() -> tuple[float, float]:
    weight, mpg = load_columns("auto_mpg", "weight", "mpg")
    w, b = np.polyfit(weight / 1000, mpg, 1)
    return float(w), float(b)


def _larger_table(rng: np.random.Generator) -> dict[str, Any]:
    return dict(seconds=rng.integers(2, 6), rows=rng.integers(2, 11), columns=rng.integers(2, 6))


@exercise(
    draw=_larger_table,
    question="QR takes {{seconds}} seconds on a table. Going by the count of multiplications, how "
    "many seconds will it take with {{rows}} times the rows and {{columns}} times the columns?",
    decimals=1,
    mistakes={
        "The cost is n times p squared. Square the factor for the columns.": (
            lambda seconds, rows, columns: seconds * rows * columns
        ),
        "That is how many times longer it takes. Multiply by the {{seconds}} seconds.": (
            lambda rows, columns: rows * columns**2
        ),
        "It is the factor for the columns that is squared, not the one for the rows.": (
            lambda seconds, rows, columns: seconds * rows**2 * columns
        ),
    },
    hints=["QR takes about $np^2$ multiplications."],
    reasoning="The forecast is ${{seconds}} \\times {{rows}} \\times {{columns}}^2 = {{answer}}$.",
)
def running_time_practice(seconds: int, rows: int, columns: int) -> float:
    return float(seconds * rows * columns**2)


def _batch_of_two(rng: np.random.Generator) -> dict[str, Any]:
    first, second = 2 * rng.integers(-9, 10, 2)
    return dict(w=rng.integers(1, 6), first=first, second=second, mean=(first + second) // 2)


@exercise(
    draw=_batch_of_two,
    question="A slope stands at $w = {{w}}$. The two rows of a mini-batch have the derivatives "
    "${{first}}$ and ${{second}}$, and the rate is 0.1. What is $w$ after the step? Give it to one "
    "decimal place.",
    decimals=2,
    mistakes={
        "That step goes uphill. Subtract the rate times the mean.": lambda w, mean: w + mean / 10,
        "You added the two derivatives. Take their mean.": lambda w, mean: w - mean / 5,
        "Multiply the mean by the rate before you subtract it.": lambda w, mean: w - mean,
    },
    hints=["The mean of the two derivatives is ${{mean}}$."],
    reasoning="The mean is ${{mean}}$, and ${{w}} - 0.1 \\times {{(mean)}} = {{answer}}$.",
)
def batch_step_practice(w: int, mean: int) -> float:
    return w - mean / 10


def _two_summaries(rng: np.random.Generator) -> dict[str, Any]:
    n1, n2 = rng.permutation([(2, 6), (3, 6), (4, 12), (2, 8)][rng.integers(4)])
    n, mean1 = n1 + n2, rng.integers(1, 10)
    gap = n // np.gcd(n1, n2) * rng.integers(1, 3)
    S1, S2 = rng.integers(2, 21, 2)
    return dict(
        n1=n1,
        n2=n2,
        n=n,
        mean1=mean1,
        mean2=mean1 + gap,
        gap=gap,
        S1=S1,
        S2=S2,
        mean=mean1 + n2 * gap // n,
        S=S1 + S2 + n1 * n2 * gap**2 // n,
    )


@exercise(
    draw=_two_summaries,
    question="One chunk has {{n1}} values, with mean {{mean1}} and $S_1 = {{S1}}$. Another has "
    "{{n2}}, with mean {{mean2}} and $S_2 = {{S2}}$. Give the merged mean and the merged $S$, as "
    "two whole numbers in brackets.",
    parts=("mean", "S"),
    decimals=1,
    mistakes={
        "The mean is right. S also needs the part for the gap between the means.": (
            lambda mean, S1, S2: (mean, S1 + S2)
        ),
        "The mean is right. In S, square the gap.": (
            lambda mean, S1, S2, n1, n2, n, gap: (mean, S1 + S2 + n1 * n2 / n * gap)
        ),
        "The mean is right. In S, add both chunks' own sums too.": (
            lambda mean, S, S1, S2: (mean, S - S1 - S2)
        ),
        "The chunks differ in size, so the mean is not halfway between.": (
            lambda mean1, gap, S: (mean1 + gap / 2, S)
        ),
        "The mean moves by the second chunk's share of the gap. You used the first's.": (
            lambda mean1, n1, n, gap, S: (mean1 + n1 / n * gap, S)
        ),
    },
    hints=["The merged count is {{n}}, and the gap is {{gap}}."],
    reasoning="""
        The mean is ${{mean1}} + ({{n2}} / {{n}}) \\times {{gap}} = {{mean}}$, and
        $S = {{S1}} + {{S2}} + ({{n1}} \\times {{n2}} / {{n}}) \\times {{gap}}^2 = {{S}}$.
    """,
)
def merge_practice(mean: int, S: int) -> tuple[float, float]:
    return float(mean), float(S)


def _summary_of_a_line(rng: np.random.Generator) -> dict[str, Any]:
    w, Sxx = rng.choice([-3, -2, 2, 3, 4]), 10 * rng.integers(2, 9)
    return dict(w=w, Sxx=Sxx, Sxy=w * Sxx, x=rng.integers(2, 7), y=rng.integers(5, 30))


@exercise(
    draw=_summary_of_a_line,
    question="A summary has $\\bar x = {{x}}$, $\\bar y = {{y}}$, $S_{xx} = {{Sxx}}$ and "
    "$S_{xy} = {{Sxy}}$. Give its best line $(w, b)$, as two whole numbers in brackets.",
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "The slope is right. For b, subtract w times the mean of x.": (
            lambda w, x, y: (w, y + w * x)
        ),
        "The slope is upside down. Divide Sxy by Sxx.": lambda w, x, y: (1 / w, y - x / w),
    },
    hints=["The slope is $S_{xy} / S_{xx}$, and $b = \\bar y - w \\bar x$."],
    reasoning="The slope is ${{Sxy}} / {{Sxx}} = {{w}}$, and $b = {{y}} - {{(w)}} \\times {{x}}$.",
)
def summary_line_practice(w: int, x: int, y: int) -> tuple[float, float]:
    return float(w), float(y - w * x)
