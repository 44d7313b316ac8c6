"""Exercises of 01_two_equations."""

from typing import Any

import numpy as np

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import exercise

LESSON = "01_two_equations"

Pair = tuple[float, float]

_PAIRS_OF_POINTS = [
    ((2, 3), (4, 9)),
    ((1, 1.567), (2, 3.043)),
    ((5, -1), (-3, 2)),
    ((0.5, 4), (3, 4)),
]


@exercise(
    decimals=2,
    mistakes={
        "That is w times x. Now add the intercept.": 15,
        "You swapped w and b. The slope w is the one that multiplies x.": 13,
        "Multiply x by the slope first, and add the intercept afterwards.": 21,
        "You added w and b, and then multiplied. Only w multiplies x.": 25,
        "wx means w times x. You added them.": 10,
        "wx means w times x, not the two digits side by side.": 37,
        "That is the x at which the line predicts 5. Here 5 is the input.": 1,
    },
    hints=["In $wx + b$, $wx$ means $w$ times $x$.", "Work out 3 times 5, and then add 2."],
    reasoning="The line starts at 2 and takes five steps of 3, so it predicts $15 + 2 = 17$.",
)
def prediction_by_hand() -> float:
    return 3.0 * 5 + 2


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "You swapped them. The slope comes first, and it is the cost of one more kilometre.": (
            4,
            2,
        ),
        "6 euros is the fare for the first kilometre. The intercept is the fare for none.": (2, 6),
        "The 4 euros are paid only once, so they are no part of the slope.": (6, 0),
        "The slope is right. What do you owe before the taxi has moved?": (2, 0),
        "The slope is euros for each kilometre, not kilometres for each euro.": (0.5, 4),
        "6 euros is the whole fare for 1 km. The slope is only what each kilometre adds.": (6, 4),
    },
    hints=[
        "The intercept is the fare for 0 km.",
        "The slope is how much the fare rises with each kilometre.",
    ],
    reasoning="""
        The fare is $2x + 4$. It is 4 euros at $x = 0$, so $b = 4$, and it rises by 2 euros with
        each kilometre, so $w = 2$.
    """,
)
def taxi_line() -> Pair:
    return 2.0, 4.0


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "It is 2w that equals 6. Divide by 2 to get w.": (6, -7),
        "2w means 2 times w, so divide 6 by 2. You subtracted.": (4, -3),
        "To undo the 2 in 2w, divide by it. You multiplied.": (12, -19),
        "The slope is right. For b, take x and y from the same point.": (3, -7),
        "Your slope is upside down: divide 6 by 2.": (1 / 3, 13 / 3),
        "The slope is right. From 5 = 6 + b, b is 5 - 6, which is negative.": (3, 1),
        "The slope is right. To get b from 5 = 2w + b, subtract 2w from 5; you added it.": (3, 11),
        "The slope is right. The first point has x = 2, so take 2w from 5, not just w.": (3, 2),
        "The slope is right, but 5 is the line's height at x = 2. b is its height at x = 0.": (
            3,
            5,
        ),
    },
    hints=[
        "Divide both sides of $6 = 2w$ by 2.",
        "With $w = 3$, the first equation says $5 = 6 + b$. Take 6 from both sides.",
    ],
    reasoning="""
        From $6 = 2w$ we get $w = 3$. Then $5 = 2 \\cdot 3 + b$, so $b = -1$. The other point
        confirms it: $3 \\cdot 4 - 1 = 11$.
    """,
)
def finish_the_elimination() -> Pair:
    return line_through((2, 5), (4, 11))


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "Subtracting leaves 5w - 2w = 3w on the right, not w. Divide by 3.": (6, -5),
        "Your slope is upside down: divide the change in y by the change in x.": (0.5, 6),
        "The slope's sign is wrong. Subtract the equations in the same order on both sides.": (
            -2,
            11,
        ),
        "The slope is right. To get b from 7 = 2w + b, subtract 2w from 7; you added it.": (2, 11),
        "The slope is right. The first point has x = 2, so take 2w from 7, not just w.": (2, 5),
        "The slope is right, but 7 is the line's height at x = 2. b is its height at x = 0.": (
            2,
            7,
        ),
        "You swapped x and y. In the point (2, 7), x is 2 and y is 7.": (0.5, -1.5),
    },
    hints=[
        "Put each point into $y = wx + b$. The first gives $7 = 2w + b$.",
        "The second gives $13 = 5w + b$. Subtract the first equation from it, and $b$ cancels.",
        "That leaves $6 = 3w$. Find $w$, then put it into $7 = 2w + b$.",
    ],
    reasoning="""
        The equations are $7 = 2w + b$ and $13 = 5w + b$. Subtracting the first from the second
        gives $6 = 3w$, so $w = 2$. Then $7 = 4 + b$, so $b = 3$. The other point confirms it:
        $2 \\cdot 5 + 3 = 13$.
    """,
)
def elimination_by_hand() -> Pair:
    return line_through((2, 7), (5, 13))


def _slope(p: Pair, q: Pair) -> float:
    return (q[1] - p[1]) / (q[0] - p[0])


def _with_slope(w: float, point: Pair) -> Pair:
    """Return a line through the point, as a learner would whose only slip was the slope."""
    return w, point[1] - w * point[0]


@exercise(
    cases=_PAIRS_OF_POINTS,
    mistakes={
        "That is the change in y alone. Divide it by the change in x.": lambda p, q: q[1] - p[1],
        "That is the change in x alone. Divide the change in y by it.": lambda p, q: q[0] - p[0],
        "Your slope is upside down: divide the change in y by the change in x.": (
            lambda p, q: (q[0] - p[0]) / (q[1] - p[1])
        ),
        "The slope's sign is wrong. Subtract the x's in the same order as the y's.": (
            lambda p, q: -_slope(p, q)
        ),
        "You multiplied the two changes. Divide them, with /.": (
            lambda p, q: (q[1] - p[1]) * (q[0] - p[0])
        ),
        "You used //, which rounds down. Ordinary division is a single /.": (
            lambda p, q: (q[1] - p[1]) // (q[0] - p[0])
        ),
    },
    hints=[
        "The change in $x$ is written like the change in $y$, with `x2` and `x1`.",
        "After `return`, divide `change_in_y` by `change_in_x`.",
    ],
    reasoning="""
        This is $y_2 - y_1 = w\\,(x_2 - x_1)$, with both sides divided by $x_2 - x_1$. In the
        picture, it is the step up divided by the step along.
    """,
)
def slope_between(p: Pair, q: Pair) -> float:
    x1, y1 = p
    x2, y2 = q
    change_in_y = y2 - y1
    change_in_x = x2 - x1
    return change_in_y / change_in_x


@exercise(
    cases=_PAIRS_OF_POINTS,
    parts=("w", "b"),
    mistakes={
        "Your slope is the change in y alone. Divide it by the change in x.": lambda p, q: (
            _with_slope(q[1] - p[1], p)
        ),
        "Those steps suit only x1 = 1 and x2 = 2. Divide by x2 - x1, and take w * x1 from y1.": (
            lambda p, q: (q[1] - p[1], p[1] - (q[1] - p[1]))
        ),
        "Your slope is upside down: divide the change in y by the change in x.": lambda p, q: (
            _with_slope((q[0] - p[0]) / (q[1] - p[1]), p)
        ),
        "The slope's sign is wrong. Subtract the y's and the x's in the same order.": lambda p, q: (
            _with_slope(-_slope(p, q), p)
        ),
        "Python divides before it subtracts. Put brackets round each difference.": lambda p, q: (
            _with_slope(q[1] - p[1] / q[0] - p[0], p)
        ),
        "Python divides y1 alone. Put brackets round y2 - y1 too.": lambda p, q: _with_slope(
            q[1] - p[1] / (q[0] - p[0]), p
        ),
        "Python divides by x2 alone. Put brackets round x2 - x1 too.": lambda p, q: _with_slope(
            (q[1] - p[1]) / q[0] - p[0], p
        ),
        "You used //, which rounds down. Ordinary division is a single /.": lambda p, q: (
            _with_slope((q[1] - p[1]) // (q[0] - p[0]), p)
        ),
        "y / x is the slope only of a line through (0, 0). Use both points.": lambda p, q: (
            _with_slope(p[1] / p[0], p)
        ),
        "The slope is right. To get b, subtract w * x from y; you added it.": lambda p, q: (
            _slope(p, q),
            p[1] + _slope(p, q) * p[0],
        ),
        "The slope is right, but b has the wrong sign. Take w * x from y.": lambda p, q: (
            _slope(p, q),
            _slope(p, q) * p[0] - p[1],
        ),
        "The slope is right. For b, only w is multiplied by x, not y - w.": lambda p, q: (
            _slope(p, q),
            (p[1] - _slope(p, q)) * p[0],
        ),
        "The slope is right, but b = y - w holds only where x is 1.": lambda p, q: (
            _slope(p, q),
            p[1] - _slope(p, q),
        ),
        "The slope is right, but b is the height at x = 0, not at the first point.": lambda p, q: (
            _slope(p, q),
            p[1],
        ),
        "The slope is right. For b, take x and y from the same point.": lambda p, q: _with_slope(
            _slope(p, q), (q[0], p[1])
        ),
    },
    hints=[
        "Start from $y_2 - y_1 = w\\,(x_2 - x_1)$, and get $w$ on its own.",
        "Divide both sides by $x_2 - x_1$. In Python, put brackets round each difference.",
        "With `w` known, rearrange $y_1 = w x_1 + b$ by subtracting $w x_1$ from both sides.",
    ],
    reasoning="""
        Subtracting the two equations removes $b$, and dividing by $x_2 - x_1$ leaves $w$: the
        change in $y$ for each unit of $x$. Either equation then gives $b$.
    """,
)
def line_through(p: Pair, q: Pair) -> Pair:
    x1, y1 = p
    x2, y2 = q
    w = (y2 - y1) / (x2 - x1)
    b = y1 - w * x1
    return w, b


@exercise(
    mistakes={
        "Steepness is w, which runs across the plane. Moving straight up leaves w as it was.": "a",
        "A line that swings changes its slope. Moving straight up changes only b.": "b",
    },
    hints=[
        "Read the names of the axes in the right panel. Which parameter runs upwards?",
        "Compare $\\hat y = 2x + 1$ with $\\hat y = 2x + 3$, at $x = 0$ and at $x = 1$.",
    ],
    reasoning="""
        Moving straight up raises $b$ and keeps $w$. Every prediction grows by the same amount, so
        the line rises without turning. Moving to the right would raise its slope.
    """,
)
def moving_up_the_plane() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "From 3 = 5 + b, b is 3 - 5, which is negative.": 2,
        "To get b from 3 = 5 + b, subtract 5; you added it.": 8,
        "3 is the line's height at x = 1. b is its height at x = 0.": 3,
        "You swapped x and y. In the point (1, 3), x is 1 and y is 3.": -14,
        "That belongs to w = 3, the next mark in the row. Carry on to w = 5.": 0,
        "That belongs to w = 4. Carry on to w = 5.": -1,
        "The 5 is added to b, so subtract it. You divided by it.": 0.6,
    },
    hints=["Put $w = 5$ into $3 = w \\cdot 1 + b$.", "That gives $3 = 5 + b$."],
    reasoning="""
        From $3 = 5 + b$ we get $b = -2$. You can also follow the row in the picture: each step of
        1 to the right goes down by 1, through $(3, 0)$ and $(4, -1)$ to $(5, -2)$.
    """,
)
def intercept_in_the_row() -> float:
    return _with_slope(5.0, (1, 3))[1]


@exercise(
    mistakes={
        "The line through those points is upright, and no w and b describe an upright line. "
        "Write down both equations and subtract.": "b",
        "Many lines predict one of the readings. Can 2w + b be 3.0 and 3.5 at once?": "c",
    },
    hints=[
        "Write down the equation for each reading.",
        "Both have $2w + b$ on the right. What is left when you subtract one from the other?",
    ],
    reasoning="""
        A model gives one prediction for each input. Whatever $w$ and $b$ are, $2w + b$ is a single
        number, and it cannot equal both 3.0 and 3.5.
    """,
)
def same_load_twice() -> str:
    return "a"


@exercise(
    decimals=3,
    mistakes={
        "That is w times x. Now add the intercept.": 4.428,
        "You subtracted the intercept. The model adds it.": 4.337,
        "You swapped w and b. The slope w is the one that multiplies x.": 1.749,
        "That triples the intercept too. Only the slope is multiplied by the load.": 4.701,
    },
    hints=["Put $x = 3$ into $\\hat y = wx + b$.", "In Python, 3 times 1.476 is `3 * 1.476`."],
    reasoning="The prediction is $1.476 \\cdot 3 + 0.091 = 4.519$ cm.",
)
def reading_at_three_kg() -> float:
    return 1.476 * 3 + 0.091


@exercise(
    decimals=3,
    mistakes={
        "That is the slope. Put it back into one of the equations to get b.": 1.176,
        "That is the intercept before the nudge. Use 3.343 as the second reading.": 0.091,
        "The intercept does not just move by the nudge, because the slope changes too.": 0.391,
        "That is how far the intercept moves. Give the new intercept itself.": 0.9,
        "That line goes through the first two readings. Use the loads 2 and 3.": -0.209,
        "The reading 3.343 belongs to x = 2, so subtract 2w from it, not just w.": 2.167,
        "To get b from 3.343 = 2w + b, subtract 2w; you added it.": 5.695,
    },
    hints=[
        "The equations are $3.343 = 2w + b$ and $4.519 = 3w + b$.",
        "Subtract to get $w$, then use $b = 3.343 - 2w$. Your `line_through` can do it too.",
    ],
    reasoning="""
        Subtracting gives $w = 4.519 - 3.343 = 1.176$, and then $b = 3.343 - 2 \\cdot 1.176$.
        The nudge raised the point by 0.3 and also lowered the slope by 0.3, which adds another
        0.6 over the two steps back to $x = 0$.
    """,
)
def nudged_intercept() -> float:
    return line_through((2, 3.343), (3, 4.519))[1]


@exercise(
    decimals=1,
    mistakes={
        "That is w times the weight. Now add the intercept.": -79.4,
        "You subtracted the intercept. The model adds it.": -153.0,
        "The weights are in pounds here, so the input is 5000, not 5.": 73.5,
        "You swapped w and b. The slope w is the one that multiplies the weight.": 368095.2,
        "The size is right. The line's prediction really is negative, so keep the sign.": 5.7,
        "That is about what real cars of that weight manage. What does this line predict?": 12,
        "That is the spring's line. Use the w and b from the two cars.": 7380.1,
        "You rounded the slope, and 5000 magnifies the difference. Use the names w and b.": -6.4,
    },
    hints=[
        "The model is $\\hat y = wx + b$, and $x$ is the weight.",
        "`w` and `b` already hold the numbers. Multiply `w` by 5000 with `*`, and add `b`.",
    ],
    reasoning="""
        `w * 5000 + b` gives about $-5.7$ miles per gallon, which no car can do. Real cars of that
        weight manage about 12. Your arithmetic is right, and the line is bad: two cars only 189 lb
        apart happened to differ by 3 miles per gallon, and the line took that for the rule.
    """,
)
def heavy_car_mpg() -> float:
    weight, mpg = load_columns("auto_mpg", "weight", "mpg")
    w, b = line_through((weight[0], mpg[0]), (weight[1], mpg[1]))
    return float(w * 5000 + b)


def _two_points(rng: np.random.Generator) -> dict[str, Any]:
    w, b = rng.choice([-3, -2, 2, 3, 4, 5]), rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
    x1, along = rng.integers(2, 6), rng.integers(2, 5)
    y1, up = w * x1 + b, w * along
    return dict(w=w, b=b, x1=x1, y1=y1, x2=x1 + along, y2=y1 + up, along=along, up=up, wx=w * x1)


@exercise(
    draw=_two_points,
    question="A line has the slope $w = {{w}}$ and the intercept $b = {{b}}$. What does it "
    "predict at $x = {{x1}}$? Give a whole number.",
    decimals=2,
    mistakes={
        "That is w times x. Now add the intercept.": lambda wx: wx,
        "You gave the intercept the wrong sign. Add it as it is.": lambda wx, b: wx - b,
        "You swapped w and b. The slope w is the one that multiplies x.": (
            lambda w, b, x1: b * x1 + w
        ),
        "Multiply x by the slope first, and add the intercept afterwards.": (
            lambda w, b, x1: w * (x1 + b)
        ),
    },
    hints=["The model is $\\hat y = wx + b$.", "Here $wx = {{wx}}$."],
    reasoning="The prediction is $wx + b = {{w}} \\cdot {{x1}} {{+b}} = {{answer}}$.",
)
def prediction_practice(w: int, b: int, x1: int) -> float:
    return float(w * x1 + b)


@exercise(
    draw=_two_points,
    question="A line with the slope $w = {{w}}$ passes through the point $({{x1}}, {{y1}})$. "
    "What is its intercept $b$? Give a whole number.",
    decimals=2,
    mistakes={
        "Subtract w times x from y; you added it.": lambda y1, wx: y1 + wx,
        "The size is right. Take w times x from y, in that order.": lambda b: -b,
        "The point has x = {{x1}}, so multiply w by that before you subtract.": (
            lambda y1, w: y1 - w
        ),
        "That is the line's height at x = {{x1}}. b is its height at x = 0.": lambda y1: y1,
        "You swapped x and y. The first number of the point is x.": lambda w, x1, y1: x1 - w * y1,
    },
    hints=["Put the point into $y = wx + b$.", "That gives ${{y1}} = {{wx}} + b$."],
    reasoning="The point gives ${{y1}} = {{wx}} + b$, so $b = {{y1}} - {{(wx)}} = {{answer}}$.",
)
def intercept_practice(w: int, x1: int, y1: int) -> float:
    return float(y1 - w * x1)


@exercise(
    draw=_two_points,
    question="Find the line through the points $({{x1}}, {{y1}})$ and $({{x2}}, {{y2}})$. "
    "Give two whole numbers, as `(w, b)`.",
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "Your slope is the change in y alone. Divide it by the change in x, {{along}}.": (
            lambda up, x1, y1: _with_slope(up, (x1, y1))
        ),
        "Your slope is upside down: divide the change in y by the change in x.": (
            lambda w, x1, y1: _with_slope(1 / w, (x1, y1))
        ),
        "The slope's sign is wrong. Subtract the equations in the same order on both sides.": (
            lambda w, x1, y1: _with_slope(-w, (x1, y1))
        ),
        "The slope is right. To get b, subtract w times x from y; you added it.": (
            lambda w, y1, wx: (w, y1 + wx)
        ),
        "The slope is right, but b has the wrong sign. Take w times x from y.": (
            lambda w, b: (w, -b)
        ),
        "The slope is right, but b = y - w holds only where x is 1.": lambda w, y1: (w, y1 - w),
        "The slope is right, but b is the height at x = 0, not at the first point.": (
            lambda w, y1: (w, y1)
        ),
    },
    hints=[
        "The equations are ${{y1}} = {{x1}}w + b$ and ${{y2}} = {{x2}}w + b$.",
        "Subtracting the first from the second leaves ${{up}} = {{along}}w$.",
    ],
    reasoning="""
        The equations are ${{y1}} = {{x1}}w + b$ and ${{y2}} = {{x2}}w + b$. Subtracting leaves
        ${{up}} = {{along}}w$, so $w = {{w}}$. Then ${{y1}} = {{wx}} + b$, so $b = {{b}}$.
    """,
)
def elimination_practice(x1: int, y1: int, x2: int, y2: int) -> Pair:
    return line_through((x1, y1), (x2, y2))
