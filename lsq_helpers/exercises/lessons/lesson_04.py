"""Exercises of 04_derivative."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import Function, exercise

LESSON = "04_derivative"

Array = NDArray[np.float64]
Pair = tuple[float, float]

FOUR_POINTS = np.array([0.0, 1, 2, 3]), np.array([1.0, 3, 2, 6])
FIVE_POINTS = np.array([-2.0, 0.5, 1, 3, 4.5]), np.array([4.0, 1.5, 2, -1, -3.5])
THREE_POINTS = np.array([1.0, 2, 5]), np.array([3.5, 2, 9])
_LINES = [(1.0, 0.0, *FOUR_POINTS), (-0.5, 2.0, *FIVE_POINTS), (2.5, -1.0, *THREE_POINTS)]


@exercise(
    decimals=2,
    mistakes={
        "That is how far y rises. Divide it by how far x moves.": 6,
        "That is how far x moves. The slope is the change in y divided by that.": 3,
        "Your fraction is upside down. The change in y goes on top.": 0.5,
        "Subtract in the same order on top and below: second point minus first.": -2,
        "That is y over x for the second point. A slope compares the changes in y and x.": 2.5,
        "That is y over x for the first point. A slope compares the changes in y and x.": 4,
        "Python divides before it subtracts. Put brackets round each difference.": 8,
    },
    hints=["How much does $y$ change from one point to the other? And $x$?", "Divide 6 by 3."],
    reasoning="From one point to the other, $y$ rises by 6 while $x$ grows by 3, and $6 / 3 = 2$.",
)
def slope_between_two_points() -> float:
    return (10 - 4) / (4 - 1)


@exercise(
    mistakes={
        "That is the residual. Now square it.": -5,
        "That is the size of the miss. Now square it.": 5,
        "A square is never negative. In Python, write the brackets in (-5) ** 2.": -25,
        "That is the prediction. Subtract it from the measured y, and then square.": 7,
        "You squared the prediction. Subtract it from the measured y first.": 49,
        "The point (3, 2) has x = 3 and y = 2. You took them the other way round.": 4,
        "Subtract the whole prediction, 2·3 + 1. You subtracted 6 and then added the 1.": 9,
        "Your prediction leaves out the intercept, 1.": 16,
        "Subtract first, and square afterwards. You squared each number on its own.": -45,
        "Square the whole residual. In Python, that needs brackets: (2 - 7) ** 2.": -47,
    },
    hints=["At $x = 3$ the line predicts $2 \\cdot 3 + 1$.", "The residual is $2 - 7$."],
    reasoning="The line predicts 7, so the residual is $2 - 7 = -5$, and its square is 25.",
)
def square_of_one_miss() -> float:
    return (2 - (2 * 3 + 1)) ** 2


@exercise(
    decimals=2,
    mistakes={
        "That is the height f(8). Subtract f(7) to get the rise, and divide by the run.": 11,
        "The height f(8) is 3² + 2. You left out the + 2.": 3,
        "That is the slope from 7 to 9. Go only as far as 8.": 6,
        "The run from 7 to 8 is 1. You divided by 2.": 2.5,
        "Your fraction is upside down. The rise goes on top.": 0.2,
        "The curve goes up from 7 to 8, so the rise is f(8) - f(7), in that order.": -5,
        "You divided the height by w. Divide the change in height by the change in w.": 11 / 8,
        "The run is the change in w, which is 8 - 7. You divided by 8.": 5 / 8,
        "3² means 3·3, not 3·2. So f(8) is 9 + 2.": 2,
    },
    hints=["$f(8) = (8 - 5)^2 + 2$.", "The height goes from 6 to 11, in a run of 1."],
    reasoning="$f(8) = 3^2 + 2 = 11$. The rise is $11 - 6 = 5$ in a run of 1, so the slope is 5.",
)
def secant_to_eight() -> float:
    return (11 - 6) / 1


@exercise(
    mistakes={
        "A slope of -8 means that the loss falls as you go to the right. Going to the left "
        "would climb.": "a",
        "The -8 is the slope of the loss, not its height. The ground here is steep, so you are "
        "not at the bottom.": "c",
    },
    hints=["In the explorer, put $w$ at 2, where the slope is negative. Which way is down?"],
    reasoning="""
        A negative slope means that the curve falls as $w$ grows, so we raise $w$. With a positive
        slope we would lower it. Either way, we move against the sign of the derivative, and we
        need not see the rest of the curve.
    """,
)
def way_down_in_fog() -> str:
    return "b"


@exercise(
    mistakes={
        "That is the height f(8). Subtract it, and see what is left.": 11,
        "That is the secant's slope with h = 1. Shrink h towards 0.": 7,
        "That is the secant's slope with h = 0.1. What does it approach as h shrinks?": 6.1,
        "That is the secant's slope with h = 0.01. What does it approach as h shrinks?": 6.01,
        "That is the secant's slope with h = 0.001. What does it approach as h shrinks?": 6.001,
        "The rise does shrink to 0, but so does the run. Divide by h before you shrink it.": 0,
        "That is the derivative at w = 7. The curve is steeper at 8.": 4,
        "That is the slope of the secant from 7 to 8. We want the slope at 8 itself.": 5,
        "You kept the 11. Subtract f(8) = 11 before you divide by h.": 17,
    },
    hints=[
        "$f(8) = 11$, so subtracting it leaves the rise $6h + h^2$.",
        "Dividing by $h$ leaves $6 + h$. What is that close to, when $h$ is tiny?",
    ],
    reasoning="""
        Subtracting 11 leaves $6h + h^2$. Dividing by $h$ leaves $6 + h$, which approaches 6 as $h$
        shrinks. The curve is steeper here than at 7.
    """,
)
def derivative_at_eight() -> float:
    return 6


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


@exercise(
    decimals=2,
    mistakes={
        "The slope is negative, so raising b lowers the loss.": 3.53,
        "That is the change in the loss. Add it to the 3.5 that we started from.": -0.03,
        "That is how far the loss falls. Take it from the 3.5 that we started from.": 0.03,
        "The slope is the change for a run of 1. Multiply it by our run, 0.01.": 0.5,
        "It is b that rises by 0.01. The loss changes by the slope times that.": 3.51,
        "The loss does fall, but by 3 times the nudge.": 3.49,
        "That is the loss before the nudge. It changes by the slope times the nudge.": 3.5,
        "3 times 0.01 is 0.03, not 0.3.": 3.2,
        "You used the slope along w. We are moving b.": 3.445,
    },
    hints=["The rise is the slope times the run.", "The loss changes by about $-3 \\cdot 0.01$."],
    reasoning="""
        The loss changes by about the slope times the nudge, $-3 \\cdot 0.01 = -0.03$, so it falls
        to 3.47. Working out the whole MSE again gives 3.4701.
    """,
)
def loss_after_a_nudge() -> float:
    return 3.47


@exercise(
    decimals=2,
    mistakes={
        "Check the sign. The mean residual is negative, and we multiply it by -2.": -4,
        "That is the sum of the residuals. Take their mean, and multiply it by -2.": -8,
        "That is the mean residual. Now multiply it by -2.": -2,
        "The formula has a 2 in it: multiply the mean residual by -2.": 2,
        "You multiplied the sum by -2. Divide by the number of points as well.": 16,
        "You squared the residuals. The loss has squares, but its slopes do not.": -11,
        "That is the MSE, the height of the loss. We want its slope.": 5.5,
    },
    hints=["The residuals add up to $-8$. What is their mean?", "Multiply the mean by $-2$."],
    reasoning="""
        The mean residual is $-8 / 4 = -2$, and $-2 \\cdot (-2) = 4$. The slope is positive: this
        line is too high already, and raising it would raise the loss.
    """,
)
def db_by_hand() -> float:
    return -2 * (-1 - 1 - 4 - 2) / 4


@exercise(
    decimals=2,
    mistakes={
        "Check the sign. The mean product is negative, and we multiply it by -2.": -7.5,
        "That is the sum of the products. Take their mean, and multiply it by -2.": -15,
        "That is the mean product. Now multiply it by -2.": -3.75,
        "The formula has a 2 in it: multiply the mean product by -2.": 3.75,
        "You multiplied the sum by -2. Divide by the number of points as well.": 30,
        "That is the slope along b. Multiply each residual by its x first.": 4,
        "You multiplied two means. Multiply each residual by its own x, and then average.": 6,
        "There are 4 points. The one whose product is 0 counts too.": 10,
        "The first product is 0, since that point has x = 0.": 8,
        "You added only the last two products. The second point gives another -1.": 7,
    },
    hints=[
        "The last two products are $2 \\cdot (-4)$ and $3 \\cdot (-2)$.",
        "The four products add up to $-15$. Divide by 4, and multiply by $-2$.",
    ],
    reasoning="""
        The products are $0$, $-1$, $-8$ and $-6$. Their mean is $-15 / 4 = -3.75$, and
        $-2 \\cdot (-3.75) = 7.5$. The slope is positive, so a smaller $w$ would lower the loss.
    """,
)
def dw_by_hand() -> float:
    return -2 * (0 - 1 - 8 - 6) / 4


def _from_residuals(finish: Callable[[Array], object]) -> Function:
    return lambda w, b, x, y: finish(y - (w * x + b))


@exercise(
    cases=_LINES,
    mistakes={
        "That is the mean residual. Multiply it by -2.": _from_residuals(np.mean),
        "The sign is flipped. Multiply the mean residual by -2.": (
            _from_residuals(lambda r: 2 * r.mean())
        ),
        "The 2 is missing. Multiply the mean residual by -2.": _from_residuals(lambda r: -r.mean()),
        "You added the residuals but did not divide by n. Use .mean().": (
            _from_residuals(lambda r: -2 * r.sum())
        ),
        "You divided by n twice. A mean has already divided by n.": (
            _from_residuals(lambda r: -2 * r.mean() / len(r))
        ),
        "You have one slope for each point. Take their mean.": _from_residuals(lambda r: -2 * r),
        "You divided each term by n, but did not add the terms up. Use .sum().": (
            _from_residuals(lambda r: -2 * r / len(r))
        ),
        "You squared the residuals. The loss has squares, but its slopes do not.": (
            _from_residuals(lambda r: -2 * (r**2).mean())
        ),
        "That is dw. The slope along b has no x in it.": (
            lambda w, b, x, y: -2 * (x * (y - w * x - b)).mean()
        ),
    },
    hints=["Average the residuals, and multiply by $-2$.", "Their average is `residuals.mean()`."],
    reasoning="A sum divided by $n$ is a mean, so $-\\frac2n \\sum r_i$ is $-2$ times the mean.",
)
def derivative_along_b(w: float, b: float, x: Array, y: Array) -> float:
    residuals = y - (w * x + b)
    return -2 * residuals.mean()


def _slopes(x: Array, residuals: Array, factor: float = -2) -> Pair:
    """Return the gradient's formulas with a learner's own residuals or factor in them."""
    return factor * np.mean(x * residuals), factor * np.mean(residuals)


@exercise(
    cases=_LINES,
    arrays=True,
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
        "You divided by n twice. A mean has already divided by n.": (
            lambda w, b, x, y: _slopes(x, y - w * x - b, -2 / len(x))
        ),
        "You always divide by 4, but other data have other lengths. Use len(x) or .mean().": (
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
    dw = -2 * (x * residuals).mean()
    db = -2 * residuals.mean()
    return dw, db


@exercise(
    mistakes={
        "Add up the four residuals, with their signs. Then add up the products 0·(-2), 1·0, "
        "2·(-1) and 3·3. Which total is zero?": "b",
        "The residuals do add up to zero. Now multiply each by its x, and add those up.": "c",
        "The second test does fail. But add up the residuals themselves, with their signs.": "d",
    },
    hints=["The first sum is $-2 + 0 - 1 + 3$.", "The products $xr$ are $0$, $0$, $-2$ and $9$."],
    reasoning="""
        The residuals add up to 0, so neither raising nor lowering this line would help. But the
        products $xr$ add up to 7, so tilting it would. The best line has to pass both tests.
    """,
)
def tests_that_a_line_passes() -> str:
    return "a"


@exercise(
    mistakes={
        "Subtract the slope times the mean of x. You added it.": 19,
        "Multiply the mean of x by the slope before you subtract it.": 7,
        "Multiply the slope by the mean of x before you subtract it.": 9,
        "That is the line's height at x = 4. The intercept is its height at x = 0.": 11,
        "That is the slope times the mean of x. Subtract it from the mean of y.": 8,
        "You swapped the two means. Start from the mean of y.": -18,
        "You subtracted the wrong way round. Start from the mean of y.": -3,
        "Multiply first, and subtract afterwards.": 36,
    },
    hints=["The line passes through $(4, 11)$, so $11 = 2 \\cdot 4 + b$."],
    reasoning="""
        The line passes through $(4, 11)$. Going back 4 steps to $x = 0$, it drops by
        $2 \\cdot 4 = 8$. So $b = 11 - 8 = 3$.
    """,
)
def intercept_from_means() -> float:
    return 11 - 2 * 4


@exercise(
    decimals=2,
    mistakes={
        "That is the sum of uv. Divide it by the sum of u².": 21,
        "Your fraction is upside down. The sum of uv goes on top.": 14 / 21,
        "In the second row, uv is (-1)·1, which is negative.": 23 / 14,
        "In the second row, u² is (-1)², which is +1.": 21 / 12,
        "That line joins the first and last points. Every row has a say.": 9 / 5,
        "You used x and y themselves. Use their deviations, u and v.": 66 / 41,
        "You divided by the sum of v². Divide by the sum of u².": 21 / 42,
        "You divided by the number of points. Divide by the sum of u².": 7,
    },
    hints=[
        "In the last row, $u = 6 - 3$ and $v = 9 - 5$.",
        "The column $uv$ holds 10, $-1$ and 12. The column $u^2$ holds 4, 1 and 9.",
    ],
    reasoning="""
        The products $uv$ add up to $10 - 1 + 12 = 21$, and the squares $u^2$ to $4 + 1 + 9 = 14$.
        So $w = 21 / 14 = 1.5$.
    """,
)
def slope_from_the_table() -> float:
    return 21 / 14


def _through_means(w: float) -> Pair:
    return w, 4 - 2 * w


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "That line joins the first and last points. Use the table for all three.": (0.8, 3),
        "That slope joins the first and last points. Use the table for all three.": (
            _through_means(0.8)
        ),
        "The slope is right. For b, subtract w times the mean of x from the mean of y; "
        "you added it.": (13 / 14, 4 + 13 / 7),
        "The slope is right. For b, multiply it by the mean of x before you subtract.": (
            13 / 14,
            4 - 13 / 14,
        ),
        "The slope is right, but 4 is the line's height at the mean of x. b is its height at "
        "x = 0.": (13 / 14, 4),
        "The slope is right. For b you swapped the means: start from the mean of y.": (
            13 / 14,
            2 - 26 / 7,
        ),
        "Your slope is upside down. The sum of uv goes on top.": _through_means(14 / 13),
        "13 is the sum of uv. Divide it by the sum of u².": _through_means(13),
        "You rounded the slope too soon. Keep it as a fraction until the end.": _through_means(0.9),
        "You used x and y themselves. Subtract their means first.": _through_means(37 / 26),
        "Check the signs in the column uv. Two negative numbers have a positive product.": (
            _through_means(5 / 14)
        ),
        "Check the signs in the column u². A square is never negative.": _through_means(13 / 4),
    },
    hints=[
        "The means are $\\bar x = 2$ and $\\bar y = 4$. Make a table of the deviations $u = x - 2$ "
        "and $v = y - 4$, and of $uv$ and $u^2$.",
        "The deviations $u$ are $-2$, $-1$ and $3$, and the deviations $v$ are $-1$, $-2$ and $3$.",
        "$w = 13 / 14$, and then $b = 4 - 2w$.",
    ],
    reasoning="""
        The means are $\\bar x = 2$ and $\\bar y = 4$. The products $uv$ add up to $2 + 2 + 9 = 13$,
        and the squares $u^2$ to $4 + 1 + 9 = 14$. So $w = 13/14$, and $b = 4 - 2w = 15/7$.
    """,
)
def best_line_by_hand() -> Pair:
    return _through_means(13 / 14)


def _from_deviations(slope: Callable[[Array, Array], object]) -> Function:
    return lambda x, y: slope(x - x.mean(), y - y.mean())


_WRONG_SLOPES: dict[str, Function] = {
    "Your slope is upside down. The sum of u * v goes on top.": (
        _from_deviations(lambda u, v: (u @ u) / (u @ v))
    ),
    "You divided by the sum of v². Divide by the sum of u².": (
        _from_deviations(lambda u, v: (u @ v) / (v @ v))
    ),
    "That slope is only the top of the fraction. Divide it by the sum of u².": (
        _from_deviations(lambda u, v: u @ v)
    ),
    "You divided a mean by a sum. Use .sum() both on top and below.": (
        _from_deviations(lambda u, v: (u * v).mean() / (u @ u))
    ),
    "You divided a sum by a mean. Use .sum() both on top and below.": (
        _from_deviations(lambda u, v: (u @ v) / (u**2).mean())
    ),
    "You divided point by point. Add up u * v, add up u**2, and divide those two sums.": (
        _from_deviations(lambda u, v: (v / u).sum())
    ),
    "You added up nothing, so you have one slope for each point. Take the .sum() of the top, "
    "and of the bottom.": _from_deviations(lambda u, v: v / u),
    "Your slope is zero, as the sum of u and the sum of v always are. Multiply first, and add up "
    "afterwards: (u * v).sum().": _from_deviations(lambda u, v: 0.0),
    "You added up u before you squared it, and the sum of u is always zero. Square first: "
    "(u**2).sum().": _from_deviations(lambda u, v: (u * v).sum() / u.sum() ** 2),
    "You used x and y themselves. Use their deviations from the means, u and v.": (
        lambda x, y: (x @ y) / (x @ x)
    ),
    "You divided by the sum of x². Divide by the sum of u².": (
        lambda x, y: (x - x.mean()) @ y / (x @ x)
    ),
}


@exercise(
    cases=[FOUR_POINTS, FIVE_POINTS, THREE_POINTS],
    mistakes=_WRONG_SLOPES,
    hints=[
        "`v` is to `y` what `u` is to `x`.",
        "The top is `(u * v).sum()`. The brackets make Python multiply before it adds up.",
        "The bottom is `(u**2).sum()`.",
    ],
    reasoning="""
        `u * v` and `u**2` are the last two columns of the table. We add up each one, and divide.
    """,
)
def least_squares_slope(x: Array, y: Array) -> float:
    u = x - x.mean()
    v = y - y.mean()
    return (u * v).sum() / (u**2).sum()


def _line(
    slope: Function = least_squares_slope,
    intercept: Function = lambda w, x, y: y.mean() - w * x.mean(),
) -> Function:
    """Return an answer that slips in its slope or in its intercept."""
    return lambda x, y: (slope(x, y), intercept(slope(x, y), x, y))


@exercise(
    cases=[FOUR_POINTS, FIVE_POINTS, THREE_POINTS],
    parts=("w", "b"),
    mistakes={
        "The slope is right. For b, subtract w times the mean of x; you added it.": _line(
            intercept=lambda w, x, y: y.mean() + w * x.mean()
        ),
        "The slope is right. For b, multiply the mean of x by w before you subtract it.": _line(
            intercept=lambda w, x, y: y.mean() - x.mean()
        ),
        "The slope is right. For b you swapped the means: start from the mean of y.": _line(
            intercept=lambda w, x, y: x.mean() - w * y.mean()
        ),
        "The slope is right, but the mean of y is the line's height at the mean of x. "
        "b is its height at x = 0.": _line(intercept=lambda w, x, y: y.mean()),
        "The slope is right. For b, use the means of x and y, not the whole arrays.": _line(
            intercept=lambda w, x, y: y - w * x
        ),
        "The slope is right. For b, use the means of x and y. Those of u and v are zero.": _line(
            intercept=lambda w, x, y: 0.0
        ),
        **{message: _line(slope) for message, slope in _WRONG_SLOPES.items()},
    },
    hints=[
        "The slope is as in the last question. Copy its lines, and call the result `w`.",
        "The intercept is $\\bar y - w \\bar x$, and $\\bar y$ is `y.mean()`.",
    ],
    reasoning="""
        The deviations give the slope. The intercept then puts the line through the point of means.
    """,
)
def least_squares_line(x: Array, y: Array) -> Pair:
    u = x - x.mean()
    v = y - y.mean()
    w = (u * v).sum() / (u**2).sum()
    b = y.mean() - w * x.mean()
    return w, b


_POUNDS, _MPG = load_columns("auto_mpg", "weight", "mpg")
_CAR_W, _CAR_B = least_squares_line(_POUNDS / 1000, _MPG)


@exercise(
    decimals=2,
    mistakes={
        "The weights are in thousands of pounds, so this car's input is 3.5.": (
            _CAR_W * 3500 + _CAR_B
        ),
        "That is the slope times the weight. Add the intercept.": _CAR_W * 3.5,
        "That is the slope. Use it, with the intercept, to predict at 3.5.": _CAR_W,
        "You swapped w and b. best_line returns the slope first.": _CAR_B * 3.5 + _CAR_W,
        "You fitted weight from mpg. The input comes first: best_line(weight, mpg).": (
            np.polyval(least_squares_line(_MPG, _POUNDS / 1000), 3.5)
        ),
        "That is the line of our four points. Fit one to weight and mpg.": 1.4 * 3.5 + 0.9,
        "That comes from a rounded w and b. Use the two that best_line returns.": -7.6 * 3.5 + 46.2,
        "That is the line that lesson 3 found by searching. Use best_line.": -7.6 * 3.5 + 46,
    },
    hints=[
        "The first line becomes `w, b = best_line(weight, mpg)`.",
        "3,500 pounds is 3.5 thousand pounds, so the prediction is `w * 3.5 + b`.",
    ],
    reasoning="""
        `w, b = best_line(weight, mpg)` gives $w = -7.647$ and $b = 46.217$. The car weighs 3.5
        thousand pounds, so the prediction is `w * 3.5 + b`, or 19.45 miles per gallon.
    """,
)
def mpg_at_3500_pounds() -> float:
    return _CAR_W * 3.5 + _CAR_B


@exercise(
    optional=True,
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


def _secant(rng: np.random.Generator) -> dict[str, Any]:
    bottom, floor, start, run = rng.integers([1, 1, 0, 2], [7, 6, 8, 5])
    first, second = (start - bottom) ** 2 + floor, (start + run - bottom) ** 2 + floor
    ends = dict(start=start, end=start + run, first=first, second=second)
    return dict(bottom=bottom, floor=floor, run=run, rise=second - first, **ends)


@exercise(
    draw=_secant,
    question="A curve has the height $f(w) = (w - {{bottom}})^2 + {{floor}}$. What is the slope of "
    "its secant from $w = {{start}}$ to $w = {{end}}$? The answer is a whole number.",
    decimals=2,
    mistakes={
        "That is the rise. Divide it by the run, {{run}}.": lambda rise: rise,
        "Check the sign. The rise is the second height minus the first.": (
            lambda rise, run: -rise / run
        ),
        "Your fraction is upside down. The rise goes on top.": (
            lambda rise, run: run / rise if rise else None
        ),
        "That is the derivative at {{start}}. A secant needs both heights.": (
            lambda start, bottom: 2 * (start - bottom)
        ),
    },
    hints=["The two heights are {{first}} and {{second}}. Divide the rise by the run."],
    reasoning="The height goes from {{first}} to {{second}}, a rise of {{rise}} in a run of "
    "{{run}}. So the slope is {{answer}}.",
)
def secant_practice(rise: int, run: int) -> float:
    return rise / run


def _parabola(rng: np.random.Generator) -> dict[str, Any]:
    a, c, at = rng.integers(2, 6), rng.choice([-5, -4, -3, -2, 2, 3, 4, 5]), rng.integers(1, 6)
    return dict(a=a, c=c, at=at, square=at**2, strips=2 * at, height=a * at**2 + c * at)


@exercise(
    draw=_parabola,
    question="What is the derivative of $g(w) = {{a}}w^2 {{+c}}w$ at $w = {{at}}$? Expand, "
    "subtract, divide and shrink. The answer is a whole number.",
    mistakes={
        "That is the height of the curve. The derivative is its slope.": lambda height: height,
        "That is the slope of the squared term alone. The other term adds to the rise too.": (
            lambda a, strips: a * strips
        ),
        "That is the secant's slope with h = 1. Keep h as a letter, then shrink it.": (
            lambda a, c, strips: a * strips + c + a
        ),
        "The {{a}} multiplies the whole square, its middle term included.": (
            lambda c, strips: strips + c
        ),
        "The square's middle term is {{strips}}h: there are two strips.": (
            lambda a, c, at: a * at + c
        ),
        "Keep the sign of the second term as it stands in g.": lambda a, c, strips: a * strips - c,
        "The rise does shrink to 0, but so does the run. Divide by h before you shrink it.": (
            lambda: 0
        ),
    },
    hints=["$g({{at}} + h) = {{a}}({{square}} + {{strips}}h + h^2) {{+c}}({{at}} + h)$."],
    reasoning="Expanding gives $g({{at}} + h) = {{height}} + {{answer}}h + {{a}}h^2$. Subtract "
    "{{height}} and divide by $h$, and ${{answer}} + {{a}}h$ is left. That shrinks to {{answer}}.",
)
def derivative_practice(a: int, c: int, at: int) -> float:
    return 2 * a * at + c


def _line_near_points(rng: np.random.Generator) -> dict[str, Any]:
    w, b = rng.choice([2, 3]), rng.choice([-2, -1, 1, 2, 3])
    x, residuals = np.sort(rng.choice(5, 4, replace=False)), rng.integers(-3, 4, 4)
    sums = dict(total=residuals.sum(), products=x * residuals, weighted=x @ residuals)
    return dict(w=w, b=b, x=x, y=w * x + b + residuals, residuals=residuals, **sums)


@exercise(
    draw=_line_near_points,
    question="The inputs are {{x}} and the measurements are {{y}}. What is the gradient of the MSE "
    "at the line $\\hat y = {{w}}x {{+b}}$? Answer with `(dw, db)`, to one decimal place.",
    parts=("dw", "db"),
    decimals=1,
    mistakes={
        "Both signs are flipped. A residual is measured minus predicted, and each mean is "
        "multiplied by -2.": lambda x, residuals: _slopes(x, residuals, 2),
        "You multiplied the sums by -2. Divide by the number of points as well.": (
            lambda x, residuals: _slopes(x, residuals, -8)
        ),
        "Those are the two means. Multiply each by -2.": lambda x, residuals: _slopes(
            x, residuals, 1
        ),
        "The 2 is missing. Multiply each mean by -2.": lambda x, residuals: _slopes(
            x, residuals, -1
        ),
        "db is right. For dw, multiply each residual by its x first.": (
            lambda total: (-total / 2, -total / 2)
        ),
        "You squared the residuals. The loss has squares, but its slopes do not.": (
            lambda x, residuals: _slopes(x, residuals**2)
        ),
    },
    hints=["The residuals are {{residuals}}.", "Times their inputs, they are {{products}}."],
    reasoning="The residuals are {{residuals}}, which add up to {{total}}. The products $xr$ are "
    "{{products}}, which add up to {{weighted}}. Multiply each sum by $-2/4$, with the products "
    "first: the gradient is {{answer}}.",
)
def gradient_practice(w: int, b: int, x: Array, y: Array) -> Pair:
    return mse_gradient(w, b, x, y)


def _three_points(rng: np.random.Generator) -> dict[str, Any]:
    """Draw points whose means are whole, and whose best slope is a whole number or a half."""
    u = np.array([[-2, 0, 2], [-2, -1, 3], [-3, 1, 2]][rng.integers(3)])
    mean_x, mean_y = rng.integers([3, 7], [6, 12])
    while True:
        v = rng.integers(-6, 7, 3)
        if v.sum() == 0 and u @ v != 0 and 2 * (u @ v) % (u @ u) == 0:
            break
    table = dict(u=u, v=v, top=u @ v, bottom=u @ u, w=(u @ v) / (u @ u))
    return dict(x=mean_x + u, y=mean_y + v, mean_x=mean_x, mean_y=mean_y, **table)


@exercise(
    draw=_three_points,
    question="The inputs are {{x}} and the measurements are {{y}}. Find the least-squares line. "
    "Answer with `(w, b)`, to two decimal places.",
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "The slope is right. For b, subtract w times the mean of x; you added it.": (
            lambda w, mean_x, mean_y: (w, mean_y + w * mean_x)
        ),
        "The slope is right, but {{mean_y}} is the line's height at the mean of x. b is its "
        "height at x = 0.": lambda w, mean_y: (w, mean_y),
        "The slope is right. For b you swapped the means: start from the mean of y.": (
            lambda w, mean_x, mean_y: (w, mean_x - w * mean_y)
        ),
        "Your slope is upside down. The sum of uv goes on top.": (
            lambda w, mean_x, mean_y: (1 / w, mean_y - mean_x / w)
        ),
        "You used x and y themselves. Subtract their means first.": (
            lambda x, y: _line(lambda x, y: (x @ y) / (x @ x))(x, y)
        ),
    },
    hints=[
        "The means are $\\bar x = {{mean_x}}$ and $\\bar y = {{mean_y}}$.",
        "The deviations $u$ are {{u}}, and the deviations $v$ are {{v}}.",
    ],
    reasoning="The deviations $u$ are {{u}}, and the deviations $v$ are {{v}}. So "
    "$w = \\sum uv / \\sum u^2 = {{top}} / {{bottom}} = {{w}}$. Then "
    "$b = {{mean_y}} - {{(w)}} \\cdot {{mean_x}}$, and the line is {{answer}}.",
)
def best_line_practice(x: Array, y: Array) -> Pair:
    return least_squares_line(x, y)
