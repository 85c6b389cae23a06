"""The sums behind the maximum-likelihood mean and covariance, a block of rows at a time."""

from collections.abc import Iterator

import numpy as np

from polybayes.arrays.blocks import blocks, typical_row
from polybayes.arrays.types import Floats, Indices

FORMS = {"full": True, "diagonal": False, "spherical": False}  # whether it needs the whole matrix


def mean_and_scatter(X: Floats, rows: Indices | None, full: bool) -> tuple[Floats, Floats]:
    """mu = sum_n x_n / N, and sum_n (x_n - mu)(x_n - mu)^T or its diagonal, over `rows` of X.

    Squares are summed about a point near the mean, so that an offset in X cancels first.
    """
    count, width = len(X) if rows is None else len(rows), X.shape[1]
    centre = typical_row(X if rows is None else X[rows[:: count // 256 + 1]])
    total, scatter = np.zeros(width), np.zeros((width, width) if full else width)

    def deviations() -> Iterator[Floats]:
        for part in blocks(count, width):
            yield X[part if rows is None else rows[part]] - centre

    with np.errstate(over="ignore", invalid="ignore"):
        for block in deviations():
            total += np.ones(len(block)) @ block
            scatter += block.T @ block if full else np.einsum("nd,nd->d", block, block)
        shift = total / count
        scatter -= np.outer(shift, shift) * count if full else shift**2 * count
    squares = scatter.diagonal() if full else scatter
    tiny = squares < 1e-280
    if not squares.max() < 1e280 or (tiny.any() and any(b[:, tiny].any() for b in deviations())):
        raise ValueError("a feature's variance is too large or too small for a float: rescale it")
    return centre + shift, scatter
