"""polyreg.m, with the course's conventions."""

from typing import Any

from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes

from polybayes.arrays.limits import MAX_DEGREE
from polybayes.arrays.options import as_whole, choose
from polybayes.arrays.types import Floats
from polybayes.regression.polynomial import as_points, fit_polynomial
from polybayes.regression.powers import fit_by_pinv
lazy from polybayes import plots


def polyreg(
    x: ArrayLike,
    y: ArrayLike,
    D: int,
    xT: ArrayLike | None = None,
    yT: ArrayLike | None = None,
    *,
    solver: str = "exact",
    plot: bool | Axes = False,
) -> tuple[float, Floats, float | None]:
    """Fit a polynomial with D coefficients, so of degree D - 1, and return err, model, errT.

    `model`, (D,), has the highest power first. `err` and `errT` are SSE / (2N) on the training
    and test points, and `errT` is None without a test set. The default is the true least-squares
    fit. `solver="pinv"` gives MATLAB's numbers, which go wrong at high D. `plot` is True, or an
    Axes, to draw the points and the curve.

    >>> err, model, errT = polyreg([0, 1, 2], [1, 3, 5], 2, [3], [9])
    >>> model.round(9), round(errT, 9)
    (array([2., 1.]), 2.0)
    """
    if (xT is None) != (yT is None):
        raise ValueError("give both xT and yT, or neither")
    test = None if xT is None or yT is None else as_points(xT, yT, "test ")
    solvers: dict[str, Any] = {"exact": fit_polynomial, "pinv": fit_by_pinv}
    fit = choose(solvers, solver, "solver")(x, y, as_whole(D, "D", 1, MAX_DEGREE + 1) - 1)
    if plot:
        plots.fit(fit, x, y, test, ax=None if plot is True else plot)
    return fit.train_mse / 2, fit.coefficients[::-1].copy(), test and fit.mse(*test) / 2
