"""Exercises of 04_derivative."""

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.registry import exercise

LESSON = "04_derivative"

Array = NDArray[np.float64]
Pair = tuple[float, float]

FOUR_POINTS = np.array([0.0, 1, 2, 3]), np.array([1.0, 3, 2, 6])
FIVE_POINTS = np.array([-2.0, 0.5, 1, 3, 4.5]), np.array([4.0, 1.5, 2, -1, -3.5])
THREE_POINTS = np.array([1.0, 2, 5]), np.array([3.5, 2, 9])


@exercise(
    mistakes={
        "That is g(2), the height of the curve. The derivative is its slope there.": 14,
        "That is the slope of the secant with h = 1. Keep h as a letter, then shrink it.": 16,
        "That is a secant's slope with h = 0.1. What does it approach as h shrinks?": 13.3,
        "That is a secant's slope with h = 0.01. What does it approach as h shrinks?": 13.03,
        "That is a secant's slope with h = 0.001. What does it approach as h shrinks?": 13.003,
        "That is the slope of 3w² alone. The + w becomes 2 + h, which adds to the rise.": 12,
        "The 3 multiplies all of (2 + h)², its middle term 4h included.": 5,
        "The middle term of (2 + h)² is 2·2·h, not 2h. (Or did you divide g(2) by 2? "
        "A slope is a change in height divided by a change in w.)": 7,
        "(2 + h)² is not 4 + h². It has a middle term, 4h.": 1,
        "In 3w², only w is squared. The 3 multiplies the square afterwards.": 37,
        "The rise does shrink to 0, but so does the run. Divide by h before you shrink it.": 0,
    },
    hints=[
        "$g(2 + h) = 3(2 + h)^2 + (2 + h)$, and $(2 + h)^2 = 4 + 4h + h^2$.",
        "So $g(2 + h) = 12 + 12h + 3h^2 + 2 + h$. Subtract $g(2) = 14$.",
        "The rise is $13h + 3h^2$. Divide both terms by $h$. Which one vanishes as $h$ shrinks?",
    ],
    reasoning="""
        Expanding gives $g(2 + h) = 3(4 + 4h + h^2) + 2 + h = 14 + 13h + 3h^2$. Subtracting
        $g(2) = 14$ and dividing by $h$ leaves $13 + 3h$, which approaches 13 as $h$ shrinks.
    """,
)
def derivative_by_hand() -> float:
    return 13


def _slopes(x: Array, residuals: Array, factor: float = -2) -> Pair:
    """Return the gradient's formulas with a learner's own residuals or factor in them."""
    return factor * np.mean(x * residuals), factor * np.mean(residuals)


@exercise(
    cases=[(1.0, 0.0, *FOUR_POINTS), (-0.5, 2.0, *FIVE_POINTS), (2.5, -1.0, *THREE_POINTS)],
    parts=("dw", "db"),
    mistakes={
        "Both signs are flipped. With residuals = y - predicted, each formula starts with -2.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, 2)
        ),
        "Your result is half the right one. Expanding the square gives a 2, and our loss has "
        "no ½ to cancel it.": lambda w, b, x, y: _slopes(x, y - w * x - b, -1),
        "The factor -2 is missing from both formulas.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, 1)
        ),
        "Your result is n times too large: you added the terms but did not divide by n.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, -2 * len(x))
        ),
        "You divided by n twice. np.mean has already divided by n.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, -2 / len(x))
        ),
        "You always divide by 4, but other data have other lengths. Use len(x) or np.mean.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, -2 * len(x) / 4)
        ),
        "You divided each term by n, but did not add the terms up. Use .sum().": (
            lambda w, b, x, y: (-2 / len(x) * x * (y - w * x - b), -2 / len(x) * (y - w * x - b))
        ),
        "db is right. In dw, multiply each residual by its x before you take the mean.": (
            lambda w, b, x, y: _slopes(np.ones_like(x), y - w * x - b)
        ),
        "You multiplied two means. For dw, multiply first and take one mean of x * residuals.": (
            lambda w, b, x, y: _slopes(np.full_like(x, x.mean()), y - w * x - b)
        ),
        "In dw, each residual is multiplied by its x, not by w.": (
            lambda w, b, x, y: _slopes(np.full_like(x, w), y - w * x - b)
        ),
        "dw is right. db has no x in it: raising b lifts the line equally at every point.": (
            lambda w, b, x, y: (_slopes(x, y - w * x - b)[0],) * 2
        ),
        "The prediction needs brackets: y - w * x + b adds b where it should subtract it.": (
            lambda w, b, x, y: _slopes(x, y - w * x + b)
        ),
        "Your prediction leaves out b. The residuals are y - (w * x + b).": (
            lambda w, b, x, y: _slopes(x, y - w * x)
        ),
        "You squared the residuals. The loss has squares, but its derivatives do not.": (
            lambda w, b, x, y: _slopes(x, (y - w * x - b) ** 2)
        ),
        "You have one term for each point. Take their mean, so that dw and db are single "
        "numbers.": lambda w, b, x, y: (-2 * x * (y - w * x - b), -2 * (y - w * x - b)),
        "A column minus a flat array makes a table of every y against every prediction. "
        "Use x and y as they are given, without reshaping.": (
            lambda w, b, x, y: _slopes(x, y[:, None] - (w * x + b))
        ),
    },
    hints=[
        "The residuals are the measurements minus the predictions: `y - (w * x + b)`.",
        "$-\\frac{2}{n}\\sum r_i$ is $-2$ times the mean of the residuals.",
        "`x * residuals` holds every product $x_i r_i$. `dw` is $-2$ times its mean.",
    ],
    reasoning="""
        A sum divided by $n$ is a mean, so each partial derivative is $-2$ times a mean: of the
        products $x_i r_i$ for $w$, and of the residuals themselves for $b$.
    """,
)
def mse_gradient(w: float, b: float, x: Array, y: Array) -> Pair:
    residuals = y - (w * x + b)
    dw = -2 * np.mean(x * residuals)
    db = -2 * np.mean(residuals)
    return dw, db


@exercise(
    mistakes={
        "A positive derivative means that raising the parameter raises the loss. So does the "
        "arrow lead downhill or uphill?": "a",
        "It does point uphill, but it depends only on the ground where you stand, and the "
        "contours are not circles. Which way is steepest on the side of a long valley?": "b",
        "Along a contour the loss does not change, and the arrow is made of the rates at "
        "which it does.": "c",
    },
    hints=[
        "Picture a place where the contour runs straight up the map. Nudging $b$ there keeps you "
        "on the contour, so what is $\\partial L/\\partial b$?",
        "There $\\partial L/\\partial b$ is zero, so the arrow goes only across. How does that "
        "compare with the contour's direction?",
    ],
    reasoning="""
        Where a contour runs straight up the map, $\\partial L/\\partial b = 0$ and the arrow goes
        straight across. The same holds at any tilt: the gradient has no part along the contour,
        where the loss is level. It would always point straight away from the bottom only if the
        contours were circles.
    """,
)
def gradient_direction() -> str:
    return "d"


def _through_means(w: float) -> Pair:
    return w, 4 - 2 * w


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "That line joins the first and last points. Use the means of all three.": (0.8, 3),
        "The slope is right. For b, subtract w times the mean of x from the mean of y; "
        "you added it.": (13 / 14, 4 + 13 / 7),
        "The slope is right. For b, multiply it by the mean of x before you subtract.": (
            13 / 14,
            4 - 13 / 14,
        ),
        "The slope is right, but 4 is the line's height at the mean of x. b is its height at "
        "x = 0.": (13 / 14, 4),
        "Your slope is upside down: the part with the products xy goes on top.": (
            _through_means(14 / 13)
        ),
        "You used sums for xy and x². Divide each by 3 to get its mean.": _through_means(29 / 22),
        "Subtract the product of the means on top, and the square of the mean below.": (
            _through_means(37 / 26)
        ),
        "Below the line, subtract the square of the mean of x, not the mean itself.": (
            _through_means(13 / 20)
        ),
    },
    hints=[
        "$\\bar x = 2$ and $\\bar y = 4$. Now list the three products $xy$ and the three squares.",
        "$\\overline{xy} = 37/3$ and $\\overline{x^2} = 26/3$.",
        "$w = (37/3 - 8)/(26/3 - 4)$, and then $b = 4 - 2w$.",
    ],
    reasoning="""
        The means are $\\bar x = 2$, $\\bar y = 4$, $\\overline{xy} = 37/3$ and
        $\\overline{x^2} = 26/3$. So $w = (13/3)/(14/3) = 13/14$, and $b = 4 - 13/7 = 15/7$.
    """,
)
def best_line_by_hand() -> Pair:
    return _through_means(13 / 14)
