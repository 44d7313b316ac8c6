"""Cautions about rows that depend on each other."""

from typing import Any

from lsq_helpers.analysis.call import swapped
from lsq_helpers.analysis.checks.caution import Caution
from lsq_helpers.analysis.model.blocking import ENOUGH_GROUPS
from lsq_helpers.analysis.model.kinds import is_amount
from lsq_helpers.analysis.model.study import Study
from lsq_helpers.analysis.terms import as_term, category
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
    call, groups, stretches = study.call, study.blocking.groups, study.blocking.stretches
    found, sentences = [], []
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
        found.append(Caution(" ".join(sentences), naming_blocks(study)))

    few = study.blocking.few_groups
    message = _(
        "The misses differ with {name}, whose groups are too few for the intervals to allow for "
        "them. To compare rows with the same {name}, make it a feature:"
    )
    if groups and groups.count < ENOUGH_GROUPS:
        few = groups
        message = _(
            "{name} has only {count} groups, so the intervals are wide and rough. To compare "
            "rows with the same {name}, make it a feature instead:"
        )
    if few and few.column is not None:
        coded = is_amount(study.cases.table[few.column])
        feature = category(few.column) if coded else as_term(few.column, "features")
        code = call.code(features=swapped(call.features, feature), group=None)
        found.append(Caution(message.format(name=few.column, count=few.count), code))
    return found
