"""Three ways to find P(action | class): two exact ones, and sampling for everything else.

Each is prepared once for a set of densities, and then serves any priors and loss.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
lazy from scipy.special import ndtr, ndtri
lazy from scipy.stats import qmc

from polybayes.arrays.blocks import blocks
from polybayes.arrays.limits import MAX_SAMPLED_CLASSES, check_limit
from polybayes.arrays.types import Floats, Indices, Seed
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.theory.chi_square import LogRatio
from polybayes.classification.theory.intervals import partition

# From a rule to independent estimates of its table, (estimates, classes, actions).
type Outcomes = Callable[[BayesClassifier], Floats]

REPLICATES = 16
MAX_POINTS = 2**14  # for each class and replicate
MAX_NUMBERS = 2**24  # scores kept, which lowers the points when there are many classes


def outcomes_of(classifier: Any, what: str, rng: Seed) -> Outcomes:
    """The most exact method that suits this classifier's densities."""
    if not isinstance(classifier, BayesClassifier) or not all(
        hasattr(density, "sample") for density in classifier.densities
    ):
        raise ValueError(
            f"{what} needs a model of x, which text, logistic and distance rules lack: every class"
            " density must have sample(n, rng). Use evaluate on test data instead"
        )
    gaussians = [density for density in classifier.densities if isinstance(density, Gaussian)]
    if len(gaussians) == len(classifier.densities) == 2:
        return partial(_two_gaussians, LogRatio.of(*gaussians), LogRatio.of(*gaussians[::-1]))
    if (
        len(gaussians) == len(classifier.densities)
        and classifier.dimension == 1 == gaussians[0].factors.rank
    ):
        return partial(_on_a_line, gaussians)
    return partial(_sampled, sample_scores(classifier, rng))


def two_class_outcomes(classifier: Any, what: str, rng: Seed) -> Outcomes:
    """`outcomes_of`, for what moves the one threshold between two classes."""
    outcomes = outcomes_of(classifier, what, rng)
    classifier.require_two_classes(what)
    return outcomes


def class_risks(tables: Floats, rule: BayesClassifier) -> Floats:
    """R_k = sum_j loss[k, j] P(action j | class k), for each estimate of the table."""
    return np.asarray(np.vecdot(tables, rule.loss.table))


def _two_gaussians(first: LogRatio, second: LogRatio, rule: BayesClassifier) -> Floats:
    """With two classes the action depends only on the log likelihood ratio."""
    cuts = set()
    if np.isfinite(rule.log_priors).all() and not first.is_constant:
        for a, b in combinations(rule.loss.table.T, 2):
            gain, cost = (b - a) * [1, -1]
            if np.sign(gain) * np.sign(cost) > 0:  # where the two actions' risks cross
                cuts.add(np.log(cost / gain) + rule.log_priors[1] - rule.log_priors[0])
    edges = np.array(sorted(cuts))
    inside = np.r_[edges[0] - 1, (edges[1:] + edges[:-1]) / 2, edges[-1] + 1] if cuts else [0]
    chosen = rule.decide(np.array([inside, np.zeros(len(inside))], dtype=float))
    changes = np.flatnonzero(np.diff(chosen))
    tails = [[first.tails(e), second.tails(-e)[::-1]] for e in edges[changes]]
    below, above = np.reshape(tails, (-1, 2, 2)).T
    return _table(rule, below, above, chosen[np.r_[0, changes + 1]])


def _on_a_line(gaussians: list[Gaussian], rule: BayesClassifier) -> Floats:
    """Integrate each class over the decision intervals."""
    # Measured from the narrowest class, an offset in x costs no precision.
    origin = min(gaussians, key=lambda g: g.covariance.item()).mean
    moved = [Gaussian(g.mean - origin, g.factors) for g in gaussians]
    plain = BayesClassifier(moved, rule.priors, rule.labels)
    edges, chosen = partition(plain.with_loss(rule.given_loss).with_reject(rule.reject_cost))
    z = np.array([(edges[1:-1] - g.mean) * g.factors.whitener.item() for g in moved])
    return _table(rule, ndtr(z), ndtr(-z), chosen)


def _table(rule: BayesClassifier, below: Floats, above: Floats, chosen: Indices) -> Floats:
    """Add up the stretches between edges, given each class's mass below and above each edge."""
    masses = np.where(  # subtracting the smaller tails keeps tiny probabilities accurate
        np.pad(below, [(0, 0), (1, 0)]) < 0.5,
        np.diff(below, prepend=0, append=1),
        -np.diff(above, prepend=1, append=0),
    )
    return np.asarray(masses.clip(0) @ np.eye(len(rule.actions))[chosen])[None]


def _sampled(scores: Floats, rule: BayesClassifier) -> Floats:
    """Count the actions taken on samples from each class."""
    actions = len(rule.actions)
    counts = [[np.bincount(rule.decide(s), minlength=actions) for s in each] for each in scores]
    return np.asarray(np.array(counts) / scores.shape[-1])


def sample_scores(classifier: BayesClassifier, rng: Seed, points: int = MAX_POINTS) -> Floats:
    """Scores of draws from each class: (replicates, true classes, scored classes, points).

    The draws are scrambled Sobol points where a density can make use of them.
    """
    rng, count = np.random.default_rng(rng), len(classifier.labels)
    while (
        points > 16
        and REPLICATES * count * max(count, classifier.dimension or 1) * points > MAX_NUMBERS
    ):
        points //= 2
    check_limit(count, MAX_SAMPLED_CLASSES, "for risk by sampling, the number of classes")
    scores = np.empty((REPLICATES, count, count, points))
    for replicate, k in np.ndindex(REPLICATES, count):
        X = _draw(classifier.densities[k], points, rng)
        for rows in blocks(points, count + X.shape[1]):
            scores[replicate, k, :, rows] = classifier.scores(X[rows])
    return scores.clip(-1e300, out=scores)  # so that a draw has an action even if its prior is 0


def _draw(density: Any, points: int, rng: np.random.Generator) -> Floats:
    def sobol(dimension: int) -> Floats:
        return qmc.Sobol(dimension, rng=rng).random(points) + 2.0**-31  # never exactly 0

    if isinstance(density, Gaussian):
        return density.from_standard(ndtri(sobol(density.factors.root.shape[-1])))
    if quantile := getattr(density, "quantile", None):
        return np.asarray(quantile(sobol(1)), dtype=float)
    return np.reshape(density.sample(points, rng), (points, -1))
