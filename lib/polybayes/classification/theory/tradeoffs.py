"""Curves traced by moving one setting of a rule: its threshold, its priors or its reject cost."""

from dataclasses import dataclass

import numpy as np
lazy import pandas as pd

from polybayes.arrays.checks import frozen
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import as_whole
from polybayes.arrays.types import Floats, Seed
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.theory.outcomes import (
    class_risks,
    outcomes_of,
    sample_scores,
    two_class_outcomes,
)


class _Columns(Tabular):
    """A result whose fields are the columns of a table."""

    def __post_init__(self) -> None:
        vars(self).update({name: frozen(column) for name, column in vars(self).items()})

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(vars(self))


@dataclass(frozen=True, eq=False, repr=False)
class RocCurve(_Columns):
    """P(decide second | first) and P(decide second | second), at rising thresholds.

    >>> import polybayes as pb
    >>> round(roc_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])).area, 3)
    0.921
    """

    log_threshold: Floats
    false_alarm: Floats
    detection: Floats

    @property
    def area(self) -> float:
        """The area under the curve, by the trapezoid rule between its points."""
        return float(np.trapezoid(self.detection, self.false_alarm))

    def summary(self) -> str:
        return f"ROC curve with area {self.area:.4f}"


def roc_curve(classifier: BayesClassifier, points: int = 200, rng: Seed = 0) -> RocCurve:
    """The two rates of the rule "decide second where ln p(x | first) / p(x | second) < threshold".

    Each of up to `points` pairs is as exact as `action_table`.

    >>> import polybayes as pb
    >>> roc_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])).detection[[0, -1]]
    array([0., 1.])
    """
    outcomes = two_class_outcomes(classifier, "roc_curve", rng)
    rule = classifier.with_loss(None).with_reject(None)
    # Sampled ratios only say where to put the thresholds: most densely at the curve's two ends.
    ratios = -np.diff(sample_scores(classifier, rng, points=256), axis=2)
    shares = np.sin(np.linspace(0, np.pi / 2, as_whole(points, "points", low=3) - 2)) ** 2
    inner = np.unique(np.quantile(ratios, shares, method="nearest"))
    rates = np.array([outcomes(rule.with_log_odds(-t))[:, :, 1].mean(axis=0) for t in inner])
    thresholds = np.r_[-np.inf, inner, np.inf]
    return RocCurve(thresholds, *np.vstack([[0, 0], rates, [1, 1]]).T)


@dataclass(frozen=True, eq=False, repr=False)
class PriorCurve(_Columns):
    """Against P(first class): the Bayes risk, and the straight line of one rule held fixed.

    >>> import polybayes as pb
    >>> prior_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 3).rule_risk.round(4)
    array([0.1587, 0.1587, 0.1587])
    """

    prior: Floats
    bayes_risk: Floats
    rule_risk: Floats

    def summary(self) -> str:
        return f"Risk against the prior: the fixed rule's worst is {self.rule_risk.max():.6g}"


def prior_curve(classifier: BayesClassifier, points: int = 101, rng: Seed = 0) -> PriorCurve:
    """The risk at evenly spaced priors, of the best rule for each and of this two-class rule.

    >>> import polybayes as pb
    >>> prior_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 3).bayes_risk.round(4)
    array([0.    , 0.1587, 0.    ])
    """
    outcomes = two_class_outcomes(classifier, "prior_curve", rng)

    first = np.linspace(0, 1, as_whole(points, "points", low=2))
    priors = np.column_stack([first, 1 - first])
    rules = [classifier, *map(classifier.with_priors, priors)]
    fixed, *best = (class_risks(outcomes(rule), rule).mean(axis=0) for rule in rules)
    return PriorCurve(first, np.vecdot(priors, best), priors @ fixed)


@dataclass(frozen=True, eq=False, repr=False)
class RejectCurve(_Columns):
    """At each reject cost: P(reject), and P(error) as a share of all samples.

    >>> import polybayes as pb
    >>> reject_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 2).rejected.round(4)
    array([0.2655, 0.    ])
    """

    cost: Floats
    rejected: Floats
    error: Floats

    def summary(self) -> str:
        return f"Error against reject rate: {self.error[-1]:.6g} when nothing is rejected"


def reject_curve(classifier: BayesClassifier, points: int = 50, rng: Seed = 0) -> RejectCurve:
    """Chow's trade-off under the 0-1 loss: reject where 1 - max_k P(k | x) exceeds the cost.

    The costs rise in equal steps to 1 - 1 / K, at which nothing is rejected.

    >>> import polybayes as pb
    >>> reject_curve(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 2).error.round(4)
    array([0.0607, 0.1587])
    """
    outcomes = outcomes_of(classifier, "reject_curve", rng)
    rule, count = classifier.with_loss(None), len(classifier.labels)
    costs = np.linspace(0, 1 - 1 / count, as_whole(points, "points", low=1) + 1)[1:]
    tables = np.array([outcomes(rule.with_reject(cost)).mean(axis=0) for cost in costs])
    errors = class_risks(tables[:, :, :-1], rule.with_reject(None))
    return RejectCurve(costs, tables[:, :, -1] @ rule.priors, errors @ rule.priors)
