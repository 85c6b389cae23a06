"""Training and test error against a model's complexity: the picture of overfitting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd

from polybayes.arrays.checks import as_vector, frozen
from polybayes.arrays.columns import column_names, name_of, select_columns
from polybayes.arrays.display import Tabular
from polybayes.arrays.limits import MAX_DEGREE, MAX_LAMBDAS, check_limit
from polybayes.arrays.options import as_number, as_whole
from polybayes.arrays.types import Floats, Seed
from polybayes.regression.paths import DegreePath, LinearRidgePath, PolynomialRidgePath
from polybayes.regression.polynomial import as_points
from polybayes.regression.ridge import as_design
from polybayes.regression.validation import Errors, Fitter, validate

type TestSet = tuple[ArrayLike, ArrayLike] | None


@dataclass(frozen=True, eq=False, repr=False)
class ErrorCurve(Tabular):
    """Errors at each of `values`, which are degrees or lambdas.

    `best` is the value with the least test error, and `simplest` that of the simplest model
    within one standard error of it. RMS is sqrt(MSE), and the course's risk is SSE / (2N).

    >>> curve = degree_curve([0, 1, 2], [0, 1, 2], max_degree=1, test=([3], [5]))
    >>> curve.test_mse.round(9), curve.test_rms.round(9), curve.test_risk.round(9)
    (array([16.,  4.]), array([4., 2.]), array([8., 2.]))
    """

    parameter: str
    values: NDArray[Any]
    train_mse: Floats
    test_mse: Floats
    standard_error: Floats
    validation: str
    best: Any
    simplest: Any
    y_name: str

    @property
    def train_rms(self) -> Floats:
        return np.sqrt(self.train_mse)

    @property
    def test_rms(self) -> Floats:
        return np.sqrt(self.test_mse)

    @property
    def train_risk(self) -> Floats:
        return self.train_mse / 2

    @property
    def test_risk(self) -> Floats:
        return self.test_mse / 2

    def summary(self) -> str:
        return (
            f"Error in {self.y_name} by {self.validation}: best {self.parameter} {self.best:g},"
            f" simplest within one standard error {self.simplest:g}"
        )

    def to_frame(self) -> pd.DataFrame:
        names = ["train_mse", "test_mse", "standard_error"]
        names += ["train_rms", "test_rms", "train_risk", "test_risk"]
        index = pd.Index(self.values, name=self.parameter)
        return pd.DataFrame({name: getattr(self, name) for name in names}, index=index)


def degree_curve(
    x: ArrayLike,
    y: ArrayLike,
    max_degree: int = 20,
    test: TestSet = None,
    *,
    holdout: float | None = None,
    folds: ArrayLike | None = None,
    repeats: int = 1,
    rng: Seed = 0,
) -> ErrorCurve:
    """The mean squared error of the least-squares polynomial of each degree 0 ... max_degree.

    The test error comes from one of: a `test` pair (x, y); a share of rows to `holdout`; or
    `folds`, which is a count (ten by default, len(x) for leave-one-out) or each row's fold.
    With folds, the training error is that of the fit to all N rows.

    >>> x = np.linspace(-1, 1, 30)
    >>> degree_curve(x, x**3 - x, max_degree=8, folds=5).best
    3
    """
    y_name = name_of(y, "y")
    x, y = as_points(x, y)
    degrees = np.arange(as_whole(max_degree, "max_degree", high=MAX_DEGREE) + 1)
    fit = partial(DegreePath, max_degree=len(degrees) - 1)
    errors = validate(fit, x, y, _checked(test, as_points), holdout, folds, repeats, rng)
    return _curve("degree", degrees, degrees, errors, y, y_name)


def ridge_curve(
    X: ArrayLike,
    y: ArrayLike,
    lambdas: ArrayLike,
    test: TestSet = None,
    *,
    intercept: bool = True,
    degree: int | None = None,
    holdout: float | None = None,
    folds: ArrayLike | None = None,
    repeats: int = 1,
    rng: Seed = 0,
) -> ErrorCurve:
    """The mean squared error of `fit_ridge` on X, (N, D), at each lambda.

    With `degree`, X is one variable and the model is `fit_polynomial` of that degree.
    Validation is as in `degree_curve`.

    >>> ridge_curve([1, 2], [1, 2], [0, 5, 20], test=([4], [2]), intercept=False).best
    5.0
    """
    y_name, features = name_of(y, "y"), column_names(X)
    lambdas = as_vector(lambdas, "lambdas")
    check_limit(len(lambdas), MAX_LAMBDAS, "the number of lambdas")
    as_number(lambdas.min(), "each lambda")
    fit: Fitter
    if degree is None:
        X, y = as_design(X, y)
        fit = partial(LinearRidgePath, intercept=intercept, lambdas=lambdas)
        held = _checked(test, lambda T, t, name: as_design(select_columns(T, features), t, name))
        if held and held[0].shape[1] != X.shape[1]:
            raise ValueError(f"test X has {held[0].shape[1]} columns but X has {X.shape[1]}")
    elif not intercept:
        raise ValueError("a polynomial always has its w0: leave out intercept=False")
    else:
        X, y = as_points(X, y)
        degree = as_whole(degree, "degree", high=MAX_DEGREE)
        fit = partial(PolynomialRidgePath, degree=degree, lambdas=lambdas)
        held = _checked(test, as_points)
    errors = validate(fit, X, y, held, holdout, folds, repeats, rng)
    return _curve("lambda", lambdas, -lambdas, errors, y, y_name)


def _checked(
    test: TestSet, check: Callable[[ArrayLike, ArrayLike, str], tuple[Floats, Floats]]
) -> tuple[Floats, Floats] | None:
    if test is None:
        return None
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise ValueError("test must be a pair: (x_test, y_test)")
    return check(test[0], test[1], "test ")


def _curve(
    parameter: str,
    values: NDArray[Any],
    complexity: NDArray[Any],
    errors: Errors,
    y: Floats,
    y_name: str,
) -> ErrorCurve:
    """Choose among the models. Errors that differ only by rounding go to the simpler one."""
    test_mse = np.where(np.isnan(errors.test_mse), np.inf, errors.test_mse)
    standard_error = np.where(np.isnan(errors.standard_error), np.inf, errors.standard_error)
    size = max(y.max(), -y.min())
    if not (size == 0 or 1e-60 < size < 1e60) or np.isinf(test_mse.min()):
        raise ValueError("the errors are too large or too small to compare as floats: rescale y")

    def simplest_below(level: float) -> int:
        return int(np.where(test_mse <= level, complexity, np.inf).argmin())

    best = simplest_below(max(test_mse.min() * (1 + 1e-12), (1e-14 * size) ** 2))
    simplest = simplest_below(test_mse[best] + standard_error[best])
    return ErrorCurve(
        parameter,
        frozen(values),
        frozen(errors.train_mse),
        frozen(test_mse),
        frozen(standard_error),
        errors.validation,
        values[best].item(),
        values[simplest].item(),
        y_name,
    )
