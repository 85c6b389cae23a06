"""Estimators for scikit-learn's pipelines and searches. This module needs the `sklearn` extra."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from polybayes.arrays.types import Floats, Labels
from polybayes.classification.gaussians.estimation import fit_gaussian_classifier
from polybayes.classification.labels import Priors
from polybayes.regression.additive import AdditiveFit, fit_additive
from polybayes.regression.polynomial import PolynomialFit, fit_polynomial

__all__ = ["GaussianClassifier", "PolynomialRegressor"]


class PolynomialRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """`fit_polynomial` for X of shape (N, 1). For (N, D), a sum of one polynomial in each column.

    The fitted core model is `model_`.

    >>> PolynomialRegressor(degree=2).fit([[0], [1], [2]], [0, 1, 4]).predict([[3]]).round(9)
    array([9.])
    """

    def __init__(self, degree: int = 3, ridge: float = 0.0) -> None:
        self.degree = degree
        self.ridge = ridge

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        columns, targets = validate_data(
            self, X, y, dtype=np.float64, y_numeric=True, ensure_all_finite=False
        )
        fit = fit_polynomial if columns.shape[1] == 1 else fit_additive
        self.model_: PolynomialFit | AdditiveFit = fit(columns, targets, self.degree, self.ridge)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        columns = _queries(self, X).astype(np.float64, copy=False)
        return self.model_.predict(columns).ravel()


class GaussianClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`fit_gaussian_classifier`, with the same parameters. The fitted core model is `model_`.

    >>> GaussianClassifier().fit([[0], [2], [5], [9]], ["a", "a", "b", "b"]).predict([[4]])
    array(['b'], dtype='<U1')
    """

    def __init__(
        self,
        form: str = "full",
        shared: bool = False,
        priors: Priors = None,
        ddof: int = 0,
        shrinkage: float = 0.0,
    ) -> None:
        self.form = form
        self.shared = shared
        self.priors = priors
        self.ddof = ddof
        self.shrinkage = shrinkage

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        plain = _is_plain(X) and type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuU"
        X, y = validate_data(self, X, y, skip_check_array=plain, ensure_all_finite=False)
        if not plain:
            check_classification_targets(y)
        settings = self.form, self.shared, self.priors, self.ddof, self.shrinkage
        self.model_ = fit_gaussian_classifier(X, y, *settings)
        self.classes_ = self.model_.labels
        return self

    def predict(self, X: ArrayLike) -> Labels:
        X = _queries(self, X)
        return self.model_.predict(X)

    def predict_proba(self, X: ArrayLike) -> Floats:
        X = _queries(self, X)
        return self.model_.posterior(X)

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        X = _queries(self, X)
        return self.model_.log_posterior(X)


def _queries(estimator: BaseEstimator, X: ArrayLike) -> Floats:
    check_is_fitted(estimator)
    options = {"skip_check_array": _is_plain(X), "ensure_all_finite": False}
    return np.asarray(validate_data(estimator, X, reset=False, **options))


def _is_plain(X: Any) -> bool:
    """Whether X can skip scikit-learn's conversions, which take longer than a small fit."""
    return type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
