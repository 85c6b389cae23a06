"""Homework 3: Bayes decisions. In every loss table, rows are true classes and columns actions."""

from statistics import NormalDist

import numpy as np


def posterior(log_likelihoods: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """Return the N x K table of P(class k | x_n), given the N x K table of ln p(x_n | class k)."""
    scores = log_likelihoods + np.log(priors)
    joint = np.exp(scores - scores.max(axis=1, keepdims=True))  # the shift cancels below
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))


def conditional_risk(posteriors: np.ndarray, loss: np.ndarray) -> np.ndarray:
    """Return the N x A table of R(action a | x_n), for N x K posteriors and a K x A loss."""
    return np.asarray(posteriors @ loss)


def decide(
    posteriors: np.ndarray, loss: np.ndarray, reject_cost: float | None = None
) -> np.ndarray:
    """Return the action of least risk for each row, or -1 where rejecting costs less."""
    risks = conditional_risk(posteriors, loss)
    actions = risks.argmin(axis=1)
    if reject_cost is not None:
        actions[risks.min(axis=1) > reject_cost] = -1
    return np.asarray(actions)


def ratio_threshold(priors: np.ndarray, loss: np.ndarray) -> float:
    """Return c such that the Bayes rule decides class 0 where p(x | 0) / p(x | 1) > c."""
    regret_if_0 = loss[0, 1] - loss[0, 0]
    regret_if_1 = loss[1, 0] - loss[1, 1]
    return float(regret_if_1 * priors[1] / (regret_if_0 * priors[0]))


def minimax_prior(means: np.ndarray, sigma: float, loss: np.ndarray) -> float:
    """Return the least favourable prior of class 0, for classes N(means[k], sigma^2).

    means[0] < means[1], and right decisions cost nothing.
    """
    first, second = (NormalDist(mean, sigma) for mean in means)
    # The minimax rule decides class 0 left of the cut at which both classes risk the same.
    low, high = means[0] - 10 * sigma, means[1] + 10 * sigma
    for _ in range(100):
        cut = (low + high) / 2
        if loss[0, 1] * (1 - first.cdf(cut)) > loss[1, 0] * second.cdf(cut):
            low = cut
        else:
            high = cut
    # That cut is the Bayes rule for the prior P with P L01 p(cut | 0) = (1 - P) L10 p(cut | 1).
    odds = loss[1, 0] * second.pdf(cut) / (loss[0, 1] * first.pdf(cut))
    return float(odds / (1 + odds))
