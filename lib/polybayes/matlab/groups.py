"""MATLAB's discriminant analysis, confusion matrix and cross-validation indices."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_matrix, as_vector, check_same_length
from polybayes.arrays.options import as_number, as_whole, choose
from polybayes.arrays.splits import assign_folds
from polybayes.arrays.types import Floats, Indices, Labels, Seed
from polybayes.classification.gaussians.estimation import fit_gaussian_classifier
from polybayes.classification.labels import (
    encode,
    flat_labels,
    frequencies,
    position_of,
    rows_by_class,
)

TYPES = {  # the form of the covariance, and whether the classes share it
    "linear": ("full", True),
    "diaglinear": ("diagonal", True),
    "quadratic": ("full", False),
    "diagquadratic": ("diagonal", False),
    "mahalanobis": ("full", False),
}


def classify(
    sample: ArrayLike,
    training: ArrayLike,
    group: Any,
    type: str = "linear",
    prior: ArrayLike | str | None = None,
    *,
    nargout: int = 1,
) -> Any:
    """The group of each row of `sample`, (M,), learnt from `training`, (N, D), and `group`, (N,).

    Covariances divide by N_k - 1, or by N - K when pooled. Priors are equal unless `prior` is
    "empirical" or K weights. With `nargout` up to 4 the result is a tuple: the groups, the training
    error weighted by the priors, the posteriors (M, K), and ln p(x) (M,). As in MATLAB, numbered
    groups are in sorted order, and named ones in order of first appearance.

    >>> classify([[2], [6]], [[0], [2], [7], [9]], [1, 1, 2, 2])
    array([1, 2])
    """
    kind = str(type).lower()
    form, shared = choose(TYPES, kind, "type")
    as_whole(nargout, "nargout", low=1, high=2 if kind == "mahalanobis" else 4)
    labels, codes = _group_indices(group, "group")
    check_same_length(as_matrix(training, "training"), codes, "training", "group")
    if (codes < 0).any():
        training, codes = as_matrix(training, "training")[codes >= 0], codes[codes >= 0]
    model = fit_gaussian_classifier(training, codes, form, shared, _priors(prior, codes), ddof=1)

    def decide(X: ArrayLike) -> Labels:
        if kind != "mahalanobis":
            return model.predict(X)
        gaussians: Any = model.densities
        return np.asarray(np.argmin([g.squared_distance(X) for g in gaussians], axis=0))

    if nargout == 1:
        return labels[decide(sample)]
    missed = np.bincount(codes, decide(training) != codes) / np.bincount(codes)
    outputs = labels[decide(sample)], float(model.priors @ missed)
    return (*outputs, model.posterior(sample), model.log_evidence(sample))[:nargout]


def confusionmat(group: Any, grouphat: Any, order: Any = None, *, nargout: int = 1) -> Any:
    """C[i, j], (K, K), counts the samples of group i that were predicted to be in group j.

    `order` lists the groups. By default numbers are sorted, and names are in order of first
    appearance. With `nargout=2` the result is C and that order.

    >>> confusionmat([1, 1, 2, 2], [1, 2, 2, 2])
    array([[1, 1], [0, 2]])
    """
    truth, predicted = flat_labels(group, "group"), flat_labels(grouphat, "grouphat")
    check_same_length(truth, predicted, "group", "grouphat")
    if (truth.dtype.kind in "biuf") != (predicted.dtype.kind in "biuf"):
        raise ValueError("group and grouphat must both hold numbers, or both hold names")
    labels, codes = _group_indices(np.concatenate([truth, predicted]), "group")
    pairs = codes.reshape(2, -1)
    pairs = pairs[:, (pairs >= 0).all(axis=0)]
    if order is not None:
        given = flat_labels(order, "order")
        pairs, labels = np.array([position_of(v, given) for v in labels.tolist()])[pairs], given
    size = len(labels)
    counts = np.bincount(pairs[0] * size + pairs[1], minlength=size**2).reshape(size, size)
    return counts if as_whole(nargout, "nargout", low=1, high=2) == 1 else (counts, labels)


def crossvalind(method: str, N: Any, M: float | None = None, *, rng: Seed = None) -> Any:
    """Split N samples at random. Given N group labels instead, it splits every group evenly.

    "Kfold" gives each sample's fold, (N,), from 1 to M (5). "HoldOut" gives masks (train, test)
    that hold out a share M (0.5), and "LeaveMOut" masks that hold out M samples (1).

    >>> np.bincount(crossvalind("Kfold", 10, 5, rng=0))
    array([0, 2, 2, 2, 2, 2])
    """
    method = str(method).lower()
    default = choose({"kfold": 5, "holdout": 0.5, "leavemout": 1}, method, "method")
    M = default if M is None else M
    codes = np.zeros(as_whole(N, "N", low=2), np.intp) if np.size(N) == 1 else encode(N, "N")[1]
    if method == "kfold":
        return assign_folds(len(codes), M, rng, codes) + 1
    generator, test = np.random.default_rng(rng), np.zeros(len(codes), dtype=bool)
    for rows in rows_by_class(codes):
        if method == "holdout":
            held = math.floor(as_number(M, "M", high=1) * len(rows) + 1e-9)
        else:
            held = as_whole(M, "M", low=1, high=len(rows))
        test[generator.choice(rows, held, replace=False)] = True
    return ~test, test


def _group_indices(group: Any, name: str) -> tuple[Labels, Indices]:
    """The groups in MATLAB's order, and each row's position among them: -1 for NaN or ""."""
    values = flat_labels(group, name)
    present = (values == values) & (values != "")
    labels, found = encode(values[present], name)
    if isinstance(labels[0], str):
        order = np.unique(found, return_index=True)[1].argsort()
        labels, found = labels[order], order.argsort()[found]
    codes = np.full(len(values), -1)
    codes[present] = found
    return labels, codes


def _priors(prior: ArrayLike | str | None, codes: Indices) -> Floats:
    if isinstance(prior, str):
        return choose({"empirical": frequencies(codes)}, prior.lower(), "prior")
    weights = np.ones(codes.max() + 1) if prior is None else as_vector(prior, "prior")
    return weights / (abs(weights).sum() or 1)
