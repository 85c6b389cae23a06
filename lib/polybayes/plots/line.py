"""Classifiers of one feature. `limits` is the range of x, by default where the classes lie."""

from typing import Any

import numpy as np
lazy from matplotlib.axes import Axes

from polybayes.arrays.types import Floats
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.classifier import Classifier
from polybayes.classification.loss import REJECT
from polybayes.plots.style import GREY, colour, legend, line, literal, padded, prepare

type Limits = tuple[float, float] | None


def _start(classifier: Any, limits: Limits, ylabel: str, ax: Axes | None) -> tuple[Axes, Floats]:
    if classifier.dimension not in (1, None):
        raise ValueError(f"this plot is for one feature, not {classifier.dimension}")
    if limits is None:
        if not all(hasattr(d, "sample") for d in getattr(classifier, "densities", [None])):
            raise ValueError("give limits=(low, high): this classifier has no model of where x is")
        draws = [d.sample(4000, np.random.default_rng(0)) for d in classifier.densities]
        limits = padded(np.quantile(draws, [0.004, 0.996], axis=1))
    ax = prepare(ax, (classifier.features or "x")[0], ylabel)
    ax.set_xlim(limits)
    return ax, np.linspace(*limits, 1500)


def _curves(ax: Axes, classifier: Classifier, x: Floats, table: Floats) -> Axes:
    for k, label in enumerate(classifier.labels):
        ax.plot(x, table[:, k], label=literal(label), **line(k))
    legend(ax)
    return ax


def _where_defined(classifier: Classifier, x: Floats) -> Floats:
    """Leave out the points that no class can produce."""
    if isinstance(classifier, BayesClassifier):
        return x[np.isfinite(classifier.log_evidence(x))]
    return x


def densities(classifier: BayesClassifier, limits: Limits = None, ax: Axes | None = None) -> Axes:
    """p(x | class) for each class.

    >>> import polybayes as pb
    >>> ax = densities(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]))
    """
    ax, x = _start(classifier, limits, "p(x | class)", ax)
    return _curves(ax, classifier, x, np.exp(classifier.log_likelihood(x)))


def posteriors(classifier: Classifier, limits: Limits = None, ax: Axes | None = None) -> Axes:
    """P(class | x) for each class, and any reject zone.

    >>> import polybayes as pb
    >>> ax = posteriors(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]).with_reject(0.2))
    """
    ax, x = _start(classifier, limits, "P(class | x)", ax)
    x = _where_defined(classifier, x)
    _shade_reject(ax, classifier, x)
    return _curves(ax, classifier, x, classifier.posterior(x))


def likelihood_ratio(
    classifier: BayesClassifier, limits: Limits = None, ax: Axes | None = None
) -> Axes:
    """p(x | first) / p(x | second) on a log scale, and the threshold above which the first wins.

    >>> import polybayes as pb
    >>> ax = likelihood_ratio(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]))
    """
    threshold, (first, second) = classifier.threshold, classifier.labels
    ax, x = _start(classifier, limits, f"p(x | {first}) / p(x | {second})", ax)
    x = _where_defined(classifier, x)
    ratio = classifier.likelihood_ratio(x)
    ax.semilogy(x, ratio.clip(1e-100, 1e100), label="likelihood ratio", **line(0))
    ax.axhline(threshold, label=f"threshold {threshold:.3g}", **line(1))
    _shade(ax, x, ratio > threshold, colour(0), f"decide {literal(first)}")
    legend(ax)
    return ax


def error_regions(
    classifier: BayesClassifier, limits: Limits = None, ax: Axes | None = None
) -> Axes:
    """p(x | class) P(class), shaded where that class is mistaken. The shaded area is P(error).

    >>> import polybayes as pb
    >>> ax = error_regions(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]))
    """
    ax, x = _start(classifier, limits, "p(x | class) P(class)", ax)
    x = _where_defined(classifier, x)
    joint, decided = classifier.discriminants(x, "joint"), classifier.action_indices(x)
    labels, actions = classifier.labels.tolist(), classifier.actions.tolist()
    for k, label in enumerate(labels):
        wrong = np.array([action in labels and action != label for action in actions])[decided]
        name = f"{literal(label)} mistaken" if len(labels) <= 3 else None
        area = ax.fill_between(x, joint[:, k], where=wrong, lw=0, label=name)
        area.set(facecolor=(colour(k), 0.3), hatchcolor=colour(k), hatch="/\\|-"[k % 4] * 3)
    for edge in np.flatnonzero(np.diff(decided)):
        ax.axvline(x[edge : edge + 2].mean(), color=GREY, lw=1)
    _shade_reject(ax, classifier, x)
    return _curves(ax, classifier, x, joint)


def _shade_reject(ax: Axes, classifier: Classifier, x: Floats) -> None:
    if classifier.reject_cost is not None:
        _shade(ax, x, classifier.predict(x) == REJECT, GREY, "reject")


def _shade(ax: Axes, x: Floats, where: Any, shade: str, label: str) -> None:
    top_to_bottom = ax.get_xaxis_transform()
    ax.fill_between(
        x, 0, 1, where, transform=top_to_bottom, color=shade, alpha=0.15, lw=0, label=label
    )
