"""Exercises of 02_gaussian_noise."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from lsq_helpers.exercises.judging.verdict import say
from lsq_helpers.exercises.registry import Function, exercise

LESSON = "02_gaussian_noise"

Array = NDArray[np.float64]


@exercise(
    decimals=2,
    mistakes={
        "That is the mean. Now find how far each reading lies from it.": 16,
        "That is the variance. Its square root is the standard deviation.": 9,
        "That is the sum of the squares. Divide by the count, then take the square root.": 36,
        "You took the square root of the sum. Divide the sum by the count first.": 6,
        "You took the square root and then divided. Divide first.": 1.5,
        "You divided by 3, as some calculators do. Here we divide by the count, 4.": 12**0.5,
        "You divided by 3 and stopped there. Divide by 4, then take the square root.": 12,
        "You averaged the sizes of the deviations. Square them before you average.": 2.5,
        "The deviations themselves always add up to 0. Square each one first.": 0,
        "That is the largest reading minus the smallest. Use all four deviations.": 8,
        "You squared the readings themselves. Subtract their mean from each first.": 265**0.5,
    },
    hints=[
        "Find the mean, and subtract it from each reading.",
        "The mean is 16, so the first deviation is $-5$, and its square is $+25$.",
        "The squares are 25, 1, 1 and 9. Take their mean, and then its square root.",
    ],
    reasoning="""
        The mean is $64 / 4 = 16$, so the deviations are $-5$, $1$, $1$ and $3$. Their squares add
        up to 36, the variance is $36 / 4 = 9$, and the standard deviation is $\\sqrt 9 = 3$ mm.
    """,
)
def spread_by_hand() -> float:
    return float(np.std([11, 17, 17, 19]))


@exercise(
    mistakes={
        "Each error is flat, but a total need not be. With two dice, how many ways give 7, "
        "and how many give 12?": "a",
        "A total far from zero needs nearly all twelve errors to push the same way. "
        "How often would that happen?": "b",
    },
    hints=[
        "Think of two dice. Each face is equally likely. Is each total?",
        "Of the 36 ways for two dice to land, six give 7, and only one gives 12.",
    ],
    reasoning="""
        There are very many ways for twelve errors to cancel in part, and very few for all of them
        to be large and of one sign. So totals near zero are common, and large ones are rare.
    """,
)
def shape_of_totals() -> str:
    return "c"


def _deviations(values: Array) -> Array:
    return values - values.mean()


def _inside(values: Array, k: float) -> NDArray[np.bool_]:
    return np.abs(_deviations(values)) < k * values.std()


@exercise(
    # No value is near a boundary, so < and <= both pass, and so does dividing by n - 1.
    cases=[
        (np.array([2.0, 9, 10, 11, 18]), 1),
        (np.array([-30.0, -4, -1, 0, 1, 2, 3, 4, 9, 14]), 2),
        (np.array([0.1, 0.2, 0.2, 0.3, 0.3, 0.4, 0.5, 0.9]), 1.5),
    ],
    mistakes={
        "That is the count. Divide it by the number of values, or use .mean().": lambda v, k: (
            _inside(v, k).sum()
        ),
        "That is a percentage. Return a share between 0 and 1.": lambda v, k: (
            100 * _inside(v, k).mean()
        ),
        "That is the share outside. Turn the comparison round.": lambda v, k: (
            1 - _inside(v, k).mean()
        ),
        "You have a True or False for each value. Their mean is the share.": _inside,
        "You measured distances from 0. Subtract the mean of the values first.": lambda v, k: (
            np.mean(np.abs(v) < k * v.std())
        ),
        "That works only for mean 0 and standard deviation 1. Subtract the mean from the values, "
        "and multiply k by their standard deviation.": lambda v, k: np.mean(np.abs(v) < k),
        "Values far below the mean slip through. Take np.abs of the deviations, and close its "
        "bracket before the <.": lambda v, k: np.mean(_deviations(v) < k * v.std()),
        "You compared with k alone. The limit is k times the standard deviation.": lambda v, k: (
            np.mean(np.abs(_deviations(v)) < k)
        ),
        "You used the variance. The limit is k times the standard deviation.": lambda v, k: np.mean(
            np.abs(_deviations(v)) < k * v.var()
        ),
        "Your limit is always one standard deviation. Multiply it by k.": lambda v, k: _inside(
            v, 1
        ).mean(),
    },
    hints=[
        "These values need not have mean 0 or standard deviation 1. Start from the deviations.",
        "The distance of each value from the mean is `np.abs(values - values.mean())`.",
        "Compare the distances with `k * values.std()`, and take the mean of the results.",
    ],
    reasoning="""
        The comparison gives one `True` or `False` for each value. They count as 1 and 0, so their
        mean is the number that are inside, divided by the number of values.
    """,
)
def share_within(values: Array, k: float) -> float:
    distances = np.abs(values - values.mean())
    inside = distances < k * values.std()
    return inside.mean()


_NO_NOISE = "Your points lie exactly on the line. Draw noise from `rng`, and add it."
_ONE_DRAW = (
    "Every point has the same error, which only shifts the line. Draw one number for each point: "
    "the third argument of `rng.normal` is how many."
)
_SWAPPED = (
    "Your points are too high by sigma, which should only set the size of the noise. Draw the "
    "noise with `rng.normal`, which takes the mean, 0, first and sigma second."
)
_OTHER_GENERATOR = (
    "The same seed gave different results, so your noise comes from somewhere else. "
    "Draw it from the `rng` that is passed in, not from `np.random` or a new generator."
)
_RESEEDED = (
    "Different generators gave the same noise, so every experiment would repeat the last. "
    "Use the `rng` that is passed in, and set no seed inside the function."
)
_UNIFORM = "Your noise is flat, with a hard edge at each end. Use `rng.normal` for a bell curve."
_MULTIPLIED = "Your noise is larger in some places than in others. Add it; do not multiply by it."
_NO_LINE = "You return the noise alone. Add it to the line w * x + b."
_NO_INTERCEPT = "Your points scatter about w * x. Add the intercept b."
_SLOPE_FOR_INTERCEPT = "You swapped w and b. The slope w is the one that multiplies x."
_SIGMA_IGNORED = "Your noise has standard deviation 1 whatever sigma is. Give sigma to rng.normal."
_VARIANCE = (
    "Your noise has standard deviation sigma squared. `rng.normal` takes sigma itself, "
    "not the variance, and its result needs no more scaling."
)
_ROOT = "You took the square root of sigma. It is already the standard deviation."
_NOISY_X = "You added the noise to x, so the slope multiplies it. Add it after working out w * x."
_NO_SCATTER = "Your points have no scatter. Start from w * x + b, and add noise from `rng`."
_OFF_THE_LINE = "Your points do not follow the line. Start from w * x + b, and add noise of mean 0."
_WRONG_SPREAD = "The line is right, but the noise does not have standard deviation sigma."
_NOT_A_BELL = "Your noise has the right size, but it is not a bell curve. Use `rng.normal`."
_DEPENDENT = "Neighbouring points share their errors. Give each point a fresh draw."

_MANY_X = np.linspace(-5, 5, 2000)
# Each (w, b, sigma) makes sigma, its square, its root, 1 and |w| * sigma all differ.
_SETTINGS = [(3.0, 5.0, 2.0), (-1.5, -7.0, 0.25)]
# Five standard errors, as a share of the noise: a right answer all but never strays this far.
_SLACK = 5 / len(_MANY_X) ** 0.5
_FEW_POINTS = (np.array([0.0, 1, 2, 3]), *_SETTINGS[0], np.random.default_rng(0))


def _judge_noisy_line(answer: Function) -> str | None:
    """Judge by statistics, since right answers may draw from the generator in different ways."""
    answer(*_FEW_POINTS)  # Errors and wrong shapes are easier to read on four points.
    for w, b, sigma in _SETTINGS:
        y = np.asarray(answer(_MANY_X, w, b, sigma, np.random.default_rng(1)), float)
        if not np.isfinite(y).all():
            return "Your result holds nan or inf. Look for a division by zero or a square root."
        if fault := _generator_fault(answer, w, b, sigma):
            return fault
        if fault := _scatter_fault(y, w, b, sigma):
            errors = y - (w * _MANY_X + b)
            return say(fault).then(
                say(
                    "For w = {w:g}, b = {b:g}, sigma = {sigma:g} and {count:,} points, "
                    "y - (w * x + b) should have a mean of about 0 and a standard deviation of "
                    "about {sigma:g}; yours has {mean:z.2f} and {spread:.2f}.",
                    w=w,
                    b=b,
                    sigma=sigma,
                    count=len(y),
                    mean=errors.mean(),
                    spread=errors.std(),
                )
            )
    return None


def _generator_fault(answer: Function, w: float, b: float, sigma: float) -> str | None:
    """Name the fault unless the result is decided by the generator, and changes with it."""
    x = _MANY_X[::50]
    errors, same_seed, other_seed = (
        np.asarray(answer(x, w, b, sigma, np.random.default_rng(seed)), float) - (w * x + b)
        for seed in (1, 1, 2)
    )
    if not np.allclose(errors, same_seed):
        return _OTHER_GENERATOR
    if not np.allclose(errors, other_seed):
        return None
    if np.allclose(errors, 0):
        return _NO_NOISE
    if np.allclose(errors, sigma):
        return _SWAPPED
    is_straight = np.allclose(np.diff(errors, 2), 0)
    return _NO_SCATTER if is_straight else _RESEEDED


def _scatter_fault(y: Array, w: float, b: float, sigma: float) -> str | None:
    """Split y into its own best line and the scatter about that, and examine each."""
    slope, intercept = np.polyfit(_MANY_X, y, 1)
    scatter = y - (slope * _MANY_X + intercept)
    spread = scatter.std()

    def follows(line_w: float, line_b: float) -> bool:
        stray = max(abs(slope - line_w) * _MANY_X.std(), abs(intercept - line_b))
        return bool(stray <= _SLACK * spread)

    def has_spread(size: float) -> bool:
        return bool(abs(spread - size) <= _SLACK * size / 2**0.5)

    if spread < 1e-9:
        return _ONE_DRAW
    if np.abs(scatter).max() < 2.2 * spread:
        return _UNIFORM
    spreads = [part.std() for part in np.array_split(scatter, 4)]
    if max(spreads) > 1.4 * min(spreads):
        return _MULTIPLIED
    if not follows(w, b):
        lines = {
            _SWAPPED: (w, b + sigma),
            _NO_LINE: (0, 0),
            _NO_INTERCEPT: (w, 0),
            _SLOPE_FOR_INTERCEPT: (b, w),
        }
        return next((text for text, line in lines.items() if follows(*line)), _OFF_THE_LINE)
    if not has_spread(sigma):
        sizes = {
            _SIGMA_IGNORED: 1,
            _VARIANCE: sigma**2,
            _ROOT: sigma**0.5,
            _NOISY_X: abs(w) * sigma,
        }
        return next((text for text, size in sizes.items() if has_spread(size)), _WRONG_SPREAD)
    if abs(np.mean(np.abs(scatter) < spread) - 0.6827) > _SLACK / 2:
        return _NOT_A_BELL
    if abs(np.corrcoef(scatter[:-1], scatter[1:])[0, 1]) > _SLACK:
        return _DEPENDENT
    return None


@exercise(
    cases=[_FEW_POINTS],
    judge=_judge_noisy_line,
    mistakes={
        _NO_NOISE: lambda x, w, b, s, rng: w * x + b,
        _ONE_DRAW: lambda x, w, b, s, rng: w * x + b + rng.normal(0, s),
        _SWAPPED: lambda x, w, b, s, rng: w * x + b + rng.normal(s, 0, len(x)),
        _OTHER_GENERATOR: lambda x, w, b, s, rng: np.random.default_rng().normal(w * x + b, s),
        _RESEEDED: lambda x, w, b, s, rng: np.random.default_rng(0).normal(w * x + b, s),
        _UNIFORM: lambda x, w, b, s, rng: w * x + b + rng.uniform(-s, s, len(x)),
        _MULTIPLIED: lambda x, w, b, s, rng: (w * x + b) * rng.normal(0, s, len(x)),
        _NO_LINE: lambda x, w, b, s, rng: rng.normal(0, s, len(x)),
        _NO_INTERCEPT: lambda x, w, b, s, rng: rng.normal(w * x, s),
        _SLOPE_FOR_INTERCEPT: lambda x, w, b, s, rng: rng.normal(b * x + w, s),
        _SIGMA_IGNORED: lambda x, w, b, s, rng: rng.normal(w * x + b, 1),
        _VARIANCE: lambda x, w, b, s, rng: rng.normal(w * x + b, s**2),
        _ROOT: lambda x, w, b, s, rng: rng.normal(w * x + b, s**0.5),
        _NOISY_X: lambda x, w, b, s, rng: w * rng.normal(x, s) + b,
    },
    hints=[
        "Make two arrays of the same length, the line and the noise, and add them.",
        "`rng.normal` takes the mean, the standard deviation and how many numbers to draw.",
        "The noise is `rng.normal(0, sigma, len(x))`.",
    ],
    reasoning="""
        Asking for `len(x)` numbers gives each point an error of its own, and `+` pairs them with
        the points entry by entry. The generator is passed in, so that the caller chooses the seed
        and each call brings fresh noise.
    """,
)
def noisy_line(x: Array, w: float, b: float, sigma: float, rng: Generator) -> Array:
    noise = rng.normal(0, sigma, len(x))
    return w * x + b + noise


@exercise(
    mistakes={
        "Spreading the loads does help, but by more. Write down the slope from two readings: "
        "what is the noise divided by?": "b",
        "The readings are as noisy as before, but the slope divides their difference by the gap "
        "between the loads.": "c",
    },
    hints=[
        "The slope is $(y_2 - y_1) / (x_2 - x_1)$.",
        "The noise in $y_2 - y_1$ is the same in both experiments. What is $x_2 - x_1$ in each?",
    ],
    reasoning="""
        The error in the slope is $(\\varepsilon_2 - \\varepsilon_1) / (x_2 - x_1)$. The top
        scatters equally in both experiments, and the bottom grows from 1 to 9.
    """,
)
def loads_far_apart() -> str:
    return "a"
