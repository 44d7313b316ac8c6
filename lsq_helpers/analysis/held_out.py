"""One test of a model's predictions on rows that it was not fitted to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lsq_helpers.analysis.call import Call
from lsq_helpers.analysis.checks.noise import naming_blocks
from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.analysis.model import kinds
from lsq_helpers.analysis.model.cases import read_cases
from lsq_helpers.analysis.model.design import known_labels
from lsq_helpers.analysis.model.solved import Solved
from lsq_helpers.analysis.model.study import Study
from lsq_helpers.analysis.report.quantities import Units, rounded
from lsq_helpers.language import _


@dataclass(repr=False)
class HeldOut:
    """`rmse` and `benchmark` are in the target's units, and `rows` numbers the test rows."""

    rmse: float
    benchmark: float
    rows: list
    text: str

    def __repr__(self) -> str:
        return self.text


def held_out_rows(table: pd.DataFrame, call: Call) -> np.ndarray:
    """Mark a fifth of the times, groups or rows. The target and features have no say."""
    if call.time is not None:
        times = kinds.from_text(kinds.column_of(table, call.time, "time", []))
        codes, found = pd.factorize(times, sort=True)
        order = np.arange(len(found))[::-1]
    else:
        codes = np.arange(len(table))
        if call.group is not None:
            codes = pd.factorize(kinds.column_of(table, call.group, "group", []))[0]
        order = np.random.default_rng(161803).permutation(codes.max(initial=0) + 1)
    return np.isin(codes, order[: max(len(order) // 5, 1)])


def score(study: Study) -> HeldOut:
    call, table = study.call, study.cases.table
    if code := naming_blocks(study):
        message = _("These rows depend on each other, so a fair test needs this call: {code}")
        raise AnalysisError(message.format(code=code.splitlines()[-1] + ".test()"))
    marked = held_out_rows(table, call)
    solved = Solved(read_cases(table, call, ~marked), call.target, call.features)
    everything = read_cases(table, call)
    test = everything.take(np.flatnonzero(marked[everything.kept]))
    known = np.ones(len(test), bool)
    for name in filter(test.has_labels, call.columns):
        seen = solved.cases.values[name].categories
        known &= ~known_labels(pd.Series(test.values[name]), seen).isna()
    if not known.any():
        raise AnalysisError(_("No test row is complete and has labels that the other rows have."))
    test = test.take(known)
    values = solved.design.read(table.iloc[test.kept], call)
    target = study.target.column
    y, mean = test.values[target], solved.cases.values[target].mean()
    predicted = study.unlogged(solved.predict(solved.design.matrix(values)))
    rmse, benchmark = (float(np.sqrt(np.mean((y - guess) ** 2))) for guess in (predicted, mean))

    if call.time is not None:
        split = _("Held out: the latest fifth by {time}. Test rows: {count:,}.")
    elif call.group is not None:
        split = _("Held out: a fifth of the groups in {group}, each whole. Test rows: {count:,}.")
    else:
        split = _("Held out: a fifth of the rows, at random. Test rows: {count:,}.")
    units = Units(study)
    errors = [units.gap(target, rounded(e * units.scale(target))) for e in (rmse, benchmark)]
    lines = [
        split.format(time=call.time, group=call.group, count=len(test)),
        _(
            "The model misses them by {rmse} (RMSE). Always guessing the mean misses by {mean}."
        ).format(rmse=errors[0], mean=errors[1]),
    ]
    if not known.all():
        message = _("Test rows skipped, as no other row has their label: {count:,}.")
        lines.append(message.format(count=(~known).sum()))
    if not call.hold_out:
        lines.append(_("The report used these rows too. To keep them unseen, add hold_out=True."))
    return HeldOut(rmse, benchmark, test.numbers(np.arange(len(test))), "\n".join(lines))
