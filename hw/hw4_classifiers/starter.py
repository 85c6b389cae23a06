"""Homework 4: nearest mean, Gaussian classifiers and logistic regression. Labels are 0 ... K-1."""

import numpy as np


def nearest_mean(X: np.ndarray, y: np.ndarray, XT: np.ndarray) -> np.ndarray:
    """Return, for each row of XT, the class whose mean in X is nearest in Euclidean distance."""
    raise NotImplementedError


def fit_shared(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return means (K x D), covariance (D x D), priors (K): the MLE with one shared covariance."""
    raise NotImplementedError


def discriminants(
    X: np.ndarray, means: np.ndarray, covariances: np.ndarray, priors: np.ndarray
) -> np.ndarray:
    """Return the N x K table of ln p(x_n | class k) + ln P(class k), for Gaussian classes.

    covariances is K x D x D. You may leave out any term that is the same for all classes.
    """
    raise NotImplementedError


def logistic_risk(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return risk, gradient: the mean of -ln P(y_n | x_n), and its gradient in theta.

    P(1 | x) = 1 / (1 + exp(-theta . x)). An intercept is a column of ones that X already has.
    """
    raise NotImplementedError


def gradient_descent(X: np.ndarray, y: np.ndarray, step: float, steps: int) -> np.ndarray:
    """Return theta after `steps` steps down the gradient of the logistic risk, from theta = 0."""
    raise NotImplementedError
