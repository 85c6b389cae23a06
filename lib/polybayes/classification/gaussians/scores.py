"""Speed machinery: score K Gaussians together, without losing digits far from their means.

The score of class k is -|z_k|^2 / 2 - ln|Sigma_k| / 2, where z_k is the whitened x - mu_k, less
any term common to all classes. `Gaussian.log_pdf` is the same formula, written plainly.
"""

from collections.abc import Sequence

import numpy as np

from polybayes.arrays.blocks import blocks, deviations
from polybayes.arrays.types import Floats
from polybayes.classification.gaussians.covariance import Covariance, transform

FAR = 1e6  # scores this large have rounding errors of 1e-10, and the quick forms give way
PANEL = 32  # columns of the whiteners multiplied at once


class GaussianScorer:
    """Call it on samples (n, D) for scores (K, n)."""

    def __init__(self, means: Sequence[Floats], covariances: Sequence[Covariance]) -> None:
        if len({covariance.rank for covariance in covariances}) > 1:
            raise ValueError(
                "these Gaussians ignore different constant features: fit them together"
            )
        self.shared = all(covariance.equals(covariances[0]) for covariance in covariances)
        if self.shared:
            covariances = [covariances[0]] * len(means)
        elif any(covariance.values.ndim == 2 for covariance in covariances):
            covariances = [covariance.as_matrix() for covariance in covariances]
        self.means = np.array(means)
        self.whiteners = [covariance.whitener for covariance in covariances]
        self.heights = np.array([[-0.5 * c.log_determinant] for c in covariances])
        self.heights -= self.heights.max()
        self.centre = self.means[0] + (self.means - self.means[0]).mean(axis=0)
        offsets = (self.means - self.centre)[:, :, None]
        with np.errstate(over="ignore", invalid="ignore"):
            shifts = list(map(transform, self.whiteners, offsets, strict=True))
            lengths = np.array([[np.vdot(shift, shift)] for shift in shifts])
            self.quick = bool(lengths.max() < FAR)
            if self.shared or self.whiteners[0].ndim == 1:
                # -|z|^2 / 2 multiplied out. When it is shared, the square of x is common.
                pairs = zip(self.whiteners, shifts, strict=True)
                self.linear = np.array([transform(W.T, shift)[:, 0] for W, shift in pairs])
                self.constant = self.heights - lengths / 2
                self.square = None if self.shared else -0.5 * np.array(self.whiteners) ** 2
                self.panels = []
            else:
                self.panels = _panels(self.whiteners, shifts)

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, X: Floats) -> Floats:
        if not self.quick:
            return self._careful(X)
        scores = self._whitened(X) if self.panels else self._expanded(X)
        if not np.vdot(scores, scores) < FAR**2:
            far = ~(abs(scores.max(axis=0)) < FAR) | np.isinf(scores.min(axis=0))
            if far.any():
                scores[:, far] = self._careful(X[far])
        return scores

    def _expanded(self, X: Floats) -> Floats:
        x = (X - self.centre).T
        scores: Floats = self.linear @ x
        if self.square is not None:
            scores += self.square @ np.square(x, out=x)
        scores += self.constant
        return scores

    def _whitened(self, X: Floats) -> Floats:
        x = np.ones((len(self.centre) + 1, len(X)))
        x[1:] = deviations(X, self.centre)
        squares = np.zeros((len(self.means), len(X)))
        for part in blocks(len(X), len(self.panels[0])):
            for panel in self.panels:
                z = (panel @ x[: panel.shape[1], part]).reshape(len(self.means), -1, len(X[part]))
                squares[:, part] += np.einsum("kdn,kdn->kn", z, z)
        return np.asarray(self.heights - 0.5 * squares)

    def _careful(self, X: Floats) -> Floats:
        """Scores measured from the nearest class b: |z_k|^2 - |z_b|^2 = (z_k - z_b).(z_k + z_b).

        What the two classes have in common then cancels exactly, before it is multiplied by x.
        """
        # Each sample is divided by a power of two, just large enough that no square overflows.
        size = np.maximum(abs(X.astype(np.float64)).max(axis=1), abs(self.means).max())
        gain = max(abs(W).max(initial=1) for W in self.whiteners)
        unit = np.ldexp(1.0, -np.maximum(np.frexp(size)[1] + np.frexp(gain)[1] - 480, 0))
        classes = list(zip(self.means[:, :, None], self.whiteners, strict=True))
        scaled = X.T * unit
        distances = [(transform(W, scaled - mu * unit) ** 2).sum(axis=0) for mu, W in classes]
        nearest, excess = np.argmin(distances, axis=0), np.empty((len(classes), len(X)))
        for b in np.unique(nearest):
            near, (mu_b, W_b) = nearest == b, classes[b]
            x = scaled[:, near] - mu_b * unit[near]
            z_b = transform(W_b, x)
            for k, (mu, W) in enumerate(classes):
                gap = transform(W, mu_b - mu) * unit[near]
                if not self.shared:
                    gap += transform(W - W_b, x)
                excess[k, near] = np.einsum("dn,dn->n", gap, gap + 2 * z_b)
        excess -= excess.min(axis=0)
        return np.asarray(self.heights - 0.5 * np.minimum(excess / unit / unit, 1e308))


def _panels(whiteners: Sequence[Floats], shifts: Sequence[Floats]) -> list[Floats]:
    """Matrices that turn (1, x - centre) into PANEL entries of every class's z.

    Whiteners are usually triangular, so the early panels need only the first features.
    """
    maps = np.array([np.hstack([-shift, W.T]) for W, shift in zip(whiteners, shifts, strict=True)])
    panels = []
    for start in range(0, maps.shape[1], PANEL):
        panel = maps[:, start : start + PANEL].reshape(-1, maps.shape[2])
        panels.append(panel[:, : np.flatnonzero(panel.any(axis=0))[-1] + 1].copy())
    return panels
