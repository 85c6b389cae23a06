"""Least squares by the normal equations, one block of rows at a time.

The design matrix Phi, (N, D), is never held whole. It arrives as pieces: pairs of a transposed
block of it, (D, n), and that block's targets, (n,).
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from polybayes.arrays.types import Floats

type Pieces = Callable[[], Iterable[tuple[Floats, Floats]]]

WELL_CONDITIONED = 1e6  # of a Gram matrix, which then leaves ten good digits


class Triangle(NamedTuple):
    """A problem reduced to D rows: for every w, |y - Phi w|^2 = |c - R w|^2 + sse."""

    R: Floats
    c: Floats
    sse: float


def sums(pieces: Pieces) -> tuple[Floats, Floats]:
    """The Gram matrix Phi^T Phi and the moments Phi^T y."""
    terms = ((phi.dot(phi.T), phi.dot(y)) for phi, y in pieces())
    gram, moments = next(terms)
    for block_gram, block_moments in terms:
        gram += block_gram
        moments += block_moments
    return gram, moments


def solve(pieces: Pieces, inverse: Floats, moments: Floats) -> tuple[Floats, float]:
    """w = (Phi^T Phi)^-1 Phi^T y, given that inverse, and the sum of squared residuals.

    Forming the Gram matrix costs digits. Fitting the residuals once more wins them back.
    """
    weights = inverse.dot(moments)
    sse, missed = 0.0, np.zeros(len(weights))
    for phi, y in pieces():
        residuals = y - weights.dot(phi)
        sse += np.vdot(residuals, residuals)
        missed += phi.dot(residuals)
    correction = inverse.dot(missed)
    gained = float(np.vdot(correction, missed)) if sse < np.inf else 0.0
    return weights + correction, max(float(sse) - gained, 0.0)


def reduce(pieces: Pieces) -> Triangle:
    """Reduce any design: by its Gram matrix where that is safe, else by the slower QR."""
    with np.errstate(over="ignore", invalid="ignore"):
        gram, moments = sums(pieces)
    lengths = np.sqrt(gram.diagonal())
    tiny = lengths < 1e-140
    if lengths.max() > 1e140 or (tiny.any() and any(phi[tiny].any() for phi, _ in pieces())):
        raise ValueError("a column of X is too large or too small to square: rescale it")
    if lengths.all():
        with suppress(np.linalg.LinAlgError):  # raised for dependent columns
            R = np.linalg.cholesky(gram, upper=True)
            inverse = np.linalg.inv(R)
            if (np.vecdot(inverse, inverse) @ gram.diagonal()) < WELL_CONDITIONED:
                weights, sse = solve(pieces, inverse @ inverse.T, moments)
                return Triangle(R, R @ weights, sse)
    stack = np.empty((0, len(gram) + 1))
    for phi, y in pieces():
        stack = np.linalg.qr(np.vstack([stack, np.column_stack([phi.T, y])]), mode="r")
    return Triangle(stack[:, :-1], stack[:, -1], 0.0)
