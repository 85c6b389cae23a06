"""The Gaussian density in one or many dimensions (Duda 2.5)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.blocks import centred
from polybayes.arrays.checks import as_floats, as_matrix, as_queries, as_vector, frozen
from polybayes.arrays.columns import column_names
from polybayes.arrays.display import Tabular
from polybayes.arrays.limits import MAX_FEATURES, check_limit
from polybayes.arrays.options import as_whole, choose
from polybayes.arrays.types import Floats, Seed
from polybayes.classification.gaussians.covariance import Covariance, factorise, transform
from polybayes.classification.gaussians.moments import FORMS, mean_and_scatter
from polybayes.classification.gaussians.pca import PrincipalAxes, principal_axes
from polybayes.classification.gaussians.scores import GaussianScorer

LOG_2PI = math.log(2 * math.pi)


@dataclass(frozen=True, eq=False, repr=False, init=False)
class Gaussian(Tabular):
    """N(mean, covariance) in D dimensions.

    The covariance is a (D, D) matrix, D variances, or one variance for every direction.

    >>> Gaussian(0, 1).pdf([0, 1]).round(4)
    array([0.3989, 0.242 ])
    """

    mean: Floats
    factors: Covariance
    features: tuple[str, ...] | None

    def __init__(
        self,
        mean: ArrayLike,
        covariance: ArrayLike | Covariance,
        features: tuple[str, ...] | None = None,
    ) -> None:
        mean = frozen(as_vector(mean, "mean"))
        if not isinstance(covariance, Covariance):
            covariance = _checked_covariance(covariance, len(mean))
        vars(self).update(mean=mean, factors=covariance, features=features)

    @classmethod
    def fit(cls, X: ArrayLike, form: str = "full", ddof: int = 0) -> Gaussian:
        """The maximum-likelihood Gaussian for the N rows of X.

        mu = sum_n x_n / N, and Sigma = sum_n (x_n - mu)(x_n - mu)^T / (N - ddof). The form
        "diagonal" keeps only the variances, and "spherical" their average.
        """
        features, X = column_names(X), as_matrix(X, "X", compact=True)
        if len(X) <= as_whole(ddof, "ddof"):
            raise ValueError(f"X has {len(X)} row(s), too few for ddof={ddof}")
        mean, scatter = mean_and_scatter(X, None, choose(FORMS, form, "form"))
        if form == "spherical":
            scatter = np.full(len(mean), scatter.mean())
        factors = factorise(scatter / (len(X) - ddof))
        if factors is None:
            raise ValueError(
                f"the {form} covariance of X is singular, so no Gaussian is the most likely: X has"
                " too few rows, or a column that is constant or a mix of the others. Drop such"
                " columns, with principal_components for example, or use a simpler form"
            )
        return cls(mean, factors, features)

    @property
    def dimension(self) -> int:
        return len(self.mean)

    @property
    def covariance(self) -> Floats:
        """Sigma, (D, D)."""
        return frozen(self.factors.as_matrix().values)

    def log_pdf(self, X: ArrayLike) -> Floats:
        """-(x - mu)^T Sigma^-1 (x - mu) / 2 - D ln(2 pi) / 2 - ln|Sigma| / 2, for each row."""
        constant = self.factors.rank * LOG_2PI + self.factors.log_determinant
        return -0.5 * (self.squared_distance(X) + constant)

    def pdf(self, X: ArrayLike) -> Floats:
        """The density at each row of X, (N,)."""
        return np.exp(self.log_pdf(X))

    @np.errstate(over="ignore", invalid="ignore")
    def squared_distance(self, X: ArrayLike) -> Floats:
        """(x - mu)^T Sigma^-1 (x - mu), as the squared length of the whitened x - mu."""
        points = as_queries(X, self.dimension, self.features, finite=False)
        result = np.empty(len(points))
        for rows, deviations in centred(points, self.mean):
            z = transform(self.factors.whitener, deviations.T)
            z *= z
            result[rows] = np.ones(len(z)).dot(z) if len(z) != 1 else z[0]
        if not result.max(initial=0) < np.inf:
            as_queries(X, self.dimension, self.features)  # names a NaN in X; all else is overflow
            result[np.isnan(result)] = np.inf
        return result

    def mahalanobis(self, X: ArrayLike) -> Floats:
        """The distance of each row from the mean, in standard deviations."""
        return np.sqrt(self.squared_distance(X))

    @property
    def entropy(self) -> float:
        """ln|2 pi e Sigma| / 2, in nats: the most of any density with this covariance."""
        return 0.5 * (self.factors.rank * (1 + LOG_2PI) + self.factors.log_determinant)

    def sample(self, n: int, rng: Seed = None) -> Floats:
        """n draws, (n, D)."""
        shape = as_whole(n, "n"), self.factors.root.shape[-1]
        return self.from_standard(np.random.default_rng(rng).standard_normal(shape))

    def from_standard(self, z: Floats) -> Floats:
        """mu + root z for each row z, which turns N(0, I) into this Gaussian."""
        return transform(self.factors.root.T, z.T).T + self.mean

    def principal_axes(self, count: int | None = None) -> PrincipalAxes:
        """The eigenvectors of Sigma, or the leading `count` of them."""
        return principal_axes(self.mean, self.covariance, count, self.features)

    def update_mean(self, X: ArrayLike, noise: ArrayLike) -> Gaussian:
        """Take this as the prior on a mean mu, and give its posterior after x_n ~ N(mu, noise).

        With G = Sigma (Sigma + noise / N)^-1, the posterior has the mean
        mu_0 + G (mean(x) - mu_0) and the covariance G noise / N.
        """
        X = as_queries(X, self.dimension, self.features)
        error = Gaussian(self.mean, noise).covariance / max(len(X), 1)
        if len(X) == 0:
            return self
        whitener = Gaussian(self.mean, self.covariance + error).factors.as_matrix().whitener
        gain = self.covariance @ whitener @ whitener.T
        spread = gain @ error
        mean = self.mean + gain @ (X - self.mean).mean(axis=0)
        return Gaussian(mean, (spread + spread.T) / 2, self.features)

    @classmethod
    def scorer(cls, gaussians: Sequence[Gaussian]) -> GaussianScorer:
        return GaussianScorer([g.mean for g in gaussians], [g.factors for g in gaussians])

    def summary(self) -> str:
        return f"Gaussian in {self.dimension} dimension(s): the mean, then the covariance"

    def to_frame(self) -> pd.DataFrame:
        names = self.features or range(self.dimension)
        return pd.DataFrame(
            np.column_stack([self.mean, self.covariance]), list(names), ["mean", *names]
        )


def _checked_covariance(given: ArrayLike, dimension: int) -> Covariance:
    check_limit(dimension, MAX_FEATURES, "the number of features")
    values = as_floats(given, "covariance").copy()
    if values.size == 1:
        values = np.full(dimension, values.item())
    if values.shape not in ((dimension,), (dimension, dimension)):
        raise ValueError(f"covariance has shape {values.shape}, but mean has {dimension} entries")
    if values.ndim == 2:
        scale = np.sqrt(abs(values.diagonal()))
        if (uneven := abs(values - values.T) > 1e-7 * np.outer(scale, scale)).any():
            i, j = np.argwhere(uneven)[0]
            raise ValueError(
                f"covariance is not symmetric: entry ({i}, {j}) differs from ({j}, {i})"
            )
        values = (values + values.T) / 2
    if (factors := factorise(values, limit=1e15)) is None:
        raise ValueError(
            "covariance is not positive definite: every direction needs a variance above 0"
        )
    return factors
