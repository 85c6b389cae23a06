"""Design matrices from other bases, for `fit_ridge` and `ridge_curve`."""

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_vector
from polybayes.arrays.limits import MAX_DEGREE
from polybayes.arrays.options import as_whole
from polybayes.arrays.types import Floats


def sinusoid_basis(x: ArrayLike, harmonics: int) -> Floats:
    """The columns 1, sin(x), cos(x), ..., sin(Kx), cos(Kx): shape (N, 2K + 1) for K harmonics.

    The column of ones is the intercept, so fit with `intercept=False`.

    >>> sinusoid_basis([0], harmonics=2)
    array([[1., 0., 1., 0., 1.]])
    """
    k = np.arange(1, as_whole(harmonics, "harmonics", high=MAX_DEGREE) + 1)
    angles = np.outer(as_vector(x, "x"), k)
    design = np.ones((len(angles), 2 * len(k) + 1))
    design[:, 1::2], design[:, 2::2] = np.sin(angles), np.cos(angles)
    return design
