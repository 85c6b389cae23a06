"""Families of P models fitted to one training set from a single factorisation."""

from typing import Protocol

import numpy as np

from polybayes.arrays.types import Floats
from polybayes.regression.least_squares import least_squares
from polybayes.regression.polynomial_ridge import PolynomialRidge
from polybayes.regression.ridge import LinearRidge

MAX_LEVERAGE = 0.99  # above this, 1 - h has lost too many digits


class Path(Protocol):
    """What validation needs of a family. Both methods take n points and give (P, n)."""

    train_mse: Floats

    def predict(self, x: Floats, /) -> Floats: ...

    def left_out(self, x: Floats, y: Floats, /) -> Floats:
        """For training points: each one's residual under the fit to all the others, or NaN."""


def _shortcut(residuals: Floats, h: Floats) -> Floats:
    """Leaving a row out makes its residual e / (1 - h), where h is its weight in its own fit."""
    return np.asarray(residuals / np.where(h < MAX_LEVERAGE, 1 - h, np.nan))


class DegreePath:
    """The least-squares polynomials of degree 0 ... max_degree.

    With Phi = Q R, column k of Q is a polynomial of degree k, orthogonal on the data to all lower
    ones. Raising the degree to k adds c_k times that column to the fit, where c = Q^T y, and
    takes c_k^2 off the squared error. Degrees that the data cannot determine add nothing.
    """

    def __init__(self, x: Floats, y: Floats, max_degree: int) -> None:
        fit = least_squares(x, y, max_degree)
        R, c, sse = fit.triangle()
        self.basis = fit.basis
        self.orthonormal = np.linalg.inv(R).T  # row k: the Newton weights of column k of Q
        self.reached = np.minimum(np.arange(max_degree + 1), fit.basis.degree)
        self.weights = np.cumsum(c[:, None] * self.orthonormal, axis=0)[self.reached]
        # Counting down from the top degree only ever adds, so nothing cancels.
        errors = np.cumsum(np.append(sse, c[:0:-1] ** 2))[::-1]
        self.train_mse = errors[self.reached] / len(x)

    def predict(self, x: Floats) -> Floats:
        phi = self.basis(x)
        if not np.isfinite(phi[-1]).all():  # overflow at a high degree must not spoil the low ones
            phi = np.nan_to_num(phi)
        return self.weights @ phi

    def left_out(self, x: Floats, y: Floats) -> Floats:
        h = np.cumsum((self.orthonormal @ self.basis(x)) ** 2, axis=0)[self.reached]
        return _shortcut(self.predict(x) - y, h)


class PolynomialRidgePath:
    """Polynomials of one degree, under each lambda."""

    def __init__(self, x: Floats, y: Floats, degree: int, lambdas: Floats) -> None:
        self.problem = PolynomialRidge.of(least_squares(x, y, degree), degree)
        self.lambdas = lambdas
        self.weights = self.problem.weights(lambdas)
        self.train_mse = self.problem.spectrum.train_sse(lambdas) / len(x)

    def predict(self, x: Floats) -> Floats:
        return self.weights @ self.problem.basis(x)

    def left_out(self, x: Floats, y: Floats) -> Floats:
        return _shortcut(self.predict(x) - y, self.problem.leverage(x, self.lambdas))


class LinearRidgePath:
    """Linear models on one design matrix, under each lambda."""

    def __init__(self, X: Floats, y: Floats, intercept: bool, lambdas: Floats) -> None:
        self.problem = LinearRidge.of(X, y, intercept)
        self.lambdas = lambdas
        self.weights = self.problem.spectrum.weights(lambdas)
        self.levels = self.problem.levels(self.weights)[:, None]
        self.mean_leverage = intercept / len(X)
        self.interpolates = len(self.problem.spectrum.s) + intercept == len(X)
        self.train_mse = self.problem.spectrum.train_sse(lambdas) / len(X)

    def predict(self, X: Floats) -> Floats:
        predictions = self.weights @ (X - self.problem.centre).T
        predictions += self.levels
        return predictions

    def left_out(self, X: Floats, y: Floats) -> Floats:
        spectrum, centred = self.problem.spectrum, (X - self.problem.centre - self.problem.x_mean).T
        if self.interpolates:  # e and 1 - h are then both multiples of lambda, which cancels
            U = spectrum.V.T @ centred / spectrum.s[:, None]
            shares = 1 / (spectrum.s**2 + self.lambdas[:, None])
            return np.asarray(-(shares * spectrum.p) @ U / (shares @ U**2))
        h = self.mean_leverage + spectrum.leverage(centred, self.lambdas)
        return _shortcut(self.predict(X) - y, h)
