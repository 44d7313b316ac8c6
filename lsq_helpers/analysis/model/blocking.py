"""Which rows belong together: as the caller says, or as the residuals show."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc, ndtr

from lsq_helpers.analysis.call import Call
from lsq_helpers.analysis.errors import AnalysisError
from lsq_helpers.analysis.model import kinds
from lsq_helpers.analysis.model.cases import Cases
from lsq_helpers.analysis.model.solved import Solved, new_directions
from lsq_helpers.analysis.terms import Name, literal
from lsq_helpers.language import _

STRETCHES = 8
ENOUGH_GROUPS = 8
FALSE_GROUPS, FALSE_RUNS = 0.04, 0.015  # how often independent rows may be taken for each


@dataclass
class Blocks:
    column: Name | None  # None is the order of the rows
    codes: np.ndarray  # each row's block, from 0
    given: bool = False

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


@dataclass
class Blocking:
    groups: Blocks | None = None
    stretches: Blocks | None = None
    few_groups: Blocks | None = None  # too few to leave out one at a time

    @property
    def codes(self) -> list[np.ndarray]:
        return [blocks.codes for blocks in (self.groups, self.stretches) if blocks]


def find_blocking(solved: Solved, call: Call) -> Blocking:
    cases, blocking = solved.cases, Blocking()
    if call.time is not None:
        times = kinds.amounts(cases.used[call.time])[cases.kept]
        blocking.stretches = _given(call.time, _stretches(times), "time")
    if call.group is not None:
        groups = pd.factorize(cases.used[call.group].iloc[cases.kept])[0]
        blocking.groups = _given(call.group, groups, "group")
    elif not solved.exact:
        groups, few = _find_groups(solved)
        if few and not can_be_feature(solved, few):  # so leaving them out is all that can be done
            groups, few = groups or few, None
        stretches = blocking.stretches or _find_runs(solved, call, groups)
        if groups and stretches and _nearly_within(groups, stretches):
            groups = None
        return Blocking(groups, stretches, few)
    return blocking


def can_be_feature(solved: Solved, groups: Blocks) -> bool:
    """Whether a few groups could be told apart from the features, as more of them."""
    dummies = groups.codes[:, None] == np.arange(1, min(groups.count, ENOUGH_GROUPS))
    count = dummies.shape[1]
    return (
        count + 2 <= solved.freedom
        and new_directions(solved.Q, dummies, solved.cases).shape[1] == count
    )


def _nearly_within(groups: Blocks, stretches: Blocks) -> bool:
    """Whether the groups are only shorter stretches, as the years of a monthly series are."""
    overlaps = np.count_nonzero(np.bincount(groups.codes * stretches.count + stretches.codes))
    return groups.count > stretches.count and int(overlaps) < groups.count + stretches.count


def _given(column: Name, codes: np.ndarray, setting: str) -> Blocks:
    if codes.max() == 0:
        message = _("{setting} names {name}, which is the same in every complete row.")
        raise AnalysisError(message.format(setting=setting, name=literal(column)))
    return Blocks(column, codes, given=True)


def _stretches(times: np.ndarray) -> np.ndarray:
    """Cut the distinct times into stretches, as `np.array_split` does."""
    distinct = np.unique(times)
    parts = np.array_split(distinct, min(STRETCHES, len(distinct)))
    return np.searchsorted([part[0] for part in parts[1:]], times, side="right")


def _other_columns(cases: Cases) -> Iterator[tuple[Name, pd.Series]]:
    single = ~cases.table.columns.duplicated(keep=False)
    for name in cases.table.columns[single]:
        if name not in cases.used and isinstance(name, Name):
            column = kinds.column_of(cases.table, name, "table", [])
            yield name, column if len(cases) == len(column) else column.iloc[cases.kept]


def _find_groups(solved: Solved) -> tuple[Blocks | None, Blocks | None]:
    """Return the columns whose groups' residuals differ most: of many groups, and of few."""
    tested = []
    for name, column in _other_columns(solved.cases):
        if column.dtype.kind == "f" and (column.iloc[:100] % 1 > 0).any():
            continue  # a measurement
        try:
            codes = pd.factorize(column)[0]
        except TypeError:  # cells that hold lists
            continue
        labelled = codes.max() + 1
        gaps = codes < 0
        codes[gaps] = labelled + np.arange(gaps.sum())  # A row with no label stands alone.
        sizes, residuals = np.bincount(codes), solved.residuals
        n, count, many = len(codes), len(sizes), labelled >= ENOUGH_GROUPS
        if labelled < 2 or count > min(0.8 * n, n - 4) or (many and sizes.max() > n / 2):
            continue
        if many and _made_from_target(solved, codes, sizes):
            continue
        if many and kinds.is_amount(column):  # A trend in an amount, such as age, makes no groups.
            x = kinds.amounts(column)
            trend = new_directions(solved.Q, np.where(np.isfinite(x), x, 0)[:, None], solved.cases)
            residuals = residuals - trend @ (trend.T @ residuals)
        between = (np.bincount(codes, residuals) ** 2 / sizes).sum()
        within = max(residuals @ residuals - between, 1e-12 * solved.squares)
        ratio = between / (count - 1) / (within / (n - count))
        matters = ratio > 1.2 if many else between > 0.02 * solved.squares
        chance = fdtrc(count - 1, n - count, ratio) if matters else 1
        if many and kinds.is_amount(column) and _is_heaped(column):
            chance *= 100  # Probably a measurement, so it takes far stronger evidence.
        tested.append((ratio, chance, many, Blocks(name, codes)))
    found: dict[bool, Blocks] = {}
    for _ratio, chance, many, blocks in sorted(tested, key=lambda test: -test[0]):
        if chance < FALSE_GROUPS / len(tested):
            found.setdefault(many, blocks)
    return found.get(True), found.get(False)


def _made_from_target(solved: Solved, codes: np.ndarray, sizes: np.ndarray) -> bool:
    """Whether the groups are bands of the target, in which it varies less than its misses do."""
    target, misses = (
        np.var(values - (np.bincount(codes, values) / sizes)[codes])
        for values in (solved.y, solved.misses)
    )
    if target > 0.7 * misses - 1e-9 * solved.misses.var():
        return False
    return bool(np.count_nonzero(np.diff(codes[np.argsort(solved.y)])) < 1.1 * len(sizes))


def _is_heaped(column: pd.Series) -> bool:
    """Whether the middle values are much the commonest, as in measurements but not in labels."""
    counts = column.value_counts().sort_index().to_numpy()
    quarter = len(counts) // 4
    return bool(counts[quarter:-quarter].sum() > 0.75 * counts.sum())


def _find_runs(solved: Solved, call: Call, groups: Blocks | None) -> Blocks | None:
    """Return stretches of the first order in which neighbours' residuals are alike."""
    cases = solved.cases
    features = [(name, cases.used[name].iloc[cases.kept]) for name in call.columns]
    orders: list[tuple[Name | None, np.ndarray]] = [
        (name, kinds.amounts(column))
        for name, column in [*_other_columns(cases), *features]
        if _is_clock(column)
    ]
    steps = np.diff(solved.y)
    by_target = steps.min() >= 0 or steps.max() <= 0  # Sorting by the target makes false runs.
    if not by_target and not any((np.diff(times) >= 0).all() for _name, times in orders):
        orders.append((None, np.arange(len(cases))))
    for name, times in orders:
        order = slice(None) if name is None else np.argsort(times, kind="stable")
        # Neighbours in one group are already allowed for.
        apart = np.diff(groups.codes[order]) != 0 if groups else slice(None)
        limit = FALSE_RUNS / len(orders)
        likeness, chance = _runs(solved.residuals[order], apart)
        if chance < limit and _runs_matter(likeness, solved.Q[order]):
            if _runs(_without_bends(solved, call)[order], apart)[1] < 2 * limit:
                return Blocks(name, _stretches(times))
    return None


def _is_clock(column: pd.Series) -> bool:
    """Whether the column holds dates, or different numbers in even steps."""
    if column.dtype.kind not in "iufM" or len(column) < 2 * STRETCHES:
        return False
    if column.dtype.kind == "M":
        return not column.hasnans and column.nunique() >= STRETCHES
    x = kinds.amounts(column)
    if not np.isfinite(x).all() or np.ptp(x) > 4.2 * x[:: 1 + len(x) // 5000].std():
        return False  # Even steps span 3.5 standard deviations, so there is no need to sort.
    steps = np.diff(np.sort(x))
    return steps.min() > 0 and np.mean(abs(steps / np.median(steps) - 1) < 0.15) > 0.7


def _runs(residuals: np.ndarray, pairs: np.ndarray | slice) -> tuple[float, float]:
    """Return the correlation of neighbours, and the chance of one so high in independent rows."""
    products = (residuals[1:] * residuals[:-1])[pairs] / residuals.var()
    return products.mean(), ndtr(-products.sum() / (np.linalg.norm(products) or 1))


def _runs_matter(likeness: float, Q: np.ndarray) -> bool:
    """Mild runs mislead only where a feature runs too: the two correlations multiply."""
    of_features = np.einsum("ij,ij->j", Q[1:, :-1], Q[:-1, :-1]).max()
    return likeness > 0.4 or likeness * of_features > 0.1


def _without_bends(solved: Solved, call: Call) -> np.ndarray:
    """A missed bend also makes runs, in rows sorted by its feature, but has another cure."""
    cases, probes = solved.cases, []
    for x in (cases.values[name] for name in call.columns if not cases.has_labels(name)):
        z = (x - x.mean()) / x.std()
        probes += [z * z, z * z * z] + ([np.log(x)] if x.min() > 0 else [])
    if not 0 < len(probes) < solved.freedom / 4:
        return solved.residuals
    bends = new_directions(solved.Q, np.array(probes).T, cases)
    return solved.residuals - bends @ (bends.T @ solved.residuals)
