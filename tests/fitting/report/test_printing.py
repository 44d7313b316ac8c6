"""The table and the equation that a result shows."""

import html
import re

import numpy as np
import pandas as pd
import pytest

from lsq_helpers import fit, fit_polynomial

pytestmark = pytest.mark.filterwarnings("error")


def test_plain_text(four_points):
    assert repr(fit(*four_points)).splitlines() == [
        "y = 1.4 * x + 0.9",
        "term       coefficient  standard error",
        "x                  1.4        0.648074",
        "intercept          0.9         1.21244",
        "R^2 = 0.7000, from 4 rows.",
    ]


def test_html_holds_the_same(four_points):
    line = fit(*four_points)
    words = re.sub("<.*?>", " ", line._repr_html_()).replace("²", "^2").split()
    assert words == repr(line).split()


def test_names_stay_text(four_points):
    name = "<script>alert('$1 & $2')</script> \\(x\\)"
    x, y = (pd.Series(values, name=name) for values in four_points)
    page = fit(x, y)._repr_html_()
    assert not re.search(r"<script|\$|\\", page)
    assert html.unescape(re.sub("<.*?>", "", page)).count(name) == 3
    assert "\x1b" not in repr(fit(x.rename("a\x1b[2J\nb"), y))


@pytest.mark.parametrize("n", [7, 60_000])
@pytest.mark.parametrize("offset", [0, 2000])
def test_rounding_noise_is_not_shown(rng, n, offset):
    X = rng.random((n, 2)) + offset
    y = 0.3 * X[:, 0]
    nudged = y * (1 + 2e-16 * rng.choice([-1, 0, 1], n))  # As another processor might make it.
    for values in (y, nudged):
        table = [line.split() for line in repr(fit(X, values)).splitlines()[2:5]]
        assert table == [["x1", "0.3", "0"], ["x2", "0", "0"], ["intercept", "0", "0"]]
    assert fit(X, y).equation == fit(X, nudged).equation


def test_a_slope_that_is_zero_by_symmetry():
    x = np.linspace(-0.3, 0.3, 7)
    assert fit(x, x**2).equation == "y = 0 * x + 0.04"
    assert repr(fit(x, x**2)).splitlines()[2].split()[:2] == ["x", "0"]


def test_small_real_values_are_shown(four_points):
    x, y = four_points
    assert "1.4e-20     6.48074e-21" in repr(fit(x, y * 1e-20))
    assert "6.48074e-09" in repr(fit(x, x + y * 1e-8))


def test_what_is_undefined_says_so():
    assert "R^2 is undefined" in repr(fit([1, 2, 3], [5, 5, 5]))
    assert repr(fit([1, 2], [3, 5])).splitlines()[2].split() == ["x", "2", "undefined"]


@pytest.mark.parametrize("degree", [1, 2, 5])
@pytest.mark.parametrize(
    ("start", "step"), [(0, 1), (1990, 1), (1.7e9, 0.25), (-1.7e12, 6e4), (1e-20, 1e-23)]
)
@pytest.mark.parametrize("y_offset", [0, 1e9])
def test_the_equation_reproduces_the_predictions(rng, degree, start, step, y_offset):
    x, y = start + step * np.arange(30), y_offset + rng.normal(size=30).cumsum()
    for result in (fit_polynomial(x, y, degree), fit(x, y)):
        shown = eval(result.equation.removeprefix("y = "), {"x": x})
        assert np.abs(shown - result.predict(x)).max() < 1e-5 * np.ptp(y)


def test_only_far_columns_are_centred(rng):
    X = {"time": 1.7e9 + np.arange(30), "load": rng.normal(size=30)}
    result = fit(X, 2 * np.arange(30) - 3 * X["load"])
    assert result.equation == "y = 2 * (time - 1700000014) - 3 * load + 28"


def test_a_wide_fit_is_shown_in_part(rng):
    text = repr(fit(rng.normal(size=(90, 60)), rng.normal(size=90)))
    assert "(46 more)" in text
    assert len(text.splitlines()) < 20


def test_chinese_names_keep_the_columns_straight(four_points):
    x, y = four_points
    assert repr(fit({"温度": x}, y)).splitlines()[2] == "温度               1.4        0.648074"


def test_the_footer_says_what_kind_of_fit_it_was(four_points):
    line = fit(*four_points, weights=[1, 1, 1, 0], intercept=False, ridge=2)
    assert repr(line).endswith(
        ", from 3 weighted rows. With no intercept, R^2 is uncentred. With ridge = 2 there are no "
        "standard errors."
    )
