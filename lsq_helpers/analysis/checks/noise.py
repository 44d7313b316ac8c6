"""Cautions about rows that depend on each other."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.analysis.call import swapped
from lsq_helpers.analysis.checks.caution import Caution
from lsq_helpers.analysis.model.blocking import ENOUGH_GROUPS, Blocks, can_be_feature
from lsq_helpers.analysis.model.kinds import is_text
from lsq_helpers.analysis.model.study import Study
from lsq_helpers.analysis.report.quantities import moved_estimates
from lsq_helpers.analysis.terms import as_term, category, literal
from lsq_helpers.language import _


def naming_blocks(study: Study) -> str:
    """Return the call that names the groups and the order that were found, if any were."""
    call, groups, stretches = study.call, study.blocking.groups, study.blocking.stretches
    changes: dict[str, Any] = {}
    if groups and not groups.given:
        changes["group"] = groups.column
    if stretches and not stretches.given:
        changes["time"] = stretches.column
        if stretches.column is None:
            name = "order"
            while name in study.cases.table.columns:
                name += "_"
            numbered = f"{call.table}.assign({name}=range({len(study.cases.table)}))"
            changes |= {"table": numbered, "time": name}
    return call.code(**changes) if changes else ""


def cautions(study: Study) -> list[Caution]:
    return [*_few_groups(study), *_found_blocks(study)]


def _found_blocks(study: Study) -> Iterator[Caution]:
    groups, stretches, sentences = study.blocking.groups, study.blocking.stretches, []
    if groups and not groups.given:
        message = _("Rows with the same {name} miss the fit alike, so they are not independent.")
        sentences.append(message.format(name=groups.column))
    if stretches and not stretches.given:
        if stretches.column is None:
            message = _("Neighbouring rows miss the fit alike, so they are not independent.")
        else:
            message = _("Rows close in {name} miss the fit alike, so they are not independent.")
        sentences.append(message.format(name=stretches.column))
    if sentences:
        sentences.append(_("The intervals allow for that. To say so yourself, type:"))
        yield Caution(" ".join(sentences), naming_blocks(study))


def _few_groups(study: Study) -> Iterator[Caution]:
    call, groups, few = study.call, study.blocking.groups, study.blocking.few_groups
    if groups and groups.count < ENOUGH_GROUPS:
        message = _("{name} has only {count} groups, so the intervals are wide and rough.")
        words = message.format(name=groups.column, count=groups.count)
        if groups.column in call.columns:
            advice = _("It is a feature too, which may be enough. Type:")
            yield Caution(f"{words} {advice}", call.code(group=None))
        elif can_be_feature(study.solved, groups):
            yield _as_feature(study, groups, words)
        else:
            advice = _("It cannot be a feature beside these, so only more groups would help.")
            counting = _("To count their rows, type:")
            code = f"{call.table}[{literal(groups.column)}].value_counts()"
            yield Caution(f"{words} {advice} {counting}", code)
    if few:
        message = _("The misses differ with {name}, which the fit and its intervals leave out.")
        yield _as_feature(study, few, message.format(name=few.column))


def _as_feature(study: Study, groups: Blocks, words: str) -> Caution:
    call, solved, name = study.call, study.solved, as_term(groups.column, "group").factor.column
    sentences = [words]
    if study.simple_terms() and groups.count < ENOUGH_GROUPS:  # More means gaps in the column.
        # The fit within the groups, from what is left of each column about its group's mean.
        columns = pd.DataFrame(np.column_stack([solved.Q[:, :-1], solved.y]))
        within = (columns - columns.groupby(groups.codes).transform("mean")).to_numpy()
        coef = solved.back[:-1, :-1] @ np.linalg.lstsq(within[:, :-1], within[:, -1])[0]
        sentences += moved_estimates(
            study,
            coef,
            _("With it as a feature, the estimate for {term} goes from {before} to {after}."),
        )[:1]
    message = _("If your question is about rows with the same {name}, make it a feature:")
    feature = as_term(name, "features") if is_text(study.cases.table[name]) else category(name)
    code = call.code(features=swapped(call.features, feature), group=None)
    return Caution(" ".join([*sentences, message.format(name=name)]), code)
