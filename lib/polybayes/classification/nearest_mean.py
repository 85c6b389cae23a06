"""Assign each sample to the class with the nearest mean."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, overload

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd
lazy from scipy.spatial.distance import cdist

from polybayes.arrays.blocks import blocks
from polybayes.arrays.checks import as_matrix, as_queries, frozen
from polybayes.arrays.columns import column_names
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import choose
from polybayes.arrays.types import Floats, Labels
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.gaussians.estimation import estimate
from polybayes.classification.gaussians.moments import mean_and_scatter
from polybayes.classification.labels import encode_training, rows_by_class
from polybayes.classification.theory.quadratic import Quadratic, pair_positions


class NearestMean(BayesClassifier):
    """Euclidean nearest mean: the Bayes rule for equal priors and a shared spherical covariance.

    >>> fit_nearest_mean([[0, 0], [0, 2], [4, 0], [4, 2]], [-1, -1, 1, 1]).hyperplane(1, -1)
    8 x1 - 16
    """

    densities: tuple[Gaussian, ...]

    @property
    def means(self) -> Floats:
        """The class means, (K, D)."""
        return np.array([gaussian.mean for gaussian in self.densities])

    def hyperplane(self, first: Any = None, second: Any = None) -> Quadratic:
        """f(x) = |mu_2 - x|^2 - |mu_1 - x|^2 = 2 (mu_1 - mu_2).x + |mu_2|^2 - |mu_1|^2.

        It is positive where the mean of the label `first` is the nearer.
        """
        mu_1, mu_2 = self.means[pair_positions(self, first, second)]
        w = 2 * (mu_1 - mu_2)
        return Quadratic(np.zeros((len(w), len(w))), w, -w @ (mu_1 + mu_2) / 2, self.features)


class NoModelError(ValueError, AttributeError):
    """A rule that has only distances was asked for something that needs probabilities."""


def _l1(X: Floats, means: Floats) -> Floats:
    return np.asarray(cdist(X, means, "cityblock"))


def _cosine(X: Floats, means: Floats) -> Floats:
    """1 - <x, mu> / (|x| |mu|). A zero vector is at right angles to everything."""

    def unit(rows: Floats) -> Floats:
        rows = rows / abs(rows).max(axis=1, keepdims=True).clip(1e-300)
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1))

    return 1 - unit(X) @ unit(means).T


DISTANCES: dict[str, Callable[[Floats, Floats], Floats]] = {"l1": _l1, "cosine": _cosine}


@dataclass(frozen=True, eq=False, repr=False)
class DistanceRule(Tabular):
    """Nearest mean in the l1 or cosine distance. It has no densities, so it only predicts.

    >>> fit_nearest_mean([[1, 0], [9, 9]], ["flat", "steep"], "cosine").predict([[1, 1]])
    array(['steep'], dtype='<U5')
    """

    labels: Labels
    means: Floats
    distance: str
    features: tuple[str, ...] | None

    @property
    def dimension(self) -> int:
        return int(self.means.shape[1])

    def distances(self, X: ArrayLike) -> Floats:
        """From each row of X to each mean, (N, K)."""
        X = as_queries(X, self.dimension, self.features)
        result = np.empty((len(X), len(self.means)))
        for rows in blocks(*X.shape):
            result[rows] = DISTANCES[self.distance](X[rows].astype(np.float64), self.means)
        return result

    def predict(self, X: ArrayLike) -> Labels:
        """The label of the nearest mean for each row of X. A tie goes to the first."""
        return self.labels[self.distances(X).argmin(axis=1)]

    def __getattr__(self, name: str) -> NoReturn:
        raise NoModelError(f"nearest mean in the l1 or cosine distance has predict, but no {name}")

    def summary(self) -> str:
        return f"Nearest mean in the {self.distance} distance"

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.means, pd.Index(self.labels, name="class"), self.features)


@overload
def fit_nearest_mean(X: ArrayLike, y: Any, distance: Literal["euclidean"] = ...) -> NearestMean: ...
@overload
def fit_nearest_mean(X: ArrayLike, y: Any, distance: Literal["l1", "cosine"]) -> DistanceRule: ...
def fit_nearest_mean(
    X: ArrayLike, y: Any, distance: str = "euclidean"
) -> NearestMean | DistanceRule:
    """Keep only each class's mean, mu_k = sum of its rows of X / N_k.

    `distance` is "euclidean", "l1" or "cosine".

    >>> fit_nearest_mean([0, 2, 10, 12], ["a", "a", "b", "b"]).predict([5.9, 6.1])
    array(['a', 'b'], dtype='<U1')
    """
    choose({"euclidean": None, **DISTANCES}, distance, "distance")
    features, X = column_names(X), as_matrix(X, "X", compact=True)
    labels, codes = encode_training(y, len(X))
    if distance == "euclidean":
        pairs = zip(*estimate(X, codes, labels, "spherical", True, 0, 0), strict=True)
        return NearestMean([Gaussian(*pair, features) for pair in pairs], None, labels, features)
    means = np.array([mean_and_scatter(X, rows, full=False)[0] for rows in rows_by_class(codes)])
    return DistanceRule(frozen(labels), frozen(means), distance, features)
