"""Bayes' rule and the minimum-risk decision. Every classifier passes through these lines.

Classes and actions run down the first axis, and the n samples along the second. `scores` is
ln p(x | class), (K, n), give or take a term that is the same for all classes.
"""

import numpy as np

from polybayes.arrays.types import Floats, Indices

TIE = 1e-12  # risks that agree to this relative amount differ only by rounding


class ImpossibleSampleError(ValueError):
    """A sample has probability zero under every class, so it has no posterior."""

    def __init__(self, row: int) -> None:
        super().__init__(row)
        self.row = row

    def __str__(self) -> str:
        return (
            f"no class can produce row {self.row} (counting from 0), so it has no posterior:"
            " use densities that cover it, or for counts an alpha above 0"
        )


def _log_joint(scores: Floats, log_priors: Floats) -> Floats:
    """ln p(x | class) + ln P(class), less its largest value so that exp cannot underflow."""
    joint = scores + log_priors[:, None]
    top = joint.max(axis=0)
    if top.min() == -np.inf:
        raise ImpossibleSampleError(int(top.argmin()))
    joint -= top
    return joint


def log_posteriors(scores: Floats, log_priors: Floats) -> Floats:
    """ln P(class | x) = ln p(x | class) + ln P(class) - ln p(x)."""
    joint = _log_joint(scores, log_priors)
    joint -= np.log(np.exp(joint).sum(axis=0))
    return joint


def posteriors(scores: Floats, log_priors: Floats) -> Floats:
    """P(class | x) = p(x | class) P(class) / p(x)."""
    joint = _log_joint(scores, log_priors)
    np.exp(joint, out=joint)
    joint /= joint.sum(axis=0)
    return joint


def risks(posterior: Floats, loss: Floats) -> Floats:
    """R(action | x) = sum over classes of loss[class, action] P(class | x)."""
    return loss.T @ posterior


def regrets(posterior: Floats, loss: Floats) -> Floats:
    """The risks beyond what each class must cost anyway. They rank the actions alike."""
    return risks(posterior, loss - loss.min(axis=1, keepdims=True))


def best_actions(posterior: Floats, loss: Floats, tie: float = TIE) -> Indices:
    """The action of least risk for each sample. A tie goes to the first."""
    risk = regrets(posterior, loss)
    return np.asarray((risk <= risk.min(axis=0) * (1 + tie)).argmax(axis=0))
