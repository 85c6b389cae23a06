"""Rules for when the priors are unknown. Each only moves the likelihood ratio's threshold."""

from collections.abc import Callable
from functools import cache

import numpy as np
lazy from scipy.optimize import brentq

from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats, Seed
from polybayes.arrays.warning import warn
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.theory.outcomes import Outcomes, class_risks, two_class_outcomes

MAX_LOG_ODDS = 1e15


def minimax[C: BayesClassifier](classifier: C, rng: Seed = 0) -> C:
    """The two-class rule whose worst risk over all priors is least, under the classifier's loss.

    A fixed rule's risk is linear in the prior: P(1) R_1 + P(2) R_2, where R_k is its expected loss
    on class k. The minimax rule is the Bayes rule for the least favourable prior, which is where
    R_1 = R_2, or else 0 or 1. That prior is the result's `priors`.

    >>> import polybayes as pb
    >>> minimax(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)], [0.9, 0.1])).priors.round(9)
    array([0.5, 0.5])
    """
    outcomes = _distinct_outcomes(classifier, "minimax", rng)

    @cache
    def risks_at(log_odds: float) -> Floats:
        rule = classifier.with_log_odds(log_odds)
        return np.asarray(class_risks(outcomes(rule), rule).mean(axis=0))

    def slope(log_odds: float) -> float:
        return -float(np.diff(risks_at(log_odds)).item())

    if slope(np.inf) >= 0 or slope(-np.inf) <= 0:
        return classifier.with_log_odds(np.inf if slope(np.inf) >= 0 else -np.inf)
    log_odds = min(_crossing(slope), key=lambda side: risks_at(side).max())
    rule, risks = classifier.with_log_odds(log_odds), risks_at(log_odds)
    if risks.max() - rule.priors @ risks > 1e-3 * np.ptp(classifier.loss.table):
        warn(
            "the likelihood ratio jumps, so no threshold makes the two risks equal: this is the"
            " best threshold, but a randomised rule would do better"
        )
    return rule


def neyman_pearson[C: BayesClassifier](classifier: C, false_alarm: float, rng: Seed = 0) -> C:
    """The rule that detects the second class most often, with P(second | first) <= false_alarm.

    It replaces the classifier's priors and loss by its own `threshold`.

    >>> import polybayes as pb
    >>> rule = neyman_pearson(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), 0.05)
    >>> rule.predict([1.64, 1.65])
    array([0, 1])
    """
    outcomes = _distinct_outcomes(classifier, "neyman_pearson", rng)
    allowed = as_number(false_alarm, "false_alarm", high=1)
    rule = classifier.with_loss(None).with_reject(None)
    if allowed in (0, 1):
        return rule.with_priors([1 - allowed, allowed])

    @cache
    def excess(log_odds: float) -> float:
        return float(outcomes(rule.with_log_odds(log_odds))[:, 0, 1].mean()) - allowed

    return rule.with_log_odds(_crossing(excess)[1])


def _distinct_outcomes(classifier: BayesClassifier, what: str, rng: Seed) -> Outcomes:
    outcomes = two_class_outcomes(classifier, what, rng)
    plain = classifier.with_loss(None).with_reject(None)
    if not outcomes(plain.with_log_odds(0))[:, :, 1].any():  # the second is never the likelier
        raise ValueError(f"{what} needs two different densities, but these are identical")
    return outcomes


def _crossing(falling: Callable[[float], float]) -> tuple[float, float]:
    """Log odds just before and just after a falling function passes through zero."""
    low, high = -1.0, 1.0
    while falling(low) < 0 and low > -MAX_LOG_ODDS:
        low, high = 4 * low, low
    while falling(high) > 0 and high < MAX_LOG_ODDS:
        low, high = high, 4 * high
    if falling(low) < 0 or falling(high) > 0:
        return (low, low) if falling(low) < 0 else (high, high)
    if falling(low) == falling(high):  # classes so far apart that neither is ever mistaken
        return (low + high) / 2, (low + high) / 2
    root = brentq(falling, low, high, xtol=1e-14, rtol=1e-14, maxiter=500)
    return root - 1e-13 * (1 + abs(root)), root + 1e-13 * (1 + abs(root))
