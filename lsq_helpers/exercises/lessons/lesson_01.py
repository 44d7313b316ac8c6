"""Exercises of 01_two_equations."""

from lsq_helpers.exercises.registry import exercise

LESSON = "01_two_equations"

Pair = tuple[float, float]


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
    cases=[
        ((2, 3), (4, 9)),
        ((1, 1.567), (2, 3.043)),
        ((5, -1), (-3, 2)),
        ((0.5, 4), (3, 4)),
    ],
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
