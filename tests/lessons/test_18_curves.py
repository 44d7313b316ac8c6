import numpy as np
import pytest
from pytest import approx
from scipy.optimize import curve_fit

from lsq_helpers import fit
from lsq_helpers.exercises import check
from lsq_helpers.exercises.lessons import lesson_18


@pytest.fixture
def run(run_lesson):
    return run_lesson("18")


def test_known_bars_by_hand_agree_with_fit(run):
    names = run.names["known"]
    line = names["four_fit"]
    assert [names["weighted_sxx"] ** -0.5, line.stderr[0]] == approx([0.584898] * 2, abs=1e-6)
    ours = lesson_18.chi_squared_of(line.residuals, 0, names["four_sigma"])
    assert [ours, line.chi_squared] == approx([2.921053] * 2)


def test_the_carried_error_of_g_is_its_real_spread(run):
    names = run.names["pendulum"]
    lengths, error = names["lengths"], abs(names["nudged_g"] - names["g"])
    assert abs(names["g"] - 9.81) < 2 * error
    timings = 2 * np.pi * np.sqrt(lengths / 9.81) + np.random.default_rng(0).normal(
        0, 0.01, (400, 6)
    )
    slopes = [np.polyfit(lengths, t**2, 1, w=1 / t)[0] for t in timings]
    assert np.std(4 * np.pi**2 / np.array(slopes)) == approx(error, rel=0.1)


def test_the_logarithm_misleads_even_without_noise(run):
    names = run.names["glow"]
    logs = np.log(names["decay"](names["times"], 100, 50, 10))
    assert -1 / fit(names["times"], logs).coef[0] > 80


def test_only_damping_rescues_the_bad_start_and_scipy_agrees(run):
    assert run.names["bad"]["theta"][1] < -1000
    names = run.names["scipy"]
    assert names["glow_theta"] == approx(names["best"], rel=1e-5)
    assert names["last"].covariance == approx(names["covariance"], rel=1e-3)


@pytest.mark.parametrize("start", [[500, 1e-4], [250, 5e-4]])
def test_both_starts_reach_nists_certified_values(run, start):
    names = run.names["filling"]
    model, x, y = names["filling"], names["pressure"], names["volume"]
    theta = names["gauss_newton"](model, x, y, start)
    assert theta == approx([238.94212918, 5.5015643181e-4], rel=1e-7)
    assert theta == approx(curve_fit(model, x, y, start)[0], rel=1e-6)
    last = fit(names["jacobian"](model, x, theta), y - model(x, *theta), intercept=False)
    assert last.stderr == approx([2.7070075, 7.2668688e-6], rel=1e-5)
    assert check("volume_when_full", theta[0])
    assert "both parameters" in check("volume_when_full", theta).message
    assert "That is k" in check("volume_when_full", theta[1]).message


@pytest.mark.filterwarnings("error")
def test_damping_arrives_from_every_start_of_the_explorer(run):
    names, sliders = run.names["damped"], run.explorers["explorer"].sliders
    for start in sliders["start"]:
        theta = names["gauss_newton"](
            names["decay"], names["times"], names["glow"], [100, start, 5], max(sliders["steps"])
        )
        assert theta == approx(names["glow_theta"], abs=0.1)
