"""Exercises of 05_gradient_descent."""

from collections.abc import Callable

import numpy as np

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
        "Start with `dw, db = mse_gradient(w, b, x, y)`.",
        "The new `w` is the old one minus `learning_rate` times `dw`. Do likewise for `b`.",
    ],
    reasoning="""
        The first three lines find both derivatives at the place where we stand; in the lesson,
        `dw, db = mse_gradient(w, b, x, y)` does the same. Each parameter then moves against its
        own derivative, scaled by the learning rate.
    """,
)
def descent_step(w: float, b: float, x: Array, y: Array, learning_rate: float) -> Pair:
    residuals = y - (w * x + b)
    dw = -2 * np.mean(x * residuals)
    db = -2 * np.mean(residuals)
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
        "You took only one step. Put `return` after the loop, not inside it, and make each "
        "step start from the w and b that the last one gave.": (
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
        move. That is what lets the path bend and the steps shrink. The loop's first three lines
        can be replaced by a call to `mse_gradient`.
    """,
)
def train_line(x: Array, y: Array, learning_rate: float, steps: int) -> Pair:
    w, b = 0.0, 0.0
    for _ in range(steps):
        residuals = y - (w * x + b)
        dw = -2 * np.mean(x * residuals)
        db = -2 * np.mean(residuals)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b


@exercise(
    mistakes={
        "That is where the best line is. But look at the path on the first contour map: how far "
        "did b travel in 1,000 steps?": "a",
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
        Descent on $z$ finds the best line quickly, but in terms of $z$. One unit of $z$ is $s$
        units of $x$, so the slope is divided by $s$. And $b_z$ is the prediction at $\\bar x$, so
        going back to $x = 0$ takes off $w\\,\\bar x$. If you wrote over `x` with its standardised
        values, the mean and spread that the conversion needs would be lost.
    """,
)
def fit_standardised(x: Array, y: Array) -> Pair:
    z = (x - x.mean()) / x.std()
    w_z, b_z = descend(z, y, 0.1, 100)[-1]
    w = w_z / x.std()
    b = b_z - w * x.mean()
    return w, b
