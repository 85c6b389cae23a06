"""Homework 2: the Gaussian distribution."""

import numpy as np


def fit_gaussian(X: np.ndarray, form: str) -> tuple[np.ndarray, np.ndarray]:
    """Return mean, covariance: the maximum-likelihood Gaussian for the rows of X.

    form is "full", "diagonal" or "spherical". The covariance is D x D in every form.
    """
    N, D = X.shape
    mean = X.mean(axis=0)
    covariance = (X - mean).T @ (X - mean) / N
    if form == "diagonal":
        covariance = np.diag(np.diag(covariance))
    if form == "spherical":
        covariance = np.trace(covariance) / D * np.eye(D)
    return mean, covariance


def log_density(X: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return ln N(x | mean, covariance) for each row x of X, even far from the mean."""
    offsets = X - mean
    squared_distances = np.sum(offsets * np.linalg.solve(covariance, offsets.T).T, axis=1)
    log_determinant = np.linalg.slogdet(covariance).logabsdet
    return np.asarray(-(squared_distances + log_determinant + len(mean) * np.log(2 * np.pi)) / 2)


def axis_lengths(covariance: np.ndarray) -> np.ndarray:
    """Return the semi-axes of the ellipsoid at Mahalanobis distance 1, the longest first."""
    return np.asarray(np.sqrt(np.linalg.eigvalsh(covariance)[::-1]))


def entropy(covariance: np.ndarray) -> float:
    """Return the entropy, in nats, of a Gaussian with this D x D covariance."""
    return float(np.linalg.slogdet(2 * np.pi * np.e * covariance).logabsdet / 2)


def update_mean(
    x: np.ndarray, variance: float, prior_mean: float, prior_variance: float
) -> tuple[float, float]:
    """Return the posterior mean and variance of mu, given samples x of N(mu, variance).

    The prior of mu is N(prior_mean, prior_variance).
    """
    precision = 1 / prior_variance + len(x) / variance
    return (prior_mean / prior_variance + x.sum() / variance) / precision, 1 / precision
