"""Estimate a Gaussian for each class, and make a classifier of them (Duda 2.6)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_matrix, as_number, as_whole, choose, column_names, warn
from polybayes.arrays.limits import MAX_MODEL_ENTRIES, check_limit
from polybayes.arrays.types import Floats, Indices, Labels
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.gaussians.covariance import (
    Covariance,
    Subspace,
    factorise,
    varying_directions,
)
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.gaussians.moments import FORMS, mean_and_scatter
from polybayes.classification.labels import Priors, encode_training, frequencies, rows_by_class


def fit_gaussian_classifier(
    X: ArrayLike,
    y: Any,
    form: str = "full",
    shared: bool = False,
    priors: Priors = None,
    ddof: int = 0,
    shrinkage: float = 0.0,
) -> BayesClassifier:
    """Fit a Gaussian to each class of X, (N, D), by maximum likelihood.

    Class k has the covariance S_k / (N_k - ddof), where S_k is its scatter about its mean. With
    `shared`, all have the pooled sum_k S_k / (N - K ddof), and the boundaries are linear. `form`
    is as in `Gaussian.fit`. `shrinkage`, from 0 to 1, moves each class's covariance that far
    toward the pooled one, or a shared one toward its diagonal.

    Directions in which all of X is constant are ignored. A covariance that is still singular has
    no maximum likelihood, and is shrunk with a warning.

    >>> clf = fit_gaussian_classifier([0, 2, 5, 9], ["a", "a", "b", "b"])
    >>> clf.predict([2.5, 4])
    array(['a', 'b'], dtype='<U1')
    """
    features, X = column_names(X), as_matrix(X, "X", compact=True)
    labels, codes = encode_training(y, len(X))
    ddof, shrinkage = as_whole(ddof, "ddof"), as_number(shrinkage, "shrinkage", high=1)
    means, covariances = estimate(X, codes, labels, form, shared, ddof, shrinkage)
    gaussians = [Gaussian(*pair, features) for pair in zip(means, covariances, strict=True)]
    return BayesClassifier(
        gaussians, frequencies(codes) if priors is None else priors, labels, features
    )


def estimate(
    X: Floats, codes: Indices, labels: Labels, form: str, shared: bool, ddof: int, shrinkage: float
) -> tuple[Floats, list[Covariance]]:
    """Each class's mean, (K, D), and covariance."""
    full = choose(FORMS, form, "form")
    if full and not shared:
        entries = len(labels) * X.shape[1] ** 2
        check_limit(entries, MAX_MODEL_ENTRIES, "the size of the classes' full covariances")
    counts, means, own = np.bincount(codes), np.empty((len(labels), X.shape[1])), []
    pooled = np.zeros(X.shape[1:] * (1 + full))
    for k, rows in enumerate(rows_by_class(codes)):
        means[k], scatter = mean_and_scatter(X, rows, full)
        pooled += scatter
        if not shared:
            own.append(scatter / max(len(rows) - ddof, 1))
    within = pooled.diagonal() if full else pooled
    gaps = means - means[0]
    total = (within + counts @ (gaps - counts @ gaps / len(X)) ** 2) / len(X)
    pooled = pooled / max(len(X) - len(labels) * ddof, 1)
    if form == "spherical":
        total, pooled, *own = _averaged([total, pooled, *own], total > 0)
    if shared and full:
        pooled = _blend(pooled, np.diag(pooled.diagonal()), shrinkage)

    kept: Subspace | Floats | None = None if full else np.sign(total)
    common = factorise(pooled, kept)
    if common is None and full:
        kept = varying_directions(pooled, means)
        common = factorise(pooled, kept)
    rank = kept.down.shape[1] if isinstance(kept, Subspace) else np.count_nonzero(total)
    repairs = []

    def repaired(values: Floats, target: Floats, count: int, who: str) -> Covariance:
        """Count the target as one made-up sample for each dimension."""
        weight = rank / (rank + count)
        repairs.append(f"{who} by {weight:.3g}")
        factors = factorise(_blend(values, target, weight), kept, limit=np.inf)
        if factors is None:
            raise ValueError("the features are too nearly dependent: drop those that repeat others")
        return factors

    if common is None:
        common = repaired(pooled, np.diag(total) if full else total, len(X), "the pooled one")
    covariances = [common] * len(labels)
    for k, values in enumerate(own):
        values = _blend(values, common.values, shrinkage)
        who = f"class {labels[k : k + 1].item()!r}"
        covariances[k] = factorise(values, kept) or repaired(values, common.values, counts[k], who)
    if repairs:
        listed = ", ".join(repairs[:10]) + f" and {len(repairs) - 10} more" * (len(repairs) > 10)
        warn(
            "singular covariance, from too few samples or a feature that is constant within a"
            f" class: shrank {listed} toward the overall spread"
        )
    return means, covariances


def _blend(values: Floats, target: Floats, weight: float) -> Floats:
    return (1 - weight) * values + weight * target if weight else values


def _averaged(variances: list[Floats], varying: Any) -> list[Floats]:
    """The spherical form: the average variance, in every feature that varies at all."""
    return [varying * (values.sum() / max(varying.sum(), 1)) for values in variances]
