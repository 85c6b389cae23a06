"""Logistic regression by plain gradient descent, with the history that homework plots."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.checks import frozen
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import as_number, as_positive, as_whole
from polybayes.arrays.types import Floats, Indices
from polybayes.classification.logistic import (
    LogisticClassifier,
    from_weights,
    log_losses,
    signed_design,
    two_classes,
)


@dataclass(frozen=True, eq=False, repr=False)
class Descent(Tabular):
    """A run of gradient descent: the risk and the training errors at the start and at each step.

    >>> logistic_descent([-1, 1], [0, 1], iterations=2).errors
    array([1, 0, 0])
    """

    classifier: LogisticClassifier
    risk: Floats
    errors: Indices
    converged: bool

    def summary(self) -> str:
        ending = "converged" if self.converged else "was still moving"
        return f"Gradient descent {ending} after {len(self.risk) - 1} steps"

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"risk": self.risk, "errors": self.errors}).rename_axis("step")


def logistic_descent(
    X: ArrayLike,
    y: Any,
    step: float = 1.0,
    iterations: int = 1000,
    tolerance: float = 1e-6,
    intercept: bool = True,
) -> Descent:
    """Plain gradient descent from w = 0 on the risk R = -sum_n ln P(y_n | x_n) / N.

    Each step is w <- w - step dR/dw, until one moves w by less than `tolerance`.

    >>> logistic_descent([-1, 1], [0, 1], step=2, iterations=1).classifier.coefficients
    array([1.])
    """
    features, X, labels, signs = two_classes(X, y)
    step, tolerance = as_positive(step, "step"), as_number(tolerance, "tolerance")
    origin = np.zeros(X.shape[1])
    design = signed_design(X, origin, signs, intercept)
    w, move, risk, errors = np.zeros(design.shape[1]), np.inf, [], []
    for remaining in range(as_whole(iterations, "iterations"), -1, -1):
        margins = design @ w
        loss, wrong = log_losses(margins)
        risk.append(loss / len(X))
        errors.append(np.count_nonzero((margins * signs > 0) != (signs > 0)))
        if move < tolerance or not remaining:
            break
        gradient = -wrong @ design / len(X)
        w, move = w - step * gradient, step * float(np.linalg.norm(gradient))
    history = frozen(np.array(risk)), frozen(np.array(errors))
    return Descent(from_weights(labels, features, w, origin), *history, move < tolerance)
