"""Upper bounds on the 0-1 Bayes error of two Gaussian classes (Duda 2.8).

For any beta from 0 to 1, min(a, b) <= a^(1 - beta) b^beta, and so

    P(error) <= P(1)^(1 - beta) P(2)^beta * integral of p(x | 1)^(1 - beta) p(x | 2)^beta dx.

The integral is E exp(-beta L) for the log likelihood ratio L under the first class.
"""

from collections.abc import Callable

import numpy as np
lazy from scipy.optimize import minimize_scalar

from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.theory.chi_square import LogRatio
from polybayes.classification.theory.quadratic import gaussians_of


def bhattacharyya_bound(classifier: BayesClassifier) -> float:
    """The bound at beta = 1/2.

    >>> import polybayes as pb
    >>> round(bhattacharyya_bound(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)])), 4)
    0.3033
    """
    return float(np.exp(_log_bound(classifier, "bhattacharyya_bound")(0.5)))


def chernoff_bound(classifier: BayesClassifier) -> float:
    """The bound at the beta that makes it least.

    >>> import polybayes as pb
    >>> round(chernoff_bound(BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 9)])), 4)
    0.3332
    """
    log_bound = _log_bound(classifier, "chernoff_bound")
    at_the_ends = classifier.priors.min()
    if at_the_ends == 0:
        return 0.0
    least = minimize_scalar(log_bound, bounds=(0, 1), method="bounded", options={"xatol": 1e-10})
    return float(min(np.exp(min(least.fun, log_bound(0.5))), at_the_ends))


def _log_bound(classifier: BayesClassifier, what: str) -> Callable[[float], float]:
    gaussians = gaussians_of(classifier, what)
    classifier.require_two_classes(what)
    ratio, (first, second) = LogRatio.of(*gaussians), classifier.log_priors
    return lambda beta: (1 - beta) * first + beta * second + ratio.cumulant(np.array([-beta]))[0]
