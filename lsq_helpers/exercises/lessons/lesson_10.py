"""Exercises of 10_uncertainty."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import exercise

LESSON = "10_uncertainty"

Array = NDArray[np.float64]

# Inputs, and the residuals of a least-squares line at them.
CASES = [
    (np.array([0.0, 1, 2, 3]), np.array([0.1, 0.7, -1.7, 0.9])),
    (np.array([1.0, 2, 4, 7, 10]), np.array([2.0, -3, 2, -2, 1])),
    (np.array([-3.0, -1, 0, 2, 5, 9]), np.array([1.0, -3, 2, 1.5, -2.625, 1.125])),
]


@exercise(
    decimals=1,
    mistakes={
        "That is about one standard deviation, which holds only 68% of the errors. The 95% is a "
        "share of the errors, not of σ. How many standard deviations hold that share?": 0.4,
        "Three standard deviations hold about 99.7% of the errors.": 1.2,
        "That is the whole width, from one side to the other. Give the distance from zero.": 1.6,
        "That is how many standard deviations. Multiply it by 0.4 cm.": 2,
    },
    hints=["Lesson 2's rule was 68, 95 and 99.7.", "About 95% lie within two standard deviations."],
    reasoning="About 95% of a bell lies within two standard deviations, and $2 \\times 0.4 = 0.8$.",
)
def reach_of_most_errors() -> float:
    return 2 * 0.4


@exercise(
    decimals=2,
    mistakes={
        "You squared the inputs themselves. Subtract their mean from each first.": 41,
        "That is the variance. Here we add the squares, and do not divide.": 14 / 3,
        "Deviations always add up to 0. Square each one first.": 0,
        "You added the sizes of the deviations. Square each one first.": 6,
        "The square of a negative number is positive: (-2) times (-2) is 4.": 4,
        "You measured from the middle input, 2. The mean is 3.": 17,
        "That is the mean. Now square each input's distance from it, and add.": 3,
    },
    hints=["The mean is $(1 + 2 + 6) / 3 = 3$.", "The deviations are $-2$, $-1$ and $3$."],
    reasoning="The mean is 3, so the deviations are $-2$, $-1$ and $3$, and $4 + 1 + 9 = 14$.",
)
def bottom_of_the_slope() -> float:
    return _sxx(np.array([1.0, 2, 6]))


@exercise(
    mistakes={
        "That is the noise, σ, which is 1 here. The 0.24 is the spread of the slopes.": "a",
        "If she knew that, she could correct her slope. In the histogram, some slopes are much "
        "nearer than 0.24 to the truth, and some are further.": "b",
    },
    hints=["Look at the histogram. What was counted, and are they all equally far from the truth?"],
    reasoning="""
        Her slope is one draw from the histogram. She cannot know where in the pile it fell, but
        the standard error tells her how wide the pile is.
    """,
)
def what_the_error_measures() -> str:
    return "c"


@exercise(
    decimals=1,
    mistakes={
        "Standard deviations do not add, because the errors partly cancel. Add their squares.": 14,
        "That is the variance of the total. Take its square root.": 100,
        "You averaged the two. Square each, add, and take the square root.": 7,
        "The errors cancel only sometimes, so do not subtract. Add their squares.": 2,
        "Square each standard deviation before you add.": 14**0.5,
    },
    hints=["A variance is a standard deviation squared.", "The variances are 36 and 64."],
    reasoning="The variances add up to $36 + 64 = 100$, and $\\sqrt{100} = 10$ mm.",
)
def error_of_two_planks() -> float:
    return (6**2 + 8**2) ** 0.5


@exercise(
    mistakes={
        "The errors of extra readings cancel only in part, so the gain is slower than the "
        "growth in their number.": "a",
        "Each reading is as noisy as before, but the standard error describes the slope, which "
        "is made from all of them. Their errors partly cancel.": "c",
    },
    hints=[
        "Four errors each have the variance 1. What is the standard deviation of their total?",
        "Errors partly cancel, so a total of four spreads only twice as widely as one error "
        "does. How widely does their mean, a quarter of that total, spread?",
    ],
    reasoning="""
        A total of four independent errors has 4 times the variance of one, and so 2 times the
        standard deviation. Their mean, a quarter of the total, has half the standard deviation
        of one reading. So it is as if we had halved the noise at each load.
    """,
)
def four_times_the_readings() -> str:
    return "b"


@exercise(
    decimals=2,
    mistakes={
        "That is Sxx. Now divide σ by its square root.": 36,
        "That is the square root of Sxx. Now divide σ by it.": 6,
        "Divide σ by the square root of Sxx, not by Sxx itself.": 1.5 / 36,
        "Sxx is the sum of the squared deviations, not their mean.": 0.5,
        "You divided by the square root of n, as for a mean. A slope needs Sxx.": 0.75,
        "The fraction is upside down. The noise goes on top.": 4,
        "You left σ² on top. Use σ itself.": 0.375,
        "The square root covers only Sxx, not σ.": (1.5 / 36) ** 0.5,
        "Square the deviations, not the loads themselves.": 0.15,
        "Each load is used twice, so Sxx has four squares, not two.": 1.5 / 18**0.5,
        "The noise here is 1.5, not 1.": 1 / 6,
        "Square each deviation before you add.": 1.5 / 12**0.5,
    },
    hints=["Each squared deviation is 9, and there are four.", "$S_{xx} = 36$, whose root is 6."],
    reasoning="$S_{xx} = 9 + 9 + 9 + 9 = 36$, so the standard error is $1.5 / 6 = 0.25$.",
)
def error_with_known_noise() -> float:
    return _right(1.5, np.array([1.0, 1, 7, 7]))


@exercise(
    decimals=2,
    mistakes={
        "You divided the squared residuals by n. Two parameters were fitted, so divide by n - 2.": (
            2 / 40
        )
        ** 0.5,
        "You divided the squared residuals by n - 1. A line has two parameters, so divide by "
        "n - 2.": 0.25,
        "That is s, the estimate of the noise. Now divide it by the square root of Sxx.": (
            (10 / 3) ** 0.5
        ),
        "That is s². Divide it by Sxx, and take the square root.": 10 / 3,
        "That is the variance of the slope. Take its square root.": 1 / 12,
        "Subtract the mean of x before you square: Sxx is made of deviations.": 1 / 6,
        "Sxx is the sum of the squared deviations of x, not their mean.": (10 / 24) ** 0.5,
        "Divide s by the square root of Sxx, not by Sxx itself.": (10 / 3) ** 0.5 / 40,
        "You left s² on top. Take its square root too.": 10 / 3 / 40**0.5,
        "You divided s by the square root of n, as for a mean. A slope needs Sxx.": (2 / 3) ** 0.5,
        "Divide the sum of the squared residuals by the degrees of freedom first.": 0.5,
    },
    hints=[
        "The squared residuals add up to 10. How many degrees of freedom do five points leave?",
        "$\\bar x = 4$, so the deviations of $x$ are $-4, -2, 0, 2, 4$.",
        "$s^2 = 10/3$ and $S_{xx} = 40$. The standard error is $\\sqrt{s^2 / S_{xx}}$.",
    ],
    reasoning="""
        $s^2 = (1 + 4 + 0 + 4 + 1)/(5 - 2) = 10/3$, and $S_{xx} = 16 + 4 + 0 + 4 + 16 = 40$. So the
        standard error is $\\sqrt{(10/3)/40} = \\sqrt{1/12}$, which is about 0.29.
    """,
)
def standard_error_by_hand() -> float:
    return (1 / 12) ** 0.5


def _slipped(
    formula: Callable[[float, Array], float], lost: int = 2
) -> Callable[[Array, Array], float]:
    """Return an answer that divides by n - lost to get s, and then applies formula(s, x)."""
    return lambda x, residuals: formula(float(residuals @ residuals / (len(x) - lost)) ** 0.5, x)


def _sxx(x: Array) -> float:
    return float(len(x) * x.var())


def _right(s: float, x: Array) -> float:
    return s / _sxx(x) ** 0.5


@exercise(
    cases=[(residuals,) for x, residuals in CASES],
    mistakes={
        "You divided by n. Two parameters were fitted, so divide by n - 2.": (
            lambda r: np.sqrt(r @ r / len(r))
        ),
        "You divided by n - 1. A line has two parameters, so divide by n - 2.": (
            lambda r: np.sqrt(r @ r / (len(r) - 1))
        ),
        "That is s². Take its square root.": lambda r: r @ r / (len(r) - 2),
        "The square root covers the whole fraction. Divide first, and then take the root.": (
            lambda r: np.sqrt(r @ r) / (len(r) - 2)
        ),
        "Divide the total by the degrees of freedom before you take the root.": (
            lambda r: np.sqrt(r @ r)
        ),
        "You took 2 from the total. The degrees of freedom come from the number of residuals, "
        "len(residuals).": lambda r: np.sqrt(r @ r / (r @ r - 2)),
        "The degrees of freedom are n - 2, and you added the 2.": lambda r: np.sqrt(
            r @ r / (len(r) + 2)
        ),
        "You always divide by 2, which suits only four points. Use len(residuals) - 2.": (
            lambda r: np.sqrt(r @ r / 2)
        ),
        "You always divide by 4, which suits only six points. Use len(residuals) - 2.": (
            lambda r: np.sqrt(r @ r / 4)
        ),
    },
    hints=[
        "There is one residual for each point, so $n$ is `len(residuals)`.",
        "`freedom` is $n - 2$. Return the square root of `total / freedom`.",
    ],
    reasoning="""
        This is lesson 3's typical miss, with $n - 2$ in place of $n$. The smaller divisor makes
        up for the line having been chosen to suit these very points.
    """,
)
def noise_from_residuals(residuals: Array) -> float:
    total = (residuals**2).sum()
    freedom = len(residuals) - 2
    return np.sqrt(total / freedom)


@exercise(
    cases=CASES,
    mistakes={
        "You divided the squared residuals by n, as np.mean and .std() do. Two parameters were "
        "fitted, so divide their sum by n - 2.": _slipped(_right, lost=0),
        "You divided the squared residuals by n - 1. A line has two parameters, so divide by "
        "n - 2.": _slipped(_right, lost=1),
        "That is s, the estimate of the noise. Now divide it by the square root of Sxx.": (
            _slipped(lambda s, x: s)
        ),
        "That is the variance of the slope. Take its square root.": (
            _slipped(lambda s, x: s**2 / _sxx(x))
        ),
        "You left s² on top. Take its square root too.": _slipped(lambda s, x: _right(s**2, x)),
        "Divide s by the square root of Sxx, not by Sxx itself.": (
            _slipped(lambda s, x: s / _sxx(x))
        ),
        "Subtract the mean of x before you square: Sxx is made of deviations.": (
            _slipped(lambda s, x: s / float(x @ x) ** 0.5)
        ),
        "Sxx is the sum of the squared deviations of x. You used their mean, as .var() and "
        ".std() do.": _slipped(lambda s, x: s / x.std()),
        "You divided s by the square root of n, as for a mean. A slope needs Sxx.": (
            _slipped(lambda s, x: s / np.sqrt(len(x)))
        ),
        "The deviations of x add up to 0, so you divided by 0. Square each one before you add.": (
            lambda x, residuals: _slipped(lambda s, x: s)(x, residuals) / abs((x - x.mean()).sum())
        ),
        "Divide the sum of the squared residuals by the degrees of freedom, n - 2.": (
            lambda x, residuals: _right(float(residuals @ residuals) ** 0.5, x)
        ),
        "You divided the squared residuals by 2, which suits only four points. Divide by "
        "len(x) - 2.": lambda x, residuals: _right(float(residuals @ residuals / 2) ** 0.5, x),
    },
    hints=[
        "Work out $s$ and $S_{xx}$ on separate lines. `len(x)` is $n$.",
        "$s^2$ is `np.sum(residuals**2) / (len(x) - 2)`. Square before you add, and keep the "
        "brackets round `len(x) - 2`.",
        "$S_{xx}$ is `np.sum((x - x.mean()) ** 2)`. Return the square root of $s^2 / S_{xx}$.",
    ],
    reasoning="""
        The residuals estimate the variance of the noise, on $n - 2$ degrees of freedom. Dividing
        by $S_{xx}$ gives the variance of the slope, and its square root is the standard error.
    """,
)
def slope_standard_error(x: Array, residuals: Array) -> float:
    s_squared = np.sum(residuals**2) / (len(x) - 2)
    sxx = np.sum((x - x.mean()) ** 2)
    return np.sqrt(s_squared / sxx)


def _interval(margin: float) -> tuple[float, float]:
    return 2.5 - margin, 2.5 + margin


@exercise(
    decimals=2,
    parts=("low", "high"),
    mistakes={
        "That is one standard error on each side. Multiply it by t* first.": _interval(0.4),
        "Two standard errors are too few for so small a sample. Use t*.": _interval(2 * 0.4),
        "1.96 is for very many points. These leave only 12 - 2 degrees of freedom.": (
            _interval(1.96 * 0.4)
        ),
        "2.78 is for 4 degrees of freedom. Twelve points leave 12 - 2 degrees of freedom.": (
            _interval(2.78 * 0.4)
        ),
        "4.30 was for our four points. Twelve points leave 12 - 2 degrees of freedom.": (
            _interval(4.3 * 0.4)
        ),
        "Multiply t* by the standard error before you add and subtract it.": _interval(2.23),
        "The whole of t* times the standard error goes on each side, not half of it.": (
            _interval(2.23 * 0.2)
        ),
        "The standard error already allows for the number of points. Do not divide it by the "
        "square root of n.": _interval(2.23 * 0.4 / 12**0.5),
    },
    hints=[
        "How many degrees of freedom do 12 points leave, once a line has been fitted?",
        "For 10 degrees of freedom $t^*$ is 2.23. Go that many standard errors each way from 2.5.",
    ],
    reasoning="""
        Twelve points leave 10 degrees of freedom, so $t^* = 2.23$. The interval reaches
        $2.23 \\times 0.4 = 0.892$ to each side of 2.5.
    """,
)
def slope_interval_by_hand() -> tuple[float, float]:
    return 1.608, 3.392


@exercise(
    mistakes={
        "The slopes of repeats gather around the true slope, not around yours. If yours is one "
        "of the unlucky intervals, most of them will fall outside it.": "a",
        "The interval is about the slope, not about single readings. More data would shrink it "
        "towards nothing, while the readings would scatter as much as ever.": "b",
        "The spring has one true slope, the same in every experiment. In the explorer, what "
        "changes from one experiment to the next?": "c",
    },
    hints=[
        "Look at the intervals in the explorer. What stands still, and what moves?",
        "What exactly did we count when we measured the coverage?",
    ],
    reasoning="""
        The true slope is fixed, and each experiment makes its own interval. The 95% is the
        coverage: the share of those intervals that hold the true slope. It is not a statement
        about the particular numbers 1.1 and 1.9.
    """,
)
def what_the_interval_says() -> str:
    return "d"


@exercise(
    mistakes={
        "That interval is for the average rent of all such flats. With 5,000 flats it is very "
        "narrow, and most single flats lie outside it.": "b",
        "Look at the panel with 200 readings. More data make the two less alike, since only one "
        "of them shrinks towards nothing.": "c",
    },
    hints=["Is she asking where the line is, or where one new point will fall?"],
    reasoning="""
        One flat is one new reading, with its own scatter around the line. The confidence interval
        answers another question: what do flats of this size cost on average?
    """,
)
def interval_for_one_flat() -> str:
    return "a"


@exercise(
    mistakes={
        "Neighbouring loads would still be read one after another, and share their errors.": "a",
        "Each row already holds its error. The fit adds over all the rows, so their order in the "
        "table changes nothing.": "c",
    },
    hints=["A run of high errors tilts the line only if it lands on loads that lie together."],
    reasoning="""
        In a random order, a run of high errors lands on light and heavy loads alike, so it no
        longer tilts the line. The slope's coverage returns to 95%. (A run can still lift the whole
        line, so this does not rescue the intercept's error bar.)
    """,
)
def cure_for_sticking() -> str:
    return "b"


def _around_hubble(margin: float) -> tuple[float, float]:
    return 454.158 - margin, 454.158 + margin


@exercise(
    decimals=0,
    parts=("low", "high"),
    mistakes={
        "That is one standard error on each side. Multiply it by t* first.": _around_hubble(75.24),
        "Two standard errors are nearly right, but use t*, which is 2.07 here.": (
            _around_hubble(2 * 75.24)
        ),
        "1.96 is for very many points. Use 2.07.": _around_hubble(1.96 * 75.24),
        "Multiply t* by the standard error before you add and subtract it.": _around_hubble(2.07),
        "You gave error_of_slope the velocities. Its second input is hubble_residuals.": (
            _around_hubble(2.07 * 175.74)
        ),
        "Your standard error is far too small. Give error_of_slope distance first, and "
        "hubble_residuals second.": _around_hubble(0),
        "Those are the distances to each side. Add each of them to hubble_w.": (-155.74, 155.74),
    },
    hints=[
        "The standard error is `error_of_slope(distance, hubble_residuals)`.",
        "The low end is `hubble_w - 2.07 * hubble_error`. Write both ends in round brackets, with "
        "a comma between them.",
    ],
    reasoning="""
        The standard error is 75, so the interval reaches about 156 to each side: from 298 to 610.
        Of the digits in 454.158, even the first is in doubt. We would report "about 450, with a
        standard error of 75". People write both standard errors and 95% intervals after a
        $\\pm$, so always say which you mean.
    """,
)
def hubble_interval() -> tuple[float, float]:
    distance, velocity = load_columns("hubble1929", "distance_mpc", "velocity_km_s")
    w, b = np.polyfit(distance, velocity, 1)
    margin = 2.07 * slope_standard_error(distance, velocity - (w * distance + b))
    return w - margin, w + margin


def _two_errors(rng: np.random.Generator) -> dict[str, Any]:
    first, second = rng.choice(np.arange(2, 13), 2, replace=False)
    return dict(first=first, second=second, variance=first**2 + second**2)


@exercise(
    draw=_two_errors,
    question="Two independent errors have standard deviations of {{first}} and {{second}}. What "
    "is the standard deviation of their total? Give it to one decimal place.",
    decimals=1,
    mistakes={
        "Standard deviations do not add. Add their squares, and take the root.": (
            lambda first, second: first + second
        ),
        "That is the variance of the total. Take its square root.": lambda variance: variance,
        "Square each standard deviation before you add.": (
            lambda first, second: (first + second) ** 0.5
        ),
    },
    hints=["The variances add.", "They add up to {{variance}}."],
    reasoning="""
        The variance is ${{first}}^2 + {{second}}^2 = {{variance}}$, and its square root is
        {{answer}}.
    """,
)
def two_errors_practice(variance: int) -> float:
    return variance**0.5


def _inputs_and_squares(rng: np.random.Generator) -> dict[str, Any]:
    shapes = np.array([[-2, -1, 0, 1, 2], [-3, -1, 0, 1, 3], [-2, -2, 0, 1, 3], [-3, -2, 1, 2, 2]])
    u, mean, s = rng.choice(shapes), rng.integers(3, 9), rng.integers(2, 8)
    return dict(x=mean + u, mean=mean, u=u, sxx=u @ u, s=s, total=3 * s**2)


@exercise(
    draw=_inputs_and_squares,
    question="A line was fitted at the five inputs {{x}}, and its squared residuals add up to "
    "{{total}}. Estimate the standard error of its slope, to two decimal places.",
    decimals=2,
    mistakes={
        "You divided the squared residuals by n. Divide by n - 2.": (
            lambda total, sxx: (total / 5 / sxx) ** 0.5
        ),
        "You divided the squared residuals by n - 1. A line has two parameters, so divide by "
        "n - 2.": lambda total, sxx: (total / 4 / sxx) ** 0.5,
        "That is s. Now divide it by the square root of Sxx.": lambda s: s,
        "That is the variance of the slope. Take its square root.": lambda s, sxx: s**2 / sxx,
        "Divide s by the square root of Sxx, not by Sxx itself.": lambda s, sxx: s / sxx,
        "Subtract the mean of x before you square: Sxx is made of deviations.": (
            lambda s, x: s / (x @ x) ** 0.5
        ),
        "Sxx is the sum of the squared deviations, not their mean.": lambda s, x: s / x.std(),
    },
    hints=["Five points leave 3 degrees of freedom.", "$s = {{s}}$, and the deviations are {{u}}."],
    reasoning="""
        $s = \\sqrt{ {{total}} / 3 } = {{s}}$. The inputs have the mean {{mean}} and the deviations
        {{u}}, so $S_{xx} = {{sxx}}$. The standard error is
        ${{s}} / \\sqrt{ {{sxx}} } = {{answer}}$.
    """,
)
def standard_error_practice(s: int, sxx: int) -> float:
    return s / sxx**0.5


def _slope_and_error(rng: np.random.Generator) -> dict[str, Any]:
    n, t, wrong_t = [(4, 4.3, 2.78), (6, 2.78, 2.45), (8, 2.45, 2.31)][rng.integers(3)]
    w, error = rng.integers(2, 13), rng.choice([0.5, 1.5, 2, 3])
    return dict(n=n, freedom=n - 2, t=t, wrong_t=wrong_t, w=w, error=error, margin=t * error)


@exercise(
    draw=_slope_and_error,
    question="A line through {{n}} points has the slope {{w}}, with a standard error of {{error}}. "
    "For 2, 4, 6 and 8 degrees of freedom, $t^*$ is 4.30, 2.78, 2.45 and 2.31. Give the 95% "
    "confidence interval as `(low, high)`, to two decimal places.",
    decimals=2,
    parts=("low", "high"),
    mistakes={
        "The degrees of freedom are n - 2, not n.": (
            lambda w, error, wrong_t: (w - wrong_t * error, w + wrong_t * error)
        ),
        "That is one standard error on each side. Multiply it by t* first.": (
            lambda w, error: (w - error, w + error)
        ),
        "Two standard errors are too few for so small a sample. Use t*.": (
            lambda w, error: (w - 2 * error, w + 2 * error)
        ),
        "Multiply t* by the standard error before you add and subtract it.": (
            lambda w, t: (w - t, w + t)
        ),
    },
    hints=["There are {{freedom}} degrees of freedom.", "Go {{t}} standard errors to each side."],
    reasoning="""
        With {{freedom}} degrees of freedom, the interval reaches
        ${{t}} \\times {{error}} = {{margin}}$ to each side of {{w}}.
    """,
)
def slope_interval_practice(w: int, margin: float) -> tuple[float, float]:
    return w - margin, w + margin
