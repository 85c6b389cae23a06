"""Ridge regression for every lambda from one singular value decomposition.

With Phi = U diag(s) V^T and p = U^T y, the minimum of |y - Phi w|^2 + lambda |w|^2 is at

    w = V diag(s / (s^2 + lambda)) p.
"""

from typing import NamedTuple

import numpy as np
lazy from scipy.linalg import lapack

from polybayes.arrays.types import Floats
from polybayes.regression.normal_equations import WELL_CONDITIONED, Triangle


class Spectrum(NamedTuple):
    """The directions that the data determine. Methods take L lambdas and give L rows."""

    V: Floats
    s: Floats
    p: Floats
    sse: float  # of the fit with lambda = 0

    def weights(self, lambdas: Floats) -> Floats:
        return (self.p / (self.s + lambdas[:, None] / self.s)) @ self.V.T

    def train_sse(self, lambdas: Floats) -> Floats:
        """|y - Phi w|^2: the penalty leaves a share lambda / (s^2 + lambda) of p unfitted."""
        unfitted = self.p * lambdas[:, None] / (self.s**2 + lambdas[:, None])
        return np.asarray(self.sse + np.vecdot(unfitted, unfitted))

    def leverage(self, phi: Floats, lambdas: Floats) -> Floats:
        """phi^T (Phi^T Phi + lambda I)^-1 phi, for each column of `phi`, (D, n)."""
        return (1 / (self.s**2 + lambdas[:, None])) @ (self.V.T @ phi) ** 2


def spectrum(problem: Triangle) -> Spectrum:
    """Decompose a reduced problem, accurately even when its columns have very different units."""
    R, c, sse = problem
    if len(R) >= R.shape[1]:
        squares, V = np.linalg.eigh(R.T @ R)
        if squares[0] * WELL_CONDITIONED > squares[-1]:
            s = np.sqrt(squares)
            return Spectrum(V, s, c @ R @ V / s, sse)
    lengths = np.linalg.norm(R, axis=0)
    if lengths.max() <= 100 * lengths.min(where=lengths > 0, initial=np.inf):
        U, s, Vt = np.linalg.svd(R, full_matrices=False)
        V, noise = Vt.T, np.full(len(s), lengths.max())
    else:
        U, s, V = _jacobi_svd(R)
        noise = np.linalg.norm(lengths[:, None] * V, axis=0)
    # A direction in which the columns cancel to rounding error is not in the data.
    real = s > 1e-15 * max(R.shape[1], 10) * noise
    p = c @ U[:, real]
    left_over = c - U[:, real] @ p
    return Spectrum(V[:, real], s[real], p, sse + float(left_over @ left_over))


def _jacobi_svd(R: Floats) -> tuple[Floats, Floats, Floats]:
    """The usual SVD loses small columns in the rounding of large ones. Jacobi's does not."""
    tall = np.pad(R, [(0, max(R.shape[1] - len(R), 0)), (0, 0)])
    s, U, V, work, *_ = lapack.dgejsv(tall, joba=0, jobu=0, jobv=0, jobr=0, jobt=0, jobp=0)
    return U[: len(R)], s * (work[0] / work[1]), V
