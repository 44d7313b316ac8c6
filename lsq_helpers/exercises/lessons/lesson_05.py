"""Exercises of 05_gradient_descent."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.lessons.lesson_04 import (
    FIVE_POINTS,
    FOUR_POINTS,
    THREE_POINTS,
    Array,
    Pair,
    mse_gradient,
)
from lsq_helpers.exercises.registry import exercise

LESSON = "05_gradient_descent"

Step = Callable[[float, float, Array, Array, float], Pair]
Training = Callable[[Array, Array, float, int], Pair]


@exercise(
    mistakes={
        "The derivative says how steep the ground is here. It does not say how far away the "
        "bottom is.": "a",
        "A positive derivative means that the loss rises as w rises. That way is uphill.": "b",
    },
    hints=["Sketch a curve that rises steeply to the right. Which way is down?"],
    reasoning="A positive derivative means that the loss rises with $w$, so down is to the left.",
)
def meaning_of_plus_six() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "That is the sum of the residuals. Multiply it by -2, and divide by n.": 9,
        "That is the mean residual. Now multiply it by -2.": 3,
        "Check the sign. The formula starts with a minus.": 6,
        "The formula has a 2 in it: multiply the mean residual by -2.": -3,
        "You multiplied the sum by -2. Divide by the number of points as well.": -18,
        "There are 3 residuals here, so n is 3.": -4.5,
        "Keep the minus sign of the -1 when you add up.": -22 / 3,
        "You squared the residuals. The loss has squares, but its slopes do not.": -106 / 3,
    },
    hints=["The residuals add up to 9, and $n = 3$."],
    reasoning="The mean residual is $9 / 3 = 3$, and $-2 \\cdot 3 = -6$.",
)
def db_of_three_residuals() -> float:
    return -2 * (4 - 1 + 6) / 3


@exercise(
    decimals=2,
    mistakes={
        "You stepped uphill. Taking away a negative number adds to w.": 2.48,
        "That is the length of the step. Add it to 3.2.": 0.72,
        "That is η times the slope. Take it away from 3.2.": -0.72,
        "You left out the learning rate. Multiply the slope by 0.2 first.": 6.8,
        "Multiply the slope by 0.2, and take the result away from 3.2.": -0.4,
        "The learning rate is not the length of a step. Multiply it by the slope.": 3.4,
        "You repeated the last step. The slope is gentler here, so this step is shorter.": 4.4,
        "Multiply first: 0.2 times the slope. Then subtract that from 3.2.": -10.8,
    },
    hints=["$0.2 \\cdot (-3.6) = -0.72$. Take that away from 3.2."],
    reasoning="$3.2 - 0.2 \\cdot (-3.6) = 3.2 + 0.72 = 3.92$. It is the fourth dot in the picture.",
)
def third_step_of_the_walk() -> float:
    return 3.92


@exercise(
    decimals=2,
    mistakes={
        "That is w after one step. Take another from there.": 7,
        "You used the first derivative twice. Work it out afresh at the new w.": 5,
        "That is three steps. Stop after two.": 5.5,
        "You walked uphill. Subtract η times the derivative; do not add it.": 14,
        "The learning rate is not the length of a step. Multiply it by the derivative.": 8.5,
        "The derivative is 2(w - 5). You left out the 2.": 7.25,
        "You left out the learning rate, so w jumped to 1 and back again. "
        "Multiply each derivative by 0.25.": 9,
        "That is the loss after two steps. The question asks for w.": 3,
    },
    hints=[
        "At $w = 9$ the derivative is $2(9 - 5) = 8$. Subtract $0.25$ times that from $w$.",
        "The first step ends at $w = 7$. Work out the derivative there, and step again.",
    ],
    reasoning="""
        At 9 the derivative is 8, so $w$ becomes $9 - 0.25 \\cdot 8 = 7$. At 7 it is 4, so $w$
        becomes $7 - 0.25 \\cdot 4 = 6$. The slope has halved, and so has the step.
    """,
)
def two_steps_by_hand() -> float:
    return 6


def _updating(update: Callable[[float, float, float], float]) -> Callable[..., float]:
    """Return a walk down the curve whose new w is `update(w, rate, slope)`."""

    def walk(w: float, rate: float, steps: int) -> float:
        for _ in range(steps):
            w = update(w, rate, 2 * (w - 5))
        return w

    return walk


@exercise(
    cases=[(0.0, 0.2, 2), (9.0, 0.25, 3), (-1.0, 0.1, 5)],
    mistakes={
        "You stepped uphill. Subtract the rate times the slope.": (
            _updating(lambda w, rate, slope: w + rate * slope)
        ),
        "You left out the learning rate. Multiply the slope by it.": (
            _updating(lambda w, rate, slope: w - slope)
        ),
        "You left out the slope. Multiply the learning rate by it.": (
            _updating(lambda w, rate, slope: w - rate)
        ),
        "Your new w is the rate times the slope. Subtract that from the old w.": (
            _updating(lambda w, rate, slope: rate * slope)
        ),
        "Your new w is the change alone. Start from the old w.": (
            _updating(lambda w, rate, slope: -rate * slope)
        ),
        "Your rate is always 0.2. Use the learning_rate that is passed in.": (
            _updating(lambda w, rate, slope: w - 0.2 * slope)
        ),
        "Your rate is always 0.25. Use the learning_rate that is passed in.": (
            _updating(lambda w, rate, slope: w - 0.25 * slope)
        ),
    },
    hints=["The new `w` is the old `w`, minus `learning_rate` times `slope`."],
    reasoning="Python works out the right side with the old `w`, and then stores the new one.",
)
def walk_down_curve(w: float, learning_rate: float, steps: int) -> float:
    for _ in range(steps):
        slope = 2 * (w - 5)
        w = w - learning_rate * slope
    return w


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "You stepped uphill. Subtract η times each slope.": (2.75, 2.4),
        "You left out the learning rate. Multiply each slope by 0.1 first.": (-5.5, -2),
        "That is η times the gradient. Subtract it from the old w and b.": (0.75, 0.4),
        "That is the change alone. Add it to the old w and b.": (-0.75, -0.4),
        "The gradient lists the slope for w first, and then the one for b. Keep that order.": (
            1.6,
            1.25,
        ),
        "w is right. Move b too, with its own slope.": (1.25, 2),
        "w is right. For b, use its own slope, 4.": (1.25, 1.25),
        "The learning rate is not the length of a step. Multiply it by each slope.": (1.9, 1.9),
    },
    hints=["$w$ becomes $2 - 0.1 \\cdot 7.5$. Do likewise for $b$, with its own slope."],
    reasoning="$w$ becomes $2 - 0.1 \\cdot 7.5 = 1.25$, and $b$ becomes $2 - 0.1 \\cdot 4 = 1.6$.",
)
def line_after_one_step() -> Pair:
    return 1.25, 1.6


def _uphill(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, -rate)


def _no_rate(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, 1)


def _fixed_rate(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, 0.1)


def _halved(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, rate / 2)


def _summed(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, rate * len(x))


def _w_only(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return descent_step(w, b, x, y, rate)[0], b


def _b_first(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    b = descent_step(w, b, x, y, rate)[1]
    return descent_step(w, b, x, y, rate)[0], b


def _w_first(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    w = descent_step(w, b, x, y, rate)[0]
    return w, descent_step(w, b, x, y, rate)[1]


def _swapped(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    b, w = np.array([b, w]) - rate * np.array(mse_gradient(w, b, x, y))
    return w, b


def _one_slope(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    dw, _ = mse_gradient(w, b, x, y)
    return w - rate * dw, b - rate * dw


def _practice_curve(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    return walk_down_curve(w, rate, 1), b


def _in_an_array(w: float, b: float, x: Array, y: Array, rate: float) -> Pair:
    """Truncate as an array does that was made from whole numbers."""
    parameters = np.array([w, b])
    parameters[:] = descent_step(w, b, x, y, rate)
    return parameters[0], parameters[1]


_WRONG_STEPS: dict[str, Step] = {
    "You stepped uphill, so the loss grows. Subtract the rate times the gradient, and check "
    "the gradient's sign.": _uphill,
    "You moved b first, and then used the new b for w's derivative. Work out both derivatives "
    "before you move either parameter.": _b_first,
    "You moved w first, and then used the new w for b's derivative. Work out both derivatives "
    "before you move either parameter.": _w_first,
    "The derivatives are swapped. mse_gradient returns dw first, then db.": _swapped,
    "Your parameters are in an array of integers, which drops their fractions. Use two plain "
    "variables, or make the array with dtype=float.": _in_an_array,
    "You left out the learning rate. Multiply each derivative by it.": _no_rate,
    "Your step is half the right length. Each derivative of the MSE has a factor 2.": _halved,
    "Your step is n times too long: the gradient needs means, not sums.": _summed,
    "Your b never moves. Update it too, with db.": _w_only,
    "You moved b with dw. Give it its own slope, db.": _one_slope,
    "2 * (w - 5) is the slope of our practice curve. For a line, get both slopes from "
    "mse_gradient.": _practice_curve,
}


@exercise(
    # The first start is in whole numbers, as a learner would type it, to expose integer arrays.
    cases=[
        (0, 0, *FOUR_POINTS, 0.1),
        (-0.5, 2.0, *FIVE_POINTS, 0.05),
        (2.5, -1.0, *THREE_POINTS, 0.02),
    ],
    parts=("w", "b"),
    mistakes={
        **_WRONG_STEPS,
        "That is the change alone. Add it to the old w and b.": lambda w, b, x, y, rate: tuple(
            -rate * np.array(mse_gradient(w, b, x, y))
        ),
        "That is the gradient. Use it to move w and b, and return where they end.": (
            lambda w, b, x, y, rate: mse_gradient(w, b, x, y)
        ),
        "Your rate is always 0.1. Use the learning_rate that is passed in.": _fixed_rate,
        "You returned the old w and b. Return the new ones.": lambda w, b, x, y, rate: (w, b),
    },
    hints=[
        "After `dw, db = mse_gradient(w, b, x, y)`, `dw` is the slope for `w`, and `db` for `b`.",
        "The new `w` is the old one minus `learning_rate` times `dw`. Do likewise for `b`.",
    ],
    reasoning="""
        Both derivatives belong to the place where we stand. Each parameter then moves against its
        own derivative, scaled by the learning rate.
    """,
)
def descent_step(w: float, b: float, x: Array, y: Array, learning_rate: float) -> Pair:
    dw, db = mse_gradient(w, b, x, y)
    new_w = w - learning_rate * dw
    new_b = b - learning_rate * db
    return new_w, new_b


def _repeating(step: Step) -> Training:
    """Return the training loop of a learner whose only slip is inside the step."""

    def train(x: Array, y: Array, rate: float, steps: int) -> Pair:
        position: Pair = (0, 0)
        for _ in range(steps):
            position = step(*position, x, y, rate)
        return position

    return train


_train = _repeating(descent_step)


def _never_reset(x: Array, y: Array, rate: float, steps: int) -> Pair:
    position, total = np.zeros(2), np.zeros(2)
    for _ in range(steps):
        total += mse_gradient(position[0], position[1], x, y)
        position -= rate * total
    return position[0], position[1]


@exercise(
    # Too few steps to converge, or every slip that still finds the bottom would pass.
    cases=[(*FOUR_POINTS, 0.1, 3), (*FIVE_POINTS, 0.05, 5), (*THREE_POINTS, 0.02, 8)],
    parts=("w", "b"),
    mistakes={
        "You computed the gradient once, so your path is a straight line that overshoots. The "
        "slope changes as you move: compute it inside the loop, at the current w and b.": (
            lambda x, y, rate, steps: _train(x, y, rate * steps, 1)
        ),
        "You took only one step. Put the update inside the loop and `return` after it, and "
        "make each step start from the w and b that the last one gave.": (
            lambda x, y, rate, steps: _train(x, y, rate, 1)
        ),
        "You took one step too few. range(steps) repeats exactly `steps` times.": (
            lambda x, y, rate, steps: _train(x, y, rate, steps - 1)
        ),
        "You took one step too many. range(steps) repeats exactly `steps` times.": (
            lambda x, y, rate, steps: _train(x, y, rate, steps + 1)
        ),
        "Your w and b never move. Store each step's result, as in `w, b = ...`, and do not keep "
        "them in an array of integers, which drops their fractions.": (
            lambda x, y, rate, steps: (0, 0)
        ),
        "You stored the gradient in w and b. Call it dw and db, and subtract the rate times each "
        "from w and b.": _repeating(lambda w, b, x, y, rate: mse_gradient(w, b, x, y)),
        "Your gradients pile up from step to step. Start dw and db afresh in each step.": (
            _never_reset
        ),
        **{message: _repeating(step) for message, step in _WRONG_STEPS.items()},
    },
    hints=[
        "`for step in range(steps):` repeats the indented lines below it `steps` times.",
        "Each time round, find the gradient at the current `w` and `b`, then update both.",
        "Store the new values under the same names, `w` and `b`. Return them after the loop.",
    ],
    reasoning="""
        The gradient belongs to one place, so it is computed inside the loop, afresh after every
        move. That is what lets the path bend and the steps shrink.
    """,
)
def train_line(x: Array, y: Array, learning_rate: float, steps: int) -> Pair:
    w, b = 0.0, 0.0
    for _ in range(steps):
        dw, db = mse_gradient(w, b, x, y)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b


@exercise(
    decimals=2,
    mistakes={
        "You stepped uphill. The slope at 3 is -4, and taking away a negative number adds.": -3,
        "That is the length of the step. Add it to 3. (Or did you leave the 2 out of the "
        "derivative?)": 6,
        "That is η times the slope. Take it away from 3.": -6,
        "That is the slope at 3. Now use it to take the step.": -4,
        "You left out the learning rate. Multiply the slope by 1.5 first.": 7,
        "The learning rate is not the length of a step. Multiply it by the slope.": 4.5,
        "Nothing tells the walker to stop at the bottom. Follow the rule, wherever it leads.": 5,
    },
    hints=["The slope at 3 is $2(3 - 5) = -4$. Subtract $1.5$ times that from 3."],
    reasoning="""
        The slope is $-4$, so $w$ becomes $3 - 1.5 \\cdot (-4) = 9$. We set off downhill, but flew
        right over the bottom. We were 2 away from it, and now we are 4 away.
    """,
)
def one_bold_step() -> float:
    return 9


@exercise(
    mistakes={
        "At 0.05 the loss does keep falling, and so it does at higher rates. Go on up.": 0.05,
        "At 0.24 the loss drops at first. Choose 40 steps, and watch it turn upwards.": 0.24,
        "At 0.25 the loss soon climbs. Try the rates below it.": 0.25,
        "At 0.22 the loss does keep falling. Try the next notch too.": 0.22,
        "At 0.2 the path zigzags, but the loss keeps falling. Go higher.": 0.2,
        "At 0.15 the path overshoots a little, but the loss keeps falling. Go higher.": 0.15,
        "That is the largest rate with no zigzag. A zigzag can still go down, so go higher.": 0.1,
    },
    hints=["Choose 40 steps, and look at the right-hand end of the loss curve from 0.22 upwards."],
    reasoning="""
        At 0.23 the zigzag slowly dies away, and at 0.24 it slowly grows. The edge is sharp, so in
        practice we stay well below it.
    """,
)
def largest_safe_rate() -> float:
    return 0.23


@exercise(
    mistakes={
        "Each step here is wilder than the last, and no arithmetic turns nan back into a "
        "number.": "b",
        "That would only put it off. At this rate every step overshoots by more than the last, "
        "however small the first miss is.": "c",
    },
    hints=["Look at the signs of $w$. Which of the three pictures above does this match?"],
    reasoning="""
        The sign of $w$ flips at each step while its size grows, so the walk is jumping across the
        bowl and diverging. If you ever see `nan` in training, try a smaller rate first.
    """,
)
def cure_for_nan() -> str:
    return "a"


@exercise(
    mistakes={
        "That is where the best line is. But look at what the last run printed: how far did b "
        "move from 0 in 1,000 steps?": "a",
        "Even halfway is too far. Once the line runs through the cloud, the mean residual is a "
        "few units, and each step moves b by only 0.0002 times that.": "b",
    },
    hints=[
        "Each step changes $b$ by $2\\eta$ times the mean residual.",
        "Within a few steps $w$ tilts the line through the cloud, which leaves a mean residual of "
        "about 5. Multiply by $2\\eta$, and by 1,000 steps.",
    ],
    reasoning="""
        Within a few steps the slope has tilted the line through the cloud, and the mean residual
        is only about 5. Each step then moves $b$ by about $2 \\cdot 0.0001 \\cdot 5 = 0.001$, and
        1,000 steps move it by about 1.
    """,
)
def trained_intercept() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "28 is below the mean, so z is negative. Subtract the mean from x, in that order.": 1.5,
        "That is the deviation. Now divide it by the standard deviation.": -12,
        "That is the distance from the mean. Keep its sign, and divide by 8.": 12,
        "Subtract the mean before you divide.": 3.5,
        "Python divides before it subtracts. Put brackets round 28 - 40.": 23,
        "You divided by the variance. Divide by the standard deviation, 8.": -12 / 64,
        "You swapped the two numbers. Subtract the mean, 40, and divide by 8.": 0.5,
    },
    hints=["How far is 28 from the mean? How many 8s is that?"],
    reasoning="$z = (28 - 40) / 8 = -1.5$: one and a half standard deviations below the mean.",
)
def z_of_twenty_eight() -> float:
    return (28 - 40) / 8


@exercise(
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "The slope is right, but 35 is the line's height at the mean of x. Go back to x = 0.": (
            3,
            35,
        ),
        "The slope is right. For b, multiply the mean of x by the converted w, not by w_z.": (
            3,
            -85,
        ),
        "The slope is right. For b, subtract w times the mean of x; you added it.": (3, 65),
        "The slope is right. For b, multiply the mean of x by w before you subtract.": (3, 25),
        "The slope is right. For b, multiply it by the mean, 10, not by the 4.": (3, 23),
        "To convert the slope, divide by the standard deviation; you multiplied.": (48, -445),
        "Divide w_z by the standard deviation, 4. You divided by the mean.": (1.2, 23),
        "You swapped the mean and the standard deviation. Divide by 4, and multiply by 10.": (
            1.2,
            30.2,
        ),
    },
    hints=["$w = 12 / 4$.", "$b = 35 - w \\cdot 10$, with the $w$ that you have just found."],
    reasoning="The slope is $12 / 4 = 3$, and the intercept is $35 - 3 \\cdot 10 = 5$.",
)
def converted_by_hand() -> Pair:
    return 3, 5


def descend(x: Array, y: Array, learning_rate: float, steps: int) -> list[Pair]:
    """Stand in for the lesson's `descend`, of whose path the solution needs only the end."""
    return [train_line(x, y, learning_rate, steps)]


def _converting(convert: Callable[[float, float, float, float], Pair]) -> Callable[..., Pair]:
    """Return a fit that ends with `convert(w_z, b_z, mean, s)`; the formulas spare a descent."""
    return lambda x, y: convert(np.mean((x - x.mean()) * y) / x.std(), y.mean(), x.mean(), x.std())


def _by_variance(x: Array, y: Array) -> Pair:
    w_z, b_z = train_line((x - x.mean()) / x.var(), y, 0.1, 100)
    return w_z / x.var(), b_z - w_z / x.var() * x.mean()


def _trained_on(inputs: Array, x: Array, y: Array) -> Pair:
    w_z, b_z = train_line(inputs, y, 0.1, 100)
    return w_z / x.std(), b_z - w_z / x.std() * x.mean()


@exercise(
    cases=[FOUR_POINTS, (np.array([10.0, 25, 70]), np.array([33.0, 61, 122]))],
    decimals=2,  # A descent of another length is as right, and agrees only so far.
    parts=("w", "b"),
    mistakes={
        "Those are w_z and b_z, the line in terms of z. Convert them back, with the mean and "
        "standard deviation of the original x.": _converting(lambda w_z, b_z, mean, s: (w_z, b_z)),
        "The slope is right, but b_z is the prediction at the mean of x. Subtract w times that "
        "mean to get back to x = 0.": _converting(lambda w_z, b_z, mean, s: (w_z / s, b_z)),
        "The slope is right. For b, multiply the mean of x by the converted w, not by w_z.": (
            _converting(lambda w_z, b_z, mean, s: (w_z / s, b_z - w_z * mean))
        ),
        "The slope is right. For b, subtract w times the mean of x; you added it.": _converting(
            lambda w_z, b_z, mean, s: (w_z / s, b_z + w_z / s * mean)
        ),
        "To convert the slope, divide w_z by the standard deviation; you multiplied.": _converting(
            lambda w_z, b_z, mean, s: (w_z * s, b_z - w_z * s * mean)
        ),
        "You did not divide w_z by the standard deviation of x.": _converting(
            lambda w_z, b_z, mean, s: (w_z, b_z - w_z * mean)
        ),
        "Your w and b are still 0, where the walk starts. Its end is the path's last entry, "
        "[-1].": lambda x, y: (0, 0),
        "You divided by the variance, so descent has not converged. Use x.std().": _by_variance,
        "You trained on x itself. Give `descend` the standardised z.": (
            lambda x, y: _trained_on(x, x, y)
        ),
        "You trained on x as it is, and large inputs make that diverge. Standardise x first.": (
            lambda x, y: train_line(x, y, 0.1, 100)
        ),
        "Python divides before it subtracts. Put brackets round x - x.mean().": (
            lambda x, y: _trained_on(x - x.mean() / x.std(), x, y)
        ),
    },
    hints=[
        "First make `z` from `x`, `x.mean()` and `x.std()`. Keep `x`: you need it again.",
        "`descend` returns the whole path, so `w_z, b_z = descend(z, y, 0.1, 100)[-1]`.",
        "Divide `w_z` by `x.std()` to get `w`. Then use that `w` in $b = b_z - w\\,\\bar x$.",
    ],
    reasoning="""
        Descent on $z$ finds the best line quickly, but in terms of $z$. One unit of $z$ is
        $\\sigma_x$ units of $x$, so the slope is divided by $\\sigma_x$. And $b_z$ is the
        prediction at $\\bar x$, so going back to $x = 0$ takes off $w\\,\\bar x$. Do not write over
        `x` with its standardised values: the conversion needs its mean and spread.
    """,
)
def fit_standardised(x: Array, y: Array) -> Pair:
    z = (x - x.mean()) / x.std()
    w_z, b_z = descend(z, y, 0.1, 100)[-1]
    w = w_z / x.std()
    b = b_z - w * x.mean()
    return w, b


@exercise(
    mistakes={
        "The walk agrees with the exact formula, so it has arrived. More steps would leave it "
        "where it is.": "a",
        "A smaller rate walks more slowly to the same place, the best line for these data.": "c",
        "Standardising gets us to the best line sooner. But this walk is there already.": "d",
    },
    hints=["The walk and the formula agree. So is the miss due to slow descent, or to noise?"],
    reasoning="""
        The walk has reached the best line for these data, so the miss is due to noise. No way of
        walking can cure that. It takes more data, or better measurements.
    """,
)
def cure_for_a_miss() -> str:
    return "b"


_DISTANCE, _VELOCITY = load_columns("hubble1929", "distance_mpc", "velocity_km_s")
_GALAXY_W, _GALAXY_B = fit_standardised(_DISTANCE, _VELOCITY)


@exercise(
    decimals=0,
    mistakes={
        "That is the intercept. The velocity that each megaparsec adds is the slope.": _GALAXY_B,
        "That is the line's velocity at 1 Mpc. What each extra Mpc adds is the slope alone.": (
            _GALAXY_W + _GALAXY_B
        ),
        "You fitted distance from velocity. The input comes first: "
        "fit_by_descent(distance, velocity).": fit_standardised(_VELOCITY, _DISTANCE)[0],
        "That is the slope for the standardised distance. Convert it back.": (
            _GALAXY_W * _DISTANCE.std()
        ),
        "That is today's value. Fit Hubble's own numbers, and see what he found.": 70,
    },
    hints=[
        "The first line becomes `w, b = fit_by_descent(distance, velocity)`.",
        "The slope says how much the prediction rises when the input grows by 1.",
    ],
    reasoning="""
        `w, b = fit_by_descent(distance, velocity)` gives a slope `w` of 454 km/s for each
        megaparsec. Thanks to standardising, the same rate worked on quite different data.
    """,
)
def velocity_per_megaparsec() -> float:
    return _GALAXY_W


@exercise(
    optional=True,
    decimals=2,
    mistakes={
        "That makes the factor -1, so the walk jumps from side to side for ever.": 1,
        "With a rate of 0 the walk never moves. It is the factor that should be 0.": 0,
        "That makes the factor 0.6, as in our first walk. We need a factor of 0.": 0.2,
        "That makes the factor 2. Solve 1 - 2η = 0 once more, minding the signs.": -0.5,
    },
    hints=["Landing on the bottom means a new gap of 0. What must the factor $1 - 2\\eta$ be?"],
    reasoning="The new gap is 0 when $1 - 2\\eta = 0$, which gives $\\eta = 0.5$.",
)
def rate_for_one_step() -> float:
    return 0.5


def _walk(rng: np.random.Generator) -> dict[str, Any]:
    bottom, gap = rng.integers(2, 9), rng.choice([-8, -6, -5, -4, 4, 5, 6, 8])
    rate = rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.75])
    start = bottom + gap
    middle = round(start - rate * 2 * gap, 2)
    slopes = dict(first=2 * gap, second=round(2 * (middle - bottom), 2))
    return dict(bottom=bottom, rate=rate, start=start, middle=middle, **slopes)


@exercise(
    draw=_walk,
    question="A curve has the derivative $2(w - {{bottom}})$. Start at $w = {{start}}$, with "
    "$\\eta = {{rate}}$. Where is $w$ after two steps? Give two decimal places.",
    decimals=2,
    mistakes={
        "That is w after one step. Take another from there.": lambda middle: middle,
        "You used the first derivative twice. Work it out afresh at the new w.": (
            lambda middle, rate, first: middle - rate * first
        ),
        "You walked uphill. Subtract η times the derivative; do not add it.": (
            lambda bottom, start, rate: bottom + (start - bottom) * (1 + 2 * rate) ** 2
        ),
        "You left the 2 out of the derivative.": (
            lambda bottom, start, rate: bottom + (start - bottom) * (1 - rate) ** 2
        ),
        "You left out the learning rate, so w jumped across and back again.": lambda start: start,
    },
    hints=["The first derivative is {{first}}.", "The first step ends at {{middle}}."],
    reasoning="At {{start}} the derivative is {{first}}, so $w$ becomes "
    "${{start}} - {{rate}} \\cdot {{(first)}} = {{middle}}$. There the derivative is {{second}}, "
    "so $w$ becomes ${{middle}} - {{rate}} \\cdot {{(second)}} = {{answer}}$.",
)
def two_steps_practice(middle: float, rate: float, second: float) -> float:
    return middle - rate * second


def _line_and_gradient(rng: np.random.Generator) -> dict[str, Any]:
    w, b = rng.integers(1, 5, 2)
    dw, db = rng.choice([-8, -6, -5, -3, -2, 2, 3, 5, 6, 8], 2, replace=False)
    return dict(w=w, b=b, dw=dw, db=db, rate=rng.choice([0.05, 0.1, 0.2, 0.25]))


@exercise(
    draw=_line_and_gradient,
    question="At $w = {{w}}$, $b = {{b}}$ the gradient is $({{dw}}, {{db}})$. Take one step with "
    "$\\eta = {{rate}}$. Answer with the new `(w, b)`, to two decimal places.",
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "You stepped uphill. Subtract η times each slope.": (
            lambda w, b, dw, db, rate: (w + rate * dw, b + rate * db)
        ),
        "You left out the learning rate. Multiply each slope by it first.": (
            lambda w, b, dw, db: (w - dw, b - db)
        ),
        "That is the change alone. Add it to the old w and b.": (
            lambda dw, db, rate: (-rate * dw, -rate * db)
        ),
        "The gradient lists the slope for w first, and then the one for b.": (
            lambda w, b, dw, db, rate: (w - rate * db, b - rate * dw)
        ),
        "w is right. Move b too, with its own slope.": lambda w, b, dw, rate: (w - rate * dw, b),
    },
    hints=["$w$ becomes ${{w}} - {{rate}} \\cdot {{(dw)}}$. Do likewise for $b$."],
    reasoning="$w$ becomes ${{w}} - {{rate}} \\cdot {{(dw)}}$, and $b$ becomes "
    "${{b}} - {{rate}} \\cdot {{(db)}}$. That gives {{answer}}.",
)
def line_step_practice(w: int, b: int, dw: int, db: int, rate: float) -> Pair:
    return w - rate * dw, b - rate * db


def _ruler(rng: np.random.Generator) -> dict[str, Any]:
    mean, spread = 10 * rng.integers(3, 9), rng.choice([4, 6, 8, 10, 12])
    deviation = spread // 2 * rng.choice([-5, -4, -3, -1, 1, 3, 4, 5])
    return dict(mean=mean, spread=spread, deviation=deviation, x=mean + deviation)


@exercise(
    draw=_ruler,
    question="Some inputs have the mean {{mean}} and the standard deviation {{spread}}. "
    "Standardise the input $x = {{x}}$. Give $z$ to one decimal place.",
    decimals=1,
    mistakes={
        "Check the sign. Subtract the mean from x, in that order.": (
            lambda deviation, spread: -deviation / spread
        ),
        "That is the deviation. Divide it by the standard deviation.": lambda deviation: deviation,
        "Subtract the mean before you divide.": lambda x, spread: x / spread,
        "Python divides before it subtracts. Put brackets round {{x}} - {{mean}}.": (
            lambda x, mean, spread: x - mean / spread
        ),
    },
    hints=["The input's deviation from the mean is {{deviation}}."],
    reasoning="$z = ({{x}} - {{mean}}) / {{spread}} = {{answer}}$.",
)
def standardise_practice(x: int, mean: int, spread: int) -> float:
    return (x - mean) / spread


def _standardised_line(rng: np.random.Generator) -> dict[str, Any]:
    w, spread, mean = rng.choice([-3, -2, 2, 3, 4]), rng.choice([2, 4, 5]), 10 * rng.integers(1, 4)
    return dict(w=w, spread=spread, mean=mean, w_z=w * spread, b_z=5 * rng.integers(4, 20))


@exercise(
    draw=_standardised_line,
    question="The inputs have $\\bar x = {{mean}}$ and $\\sigma_x = {{spread}}$. Training on $z$ "
    "gives $w_z = {{w_z}}$ and $b_z = {{b_z}}$. Convert back, and answer with `(w, b)`. Both are "
    "whole numbers.",
    parts=("w", "b"),
    decimals=2,
    mistakes={
        "The slope is right, but {{b_z}} is the line's height at the mean of x. Go back to "
        "x = 0.": lambda w, b_z: (w, b_z),
        "The slope is right. For b, multiply the mean of x by the converted w, not by w_z.": (
            lambda w, w_z, b_z, mean: (w, b_z - w_z * mean)
        ),
        "The slope is right. For b, subtract w times the mean of x; you added it.": (
            lambda w, b_z, mean: (w, b_z + w * mean)
        ),
        "To convert the slope, divide by the standard deviation; you multiplied.": (
            lambda w_z, b_z, mean, spread: (w_z * spread, b_z - w_z * spread * mean)
        ),
    },
    hints=["First $w = w_z / \\sigma_x$, and then $b = b_z - w \\bar x$."],
    reasoning="$w = {{w_z}} / {{spread}} = {{w}}$, and $b = {{b_z}} - {{(w)}} \\cdot {{mean}}$. "
    "So the line is {{answer}}.",
)
def convert_back_practice(w: int, b_z: int, mean: int) -> Pair:
    return w, b_z - w * mean
