import numpy as np
import pytest
from pytest import approx

from lsq_helpers import analyse, fit
from lsq_helpers.analysis import AnalysisError
from lsq_helpers.data import load_dataset


def test_the_score_is_that_of_a_fit_on_the_other_rows(table):
    result = analyse(table, "y", "x")
    score = result.test()
    train, test = table.drop(score.rows), table.loc[score.rows]
    assert len(test) == 16 and "RMSE" not in str(result)
    assert score.rmse**2 == approx(fit(train.x, train.y).evaluate(test.x, test.y))
    assert score.benchmark**2 == approx(np.mean((test.y - train.y.mean()) ** 2))


def test_the_split_stays_when_a_feature_brings_gaps(table):
    table.loc[:9, "z"] = np.nan
    before, after = (analyse(table, "y", features).test().rows for features in ("x", ["x", "z"]))
    assert after == [row for row in before if row > 9]


def test_held_out_rows_have_no_say_in_the_report(table):
    before = analyse(table, "y", ["x", "z"], hold_out=True)
    table.loc[before.test().rows, "y"] = -999
    assert str(analyse(table, "y", ["x", "z"], hold_out=True)) == str(before)


def test_whole_groups_or_the_latest_times_are_held_out():
    firms = load_dataset("grunfeld").sample(frac=1, random_state=0)
    by_firm = firms.loc[analyse(firms, "invest", "value", group="firm").test().rows]
    assert by_firm.firm.value_counts().tolist() == [20, 20]
    by_year = analyse(firms, "invest", "value", group="firm", time="year").test().rows
    assert set(firms.year[by_year]) == {1951, 1952, 1953, 1954}
    with pytest.raises(AnalysisError, match=r'group="firm"\).test\(\)'):
        analyse(firms, "invest", "value").test()
