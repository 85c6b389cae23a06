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
    raise NotImplementedError


def cross_validate(
    x: np.ndarray, y: np.ndarray, max_D: int, folds: np.ndarray
) -> tuple[np.ndarray, int]:
    """Return errors, best_D: the mean of the folds' errT for D = 1 ... max_D, and the best D.

    Row i belongs to fold number folds[i].
    """
    raise NotImplementedError


def ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return the w that minimises |y - Xw|^2 + lam |w|^2. There is no intercept."""
    raise NotImplementedError


def ridge_errors(
    X: np.ndarray, y: np.ndarray, lambdas: np.ndarray, XT: np.ndarray, yT: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return err, errT: for each lambda, SSE / (2N) on the training set and on the test set."""
    raise NotImplementedError
