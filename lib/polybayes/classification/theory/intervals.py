"""The decision regions of Gaussian classes on a line, under any loss."""

from typing import Any

import numpy as np

from polybayes.arrays.blocks import blocks
from polybayes.arrays.types import Floats, Indices
from polybayes.classification import decision
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.theory.quadratic import gaussians_of

# Where to look first, in standard deviations from each mean.
_TAIL = np.geomspace(12, 1e15, 150)
_LANDMARKS = np.concatenate([-_TAIL, np.linspace(-12, 12, 241), _TAIL])
_PIECES = np.linspace(0, 1, 17)[1:-1]


def decision_intervals(classifier: BayesClassifier) -> dict[Any, list[tuple[float, float]]]:
    """For each action, the intervals (low, high) of x where it is taken. There may be none.

    >>> import polybayes as pb
    >>> regions = decision_intervals(pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(0, 4)]))
    >>> np.round(regions[0], 4)
    array([[-1.3596,  1.3596]])
    """
    edges, chosen = partition(classifier)
    actions = classifier.actions.tolist()
    regions: dict[Any, list[tuple[float, float]]] = {action: [] for action in actions}
    for low, high, j in zip(edges[:-1].tolist(), edges[1:].tolist(), chosen, strict=True):
        regions[actions[j]].append((low, high))
    return regions


def partition(classifier: BayesClassifier) -> tuple[Floats, Indices]:
    """Edges from -inf to inf, and the position of the action taken between each pair.

    Under a general loss an edge is the root of a sum of Gaussians, which has no closed form. So we
    subdivide, down to rounding error, each gap across which the action changes. We do the same
    wherever the runner-up action comes close, since it may win on a stretch too short to be seen.
    """
    gaussians = gaussians_of(classifier, "decision_intervals")
    if classifier.dimension != 1:
        raise ValueError(f"decision intervals need one feature, not {classifier.dimension}")
    sigmas = [np.sqrt(g.covariance.item()) for g in gaussians]
    grids = [g.mean + sigma * _LANDMARKS for g, sigma in zip(gaussians, sigmas, strict=True)]
    x = np.unique(grids)
    x = x[
        np.append(True, np.diff(x) > 1e-9 * (min(sigmas) + abs(x[1:] - gaussians[0].mean) * 1e-3))
    ]
    chosen, lead = _contest(classifier, x)
    while True:
        unsettled = chosen[1:] != chosen[:-1]
        # A parabola through three leads could dip to zero between them only if this holds.
        left, right, gaps = lead[:-2] - lead[1:-1], lead[2:] - lead[1:-1], np.diff(x)
        steepest = np.maximum(left / gaps[:-1], right / gaps[1:])
        dips = (left > 0) & (right >= 0) & (lead[1:-1] < steepest * (gaps[:-1] + gaps[1:]))
        dips &= ~(unsettled[:-1] | unsettled[1:]) & (np.maximum(left, right) > 1e-13)
        unsettled |= np.append(dips, False) | np.append(False, dips)
        unsettled &= gaps > 1e-16 * min(sigmas)
        finer = np.setdiff1d(x[:-1][unsettled, None] + gaps[unsettled, None] * _PIECES, x)
        if len(finer) == 0:
            break
        places, (new_chosen, new_lead) = np.searchsorted(x, finer), _contest(classifier, finer)
        x, lead = np.insert(x, places, finer), np.insert(lead, places, new_lead)
        chosen = np.insert(chosen, places, new_chosen)
    changes = np.flatnonzero(chosen[1:] != chosen[:-1])
    edges, chosen = np.r_[-np.inf, x[changes], np.inf], chosen[np.r_[0, changes + 1]]
    # Rounding can make the action flicker at an edge. Drop those slivers, and join what is left.
    real = np.diff(edges) > 1e-12 * min(sigmas) + 4 * np.spacing(abs(np.nan_to_num(edges[1:]) / 2))
    real[[0, -1]] = True
    starts, chosen = edges[:-1][real], chosen[real]
    new = np.append(True, chosen[1:] != chosen[:-1])
    return np.append(starts[new], np.inf), chosen[new]


def _contest(classifier: BayesClassifier, x: Floats) -> tuple[Indices, Floats]:
    """The best action at each x, and its lead over the runner-up, from 0 to 1."""
    table, chosen, lead = classifier.loss.table, np.empty(len(x), np.intp), np.ones(len(x))
    for part in blocks(len(x), sum(table.shape)):
        posterior = decision.posteriors(classifier.scores(x[part, None]), classifier.log_priors)
        chosen[part] = decision.best_actions(posterior, table, tie=1e-14)
        if table.shape[1] > 1:
            best, second = np.partition(decision.regrets(posterior, table), 1, axis=0)[:2]
            lead[part] = 1 - np.divide(best, second, out=np.ones(len(best)), where=second > 0)
    return chosen, lead
