"""Exercises of 11_diagnostics."""

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.exercises.registry import exercise

LESSON = "11_diagnostics"

Array = NDArray[np.float64]
Pair = tuple[float, float]

FOUR = np.array([0.0, 1, 2, 3]), np.array([1.0, 3, 2, 6])
FIVE = np.array([-2.0, 0.5, 1, 3, 4.5]), np.array([4.0, 1.5, 3, -1, -2.5])


def _squares(values: Array) -> float:
    return float(values @ values)


def _spread(values: Array) -> float:
    return _squares(values - values.mean())


@exercise(
    # Predictions that are not least squares tell R² from formulas that only then agree with it.
    cases=[
        (FOUR[1], np.array([0.9, 2.3, 3.7, 5.1])),
        (FOUR[1], np.array([0.5, 1, 2, 4])),
        (FIVE[1], np.array([-1.0, 0, 2.5, 1, 3])),
    ],
    mistakes={
        "That is the share of the squared misses that is left. Subtract it from 1.": (
            lambda y, p: _squares(y - p) / _spread(y)
        ),
        "In the bottom of the fraction, subtract the mean from y before you square.": (
            lambda y, p: 1 - _squares(y - p) / _squares(y)
        ),
        "You put a mean over a sum. Use two sums, or two means.": (
            lambda y, p: 1 - _squares(y - p) / len(y) / _spread(y)
        ),
        "You put a sum over a mean, such as y.var(). Use two sums, or two means.": (
            lambda y, p: 1 - _squares(y - p) / y.var()
        ),
        "The bottom of the fraction is the spread of the measurements, not of the predictions.": (
            lambda y, p: 1 - _squares(y - p) / _spread(p)
        ),
        "The fraction is upside down: the squared residuals go on top.": (
            lambda y, p: 1 - _spread(y) / _squares(y - p)
        ),
        "The variance of the residuals forgives predictions that are all too high or too low. "
        "Square the residuals as they are.": lambda y, p: 1 - _spread(y - p) / _spread(y),
        "The squared correlation equals R² for a least-squares fit with an intercept, but not "
        "for any predictions. Work from the residuals.": lambda y, p: np.corrcoef(y, p)[0, 1] ** 2,
        "The spread of the predictions gives R² for a least-squares fit with an intercept, but "
        "not for any predictions. Work from the residuals.": (
            lambda y, p: _squares(p - y.mean()) / _spread(y)
        ),
        "The variance of the predictions over that of y is R² only for a least-squares fit with "
        "an intercept. Work from the residuals.": lambda y, p: _spread(p) / _spread(y),
        "In the bottom of the fraction, subtract the mean of y, not the mean of the predictions.": (
            lambda y, p: 1 - _squares(y - p) / _squares(y - p.mean())
        ),
        "Do not cut the result off at 0. Predictions that are worse than the mean have a "
        "negative R².": lambda y, p: max(0, 1 - _squares(y - p) / _spread(y)),
    },
    hints=[
        "You need two sums of squares: of `y - predicted`, and of `y - y.mean()`.",
        "The first is `np.sum((y - predicted) ** 2)`. Divide it by the second, and subtract "
        "the result from 1.",
    ],
    reasoning="""
        The fraction is the share of the mean's squared misses that the model still makes, so 1
        minus it is the share that the model removes.
    """,
)
def share_explained(y: Array, predicted: Array) -> float:
    left_over = np.sum((y - predicted) ** 2)
    total = np.sum((y - y.mean()) ** 2)
    return 1 - left_over / total


@exercise(
    decimals=2,
    mistakes={
        "That is the second term alone. Add 1/n.": 36 / 50,
        "That is 1/n alone, which is also the leverage at the mean of x. Add the second term.": (
            0.25
        ),
        "Square the point's deviation from the mean.": 0.25 + 6 / 50,
        "Subtract the mean of x first, in the top and the bottom of the fraction.": 0.25
        + 100 / 114,
        "Sxx is made of deviations too: subtract the mean before you square.": 0.25 + 36 / 114,
        "Sxx is the sum of the squared deviations, not their mean.": 0.25 + 36 / 12.5,
        "Sxx includes the point's own squared deviation.": 0.25 + 36 / 14,
        "That is the average leverage, 2/n. This point is far from the others.": 0.5,
    },
    hints=[
        "$\\bar x = 4$, so the deviations are $-3, -2, -1, 6$.",
        "$S_{xx} = 9 + 4 + 1 + 36$, and $n = 4$.",
    ],
    reasoning="""
        $\\bar x = 4$ and $S_{xx} = 50$, so $h = 1/4 + 36/50 = 0.97$. If that reading is wrong by
        1, the line follows it by 0.97, and its residual changes by only 0.03.
    """,
)
def leverage_by_hand() -> float:
    return 0.97


def _scaled(x: Array, ones: Array, y: Array) -> Pair:
    """Return the ordinary fit to columns that a learner has scaled in their own way."""
    w, b = np.linalg.lstsq(np.column_stack([x, ones]), y, rcond=None)[0]
    return w, b


def _rows_times(factors: Array, x: Array, y: Array) -> Pair:
    return _scaled(x * factors, factors, y * factors)


@exercise(
    cases=[(*FOUR, np.array([1.0, 1, 1, 2])), (*FIVE, np.array([0.5, 2, 1, 3, 0.25]))],
    parts=("w", "b"),
    mistakes={
        "Your weights on the squares are 1/σ instead of 1/σ², so the noisy readings still count "
        "too much. Divide the rows by σ itself, or give `fit` the weights 1/σ².": (
            lambda x, y, sigma: _rows_times(sigma**-0.5, x, y)
        ),
        "You divided the rows by σ². Least squares then squares them, which makes the weights "
        "1/σ⁴. Divide the rows by σ.": lambda x, y, sigma: _rows_times(sigma**-2, x, y),
        "You multiplied by σ, so the noisiest readings count the most. Divide by it.": (
            lambda x, y, sigma: _rows_times(sigma, x, y)
        ),
        "You used σ as the weight, so the noisiest readings count the most. The weight is 1/σ².": (
            lambda x, y, sigma: _rows_times(sigma**0.5, x, y)
        ),
        "That is the ordinary line, in which every reading counts equally. Use sigma.": (
            lambda x, y, sigma: _rows_times(sigma**0, x, y)
        ),
        "The column of ones is part of each row, so divide it by σ too.": (
            lambda x, y, sigma: _scaled(x / sigma, sigma**0, y / sigma)
        ),
        "You scaled the rows of A but not y. Divide both by σ.": (
            lambda x, y, sigma: _scaled(x / sigma, 1 / sigma, y)
        ),
        "You scaled y but not the rows of A. Divide both by σ.": (
            lambda x, y, sigma: _scaled(x, sigma**0, y / sigma)
        ),
    },
    hints=[
        "Row $i$ of $A$ is $(x_i, 1)$. What are its two entries after dividing by $\\sigma_i$?",
        "The scaled design matrix is `np.column_stack([x / sigma, 1 / sigma])`.",
        "Give that matrix and `y / sigma` to `np.linalg.lstsq`, and take `[0]` of the result.",
    ],
    reasoning="""
        The scaled row has the residual $y_i/\\sigma_i - w\\,x_i/\\sigma_i - b/\\sigma_i$, which is
        $r_i/\\sigma_i$. Least squares squares it, and so gives $r_i^2$ the weight
        $1/\\sigma_i^2$. The parameters keep their meaning, so there is nothing to convert back.
    """,
)
def line_for_unequal_noise(x: Array, y: Array, sigma: Array) -> Pair:
    scaled_A = np.column_stack([x / sigma, 1 / sigma])
    w, b = np.linalg.lstsq(scaled_A, y / sigma)[0]
    return w, b


@exercise(
    mistakes={
        "The two slopes are equal only when both heights vary equally. These children vary more "
        "than the averages of their parents do.": "b",
        "Rearranging the equation would be right if every family lay exactly on the line. But "
        "many very tall children have quite ordinary parents.": "c",
    },
    hints=[
        "$R^2$ is only about 0.2, so most of the variation in a child's height is not predicted "
        "by the parents'. How much does one tall child then tell you about the parents?",
        "If the two heights were unrelated, neither would help to predict the other, and both "
        "slopes would be 0. So a small slope one way need not mean a large one the other way.",
    ],
    reasoning="""
        The second fit makes the misses in the parents' height small, which is a different job.
        As the lesson goes on to show, the two slopes multiply to $R^2$, not to 1. So the second
        is $0.2105 / 0.646$, about 0.33.
    """,
)
def slope_the_other_way() -> str:
    return "a"


def _covariance(x: Array, y: Array) -> float:
    return float(np.cov(x, y, ddof=0)[0, 1])


def _over_variances(top: float, x: Array, y: Array) -> Pair:
    return top / x.var(), top / y.var()


@exercise(
    cases=[FOUR, FIVE],
    parts=("y_on_x", "x_on_y"),
    mistakes={
        "Both slopes are too large by n/(n - 1). np.cov divides by n - 1, while np.var and "
        ".var() divide by n. Use the same divisor above and below, for example with "
        "np.cov(x, y, ddof=0).": lambda x, y: _over_variances(np.cov(x, y)[0, 1], x, y),
        "Both slopes are too small by (n - 1)/n. Your covariance divides by n and your variances "
        "by n - 1. Use the same divisor above and below.": (
            lambda x, y: _over_variances(_covariance(x, y) * (1 - 1 / len(x)), x, y)
        ),
        "The first is right. The second is a fit of its own, not 1 over the first: divide the "
        "covariance by the variance of y.": (
            lambda x, y: (_covariance(x, y) / x.var(), x.var() / _covariance(x, y))
        ),
        "The two are swapped. Each slope divides by the variance of its input, which for y on x "
        "is x.": lambda x, y: _over_variances(_covariance(x, y), y, x),
        "Divide by the variances, not by the standard deviations.": (
            lambda x, y: (_covariance(x, y) / x.std(), _covariance(x, y) / y.std())
        ),
        "The covariance is the mean of the products, and you took their sum.": (
            lambda x, y: _over_variances(len(x) * _covariance(x, y), x, y)
        ),
        "Subtract the means from x and y before you multiply them.": (
            lambda x, y: _over_variances(float(np.mean(x * y)), x, y)
        ),
        "np.cov returns a whole matrix. The covariance is its entry [0, 1].": (
            lambda x, y: (np.cov(x, y) / x.var(), np.cov(x, y) / y.var())
        ),
    },
    hints=[
        "The covariance is the mean of `(x - x.mean()) * (y - y.mean())`.",
        "Both slopes have that covariance on top. Below goes the variance of the input: of `x` "
        "for the first, and of `y` for the second.",
    ],
    reasoning="""
        The covariance is the same whichever way round we take it, so only the variance below it
        changes. `np.mean` and `.var()` both divide by $n$, so the divisors cancel.
    """,
)
def both_slopes(x: Array, y: Array) -> Pair:
    covariance = np.mean((x - x.mean()) * (y - y.mean()))
    return covariance / x.var(), covariance / y.var()
