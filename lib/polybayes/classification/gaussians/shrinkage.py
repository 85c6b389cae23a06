"""What to do when a covariance is singular, so that the likelihood has no maximum.

Directions in which all the data are constant say nothing about the class, and are dropped. A
covariance that is still singular is moved toward a broader one, which counts as one made-up
sample for each dimension. Healthy classes keep their exact estimates.
"""

import numpy as np

from polybayes.arrays.types import Floats, Indices, Labels
from polybayes.arrays.warning import warn
from polybayes.classification.gaussians.covariance import (
    Covariance,
    Subspace,
    factorise,
    varying_directions,
)


def blend(values: Floats, target: Floats, weight: float) -> Floats:
    """(1 - weight) values + weight target."""
    return (1 - weight) * values + weight * target if weight else values


def repair(
    own: list[Floats], pooled: Floats, total: Floats, means: Floats, counts: Indices, labels: Labels
) -> list[Covariance]:
    """Factorise the classes' own covariances, or the pooled one if they have none.

    A class is shrunk toward the pooled covariance, and that toward each feature's `total` variance.
    """
    full = pooled.ndim == 2
    kept = varying_directions(pooled, means) if full else np.sign(total)
    rank = kept.down.shape[1] if isinstance(kept, Subspace) else np.count_nonzero(total)
    repairs = []

    def healthy(values: Floats, target: Floats, count: int, who: str) -> Covariance:
        if factors := factorise(values, kept):
            return factors
        weight = rank / (rank + count)
        repairs.append(f"{who} by {weight:.3g}")
        if factors := factorise(blend(values, target, weight), kept, limit=np.inf):
            return factors
        raise ValueError("the features are too nearly dependent: drop those that repeat others")

    common = healthy(pooled, np.diag(total) if full else total, int(counts.sum()), "the pooled one")
    classes = zip(own, counts, labels.tolist(), strict=False)
    covariances = [
        healthy(values, common.values, n, f"class {name!r}") for values, n, name in classes
    ]
    if repairs:
        listed = ", ".join(repairs[:10]) + f" and {len(repairs) - 10} more" * (len(repairs) > 10)
        warn(
            "singular covariance, from too few samples or a feature that is constant within a"
            f" class: shrank {listed} toward the overall spread"
        )
    return covariances or [common]
