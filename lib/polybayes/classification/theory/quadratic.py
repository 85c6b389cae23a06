"""Discriminants and decision boundaries of Gaussian classes, as explicit coefficients."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_queries, frozen
from polybayes.arrays.display import signed_sum
from polybayes.arrays.types import Floats
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.classifier import Classifier
from polybayes.classification.gaussians.density import LOG_2PI, Gaussian
from polybayes.classification.labels import position_of


@dataclass(frozen=True, eq=False, repr=False)
class Quadratic:
    """g(x) = x^T W x + w^T x + w0, with W of shape (D, D). Call it on rows of points.

    >>> Quadratic(np.eye(2), np.array([0, -2.0]), 1.0)
    1 x1^2 + 1 x2^2 - 2 x2 + 1
    """

    W: Floats
    w: Floats
    w0: float
    features: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        vars(self).update(W=frozen(self.W), w=frozen(self.w), w0=float(self.w0))

    @property
    def is_linear(self) -> bool:
        return not self.W.any()

    def __call__(self, X: ArrayLike) -> Floats:
        X = as_queries(X, len(self.w), self.features)
        return np.asarray(np.vecdot(X @ self.W + self.w, X) + self.w0)

    def __repr__(self) -> str:
        if len(self.w) > 10:
            return f"Quadratic(W, w, w0) in {len(self.w)} dimensions"
        named = self.features if all(map(str.isidentifier, self.features or ())) else None
        x = named or [f"x{i + 1}" for i in range(len(self.w))]
        terms = [
            (self.W[i, i], f" {x[i]}^2") if i == j else (2 * self.W[i, j], f" {x[i]} {x[j]}")
            for i, j in zip(*np.triu_indices(len(x)), strict=True)
        ]
        terms += [*zip(self.w, (f" {name}" for name in x), strict=True), (self.w0, "")]
        return signed_sum([(size, name) for size, name in terms if size != 0])


def discriminant(classifier: BayesClassifier, label: Any) -> Quadratic:
    """g(x) = ln p(x | label) + ln P(label), with W = -Sigma^-1 / 2 and w = Sigma^-1 mu.

    If the covariance is shared, the terms common to all classes are left out, and g is linear.

    >>> discriminant(BayesClassifier([Gaussian(0, 1), Gaussian(2, 1)]), 1)
    2 x1 - 2.69315
    """
    gaussians = gaussians_of(classifier, "discriminant")
    k = position_of(label, classifier.labels)
    W, w, w0 = _log_density(gaussians[k], np.zeros(gaussians[k].dimension))
    if all(other.factors.equals(gaussians[k].factors) for other in gaussians):
        W, w0 = np.zeros_like(W), -0.5 * float(w @ gaussians[k].mean)
    return Quadratic(W, w, w0 + classifier.log_priors[k], classifier.features)


def boundary(classifier: BayesClassifier, first: Any = None, second: Any = None) -> Quadratic:
    """g_first(x) - g_second(x): zero on their boundary, and positive where `first` is better.

    The labels may be left out for two classes. The costs of errors move w0.

    >>> boundary(BayesClassifier([Gaussian(0, 1), Gaussian(2, 1)]))
    -2 x1 + 2
    """
    gaussians = gaussians_of(classifier, "boundary")
    i, j = pair_positions(classifier, first, second)
    # Subtract the two about a point between them, where nothing large has to cancel.
    c = (gaussians[i].mean + gaussians[j].mean) / 2
    (W, w, w0), (V, v, v0) = _log_density(gaussians[i], c), _log_density(gaussians[j], c)
    W, w, stakes = W - V, w - v, classifier.log_stakes()
    w0 = w0 - v0 + (stakes[i] - stakes[j]) + c @ W @ c - w @ c
    return Quadratic(W, w - 2 * W @ c, w0, classifier.features)


def _log_density(gaussian: Gaussian, origin: Floats) -> tuple[Floats, Floats, float]:
    """W, w and w0 of ln p, as a function of x - origin."""
    _, _, whitener, log_determinant, rank = gaussian.factors.as_matrix()
    precision, mu = whitener @ whitener.T, gaussian.mean - origin
    w0 = -0.5 * (mu @ precision @ mu + log_determinant + rank * LOG_2PI)
    return -0.5 * precision, precision @ mu, float(w0)


def gaussians_of(classifier: Any, what: str) -> list[Gaussian]:
    """The class densities, if they are all Gaussian."""
    densities = classifier.densities if isinstance(classifier, BayesClassifier) else [None]
    gaussians = [density for density in densities if isinstance(density, Gaussian)]
    if len(gaussians) < len(densities):
        raise ValueError(f"{what} needs a classifier whose class densities are all Gaussian")
    return gaussians


def pair_positions(classifier: Classifier, first: Any, second: Any) -> list[int]:
    """The positions of two labels, which default to those of a two-class classifier."""
    if first is None and second is None and len(classifier.labels) == 2:
        return [0, 1]
    if first is None or second is None or first == second:
        raise ValueError(f"name two different classes of {classifier.labels.tolist()}")
    return [position_of(label, classifier.labels) for label in (first, second)]
