"""Estimate a Gaussian for each class, and make a classifier of them (Duda 2.6)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_matrix
from polybayes.arrays.columns import column_names
from polybayes.arrays.limits import MAX_MODEL_ENTRIES, check_limit
from polybayes.arrays.options import as_number, as_whole, choose
from polybayes.arrays.types import Floats, Indices, Labels
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.gaussians.covariance import (
    Covariance,
    factorise,
)
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.gaussians.moments import FORMS, mean_and_scatter
from polybayes.classification.gaussians.shrinkage import blend, repair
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
    ddof, shrinkage = as_whole(ddof, "ddof", high=1), as_number(shrinkage, "shrinkage", high=1)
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
    means, own = np.empty((len(labels), X.shape[1])), []
    within = np.zeros(X.shape[1:] * (1 + full))
    for k, rows in enumerate(rows_by_class(codes)):
        means[k], scatter = mean_and_scatter(X, rows, full)
        within += scatter
        if not shared:
            own.append(scatter / max(len(rows) - ddof, 1))
    pooled = within / max(len(X) - len(labels) * ddof, 1)

    def in_form(variances: Floats) -> Floats:
        """A spherical covariance has the average variance, in every feature that varies at all."""
        if form != "spherical":
            return variances
        varying = (within > 0) | (means != means[0]).any(axis=0)
        return np.asarray(varying * (variances.sum() / max(varying.sum(), 1)))

    if shared and full:
        pooled = blend(pooled, np.diag(pooled.diagonal()), shrinkage)
    own, pooled = [in_form(blend(values, pooled, shrinkage)) for values in own], in_form(pooled)
    covariances = [factors for values in own or [pooled] if (factors := factorise(values))]
    if len(covariances) < len(own or [pooled]):
        counts, gaps = np.bincount(codes), means - means[0]
        between = counts @ (gaps - counts @ gaps / len(X)) ** 2
        total = in_form(((within.diagonal() if full else within) + between) / len(X))
        covariances = repair(own, pooled, total, means, counts, labels)
    return means, covariances * len(labels) if shared else covariances
