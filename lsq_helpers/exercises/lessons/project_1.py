"""Milestones of project_1."""

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.lessons.lesson_06 import MODELS, Array, design_matrix, matrix_mse
from lsq_helpers.exercises.lessons.lesson_07 import solve_normal_equations
from lsq_helpers.exercises.registry import exercise

LESSON = "project_1"

_RULES = [(theta, A[:, :-1], y) for theta, A, y in MODELS]
# A flat X, as the milestones will pass. Being as long as theta, it lets `X @ theta` run.
_FLAT = (np.array([0.5, 2]), np.array([1.0, 7]), np.array([3.0, 9]))


def _birds(*columns: str, new: bool = False) -> list[NDArray]:
    """Return these columns and then the masses, for 2007 and 2008 or for the new season."""
    year, *found = load_columns("penguins", "year", *columns, "body_mass_g")
    return [column[(year == 2009) == new] for column in found]


def _flipper_residuals(new: bool = False) -> Array:
    flipper, mass = _birds("flipper_length_mm", new=new)
    return mass - design_matrix(flipper) @ flipper_rule()


@exercise(
    decimals=0,
    mistakes={
        "That is the MSE, in squared grams. Take its square root.": 625056.6,
        "That is the mean size of the residuals. Square them, take the mean, and then the "
        "root.": 657.4,
        "The residuals have cancelled. Square them before you take the mean.": 0,
        "That is the mean mass. We want how far the birds are from it.": 4197.2,
        "You added the squares. Take their mean before the square root.": 11806.25,
    },
    hints=[
        "The residuals are `masses - predicted`.",
        "Square them, take `np.mean`, and then take `np.sqrt`.",
    ],
    reasoning="""
        `np.sqrt(np.mean((masses - predicted) ** 2))` is 791 g. You have met this number under
        another name: it is the standard deviation of the masses.
    """,
)
def miss_without_a_ruler() -> float:
    return float(_birds()[0].std())


@exercise(
    mistakes={
        "Longer bills do go with heavier birds, but at any one bill length the masses are widely "
        "spread. Look for a narrower band.": "a",
        "Those birds form two separate clouds, and one straight line would miss many by a long "
        "way.": "c",
    },
    hints=["Imagine the best line in each panel. Where would the upright misses be shortest?"],
    reasoning="""
        Against flipper length, the birds lie in one narrow band. What counts is how closely they
        follow a line, and not how steep it is.
    """,
)
def most_useful_length() -> str:
    return "b"


@exercise(
    cases=[(X, y) for _theta, X, y in [*_RULES, _FLAT]],
    mistakes={
        "Your intercept comes first. Put the ones last.": lambda X, y: np.roll(
            solve_normal_equations(design_matrix(X), y), 1
        ),
        "solve needs a square matrix, and A is tall. Multiply both sides by A.T first.": (
            lambda X, y: np.linalg.solve(design_matrix(X), y)
        ),
        "np.linalg.lstsq returns four things. Put [0] after the call to pick theta.": lambda X, y: (
            np.linalg.lstsq(design_matrix(X), y)
        ),
        "You solved with X, so the rule has no intercept. Use A.": lambda X, y: np.linalg.solve(
            X.T @ X, X.T @ y
        ),
        "The right-hand side needs multiplying by A.T too.": lambda X, y: np.linalg.solve(
            design_matrix(X).T @ design_matrix(X), y
        ),
    },
    hints=[
        "`np.ones(len(X))` has a 1 for each row.",
        "The normal equations are $A^\\top A\\,\\theta = A^\\top y$. `np.linalg.solve` takes the "
        "matrix, and then the right side.",
    ],
    reasoning="This joins lesson 6's design matrix to lesson 7's normal equations.",
)
def fit_rule(X: Array, y: Array) -> NDArray:
    A = np.column_stack([X, np.ones(len(X))])
    return np.linalg.solve(A.T @ A, A.T @ y)


def _residuals(theta: Array, X: Array, y: Array) -> Array:
    return y - design_matrix(X) @ theta


@exercise(
    cases=[*_RULES, _FLAT],
    mistakes={
        "That is the MSE. The typical miss is its square root.": lambda *rule: np.mean(
            _residuals(*rule) ** 2
        ),
        "That is the length of the residuals. Divide by n before the square root.": lambda *rule: (
            np.linalg.norm(_residuals(*rule))
        ),
        "You divided after the square root. Take the mean first, and the root last.": (
            lambda theta, X, y: np.linalg.norm(_residuals(theta, X, y)) / len(y)
        ),
        "That is the mean size of the residuals. Square, average, and take the root last.": (
            lambda *rule: np.abs(_residuals(*rule)).mean()
        ),
        "std measures the residuals from their own mean, which forgives a rule that is always too "
        "high. Take the root of their mean square.": lambda *rule: _residuals(*rule).std(),
        "You fitted a new rule. Score the theta that you are given.": lambda theta, X, y: np.sqrt(
            matrix_mse(fit_rule(X, y), design_matrix(X), y)
        ),
        "X has no column of ones for the intercept. Build A first.": lambda theta, X, y: np.sqrt(
            np.mean((y - X @ theta) ** 2)
        ),
        "You left out the intercept. Add the column of ones to X.": lambda theta, X, y: np.sqrt(
            np.mean((y - X @ theta[:-1]) ** 2)
        ),
    },
    hints=[
        "Build `A` as you did in `fit_rule`. Then predict, subtract, square, average, and take the "
        "root."
    ],
    reasoning="""
        Fitting and scoring are separate jobs, so we will be able to fit a rule to some birds and
        score it on others.
    """,
)
def score_rule(theta: Array, X: Array, y: Array) -> np.floating:
    A = np.column_stack([X, np.ones(len(X))])
    residuals = y - A @ theta
    return np.sqrt(np.mean(residuals**2))


@exercise(
    parts=("w", "b"),
    decimals=1,
    mistakes={
        "You predicted the flipper from the mass. The feature goes first.": (0.0155, 134.77),
        "The slope comes first, and then the intercept.": (-5477.16, 48.39),
        "That is the right rule, but b is rounded too far. Give it one decimal place.": (
            48.4,
            -5477,
        ),
    },
    hints=["Call your tool with the feature first, and then the measurements."],
    reasoning="""
        `fit_rule(flippers, masses)` gives $w = 48.4$ and $b = -5477.2$. A bird whose flipper is
        1 mm longer tends to be about 48 g heavier.
    """,
)
def flipper_rule() -> tuple[float, ...]:
    return tuple(fit_rule(*_birds("flipper_length_mm")))


@exercise(
    decimals=1,
    mistakes={
        "That is in grams. Divide by 1,000.": 4685.7,
        "That is in grams, from the rounded rule. Divide by 1,000.": 4686.8,
        "That is in grams, from a rounded rule. Divide by 1,000.": 4687,
        "That is in grams, to the nearest gram. Divide by 1,000.": 4686,
        "You left out the intercept.": 10.16,
        "The intercept is negative, so it lowers the prediction.": 15.64,
    },
    hints=["The rule gives $w \\times 210 + b$, in grams."],
    reasoning="$48.4 \\times 210 - 5477$ is about 4,690 g, or 4.7 kg.",
)
def mass_of_one_bird() -> float:
    return float(np.dot([210, 1], flipper_rule()) / 1000)


@exercise(
    mistakes={
        "The fit is the best line there is. Forcing it through zero would make it miss real birds "
        "by more.": "a",
        "The slope's part makes up for it. On the birds that we fitted, the residuals average "
        "zero.": "b",
    },
    hints=["An intercept is the prediction for which input? Find that input in the picture."],
    reasoning="""
        The shortest flipper is 172 mm. The intercept sets the line's height among real birds, and
        means nothing by itself. It is also a warning: the rule would be no use for a chick.
    """,
)
def negative_penguin() -> str:
    return "c"


@exercise(
    parts=("the miss with the flipper", "the miss with all three"),
    decimals=1,
    mistakes={
        "Give the flipper rule's miss first.": (389.5, 394.47),
        "Those are the MSEs. Take their square roots.": (155609.2, 151710.1),
        "Your second rule has only the bill. Give it the flipper too.": (394.47, 585.13),
        "You added the three lengths into one feature. Stand them side by side, with "
        "np.column_stack.": (394.47, 420.16),
        "Your second rule leaves out bill_depths. Give it all three lengths.": (394.47, 393.41),
        "Your second rule leaves out bill_lengths. Give it all three lengths.": (394.47, 389.8),
    },
    hints=[
        "`np.column_stack` stands the three arrays side by side, to make `X`.",
        "Fit a new rule to that `X`, and score it with the same `X`.",
    ],
    reasoning="""
        `score_rule(flipper_rule, flippers, masses)` is 394.5 g, half the miss with no ruler. With
        `X = np.column_stack([flippers, bill_lengths, bill_depths])`,
        `score_rule(fit_rule(X, masses), X, masses)` is 389.5 g.
    """,
)
def misses_with_one_and_three() -> tuple[float, ...]:
    *lengths, mass = _birds("flipper_length_mm", "bill_length_mm", "bill_depth_mm")
    features = lengths[0], np.column_stack(lengths)
    return tuple(float(score_rule(fit_rule(X, mass), X, mass)) for X in features)


@exercise(
    mistakes={
        "On the birds that we fit, extra features can never raise the miss, even useless ones. So "
        "a fall this small proves little.": "b",
        "The picture showed that longer bills go with heavier birds. The question is what they "
        "add once we know the flipper.": "c",
    },
    hints=["How large is the gain, next to a bird of about 4,000 g?"],
    reasoning="""
        Two more measurements gain about 5 g, on a miss of nearly 400 g. The bill does say something
        about mass, but in a rule of this form the flipper has already said most of it.
    """,
)
def advice_on_the_bill() -> str:
    return "a"


@exercise(
    decimals=0,
    mistakes={
        "The sign is flipped. A residual is the measured mass minus the predicted.": 202.48,
        "That is the mean over all the birds, or over a rule fitted to the Chinstraps alone. Keep "
        "the flipper rule, and pick out the Chinstraps' residuals.": 0,
        "That is their typical miss. Here we want the plain mean, with the signs kept.": 383.73,
        "That is their mean mass. Take the mean of their residuals.": 3737.5,
        "That is for the rule with three lengths. Use the flipper rule.": -254.11,
        "That is the sum of their residuals. Take the mean.": -8909.29,
    },
    hints=[
        "Work out the residuals of all the birds first.",
        '`residuals[species == "Chinstrap"]` keeps the entries where the comparison is true.',
    ],
    reasoning="""
        With `w, b = flipper_rule` and `residuals = masses - (w * flippers + b)`,
        `residuals[species == "Chinstrap"].mean()` is −202 g. Chinstraps are light for the length of
        their flippers, so the rule makes them too heavy. Lesson 12 shows how to tell a model the
        species.
    """,
)
def chinstrap_mean_residual() -> float:
    species, _mass = _birds("species")
    return float(_flipper_residuals()[species == "Chinstrap"].mean())


@exercise(
    decimals=0,
    mistakes={
        "You fitted a new rule to the birds of 2009. With no scales, the team could not have done "
        "that. Keep the earlier rule.": 371.26,
        "That is the miss on the earlier birds. Use new_flippers and new_masses.": 394.47,
        "That is the MSE. Take its square root.": 159136.2,
        "std measures the residuals from their own mean, which here is not zero. Take the root of "
        "their mean square.": 378.07,
    },
    hints=["The parameters come from the earlier birds, and the score comes from the new ones."],
    reasoning="""
        `score_rule(flipper_rule, new_flippers, new_masses)` is 399 g, close to the 394 g on the
        birds that made the rule. This is the number to report, because it comes from birds that
        the rule had never seen.
    """,
)
def miss_in_the_new_season() -> float:
    return float(np.sqrt(np.mean(_flipper_residuals(new=True) ** 2)))


@exercise(
    decimals=0,
    mistakes={
        "You counted every negative residual as close, however large. Take np.abs first.": 111,
        "That counts the birds that were missed by more than 500 g.": 27,
        "That counts the earlier birds. Use new_flippers and new_masses.": 184,
        "That is the number of all the birds. Count only the True entries, with .sum().": 119,
        "That is the share of the birds. Give their number, with .sum().": 0.773,
        "That is the percentage. Give the number of birds.": 77.3,
    },
    hints=[
        "A miss counts whichever way it goes, and `np.abs` drops the signs.",
        "A comparison gives an array of `True` and `False`, and `.sum()` counts the `True` ones.",
    ],
    reasoning="""
        With `residuals = new_masses - (w * new_flippers + b)`, `(np.abs(residuals) <= 500).sum()`
        is 92. That is about three birds in four. A typical miss is not the largest: many birds are
        missed by more.
    """,
)
def birds_within_500_g() -> int:
    return int(np.sum(np.abs(_flipper_residuals(new=True)) <= 500))
