import numpy as np
import pytest
from pytest import approx
from scipy.special import fdtrc, stdtrit
from statsmodels.formula.api import ols

from lsq_helpers.exercises import check


@pytest.fixture
def run(run_lesson):
    return run_lesson("17")


@pytest.fixture
def names(run):
    return run.names["clustered-fit"]


def test_the_product_columns_give_the_drawn_lines_and_the_report(run, names):
    drawn = run.figures["species-figure"].axes[0].lines[1::2]
    slopes = [np.polyfit(*line.get_data(), 1)[0] for line in drawn]
    coef = names["lines"].coef
    assert slopes == approx(coef[0] + np.array([0, coef[3], coef[4]]))
    chinstrap, gentoo = names["report"].estimates.tail(2).itertuples()
    assert [chinstrap.estimate, gentoo.estimate] == approx(coef[3:])
    assert chinstrap.low < 0 < chinstrap.high and gentoo.low > 0


def test_the_sliders_reach_the_second_group(run):
    sliders = run.explorers["explorer"].sliders
    assert 3 in sliders["lift"] and 2 in sliders["tilt"]


def test_a_difference_has_the_error_that_another_baseline_gives(names):
    other, V = names["other"], names["V"]
    assert [names["difference"], names["error"]] == approx([other.coef[4], other.stderr[4]])
    assert V[3, 4] == approx(V[0, 0]), "What the extra slopes share is the baseline's variance."


def test_f_and_its_simulated_p_value_agree_with_statsmodels(names):
    large = ols("body_mass_g ~ flipper_length_mm + species + island", names["penguins"]).fit()
    f, p, _ = large.compare_f_test(names["small_model"])
    assert names["island_f"] == approx(f)
    assert np.mean(names["by_luck"] >= f) == approx(p, abs=0.04)
    assert names["by_luck"].mean() == approx(1, abs=0.1)


def test_f_gives_the_known_value_for_species_by_sex(names):
    birds = names["penguins"].dropna(subset="sex")
    small, large = (
        ols(f"body_mass_g ~ flipper_length_mm + species {sign} sex", birds) for sign in "+*"
    )
    f = names["f_ratio"](small.exog[:, 1:], large.exog[:, 1:], large.endog)
    assert f == approx(10.538, abs=5e-4)


def test_each_twin_seems_useless_and_together_they_matter(names):
    twins, both, alone = names["twins"], names["both"], names["alone"]
    assert (np.abs(twins.coef) < 2 * twins.stderr[:2]).all()
    assert alone.coef[0] == approx(40, abs=8) and alone.stderr[0] < twins.stderr[0] / 10
    assert fdtrc(2, 27, names["f_ratio"](both[:, :0], both, names["twin_mass"])) < 1e-4


def test_the_within_slope_and_its_interval_are_those_of_the_dummies(names):
    x, y = names["capital_within"], names["invest_within"]
    estimate, _, high = names["fixed"].estimates.loc["capital"]
    assert names["slope_of"](x, y) == approx(estimate)
    assert stdtrit(10, 0.975) * names["block_error"](x, y, names["firm"]) == approx(high - estimate)


def test_the_three_errors_of_the_usual_model(names):
    ends = names["ends"]
    errors = [
        names["model"].fit().bse["capital"],
        names["clustered"].bse["capital"],
        (ends["high"] - ends["estimate"]) / stdtrit(10, 0.975),
    ]
    assert errors == approx([0.0242, 0.0855, 0.1465], abs=5e-5)


@pytest.mark.parametrize(
    "working, words",
    [
        ("slope_of(within(market_value, firm), within(invest, firm))", "Correct"),
        ("slope_of(market_value, invest)", "pooled"),
        ("slope_of(market_value - within(market_value, firm), invest)", "between"),
        ("slope_of(capital_within, invest_within)", "on capital"),
        ("slope_of(invest_within, within(market_value, firm))", "swapped"),
        ("slope_of(market_value, invest_within)", "market_value too"),
    ],
)
def test_working_on_the_firms_gets_its_verdict(run, working, words):
    answer = eval(working, run.names["firm-slopes"])
    assert words in check("within_slope_of_value", answer).message


def test_two_firms_are_above_the_pooled_line_in_every_year(names):
    residuals = names["fit"](names["capital"], names["invest"]).residuals
    above = {firm for firm in names["firm"] if (residuals[names["firm"] == firm] > 0).all()}
    assert above == {"General Motors", "US Steel"}
