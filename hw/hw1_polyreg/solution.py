"""Homework 1: polynomial regression, cross-validation and ridge."""

import numpy as np


def polyreg(
    x: np.ndarray,
    y: np.ndarray,
    D: int,
    xT: np.ndarray | None = None,
    yT: np.ndarray | None = None,
) -> tuple[float, np.ndarray, float | None]:
    """Fit a polynomial with D coefficients by least squares, and return err, model, errT.

    The model has the highest power first. Each error is SSE / (2N), with the N of its own set.
    errT is None without a test set.
    """
    powers = np.vander(x, D)  # columns x^(D-1), ..., x, 1
    model = np.linalg.lstsq(powers, y)[0]
    err = half_mse(y, powers @ model)
    if xT is None or yT is None:
        return err, model, None
    return err, model, half_mse(yT, np.vander(xT, D) @ model)


def cross_validate(
    x: np.ndarray, y: np.ndarray, max_D: int, folds: np.ndarray
) -> tuple[np.ndarray, int]:
    """Return errors, best_D: the mean of the folds' errT for D = 1 ... max_D, and the best D.

    Row i belongs to fold number folds[i].
    """
    tests = [folds == fold for fold in np.unique(folds)]
    table = [
        [polyreg(x[~test], y[~test], D, x[test], y[test])[2] for test in tests]
        for D in range(1, max_D + 1)
    ]
    errors = np.array(table).mean(axis=1)
    return errors, int(np.argmin(errors)) + 1


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return the w that minimises |y - Xw|^2 + lam |w|^2. There is no intercept."""
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def ridge_errors(
    X: np.ndarray, y: np.ndarray, lambdas: np.ndarray, XT: np.ndarray, yT: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return err, errT: for each lambda, SSE / (2N) on the training set and on the test set."""
    models = [ridge(X, y, lam) for lam in lambdas]
    err = np.array([half_mse(y, X @ w) for w in models])
    errT = np.array([half_mse(yT, XT @ w) for w in models])
    return err, errT


def half_mse(y: np.ndarray, predictions: np.ndarray) -> float:
    """The course's error, SSE / (2N)."""
    return float(np.mean((y - predictions) ** 2) / 2)
