"""Exercises of 12_features."""

from collections.abc import Callable, Iterable

import numpy as np

from lsq_helpers.exercises.lessons.lesson_06 import Array
from lsq_helpers.exercises.registry import exercise

LESSON = "12_features"


@exercise(
    mistakes={
        "The square roots can be worked out beforehand, as a column for w to multiply. The model "
        "is curved in x, but linear in w and b.": "a",
        "w / x is w times the column 1 / x, which can be worked out beforehand.": "c",
        "The product of the two inputs is one more column, and it holds no parameter.": "d",
    },
    hints=[
        "For each model, try to write down the columns of $A$ without knowing any parameter.",
        "Look for a parameter that does something other than multiply a column or get added.",
    ],
    reasoning="""
        In $x^w$ the parameter is a power, so there is no column for it to multiply, and the
        predictions cannot be written as $A\\theta$. The others use the columns $\\sqrt{x}$, $1/x$
        and $x_1 x_2$, which come from the inputs alone.
    """,
)
def not_linear_model() -> str:
    return "b"


def _powers(x: Array, exponents: Iterable[int]) -> Array:
    return np.column_stack([x**k for k in exponents])


@exercise(
    cases=[
        (np.array([2.0, 3, 5, -1]), 2),
        (np.array([1.0, -2, 4, 0.5, 3]), 3),
        (np.array([3.0, 7, -4]), 1),
        (np.array([0.0, 1.5, -1, 2, 3, 6, -3]), 5),
    ],
    mistakes={
        "The column of ones is missing. Add it after the powers.": lambda x, degree: _powers(
            x, range(1, degree + 1)
        ),
        "Your ones come first. In this course they come last, to match b.": lambda x, degree: (
            _powers(x, range(degree + 1))
        ),
        "Your powers run from the highest down. Start with x itself.": lambda x, degree: _powers(
            x, range(degree, -1, -1)
        ),
        "The highest power is missing. range stops short of its end, so use degree + 1.": (
            lambda x, degree: _powers(x, [*range(1, degree), 0])
        ),
        "Your powers start at 0 and stop one short. Use range(1, degree + 1).": (
            lambda x, degree: _powers(x, [*range(degree), 0])
        ),
        "You have two columns of ones, since x**0 is 1. Start the powers at 1.": (
            lambda x, degree: _powers(x, [*range(degree + 1), 0])
        ),
        "You have only the highest power. Every lower power needs a column too.": (
            lambda x, degree: _powers(x, [degree, 0])
        ),
        "Every column has the highest power. Raise x to the loop's counter, not to degree.": (
            lambda x, degree: _powers(x, [degree] * degree + [0])
        ),
        "That is always a parabola. Let degree decide how many powers there are.": (
            lambda x, degree: _powers(x, [1, 2, 0])
        ),
        "You multiplied x by 1, 2, 3 and so on. A power is written with two stars.": (
            lambda x, degree: np.column_stack([np.outer(x, range(1, degree + 1)), x**0])
        ),
        "Your powers are rows. np.column_stack stands them side by side as columns.": (
            lambda x, degree: _powers(x, [*range(1, degree + 1), 0]).T
        ),
    },
    hints=[
        "Start with an empty list, and append one column for each power.",
        "`range(1, degree + 1)` counts from 1 to `degree`, and the column for `k` is `x**k`.",
        "After the loop, append `np.ones(len(x))`, and give the list to `np.column_stack`.",
    ],
    reasoning="""
        Each power of $x$ is a feature, and the ones come last, as in every design matrix of ours.
        So a polynomial has one more parameter than its degree.
    """,
)
def polynomial_design(x: Array, degree: int) -> Array:
    columns = []
    for k in range(1, degree + 1):
        columns.append(x**k)
    columns.append(np.ones(len(x)))
    return np.column_stack(columns)


@exercise(
    parts=("the Adélie coefficient", "the Chinstrap coefficient", "the intercept"),
    decimals=1,
    mistakes={
        "The signs are the wrong way round. Both lines lie below the Gentoo's.": (16, 10, 175),
        "The dummies are right. The intercept must now be that of the Gentoo line.": (
            -16,
            -10,
            159,
        ),
        "6 compares the Chinstrap with the Adélie. Compare it with the Gentoo.": (-16, 6, 175),
        "6 is the gap between Chinstrap and Adélie. Find the gap to the Gentoo.": (-16, -6, 175),
        "Those are the three lines' intercepts. A dummy's coefficient is its line's intercept "
        "minus the baseline's.": (159, 165, 175),
        "The Gentoo line lies 16 above the Adélie line, so add the 16.": (-16, -10, 143),
        "Give the Adélie coefficient first, and then the Chinstrap's.": (-10, -16, 175),
    },
    hints=[
        "Put in each species' dummies, and write down the intercept of its line.",
        "The three intercepts are 159, 165 and 175. Which of them needs no dummy now?",
        "Each dummy's coefficient is its own line's intercept minus the baseline's.",
    ],
    reasoning="""
        The lines have intercepts 159 (Adélie), 165 (Chinstrap) and 175 (Gentoo). The baseline's is
        the model's intercept, 175, and the dummies carry the differences: $159 - 175 = -16$ and
        $165 - 175 = -10$. The baseline changes the coefficients, and none of the predictions.
    """,
)
def gentoo_as_baseline() -> tuple[float, float, float]:
    adelie, chinstrap, gentoo = 159, 159 + 6, 159 + 16
    return adelie - gentoo, chinstrap - gentoo, gentoo


@exercise(
    mistakes={
        "All the parameters are fitted together. Once each species has its own level, the slope "
        "no longer has to account for the differences between them.": "a",
        "That often happens, but nothing holds a slope on its side of zero. Among birds of one "
        "species, would a bigger bird have a shallower bill?": "b",
    },
    hints=[
        "With the dummies, the slope compares birds of the same species.",
        "Think of a large and a small Adélie. Which has the longer bill, and which the deeper?",
    ],
    reasoning="""
        Within a species, bills that are longer tend to be deeper too. The slope over all the birds
        is negative because of a difference between species: Gentoo bills are long and shallow.
    """,
)
def slope_within_species() -> str:
    return "c"


def _with_angle(angle: Callable[[Array, float], Array]) -> Callable[[Array, float], Array]:
    return lambda t, period: np.column_stack([np.sin(angle(t, period)), np.cos(angle(t, period))])


_waves = _with_angle(lambda t, period: 2 * np.pi * t / period)


@exercise(
    cases=[
        (np.array([1.0, 2, 4]), 12.0),
        (np.array([0.0, 1, 3, 9.5, -2]), 7.0),
        (np.array([0.1, 0.2, 0.45, 1.3]), 0.5),
    ],
    mistakes={
        "Your wave makes a lap each time that t grows by 1. Divide t by the period.": _with_angle(
            lambda t, period: 2 * np.pi * t
        ),
        "You multiplied by the period. A longer period means slower laps, so divide.": _with_angle(
            lambda t, period: 2 * np.pi * t * period
        ),
        "t / period counts the laps. Multiply it by 2 * np.pi, the length of one lap.": (
            _with_angle(lambda t, period: t / period)
        ),
        "np.pi is only half a lap. A whole one is 2 * np.pi.": _with_angle(
            lambda t, period: np.pi * t / period
        ),
        "3.14 is a little short of π, so your wave slips further with every lap. Use np.pi.": (
            _with_angle(lambda t, period: 2 * 3.14 * t / period)
        ),
        "np.sin and np.cos expect radians. One lap is 2 * np.pi, not 360.": _with_angle(
            lambda t, period: 360 * t / period
        ),
        "Dividing afterwards only makes the wave lower. Divide inside the sine and cosine.": (
            lambda t, period: _waves(t, 1) / period
        ),
        "The columns have changed places. Put the sine first.": lambda t, period: _waves(t, period)[
            :, ::-1
        ],
        "Your waves are rows. np.column_stack stands them side by side as columns.": (
            lambda t, period: _waves(t, period).T
        ),
        "You added the sine to the cosine. Keep them as two columns, each with its own slope.": (
            lambda t, period: _waves(t, period).sum(axis=1)
        ),
        "Leave out the column of ones here. fit adds it.": lambda t, period: np.column_stack(
            [_waves(t, period), np.ones(len(t))]
        ),
    },
    hints=[
        "After a time `t`, how many laps have been made?",
        "There have been `t / period` laps, and each is `2 * np.pi` long.",
        "Give that distance to `np.sin` and to `np.cos`, and join them with `np.column_stack`.",
    ],
    reasoning="""
        When `t` grows by `period`, the angle grows by $2\\pi$, which is one lap, so both columns
        repeat. The period must be known beforehand: it stands inside the sine, where linear least
        squares cannot fit it.
    """,
)
def wave_features(t: Array, period: float) -> Array:
    angle = 2 * np.pi * t / period
    return np.column_stack([np.sin(angle), np.cos(angle)])


@exercise(
    mistakes={
        "That needs the trend to go on bending just as it did. The fit has seen nothing of the "
        "later years, and a small error in the bend grows with every year.": "b",
        "The RMSE comes from a mean, so having fewer weeks does not make it smaller.": "c",
    },
    hints=[
        "The parameters were chosen to suit the early years. What ties them to the later ones?",
        "If the trend's slope is a little wrong in 1992, what happens to the miss by 2001?",
    ],
    reasoning="""
        The parabola describes the years that it was fitted to, and is no law of nature. In the
        1990s CO₂ rose more slowly than the parabola did, so nearly all the misses are on one
        side, and the RMSE is about five times as large.
    """,
)
def forecast_miss() -> str:
    return "a"
