"""Exercises of 12_features."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.lessons.lesson_06 import Array
from lsq_helpers.exercises.registry import exercise

LESSON = "12_features"


@exercise(
    decimals=1,
    mistakes={
        "You left out the intercept. The 1 at the end of the row multiplies the 6.": 2,
        "The second product is negative: 4 times -1 is -4.": 16,
        "You added all six numbers. Multiply them in pairs first.": 15,
        "You multiplied the two totals. Multiply the entries in pairs, and then add.": 56,
        "Those are the three products. Add them up.": (6, -4, 6),
    },
    hints=["A prediction is the dot product of the row with θ.", "Multiply in pairs, and add."],
    reasoning="The dot product is $2 \\cdot 3 + 4 \\cdot (-1) + 1 \\cdot 6 = 8$.",
)
def prediction_from_one_row() -> float:
    return float(np.array([2, 4, 1]) @ [3, -1, 6])


@exercise(
    mistakes={
        "Tilting the line would help at one end and hurt at the other.": "a",
        "Larger noise would scatter the residuals to both sides of zero. These keep to one.": "b",
    },
    hints=["A positive residual is a point above the line.", "Sketch a line and such points."],
    reasoning="The points lie above the line, then below it, then above it. That is a bend.",
)
def residuals_in_a_u() -> str:
    return "c"


@exercise(
    decimals=1,
    mistakes={
        "You squared 2 times 3. Square the 3 first, and then multiply by 2.": 25,
        "The square of 3 is 9, not 6.": 1,
        "You left out the intercept, 1.": 6,
        "The first term is negative: -4 times 3 is -12.": 31,
        "You swapped the slopes. w₁ multiplies x, and w₂ multiplies its square.": -29,
        "You multiplied both slopes by 3. The second multiplies the square, 9.": -5,
        "You added the square as it is. Multiply it by w₂, which is 2.": -2,
    },
    hints=["The two features are $x = 3$ and $x^2 = 9$.", "Multiply each by its slope, and add 1."],
    reasoning="The features are 3 and 9, so the prediction is $-4 \\cdot 3 + 2 \\cdot 9 + 1 = 7$.",
)
def point_on_a_parabola() -> float:
    return float(np.polyval([2, -4, 1], 3))


def _powers(x: Array, exponents: Iterable[int]) -> Array:
    return np.column_stack([x**k for k in exponents])


@exercise(
    cases=[(np.array([2.0, 3, 5, -1]),), (np.array([1.0, -2, 4, 0.5, 3]),)],
    mistakes={
        "You doubled x. Its square is x**2, with two stars.": lambda x: np.column_stack(
            [x, 2 * x, x**0]
        ),
        "The ones are missing. Put them last in the list.": lambda x: _powers(x, [1, 2]),
        "The column x itself is missing. It comes first.": lambda x: _powers(x, [2, 0]),
        "The ones come last, as in every design matrix of ours.": lambda x: _powers(x, [0, 1, 2]),
        "Put x first, and then its square.": lambda x: _powers(x, [2, 1, 0]),
        "Those are only the squares. Stack x, the squares and the ones.": lambda x: x**2,
        "Your columns are rows. Use np.column_stack.": lambda x: _powers(x, [1, 2, 0]).T,
    },
    hints=["`x**2` squares every entry.", "`np.column_stack([a, b, c])` joins three columns."],
    reasoning="Each row holds an input, its square and a 1, ready for $w_1$, $w_2$ and $b$.",
)
def parabola_design(x: Array) -> Array:
    ones = np.ones(len(x))
    squares = x**2
    return np.column_stack([x, squares, ones])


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
        "That is the example's loop. Use x**k for each column, and add the ones at the end.": (
            lambda x, degree: np.outer(x, range(1, degree + 1))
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


@exercise(
    mistakes={
        "That would be sensible, but the parabola knows nothing about engines. Look at which way "
        "its right-hand end is heading.": "a",
        "The straight line would say that. Look at the right-hand end of the parabola.": "b",
    },
    hints=["A parabola is a U. Which part of the U do the cars cover?"],
    reasoning="""
        Every parabola turns somewhere. This one turns at about 190 horsepower, and then climbs
        for ever. It gives a racing engine 67 miles per gallon, which is nonsense.
    """,
)
def parabola_at_400() -> str:
    return "c"


@exercise(
    decimals=1,
    mistakes={
        "That is an Adélie's. For a Chinstrap, c is 1, which adds 6.": 191,
        "That is a Gentoo's. For a Chinstrap, c is 1 and g is 0.": 207,
        "You switched on both dummies. A Chinstrap is not a Gentoo, so g is 0.": 213,
        "You left out the intercept, 159. Every species gets it.": 38,
        "That is only about the intercept of the Chinstrap line. Add 0.008 times the mass, which "
        "is in grams: 4000.": 165,
        "A dummy is only ever 0 or 1. For a Chinstrap, c is 1.": 203,
        "The first term is ten times too small: 0.008 times 4,000 is 32.": 168.2,
        "Check the first term: 0.008 times 4,000 is 32.": 485,
    },
    hints=["For a Chinstrap, $c = 1$ and $g = 0$.", "The first term is $0.008 \\cdot 4000 = 32$."],
    reasoning="With $c = 1$ and $g = 0$, the prediction is $32 + 6 + 0 + 159 = 197$ mm.",
)
def flipper_of_a_chinstrap() -> float:
    return 0.008 * 4000 + 6 + 159


def _dummies(*groups: str) -> Callable[[NDArray[np.str_]], Array]:
    return lambda names: np.column_stack([1.0 * (names == group) for group in groups])


@exercise(
    cases=[
        (np.array(["Chinstrap", "Gentoo", "Adelie"]),),
        (np.array(["Adelie", "Chinstrap", "Chinstrap", "Gentoo", "Adelie"]),),
    ],
    mistakes={
        "The columns have changed places. c is the Chinstrap dummy.": _dummies(
            "Gentoo", "Chinstrap"
        ),
        "The Adélie is the baseline, and gets no dummy.": _dummies("Adelie", "Gentoo"),
        "Both your columns mark the Gentoos. The first should mark the Chinstraps.": _dummies(
            "Gentoo", "Gentoo"
        ),
        'Your first column is all zeros. Spell the name exactly: "Chinstrap".': _dummies(
            "chinstrap", "Gentoo"
        ),
        "Your dummies are rows. np.column_stack stands them side by side.": lambda names: (
            _dummies("Chinstrap", "Gentoo")(names).T
        ),
    },
    hints=["Copy the line for `g`, and change the name.", "Give `[c, g]` to `np.column_stack`."],
    reasoning="A Chinstrap's row is (1, 0) and a Gentoo's is (0, 1). An Adélie's is (0, 0).",
)
def species_dummies(names: NDArray[np.str_]) -> Array:
    c = 1.0 * (names == "Chinstrap")
    g = 1.0 * (names == "Gentoo")
    return np.column_stack([c, g])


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
    decimals=0,
    mistakes={
        "Seven dummies beside the ones is the dummy trap. One day is the baseline.": 9,
        "Six days need a dummy. Add both the temperature and the ones.": 7,
        "That counts only the dummies. Add the temperature and the ones.": 6,
        "One column for the day would force equal steps from day to day. Use dummies.": 3,
    },
    hints=["One day is the baseline, and each of the others gets a dummy."],
    reasoning="The temperature, six dummies and the ones make $1 + 6 + 1 = 8$ columns.",
)
def columns_for_weekdays() -> int:
    return 1 + (7 - 1) + 1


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


@exercise(
    decimals=1,
    mistakes={
        "Watch the signs. After one and a half laps the cosine is -1, and you subtract twice "
        "that.": -2,
        "You swapped the two. After half a lap, the sine is 0 and the cosine is -1.": -3,
        "That is the value after a quarter of a lap. Look in the column for a half.": 3,
        "The sine is 0 there, but the cosine is not.": 0,
        "The sine and the cosine are not both 1. Look them up for half a lap.": 1,
    },
    hints=[
        "After one year the table starts again, so 1.5 years is the same as half a year.",
        "There the sine is 0, and the cosine is $-1$.",
    ],
    reasoning="""
        One and a half laps end where half a lap does. The sine is 0 and the cosine is $-1$, which
        gives $3 \\cdot 0 - 2 \\cdot (-1) = 2$.
    """,
)
def wave_by_hand() -> float:
    return 3.0 * 0 - 2 * -1


@exercise(
    cases=[(np.array([1.0, 2.3, 4.6]),), (np.array([0.5, 3.1, 9.4, 12]),)],
    mistakes={
        "That makes a lap every day. Divide the days by 7.": lambda days: np.sin(2 * np.pi * days),
        "You multiplied the days by 7. Divide, so that 14 days make 2 laps.": lambda days: np.sin(
            2 * np.pi * days * 7
        ),
        "The division is upside down. 14 days make 2 laps.": lambda days: np.sin(
            2 * np.pi * 7 / days
        ),
        "That is the distance. Return its sine.": lambda days: 2 * np.pi * days / 7,
        "The laps are right. Each is 2 * np.pi long.": lambda days: np.sin(days / 7),
        "You used a fixed number of laps. The 14 days were only an example: work the laps out "
        "from days.": lambda days: 0.0,
        "Your wave takes 14 days to repeat. Go 2 * np.pi in every 7 days.": lambda days: np.sin(
            np.pi * days / 7
        ),
        "np.sin does not take degrees. One lap is 2 * np.pi, not 360.": lambda days: np.sin(
            360 * days / 7
        ),
    },
    hints=["The number of laps is `days / 7`.", "Each lap is `2 * np.pi` long."],
    reasoning="Seven more days add one lap, or $2\\pi$, so the sine is back where it was.",
)
def weekly_sine(days: Array) -> Array:
    laps = days / 7
    distance = 2 * np.pi * laps
    return np.sin(distance)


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
        "The division is upside down. The number of laps is t / period.": _with_angle(
            lambda t, period: 2 * np.pi * period / t
        ),
        "That wave always repeats every 7. Divide by period.": _with_angle(
            lambda t, period: 2 * np.pi * t / 7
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
        "That can happen, if the trend goes on bending just as it did. Here it did not, and a "
        "small error in the bend grows with every year.": "b",
        "The RMSE comes from a mean, so having fewer weeks does not make it smaller.": "c",
    },
    hints=[
        "The parameters were chosen to suit the early years. What ties them to the later ones?",
        "If the trend's slope is a little wrong in 1992, what happens to the miss by 2001?",
    ],
    reasoning="""
        The parabola describes the years that it was fitted to, and is no law of nature. In the
        1990s CO₂ rose more slowly than the parabola did, so nearly all the misses are on one
        side, and the RMSE is about five times as large. A forecast is not always so unlucky.
    """,
)
def forecast_miss() -> str:
    return "a"


def _co2_record() -> tuple[Array, Array]:
    """Return the years since 1980, and the readings. The file writes a date as 19580329."""
    stamps, co2 = load_columns("co2", "date", "co2")
    dates = np.array([f"{s[:4]}-{s[4:6]}-{s[6:8]}" for s in stamps.astype(str)], "datetime64[D]")
    return (dates - np.datetime64("1980-01-01")).astype(float) / 365.25, co2


@exercise(
    decimals=2,
    mistakes={
        "That is the MSE. Take its square root.": 0.819,
        "That is the RMSE on the years before 1980, or the mean size of the misses. Take the "
        "misses on the eighties, square them, average, and take the root.": 0.702,
        "You fitted the eighties themselves. A forecast may use only the rows before_1980.": 0.713,
        "You fitted all the years. A forecast may use only the rows before_1980.": 1.046,
        "Your theta comes from the early rows, which include the eighties. Fit it again, on the "
        "rows before_1980.": 0.763,
        "You scored all the years. Keep only the eighties.": 2.971,
        "That is the forecast from 1992. Use before_1980 and eighties.": 3.85,
        "The misses have partly cancelled. Square them before you take the mean.": 0.381,
    },
    hints=[
        "Copy the line that made `theta`, with `before_1980` in place of `early`.",
        "The misses are `co2[eighties] - A_co2[eighties] @ theta`.",
    ],
    reasoning="""
        Fit with `np.linalg.lstsq(A_co2[before_1980], co2[before_1980])[0]`. The misses are
        `co2[eighties] - A_co2[eighties] @ theta`, and `np.sqrt(np.mean(misses**2))` is 0.91 ppm.
        That is little more than the 0.70 on the fitted years. This time the same model
        forecasts well.
    """,
)
def eighties_rmse() -> float:
    years, co2 = _co2_record()
    A = np.column_stack([wave_features(years, 1), polynomial_design(years, 2)])
    misses = co2 - A @ np.linalg.lstsq(A[years < 0], co2[years < 0])[0]
    return float(np.sqrt(np.mean(misses[(years >= 0) & (years < 10)] ** 2)))


def _parabola_and_input(rng: np.random.Generator) -> dict[str, Any]:
    w1, w2 = rng.choice([-5, -4, -3, -2, 2, 3, 4, 5]), rng.choice([-3, -2, 2, 3])
    x = rng.integers(3, 7)
    return dict(w1=w1, w2=w2, b=rng.integers(1, 10), x=x, square=x**2)


@exercise(
    draw=_parabola_and_input,
    question="What does the parabola $\\hat y = {{w1}}x {{+w2}}x^2 {{+b}}$ predict at $x = {{x}}$? "
    "Give a whole number.",
    decimals=1,
    mistakes={
        "Square x first, and then multiply by its slope.": (
            lambda w1, w2, b, x: w1 * x + (w2 * x) ** 2 + b
        ),
        "You doubled x. Its square is {{square}}.": lambda w1, w2, b, x: w1 * x + w2 * 2 * x + b,
        "You left out the intercept, {{b}}.": lambda w1, w2, x: w1 * x + w2 * x**2,
        "You swapped the two slopes.": lambda w1, w2, b, x: w2 * x + w1 * x**2 + b,
    },
    hints=["The two features are {{x}} and {{square}}."],
    reasoning="It predicts ${{w1}} \\cdot {{x}} {{+w2}} \\cdot {{square}} {{+b}} = {{answer}}$.",
)
def parabola_practice(w1: int, w2: int, b: int, x: int) -> float:
    return float(w1 * x + w2 * x**2 + b)


def _three_groups(rng: np.random.Generator) -> dict[str, Any]:
    c, g = rng.choice([-6, -4, -3, -2, 2, 3, 5, 7], 2, replace=False)
    w, x, b = rng.integers(2, 5), rng.integers(2, 7), rng.integers(10, 30)
    return dict(w=w, x=x, b=b, c=c, g=g, chinstrap=b + c, gentoo=b + g)


@exercise(
    draw=_three_groups,
    question="In the model $\\hat y = {{w}}x {{+c}}c {{+g}}g {{+b}}$, $c$ is the Chinstrap dummy "
    "and $g$ is the Gentoo dummy. What does it predict for a Gentoo with $x = {{x}}$? Give a "
    "whole number.",
    decimals=1,
    mistakes={
        "That is the baseline's prediction. For a Gentoo, g is 1.": lambda w, x, b: w * x + b,
        "That is a Chinstrap's. For a Gentoo, c is 0 and g is 1.": lambda w, x, b, c: w * x + b + c,
        "You switched on both dummies. For a Gentoo, c is 0.": (
            lambda w, x, b, c, g: w * x + b + c + g
        ),
        "You left out the intercept. Every group gets it.": lambda w, x, g: w * x + g,
    },
    hints=["For a Gentoo, $c = 0$ and $g = 1$."],
    reasoning="With $c = 0$ and $g = 1$, it is ${{w}} \\cdot {{x}} {{+g}} {{+b}} = {{answer}}$.",
)
def dummy_prediction_practice(w: int, x: int, gentoo: int) -> float:
    return float(w * x + gentoo)


@exercise(
    draw=_three_groups,
    question="In the model $\\hat y = {{w}}x {{+c}}c {{+g}}g {{+b}}$, $c$ is the Chinstrap dummy "
    "and $g$ is the Gentoo dummy. Make the Gentoo the baseline. Give the Adélie coefficient, the "
    "Chinstrap coefficient and the intercept, as three whole numbers in brackets.",
    parts=("the Adélie coefficient", "the Chinstrap coefficient", "the intercept"),
    decimals=1,
    mistakes={
        "The signs are the wrong way round. Subtract the baseline's intercept from the "
        "group's.": lambda b, c, g: (g, g - c, b + g),
        "The intercept must now be that of the Gentoo line.": lambda b, c, g: (-g, c - g, b),
        "{{c}} compares the Chinstrap with the Adélie. Compare it with the Gentoo.": (
            lambda b, c, g: (-g, c, b + g)
        ),
        "Those are the three lines' intercepts. Subtract the baseline's from the other two.": (
            lambda b, c, g: (b, b + c, b + g)
        ),
    },
    hints=["The three lines have the intercepts {{b}}, {{chinstrap}} and {{gentoo}}."],
    reasoning="""
        The lines have the intercepts {{b}} (Adélie), {{chinstrap}} (Chinstrap) and {{gentoo}}
        (Gentoo). The last is the new intercept. Subtract it from the other two for their
        coefficients.
    """,
)
def new_baseline_practice(b: int, c: int, g: int) -> tuple[float, float, float]:
    return float(-g), float(c - g), float(b + g)


def _features_to_count(rng: np.random.Generator) -> dict[str, Any]:
    groups = rng.integers(3, 13)
    return dict(degree=rng.integers(2, 6), groups=groups, dummies=groups - 1)


@exercise(
    draw=_features_to_count,
    question="A model has a polynomial of degree {{degree}} in $x$, and a category with {{groups}} "
    "groups. How many columns does $A$ need, counting the ones?",
    decimals=0,
    mistakes={
        "That is one too many. One group is the baseline, and the ones are needed only once.": (
            lambda degree, groups: degree + groups + 1
        ),
        "That is one too few. Did you count the ones?": lambda degree, dummies: degree + dummies,
        "The category needs a dummy for each group but one.": lambda degree: degree + 2,
    },
    hints=["Count the powers, the dummies and the ones separately."],
    reasoning="There are {{degree}} powers, {{dummies}} dummies and the ones: {{answer}} in all.",
)
def column_count_practice(degree: int, dummies: int) -> int:
    return int(degree + dummies + 1)


def _wave_and_time(rng: np.random.Generator) -> dict[str, Any]:
    w_sin, w_cos = rng.choice([-5, -4, -3, -2, 2, 3, 4, 5], 2, replace=False)
    quarters = rng.integers(4, 16)
    sine, cosine = [(0, 1), (1, 0), (0, -1), (-1, 0)][quarters % 4]
    return dict(
        w_sin=w_sin, w_cos=w_cos, t=quarters / 4, part=quarters % 4 / 4, sine=sine, cosine=cosine
    )


@exercise(
    draw=_wave_and_time,
    question="What is ${{w_sin}}\\sin(2\\pi t) {{+w_cos}}\\cos(2\\pi t)$ at $t = {{t}}$? Give a "
    "whole number.",
    decimals=1,
    mistakes={
        "You swapped the two. The sine is the height, and the cosine is the position across.": (
            lambda w_sin, w_cos, sine, cosine: w_sin * cosine + w_cos * sine
        ),
        "Watch the signs. The sine is {{sine}}, and the cosine is {{cosine}}.": (
            lambda w_sin, w_cos, sine, cosine: -(w_sin * sine + w_cos * cosine)
        ),
    },
    hints=["Whole laps change nothing. Where is the point after {{part}} of a lap?"],
    reasoning="""
        Without the whole laps, $t$ is {{part}}. There the sine is ${{sine}}$ and the cosine is
        ${{cosine}}$, so ${{w_sin}} \\cdot {{(sine)}} {{+w_cos}} \\cdot {{(cosine)}} = {{answer}}$.
    """,
)
def wave_practice(w_sin: int, w_cos: int, sine: int, cosine: int) -> float:
    return float(w_sin * sine + w_cos * cosine)
