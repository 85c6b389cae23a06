"""Speed machinery: work through long arrays in blocks of rows that stay in the cache."""

from collections.abc import Iterator

import numpy as np

from polybayes.arrays.types import Floats, Indices

BLOCK_NUMBERS = 160_000
MIN_BLOCK_ROWS = 4_096  # NumPy broadcasts along shorter rows several times more slowly
MAX_BLOCK_NUMBERS = 600_000


def blocks(rows: int, width: int) -> list[slice]:
    """Cut `rows` rows into slices, given how many numbers the work keeps for each row."""
    step = max(BLOCK_NUMBERS // width, min(MIN_BLOCK_ROWS, MAX_BLOCK_NUMBERS // width), 256)
    return [slice(start, start + step) for start in range(0, rows, step)]


def typical_row(X: Floats) -> Floats:
    """A point near the mean of the rows, to subtract before squares are summed.

    In a constant column it is that constant exactly, so the column becomes exactly zero.
    """
    first, sample = X[0].astype(np.float64), X[:: len(X) // 256 + 1]
    return np.asarray(first + np.add.reduce(sample - first) / len(sample))


def centred(
    X: Floats, centre: Floats, rows: Indices | None = None
) -> Iterator[tuple[slice, Floats]]:
    """X - centre, or X[rows] - centre, in float64 blocks, each with its place in the whole."""
    parts = blocks(len(X if rows is None else rows), 2 * len(centre))
    by_rows = X.flags.c_contiguous
    # Subtracting an array of the same shape is one long loop, where broadcasting is one a row.
    tiled = len(parts) > 1 and by_rows and len(centre) > 1
    centres = np.tile(centre, (parts[0].stop, 1)) if tiled else centre[None]
    for part in parts:
        if rows is None:
            block = X[part]
        else:  # `take` is the faster, but it would first copy all of any other layout
            block = X.take(rows[part], axis=0) if by_rows else X[rows[part]]
        yield part, block - centres[: len(block)]
