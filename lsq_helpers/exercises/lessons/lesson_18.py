"""Exercises of 18_curves."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_helpers.data.datasets import load_columns
from lsq_helpers.exercises.registry import exercise

LESSON = "18_curves"

Array = NDArray[np.float64]


@exercise(
    decimals=2,
    mistakes={
        "That is 1/σ. Square σ first.": 2,
        "That is σ squared. The weight is 1 divided by that.": 0.25,
        "That is σ itself. A reading with less noise should get more weight.": 0.5,
        "You doubled σ. Its square is 0.5 times 0.5.": 1,
    },
    hints=["The weight is $1/\\sigma^2$.", "$0.5^2 = 0.25$."],
    reasoning="The weight is $1/0.5^2 = 4$: it counts as four readings with $\\sigma = 1$.",
)
def weight_of_a_fine_reading() -> float:
    return 1 / 0.5**2


@exercise(
    decimals=2,
    mistakes={
        "That is the new height. Give only the rise.": 9.3,
        "You multiplied the nudge by the height. Use the derivative.": 0.45,
        "You divided by the nudge. The rise is the derivative times the nudge.": 120,
        "That is the rise for a nudge of 1. Ours is only 0.05.": 6,
        "That is the nudge itself. Multiply it by the derivative.": 0.05,
    },
    hints=["A derivative is a rise divided by a run.", "So the rise is 6 times the run."],
    reasoning="The rise is about $6 \\cdot 0.05 = 0.3$. We will use this idea twice today.",
)
def rise_along_a_tangent() -> float:
    return 6 * 0.05


@exercise(
    mistakes={
        "That is so with weights=, which judges the noise from the residuals. With sigma=, we say "
        "how noisy the readings are. Look at the calculation by hand.": "a",
        "Every weight shrinks by the same factor. Does any point gain on another?": "b",
    },
    hints=["Every weight becomes 100 times smaller.", "What does that do to `weighted_sxx`?"],
    reasoning="""
        No point gains on another, so the line stays. But `weighted_sxx` is 100 times smaller, so
        the standard error is 10 times larger. Rougher readings give a less certain slope.
    """,
)
def ten_times_the_bars() -> str:
    return "c"


@exercise(
    decimals=2,
    mistakes={
        "You added the misses without squaring them, and they cancelled.": 0,
        "You added the sizes of the misses. Square each one first.": 6,
        "You squared the residuals themselves. Divide each by its σ first.": 41,
        "You divided each square by σ. Divide first, and then square.": 22,
        "That is the mean of the squares. Chi-squared is their sum.": 14 / 3,
        "The square of -3 is +9.": -4,
        "Dividing 1 by 0.5 gives 2: that miss is two bars long.": 10.25,
        "The first reading counts too. Add its square, 1.": 13,
    },
    hints=["Finish the last row, then square and add.", "The last row is 1, $-3$ and 2."],
    reasoning="The misses are 1, $-3$ and 2 bars, so $\\chi^2 = 1 + 9 + 4 = 14$.",
)
def chi_squared_by_hand() -> float:
    return chi_squared_of(np.array([2.0, -6, 1]), np.zeros(3), np.array([2, 2, 0.5]))


@exercise(
    cases=[
        (np.array([5.0, 1, 4]), np.array([3.0, 7, 2]), np.array([2, 2, 0.5])),
        (np.array([1.0, 3, 2, 6]), np.array([1.5, 2, 3, 4]), np.array([1, 0.5, 4, 2])),
    ],
    mistakes={
        "You divided each square by σ. Divide the residual by σ first, and then square.": (
            lambda y, predicted, sigma: np.sum((y - predicted) ** 2 / sigma)
        ),
        "That is the mean of the squares. Chi-squared is their sum.": (
            lambda y, predicted, sigma: np.mean(((y - predicted) / sigma) ** 2)
        ),
        "You have a square for each reading. Add them up with .sum().": (
            lambda y, predicted, sigma: ((y - predicted) / sigma) ** 2
        ),
        "You left out the error bars. Divide each residual by its σ.": (
            lambda y, predicted, sigma: np.sum((y - predicted) ** 2)
        ),
        "Your misses can cancel. Square each one before you add.": (
            lambda y, predicted, sigma: np.sum((y - predicted) / sigma)
        ),
        "You added and then squared. Square each miss first.": (
            lambda y, predicted, sigma: np.sum((y - predicted) / sigma) ** 2
        ),
        "Only the prediction was divided by σ. Put brackets round y - predicted.": (
            lambda y, predicted, sigma: np.sum((y - predicted / sigma) ** 2)
        ),
        "Only σ was squared. Put brackets round the whole fraction.": (
            lambda y, predicted, sigma: np.sum((y - predicted) / sigma**2)
        ),
    },
    hints=["Subtract, divide, square, add.", "The misses in bars are `(y - predicted) / sigma`."],
    reasoning="Dividing by $\\sigma$ counts each miss in its own bars. Then we square and add.",
)
def chi_squared_of(y: Array, predicted: Array, sigma: Array) -> float:
    misses = (y - predicted) / sigma
    return (misses**2).sum()


@exercise(
    mistakes={
        "We expect about the number of points minus the number of parameters. How many is "
        "that here?": "b",
        "We divide by σ, so short bars make chi-squared large.": "c",
    },
    hints=["There are $32 - 2$ degrees of freedom.", "What makes $r/\\sigma$ small?"],
    reasoning="""
        We expect about 30, give or take 8. A value of 2 says that the points scatter only about a
        quarter as much as their bars claim. Perhaps the bars were a cautious guess, or include an
        error that all the readings share.
    """,
)
def a_tiny_chi_squared() -> str:
    return "a"


@exercise(
    decimals=2,
    mistakes={
        "You squared the error. Nudge T by it, and see how far the square moves.": 0.02**2,
        "That is the error of T. Multiply it by the derivative, 2T.": 0.02,
        "You doubled the error. The derivative is 2T, which is 3 here.": 0.04,
        "You multiplied by T. The derivative is 2T.": 0.03,
        "That is the derivative at T = 2. Here T is 1.5.": 0.08,
        "That is the square itself. We want its error.": 2.25,
        "That is the nudged square. Subtract the square of 1.5.": 1.52**2,
        "That is the whole width of the bar. The error is half of it.": 0.12,
    },
    hints=["Nudge $T$ from 1.5 to 1.52.", "Work out $1.52^2 - 1.5^2$."],
    reasoning="""
        Nudging gives $1.52^2 - 1.5^2$, about 0.06. So does the derivative times the error,
        $2 \\cdot 1.5 \\cdot 0.02$.
    """,
)
def error_of_a_square() -> float:
    return 2 * 1.5 * 0.02


@exercise(
    decimals=0,
    mistakes={
        "That is after one lifetime. Twenty seconds is two.": 200 / np.e,
        "You halved it twice. Each lifetime multiplies it by about 0.37.": 50,
        "Multiply by 0.37 twice over, rather than by twice 0.37.": 148,
        "The second lifetime multiplies by 0.37 again; it does not halve.": 37,
        "That is what has gone. Give what is left.": 200 - 200 / np.e**2,
        "Your glow has grown. The power has a minus sign.": 200 * np.e**2,
        "The power is the time divided by the lifetime, in that order.": 200 / np.e**0.5,
    },
    hints=["Twenty seconds is two lifetimes.", "Multiply 200 by 0.37, and then by 0.37 again."],
    reasoning="It falls to about 74, and then to about 27. In Python: `200 * np.exp(-20 / 10)`.",
)
def glow_after_two_lifetimes() -> float:
    return float(200 * np.exp(-20 / 10))


@exercise(
    mistakes={
        "More readings shrink the error bar. Would they straighten the bend?": "a",
        "Later readings are nearly all background. What would they do to the line's slope?": "c",
    },
    hints=["Is the trouble the noise, or the shape?", "Even perfect readings would bend."],
    reasoning="""
        The model is wrong, and no amount of data mends that. We could subtract the background if
        we knew it, but the faint readings might then be negative, and those have no logarithm.
    """,
)
def cure_for_a_background() -> str:
    return "b"


@exercise(
    decimals=1,
    mistakes={
        "That is the step. Add it to the old guess.": 2.2,
        "You added the residuals themselves. The formula needs the slopes too.": 37,
        "Add the step. The predictions are too low, and a larger τ lifts them.": 27.8,
        "You averaged the two readings' own steps. Use the formula, in which the steeper slope "
        "counts for more.": 32.5,
        "Square each slope in the bottom of the fraction.": 30 + 11 / 3,
        "Square each slope before you add them.": 30 + 11 / 9,
        "That is only the top of the fraction added on. Divide it by the bottom first.": 41,
    },
    hints=["The top is $1 \\cdot 3 + 2 \\cdot 4$.", "The bottom is $1^2 + 2^2$."],
    reasoning="""
        The step is $11 / 5 = 2.2$, so the next guess is 32.2. One reading asked for a step of 3
        and the other for 2, and least squares found a compromise.
    """,
)
def next_lifetime_by_hand() -> float:
    return 30 + (1 * 3 + 2 * 4) / (1**2 + 2**2)


@exercise(
    cases=[
        (np.array([30.0]), np.array([[1.0], [2]]), np.array([8.0, 6]), np.array([5.0, 2])),
        (
            np.array([4.0, -1]),
            np.array([[0.0, 1], [1, 1], [2, 1], [3, 1]]),
            np.array([3.0, 4, 7, 9]),
            np.array([2.0, 1, 5, 3]),
        ),
    ],
    mistakes={
        "That is the step. Add it to theta.": (
            lambda theta, J, y, predicted: np.linalg.lstsq(J, y - predicted)[0]
        ),
        "Add the step. Unlike a gradient, it already points downhill.": (
            lambda theta, J, y, predicted: theta - np.linalg.lstsq(J, y - predicted)[0]
        ),
        "You solved for y. The step has only to make up the residuals.": (
            lambda theta, J, y, predicted: theta + np.linalg.lstsq(J, y)[0]
        ),
        "Solve for the residuals in place of y, and add that step to theta.": (
            lambda theta, J, y, predicted: np.linalg.lstsq(J, y)[0]
        ),
    },
    hints=[
        "`J` takes the place of `A`, and the residuals take the place of `y`.",
        "The solve gives the step. The next guess is the old one plus the step.",
    ],
    reasoning="The solve finds the step that would best cancel the residuals, along the tangents.",
)
def improved_guess(theta: Array, J: Array, y: Array, predicted: Array) -> Array:
    residuals = y - predicted
    step = np.linalg.lstsq(J, residuals)[0]
    return theta + step


@exercise(
    decimals=1,
    mistakes={
        "That is the full step, which raises the loss to 300. Halve it.": 20,
        "The loss there is 70, still above the 50 that we started with. Halve again.": 60,
        "That is the lowest in the table, but the rule stops at the first step that helps.": 90,
        "That is the step. Add it to 100.": -20,
        "That is the loss. Give the value of τ.": 35,
    },
    hints=["Try the steps $-80$, $-40$, $-20$, in turn.", "Stop at the first loss below 50."],
    reasoning="""
        The steps $-80$ and $-40$ give losses of 300 and 70, both above 50. The step $-20$ gives
        35, so we move to 80, and draw new tangents there.
    """,
)
def lifetime_after_damping() -> float:
    return 100 - 80 / 4


@exercise(
    mistakes={
        "The readings level off at the background, which is not 0. And a decay takes several "
        "lifetimes to settle.": "a",
        "That curve levels off at 300. The background c is what is left at the end.": "b",
    },
    hints=["Find $c$ first, then how far above it the readings begin.", "$0.37 \\cdot 300 = 111$."],
    reasoning="""
        The readings end at $c = 20$, and begin $a = 300$ above that. After 6 seconds they are 110
        above it, which is about 0.37 of 300. So 6 seconds is one lifetime.
    """,
)
def start_from_a_plot() -> str:
    return "c"


@exercise(
    decimals=1,
    mistakes={
        "Those are both parameters. Pick out a, the first, with [0].": (238.942, 0.00055),
        "That is k. The curve levels off at a, the first parameter.": 0.00055,
        "That is the start. Give the fitted value of a.": 500,
        "That is the near start. Give the fitted value of a.": 250,
        "That is the last reading, where the curve is still rising. It levels off at a.": 81.78,
    },
    hints=[
        "Pass the function itself, with no brackets: `gauss_newton(filling, pressure, ...)`.",
        "The result holds $a$ and then $k$. `misra_theta[0]` picks the first.",
    ],
    reasoning="""
        `misra_theta = gauss_newton(filling, pressure, volume, [500, 0.0001])` finds both
        parameters. At high pressure the exponential dies away and leaves $a$, `misra_theta[0]`.
    """,
)
def volume_when_full() -> float:
    pressure, volume = load_columns("misra1a", "pressure", "volume")
    theta = np.array([250, 0.0005])
    for _ in range(8):
        a, k = theta
        empty = np.exp(-k * pressure)
        J = np.column_stack([1 - empty, a * pressure * empty])
        theta = improved_guess(theta, J, volume, a * (1 - empty))
    return float(theta[0])


def _misses_and_bars(rng: np.random.Generator) -> dict[str, Any]:
    sigma, misses = rng.choice([1, 2, 3, 5], 3), rng.choice([-3, -2, -1, 1, 2, 3], 3)
    return dict(sigma=sigma, misses=misses, residuals=sigma * misses, squares=misses**2)


@exercise(
    draw=_misses_and_bars,
    question="Three residuals are {{residuals}}, and their error bars are {{sigma}}. What is "
    "$\\chi^2$? Give a whole number.",
    decimals=2,
    mistakes={
        "Divide each residual by its σ before you square.": lambda residuals: residuals @ residuals,
        "You divided each square by σ. Divide first, and then square.": (
            lambda residuals, misses: residuals @ misses
        ),
        "Square each miss before you add.": lambda misses: misses.sum(),
        "That is the mean of the squares. Chi-squared is their sum.": (
            lambda squares: squares.mean()
        ),
    },
    hints=["Divide, square, add.", "Counted in bars, the misses are {{misses}}."],
    reasoning="In bars, the misses are {{misses}}. Their squares, {{squares}}, make {{answer}}.",
)
def chi_squared_practice(squares: Array) -> float:
    return float(squares.sum())


def _side_and_error(rng: np.random.Generator) -> dict[str, Any]:
    side = rng.integers(3, 13)
    return dict(side=side, error=rng.choice([0.05, 0.1, 0.15]), slope=2 * side)


@exercise(
    draw=_side_and_error,
    question="A square's side is ${{side}} \\pm {{error}}$ cm. What is the error of its area, in "
    "cm²? Give it to one decimal place.",
    decimals=1,
    mistakes={
        "You squared the error. Multiply it by the derivative.": lambda error: error**2,
        "The derivative of a square is twice the side.": lambda side, error: side * error,
        "That is the area. We want its error.": lambda side: side**2,
    },
    hints=["Nudge the side by its error, or use the derivative.", "The derivative is {{slope}}."],
    reasoning="The derivative is twice the side, and ${{slope}} \\cdot {{error}} = {{answer}}$.",
)
def carried_error_practice(slope: int, error: float) -> float:
    return slope * error


def _slopes_and_residuals(rng: np.random.Generator) -> dict[str, Any]:
    slopes = rng.permutation([[1, 2], [1, 3], [2, 4], [3, 4]][rng.integers(4)])
    residuals = rng.integers(-6, 7, 2)
    return dict(
        guess=10 * rng.integers(2, 7),
        slopes=slopes,
        residuals=residuals,
        top=slopes @ residuals,
        bottom=slopes @ slopes,
    )


@exercise(
    draw=_slopes_and_residuals,
    question="A parameter's guess is {{guess}}. Two readings have the slopes {{slopes}} and the "
    "residuals {{residuals}}. What is Gauss–Newton's next guess, to two decimal places?",
    decimals=2,
    mistakes={
        "That is the step. Add it to the old guess.": lambda top, bottom: top / bottom,
        "Add the step, with its own sign.": lambda guess, top, bottom: guess - top / bottom,
        "Square each slope in the bottom of the fraction.": (
            lambda guess, top, slopes: guess + top / slopes.sum()
        ),
    },
    hints=[
        "Add up slope times residual, and divide by the sum of the squared slopes.",
        "The step is ${{top}} / {{bottom}}$.",
    ],
    reasoning="""
        Slope times residual adds up to ${{top}}$, and the squared slopes to {{bottom}}. The next
        guess is ${{guess}} + {{(top)}} / {{bottom}} = {{answer}}$.
    """,
)
def gauss_newton_practice(guess: int, top: int, bottom: int) -> float:
    return guess + top / bottom


def _glow_and_lifetimes(rng: np.random.Generator) -> dict[str, Any]:
    tau, count = rng.choice([4, 5, 10, 20]), rng.choice([2, 3])
    return dict(start=rng.choice([20, 30, 60, 80]), tau=tau, count=count, time=tau * count)


@exercise(
    draw=_glow_and_lifetimes,
    question="A glow with no background starts at {{start}}, and has a lifetime of {{tau}} "
    "seconds. What is left after {{time}} seconds, to the nearest whole number?",
    decimals=0,
    mistakes={
        "That is after one lifetime, and {{count}} have passed.": lambda start: start / np.e,
        "A lifetime multiplies by about 0.37, not by a half.": lambda start, count: (
            start / 2**count
        ),
    },
    hints=["That is {{count}} lifetimes.", "Multiply by 0.37 for each."],
    reasoning="Multiply {{start}} by 0.37 for each of {{count}} lifetimes, to get {{answer}}.",
)
def lifetimes_practice(start: int, count: int) -> float:
    return float(start * np.exp(-count))


def _step_and_losses(rng: np.random.Generator) -> dict[str, Any]:
    guess, step = 100 * rng.integers(1, 5), rng.choice([-80, -40, 40, 80, 160])
    loss, halvings = 10 * rng.integers(4, 9), rng.integers(1, 3)
    changes = [[90, -10, -20, -15], [200, 30, -10, -20]][halvings - 1]
    return dict(
        guess=guess,
        step=step,
        loss=loss,
        losses=loss + np.array(changes),
        taken=step // 2**halvings,
    )


@exercise(
    draw=_step_and_losses,
    question="At the guess {{guess}} the loss is {{loss}}, and the proposed step is ${{step}}$. "
    "The full step, a half, a quarter and an eighth of it give the losses {{losses}}. What is the "
    "next guess under our rule for damping? Give a whole number.",
    decimals=1,
    mistakes={
        "The full step raises the loss. Halve it.": lambda guess, step: guess + step,
        "That is the step. Add it to the old guess.": lambda taken: taken,
        "The rule stops at the first step that helps.": lambda guess, taken: guess + taken / 2,
    },
    hints=["Find the first loss below {{loss}}.", "It belongs to the step ${{taken}}$."],
    reasoning="The first step to lower the loss is ${{taken}}$, which leads to {{answer}}.",
)
def damping_practice(guess: int, taken: int) -> float:
    return float(guess + taken)
