"""Principal axes, and projection onto the leading ones (PCA)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.blocks import centred
from polybayes.arrays.checks import as_matrix, as_queries, frozen
from polybayes.arrays.columns import column_names
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import as_whole
from polybayes.arrays.types import Floats
from polybayes.classification.gaussians.moments import mean_and_scatter


@dataclass(frozen=True, eq=False, repr=False)
class PrincipalAxes(Tabular):
    """Eigenvectors of a covariance as the rows of `axes`, (M, D), by falling `variances`.

    >>> principal_components([[-2, 0], [2, 0], [0, 1], [0, -1]]).explained
    array([0.8, 0.2])
    """

    mean: Floats
    axes: Floats
    variances: Floats
    explained: Floats  # each axis's share of the total variance
    features: tuple[str, ...] | None

    @property
    def lengths(self) -> Floats:
        """The half-lengths of the one-sigma ellipsoid: the square roots of the eigenvalues."""
        return np.sqrt(self.variances)

    def project(self, X: ArrayLike) -> Floats:
        """The coordinates of each row along the axes, (N, M)."""
        X = as_queries(X, len(self.mean), self.features)
        result = np.empty((len(X), len(self.axes)))
        for rows, deviations in centred(X, self.mean):
            np.matmul(deviations, self.axes.T, out=result[rows])
        return result

    def reconstruct(self, coordinates: ArrayLike) -> Floats:
        """The points, (N, D), that have these coordinates along the axes."""
        return self.mean + as_queries(coordinates, len(self.axes), None, "coordinates") @ self.axes

    def summary(self) -> str:
        return f"{len(self.axes)} principal axes, with {self.explained.sum():.1%} of the variance"

    def to_frame(self) -> pd.DataFrame:
        sizes = pd.DataFrame({"variance": self.variances, "explained": self.explained})
        return pd.concat([sizes, pd.DataFrame(self.axes, columns=self.features)], axis=1)


def principal_components(X: ArrayLike, count: int | None = None, ddof: int = 0) -> PrincipalAxes:
    """The `count` directions in which the rows of X, (N, D), vary most. They depend on units.

    >>> principal_components([[0, 0], [3, 4]], count=1).project([[3, 4]]).round(9)
    array([[2.5]])
    """
    features, X = column_names(X), as_matrix(X, "X", compact=True)
    mean, scatter = mean_and_scatter(X, None, full=True)
    if not scatter.any():
        raise ValueError("every row of X is the same, so it has no principal axes")
    divisor = len(X) - as_whole(ddof, "ddof", high=len(X) - 1)
    return principal_axes(mean, scatter / divisor, count, features)


def principal_axes(
    mean: Floats, covariance: Floats, count: int | None, features: tuple[str, ...] | None
) -> PrincipalAxes:
    """Solve Sigma u = lambda u. Each axis points so that its largest entry is positive."""
    count = len(mean) if count is None else as_whole(count, "count", 1, len(mean))
    variances, vectors = np.linalg.eigh(covariance)
    variances, axes = variances[::-1][:count].clip(0), vectors.T[::-1][:count]
    axes = axes * np.sign(axes[np.arange(count), abs(axes).argmax(axis=1)])[:, None]
    explained = variances / covariance.trace()
    return PrincipalAxes(frozen(mean), frozen(axes), frozen(variances), frozen(explained), features)
