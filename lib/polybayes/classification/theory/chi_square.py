"""The exact distribution of the log likelihood ratio of two Gaussians.

Rotate and scale x so that its own class is N(0, I), and the whitened x of the other class is
s_j z_j + d_j along each axis j. Then

    L = ln p(x | own) - ln p(x | other) = sum_j ((s_j z_j + d_j)^2 - z_j^2) / 2 - ln s_j,

a generalised chi-square. Its cumulant function K(t) = ln E exp(t L) has a closed form, and a tail
of L is the integral of exp(K(t) - t level) / (2 pi i t) up a line in the complex plane. We cross
the real axis at the saddle point and bend the line, so that the integrand dies away at once
instead of oscillating, and the trapezoid rule then reaches full precision.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.types import Floats
from polybayes.classification.gaussians.density import Gaussian

BEND = np.pi / 8  # from the vertical; the normal part of the integrand grows beyond pi / 4
STEP = 1 / 32  # the trapezoid rule's error is about exp(-2 pi BEND / STEP)
ZOOM = np.linspace(0, 1, 41)
PROBES = np.r_[0:8:0.5, 8:80:3]  # where to see whether the integrand has died away
NEGLIGIBLE = -36.0  # the logarithm of a term that no longer changes the sum


class LogRatio(NamedTuple):
    """The law of L under its own class, held as s^2 and d^2 for each axis."""

    s2: Floats
    d2: Floats

    @classmethod
    def of(cls, own: Gaussian, other: Gaussian) -> LogRatio:
        whitener = other.factors.as_matrix().whitener
        d = (own.mean - other.mean) @ whitener
        if own.factors.equals(other.factors):
            return cls(np.ones(1), np.array([d @ d]))
        _, s, axes = np.linalg.svd(own.factors.as_matrix().root.T @ whitener)
        if s[0] > 1e4 * s[-1]:  # the small values are accurate only from the other side
            inverse = other.factors.as_matrix().root.T @ own.factors.as_matrix().whitener
            small = s < np.sqrt(s[0] * np.maximum(s[-1], 1e-16 * s[0]))
            s[small] = 1 / np.linalg.svdvals(inverse)[::-1][small]
        return cls(s**2, (axes @ d) ** 2)

    @property
    def mean(self) -> float:
        """E L, the Kullback-Leibler divergence."""
        return float((self.s2 - 1 - np.log(self.s2) + self.d2).sum()) / 2

    @property
    def is_constant(self) -> bool:
        """Whether the two densities are the same."""
        return self.curvature(0.0) == 0

    def cumulant(self, t: NDArray[Any]) -> NDArray[Any]:
        """K(t), for real or complex t."""
        shrink = 1 - (self.s2 - 1) * t[:, None]
        logarithms = np.log(abs(shrink)).sum(axis=1)
        if np.iscomplexobj(t):  # several times faster than a complex logarithm
            logarithms = logarithms + 1j * np.angle(shrink).sum(axis=1)
        means = t * (1 + t) * (self.d2 / shrink).sum(axis=1)
        return np.asarray(means - logarithms - t * np.log(self.s2).sum()) / 2

    def curvature(self, t: float) -> float:
        """K''(t). At 0 it is the variance of L."""
        shrink = 1 - (self.s2 - 1) * t
        return float((((self.s2 - 1) ** 2 / 2 + self.s2 * self.d2 / shrink) / shrink**2).sum())

    @np.errstate(all="ignore")
    def tails(self, level: float) -> tuple[float, float]:
        """P(L < level) and P(L > level). The smaller keeps its relative accuracy."""
        side = 1 if level > self.mean else -1

        def exponent(t: NDArray[Any]) -> NDArray[Any]:
            return np.asarray(self.cumulant(t) - t * level - np.log(side * t))

        # Zoom in on the saddle point: the least exponent between 0 and the nearest pole.
        pole = max((side * (self.s2 - 1)).max(), 0)
        low, high = np.log([1e-3, 1e40]) - np.log(self.curvature(0.0)) / 2
        for _ in range(3):
            grid = low + (high - low) * ZOOM
            crossings = side / (pole * (1 + 1e-14) + np.exp(-grid))
            heights = exponent(crossings)
            best = int(np.fmin(heights, np.inf).argmin())
            low, high = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
        saddle, height = crossings[best], heights[best]
        width = (self.curvature(saddle) + saddle**-2) ** -0.5

        def log_integrand(u: Floats, bend: float) -> NDArray[Any]:
            t = saddle + width * (np.sin(bend) * (np.cosh(u) - 1) + 1j * np.cos(bend) * np.sinh(u))
            slope = np.cos(bend) * np.cosh(u) - 1j * np.sin(bend) * np.sinh(u)  # dt / (i width du)
            return np.asarray(exponent(t) - height + np.log(slope))

        def reach(bend: float) -> tuple[float, float, float]:
            """How large the integrand gets this way, and how far it must be followed."""
            sizes = np.fmin(log_integrand(PROBES, bend).real, np.inf)
            end = int(np.argmax(np.append(sizes[:-1] < NEGLIGIBLE, True)))
            return max(sizes[: end + 1].max(), 1), PROBES[end], bend

        tail = 0.0
        if height + np.log(width) > -745:
            _, end, bend = min(reach(BEND), reach(-BEND))
            terms = np.exp(log_integrand(np.arange(0, end, STEP), bend)).real
            tail = np.exp(height + np.log(width)) * (terms.sum() - terms[0] / 2) * STEP / np.pi
        tail = min(max(float(tail), 0.0), 1.0)
        return (1 - tail, tail) if side > 0 else (tail, 1 - tail)
