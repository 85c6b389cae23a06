"""Bayesian curve fitting (Bishop 1.2.6).

The coefficients have the prior N(0, I / alpha), and the noise is N(0, 1 / beta). The posterior
mean is then the ridge fit with lambda = alpha / beta.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.checks import frozen
from polybayes.arrays.columns import name_of
from polybayes.arrays.display import Tabular
from polybayes.arrays.limits import MAX_DEGREE
from polybayes.arrays.options import as_positive, as_whole
from polybayes.arrays.types import Floats
from polybayes.regression.least_squares import least_squares
from polybayes.regression.polynomial import PolynomialFit, as_points, evaluate, ridge_fit
from polybayes.regression.polynomial_ridge import PolynomialRidge


@dataclass(frozen=True, eq=False, repr=False)
class BayesianFit(Tabular):
    """The predictive distribution N(m(x), s^2(x)). `mean` is the polynomial m.

    >>> fit = fit_bayesian_polynomial([0], [4], degree=0, alpha=1, beta=1)
    >>> (fit.std([0]) ** 2).round(9)
    array([1.5])
    """

    mean: PolynomialFit
    alpha: float
    beta: float
    log_evidence: float
    problem: PolynomialRidge

    def predict(self, x: ArrayLike) -> Floats:
        """m(x), in the shape of x."""
        return self.mean.predict(x)

    def std(self, x: ArrayLike) -> Floats:
        """s(x), where s^2(x) = 1 / beta + phi(x)^T (alpha I + beta Phi^T Phi)^-1 phi(x)."""

        def variance(x: Floats) -> Floats:
            # The functions that the data do not see keep their prior variance.
            seen, unseen = np.split(self.problem.psi(x), [self.problem.rank])
            leverage = self.problem.spectrum.leverage(seen, np.array([self.mean.ridge]))[0]
            return np.asarray((1 + leverage) / self.beta + (unseen**2).sum(axis=0) / self.alpha)

        return np.sqrt(evaluate(variance, x, self.mean.degree))

    def band(self, x: ArrayLike, width: float = 1.0) -> tuple[Floats, Floats]:
        """m(x) minus and plus `width` standard deviations."""
        middle, reach = self.predict(x), as_positive(width, "width") * self.std(x)
        return middle - reach, middle + reach

    def summary(self) -> str:
        return (
            f"Bayesian polynomial with alpha {self.alpha:g}, beta {self.beta:g}"
            f" and log evidence {self.log_evidence:.6g}"
        )

    def to_frame(self) -> pd.DataFrame:
        return self.mean.to_frame()


def fit_bayesian_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, alpha: float, beta: float
) -> BayesianFit:
    """The posterior over polynomials, from N points, a prior precision and a noise precision.

    The evidence is p(y | x) = N(y | 0, I / beta + Phi Phi^T / alpha).

    >>> fit_bayesian_polynomial([0], [4], degree=0, alpha=1, beta=1).mean
    y = 2
    """
    names = name_of(x, "x"), name_of(y, "y")
    x, y = as_points(x, y)
    degree = as_whole(degree, "degree", high=MAX_DEGREE)
    alpha, beta = as_positive(alpha, "alpha"), as_positive(beta, "beta")
    problem = PolynomialRidge.of(least_squares(x, y, degree), degree)
    # Along each singular direction, the variance of y is that of the noise times `inflation`.
    _, s, p, sse = problem.spectrum
    inflation = 1 + s**2 * beta / alpha
    log_determinant = np.log(inflation).sum() + 2 * problem.penalty.log_excess
    misfit = beta * (sse + (p**2 / inflation).sum())
    log_evidence = -0.5 * (len(x) * np.log(2 * np.pi / beta) + log_determinant + misfit)
    mean = ridge_fit(problem, alpha / beta, len(x), names)
    return BayesianFit(mean, alpha, beta, float(log_evidence), problem)


@dataclass(frozen=True, eq=False, repr=False)
class EvidenceCurve(Tabular):
    """ln p(y | x, degree) for each degree from 0. `best` is the degree with the most evidence.

    >>> evidence_curve([0, 1], [0, 1], max_degree=2, alpha=1, beta=1).log_evidence.shape
    (3,)
    """

    log_evidence: Floats

    @property
    def best(self) -> int:
        return int(self.log_evidence.argmax())

    def summary(self) -> str:
        return f"The evidence is highest at degree {self.best}"

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"log_evidence": self.log_evidence}).rename_axis("degree")


def evidence_curve(
    x: ArrayLike, y: ArrayLike, max_degree: int, alpha: float, beta: float
) -> EvidenceCurve:
    """Compare degrees 0 ... max_degree by their evidence, which needs no test set.

    >>> x = np.linspace(-1, 1, 20)
    >>> evidence_curve(x, x**2, max_degree=5, alpha=0.01, beta=100).best
    2
    """
    top = as_whole(max_degree, "max_degree", high=MAX_DEGREE)
    # From the top down, so that a degree past the limits is refused before any other work.
    fits = (fit_bayesian_polynomial(x, y, m, alpha, beta) for m in range(top, -1, -1))
    return EvidenceCurve(frozen(np.array([fit.log_evidence for fit in fits])[::-1]))
