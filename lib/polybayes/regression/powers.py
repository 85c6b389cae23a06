"""The fit that polyreg.m computes: the pseudo-inverse of the raw powers of x.

It is here to reproduce MATLAB's numbers, rounding and all. Once the powers differ enough in size,
`pinv` discards the small ones, and the result is no longer the least-squares fit.
"""

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.columns import name_of
from polybayes.arrays.types import Floats
from polybayes.regression.newton import NewtonBasis
from polybayes.regression.polynomial import PolynomialFit, as_points


def pinv(A: Floats, tolerance: float | None = None) -> Floats:
    """V diag(1 / s) U^T over the singular values above `tolerance`, by default MATLAB's."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if tolerance is None:
        tolerance = max(A.shape) * float(np.spacing(s.max(initial=0)))
    kept = s > tolerance
    return np.asarray((Vt[kept].T / s[kept]) @ U[:, kept].T)


def fit_by_pinv(x: ArrayLike, y: ArrayLike, degree: int) -> PolynomialFit:
    """model = pinv([x^degree ... x 1]) y."""
    names = name_of(x, "x"), name_of(y, "y")
    x, y = as_points(x, y)
    with np.errstate(over="ignore"):
        powers = x[:, None] ** np.arange(degree, -1, -1)
    if not np.isfinite(powers).all():
        raise ValueError(f"x^{degree} overflows: lower D, or use the default solver")
    model = pinv(powers) @ y
    mse = float(np.mean((y - powers @ model) ** 2))
    raw = NewtonBasis(np.zeros(degree + 1), np.ones(degree))  # with every node at 0: x^k
    return PolynomialFit(model[::-1], mse, 0.0, raw, model[::-1], *names)
