"""Exercises of 03_mse_loss."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.registry import Function, exercise

LESSON = "03_mse_loss"

Array = NDArray[np.float64]

_X, _Y = np.array([0.0, 1, 2, 3]), np.array([1.0, 3, 2, 6])
# Not the best line: its residuals add up to rounding noise, which would hide some mistakes.
_CASES = [
    (1.0, 0.0, _X, _Y),
    (2.0, 0.5, _X, _Y),
    (-0.5, 2.0, np.array([-2.0, 1, 3, 4, 7]), np.array([5.0, -1, 2.5, 0.5, -4])),
]


def _scoring(score: Callable[[Array], object]) -> Function:
    """Return an answer whose residuals are right, and which makes this score of them."""
    return lambda w, b, x, y: score(y - (w * x + b))


def _slips_in_the_residuals(score: Callable[[Array], object]) -> dict[str, Function]:
    """Return the mistakes that spoil the residuals, for a loss that makes this score of them."""
    right = _scoring(score)
    return {
        "y - w * x + b adds b where it should subtract it. Put brackets round the prediction: "
        "y - (w * x + b).": lambda w, b, x, y: right(w, -b, x, y),
        "Your prediction leaves out the intercept b.": lambda w, b, x, y: right(w, 0, x, y),
        "You swapped w and b. The slope w multiplies x.": lambda w, b, x, y: right(b, w, x, y),
        "You swapped x and y. Predict from x, and compare with y.": lambda w, b, x, y: right(
            w, b, y, x
        ),
        "A column minus a flat array makes a table of every y minus every prediction. "
        "Leave x and y flat, as they are given.": lambda w, b, x, y: right(w, b, x, y[:, None]),
    }


@exercise(
    decimals=2,
    mistakes={
        "That is the sum of the squares. Divide it by the number of points.": 18,
        "You divided by 3. There are 4 points.": 6,
        "That is half the MSE. Some books divide by 2n; we divide by n.": 2.25,
        "That is the mean of the residuals. Square each one first.": -0.5,
        "You averaged the residuals and then squared. Square each one first.": 0.25,
        "You added the residuals and then squared. Square each one first.": 1,
        "You averaged the sizes of the residuals. Square them before you average.": 2,
        "An MSE is never negative. Square every residual, and note that the square of a negative "
        "number is positive: (-3) times (-3) is 9.": -2,
        "Only the last square was divided by 4. Put brackets round the whole sum.": 15,
        "That is the square root of the MSE. Stop before taking the root.": 4.5**0.5,
        "The intercept is -1, so the first prediction is -1. You used +1.": 10.5,
        "You left out the intercept. Each prediction is 3x - 1.": 6.5,
    },
    hints=[
        "Make a table with rows for $x$, $y$, $\\hat y$, $r$ and $r^2$.",
        "The predictions are $-1$, $2$, $5$ and $8$. Subtract each from its $y$.",
        "The residuals are $2$, $1$, $-3$ and $-2$. Square them, add, and divide by 4.",
    ],
    reasoning="""
        The predictions $-1, 2, 5, 8$ leave the residuals $2, 1, -3, -2$. Their squares add up to
        $4 + 1 + 9 + 4 = 18$, and $18 / 4 = 4.5$. That is more than the 3.5 of $\\hat y = x$, so
        this line fits worse.
    """,
)
def mse_by_hand() -> float:
    return mse(3, -1, _X, _Y)


@exercise(
    cases=_CASES,
    mistakes={
        "Your result is n times too large: you added the squares but did not divide by the "
        "number of points.": _scoring(lambda r: np.sum(r**2)),
        "That is half the MSE. Some books put a 1/2 in front; we do not.": _scoring(
            lambda r: np.mean(r**2) / 2
        ),
        "You divided the sum of the squares by 2. Divide by the number of points.": _scoring(
            lambda r: np.sum(r**2) / 2
        ),
        "You divided by n - 1. The mean divides by n.": _scoring(
            lambda r: np.sum(r**2) / (len(r) - 1)
        ),
        "You always divide by 4, but other data have other lengths. Use len(x) or .mean().": (
            _scoring(lambda r: np.sum(r**2) / 4)
        ),
        "You have a square for each point. Take their mean.": _scoring(np.square),
        "You divided each square by n, but did not add them up. Use .sum().": _scoring(
            lambda r: r**2 / len(r)
        ),
        "That is the mean of the residuals, in which misses cancel. Square them first.": _scoring(
            np.mean
        ),
        "You doubled the residuals. A square is written ** 2, with two stars.": _scoring(
            lambda r: np.mean(r * 2)
        ),
        "You averaged and then squared, so misses still cancel. Square first.": _scoring(
            lambda r: np.mean(r) ** 2
        ),
        "You added and then squared, so misses still cancel. Square first.": _scoring(
            lambda r: np.sum(r) ** 2 / len(r)
        ),
        "You averaged the sizes of the residuals. The MSE averages their squares.": _scoring(
            lambda r: np.mean(np.abs(r))
        ),
        "That is the square root of the MSE. Leave out the root.": _scoring(
            lambda r: np.mean(r**2) ** 0.5
        ),
        "The variance measures the residuals from their own mean, so it cannot see a line that "
        "is too high. Square the residuals themselves.": _scoring(np.var),
        "Only the first point counts. Move `return` out of the loop.": _scoring(
            lambda r: r[0] ** 2 / len(r)
        ),
        "Only the last point counts. Inside the loop, add each square to the total.": _scoring(
            lambda r: r[-1] ** 2 / len(r)
        ),
        "You squared only the prediction. Put brackets round the whole residual.": (
            lambda w, b, x, y: np.mean(y - (w * x + b) ** 2)
        ),
        "You squared y and the prediction separately. Subtract first, then square.": (
            lambda w, b, x, y: np.mean(y**2 - (w * x + b) ** 2)
        ),
        **_slips_in_the_residuals(lambda r: np.mean(r**2)),
    },
    hints=[
        "Work on whole arrays: first all the predictions, then all the residuals.",
        "`w * x + b` is the array of predictions. Subtract it from `y`, and mind the brackets.",
        "Square the residuals with `** 2`, and then take the `.mean()` of the squares.",
    ],
    reasoning="""
        Arithmetic on arrays works entry by entry, so the first two lines do what the loop did for
        each point. `.mean()` then adds up the squares and divides by $n$.
    """,
)
def mse(w: float, b: float, x: Array, y: Array) -> float:
    predicted = w * x + b
    residuals = y - predicted
    return (residuals**2).mean()


@exercise(
    mistakes={
        "With the old slope, the raised line would pass above all four points. "
        "Could a different slope bring it closer?": "a",
        "The raised line is already too high, and a steeper one would be higher still.": "b",
    },
    hints=[
        "Sketch the four points, and a line that starts at height 2 when $x = 0$.",
        "The line starts higher, and it still has to pass through the middle of the points.",
    ],
    reasoning="""
        Raising $b$ raises every prediction. None of our $x$ values is negative, so a smaller slope
        brings the predictions back down, and makes up for part of the rise.
    """,
)
def slope_for_higher_b() -> str:
    return "c"


@exercise(
    mistakes={
        "Points do not get one vote each. A miss of 13 costs as much as 169 misses of 1.": "a",
        "That line would miss most of the nine good points by a lot, and their squares count "
        "too.": "c",
    },
    hints=[
        "The old line misses the bad reading by about 13. What is the square of that?",
        "Tilting the line shrinks one huge square and enlarges nine small ones, up to a point.",
    ],
    reasoning="""
        Cutting a miss from 13 to 12 saves $169 - 144 = 25$, while raising one from 0 to 1 costs
        only 1. So the line gives way to the bad reading, until the growing squares of the other
        nine cost as much as is saved.
    """,
)
def one_bad_reading() -> str:
    return "b"


@exercise(
    cases=_CASES,
    mistakes={
        "That is the total size of the residuals. Take the mean instead.": _scoring(
            lambda r: np.sum(np.abs(r))
        ),
        "Your misses still cancel. Take np.abs of the residuals.": _scoring(np.mean),
        "You took np.abs after the mean, when the misses had already cancelled. Take it first.": (
            _scoring(lambda r: abs(np.mean(r)))
        ),
        "That is the MSE. Use np.abs in place of the square.": _scoring(lambda r: np.mean(r**2)),
        "That is the square root of the MSE. Average the sizes, with no squares.": _scoring(
            lambda r: np.mean(r**2) ** 0.5
        ),
        "You have a size for each point. Take their mean.": _scoring(np.abs),
        **_slips_in_the_residuals(lambda r: np.mean(np.abs(r))),
    },
    hints=[
        "Start from the residuals, as you did for the MSE.",
        "`np.abs` drops the sign of each entry. Use it before you take the mean.",
    ],
    reasoning="""
        Dropping the signs stops the misses from cancelling, as squaring did. But a miss that is
        ten times as large now costs ten times as much, not a hundred.
    """,
)
def mean_absolute_miss(w: float, b: float, x: Array, y: Array) -> float:
    residuals = y - (w * x + b)
    return np.abs(residuals).mean()
