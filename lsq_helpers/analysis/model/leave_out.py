"""Intervals from leaving out one block of rows at a time (the jackknife), with no refitting."""

import numpy as np
from scipy.special import stdtrit

TINY = 1e-8


class LeaveOut:
    """How a fit moves as each block is left out. `blocks` numbers them; None means single rows."""

    def __init__(self, Q: np.ndarray, residuals: np.ndarray, blocks: np.ndarray | None) -> None:
        leverage = np.einsum("ij,ij->i", Q, Q)
        if blocks is None:
            alone = leverage > 1 - TINY
            moves = Q * (residuals / np.where(alone, np.inf, 1 - leverage))[:, None]
            self._lost = Q[alone]
        else:
            moves, self._lost = _block_moves(Q, residuals, blocks, leverage)
        self.count = len(moves)
        self._covariance = moves.T @ moves * (self.count - 1) / self.count

    def margins(self, directions: np.ndarray, level: float = 0.95) -> np.ndarray:
        """Return the interval's half-width along each direction; NaN if one block settles it."""
        variances = np.maximum(((directions @ self._covariance) * directions).sum(axis=1), 0)
        lost = np.linalg.norm(directions @ self._lost.T, axis=1)
        variances[lost > 1e-5 * np.linalg.norm(directions, axis=1)] = np.nan
        return stdtrit(self.count - 1, (1 + level) / 2) * np.sqrt(variances)


class Intervals:
    """Margins that allow for groups, for stretches of time, for both, or for neither."""

    def __init__(self, Q: np.ndarray, residuals: np.ndarray, blockings: list[np.ndarray]) -> None:
        ways = [LeaveOut(Q, residuals, blocks) for blocks in blockings]
        self._ways = ways or [LeaveOut(Q, residuals, None)]
        if len(blockings) == 2:
            first, second = blockings
            self._ways.append(LeaveOut(Q, residuals, first * (second.max() + 1) + second))

    def margins(self, directions: np.ndarray, level: float = 0.95) -> np.ndarray:
        margins = [way.margins(directions, level) for way in self._ways]
        if len(margins) == 1:
            return margins[0]
        first, second, shared = np.square(margins)  # Both ways count what they share.
        return np.sqrt(np.maximum(first + second - shared, np.maximum(first, second)))


def _block_moves(
    Q: np.ndarray, residuals: np.ndarray, blocks: np.ndarray, leverage: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return each block's move, (I - Q'Q)⁻¹ Q'r over its rows, and the directions that are lost."""
    p = Q.shape[1]
    sizes = np.bincount(blocks)
    # NumPy sorts 16-bit numbers in linear time.
    order = np.argsort(blocks.astype(np.min_scalar_type(len(sizes))), kind="stable")
    starts = np.cumsum(sizes) - sizes
    # Only a block whose leverages add up to 1 can settle a direction alone, and few can do that.
    heavy = np.bincount(blocks, leverage) > 0.99
    moves, lost = [], [np.empty((0, p))]
    for block in np.flatnonzero(heavy):
        rows = order[starts[block] : starts[block] + sizes[block]]
        q = Q.T.take(rows, axis=1)
        shares, turns = np.linalg.eigh(np.eye(p) - q @ q.T)
        left = turns[:, shares > TINY]
        move = left @ (left.T @ (q @ residuals[rows]) / shares[shares > TINY])
        moves.append(move[None])
        lost.append(turns[:, shares <= TINY].T)
    for size in np.unique(sizes[~heavy & (sizes > 0)]):  # Blocks of one size are solved together.
        rows = order[starts[~heavy & (sizes == size)][:, None] + np.arange(size)]
        qt, r = Q.T.take(rows, axis=1).transpose(1, 0, 2), residuals[rows][..., None]
        if size < p:  # the same answer from the smaller system
            moves.append((qt @ np.linalg.solve(np.eye(size) - qt.mT @ qt, r))[..., 0])
        else:
            moves.append(np.linalg.solve(np.eye(p) - qt @ qt.mT, qt @ r)[..., 0])
    return np.concatenate(moves), np.concatenate(lost)
