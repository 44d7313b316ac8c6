"""Milestones of project_2."""

import numpy as np

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.lessons.lesson_14 import Array, jackknife_error
from lsq_helpers.exercises.registry import exercise

LESSON = "project_2"

_T_STAR = 2.364624  # for eight blocks, which leave 7 degrees of freedom


def _cars() -> tuple[Array, Array, Array]:
    """Return the years, the weights in tonnes, and the fuel in litres per 100 km."""
    year, pounds, mpg = load_columns("auto_mpg", "year", "weight", "mpg")
    return 1900 + year, pounds / 2204.62, 235.215 / mpg


def _design(year: Array, weight: Array, terms: int) -> Array:
    """Return the first of the year, the weight and their product, and then the ones."""
    age = year - 1970
    return np.column_stack([age, weight, age * weight][:terms] + [np.ones(len(age))])


def _theta(terms: int, without: Array | tuple[int, ...] = ()) -> Array:
    year, weight, fuel = _cars()
    kept = ~np.isin(year, without)
    return np.linalg.lstsq(_design(year, weight, terms)[kept], fuel[kept], rcond=None)[0]


def _mended(year: int, weight: float) -> float:
    return float(_design(np.array([year]), np.array([weight]), 3)[0] @ _theta(3))


@exercise(
    decimals=1,
    mistakes={
        "The size is right. For a fall, take the later mean from the earlier one.": -7.04,
        "That is the mean in 1982. Take it from the mean in 1970.": 7.55,
        "That is the mean in 1970. Take the mean in 1982 from it.": 14.59,
        "That is the fall for one year. We want the whole fall.": 0.586,
    },
    hints=["Copy the first line, with 1982 (all four digits) in place of 1970.", "Then subtract."],
    reasoning="""
        `mean_in_1970 - fuel[years == 1982].mean()` is 7.0 litres per 100 km. The mean went from
        about 14.6 to 7.5, so it nearly halved.
    """,
)
def fall_in_mean_fuel() -> float:
    year, _weight, fuel = _cars()
    return float(fuel[year == 1970].mean() - fuel[year == 1982].mean())


@exercise(
    decimals=2,
    mistakes={
        "Fuel fell, so the slope is negative. Keep its sign.": 0.593,
        'That is the slope of the weight. The target is "fuel".': -0.0323,
        "That fit holds the weight fixed. For now, use the year alone.": -0.334,
    },
    hints=['The target is `"fuel"`, in quotes.', "Read the column headed `estimate`."],
    reasoning="""
        `analyse(cars, "fuel", ["year"]).estimates` gives −0.59 litres per 100 km for each year.
        Over twelve years that makes about 7, much as you found from the two ends.
    """,
)
def fuel_change_per_year() -> float:
    return float(_theta(1)[0])


@exercise(
    mistakes={
        "That shows that heavy cars use more fuel. It says nothing about the years.": "a",
        "That shows that the cars got lighter. It says nothing about their fuel.": "b",
    },
    hints=["We want to compare a late car with an early one that weighs the same."],
    reasoning="""
        With both in the fit, the year's slope compares cars of the same weight. If the cars had
        only got lighter, that slope would be near zero.
    """,
)
def fit_for_the_journalist() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "Fuel fell, so the slope is negative. Keep its sign.": 0.334,
        'That is the slope with the year alone. Add "weight" to the features.': -0.593,
        "That is the weight's slope, per tonne. Read the year's row.": 8.002,
        "That fit has an interaction, so its rows mean little alone. For now, use the two plain "
        "features.": -0.050,
    },
    hints=['The list of features is `["year", "weight"]`.'],
    reasoning="""
        `analyse(cars, "fuel", ["year", "weight"]).estimates` gives −0.33 for the year. Even at
        the same weight, later cars used less fuel.
    """,
)
def change_at_the_same_weight() -> float:
    return float(_theta(2)[0])


@exercise(
    decimals=0,
    mistakes={
        "That is the part that goes with weight. We want the part that is left.": 43.7,
        "You subtracted the slopes. Divide one by the other, and multiply by 100.": 26,
        "That is the second slope times 100. Divide it by the first slope.": 33,
        "That is the share. Multiply it by 100.": 0.563,
        "You divided the wrong way round. The whole fall goes underneath.": 177.6,
    },
    hints=["Divide the slope at the same weight by the slope with the year alone."],
    reasoning="""
        0.33 is about 56% of 0.59. So a little over half of the fall is
        there at the same weight, and the rest goes with the cars' getting lighter.
    """,
)
def percent_left_at_the_same_weight() -> float:
    return 100 * change_at_the_same_weight() / fuel_change_per_year()


@exercise(
    mistakes={
        "Leave out one car, and the others of its time hold the line in place. That interval "
        "would be too narrow.": "a",
        "Most cars share their exact weight with no other, so that is nearly one car at a time. "
        "What do the cars that miss alike share?": "c",
    },
    hints=["Leave out together the rows that tend to miss the fit together."],
    reasoning="""
        Cars of one year miss alike, and neighbouring years share many cars. With `time="year"`,
        a block is one or two whole years. Such short stretches can allow only for short runs.
    """,
)
def block_for_the_cars() -> str:
    return "b"


@exercise(
    parts=("lower", "upper"),
    decimals=2,
    mistakes={
        'That interval does not use whole years. Add time="year" to the call.': (-0.440, -0.229),
        'That leaves out single years. Use time="year" in place of group.': (-0.429, -0.240),
        "That is the weight's interval. Read the year's row.": (7.043, 8.962),
        "Fuel fell, so both ends are negative. Keep their signs.": (0.179, 0.490),
        "That is the estimate and its margin. We want the two ends.": (-0.334, 0.156),
    },
    hints=["The table `.estimates` has the columns `low` and `high`."],
    reasoning="""
        `analyse(cars, "fuel", ["year", "weight"], time="year").estimates` gives −0.49 to −0.18.
        That is wide, since there are only thirteen years, but it is well clear of zero.
    """,
)
def interval_at_the_same_weight() -> tuple[float, float]:
    slope = change_at_the_same_weight()
    slopes = [_theta(2, stretch)[0] for stretch in np.array_split(np.arange(1970, 1983), 8)]
    margin = _T_STAR * float(jackknife_error(slope, np.array(slopes)))
    return slope - margin, slope + margin


@exercise(
    parts=("light", "heavier"),
    decimals=1,
    mistakes={
        "Your model gives every weight the same fall. Add the interaction.": (4.01, 4.01),
        "The sizes are right. For a fall, take 1982 from 1970.": (-3.02, -4.09),
        "Those are the falls for one year. We want all twelve years.": (0.251, 0.341),
        "Those are the predictions for 1982. Take each from its prediction for 1970.": (6.17, 8.71),
    },
    hints=[
        'Fit `mended = analyse(cars, "fuel", [interaction("year", "weight")], time="year")`.',
        '`mended.predict({"year": 1970, "weight": 0.9})[0]` is one of four numbers that you need.',
    ],
    reasoning="""
        For each weight, take `mended.predict` for 1982 from that for 1970. The light car's fuel
        fell by 3.0 litres per 100 km, and the heavier car's by 4.1. It had more to lose: as a
        share of its fuel, each fell by about a third.
    """,
)
def falls_for_light_and_heavier() -> tuple[float, float]:
    return _mended(1970, 0.9) - _mended(1982, 0.9), _mended(1970, 1.3) - _mended(1982, 1.3)


@exercise(
    decimals=1,
    mistakes={
        "That is the benchmark's miss. We want the model's.": 4.31,
        "That is the model without the interaction. Test the mended one.": 1.20,
        'That test held out two years at random. Use time="year" in place of group.': 1.32,
        "That is the model with the year alone. Test the mended one.": 1.53,
        "Your table stops at 1980, so test() held out 1979 and 1980. Give analyse all the cars.": (
            1.61
        ),
    },
    hints=["With `time`, a result's `test()` holds out the latest fifth of the years."],
    reasoning="""
        `mended.test()` gives 1.0 litres per 100 km, against 4.3 for the benchmark. We had seen
        these years when we chose the model, so this is a rehearsal, and not quite a fair test.
    """,
)
def miss_on_the_last_two_years() -> float:
    year, weight, fuel = _cars()
    misses = fuel - _design(year, weight, 3) @ _theta(3, without=(1981, 1982))
    return float(np.sqrt(np.mean(misses[year > 1980] ** 2)))


@exercise(
    decimals=1,
    mistakes={
        "Keep the sign that the model gave, however odd it looks.": 4.675,
        "That is the model without the interaction. Use the mended one.": -2.28,
        "You gave the weight in kilograms. The table counts it in tonnes.": -3221.79,
    },
    hints=["Give `predict` a dictionary with a year and a weight, and put `[0]` after the call."],
    reasoning="""
        `mended.predict({"year": 2020, "weight": 1.5})[0]` is −4.7: a car that makes fuel as it
        goes. A model that did well two years ahead tells us nothing about 38 years ahead.
    """,
)
def fuel_in_2020() -> float:
    return _mended(2020, 1.5)
