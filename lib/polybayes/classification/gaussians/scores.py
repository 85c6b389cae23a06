"""Speed machinery: score K Gaussians together, without losing digits far from their means.

The score of class k is -|z_k|^2 / 2 - ln|Sigma_k| / 2, where z_k is the whitened x - mu_k, less
any term common to all classes. `Gaussian.log_pdf` is the same formula, written plainly.
"""

from collections.abc import Sequence

import numpy as np

from polybayes.arrays.blocks import blocks, typical_row
from polybayes.arrays.types import Floats
from polybayes.classification.gaussians.covariance import Covariance, transform

FAR = 1e6  # scores this large have rounding errors of 1e-10, and the quick forms give way
NEAR = 1e3  # scores this small round by less than the margin that counts as a tie
PANELS = 8  # the pieces that a wide whitener is cut into, and the least width of one


class GaussianScorer:
    """Call it on samples (n, D) for scores (K, n)."""

    @np.errstate(over="ignore", invalid="ignore")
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
        heights = [-0.5 * covariance.log_determinant for covariance in covariances]
        self.heights = np.array(heights)[:, None] - max(heights)
        # One whitener for all classes, or a stack of them.
        W = self.whiteners[0][None] if self.shared else np.array(self.whiteners)
        # Samples are measured from the middle of the classes, or, to save a pass over them, from
        # zero if that is near enough to cost no digits.
        reach = _whiten(abs(W), abs(self.means))
        self.centre = None if np.vecdot(reach, reach).max() < NEAR else typical_row(self.means)
        shifts = _whiten(W, self.means if self.centre is None else self.means - self.centre)
        lengths = np.vecdot(shifts, shifts)[:, None]
        self.quick = bool(lengths.max() < FAR)
        self.panels = _panels(W, shifts) if W.ndim == 3 and not self.shared else []
        if not self.panels:
            # -|z|^2 / 2 multiplied out. If the covariance is shared, the square of x is common.
            self.square = None if self.shared else -0.5 * W**2
            self.linear = _whiten(W.mT if W.ndim == 3 else W, shifts)
            self.constant = self.heights - lengths / 2

    @np.errstate(over="ignore", invalid="ignore")
    def __call__(self, X: Floats) -> Floats:
        if not self.quick:
            return self._careful(X)
        x = (X.astype(np.float64, copy=False) if self.centre is None else X - self.centre).T
        scores = self._whitened(x) if self.panels else self._expanded(x)
        if not np.vdot(scores, scores) < FAR**2:
            far = ~(abs(scores.max(axis=0)) < FAR) | np.isinf(scores.min(axis=0))
            if far.any():
                scores[:, far] = self._careful(X[far])
        return scores

    def _expanded(self, x: Floats) -> Floats:
        scores: Floats = self.linear @ x
        if self.square is not None:
            scores += self.square @ np.square(x)
        scores += self.constant
        return scores

    def _whitened(self, x: Floats) -> Floats:
        padded = np.empty((len(x) + 1, x.shape[1]), order="F")
        padded[0], padded[1:] = 1, x
        squares = np.zeros((len(self.means), x.shape[1]))
        for part in blocks(x.shape[1], len(self.panels[0]) // 2):
            for panel in self.panels:
                z = panel @ padded[: panel.shape[1], part]
                z = z.reshape(len(self.means), -1, z.shape[1])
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


def _whiten(W: Floats, rows: Floats) -> Floats:
    """Each class's row times its whitener, which is a vector or a matrix."""
    return np.asarray(rows * W if W.ndim == 2 else np.vecmat(rows, W))


def _panels(W: Floats, shifts: Floats) -> list[Floats]:
    """Matrices that turn (1, x) into a few entries of every class's z.

    Whiteners are usually triangular, so the early panels need only the first features.
    """
    maps = np.concatenate([-shifts[:, :, None], W.mT], axis=2)
    size = max(maps.shape[1] // PANELS, PANELS)
    panels = []
    for start in range(0, maps.shape[1], size):
        panel = maps[:, start : start + size].reshape(-1, maps.shape[2])
        panels.append(panel[:, : panel.any(axis=0).nonzero()[0][-1] + 1].copy())
    return panels
