"""The two passes over a large table: its Gram matrix, and its residuals for given parameters.

Both stream B = [ones, X - centre, y - centre] through the processor's cache, and never copy it
whole. NaN, infinity and overflow all surface in the sums, so they need no pass of their own.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lsq_helpers.fitting.arithmetic.lengths import exponent_of
from lsq_helpers.fitting.arithmetic.qr import invert_triangle
from lsq_helpers.fitting.inputs.problem import Problem, Table, row_blocks

# Smaller problems get every digit from QR in a few milliseconds.
FEWEST_VALUES = 50_000
# Short sums stay in the fastest cache and round less, and BLAS wakes no threads for them.
CHUNK, SHORT_CHUNK = 1024, 128
# Up to this many columns, dot products beat BLAS's matrix routines,
NARROW = 9
# X is worth turning so that each column's values lie together,
MOST_COLUMNS_TO_TURN = 12
# and a second thread can cost more than it saves.
MIDDLING = 58
# Working in panels of columns skips most of the lower triangle and needs no second d × d array.
PANEL = 128


@dataclass(frozen=True)
class Gram:
    """The normal equations, in columns of length 1. The ones come first if they are used."""

    centre: np.ndarray  # Of each column of [X, y], like the next two.
    offset: np.ndarray  # The mean minus the centre.
    spread: np.ndarray  # The root mean square about the centre.
    total_weight: float
    lengths: np.ndarray  # Of the design's columns, ridge included.
    moments: np.ndarray  # The design's products with y.
    factor: np.ndarray  # An upper triangle F, with F F.T the inverse of the Gram matrix.
    inflation: float  # The most that this inverse stretches a vector.

    @classmethod
    def of(cls, data: Problem) -> "Gram | None":
        """Return None for data that are small, not finite, extreme or nearly dependent."""
        n, d, intercept, ridge = data.X.n, data.X.d, data.intercept, data.ridge
        if n * (d + 1) < FEWEST_VALUES or n <= d or not data.fits_float64:
            return None
        centre = _rough_centre(data) if intercept else np.zeros(d + 1)
        gram = _gram_matrix(data, centre)
        offset, square = gram[0, 1:] / gram[0, 0], gram.diagonal()[1:] / gram[0, 0]
        if intercept and (offset**2 > 0.9 * square).any():  # The few rows were not typical.
            centre = _round_centre(centre + offset, np.sqrt(np.abs(square - offset**2)))
            gram = _gram_matrix(data, centre)

        total_weight, squares = float(gram[0, 0]), gram.diagonal()
        offset, spread = gram[0, 1:] / total_weight, np.sqrt(squares[1:] / total_weight)
        if not (1e-200 < squares.min() and squares.max() < 1e200 and spread.min() > 1e-100):
            return None
        used = slice(0 if intercept else 1, -1)
        lengths = np.sqrt(squares + np.append(0.0, np.full(d + 1, ridge)))[used]
        moments, factor = gram[used, -1] / lengths, gram[used, used]
        factor /= lengths
        factor /= lengths[:, None]
        np.fill_diagonal(factor, 1.0)  # The lengths include the ridge penalty, so this adds it.
        try:
            _factor_in_place(factor)
        except np.linalg.LinAlgError:
            return None
        inflation = _largest_stretch(factor) ** 2
        # Columns that are dependent but for the rounding of their values need a closer look.
        rounding = data.X.precision * np.hypot(centre / spread, 1)[:-1]
        if not rounding.max() ** 2 * inflation < 1e-4:
            return None
        return cls(centre, offset, spread, total_weight, lengths, moments, factor, inflation)

    @property
    def y_length(self) -> float:
        return float(self.spread[-1] * self.total_weight**0.5)

    def solve(self, right_side: np.ndarray) -> np.ndarray:
        return self.factor @ (right_side @ self.factor)

    def measure(
        self, data: Problem, parameters: np.ndarray, residuals: np.ndarray
    ) -> tuple[np.ndarray, float]:
        """Fill in the residuals r. Return the design's products with W r, and r's length."""
        used = slice(-1 - len(parameters), -1)
        mix, sums = np.zeros(data.X.d + 2), []
        mix[used], mix[-1] = -parameters / self.lengths, 1
        for rows, block in _shifted_blocks(data, self.centre):
            block[-1] = r = np.matmul(mix, block, out=residuals[rows])
            sums += _short_sums(block, r if data.weights is None else r * data.weights[rows])
        # NumPy adds in pairs, which rounds far less, only along values that lie together.
        totals = np.asfortranarray(np.vstack(sums)).sum(axis=0)
        return totals[used] / self.lengths, float(np.sqrt(totals[-1]))

    def residuals(self, data: Problem, parameters: np.ndarray, residuals: np.ndarray) -> float:
        """Do less than `measure`, from the data as they are: fill in r and return its length."""
        d = data.X.d
        theta = parameters / self.lengths
        coef = theta[-d:]
        intercept = theta[:-d].sum() + self.centre[-1] - coef @ self.centre[:-1]
        square = 0.0
        for rows in _cached_rows(data.X):
            r, x = residuals[rows], data.X.rows(rows)
            if d == 1:  # BLAS is slow with a single column.
                np.multiply(x[:, 0], coef, out=r)
            else:
                np.matmul(x, coef, out=r)
            r += intercept
            np.subtract(data.y.rows(rows)[:, 0], r, out=r)
            weighted = r if data.weights is None else r * data.weights[rows]
            square += np.vecdot(_in_chunks(r[None]), _in_chunks(weighted[None])).sum()
        return float(np.sqrt(square))


def _rough_centre(data: Problem) -> np.ndarray:
    """Guess the mean of each column of [X, y] from a few rows."""
    count = min(max(2**13 // data.X.d, 64), 256)
    rows = slice(None, None, data.X.n // count | 1)
    sample = np.hstack([data.X.rows(rows), data.y.rows(rows)])
    offsets = sample - sample[0]
    mean = offsets.mean(axis=0)
    return _round_centre(sample[0] + mean, np.abs(offsets - mean).mean(axis=0))


def _round_centre(mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Round means to a few bits of the spread, so that taking them away is exact or not needed."""
    if (np.abs(mean) <= spread / 2)[:-1].all():
        mean = np.append(np.zeros(len(mean) - 1), mean[-1])
    step = np.ldexp(1.0, exponent_of(spread / 16))
    return np.where(spread > 0, np.rint(mean / step) * step, mean)


def _cached_rows(X: Table) -> list[slice]:
    """Cut X into blocks that are small beside it, yet tall enough for BLAS to reach full speed.

    Each is a whole number of chunks, or less than one.
    """
    size = max(min(max(2**17 // (X.d + 3), CHUNK), X.n // 8), 256)
    if size < CHUNK:
        return row_blocks(X.n, size)
    whole = X.n - X.n % CHUNK
    return row_blocks(whole, size - size % CHUNK) + [slice(whole, X.n)] * (whole < X.n)


def _shifted_blocks(data: Problem, centre: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    """Yield rows, and those rows of [ones, X - centre, y - centre] transposed.

    Every block is the same array, which the caller may overwrite but for the ones.
    """
    X, blocks, first = data.X, _cached_rows(data.X), data.X.parts[0]
    size = blocks[0].stop
    by_row = first.shape[1] > MOST_COLUMNS_TO_TURN and abs(first.strides[1]) < abs(first.strides[0])
    # The padding keeps columns from lying a power of two apart, where they share cache slots.
    buffer = np.empty((size, X.d + 2)).T if by_row else np.empty((X.d + 2, size + 8))
    buffer[0] = 1
    for rows in blocks:
        block = buffer[:, : rows.stop - rows.start]
        x = block[1:-1]
        source = first[rows].T
        if len(X.parts) > 1:
            source = np.concatenate([part[rows] for part in X.parts], axis=1, out=x.T).T
        np.subtract(source, centre[:-1, None], out=x, order="F" if by_row else "C")
        np.subtract(data.y.parts[0][rows, 0], centre[-1:], out=block[-1])
        yield rows, block


def _in_chunks(block: np.ndarray, length: int = CHUNK) -> np.ndarray:
    """View a block of shape (columns, rows) as (chunks, columns, rows of a chunk)."""
    chunks = 1 if block.shape[1] % length else block.shape[1] // length
    return block.reshape(len(block), chunks, -1).transpose(1, 0, 2)


def _short_sums(block: np.ndarray, vector: np.ndarray) -> list[np.ndarray]:
    """Return rows that add up to block @ vector, each from at most a short chunk of it."""
    whole = len(vector) - len(vector) % SHORT_CHUNK
    chunks = block[:, :whole].reshape(len(block), -1, SHORT_CHUNK).transpose(1, 0, 2)
    sums = chunks @ vector[:whole].reshape(-1, SHORT_CHUNK, 1)
    return [sums[..., 0], block[:, whole:] @ vector[whole:]]


def _gram_matrix(data: Problem, centre: np.ndarray) -> np.ndarray:
    """Return B.T W B, of which only the upper triangle is filled in."""
    size = data.X.d + 2
    gram = np.zeros((size, size))
    for rows, block in _shifted_blocks(data, centre):
        weights = None if data.weights is None else data.weights[rows]
        (_add_narrow if size <= NARROW else _add_wide)(gram, block, weights)
    return gram


def _add_narrow(gram: np.ndarray, block: np.ndarray, weights: np.ndarray | None) -> None:
    chunks = _in_chunks(block)
    weight_chunks = None if weights is None else _in_chunks(weights[None])
    for j in range(len(gram)):
        column = chunks[:, j : j + 1]
        weighted = column if weight_chunks is None else column * weight_chunks
        gram[j, j:] += np.add.reduce(np.vecdot(weighted, chunks[:, j:]))


def _add_wide(gram: np.ndarray, block: np.ndarray, weights: np.ndarray | None) -> None:
    size = len(gram)
    if weights is not None:
        block *= np.sqrt(weights)  # The whole block scales twice as fast as a slice of it.
    if size <= PANEL:
        chunks = _in_chunks(block, SHORT_CHUNK if size <= MIDDLING else CHUNK)
        gram += np.add.reduce(chunks @ chunks.mT)
    else:
        for j in range(0, size, PANEL):
            gram[j : j + PANEL, j:] += block[j : j + PANEL] @ block[j:].T
    if weights is not None:
        block[0] = 1  # The next block shares these ones.


def _factor_in_place(gram: np.ndarray) -> None:
    """Overwrite a Gram matrix with the inverse of its upper Cholesky triangle, half by half."""
    if len(gram) <= 32:
        gram[:] = invert_triangle(np.linalg.cholesky(gram, upper=True))
        return
    half = len(gram) // 2
    top, across, bottom = gram[:half, :half], gram[:half, half:], gram[half:, half:]
    _factor_in_place(top)
    across[:] = top.T @ across
    bottom -= across.T @ across
    _factor_in_place(bottom)
    np.negative(top @ across @ bottom, out=across)
    gram[half:, :half] = 0


def _largest_stretch(factor: np.ndarray) -> float:
    """Estimate the largest singular value by power iteration, from the longest rows."""
    vectors = factor[np.argsort(np.vecdot(factor, factor))[-4:]]
    for _ in range(2):
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True) @ factor.T @ factor
    return float(np.sqrt(np.linalg.norm(vectors, axis=1).max()))
