"""A sum of one polynomial in each column of X: y(x) = w0 + p_1(x_1) + ... + p_D(x_D)."""

from typing import NamedTuple

import numpy as np

from polybayes.arrays.checks import as_matrix
from polybayes.arrays.limits import MAX_DEGREE, MAX_FEATURES, check_limit
from polybayes.arrays.options import as_number, as_whole
from polybayes.arrays.types import Floats
from polybayes.regression.newton import NewtonBasis, leja_basis
from polybayes.regression.penalty import penalty_basis
from polybayes.regression.ridge import RidgeFit, as_design, fit_ridge


class Terms(NamedTuple):
    """One column's basis functions, without the constant that all columns share."""

    basis: NewtonBasis
    penalty: Floats | None

    @classmethod
    def of(cls, x: Floats, degree: int, penalised: bool) -> Terms:
        if not penalised or degree == 0:
            return cls(leja_basis(x, degree)[0], None)
        # x psi_k(x) has no constant term, and the same penalty as psi_k.
        seen = leja_basis(x, degree - 1)[0]
        basis = seen.extended(degree - 1)
        return cls(basis, penalty_basis(basis, seen.degree + 1).newton)

    def __call__(self, x: Floats) -> Floats:
        return self.basis(x)[1:] if self.penalty is None else self.penalty.T @ self.basis(x) * x


class AdditiveFit(NamedTuple):
    """A linear fit to the terms of every column."""

    terms: list[Terms]
    linear: RidgeFit

    def predict(self, X: Floats) -> Floats:
        return self.linear.predict(_design(self.terms, as_matrix(X, "X")))


def fit_additive(X: Floats, y: Floats, degree: int, ridge: float) -> AdditiveFit:
    """Minimise the squared error plus `ridge` times the squares of all monomial coefficients."""
    degree, ridge = as_whole(degree, "degree", high=MAX_DEGREE), as_number(ridge, "ridge")
    X, y = as_design(X, y)
    check_limit(degree * X.shape[1] + 1, MAX_FEATURES, "the number of terms")
    terms = [Terms.of(x, degree, ridge > 0) for x in X.T]
    return AdditiveFit(terms, fit_ridge(_design(terms, X), y, ridge, intercept=False))


def _design(terms: list[Terms], X: Floats) -> Floats:
    return np.vstack([np.ones(len(X)), *(term(x) for term, x in zip(terms, X.T, strict=True))]).T
