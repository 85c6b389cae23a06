"""A covariance, factorised once. A diagonal one is held as the vector of its variances."""

from typing import NamedTuple

import numpy as np

from polybayes.arrays.types import Floats

# A feature is a mix of the others when they explain all but 1 / SINGULAR of its variance. That
# is a ratio, so the judgement does not depend on units.
SINGULAR = 1e12


class Subspace(NamedTuple):
    """The directions in which data vary: coordinates x @ down, and back again by @ up.T."""

    down: Floats
    up: Floats


class Covariance(NamedTuple):
    """Sigma = root root^T, and Sigma^-1 = whitener whitener^T.

    For a matrix, both are (D, rank). For a vector of variances they are vectors too. Directions
    that were dropped, because no data vary in them, have a whitener of zero.
    """

    values: Floats
    root: Floats
    whitener: Floats
    log_determinant: float
    rank: int

    def as_matrix(self) -> Covariance:
        if self.values.ndim == 2:
            return self
        root, whitener = (np.diag(v)[:, self.whitener > 0] for v in (self.root, self.whitener))
        return self._replace(values=np.diag(self.values), root=root, whitener=whitener)

    def equals(self, other: Covariance) -> bool:
        if self.values.ndim != other.values.ndim:
            return self.as_matrix().equals(other.as_matrix())
        return self is other or np.array_equal(self.values, other.values)


def transform(factor: Floats, columns: Floats) -> Floats:
    """factor^T times each column of a (D, n) array, for a root or whitener of either shape."""
    return (
        factor.reshape(-1, 1) * columns
        if factor.ndim == 1 or factor.size == 1
        else (columns.T @ factor).T
    )


def factorise(
    values: Floats, kept: Subspace | Floats | None = None, limit: float = SINGULAR
) -> Covariance | None:
    """Factorise a covariance within the `kept` directions. None if it is singular there.

    For a vector of variances, `kept` is a mask of features.
    """
    if values.ndim == 1:
        mask = np.ones(len(values), bool) if kept is None else np.asarray(kept, dtype=bool)
        if not (values[mask] > 0).all():
            return None
        root = np.sqrt(values) * mask
        whitener = np.divide(1, root, out=np.zeros(len(root)), where=mask)
        return Covariance(
            values, root, whitener, float(np.log(values[mask]).sum()), int(mask.sum())
        )
    inner = kept.down.T @ values @ kept.down if isinstance(kept, Subspace) else values
    try:
        R = np.linalg.cholesky(inner, upper=True)
    except np.linalg.LinAlgError:
        return None
    root, whitener = R.T, np.linalg.inv(R)
    if isinstance(kept, Subspace):
        root, whitener = kept.up @ root, kept.down @ whitener
    unit_free = np.sqrt(values.diagonal())[:, None] * whitener
    if not np.vdot(unit_free, unit_free) < limit:
        return None
    return Covariance(values, root, whitener, 2 * float(np.log(R.diagonal()).sum()), len(R))


def varying_directions(within: Floats, means: Floats) -> Subspace:
    """The directions in which a class varies or the class means differ, judged without units."""
    gaps = means - means[0]
    scale = np.sqrt(within.diagonal())
    scale = np.where(scale > 0, scale, abs(gaps).max(axis=0))
    columns = np.eye(len(scale))[:, scale > 0]
    unit = columns / scale[scale > 0]
    # Long gaps are cut to length 1, or distant classes would drown the spread within them.
    gaps = gaps @ unit
    gaps /= np.maximum(np.linalg.norm(gaps, axis=1, keepdims=True), 1)
    spread, axes = np.linalg.eigh(unit.T @ within @ unit + gaps.T @ gaps)
    real = spread * SINGULAR > max(spread.max(initial=0) / 10, 1)
    if real.all():
        return Subspace(columns, columns)
    return Subspace(unit @ axes[:, real], columns * scale[:, None] @ axes[:, real])
