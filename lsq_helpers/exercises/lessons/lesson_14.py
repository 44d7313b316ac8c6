"""Exercises of 14_your_own_data."""

import numpy as np

from lsq_helpers.exercises.registry import exercise

LESSON = "14_your_own_data"

Array = np.ndarray
GAP = np.nan


@exercise(
    cases=[
        (np.array([[1, 2], [GAP, 3], [4, 5], [6, 0], [GAP, GAP], [7, 8], [9, 1]]),),
        (np.array([[1, GAP, 3], [4, 5, 6], [0, -1, 2], [7, 8, GAP]]),),
        (np.array([[2.0, 5], [3, 1], [2, 5]]),),
    ],
    mistakes={
        "Every row is still there. Use np.isnan: nan is not equal to anything, even itself.": (
            lambda values: values
        ),
        "You kept the rows that have a gap. Swap True and False with ~.": lambda values: values[
            np.isnan(values).any(axis=1)
        ],
        "You dropped only the rows that are all gaps. One gap is enough: use any, then ~.": (
            lambda values: values[~np.isnan(values).all(axis=1)]
        ),
        "You picked single entries, so the rows fell apart. Decide once for each row.": (
            lambda values: values[~np.isnan(values)]
        ),
        "That says which rows are complete. Put it in square brackets after values.": (
            lambda values: ~np.isnan(values).any(axis=1)
        ),
        "You filled the gaps with 0, which a fit would take for measurements. Drop those rows.": (
            lambda values: np.nan_to_num(values)
        ),
        "You looked only at the first column. A gap may be in any of them.": lambda values: values[
            ~np.isnan(values[:, 0])
        ],
    },
    hints=[
        "First make a flat array with one `True` or `False` for each row: has it a gap?",
        "`np.isnan(values).any(axis=1)` does that. You want the other rows.",
        "If `keep` holds a `True` or `False` for each row, `values[keep]` picks the `True` ones.",
    ],
    reasoning="""
        One gap spoils a row, so we ask whether any entry is `nan`, and keep the rows where none
        is. Dropping whole rows keeps each target beside its own features.
    """,
)
def rows_without_gaps(values: Array) -> Array:
    has_gap = np.isnan(values).any(axis=1)
    return values[~has_gap]


def _rms(misses: Array) -> float:
    return np.sqrt(np.mean(misses**2))


@exercise(
    cases=[
        (np.array([1.0, 2, 6]), np.array([4.0, 10])),
        (np.array([3.0, -1, 0, 8, 5]), np.array([2.0, 7, -4])),
        (np.array([10.0, 14]), np.array([9.0])),
    ],
    mistakes={
        "You predicted the test rows' own mean, which is a look at the answers. Use y_train's.": (
            lambda train, test: _rms(test - test.mean())
        ),
        "That is the error on the training rows. Measure the misses on y_test.": (
            lambda train, test: _rms(train - train.mean())
        ),
        "You swapped the two. The mean comes from y_train, and the misses from y_test.": (
            lambda train, test: _rms(train - test.mean())
        ),
        "Your mean includes the test rows. Take it from y_train alone.": lambda train, test: _rms(
            test - np.append(train, test).mean()
        ),
        "That is the MSE. Take its square root, to get back to the units of y.": (
            lambda train, test: _rms(test - train.mean()) ** 2
        ),
        "You added the squares. Take their mean before the square root.": lambda train, test: (
            np.linalg.norm(test - train.mean())
        ),
        "That is the mean size of the misses. Square each, take the mean, and then the root.": (
            lambda train, test: np.mean(np.abs(test - train.mean()))
        ),
        "You divided by the number of training rows. There is one miss for each test row.": (
            lambda train, test: np.sqrt(np.sum((test - train.mean()) ** 2) / len(train))
        ),
    },
    hints=[
        "The benchmark makes the same prediction for every test row. Which number is it?",
        "The misses are `y_test - y_train.mean()`. Square them, take the mean, and then the root.",
    ],
    reasoning="""
        The benchmark is a model with an intercept and no features. Like any model, it is fitted
        on the training rows alone, and scored on the test rows.
    """,
)
def benchmark_rmse(y_train: Array, y_test: Array) -> float:
    misses = y_test - np.mean(y_train)
    return np.sqrt(np.mean(misses**2))


@exercise(
    parts=("lower", "upper"),
    decimals=2,
    mistakes={
        "Those are grams. Divide by 1,000.": (210, 390),
        "That is the interval for 1 mm, in grams. Scale it to 15 mm, and to kilograms.": (14, 26),
        "That is the interval for 1 mm. Multiply both ends by 15.": (0.014, 0.026),
        "You went one standard error each way. Multiply it by t* first.": (0.255, 0.345),
        "You scaled the slope by 15, but not its margin. Both grow together.": (0.294, 0.306),
        "A kilogram is 1,000 grams, not 100.": (2.1, 3.9),
    },
    hints=[
        "First find the interval for 1 mm: the slope, give or take $t^*$ standard errors.",
        "That is 14 to 26 g. Multiply both ends by 15, and then change the unit.",
    ],
    reasoning="""
        For 1 mm the interval is $20 \\pm 2 \\times 3$, or 14 to 26 g. For 15 mm both ends are 15
        times as large, 210 to 390 g, and a kilogram is 1,000 g.
    """,
)
def interval_in_kilograms() -> tuple[float, float]:
    return (20 - 2 * 3) * 15 / 1000, (20 + 2 * 3) * 15 / 1000


@exercise(
    mistakes={
        "It would stay put if flipper length were unrelated to species and sex. Is it?": "a",
        "The birds with long flippers are also heavier for other reasons. With those left out, "
        "which feature gets the credit?": "b",
    },
    hints=[
        "Without the dummies, the fit compares birds of any species and sex.",
        "A bird with a longer flipper is then also more likely to be a Gentoo, or a male.",
    ],
    reasoning="""
        A longer flipper goes with being a Gentoo or a male, and each of those goes with extra
        mass. With no dummies to carry that extra mass, it is added to the flipper's slope.
    """,
)
def slope_left_alone() -> str:
    return "c"
