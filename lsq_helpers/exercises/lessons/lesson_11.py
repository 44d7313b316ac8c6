"""Exercises of 11_diagnostics."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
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
    decimals=2,
    mistakes={
        "That is the sum of the three. The fourth must cancel it.": 4,
        "It is the sum of all four that is zero, not the fourth residual.": 0,
        "One of the three is negative: 2 - 1 + 3 is 4.": -6,
        "That is the mean of the three. Look at their sum.": 4 / 3,
    },
    hints=["What do the residuals of the best line add up to?", "All four add up to zero."],
    reasoning="""
        The residuals of the best line add up to zero. These three add up to 4, so the fourth is
        $-4$. That happens with any data, so it is no sign of a good fit.
    """,
)
def the_fourth_residual() -> float:
    return -(2.0 - 1 + 3)


@exercise(
    decimals=2,
    mistakes={
        "Divide s by the square root of Sxx, not by Sxx itself.": 0.08,
        "The fraction is upside down. The noise goes on top.": 2.5,
        "You multiplied. Divide s by the square root of Sxx.": 10,
        "You left s² on top. Use s itself.": 0.8,
        "That is the variance of the slope. Take its square root.": 0.16,
        "The square root covers only Sxx, not s.": 0.08**0.5,
    },
    hints=["The standard error is $s / \\sqrt{S_{xx}}$."],
    reasoning="The standard error is $s / \\sqrt{S_{xx}} = 2 / 5 = 0.4$.",
)
def error_from_s_and_sxx() -> float:
    return 2 / 25**0.5


@exercise(
    decimals=2,
    mistakes={
        "That is the share that is left. Subtract it from 1.": 0.25,
        "Square the misses before you add them.": 0.5,
        "The fraction is upside down: the squared residuals go on top.": -3,
        "The squared residuals go on top. Then subtract the fraction from 1.": 4,
        "In the bottom of the fraction, subtract the mean from y before you square.": 1 - 8 / 107,
        "That is the area removed. Divide it by the area that the mean leaves.": 24,
        "The fraction is already made of squares. Do not square the result.": 0.5625,
        "Give R² as a share between 0 and 1, not as a percentage.": 75,
    },
    hints=["The last row is $-4$, 0 and 4.", "The two sums of squares are 8 and 32."],
    reasoning="""
        The model leaves $4 + 0 + 4 = 8$, and the mean leaves $16 + 0 + 16 = 32$. So
        $R^2 = 1 - 8/32 = 0.75$.
    """,
)
def r_squared_by_hand() -> float:
    return share_explained(np.array([1.0, 5, 9]), np.array([3.0, 5, 7]))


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
        "You divided point by point. Add up the top and the bottom separately, and then divide.": (
            lambda y, p: 1 - np.sum((y - p) ** 2 / (y - y.mean()) ** 2)
        ),
        "You have one number for each point. Add up the top and the bottom, each with np.sum, "
        "before you divide.": lambda y, p: 1 - (y - p) ** 2 / (y - y.mean()) ** 2,
        "The deviations of y add up to 0, so you divided by 0. Square before you add, as in "
        "np.sum((y - y.mean()) ** 2).": (
            lambda y, p: 1 - np.sum(y - p) ** 2 / np.sum(y - y.mean()) ** 2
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
    mistakes={
        "All these numbers are made from a few sums, and very different points can have the "
        "same sums.": "a",
        "R² adds up the squared misses. It cannot tell whether they come from noise, from a "
        "curve or from one wild point.": "b",
    },
    hints=["Could ten small misses have the same sum of squares as one large miss?"],
    reasoning="""
        A few sums cannot hold the shape of a cloud. Only one of these four is a line with
        ordinary noise, as the folded picture shows.
    """,
)
def what_equal_fits_show() -> str:
    return "c"


@exercise(
    mistakes={
        "A curve would put the residuals mostly above zero in some places, and mostly below it "
        "in others. These stay centred on zero. What does change from left to right?": "a",
        "The residuals of a least-squares line always balance, on any data. Compare their spread "
        "on the left with their spread on the right.": "c",
    },
    hints=["Which of the three pictures does it resemble: the bend, the funnel or the runs?"],
    reasoning="""
        It is a funnel. The line runs through the middle everywhere, but the misses grow with the
        rent. A prediction interval of the usual kind would be too wide for cheap flats, and too
        narrow for dear ones.
    """,
)
def pattern_in_the_rents() -> str:
    return "b"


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


@exercise(
    mistakes={
        "That row hardly moves the slope. And dropping rows only because they fit badly makes "
        "any model look better than it is.": "a",
        "That row does control the slope, but you have no evidence that it is wrong. It may be "
        "your only sign that the spring bends at heavy loads.": "b",
    },
    hints=["Which row changes the slope the most? Do you know that it is a mistake?"],
    reasoning="""
        Without the row at $x = 12$ the slope doubles, although its residual is small. Your reader
        needs to know that the result rests on one row. Had you found a slip, you could correct it
        or drop the row, and say so. Best of all, measure again near that load.
    """,
)
def about_an_influential_row() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "The rough ruler has 3 times the noise, but a weight is 1 over the square of σ.": 3,
        "That is what one rough reading is worth. How many of those make 1?": 1 / 9,
        "That compares with a ruler whose σ is 1. The good ruler's σ is 2.": 36,
        "Divide the two variances. Do not subtract them.": 32,
        "Square each σ, and then divide the larger by the smaller.": 4,
    },
    hints=["The weights are $1/2^2$ and $1/6^2$.", "How many times does $1/36$ go into $1/4$?"],
    reasoning="""
        The weights are $1/4$ and $1/36$, and $9 \\times 1/36 = 1/4$. Three times the noise costs
        nine times the readings.
    """,
)
def rough_readings_needed() -> float:
    return 6**2 / 2**2


@exercise(
    cases=[FOUR, FIVE],
    mistakes={
        "That is the sum of the products. Take their mean.": (
            lambda x, y: len(x) * _covariance(x, y)
        ),
        "You have a product for each point. Take their mean.": (
            lambda x, y: (x - x.mean()) * (y - y.mean())
        ),
        "You divided by n - 1, as np.cov does. The mean divides by n.": (
            lambda x, y: np.cov(x, y)[0, 1]
        ),
        "Multiply the deviations, u and v, not x and y themselves.": lambda x, y: np.mean(x * y),
        "Deviations always average 0. Multiply u by v first, and then take the mean.": (
            lambda x, y: 0.0
        ),
        "That is the variance of x. Make v from y.": lambda x, y: x.var(),
        "That is the correlation. The covariance comes before any dividing by the spreads.": (
            lambda x, y: np.corrcoef(x, y)[0, 1]
        ),
    },
    hints=["`v` is made from `y`, as `u` is from `x`.", "`u * v` holds the products."],
    reasoning="""
        Each line makes one row of the table. The covariance of `x` with itself would be the mean
        of `u * u`, which is its variance.
    """,
)
def covariance_of(x: Array, y: Array) -> float:
    u = x - x.mean()
    v = y - y.mean()
    return (u * v).mean()


@exercise(
    mistakes={
        "The two slopes are equal only when both heights vary equally. These children vary more "
        "than the averages of their parents do.": "b",
        "Rearranging the equation would be right if every family lay exactly on the line. But "
        "many very tall children have quite ordinary parents.": "c",
    },
    hints=[
        "The correlation is only 0.46, so the points are far from lying on one line. How much does "
        "one tall child then tell you about the parents?",
        "If the two heights were unrelated, neither would help to predict the other, and both "
        "slopes would be 0. So a small slope one way need not mean a large one the other way.",
    ],
    reasoning="""
        The second fit makes the misses in the parents' height small, which is a different job.
        The two slopes multiply to $\\rho^2$, and so to 1 only when the points lie exactly on a
        line. Here the second is $0.46^2 / 0.65$, about 0.33.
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
        "You put the correlation on top. Each slope needs the covariance.": (
            lambda x, y: _over_variances(np.corrcoef(x, y)[0, 1], x, y)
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


@exercise(
    mistakes={
        "It may have, but this cannot show it. Some of those pupils had a bad day in the first "
        "test. What would they do next time, with no coaching?": "b",
        "In the second test, other pupils will have a bad day and take their place at the "
        "bottom. The spread of the marks need not shrink.": "c",
    },
    hints=["A very low mark is usually part lasting cause and part bad luck."],
    reasoning="""
        We picked them for their low marks, and so partly for their bad luck, which does not come
        again. A fair test would coach half of them, chosen at random, and compare the halves.
    """,
)
def after_the_coaching() -> str:
    return "a"


@exercise(
    decimals=2,
    mistakes={
        "You compared the residuals with themselves. Make later from car_residuals[1:].": 1,
        "That is the covariance. The function correlation also divides by the spreads.": 12.95,
        "That is the correlation of horsepower with fuel economy. Use earlier and later.": -0.78,
        "That uses the fuel economies themselves. Use car_residuals for both.": 0.74,
        "Residuals never correlate with the input of their line. Pair each with the next "
        "residual.": 0,
    },
    hints=["`later` is `car_residuals[1:]`.", "Hand `earlier` and `later` to `correlation`."],
    reasoning="""
        `correlation(car_residuals[:-1], car_residuals[1:])` gives 0.54, far from 0. When the line
        predicts too little for one car, it tends to predict too little for the next.
    """,
)
def car_neighbours() -> float:
    power, mpg = load_columns("auto_mpg", "horsepower", "mpg")
    residuals = mpg - np.polyval(np.polyfit(power, mpg, 1), power)
    return float(np.corrcoef(residuals[:-1], residuals[1:])[0, 1])


def _scaled(x: Array, ones: Array, y: Array) -> Pair:
    """Return the ordinary fit to columns that a learner has scaled in their own way."""
    w, b = np.linalg.lstsq(np.column_stack([x, ones]), y, rcond=None)[0]
    return w, b


def _rows_times(factors: Array, x: Array, y: Array) -> Pair:
    return _scaled(x * factors, factors, y * factors)


@exercise(
    cases=[(*FOUR, np.array([1.0, 1, 1, 2])), (*FIVE, np.array([0.5, 2, 1, 3, 0.25]))],
    parts=("w", "b"),
    optional=True,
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


def _predictions(rng: np.random.Generator) -> dict[str, Any]:
    shapes = np.array([[-4, -2, 1, 5], [-5, -1, 2, 4], [-3, -3, 2, 4], [-4, -2, 2, 4]])
    v, mean, r = rng.choice(shapes), rng.integers(7, 13), rng.integers(-2, 3, 4)
    return dict(y=mean + v, predicted=mean + v - r, mean=mean, v=v, r=r, left=r @ r, total=v @ v)


@exercise(
    draw=_predictions,
    question="Four measurements are {{y}}, and a model predicts {{predicted}}. What is its "
    "$R^2$, to two decimal places?",
    decimals=2,
    mistakes={
        "That is the share that is left. Subtract it from 1.": lambda left, total: left / total,
        "Square the misses before you add them.": lambda r, v: 1 - abs(r).sum() / abs(v).sum(),
        "In the bottom of the fraction, subtract the mean from y before you square.": (
            lambda left, y: 1 - left / (y @ y)
        ),
        "You put a mean over a sum. Use two sums, or two means.": (
            lambda left, total: 1 - left / 4 / total
        ),
    },
    hints=["The residuals are {{r}}.", "The mean is {{mean}}, so the deviations are {{v}}."],
    reasoning="""
        The residuals are {{r}}, and their squares add up to {{left}}. The deviations from the
        mean are {{v}}, and their squares add up to {{total}}. So
        $R^2 = 1 - {{left}} / {{total}} = {{answer}}$.
    """,
)
def r_squared_practice(y: Array, predicted: Array) -> float:
    return share_explained(y, predicted)


def _inputs(rng: np.random.Generator) -> dict[str, Any]:
    shapes = np.array([[-3, -1, 1, 3], [-3, -2, 0, 5], [-4, -1, 2, 3], [-5, 1, 2, 2]])
    u, mean, i = rng.choice(shapes), rng.integers(5, 10), rng.choice([0, 3])
    return dict(x=mean + u, at=mean + u[i], mean=mean, u=u, own=u[i], sxx=u @ u)


@exercise(
    draw=_inputs,
    question="A line is fitted to readings whose inputs are {{x}}. What is the leverage of a "
    "reading at $x = {{at}}$, to two decimal places?",
    decimals=2,
    mistakes={
        "That is the second term alone. Add 1/n.": lambda own, sxx: own**2 / sxx,
        "Square the point's deviation from the mean.": lambda own, sxx: 0.25 + own / sxx,
        "Subtract the mean of x first, in the top and the bottom of the fraction.": (
            lambda at, x: 0.25 + at**2 / (x @ x)
        ),
        "Sxx is the sum of the squared deviations, not their mean.": (
            lambda own, sxx: 0.25 + 4 * own**2 / sxx
        ),
    },
    hints=["The mean is {{mean}}, so the deviations are {{u}}.", "$S_{xx} = {{sxx}}$."],
    reasoning="""
        The deviations are {{u}}, so $S_{xx} = {{sxx}}$. The leverage is
        $1/4 + {{(own)}}^2 / {{sxx}} = {{answer}}$.
    """,
)
def leverage_practice(own: int, sxx: int) -> float:
    return 1 / 4 + own**2 / sxx


def _two_rulers(rng: np.random.Generator) -> dict[str, Any]:
    good, times = rng.integers(2, 6), rng.integers(2, 8)
    return dict(good=good, rough=good * times, times=times)


@exercise(
    draw=_two_rulers,
    question="One reading has noise of $\\sigma = {{good}}$. How many readings with "
    "$\\sigma = {{rough}}$ carry the same total weight? Give a whole number.",
    decimals=2,
    mistakes={
        "That is the ratio of the noises. A weight is 1 over the square of σ.": lambda times: times,
        "That is what one rough reading is worth. How many of those make 1?": (
            lambda times: 1 / times**2
        ),
        "That compares with a reading whose σ is 1.": lambda rough: rough**2,
    },
    hints=["The weights are $1 / {{good}}^2$ and $1 / {{rough}}^2$."],
    reasoning="The noise is {{times}} times as large, so it takes ${{times}}^2 = {{answer}}$.",
)
def weights_practice(times: int) -> float:
    return float(times**2)


def _two_columns(rng: np.random.Generator) -> dict[str, Any]:
    u = rng.choice(np.array([[-3, -1, 1, 3], [-2, -1, 0, 3], [-2, -1, 1, 2]]))
    v = rng.permutation(rng.choice(np.array([[-2, -1, 0, 3], [-3, 0, 1, 2]])))
    x, y = u + rng.integers(3, 7), v + rng.integers(3, 9)
    return dict(x=x, y=y, u=u, v=v, products=u * v, total=u @ v)


@exercise(
    draw=_two_columns,
    question="The values of $x$ are {{x}}, and those of $y$ are {{y}}. What is their covariance, "
    "to two decimal places?",
    decimals=2,
    mistakes={
        "That is the sum of the products. Take their mean.": lambda total: total,
        "You divided by 3. Here we divide by the count, 4.": lambda total: total / 3,
        "Subtract the means from x and y before you multiply them.": lambda x, y: x @ y / 4,
        "Keep the signs: a product of opposite signs is negative.": (
            lambda products: abs(products).mean()
        ),
    },
    hints=["The deviations of $x$ are {{u}}.", "The deviations of $y$ are {{v}}."],
    reasoning="""
        The deviations are {{u}} for $x$, and {{v}} for $y$. Their products are {{products}},
        and the mean of those is ${{total}} / 4 = {{answer}}$.
    """,
)
def covariance_practice(x: Array, y: Array) -> float:
    return covariance_of(x, y)
