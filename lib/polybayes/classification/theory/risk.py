"""The overall risk of a rule, R = integral of R(action(x) | x) p(x) dx, under its own model."""

from dataclasses import dataclass

import numpy as np
lazy import pandas as pd

from polybayes.arrays.checks import frozen
from polybayes.arrays.display import Tabular
from polybayes.arrays.types import Floats, Labels, Seed
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.labels import Priors, as_priors
from polybayes.classification.theory.outcomes import class_risks, outcomes_of


@dataclass(frozen=True, eq=False, repr=False)
class ActionTable(Tabular):
    """`probabilities[k, j]` is P(action j | class k). Standard errors are 0 when it is `exact`.

    >>> import polybayes as pb
    >>> action_table(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])).exact
    True
    """

    labels: Labels
    actions: Labels
    probabilities: Floats
    standard_error: Floats
    risk: float
    risk_standard_error: float
    exact: bool

    def summary(self) -> str:
        error = "exact" if self.exact else f"standard error {self.risk_standard_error:.2g}"
        return f"P(action | class), with overall risk {self.risk:.6g} ({error})"

    def to_frame(self) -> pd.DataFrame:
        columns = pd.Index(self.actions, name="action")
        return pd.DataFrame(self.probabilities, pd.Index(self.labels, name="class"), columns)


def action_table(classifier: BayesClassifier, priors: Priors = None, rng: Seed = 0) -> ActionTable:
    """P(action | class), and the risk sum_k P(k) sum_j loss[k, j] P(action j | class k).

    It is exact for two Gaussian classes, and for any number of them in one dimension. Otherwise
    it comes from quasi-Monte Carlo with the seed `rng`. Given `priors` are the world's: the rule
    still decides with its own.

    >>> import polybayes as pb
    >>> action_table(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])).probabilities.round(4)
    array([[0.8413, 0.1587],
           [0.1587, 0.8413]])
    """
    tables = outcomes_of(classifier, "the overall risk", rng)(classifier)
    world = classifier.priors if priors is None else as_priors(priors, classifier.labels)
    risks = class_risks(tables, classifier) @ world
    spread = np.sqrt(max(len(tables) - 1, 1))
    return ActionTable(
        classifier.labels,
        classifier.actions,
        frozen(tables.mean(axis=0)),
        frozen(tables.std(axis=0) / spread),
        float(risks.mean()),
        float(risks.std() / spread),
        exact=len(tables) == 1,
    )


def overall_risk(classifier: BayesClassifier, priors: Priors = None, rng: Seed = 0) -> float:
    """The expected loss of the rule: under the 0-1 loss, P(error). See `action_table`.

    >>> import polybayes as pb
    >>> round(overall_risk(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])), 6)
    0.158655
    """
    return action_table(classifier, priors, rng).risk
