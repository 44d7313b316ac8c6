"""Exercises of 13_overfitting."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.lessons.lesson_06 import MODELS, Array, design_matrix
from lsq_helpers.exercises.registry import exercise

LESSON = "13_overfitting"

Floats = NDArray[np.floating]


@exercise(
    mistakes={
        "That is what 30 cars gave. With 300, each bend of the curve has to suit many cars, whose "
        "errors pull in different directions.": "a",
        "Cars of equal horsepower differ in fuel economy, and no curve can predict that.": "b",
    },
    hints=[
        "Degree 6 has seven parameters. How many cars are there for each, before and now?",
        "Its trouble was variance. What does more data do to the wobble of a fit?",
    ],
    reasoning="""
        With ten times the cars, the curve depends far less on which ones it got, and there are few
        gaps in which it can swing. Both models come close to the error that is left because cars
        of equal power differ.
    """,
)
def with_more_cars() -> str:
    return "c"


@exercise(
    decimals=1,
    mistakes={
        "That is the training error: you predicted 6, the mean of all three. Predict each "
        "measurement from the other two alone.": 56 / 3,
        "You used the mean of all three, and did not divide. Leave each out in turn.": 56,
        "That is the sum of the squared misses. Divide by 3.": 126,
        "There are three misses, so divide by 3, not by 2.": 63,
        "The misses have cancelled. Square them before you average.": 0,
        "That is the mean size of the misses, or of the predictions. Square each miss first.": 6,
        "That is the square root. The cross-validation error is the mean square itself.": 42**0.5,
        "That is only the round that leaves out the 12. Average over all three rounds.": 81,
        "That is only the round that leaves out the 2. Average over all three rounds.": 36,
    },
    hints=[
        "Leave out the 2. What is the mean of the other two, and by how much does it miss?",
        "The three predictions are 8, 7 and 3. Square the three misses, and take their mean.",
    ],
    reasoning="""
        Leaving out 2, 4 and 12 in turn, the model predicts 8, 7 and 3. The misses are $-6$, $-3$
        and $9$, and $(36 + 9 + 81)/3 = 42$. The training error is only $56/3$, or about 18.7,
        because there each measurement helps to predict itself.
    """,
)
def cross_validation_by_hand() -> float:
    y = np.array([2.0, 4, 12])
    mean_of_the_others = (y.sum() - y) / 2
    return float(np.mean((y - mean_of_the_others) ** 2))


def _adding(penalty: Callable[[int], Floats | float]) -> Callable[[Array, Array, float], Floats]:
    """Return a ridge fit that adds ridge * penalty(number of columns) to the matrix."""
    return lambda A, y, ridge: np.linalg.solve(A.T @ A + ridge * penalty(A.shape[1]), A.T @ y)


def _slopes_only(columns: int) -> Floats:
    return np.append(np.ones(columns - 1), 0)


_ridge = _adding(lambda columns: np.diag(_slopes_only(columns)))


@exercise(
    cases=[(A, y, ridge) for _, A, y in MODELS for ridge in (2.0, 0.25)],
    mistakes={
        "You shrink the intercept too, so adding a constant to y would change your slopes. Leave "
        "the last entry of the diagonal alone.": _adding(np.eye),
        "You spared the first parameter. The intercept is the last one.": _adding(
            lambda columns: np.diag(_slopes_only(columns)[::-1])
        ),
        "You added ridge to every entry of the matrix. It belongs on the diagonal only.": _adding(
            lambda columns: 1.0
        ),
        "A flat array is added to every row of the matrix. np.diag puts it on the diagonal.": (
            _adding(_slopes_only)
        ),
        "Only your first slope is penalised. Every slope needs ridge on the diagonal.": _adding(
            lambda columns: np.diag(np.eye(columns)[0])
        ),
        "That is ordinary least squares: ridge has not been used.": _adding(lambda columns: 0.0),
        "You subtracted the penalty, which rewards large slopes. Add it.": (
            lambda A, y, ridge: _ridge(A, y, -ridge)
        ),
        "You added 1 whatever the strength. Multiply the diagonal by ridge.": (
            lambda A, y, ridge: _ridge(A, y, 1)
        ),
        "Your penalty is twice too strong. The 2 in its derivative cancels with the other 2.": (
            lambda A, y, ridge: _ridge(A, y, 2 * ridge)
        ),
        "Your penalty is n times too strong. It is added to the sum of squares, not the mean.": (
            lambda A, y, ridge: _ridge(A, y, len(y) * ridge)
        ),
        "The slopes are squared in the penalty, but the strength is not.": (
            lambda A, y, ridge: _ridge(A, y, ridge**2)
        ),
    },
    hints=[
        "Solve the normal equations, with something added to the diagonal of `A.T @ A`.",
        "Start from `ridge * np.ones(A.shape[1])`, and set the intercept's entry to 0.",
        "The intercept's entry is at position `-1`. `np.diag` then turns the array into a matrix.",
    ],
    reasoning="""
        Each slope's equation gains the term $\\alpha w_j$, which is $\\alpha$ added to its place
        on the diagonal. The intercept's equation is unchanged, so the residuals still add up to
        zero, and shifting $y$ shifts only $b$.
    """,
)
def ridge_parameters(A: Array, y: Array, ridge: float) -> Floats:
    penalties = ridge * np.ones(A.shape[1])
    penalties[-1] = 0  # the intercept is free
    return np.linalg.solve(A.T @ A + np.diag(penalties), A.T @ y)


def _scaled(X: Array, centre_of: Array, spread_of: Array) -> Array:
    return (X - centre_of.mean(axis=0)) / spread_of.std(axis=0)


def _design(rows_for_scaling: Array, X: Array) -> Array:
    return design_matrix(_scaled(X, rows_for_scaling, rows_for_scaling))


@exercise(
    cases=[
        (np.array([[1.0], [5]]), np.array([[7.0], [9], [17]])),
        (np.array([[1.0, 10], [2, 40], [6, 20], [3, 90]]), np.array([[4.0, 0], [9, 35], [0, 70]])),
        (np.array([[2.0, -1, 30], [5, 0, 10], [4, 7, 15], [1, 2, 60]]), np.array([[6.0, 1, 20]])),
    ],
    mistakes={
        "You scaled the new rows by their own mean and spread, so each prediction would depend on "
        "the other new rows. Take both from X_train.": lambda train, new: design_matrix(
            _scaled(new, new, new)
        ),
        "The mean is the new rows' own. Take it from X_train, as you did the spread.": (
            lambda train, new: design_matrix(_scaled(new, new, train))
        ),
        "The spread is the new rows' own. Take it from X_train, as you did the mean.": (
            lambda train, new: design_matrix(_scaled(new, train, new))
        ),
        "You took the mean and spread of all the rows together. The model was fitted with those "
        "of X_train alone.": lambda train, new: _design(np.vstack([train, new]), new),
        "You standardised the column of ones. Its spread is 0, and 0/0 is nan. Add the ones "
        "after scaling.": lambda train, new: _scaled(
            design_matrix(new), design_matrix(train), design_matrix(train)
        ),
        "The scaling is right. Now add the column of ones, on the right.": lambda train, new: (
            _scaled(new, train, train)
        ),
        "Your ones come first. In this course they come last.": lambda train, new: np.roll(
            _design(train, new), 1, axis=1
        ),
        "Those are the training rows. Apply their mean and spread to X_new.": lambda train, new: (
            _design(train, train)
        ),
        "You used one mean and one spread for the whole table. axis=0 gives one for each column.": (
            lambda train, new: design_matrix((new - train.mean()) / train.std())
        ),
        "You divided by the variance. Divide by the standard deviation.": lambda train, new: (
            design_matrix((new - train.mean(axis=0)) / train.var(axis=0))
        ),
        "Your spread divides by n - 1. The course's standard deviation, .std(), divides by n.": (
            lambda train, new: design_matrix((new - train.mean(axis=0)) / train.std(axis=0, ddof=1))
        ),
        "Python divides before it subtracts. Put brackets round the subtraction.": (
            lambda train, new: design_matrix(new - train.mean(axis=0) / train.std(axis=0))
        ),
    },
    hints=[
        "Which rows gave the mean and the spread when the model was fitted?",
        "Subtract `X_train.mean(axis=0)` from `X_new`, and divide by `X_train.std(axis=0)`.",
        "Then use `np.column_stack` to add `np.ones(len(X_new))` on the right.",
    ],
    reasoning="""
        The training rows' means and spreads are part of the model, so every later row is scaled
        by them, even a row that comes alone. The new columns need not have mean 0 or spread 1.
        The ones are added last, because they have no spread to divide by.
    """,
)
def design_for_new_rows(X_train: Array, X_new: Array) -> Array:
    Z = (X_new - X_train.mean(axis=0)) / X_train.std(axis=0)
    return np.column_stack([Z, np.ones(len(X_new))])
