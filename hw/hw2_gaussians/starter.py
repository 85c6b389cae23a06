"""Homework 2: the Gaussian distribution."""

import numpy as np


def fit_gaussian(X: np.ndarray, form: str) -> tuple[np.ndarray, np.ndarray]:
    """Return mean, covariance: the maximum-likelihood Gaussian for the rows of X.

    form is "full", "diagonal" or "spherical". The covariance is D x D in every form.
    """
    raise NotImplementedError


def log_density(X: np.ndarray, mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return ln N(x | mean, covariance) for each row x of X, even far from the mean."""
    raise NotImplementedError


def axis_lengths(covariance: np.ndarray) -> np.ndarray:
    """Return the semi-axes of the ellipsoid at Mahalanobis distance 1, the longest first."""
    raise NotImplementedError


def entropy(covariance: np.ndarray) -> float:
    """Return the entropy, in nats, of a Gaussian with this D x D covariance."""
    raise NotImplementedError


def update_mean(
    x: np.ndarray, variance: float, prior_mean: float, prior_variance: float
) -> tuple[float, float]:
    """Return the posterior mean and variance of mu, given samples x of N(mu, variance).

    The prior of mu is N(prior_mean, prior_variance).
    """
    raise NotImplementedError
