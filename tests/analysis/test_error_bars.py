import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lsq_helpers import analyse, fit, log


@pytest.fixture
def measured(rng):
    x, bar = rng.uniform(1, 10, 60), rng.uniform(0.1, 2, 60)
    return pd.DataFrame({"x": x, "bar": bar, "y": 20 + 2 * x + rng.normal(0, bar)})


def test_the_four_points(words):
    table = {"x": [0, 1, 2, 3], "y": [1, 3, 2, 6], "bar": [1, 1, 1, 2]}
    result = analyse(table, "y", "x", sigma="bar")
    estimate, _low, high = result.estimates.loc["x"]
    assert (estimate, (high - estimate) / 1.959964) == approx((0.973684, 0.584898), abs=1e-6)
    assert result.predict({"x": 0}) == approx([1.184211])
    assert "Chi-squared is 2.92 on 2 degrees" in words(result)
    assert len(result.figures()) == 2


def test_error_bars_that_are_too_small_do_not_narrow_the_intervals(measured, follow):
    assert analyse(measured, "y", "x", sigma="bar").cautions == []
    tenth, hundredth = (measured.assign(bar=measured.bar / k) for k in (10, 100))
    result = analyse(tenth, "y", "x", sigma="bar")
    assert np.allclose(result.estimates, analyse(hundredth, "y", "x", sigma="bar").estimates)
    assert np.isnan(follow(result, "too large", tenth=tenth).chi_squared)
    [caution] = analyse(measured.assign(bar=measured.bar * 3), "y", "x", sigma="bar").cautions
    assert "Chi-squared is too small" in caution


def test_a_bend_is_found_with_the_rows_weighted(measured, follow):
    measured["y"] += 0.1 * measured.x**2
    assert not follow(analyse(measured, "y", "x", sigma="bar"), "bends", measured=measured).cautions


def test_a_logged_target_takes_relative_errors(measured):
    expected = fit(measured.x, np.log(measured.y), sigma=measured.bar / measured.y)
    assert analyse(measured, log("y"), "x", sigma="bar").chi_squared == approx(expected.chi_squared)
