"""Exercises of 17_groups."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import Function, exercise

LESSON = "17_groups"

Array = NDArray[np.float64]


@exercise(
    decimals=2,
    mistakes={
        "That is the prediction for the baseline. For a Gentoo, g is 1, which adds 5.": 7,
        "You left out the intercept, 1.": 11,
        "The dummy is 1, not 3. Only x is 3.": 22,
        "The slope 2 multiplies x, which is 3.": 8,
    },
    hints=["For a Gentoo, $g = 1$.", "Work out $2 \\cdot 3 + 5 \\cdot 1 + 1$."],
    reasoning="$2 \\cdot 3 + 5 \\cdot 1 + 1 = 12$. The dummy lifts the line by 5 at every $x$.",
)
def prediction_with_dummy_on() -> float:
    return 2.0 * 3 + 5 * 1 + 1


@exercise(
    decimals=2,
    mistakes={
        "Standard errors do not add. Their squares, the variances, do.": 14,
        "That is the variance of the sum. Take its square root.": 100,
        "You averaged the errors. Add their squares, and take the root.": 7,
        "Square each standard error before you add.": 14**0.5,
    },
    hints=["The variances of independent errors add.", "The variances are 36 and 64."],
    reasoning="The variances add up to $36 + 64 = 100$, and $\\sqrt{100} = 10$.",
)
def error_of_two_estimates() -> float:
    return (6**2 + 8**2) ** 0.5


@exercise(
    decimals=2,
    parts=("slope", "intercept"),
    mistakes={
        "That is the baseline's line, for g = 0. Add the extra slope and the lift.": (5, 7),
        "Those are the extra slope and the lift. Add them to the baseline's 5 and 7.": (-2, 4),
        "The slope is both terms in x together: 5x - 2x.": (5, 11),
        "The extra slope is -2, so it takes 2 away.": (7, 11),
        "The slope is right. The intercept is both plain numbers together: 4 and 7.": (3, 7),
        "The -2 is only the extra slope. Add it to the baseline's 5.": (-2, 11),
        "Give the slope first, and then the intercept.": (11, 3),
    },
    hints=["Collect the terms in $x$, and then the plain numbers.", "$5x - 2x = 3x$."],
    reasoning="""
        $5x + 4 - 2x + 7 = 3x + 11$. The second line starts 4 higher than the baseline's, and its
        slope is 2 less.
    """,
)
def second_groups_line() -> tuple[float, float]:
    return 5.0 - 2, 7.0 + 4


@exercise(
    cases=[
        (np.array([2.0, 3, 4, 5]), np.array([0.0, 0, 1, 1])),
        (np.array([-1.0, 6, 2, 0.5, 7]), np.array([1.0, 0, 1, 0, 1])),
    ],
    mistakes={
        "That is the product alone. Stack x, g and the product.": lambda x, g: x * g,
        "Those columns make parallel lines. Add the product, x * g.": (
            lambda x, g: np.column_stack([x, g])
        ),
        "Keep the dummy too, or both lines must share one intercept.": (
            lambda x, g: np.column_stack([x, x * g])
        ),
        "The third column is x times g. You added them.": (
            lambda x, g: np.column_stack([x, g, x + g])
        ),
        "You made three rows. np.column_stack makes columns.": lambda x, g: np.array([x, g, x * g]),
        "Leave out the ones, since fit adds them itself.": (
            lambda x, g: np.column_stack([x, g, x * g, np.ones(len(x))])
        ),
        "Put x first, and then g.": lambda x, g: np.column_stack([g, x, x * g]),
    },
    hints=["`x * g` multiplies entry by entry.", "Give `np.column_stack` a list of three arrays."],
    reasoning="""
        The product is 0 in the baseline's rows, and a copy of $x$ in the other group's. So its
        coefficient changes the slope of that group alone.
    """,
)
def two_line_columns(x: Array, g: Array) -> Array:
    return np.column_stack([x, g, x * g])


@exercise(
    decimals=2,
    mistakes={
        "That is the variance of the difference. Take its square root.": 36,
        "You left out the covariance. Subtract it twice.": 50**0.5,
        "Subtract the covariance twice, once for each coefficient.": 43**0.5,
        "Subtract the covariance twice, and then take the square root.": 43,
        "You added twice the covariance, as for a sum. For a difference, subtract it.": 8,
        "The variances add, even for a difference. Then subtract twice the covariance.": 10**0.5,
        "That is the sum of the variances. Subtract twice the covariance, and take the root.": 50,
        "For a difference, subtract twice the covariance. Then take the root.": 64,
        "The 20 and 30 are variances already, so do not square them.": 1286**0.5,
    },
    hints=["First find the variance of the difference.", "It is $20 + 30 - 2 \\cdot 7$."],
    reasoning="The variance is $20 + 30 - 14 = 36$, so the standard error is 6.",
)
def error_of_a_difference() -> float:
    return (20 + 30 - 2 * 7) ** 0.5


@exercise(
    decimals=2,
    mistakes={
        "Share the drop of 30 among the 3 new columns first.": 15,
        "That is the drop for each column. Divide it by the noise variance, 2.": 10,
        "That is the whole drop. Divide it by the 3 columns, and then by the noise variance.": 30,
        "That is one sum over the other. Start from the drop, 70 - 40.": 1.75,
        "Share the drop, 70 - 40, among the columns. You shared the 40 that is left.": 20 / 3,
        "That is upside down. The noise variance goes underneath.": 0.2,
        "The 2 is the noise variance already, so do not square it.": 2.5,
    },
    hints=["The drop is $70 - 40 = 30$.", "That is 10 for each column. Compare it with $s^2$."],
    reasoning="Each column removes $30 / 3 = 10$, which is $10 / 2 = 5$ times what luck would.",
)
def f_ratio_by_hand() -> float:
    return f_from_sums(70, 40, 3, 20)


def _drop_over(divisor: Callable[..., float]) -> Function:
    """Return an answer that divides the drop in the sum of squares by this."""
    return lambda small, large, added, freedom: (
        (small - large) / divisor(small, large, added, freedom)
    )


@exercise(
    cases=[(100.0, 60.0, 2, 12), (70.0, 40.0, 3, 20), (9.5, 8.0, 4, 31)],
    mistakes={
        "Divide the drop by the number of new columns too.": _drop_over(
            lambda small, large, added, freedom: large / freedom
        ),
        "That is the drop for each column. Divide it by the noise variance.": _drop_over(
            lambda small, large, added, freedom: added
        ),
        "The noise variance comes from the large model's sum, not the small model's.": _drop_over(
            lambda small, large, added, freedom: added * small / freedom
        ),
        "The noise variance is large / freedom. You used the sum itself.": _drop_over(
            lambda small, large, added, freedom: added * large
        ),
        "Put brackets round the noise variance: (large / freedom).": _drop_over(
            lambda small, large, added, freedom: added * large * freedom
        ),
        "Divide by the noise variance itself, with no square root.": _drop_over(
            lambda small, large, added, freedom: added * (large / freedom) ** 0.5
        ),
        "large / freedom is the noise variance already, so do not square it.": _drop_over(
            lambda small, large, added, freedom: added * (large / freedom) ** 2
        ),
        "Python divides before it subtracts. Put brackets round the drop: (small - large).": (
            lambda small, large, added, freedom: small - large / added / (large / freedom)
        ),
        "The small model leaves the larger sum, so the drop is small - large.": _drop_over(
            lambda small, large, added, freedom: -added * large / freedom
        ),
    },
    hints=[
        "Take two steps: the drop for each column, and the noise variance.",
        "They are `(small - large) / added` and `large / freedom`.",
    ],
    reasoning="""
        The top is what each new column removed. The bottom is what a useless column would remove,
        on average.
    """,
)
def f_from_sums(small: float, large: float, added: int, freedom: int) -> float:
    drop_for_each = (small - large) / added
    noise_variance = large / freedom
    return drop_for_each / noise_variance


@exercise(
    mistakes={
        "That is the commonest misreading. A p-value starts by assuming the small model, so it "
        "cannot give the chance that the small model is true.": "a",
        "A p-value does not measure size. With enough birds, a tiny difference would give a "
        "tiny p-value too.": "b",
    },
    hints=["Think of the invented tables. What was true in all of them, and what did we count?"],
    reasoning="""
        A p-value says how rare such a result would be if the small model were true. This one
        would be rare, which is evidence against parallel lines. How likely they are to be
        parallel, and whether the difference matters, are other questions.
    """,
)
def meaning_of_small_p() -> str:
    return "c"


@exercise(
    mistakes={
        "A bird with 1 mm more left flipper also has 1 mm more right flipper. Which slope gets "
        "the credit for that now?": "b",
        "The doubt was over which flipper deserves the credit. Is that still in doubt when the "
        "model has only one?": "c",
    },
    hints=["How much heavier is a bird whose flippers are both 1 mm longer?"],
    reasoning="""
        The left flipper now stands for both, so its slope is about $20 + 20 = 40$. The data
        always knew that sum well. They could not say how to split it.
    """,
)
def one_twin_alone() -> str:
    return "a"


@exercise(
    decimals=2,
    parts=("within", "between"),
    mistakes={
        "Give the within slope first, and then the between slope.": (-1, 2),
        "From C's mean to D's, y falls, so the between slope is negative.": (2, 1),
        "Those are the changes in y. Divide each by its change in x.": (4, -4),
        "Between the means, y changes by -4. Divide that by the change in x.": (2, -4),
        "A slope is the change in y over the change in x. You have it upside down.": (0.5, -1),
        "The second is the pooled slope. The between slope joins the two means.": (2, -0.4),
    },
    hints=["Within each firm, $y$ rises by 4 while $x$ rises by 2.", "D's mean is $(5, 3)$."],
    reasoning="""
        Within each firm the slope is $4 / 2 = 2$. From $(1, 7)$ to $(5, 3)$ it is $-4 / 4 = -1$.
        The two can even differ in sign, as they did for the penguins' bills in lesson 12.
    """,
)
def within_and_between() -> tuple[float, float]:
    return (9 - 5) / (2 - 0), (3 - 7) / (5 - 1)


def _subtracting(centre: Callable[[Array], object]) -> Function:
    """Return an answer that takes this summary of its own group from each value."""
    return lambda values, groups: values - np.array([centre(values[groups == g]) for g in groups])


@exercise(
    cases=[
        (np.array([1.0, 3, 12, 14]), np.array(["A", "A", "B", "B"])),
        (np.array([4.0, 10, 1, 20, 10, 7]), np.array(["B", "A", "B", "A", "B", "C"])),
    ],
    mistakes={
        "That subtracts the mean of all the values. Use only this group's: values[rows].": (
            lambda values, groups: values - values.mean()
        ),
        "You subtracted the group's sum. Use its mean.": _subtracting(np.sum),
        "You subtracted each value from itself. Take the .mean() of values[rows].": (
            lambda values, groups: values * 0
        ),
        "rows holds only True and False. Take the mean of values[rows].": (
            lambda values, groups: values - np.array([np.mean(groups == g) for g in groups])
        ),
    },
    hints=["`values[rows]` is an array of this group's values.", "An array has a `.mean()`."],
    reasoning="""
        Afterwards every group has a mean of 0. The differences between the groups are gone, and
        only the ups and downs within each remain.
    """,
)
def minus_group_means(values: Array, groups: NDArray[np.str_]) -> Array:
    result = np.zeros(len(values))
    for name in np.unique(groups):
        rows = groups == name
        group_mean = values[rows].mean()
        result[rows] = values[rows] - group_mean
    return result


@exercise(
    mistakes={
        "That is what an honest error would do. But the formula cannot tell copies from new "
        "measurements.": "a",
        "The variance falls to a quarter. The standard error is its square root.": "c",
    },
    hints=["The formula is $s / \\sqrt{S_{xx}}$. Copying leaves $s$ about the same."],
    reasoning="""
        $S_{xx}$ is four times as large, so $s / \\sqrt{S_{xx}}$ roughly halves. We know no more
        than before, yet the formula claims twice the precision.
    """,
)
def error_after_copying() -> str:
    return "b"


@exercise(
    decimals=3,
    mistakes={
        "That is the pooled slope. Pass both arrays through within first.": 0.1411,
        "That is the between slope. Fit the arrays that within returns.": 0.1378,
        "That is the slope on capital. Use market_value.": 0.3707,
        "You swapped x and y. The market value comes first.": 1.9524,
        "Subtract the firms' means from market_value too.": 0.0121,
    },
    hints=[
        "Make `within(market_value, firm)` and `within(invest, firm)`.",
        "Give those two arrays to `slope_of`, in that order.",
    ],
    reasoning="""
        `slope_of(within(market_value, firm), within(invest, firm))` gives 0.190. In a year when a
        firm is valued a dollar higher than usual, it invests about 19 cents more. This time the
        within slope is above the between slope, 0.138.
    """,
)
def within_slope_of_value() -> float:
    value, invest, firm = load_columns("grunfeld", "value", "invest", "firm")
    u, v = minus_group_means(value, firm), minus_group_means(invest, firm)
    return float(np.sum(u * v) / np.sum(u**2))


def _two_lines(rng: np.random.Generator) -> dict[str, Any]:
    w, b, lift, x = rng.integers(2, 8, 4)
    return dict(w=w, b=b, lift=lift, x=x, tilt=rng.choice([-4, -3, -2, 2, 3, 4]))


@exercise(
    draw=_two_lines,
    question="A model is $\\hat y = {{w}}x {{+lift}}g {{+tilt}}xg {{+b}}$. At $x = {{x}}$, what is "
    "the prediction for $g = 1$ minus that for $g = 0$? Give a whole number, with its sign.",
    decimals=2,
    mistakes={
        "That is the gap at x = 0. The product changes it as x grows.": lambda lift: lift,
        "You left out the dummy's own coefficient, {{lift}}.": lambda tilt, x: tilt * x,
        "The extra slope multiplies x.": lambda lift, tilt: lift + tilt,
        "That is the prediction for g = 1. Subtract the one for g = 0.": (
            lambda w, b, lift, tilt, x: (w + tilt) * x + lift + b
        ),
    },
    hints=["Only the terms with $g$ differ between the groups."],
    reasoning="Only the terms with $g$ differ: ${{lift}} {{+tilt}} \\cdot {{x}} = {{answer}}$.",
)
def gap_between_lines_practice(lift: int, tilt: int, x: int) -> float:
    return float(lift + tilt * x)


def _two_coefficients(rng: np.random.Generator) -> dict[str, Any]:
    variance, shared = rng.integers(3, 9) ** 2, rng.integers(2, 10)
    own = rng.integers(2, variance - 1)
    return dict(first=own + shared, second=variance - own + shared, shared=shared, total=variance)


@exercise(
    draw=_two_coefficients,
    question="Two coefficients have the variances {{first}} and {{second}}, and their covariance "
    "is {{shared}}. What is the standard error of their difference, to two decimal places?",
    decimals=2,
    mistakes={
        "That is the variance of the difference. Take its square root.": lambda total: total,
        "You left out the covariance.": lambda first, second: (first + second) ** 0.5,
        "Subtract the covariance twice.": lambda total, shared: (total + shared) ** 0.5,
        "For a difference, subtract twice the covariance. You added it.": (
            lambda total, shared: (total + 4 * shared) ** 0.5
        ),
    },
    hints=["Add the variances, subtract twice the covariance, and take the root."],
    reasoning="""
        The variance is ${{first}} + {{second}} - 2 \\cdot {{shared}} = {{total}}$, and its root
        is {{answer}}.
    """,
)
def difference_error_practice(total: int) -> float:
    return float(total**0.5)


def _two_models(rng: np.random.Generator) -> dict[str, Any]:
    added, noise = rng.integers(2, 6, 2)
    freedom, each = rng.choice([10, 20, 30]), noise * rng.integers(2, 8)
    large = noise * freedom
    return dict(
        small=large + added * each,
        large=large,
        added=added,
        freedom=freedom,
        each=each,
        noise=noise,
    )


@exercise(
    draw=_two_models,
    question="Adding {{added}} columns brings the sum of squares from {{small}} down to {{large}}. "
    "The large model has {{freedom}} degrees of freedom. What is $F$, to two decimal places?",
    decimals=2,
    mistakes={
        "Share the drop among the new columns first.": lambda added, each, noise: (
            added * each / noise
        ),
        "That is the drop for each column. Divide it by the noise variance.": lambda each: each,
        "The noise variance comes from the large model's sum, {{large}}.": (
            lambda each, small, freedom: each * freedom / small
        ),
    },
    hints=["The drop for each column is {{each}}.", "$s^2 = {{large}} / {{freedom}}$."],
    reasoning="""
        Each column removes {{each}}, and $s^2 = {{large}} / {{freedom}} = {{noise}}$. So
        $F = {{each}} / {{noise}} = {{answer}}$.
    """,
)
def f_ratio_practice(small: int, large: int, added: int, freedom: int) -> float:
    return float(f_from_sums(small, large, added, freedom))


def _two_firms(rng: np.random.Generator) -> dict[str, Any]:
    inside, across = rng.choice([-3, -2, 2, 3, 4], 2, replace=False)
    run, y1 = rng.integers(3, 6), rng.integers(22, 30)
    y3 = y1 + across * run
    return dict(
        inside=inside,
        across=across,
        run=run,
        x4=run + 2,
        middle=run + 1,
        y1=y1,
        y2=y1 + 2 * inside,
        y3=y3,
        y4=y3 + 2 * inside,
        first=y1 + inside,
        second=y3 + inside,
    )


@exercise(
    draw=_two_firms,
    question="One firm has the points $(0, {{y1}})$ and $(2, {{y2}})$. Another has "
    "$({{run}}, {{y3}})$ and $({{x4}}, {{y4}})$. Give the within slope and then the between "
    "slope, as whole numbers in round brackets.",
    decimals=2,
    parts=("within", "between"),
    mistakes={
        "Give the within slope first.": lambda inside, across: (across, inside),
        "Those are the changes in y. Divide each by its change in x.": (
            lambda inside, across, run: (2 * inside, across * run)
        ),
    },
    hints=["The firms' means are $(1, {{first}})$ and $({{middle}}, {{second}})$."],
    reasoning="""
        Within either firm the slope is $({{y2}} - {{y1}}) / 2 = {{inside}}$. Between the means it
        is $({{second}} - {{first}}) / {{run}} = {{across}}$.
    """,
)
def within_between_practice(inside: int, across: int) -> tuple[float, float]:
    return float(inside), float(across)


def _inflated_error(rng: np.random.Generator) -> dict[str, Any]:
    ratio, by_row = rng.integers(2, 6), rng.integers(2, 6)
    rows = ratio**2 * rng.choice([10, 20, 30, 40])
    return dict(rows=rows, ratio=ratio, by_row=by_row, by_group=ratio * by_row)


@exercise(
    draw=_inflated_error,
    question="A table has {{rows}} rows. A slope's standard error is {{by_row}} when we leave out "
    "rows, and {{by_group}} when we leave out groups. About how many independent rows is the "
    "table worth? Give a whole number.",
    decimals=0,
    mistakes={
        "Divide by the square of the ratio of the errors.": lambda rows, ratio: rows / ratio,
        "A larger error means fewer rows. Divide, where you multiplied.": (
            lambda rows, ratio: rows * ratio**2
        ),
    },
    hints=["The error is {{ratio}} times as large. Divide the rows by the square of that."],
    reasoning="The error is {{ratio}} times as large, and ${{rows}} / {{ratio}}^2 = {{answer}}$.",
)
def rows_worth_practice(rows: int, ratio: int) -> float:
    return float(rows / ratio**2)
