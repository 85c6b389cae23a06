"""Homework 3: Bayes decisions. In every loss table, rows are true classes and columns actions."""

import numpy as np


def posterior(log_likelihoods: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """Return the N x K table of P(class k | x_n), given the N x K table of ln p(x_n | class k)."""
    raise NotImplementedError


def conditional_risk(posteriors: np.ndarray, loss: np.ndarray) -> np.ndarray:
    """Return the N x A table of R(action a | x_n), for N x K posteriors and a K x A loss."""
    raise NotImplementedError


def decide(
    posteriors: np.ndarray, loss: np.ndarray, reject_cost: float | None = None
) -> np.ndarray:
    """Return the action of least risk for each row, or -1 where rejecting costs less."""
    raise NotImplementedError


def ratio_threshold(priors: np.ndarray, loss: np.ndarray) -> float:
    """Return c such that the Bayes rule decides class 0 where p(x | 0) / p(x | 1) > c."""
    raise NotImplementedError


def minimax_prior(means: np.ndarray, sigma: float, loss: np.ndarray) -> float:
    """Return the least favourable prior of class 0, for classes N(means[k], sigma^2).

    means[0] < means[1], and right decisions cost nothing.
    """
    raise NotImplementedError
