"""Run the checks in an order in which one fault is not mistaken for another."""

from dataclasses import dataclass, field

import numpy as np

from lsq_helpers.analysis.checks import noise, odd_rows, shape, support
from lsq_helpers.analysis.checks.caution import Caution
from lsq_helpers.analysis.model.study import Study
from lsq_helpers.analysis.terms import Name


@dataclass
class Review:
    cautions: list[Caution]
    odd: np.ndarray  # the rows that a caution names
    bent: set[Name] = field(default_factory=set)  # features that no one slope describes
    spoilt: bool = False  # by codes for gaps


def review(study: Study) -> Review:
    if study.solved.exact:
        return Review([support.exact_fit(study)], np.empty(0, int))
    coded, codes = (np.empty(0, int), []) if study.call.gaps == [] else odd_rows.codes(study)
    if codes and study.call.gaps is None:  # Any other check would only find the codes again.
        return Review(codes, coded, spoilt=True)
    odd = odd_rows.decisive(study.solved)
    trials = shape.Trials(study, odd)
    changes = trials.changes()
    if changes and len(odd):  # Rows may look odd only because the shape is wrong.
        odd = np.intersect1d(odd, odd_rows.decisive(trials.mended(changes)))
    cautions = [
        *codes,
        *odd_rows.describe(study, odd),
        *(change.caution for change in changes),
        *trials.logarithm(changes),
        *noise.cautions(study),
        *support.cautions(study),
    ]
    return Review(
        cautions, np.union1d(coded, odd), {name for change in changes for name in change.bent}
    )
