"""Fitted curves, and error against complexity."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes

from polybayes.arrays.options import choose
from polybayes.plots.style import COLOURS, GREY, legend, line, padded, prepare, scatter
from polybayes.regression.bayesian import BayesianFit, EvidenceCurve
from polybayes.regression.curves import ErrorCurve, TestSet
from polybayes.regression.polynomial import PolynomialFit, as_points


def fit(
    model: PolynomialFit, x: ArrayLike, y: ArrayLike, test: TestSet = None, ax: Axes | None = None
) -> Axes:
    """The training points, any test points, and the curve. The view stays on the points.

    >>> import polybayes as pb
    >>> fit(pb.fit_polynomial([0, 1, 2], [1, 0, 1], 2), [0, 1, 2], [1, 0, 1]).get_xlabel()
    'x'
    """
    ax = prepare(ax, model.x_name, model.y_name)
    sets = {"training": as_points(x, y)} | ({"test": as_points(*test, "test ")} if test else {})
    for k, (name, points) in enumerate(sets.items()):
        scatter(ax, *points, k, name)
    every_x, every_y = np.hstack(list(sets.values()))
    grid = np.linspace(every_x.min(), every_x.max(), 600)
    ax.plot(grid, model.predict(grid), color="black", label=f"degree {model.degree}")
    ax.set_ylim(padded(every_y, 0.25))
    legend(ax)
    return ax


def error_curve(curve: ErrorCurve, measure: str = "mse", ax: Axes | None = None) -> Axes:
    """Training and test error, as "mse", "rms" or the course's "risk", with the best marked.

    Errors far above those of the simplest model run off the top.

    >>> import polybayes as pb
    >>> error_curve(pb.degree_curve([0, 1, 2, 3], [1, 0, 1, 5], 2), "rms").get_ylabel()
    'RMS error'
    """
    measures: dict[str, tuple[str, Callable[[Any], Any]]] = {
        "mse": ("mean squared error", lambda mse: mse),
        "rms": ("RMS error", np.sqrt),
        "risk": ("risk, SSE / (2N)", lambda mse: mse / 2),
    }
    name, convert = choose(measures, measure, "measure")
    ax, order = prepare(ax, curve.parameter, name), np.argsort(curve.values)
    values, test, error = (a[order] for a in (curve.values, curve.test_mse, curve.standard_error))
    if curve.parameter == "degree":
        ax.locator_params(axis="x", integer=True)
    elif values[0] > 0 and values[-1] > 100 * values[0]:
        ax.set_xscale("log")
    marks = "os" if len(values) <= 41 else ["", ""]
    shown = convert(np.array([curve.train_mse[order], test]))
    for k, label in enumerate(["training", f"test: {curve.validation}"]):
        ax.plot(values, shown[k], marker=marks[k], markersize=4, label=label, **line(k))
    with np.errstate(invalid="ignore"):
        band = convert((test - error).clip(0)), convert(test + error)
    ax.fill_between(values, *band, color=COLOURS[1], alpha=0.15, lw=0, label="one standard error")
    ax.axvline(curve.best, color=GREY, ls=":", label=f"best {curve.parameter}: {curve.best:.4g}")
    top = min(shown.max(), convert(30 * max(curve.train_mse.max(), test.min())))
    bottom = max(shown.min(), convert(max(test.min(), top * 1e-20) / 1e3))
    if top > 30 * bottom > 0:
        ax.set(yscale="log", ylim=(bottom / 1.5, top * 1.5))
    else:
        ax.set_ylim(padded([bottom, top]))
    legend(ax)
    return ax


def bayesian_fit(model: BayesianFit, x: ArrayLike, y: ArrayLike, ax: Axes | None = None) -> Axes:
    """The points, the predictive mean, and a band of one standard deviation.

    >>> import polybayes as pb
    >>> ax = bayesian_fit(pb.fit_bayesian_polynomial([0, 1], [1, 2], 1, 1, 9), [0, 1], [1, 2])
    """
    ax = fit(model.mean, x, y, ax=ax)
    grid = np.linspace(*ax.get_xlim(), 300)
    low, high = model.band(grid)
    ax.fill_between(grid, low, high, color=GREY, alpha=0.2, lw=0, label="one standard deviation")
    ax.set_xlim(grid[0], grid[-1])
    ax.set_ylim(padded([*ax.get_ylim(), np.quantile(low, 0.1), np.quantile(high, 0.9)]))
    legend(ax)
    return ax


def evidence_curve(curve: EvidenceCurve, ax: Axes | None = None) -> Axes:
    """The log evidence against the degree.

    >>> import polybayes as pb
    >>> ax = evidence_curve(pb.evidence_curve([0, 1], [1, 2], 3, 1, 9))
    """
    ax = prepare(ax, "degree", "ln evidence")
    ax.plot(curve.log_evidence, marker="o", **line(0))
    ax.axvline(curve.best, color=GREY, ls=":", label=f"best degree: {curve.best}")
    ax.locator_params(axis="x", integer=True)
    legend(ax)
    return ax
