"""Exercises of 16_logarithms."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import Function, exercise

LESSON = "16_logarithms"

Array = NDArray[np.float64]
Pair = tuple[float, float]

# Noisy, so that a curve through two of the points does not pass.
_CASES = [
    (np.array([1.0, 2, 4]), np.array([6.0, 11, 50])),
    (np.array([0.5, 2, 3, 5, 8]), np.array([90.0, 41, 33, 12, 4])),
]


def best_line(x: Array, y: Array) -> Pair:
    """Stand in for the lesson's own function of this name, which answers call."""
    w, b = np.polyfit(x, y, 1)
    return float(w), float(b)


@exercise(
    decimals=2,
    mistakes={
        "That is upside down, or the rise alone. Divide the rise in y by the run in x.": 2,
        "That uses only the second point. Subtract the first point from it.": 0.8,
        "Subtract in the same order for y and for x. This line goes up.": -0.5,
        "That is the intercept. The slope is the rise divided by the run.": 1.5,
    },
    hints=["The line rises from 2 to 4 while $x$ runs from 1 to 5."],
    reasoning="The rise is 2 and the run is 4, so the slope is $2/4 = 0.5$.",
)
def slope_of_a_gentle_line() -> float:
    return (4 - 2) / (5 - 1)


@exercise(
    mistakes={
        "A slope that is too small would tilt the residuals. It would not widen them.": "a",
        "A curve bends the residuals, into a U or an arch. Here it is their width that "
        "changes.": "c",
    },
    hints=["The width of the band shows how large the misses are."],
    reasoning="The misses are larger where the predictions are larger, so the noise is unequal.",
)
def meaning_of_a_funnel() -> str:
    return "b"


@exercise(
    parts=("the first logarithm", "the second logarithm"),
    decimals=1,
    mistakes={
        "The first is right. A number below 1 has a negative logarithm.": (5, 3),
        "The first is right. Count the divisions by ten that lead from 1 to 0.001.": (5, -2),
        "The first is right. The table has -2 for 0.01, and 0.001 is one step further.": (5, -4),
        "The second is right. For the first, count the zeros, not all the digits.": (6, -3),
        "Those are natural logarithms. Base 10 counts the zeros.": (11.513, -6.908),
    },
    hints=["Carry the table on: two more steps to the right, and one more to the left."],
    reasoning="$100{,}000 = 10^5$. And 0.001 is 1 divided by ten three times, which is $10^{-3}$.",
)
def two_logarithms() -> Pair:
    return 5.0, -3.0


@exercise(
    decimals=2,
    mistakes={
        "That is the logarithm of 6. Add the logarithm of 100 too.": 0.78,
        "You added 100 itself. Add its logarithm.": 100.78,
        "You added the 3 itself. Add its logarithm, 0.48.": 5.3,
        "100 has two zeros, so its logarithm is 2, not 1.": 1.78,
        "100 has two zeros, so its logarithm is 2, not 3.": 3.78,
        "The numbers are multiplied, so their logarithms are added.": 0.288,
        "The factor of 100 adds its logarithm. It does not multiply the others.": 78,
    },
    hints=["The two blanks are the logarithms of 3 and of 100."],
    reasoning="""
        $0.30 + 0.48 + 2 = 2.78$. It lies between 2 and 3, as 600 lies between 100 and 1,000.
    """,
)
def log_of_six_hundred() -> float:
    return 0.30 + 0.48 + 2


@exercise(
    decimals=0,
    mistakes={
        "That is the logarithm of the count. Raise 10 to that power.": 3,
        "That is 10 times 3. Ten to the power 3 is 10 times 10 times 10.": 30,
        "You left out the intercept, 1.": 100,
        "Add the intercept before you raise 10 to the power.": 101,
        "That is 3 to the power 10. We want 10 to the power 3.": 3**10,
        "In Python, ^ does not make a power. Write 10 ** 3.": 9,
    },
    hints=["First put $x = 4$ into the line.", "Which number has a logarithm of 3?"],
    reasoning="The line gives $0.5 \\times 4 + 1 = 3$, so the count is $10^3 = 1000$.",
)
def bacteria_on_day_four() -> float:
    return 10 ** (0.5 * 4 + 1)


@exercise(
    decimals=1,
    mistakes={
        "That undoes a logarithm to base 10. A natural logarithm is undone by np.exp.": 1000,
        "You took the logarithm again. To undo it, use np.exp.": np.log(3),
        "That is e times 3. We want e to the power 3.": 3 * np.e,
        "That is 3 to the power e. We want e to the power 3.": 3**np.e,
    },
    hints=["`np.exp` undoes `np.log`."],
    reasoning="`np.exp(3)` is $e \\times e \\times e$, or about 20.1.",
)
def price_from_its_log() -> float:
    return float(np.exp(3))


@exercise(
    decimals=0,
    mistakes={
        "Reading the slope as a percentage works only when it is small. Find np.exp(0.3) "
        "first.": 30,
        "Sales become that percentage of what they were. Take away 100 to get the growth.": 134.99,
        "That is the factor. Take away 1, and multiply by 100.": 1.35,
        "That is the slope, or the growth as a fraction. Work out 100 * (np.exp(0.3) - 1).": 0.33,
        "That undoes a logarithm to base 10. Plain log is the natural one, so use np.exp.": 99.53,
    },
    hints=["The factor is `np.exp(0.3)`.", "A factor of 1.2 would be a growth of 20%."],
    reasoning="The factor is $e^{0.3} = 1.35$, so sales grow by 35% a year.",
)
def yearly_growth_percent() -> float:
    return float(100 * (np.exp(0.3) - 1))


def _growth_slip(slip: Callable[[float, float], Pair]) -> Function:
    """Return an answer that fits the right line, and makes this pair of its w and b."""
    return lambda x, y: slip(*best_line(x, np.log(y)))


@exercise(
    cases=_CASES,
    parts=("start", "factor"),
    mistakes={
        "Those are still logarithms. Undo each with np.exp.": _growth_slip(lambda w, b: (b, w)),
        "The intercept b is the logarithm of the start. Undo it with np.exp.": _growth_slip(
            lambda w, b: (b, np.exp(w))
        ),
        "The slope w is the logarithm of the factor. Undo it with np.exp.": _growth_slip(
            lambda w, b: (np.exp(b), w)
        ),
        "The start comes from the intercept b, and the factor from the slope w.": _growth_slip(
            lambda w, b: (np.exp(w), np.exp(b))
        ),
        "np.log is the natural logarithm, so undo it with np.exp, not a power of 10.": (
            _growth_slip(lambda w, b: (10**b, 10**w))
        ),
        "That is the growth as a share. The factor is np.exp(w) itself.": _growth_slip(
            lambda w, b: (np.exp(b), np.exp(w) - 1)
        ),
        "The first measurement is noisy, and need not be at x = 0. Get the start from b.": (
            lambda x, y: (y[0], np.exp(best_line(x, np.log(y))[0]))
        ),
    },
    hints=["The intercept is the logarithm of the start, and the slope is that of the factor."],
    reasoning="""
        The line is $\\log y = wx + b$. At $x = 0$ it gives $y = e^b$, and each step multiplies $y$
        by $e^w$.
    """,
)
def fit_growth(x: Array, y: Array) -> Pair:
    w, b = best_line(x, np.log(y))
    start = np.exp(b)
    factor = np.exp(w)
    return start, factor


@exercise(
    decimals=1,
    mistakes={
        "That is 2 times 3. The slope is a power: 2 times 2 times 2.": 6,
        "That is 3 to the power 2. We want 2 to the power 3.": 9,
        "That is the slope. Doubling x multiplies y by 2 to that power.": 3,
        "np.exp(w) is the factor when only y has a logarithm. Here both have.": np.exp(3),
        "Twice the mass would need a slope of 1.": 2,
        "In Python, ^ does not make a power. Write 2 ** 3.": 1,
    },
    hints=["Doubling $x$ multiplies $y$ by $2^w$."],
    reasoning="$2^3 = 8$. The fish is twice as long, twice as wide and twice as deep.",
)
def mass_of_a_longer_fish() -> float:
    return 2.0**3


def _power_slip(slip: Callable[[float, float], Pair]) -> Function:
    """Return an answer that fits the right line, and makes this pair of its w and b."""
    return lambda x, y: slip(*best_line(np.log(x), np.log(y)))


def _undoing_the_intercept(w: float, b: float) -> Pair:
    return np.exp(b), w


@exercise(
    cases=_CASES,
    parts=("c", "w"),
    mistakes={
        "The intercept is the logarithm of c. Undo it with np.exp.": _power_slip(
            lambda w, b: (b, w)
        ),
        "2**w is the factor for a doubling. We want the power itself, which is the slope.": (
            _power_slip(lambda w, b: (np.exp(b), 2**w))
        ),
        "The slope is the power itself, so it needs no np.exp.": _power_slip(
            lambda w, b: (np.exp(b), np.exp(w))
        ),
        "That is the line itself. Return np.exp of its intercept, and then its slope.": (
            _power_slip(lambda w, b: (w, b))
        ),
        "best_line returns the slope first. It is the intercept that gives c.": _power_slip(
            lambda w, b: (np.exp(w), b)
        ),
        "It is the intercept that needs undoing, and not the slope.": _power_slip(
            lambda w, b: (b, np.exp(w))
        ),
        "A power law needs the logarithm of x as well as that of y.": (
            lambda x, y: _undoing_the_intercept(*best_line(x, np.log(y)))
        ),
        "That is a straight line. Give best_line the logarithms of x and y.": best_line,
        "That fits growth. Take the logarithm of x too, and leave the slope as it is.": fit_growth,
        "A power law needs the logarithm of y as well as that of x.": (
            lambda x, y: _undoing_the_intercept(*best_line(np.log(x), y))
        ),
        "np.exp undoes np.log, but not np.log10. Use np.log.": (
            lambda x, y: _undoing_the_intercept(*best_line(np.log10(x), np.log10(y)))
        ),
    },
    hints=[
        "Give `best_line` the logarithms of both `x` and `y`.",
        "Its slope is $w$, and its intercept is $\\log c$.",
    ],
    reasoning="""
        In $\\log y = w \\log x + \\log c$, the slope is the power as it stands. Only the intercept
        is a logarithm that needs undoing.
    """,
)
def fit_power_law(x: Array, y: Array) -> Pair:
    w, b = best_line(np.log(x), np.log(y))
    return np.exp(b), w


@exercise(
    mistakes={
        "The area has a logarithm too, so it is also measured in percentages.": "a",
        "A slope of 0.7 turns a step of 0.01 in log area into 0.007 in log rent. What "
        "percentage is that?": "b",
    },
    hints=["1% more area adds about 0.01 to its logarithm. Multiply that by the slope."],
    reasoning="""
        1% more area adds about 0.01 to log area, and so about 0.007 to log rent, which is 0.7%.
        Economists call such a slope an elasticity.
    """,
)
def reading_of_a_log_slope() -> str:
    return "c"


@exercise(
    mistakes={
        "That household spends 1.2 times its prediction. Can you find a larger factor?": "b",
        "That is the largest miss in francs. Logarithms compare by dividing.": "c",
    },
    hints=["Divide what each household spends by its prediction."],
    reasoning="""
        The factors are 1.5, 1.2 and 1.15, and each residual is the logarithm of its factor. The
        smallest miss in francs is the largest as a share.
    """,
)
def largest_miss_in_logs() -> str:
    return "a"


@exercise(
    mistakes={
        "The numbers are close together, but are their logarithms? Count the divisions by "
        "ten.": "a",
        "The zero is the first point. If it sinks, which way does the line tilt?": "c",
    },
    hints=["To base 10, the zero's logarithm goes from $-3$ to $-6$. The others hardly move."],
    reasoning="""
        The smaller the patch, the lower the zero sinks, and it drags the line steeper. The answer
        then comes from a number that we made up. Adding 1 is gentler, but it is still our choice,
        and its effect depends on the units.
    """,
)
def effect_of_a_smaller_patch() -> str:
    return "b"


@exercise(
    decimals=0,
    mistakes={
        "That needs a mean logarithm of 3. Add the three counts of zeros, and divide by 3, "
        "not 2.": 1000,
        "That is the ordinary mean. Average the logarithms, and then undo the result.": 3340,
        "That is the mean of the logarithms. Now raise 10 to that power.": 2,
        "That is the middle value. Average all three logarithms.": 10,
        "You added the logarithms. Divide by 3 before you undo them.": 1e6,
        "That is 10 times 2. We want 10 to the power 2.": 20,
        "The 10 appears twice, so its logarithm counts twice.": 10**2.5,
    },
    hints=["The logarithms to base 10 are 1, 1 and 4."],
    reasoning="""
        The logarithms 1, 1 and 4 have a mean of 2, and $10^2 = 100$. The ordinary mean is 3,340.
    """,
)
def geometric_mean_by_hand() -> float:
    return 10 ** ((1 + 1 + 4) / 3)


def _food_at_2000() -> tuple[float, float]:
    """Return the predicted logarithm, and the correction."""
    income, food = np.log(load_columns("engel", "income", "foodexp"))
    w, b = best_line(income, food)
    return w * np.log(2000) + b, np.exp(food - (w * income + b)).mean()


@exercise(
    decimals=0,
    mistakes={
        "That is the typical value. Multiply it by the mean of np.exp(log_residuals), undoing "
        "each residual before you average.": 1153.68,
        "That is still a logarithm. Undo it with np.exp.": 7.08,
        "That is the correction. Multiply the typical value by it.": 1.009,
        "That correction belongs to the repair bills. Make one from log_residuals.": 1579.96,
        "Multiply by the correction. You added it.": 1154.69,
        "Multiply by the correction. You divided by it.": 1143.23,
        "The residuals have a mean of zero. Undo each with np.exp before you average.": 0,
        "That is the plain line's prediction. Use the line for the logarithms.": 1117.83,
        "You corrected the plain line. Use the line for the logarithms.": 1128.05,
        "The line needs the logarithm of the income, np.log(2000).": 1712.34,
        "The line was fitted to natural logarithms. Use np.log, not np.log10.": 29.36,
    },
    hints=[
        "The line predicts `food_w * np.log(2000) + food_b`.",
        "Undo that with `np.exp`, and multiply by `np.exp(log_residuals).mean()`.",
    ],
    reasoning="""
        The line gives `food_w * np.log(2000) + food_b`, which is 7.05. Undoing it gives a typical
        1,154 francs. The correction, `np.exp(log_residuals).mean()`, is 1.009, so the mean is about
        1,164 francs.
    """,
)
def mean_food_at_2000() -> float:
    predicted_log, correction = _food_at_2000()
    return float(np.exp(predicted_log) * correction)


def _product(rng: np.random.Generator) -> dict[str, Any]:
    (p, q), zeros = np.sort(rng.choice([2, 3, 4, 7, 9], 2, replace=False)), rng.integers(1, 5)
    log_p, log_q = np.log10([p, q]).round(2)
    return dict(p=p, q=q, log_p=log_p, log_q=log_q, zeros=zeros, tens=10**zeros)


@exercise(
    draw=_product,
    question="To base 10, the logarithm of {{p}} is {{log_p}}, and that of {{q}} is {{log_q}}. "
    "From those, what is the logarithm of ${{p}} \\times {{q}} \\times {{tens}}$? Give two decimal "
    "places.",
    decimals=2,
    mistakes={
        "Add the logarithm of {{tens}} too.": lambda log_p, log_q: log_p + log_q,
        "You added {{tens}} itself. Add its logarithm.": (
            lambda log_p, log_q, tens: log_p + log_q + tens
        ),
        "The numbers are multiplied, so their logarithms are added.": (
            lambda log_p, log_q, zeros: log_p * log_q * zeros
        ),
    },
    hints=["The logarithm of {{tens}} is its number of zeros."],
    reasoning="Multiplying becomes adding: ${{log_p}} + {{log_q}} + {{zeros}} = {{answer}}$.",
)
def log_product_practice(log_p: float, log_q: float, zeros: int) -> float:
    return float(log_p + log_q + zeros)


def _line_of_logs(rng: np.random.Generator) -> dict[str, Any]:
    w, power = rng.choice([0.1, 0.2, 0.25, 0.5]), rng.integers(1, 4)
    b = rng.integers(1, 3)
    return dict(w=w, b=b, x=round(power / w), power=power + b)


@exercise(
    draw=_line_of_logs,
    question="A count follows $\\log_{10} y = {{w}}x {{+b}}$. What is the count at $x = {{x}}$? "
    "Give a whole number.",
    decimals=0,
    mistakes={
        "That is the logarithm of the count. Raise 10 to that power.": lambda power: power,
        "That is 10 times the logarithm. Raise 10 to that power.": lambda power: 10 * power,
        "You left out the intercept, {{b}}.": lambda power, b: 10 ** (power - b),
    },
    hints=["The line gives {{power}}, which is a logarithm."],
    reasoning="The line gives {{power}}, and 10 to that power is {{answer}}.",
)
def undo_log_practice(power: int) -> float:
    return 10.0**power


def _log_slope(rng: np.random.Generator) -> dict[str, Any]:
    w = rng.choice([-1, 1]) * rng.integers(5, 19) / 20
    return dict(w=w, factor=np.exp(w).round(3))


@exercise(
    draw=_log_slope,
    question="A fit of $\\log y$ on $x$ has the slope ${{w}}$. By what percentage does $y$ change "
    "for each step in $x$? Give a whole number, negative for a fall. You may use `np.exp`.",
    decimals=0,
    mistakes={
        "Only a small slope can be read as a percentage. Find the factor first.": lambda w: 100 * w,
        "That is the percentage that y becomes. Take away 100.": lambda w: 100 * np.exp(w),
        "That is the factor. Take away 1, and multiply by 100.": lambda w: np.exp(w),
    },
    hints=["The factor is `np.exp({{w}})`, which is {{factor}}."],
    reasoning="The factor is {{factor}}, so the change is $100 \\times ({{factor}} - 1)$ percent.",
)
def log_slope_practice(w: float) -> float:
    return float(100 * (np.exp(w) - 1))


def _power_and_factor(rng: np.random.Generator) -> dict[str, Any]:
    return dict(w=rng.choice([-2, -1, 2, 3]), times=rng.choice([2, 4, 5, 10]))


@exercise(
    draw=_power_and_factor,
    question="A fit of $\\log y$ on $\\log x$ has the slope ${{w}}$. If $x$ is multiplied by "
    "{{times}}, what is $y$ multiplied by? Give two decimal places.",
    decimals=2,
    mistakes={
        "The slope is a power. Raise {{times}} to it, instead of multiplying.": (
            lambda w, times: w * times
        ),
        "np.exp(w) is the factor when only y has a logarithm. Here both have.": lambda w: np.exp(w),
    },
    hints=["Raise {{times}} to the power ${{w}}$. A negative power divides: $3^{-2} = 1/9$."],
    reasoning="The slope is the power, and {{times}} to the power ${{w}}$ is {{answer}}.",
)
def power_law_practice(w: int, times: int) -> float:
    return float(times) ** int(w)


def _powers_of_ten(rng: np.random.Generator) -> dict[str, Any]:
    mean = rng.integers(2, 4)
    steps = [(-1, -1, 2), (-2, 1, 1)][rng.integers(2)]
    logs = rng.permutation(mean + np.array(steps))
    return dict(logs=logs, mean=mean, values=10**logs)


@exercise(
    draw=_powers_of_ten,
    question="What is the geometric mean of the three values {{values}}? Give a whole number.",
    decimals=0,
    mistakes={
        "That is the ordinary mean. Average the logarithms, and then undo the result.": (
            lambda values: values.mean()
        ),
        "That is the mean of the logarithms. Now raise 10 to that power.": lambda mean: mean,
        "That is the middle value. Average all three logarithms.": lambda values: np.median(values),
    },
    hints=["The logarithms to base 10 are {{logs}}."],
    reasoning="The logarithms {{logs}} have a mean of {{mean}}. Ten to that power is {{answer}}.",
)
def geometric_mean_practice(mean: int) -> float:
    return 10.0**mean
