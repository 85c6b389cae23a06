"""The sums behind the maximum-likelihood mean and covariance, a block of rows at a time."""

import numpy as np

from polybayes.arrays.blocks import centred, typical_row
from polybayes.arrays.types import Floats, Indices

FORMS = {"full": True, "diagonal": False, "spherical": False}  # whether it needs the whole matrix


@np.errstate(over="ignore", invalid="ignore")
def mean_and_scatter(X: Floats, rows: Indices | None, full: bool) -> tuple[Floats, Floats]:
    """mu = sum_n x_n / N, and sum_n (x_n - mu)(x_n - mu)^T or its diagonal, over `rows` of X.

    Squares are summed about a point near the mean, so that an offset in X cancels first.
    """
    count, width = len(X if rows is None else rows), X.shape[1]
    centre = typical_row(X if rows is None else X[rows[:: count // 256 + 1]])
    total, scatter = np.zeros(width), np.zeros((width, width) if full else width)
    for _, block in centred(X, centre, rows):
        total += np.ones(len(block)).dot(block)
        scatter += block.T.dot(block) if full else np.einsum("nd,nd->d", block, block)
    shift = total / count
    scatter -= shift[:, None] * shift * count if full else shift * total
    squares = scatter.diagonal() if full else scatter
    if not 1e-280 < squares.min() <= squares.max() < 1e280:
        lost = (block[:, squares < 1e-280].any() for _, block in centred(X, centre, rows))
        if not squares.max() < 1e280 or any(lost):
            raise ValueError("a feature's variance is too large or small for a float: rescale it")
    return centre + shift, scatter
