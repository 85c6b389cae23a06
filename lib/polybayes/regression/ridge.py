"""Linear regression on any design matrix, with an optional ridge penalty."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.blocks import blocks, centred, typical_row
from polybayes.arrays.checks import as_matrix, as_queries, as_vector, check_same_length, frozen
from polybayes.arrays.columns import column_names
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats
from polybayes.arrays.warning import warn
from polybayes.regression import normal_equations
from polybayes.regression.normal_equations import Triangle
from polybayes.regression.spectrum import Spectrum, spectrum


@dataclass(frozen=True, eq=False, repr=False)
class RidgeFit(Tabular):
    """The model y(x) = intercept + coefficients . x, held as level + coefficients . (x - centre).

    >>> fit_ridge([[0, 1], [1, 0], [1, 1]], [3, 2, 4]).predict([2, 2]).round(9)
    array([7.])
    """

    coefficients: Floats
    centre: Floats
    level: float
    ridge: float
    train_mse: float
    features: tuple[str, ...] | None

    @property
    def intercept(self) -> float:
        return self.level - float(self.coefficients @ self.centre)

    def predict(self, X: ArrayLike) -> Floats:
        """y(x) for each row of X, (N, D)."""
        X = as_queries(X, len(self.centre), self.features)
        result = np.empty(len(X))
        for rows, deviations in centred(X, self.centre):
            result[rows] = deviations @ self.coefficients + self.level
        return result

    def summary(self) -> str:
        return f"Linear fit with ridge {self.ridge:g} and intercept {self.intercept:g}"

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"coefficient": self.coefficients}, index=self.features)


def fit_ridge(X: ArrayLike, y: ArrayLike, ridge: float = 0.0, intercept: bool = True) -> RidgeFit:
    """Minimise |y - b - X w|^2 + ridge |w|^2, for X of shape (N, D). The intercept b is free.

    Without an intercept, w = (X^T X + ridge I)^-1 X^T y.

    >>> fit_ridge([[1], [2]], [1, 2], ridge=5, intercept=False).coefficients
    array([0.5])
    """
    features = column_names(X)
    X, y = as_design(X, y)
    lambdas = np.array([as_number(ridge, "ridge")])
    problem = LinearRidge.of(X, y, intercept)
    if lambdas[0] == 0 and (rank := len(problem.spectrum.s)) < X.shape[1]:
        warn(
            f"only {rank} of the {X.shape[1]} columns of X are independent: of the fits that are"
            " equally good, this has the smallest weights"
        )
    weights = problem.spectrum.weights(lambdas)[0]
    level = problem.levels(weights).item()
    mse = problem.spectrum.train_sse(lambdas).item() / len(X)
    return RidgeFit(frozen(weights), frozen(problem.centre), level, lambdas.item(), mse, features)


def as_design(X: ArrayLike, y: ArrayLike, prefix: str = "") -> tuple[Floats, Floats]:
    """Check paired X, (N, D), and y, (N,)."""
    X, y = as_matrix(X, f"{prefix}X"), as_vector(y, f"{prefix}y")
    check_same_length(X, y, f"{prefix}X", f"{prefix}y")
    return X, y


class LinearRidge(NamedTuple):
    """A design factorised once for every lambda. Without an intercept, the means count as 0."""

    spectrum: Spectrum  # of the centred design
    centre: Floats  # a point near the mean of X
    x_mean: Floats  # measured from `centre`
    y_mean: float

    @classmethod
    def of(cls, X: Floats, y: Floats, intercept: bool) -> LinearRidge:
        if not intercept:
            origin = np.zeros(X.shape[1])
            problem = normal_equations.reduce(lambda: ((X[b].T, y[b]) for b in blocks(*X.shape)))
            return cls(spectrum(problem), origin, origin, 0.0)
        centre, level = typical_row(X), y.item(0)

        def pieces() -> Iterator[tuple[Floats, Floats]]:
            for rows in blocks(*X.shape):
                design = np.ones((len(y[rows]), X.shape[1] + 1))
                np.subtract(X[rows], centre, out=design[:, 1:])
                yield design.T, y[rows] - level

        # The column of ones comes first, so the first row of R holds the means, and the other
        # rows are the same problem with the means taken out.
        R, c, sse = normal_equations.reduce(pieces)
        rest = spectrum(Triangle(R[1:, 1:], c[1:], sse))
        return cls(rest, centre, R[0, 1:] / R[0, 0], level + c[0] / R[0, 0])

    def levels(self, weights: Floats) -> Floats:
        """The prediction at `centre`, from the fact that every fit passes through the means."""
        return np.asarray(self.y_mean - weights @ self.x_mean)
