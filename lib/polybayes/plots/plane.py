"""Gaussians and classifiers of two features."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from matplotlib.axes import Axes

from polybayes.arrays.checks import as_queries, check_same_length
from polybayes.arrays.columns import column_names
from polybayes.arrays.types import Floats
from polybayes.classification.classifier import Classifier
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.labels import encode
from polybayes.classification.loss import REJECT
from polybayes.classification.nearest_mean import DistanceRule
from polybayes.classification.theory.quadratic import gaussians_of
from polybayes.plots.style import COLOURS, GREY, colour, legend, literal, padded, prepare, scatter

GRID = 300


def _prepare(ax: Axes | None, features: tuple[str, ...] | None) -> Axes:
    if features is None and ax is not None and ax.get_xlabel():
        return ax
    return prepare(ax, *(features or ("x1", "x2")))


def samples(X: ArrayLike, y: Any, ax: Axes | None = None) -> Axes:
    """The rows of X, (N, 2), with a marker for each label.

    >>> ax = samples([[0, 0], [1, 1]], ["a", "b"])
    """
    points = as_queries(X, 2, None)
    ax = _prepare(ax, column_names(X))
    _scatter_classes(ax, points, y, [])
    legend(ax)
    return ax


def _scatter_classes(ax: Axes, X: Floats, y: Any, known: list[Any]) -> None:
    labels, codes = encode(y)
    check_same_length(X, codes, "X", "y")
    known = list(dict.fromkeys(known + labels.tolist()))
    for k, label in enumerate(labels.tolist()):
        scatter(ax, X[codes == k, 0], X[codes == k, 1], known.index(label), label)


def ellipses(
    gaussian: Gaussian, sigmas: ArrayLike = (1, 2), color: str = COLOURS[0], ax: Axes | None = None
) -> Axes:
    """The mean, and the ellipses at these Mahalanobis distances from it.

    >>> ax = ellipses(Gaussian([0, 0], [[2, 1], [1, 1]]))
    """
    if gaussian.dimension != 2:
        raise ValueError(f"ellipses are for two features, not {gaussian.dimension}")
    ax, axes = _prepare(ax, gaussian.features), gaussian.principal_axes()
    angles = np.linspace(0, 2 * np.pi, 200)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for sigma in np.ravel(sigmas):
        ax.plot(*axes.reconstruct(sigma * axes.lengths * circle).T, color=color, lw=1.3)
    ax.plot(*gaussian.mean, marker="+", markersize=10, markeredgewidth=2, color=color)
    return ax


def decision_regions(
    classifier: Classifier | DistanceRule,
    X: ArrayLike | None = None,
    y: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """The region of each action, with any reject zone hatched, under the points X with labels y.

    Without X, the view covers the Gaussian classes and shows their ellipses.

    >>> import polybayes as pb
    >>> ax = decision_regions(pb.BayesClassifier([Gaussian([0, 0], 1), Gaussian([2, 1], 3)]))
    """
    if classifier.dimension not in (2, None):
        raise ValueError(f"decision regions are for two features, not {classifier.dimension}")
    ax, labels = _prepare(ax, classifier.features), classifier.labels.tolist()
    if X is None:
        gaussians = gaussians_of(classifier, "decision_regions without X")
        for k, gaussian in enumerate(gaussians):
            ellipses(gaussian, color=colour(k), ax=ax)
        reach = [3 * np.sqrt(g.covariance.diagonal()) for g in gaussians]
        points = np.vstack(
            [g.mean + np.array([r, -r]) for g, r in zip(gaussians, reach, strict=True)]
        )
    else:
        points = as_queries(X, 2, classifier.features)
    if y is not None:
        _scatter_classes(ax, points, y, labels)
    across, up = (np.linspace(*padded(column), GRID) for column in points.T)
    grid = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2)
    actions, costs = _costs(classifier, grid)
    chosen = costs.argmin(axis=0)
    for j in np.unique(chosen):
        # The action's lead over its best rival is continuous, so its zero contour is smooth.
        rival = np.delete(costs, j, axis=0).min(axis=0, initial=costs.max() + 1)
        lead, action = (rival - costs[j]).reshape(GRID, GRID), actions[j]
        shade = (
            GREY if action is REJECT else colour(labels.index(action) if action in labels else j)
        )
        hatch = "///" if action is REJECT else None
        region = ax.contourf(across, up, lead, [0, np.inf], colors=[(shade, 0.15)], hatches=[hatch])
        region.set_hatchcolor((GREY, 0.5))
        if lead.min() < 0 < lead.max():
            ax.contour(across, up, lead, [0], colors="black", linewidths=0.9)
        if y is None or action not in labels:
            name = "reject" if action is REJECT else literal(action)
            ax.fill([], [], facecolor=(shade, 0.3), hatch=hatch, hatchcolor=GREY, label=name)
    ax.set(xlim=across[[0, -1]], ylim=up[[0, -1]])
    legend(ax)
    return ax


def _costs(classifier: Classifier | DistanceRule, X: Floats) -> tuple[list[Any], Floats]:
    """The actions, and (actions, N) smooth numbers of which the least is chosen."""
    if isinstance(classifier, DistanceRule):
        return classifier.labels.tolist(), classifier.distances(X).T
    # Risks are taken in logarithms, which do not flatten out beside a sharp boundary.
    table, posterior = classifier.loss.table, classifier.log_posterior(X).T.clip(-1e300)
    if classifier.given_loss is None and classifier.reject_cost is None:
        return classifier.labels.tolist(), -posterior
    with np.errstate(divide="ignore"):
        regret = np.log(table - table.min(axis=1, keepdims=True))
    costs = [np.logaddexp.reduce(column[:, None] + posterior) for column in regret.T]
    return classifier.actions.tolist(), np.clip(costs, -1e300, None)
