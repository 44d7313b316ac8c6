"""Exercises of 10_uncertainty."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.registry import exercise

LESSON = "10_uncertainty"

Array = NDArray[np.float64]

# Inputs, and the residuals of a least-squares line at them.
CASES = [
    (np.array([0.0, 1, 2, 3]), np.array([0.1, 0.7, -1.7, 0.9])),
    (np.array([1.0, 2, 4, 7, 10]), np.array([2.0, -3, 2, -2, 1])),
    (np.array([-3.0, -1, 0, 2, 5, 9]), np.array([1.0, -3, 2, 1.5, -2.625, 1.125])),
]


@exercise(
    mistakes={
        "The errors of extra readings cancel only in part, so the gain is slower than the "
        "growth in their number.": "a",
        "Each reading is as noisy as before, but the standard error describes the slope, which "
        "is made from all of them. Their errors partly cancel.": "c",
    },
    hints=[
        "In lesson 2, one uniform error reached to ±0.5. Did totals of twelve spread twelve "
        "times as widely?",
        "Errors partly cancel, so a total of four spreads only twice as widely as one error "
        "does. How widely does their mean, a quarter of that total, spread?",
    ],
    reasoning="""
        A total of four independent errors has 4 times the variance of one, and so 2 times the
        standard deviation. Their mean, a quarter of the total, has half the standard deviation
        of one reading. So it is as if we had halved the noise at each load.
    """,
)
def four_times_the_readings() -> str:
    return "b"


@exercise(
    decimals=2,
    mistakes={
        "You divided the squared residuals by n. Two parameters were fitted, so divide by n - 2.": (
            2 / 40
        )
        ** 0.5,
        "You divided the squared residuals by n - 1. A line has two parameters, so divide by "
        "n - 2.": 0.25,
        "That is s, the estimate of the noise. Now divide it by the square root of Sxx.": (
            (10 / 3) ** 0.5
        ),
        "That is s². Divide it by Sxx, and take the square root.": 10 / 3,
        "That is the variance of the slope. Take its square root.": 1 / 12,
        "Subtract the mean of x before you square: Sxx is made of deviations.": 1 / 6,
        "Sxx is the sum of the squared deviations of x, not their mean.": (10 / 24) ** 0.5,
        "Divide s by the square root of Sxx, not by Sxx itself.": (10 / 3) ** 0.5 / 40,
        "You left s² on top. Take its square root too.": 10 / 3 / 40**0.5,
        "You divided s by the square root of n, as for a mean. A slope needs Sxx.": (2 / 3) ** 0.5,
        "Divide the sum of the squared residuals by the degrees of freedom first.": 0.5,
    },
    hints=[
        "The squared residuals add up to 10. How many degrees of freedom do five points leave?",
        "$\\bar x = 4$, so the deviations of $x$ are $-4, -2, 0, 2, 4$.",
        "$s^2 = 10/3$ and $S_{xx} = 40$. The standard error is $\\sqrt{s^2 / S_{xx}}$.",
    ],
    reasoning="""
        $s^2 = (1 + 4 + 0 + 4 + 1)/(5 - 2) = 10/3$, and $S_{xx} = 16 + 4 + 0 + 4 + 16 = 40$. So the
        standard error is $\\sqrt{(10/3)/40} = \\sqrt{1/12}$, which is about 0.29.
    """,
)
def standard_error_by_hand() -> float:
    return (1 / 12) ** 0.5


def _slipped(
    formula: Callable[[float, Array], float], lost: int = 2
) -> Callable[[Array, Array], float]:
    """Return an answer that divides by n - lost to get s, and then applies formula(s, x)."""
    return lambda x, residuals: formula(float(residuals @ residuals / (len(x) - lost)) ** 0.5, x)


def _sxx(x: Array) -> float:
    return float(len(x) * x.var())


def _right(s: float, x: Array) -> float:
    return s / _sxx(x) ** 0.5


@exercise(
    cases=CASES,
    mistakes={
        "You divided the squared residuals by n, as np.mean and .std() do. Two parameters were "
        "fitted, so divide their sum by n - 2.": _slipped(_right, lost=0),
        "You divided the squared residuals by n - 1. A line has two parameters, so divide by "
        "n - 2.": _slipped(_right, lost=1),
        "That is s, the estimate of the noise. Now divide it by the square root of Sxx.": (
            _slipped(lambda s, x: s)
        ),
        "That is the variance of the slope. Take its square root.": (
            _slipped(lambda s, x: s**2 / _sxx(x))
        ),
        "You left s² on top. Take its square root too.": _slipped(lambda s, x: _right(s**2, x)),
        "Divide s by the square root of Sxx, not by Sxx itself.": (
            _slipped(lambda s, x: s / _sxx(x))
        ),
        "Subtract the mean of x before you square: Sxx is made of deviations.": (
            _slipped(lambda s, x: s / float(x @ x) ** 0.5)
        ),
        "Sxx is the sum of the squared deviations of x. You used their mean, as .var() and "
        ".std() do.": _slipped(lambda s, x: s / x.std()),
        "You divided s by the square root of n, as for a mean. A slope needs Sxx.": (
            _slipped(lambda s, x: s / np.sqrt(len(x)))
        ),
        "Divide the sum of the squared residuals by the degrees of freedom, n - 2.": (
            lambda x, residuals: _right(float(residuals @ residuals) ** 0.5, x)
        ),
        "You divided the squared residuals by 2, which suits only four points. Divide by "
        "len(x) - 2.": lambda x, residuals: _right(float(residuals @ residuals / 2) ** 0.5, x),
    },
    hints=[
        "Work out $s$ and $S_{xx}$ on separate lines. `len(x)` is $n$.",
        "$s^2$ is `np.sum(residuals**2) / (len(x) - 2)`. Square before you add, and keep the "
        "brackets round `len(x) - 2`.",
        "$S_{xx}$ is `np.sum((x - x.mean()) ** 2)`. Return the square root of $s^2 / S_{xx}$.",
    ],
    reasoning="""
        The residuals estimate the variance of the noise, on $n - 2$ degrees of freedom. Dividing
        by $S_{xx}$ gives the variance of the slope, and its square root is the standard error.
    """,
)
def slope_standard_error(x: Array, residuals: Array) -> float:
    s_squared = np.sum(residuals**2) / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    return np.sqrt(s_squared / sxx)


def _interval(margin: float) -> tuple[float, float]:
    return 2.5 - margin, 2.5 + margin


@exercise(
    decimals=2,
    parts=("low", "high"),
    mistakes={
        "That is one standard error on each side. Multiply it by t* first.": _interval(0.4),
        "Two standard errors are too few for so small a sample. Use t*.": _interval(2 * 0.4),
        "1.96 is for very many points. These leave only 12 - 2 degrees of freedom.": (
            _interval(1.96 * 0.4)
        ),
        "2.78 was for our six readings. Twelve points leave 12 - 2 degrees of freedom.": (
            _interval(2.78 * 0.4)
        ),
        "Multiply t* by the standard error before you add and subtract it.": _interval(2.23),
        "The whole of t* times the standard error goes on each side, not half of it.": (
            _interval(2.23 * 0.2)
        ),
        "The standard error already allows for the number of points. Do not divide it by the "
        "square root of n.": _interval(2.23 * 0.4 / 12**0.5),
    },
    hints=[
        "How many degrees of freedom do 12 points leave, once a line has been fitted?",
        "For 10 degrees of freedom $t^*$ is 2.23. Go that many standard errors each way from 2.5.",
    ],
    reasoning="""
        Twelve points leave 10 degrees of freedom, so $t^* = 2.23$. The interval reaches
        $2.23 \\times 0.4 = 0.892$ to each side of 2.5.
    """,
)
def slope_interval_by_hand() -> tuple[float, float]:
    return 1.608, 3.392


@exercise(
    mistakes={
        "The slopes of repeats gather around the true slope, not around yours. If yours is one "
        "of the unlucky intervals, most of them will fall outside it.": "a",
        "The interval is about the slope, not about single readings. More data would shrink it "
        "towards nothing, while the readings would scatter as much as ever.": "b",
        "The spring has one true slope, the same in every experiment. In the explorer, what "
        "changes from one experiment to the next?": "c",
    },
    hints=[
        "Look at the fifty intervals in the explorer. What stands still, and what moves?",
        "What exactly did we count when we measured the coverage?",
    ],
    reasoning="""
        The true slope is fixed, and each experiment makes its own interval. The 95% is the
        coverage: the share of those intervals that hold the true slope. It is not a statement
        about the particular numbers 1.1 and 1.9.
    """,
)
def what_the_interval_says() -> str:
    return "d"
