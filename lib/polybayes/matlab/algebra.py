"""MATLAB's polynomials, whose coefficients run from the highest power down, and its `pinv`."""

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_floats, as_matrix, as_vector
from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats
from polybayes.regression import powers
from polybayes.regression.polynomial import fit_polynomial


def polyfit(x: ArrayLike, y: ArrayLike, n: int) -> Floats:
    """The n + 1 coefficients of the least-squares polynomial of degree n, highest power first.

    `x` and `y` hold N numbers each, as rows, columns or matrices of one shape.

    >>> polyfit([0, 1, 2, 3], [1, 0, 3, 10], 2).round(9)
    array([ 2., -3.,  1.])
    """
    if np.ndim(x) > 1 and np.shape(x) == np.shape(y):
        x, y = np.ravel(x), np.ravel(y)
    return fit_polynomial(x, y, n).coefficients[::-1].copy()


def polyval(p: ArrayLike, x: ArrayLike) -> Floats:
    """p[0] x^n + p[1] x^(n - 1) + ... + p[n], in the shape of x. Integers do not overflow.

    >>> polyval([2, -3, 1], [0, 1, 2, 3])
    array([ 1.,  0.,  3., 10.])
    """
    return np.asarray(np.polyval(as_vector(p, "p"), as_floats(x, "x")))[()]


def pinv(A: ArrayLike, tol: float | None = None) -> Floats:
    """The pseudo-inverse, (D, N), of a matrix (N, D). A flat list is a column.

    Singular values up to `tol` count as zero. The default is max(size(A)) * eps(norm(A)).

    >>> pinv([[2, 0], [0, 1e-20]])
    array([[0.5, 0. ], [0. , 0. ]])
    """
    return powers.pinv(as_matrix(A, "A"), None if tol is None else as_number(tol, "tol"))
