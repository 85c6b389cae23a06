"""MATLAB's covariances, which divide by N - 1, and its Gaussian densities and draws."""

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_floats, as_matrix, as_queries, check_same_length
from polybayes.arrays.limits import MAX_FEATURES, check_limit
from polybayes.arrays.options import as_whole
from polybayes.arrays.types import Floats, Seed
from polybayes.classification.gaussians.covariance import factorise, varying_directions
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.gaussians.moments import mean_and_scatter


def cov(A: ArrayLike, B: ArrayLike | None = None, w: int = 0) -> Floats:
    """The covariance, (D, D), of the columns of A, (N, D). It divides by N - 1, or by N if w is 1.

    A vector gives its variance. cov(A, B) is the (2, 2) covariance of all of A with all of B,
    and cov(A, 1) sets w.

    >>> cov([[1, 2], [3, 6], [5, 4]])
    array([[4., 2.], [2., 4.]])
    """
    X = as_matrix(A, "A")
    if B is not None and np.size(B) == 1 < X.size:
        w = as_whole(B, "w")
    elif B is not None:
        first, second = X.ravel(order="F"), as_matrix(B, "B").ravel(order="F")
        check_same_length(first, second, "A", "B")
        X = np.column_stack([first, second])
    if len(X) == 1 and X.size == np.size(A):
        X = X.T
    check_limit(X.shape[1], MAX_FEATURES, "the number of columns of A")
    _, scatter = mean_and_scatter(X, None, full=True)
    return np.squeeze(scatter / max(len(X) - 1 + as_whole(w, "w", high=1), 1))[()]


def normpdf(x: ArrayLike, mu: ArrayLike = 0, sigma: ArrayLike = 1) -> Floats:
    """The normal density at x, in the shape that the arguments broadcast to.

    `sigma` is the standard deviation, whereas `mvnpdf` takes the variance.

    >>> normpdf([1, 3], 1, 2).round(4)
    array([0.1995, 0.121 ])
    """
    sigma = as_floats(sigma, "sigma")
    if (sigma <= 0).any():
        raise ValueError(f"sigma must be above 0, not {sigma.min():g}")
    z = (as_floats(x, "x") - as_floats(mu, "mu")) / sigma
    return Gaussian(0, 1).pdf(z.ravel()).reshape(z.shape) / sigma


def mvnpdf(X: ArrayLike, mu: ArrayLike | None = None, Sigma: ArrayLike | None = None) -> Floats:
    """The density of N(mu, Sigma) at each row of X, (N, D), as a vector (N,).

    `mu` is one mean, or one for each row; by default 0. `Sigma` is (D, D), or D variances; by
    default the identity.

    >>> mvnpdf([[0, 0], [1, 2]], [0, 0], [[1, 0], [0, 4]]).round(4)
    array([0.0796, 0.0293])
    """
    X, mu = as_floats(X, "X"), as_floats(0 if mu is None else mu, "mu")
    if Sigma is None:
        Sigma = np.ones(np.atleast_2d(X if mu.size == 1 else np.squeeze(mu)).shape[1])
    width = _width(Sigma)
    X = _rows(X, width, "X")
    mu = mu if mu.size == 1 else _rows(mu, width, "mu")
    if mu.size > width and len(X) > 1:
        check_same_length(X, mu, "X", "mu")
    if mu.size == width:
        return Gaussian(mu, np.squeeze(Sigma)).pdf(X)
    return Gaussian(np.zeros(width), np.squeeze(Sigma)).pdf(X - mu)


def mvnrnd(mu: ArrayLike, Sigma: ArrayLike, n: int | None = None, *, rng: Seed = None) -> Floats:
    """n draws from N(mu, Sigma), as rows (n, D). Without n, one draw for each row of `mu`.

    `Sigma` is (D, D) and may be singular, or it is D variances. `rng` is a seed or a Generator.

    >>> mvnrnd([0, 10], [[1, 0.5], [0.5, 2]], 100, rng=0).shape
    (100, 2)
    """
    means = _rows(as_floats(mu, "mu"), _width(Sigma), "mu")
    if n is not None and len(means) not in (1, n):
        raise ValueError(f"mu has {len(means)} rows, so n must be {len(means)} or left out")
    return means + _centred(Sigma).sample(len(means) if n is None else n, rng)


def mahal(Y: ArrayLike, X: ArrayLike) -> Floats:
    """(y - mean(X)) cov(X)^-1 (y - mean(X))^T, the squared distance, for each row y of Y, (M,).

    >>> mahal([[4], [2]], [[1], [2], [3]])
    array([4., 0.])
    """
    return Gaussian.fit(X, ddof=1).squared_distance(Y)


def _width(Sigma: ArrayLike) -> int:
    """D, from a covariance matrix or a vector of variances."""
    return int(max(as_matrix(Sigma, "Sigma").shape))


def _rows(points: Floats, width: int, name: str) -> Floats:
    """Checked points as rows. As in MATLAB, a vector may stand either way up."""
    vector = points.size == width or (width == 1 and points.size in points.shape)
    return as_queries(points.ravel() if vector else points, width, None, name, finite=False)


def _centred(Sigma: ArrayLike) -> Gaussian:
    """N(0, Sigma), within the directions in which it varies if Sigma is singular."""
    zero, values = np.zeros(_width(Sigma)), as_floats(np.squeeze(Sigma), "Sigma")
    try:
        return Gaussian(zero, values)
    except ValueError:
        values = values if values.ndim == 2 else np.diag(values.ravel())
        if values.shape != (len(zero), len(zero)) or values.diagonal().min() < 0:
            raise
        factors = factorise(values, varying_directions(values, zero[None]))
        slack = 1e-9 * np.sqrt(np.outer(values.diagonal(), values.diagonal()))
        if factors is None or (abs(factors.root @ factors.root.T - values) > slack).any():
            raise
        return Gaussian(zero, factors)
