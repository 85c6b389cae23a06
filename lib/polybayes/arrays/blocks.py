"""Work through long arrays in blocks of rows that stay in the processor's cache."""

import numpy as np

from polybayes.arrays.types import Floats

BLOCK_NUMBERS = 50_000
MIN_BLOCK_ROWS = 1_024  # so that wide blocks still make efficient matrix products
MAX_BLOCK_NUMBERS = 2_000_000


def blocks(rows: int, width: int) -> list[slice]:
    """Cut `rows` rows into slices, given how many numbers the work keeps for each row."""
    step = max(BLOCK_NUMBERS // width, min(MIN_BLOCK_ROWS, MAX_BLOCK_NUMBERS // width), 1)
    return [slice(start, start + step) for start in range(0, rows, step)]


def typical_row(X: Floats) -> Floats:
    """A point near the mean of the rows, to subtract before squares are summed.

    In a constant column it is that constant exactly, so the column becomes exactly zero.
    """
    sample = X[:: len(X) // 256 + 1].astype(np.float64)
    return np.asarray(sample[0] + (sample - sample[0]).sum(axis=0) / len(sample))


def deviations(X: Floats, centre: Floats) -> Floats:
    """X - centre with samples as columns, (D, n), laid out so that NumPy's loops are long."""
    return np.subtract(X.T, centre[:, None], order="C" if len(centre) < 24 else "K")
