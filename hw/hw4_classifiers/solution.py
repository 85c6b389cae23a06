"""Homework 4: nearest mean, Gaussian classifiers and logistic regression. Labels are 0 ... K-1."""

import numpy as np


def nearest_mean(X: np.ndarray, y: np.ndarray, XT: np.ndarray) -> np.ndarray:
    """Return, for each row of XT, the class whose mean in X is nearest in Euclidean distance."""
    distances = [np.linalg.norm(XT - X[y == k].mean(axis=0), axis=1) for k in np.unique(y)]
    return np.asarray(np.argmin(distances, axis=0))


def fit_shared(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return means (K x D), covariance (D x D), priors (K): the MLE with one shared covariance."""
    means = np.array([X[y == k].mean(axis=0) for k in np.unique(y)])
    offsets = X - means[y]
    return means, offsets.T @ offsets / len(X), np.bincount(y) / len(X)


def discriminants(
    X: np.ndarray, means: np.ndarray, covariances: np.ndarray, priors: np.ndarray
) -> np.ndarray:
    """Return the N x K table of ln p(x_n | class k) + ln P(class k), for Gaussian classes.

    covariances is K x D x D. You may leave out any term that is the same for all classes.
    """
    columns = []
    for mean, covariance, prior in zip(means, covariances, priors, strict=True):
        offsets = X - mean
        squared_distances = np.sum(offsets * np.linalg.solve(covariance, offsets.T).T, axis=1)
        log_determinant = np.linalg.slogdet(covariance).logabsdet
        columns.append(-squared_distances / 2 - log_determinant / 2 + np.log(prior))
    return np.column_stack(columns)


def logistic_risk(theta: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return risk, gradient: the mean of -ln P(y_n | x_n), and its gradient in theta.

    P(1 | x) = 1 / (1 + exp(-theta . x)). An intercept is a column of ones that X already has.
    """
    scores = X @ theta
    risk = np.mean(np.logaddexp(0, scores) - y * scores)  # logaddexp(0, s) = ln(1 + e^s)
    probabilities = np.exp(-np.logaddexp(0, -scores))
    return float(risk), X.T @ (probabilities - y) / len(X)


def gradient_descent(X: np.ndarray, y: np.ndarray, step: float, steps: int) -> np.ndarray:
    """Return theta after `steps` steps down the gradient of the logistic risk, from theta = 0."""
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        theta = theta - step * logistic_risk(theta, X, y)[1]
    return theta
