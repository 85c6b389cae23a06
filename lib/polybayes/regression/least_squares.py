"""The least-squares polynomial in the Newton basis, in memory that does not grow with degree."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from polybayes.arrays.blocks import blocks
from polybayes.arrays.types import Floats
from polybayes.regression import normal_equations
from polybayes.regression.newton import NewtonBasis, leja_basis

CANDIDATES = 2_000  # how many samples of a long x compete to be nodes


class LeastSquares(NamedTuple):
    """The polynomial sum_k weights_k phi_k(x) with the least sum of squared errors, `sse`."""

    basis: NewtonBasis
    gram: Floats
    weights: Floats
    sse: float

    def triangle(self) -> normal_equations.Triangle:
        """The problem reduced by the Cholesky factor, R^T R = Phi^T Phi."""
        R = np.linalg.cholesky(self.gram, upper=True)
        return normal_equations.Triangle(R, R @ self.weights, self.sse)


def least_squares(x: Floats, y: Floats, degree: int) -> LeastSquares:
    """Fit up to `degree`, or up to the highest degree that the distinct x values determine."""
    level = y.item(0)  # fitting y - level keeps a large offset from swamping the variation

    def long_pieces() -> Iterator[tuple[Floats, Floats]]:
        for rows in blocks(len(x), degree + 1):
            yield basis(x[rows]), y[rows] - level

    pieces: normal_equations.Pieces
    if len(x) <= 2 * CANDIDATES:
        basis, phi = leja_basis(x, degree)
        pieces = [(phi, y - level)].copy
        gram, moments = normal_equations.sums(pieces)
    else:
        # Nodes from a sample of x nearly always serve. Where the basis then grows large
        # somewhere, or stops short, the samples that the nodes miss join the candidates.
        pieces, candidates = long_pieces, _spread_sample(x)
        while True:
            basis, _ = leja_basis(candidates, degree)
            with np.errstate(over="ignore", invalid="ignore"):
                gram, moments = normal_equations.sums(pieces)
                if basis.degree == degree and (gram.diagonal() <= len(x)).all():
                    break
                missed = np.setdiff1d(_missed_samples(x, basis, degree), candidates)
            if len(missed) == 0:
                break
            candidates = np.append(candidates, missed)
    weights, sse = normal_equations.solve(pieces, np.linalg.inv(gram), moments)
    weights[0] += level
    return LeastSquares(basis, gram, weights, sse)


def _spread_sample(x: Floats) -> Floats:
    """Evenly spaced samples. To catch outliers: both ends, and the extremes of each stretch."""
    ends = (len(x) ** np.linspace(0, 0.7, 64)).astype(np.intp)
    starts = np.arange(0, len(x), len(x) // 64)
    extremes = np.minimum.reduceat(x, starts), np.maximum.reduceat(x, starts)
    return np.concatenate([x[:: len(x) // CANDIDATES], x[ends], x[-ends], *extremes])


def _missed_samples(x: Floats, basis: NewtonBasis, degree: int) -> Floats:
    """The samples that would have been better nodes: those where the basis is largest."""
    if basis.degree < degree:
        others = np.unique(x[~np.isin(x, basis.nodes)])
        return others[:: len(others) // CANDIDATES + 1]
    size = np.concatenate([abs(basis(x[rows])).max(axis=0) for rows in blocks(len(x), degree + 1)])
    worst = np.argpartition(size, -CANDIDATES)[-CANDIDATES:]
    return x[worst[~(size[worst] < 1.01)]]
