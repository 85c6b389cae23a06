"""Fit one polynomial: y(x) = w0 + w1 x + ... + wM x^M (Bishop 1.1)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.blocks import blocks
from polybayes.arrays.checks import as_floats, as_vector, check_same_length
from polybayes.arrays.columns import name_of
from polybayes.arrays.display import Tabular, signed_sum
from polybayes.arrays.limits import MAX_DEGREE
from polybayes.arrays.options import as_number, as_whole
from polybayes.arrays.types import Floats
from polybayes.arrays.warning import warn
from polybayes.regression.least_squares import least_squares
from polybayes.regression.newton import NewtonBasis
from polybayes.regression.polynomial_ridge import PolynomialRidge


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialFit(Tabular):
    """A fitted polynomial. It prints as its equation.

    `coefficients` holds w0 ... wM for reading. `predict` works from `weights` in a
    well-conditioned `basis` instead, because powers of x can cancel to nothing.

    >>> fit = fit_polynomial([0, 1, 2, 3], [1, 3, 5, 7], degree=1)
    >>> fit.coefficients, fit.predict([10])
    (array([1., 2.]), array([21.]))
    """

    coefficients: Floats
    train_mse: float
    ridge: float
    basis: NewtonBasis
    weights: Floats
    x_name: str
    y_name: str

    def __post_init__(self) -> None:
        self.coefficients.setflags(write=False)
        self.weights.setflags(write=False)

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1

    def predict(self, x: ArrayLike) -> Floats:
        """y(x), in the shape of x."""
        return evaluate(lambda part: self.weights.dot(self.basis(part)), x, self.degree)

    def mse(self, x: ArrayLike, y: ArrayLike) -> float:
        """The mean of (y - y(x))^2 over the given points."""
        x, y = as_points(x, y)
        residuals = y - self.predict(x)
        return float(residuals @ residuals) / len(x)

    def summary(self) -> str:
        """The equation, with more digits where its terms cancel on the data."""
        with np.errstate(all="ignore"):
            reach = abs(self.basis.nodes).max() ** np.arange(self.degree + 1)
            size = abs(self.coefficients) * reach / abs(self.predict(self.basis.nodes)).max()
        digits = 6 + int(math.log10(np.nan_to_num(size, nan=1).clip(1, 1e11).max()))
        x = self.x_name if self.x_name.isidentifier() else "x"  # "column 1^2" would mislead
        powers = ["", f" {x}", *(f" {x}^{j}" for j in range(2, len(size)))]
        terms = zip(self.coefficients, powers, size, strict=False)
        # A term that is all rounding error is left out.
        shown = [(w, power) for w, power, share in terms if w != 0 and not share < 1e-14]
        return f"{self.y_name if self.y_name.isidentifier() else 'y'} = {signed_sum(shown, digits)}"

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"coefficient": self.coefficients}).rename_axis("power")

    def __repr__(self) -> str:
        return self.summary()


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int = 3, ridge: float = 0.0
) -> PolynomialFit:
    """Minimise sum_n (y(x_n) - y_n)^2 + ridge sum_j w_j^2 over polynomials of this degree.

    `x` and `y` hold N numbers each, as rows or columns. The penalty includes w0, as Bishop's does.

    >>> fit_polynomial([0, 1, 2, 3], [1, 0, 3, 10], degree=2)
    y = 1 - 3 x + 2 x^2
    """
    names = name_of(x, "x"), name_of(y, "y")
    x, y = as_points(x, y)
    degree = as_whole(degree, "degree", high=MAX_DEGREE)
    ridge = as_number(ridge, "ridge")
    plain = least_squares(x, y, degree)
    if ridge > 0:
        return ridge_fit(PolynomialRidge.of(plain, degree), ridge, len(x), names)
    coefficients = plain.basis.monomial_coefficients(plain.weights)
    if (rank := len(coefficients)) <= degree:
        warn(
            f"{names[0]} has only {rank} distinct value(s), too few for degree {degree}:"
            f" fitted degree {rank - 1}, and set the higher coefficients to 0"
        )
        coefficients = np.pad(coefficients, (0, degree + 1 - rank))
    return PolynomialFit(coefficients, plain.sse / len(x), 0.0, plain.basis, plain.weights, *names)


def ridge_fit(
    problem: PolynomialRidge, ridge: float, rows: int, names: tuple[str, str]
) -> PolynomialFit:
    """The fit at one lambda."""
    lambdas = np.array([ridge])
    mse = problem.spectrum.train_sse(lambdas).item() / rows
    weights = problem.weights(lambdas)[0]
    return PolynomialFit(
        problem.coefficients(lambdas)[0], mse, ridge, problem.basis, weights, *names
    )


def as_points(x: ArrayLike, y: ArrayLike, prefix: str = "") -> tuple[Floats, Floats]:
    """Check paired x and y, and give both the shape (N,)."""
    x, y = as_vector(x, f"{prefix}x"), as_vector(y, f"{prefix}y")
    check_same_length(x, y, f"{prefix}x", f"{prefix}y")
    return x, y


def evaluate(function: Callable[[Floats], Floats], x: ArrayLike, degree: int) -> Floats:
    """Apply a function of a vector to x of any shape, a block at a time."""
    points = as_vector(x, "x") if hasattr(x, "columns") else as_floats(x, "x")
    flat, result = points.reshape(-1), np.empty(points.size)
    for rows in blocks(len(flat), degree + 1):
        result[rows] = function(flat[rows])
    return result.reshape(points.shape)[()]
