"""How well a classifier does: trade-off curves and confusion tables."""

import numpy as np
lazy from matplotlib.axes import Axes

from polybayes.classification.evaluation import Evaluation
from polybayes.classification.theory.tradeoffs import PriorCurve, RejectCurve, RocCurve
from polybayes.plots.style import GREY, legend, line, literal, prepare

MAX_NAMED = 20  # beyond this many classes, names and counts no longer fit


def roc_curve(curve: RocCurve, ax: Axes | None = None) -> Axes:
    """Detections against false alarms.

    >>> import polybayes as pb
    >>> ax = roc_curve(pb.roc_curve(pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 9))
    """
    ax = prepare(ax, "false alarm rate", "detection rate")
    ax.plot(curve.false_alarm, curve.detection, label=f"ROC, area {curve.area:.3f}", **line(0))
    ax.plot([0, 1], [0, 1], color=GREY, ls=":", label="guessing")
    legend(ax, loc="lower right")
    return ax


def prior_curve(curve: PriorCurve, ax: Axes | None = None) -> Axes:
    """The Bayes risk against the prior, under the line of a fixed rule.

    >>> import polybayes as pb
    >>> clf = pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])
    >>> ax = prior_curve(pb.prior_curve(clf, 9))
    """
    ax = prepare(ax, "prior of the first class", "overall risk")
    ax.plot(curve.prior, curve.bayes_risk, label="Bayes rule for each prior", **line(0))
    ax.plot(curve.prior, curve.rule_risk, label="one fixed rule", **line(1))
    legend(ax)
    return ax


def reject_curve(curve: RejectCurve, ax: Axes | None = None) -> Axes:
    """Errors against rejections.

    >>> import polybayes as pb
    >>> clf = pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])
    >>> ax = reject_curve(pb.reject_curve(clf, 9))
    """
    ax = prepare(ax, "P(reject)", "P(error)")
    ax.plot(curve.rejected, curve.error, **line(0))
    return ax


def confusion(result: Evaluation, ax: Axes | None = None) -> Axes:
    """The confusion table, darker where a larger share of a class goes.

    >>> import polybayes as pb
    >>> ax = confusion(pb.cross_validate(pb.fit_nearest_mean, [0, 1, 2, 7, 8, 9], list("aaabbb")))
    """
    ax = prepare(ax, "decision", "truth")
    shares = result.confusion / result.confusion.sum(axis=1, keepdims=True).clip(1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    if len(result.labels) <= MAX_NAMED:
        actions = [literal(action) for action in result.actions]
        slant = 25 * (max(map(len, actions)) * len(actions) > 45)
        ax.set_xticks(
            range(len(actions)), actions, rotation=slant, ha="right" if slant else "center"
        )
        ax.set_yticks(range(len(result.labels)), map(literal, result.labels))
        for (i, j), count in np.ndenumerate(result.confusion):
            ink = "white" if shares[i, j] > 0.55 else "black"
            ax.text(j, i, str(count), ha="center", va="center", color=ink)
    return ax
