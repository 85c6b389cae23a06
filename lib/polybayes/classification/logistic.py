"""Logistic regression: the discriminative model P(second class | x) = 1 / (1 + exp(-w.x - b))."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.blocks import blocks
from polybayes.arrays.checks import as_matrix, frozen
from polybayes.arrays.columns import column_names
from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats, Labels
from polybayes.arrays.warning import warn
from polybayes.classification.classifier import Classifier
from polybayes.classification.gaussians.moments import mean_and_scatter
from polybayes.classification.labels import encode_training

MAX_NEWTON_STEPS = 200


@dataclass(frozen=True, eq=False, repr=False)
class LogisticClassifier(Classifier):
    """The log odds of the second label are intercept + coefficients . x.

    It has posteriors, losses and reject, but no densities and so no overall risk.

    >>> fit_logistic([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]).posterior([0, 1]).round(4)
    array([[0.6667, 0.3333],
           [0.3333, 0.6667]])
    """

    coefficients: Floats
    centre: Floats
    level: float  # the log odds at `centre`

    @property
    def intercept(self) -> float:
        return self.level - float(self.coefficients @ self.centre)

    @np.errstate(over="ignore")
    def scores(self, samples: Floats) -> Floats:
        # Weights scaled below 1 / D keep the sum finite, so overflow cannot make it NaN.
        size = 2 * abs(self.coefficients).sum() + 1
        log_odds = (samples - self.centre) @ (self.coefficients / size) * size + self.level
        return np.array([np.zeros(len(samples)), log_odds.clip(-1e308, 1e308)])

    def summary(self) -> str:
        return (
            f"Logistic regression for the log odds of {self.labels[1:].item()!r},"
            f" with intercept {self.intercept:.6g}, {self._rule_summary()}"
        )

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"coefficient": self.coefficients}, index=self.features)


def fit_logistic(
    X: ArrayLike, y: Any, ridge: float = 0.0, intercept: bool = True
) -> LogisticClassifier:
    """Minimise -sum_n ln P(y_n | x_n) + ridge |w|^2 / 2 by Newton's method, for X of shape (N, D).

    The intercept is not penalised. `ridge` is scikit-learn's alpha, or 1 / C.

    >>> fit_logistic([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1]).coefficients.round(4)  # ln 4
    array([1.3863])
    """
    features, X, labels, signs = two_classes(X, y)
    centre = mean_and_scatter(X, None, full=False)[0] * intercept
    penalty = np.append(np.full(len(centre), as_number(ridge, "ridge")), 0)
    design = signed_design(X, centre, signs, intercept)
    w, separable = _newton(design, penalty)
    if separable:
        warn(
            "the classes are separable, wholly or in part, so the likelihood has no maximum. The"
            " boundary is usable, but the posteriors are too confident: set ridge above 0"
        )
    return from_weights(labels, features, w, centre)


def log_losses(margins: Floats) -> tuple[float, Floats]:
    """The sum of ln(1 + exp(-m)) over the margins, and each wrong label's 1 / (1 + exp(m))."""
    small = np.exp(-abs(margins))
    loss = np.log1p(small).sum() - np.minimum(margins, 0).sum()
    return float(loss), np.where(margins > 0, small, 1) / (1 + small)


def _newton(design: Floats, penalty: Floats) -> tuple[Floats, bool]:
    """The weights, and whether they were on their way to infinity."""
    w, margins = np.zeros(design.shape[1]), np.zeros(len(design))
    (loss, wrong), stale = log_losses(margins), True
    for _ in range(MAX_NEWTON_STEPS):
        if stale:
            inverse = _inverse_hessian(design, wrong, penalty)
        gradient = penalty * w - wrong @ design
        move = -inverse @ gradient
        change, gain = design @ move, -gradient @ move
        stale = bool(abs(change).max() > 0.2)  # a smaller step hardly alters the Hessian
        if not penalty.any():
            only_rises = change.max() > 0.5 and change.min() > -1e-6
            if loss < 0.01 or (only_rises and gain < 1e-11 * len(design)):
                return w, True
        if abs(change).max() < 1e-8 or gain < 1e-22 * loss:
            return w + move, False
        for _ in range(60):  # halve the step until it is no worse
            trial, wrong = log_losses(margins + change)
            trial += float(penalty @ (w + move) ** 2) / 2
            if trial <= loss * (1 + 1e-12):
                break
            move, change = move / 2, change / 2
        w, margins, loss = w + move, margins + change, trial
    raise ValueError("logistic regression did not converge: give a larger ridge")


def _inverse_hessian(design: Floats, wrong: Floats, penalty: Floats) -> Floats:
    """H = sum_n p_n (1 - p_n) x_n x_n^T + penalty, inverted where X varies and without units."""
    hessian, roots = np.diag(penalty), np.sqrt(wrong * (1 - wrong))[:, None]
    for rows in blocks(*design.shape):
        weighted = design[rows] * roots[rows]
        hessian += weighted.T @ weighted
    unit = 1 / np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1))
    units = np.outer(unit, unit)
    return np.asarray(np.linalg.pinv(hessian * units, rtol=1e-14, hermitian=True) * units)


def two_classes(X: ArrayLike, y: Any) -> tuple[tuple[str, ...] | None, Floats, Labels, Floats]:
    """The features' names, the checked X, the two labels, and each row's label as -1 or +1."""
    features, X = column_names(X), as_matrix(X, "X", compact=True)
    labels, codes = encode_training(y, len(X))
    if len(labels) != 2:
        raise ValueError(f"logistic regression is for two classes, but y has {len(labels)}")
    return features, X, labels, 2.0 * codes - 1


def signed_design(X: Floats, centre: Floats, signs: Floats, intercept: bool) -> Floats:
    """Rows +-(x - centre, 1), so that design @ w is each sample's margin: positive when right."""
    design = np.full((len(X), len(centre) + 1), float(intercept))
    np.subtract(X, centre, out=design[:, :-1])
    design *= signs[:, None]
    return design


def from_weights(
    labels: Labels, features: tuple[str, ...] | None, w: Floats, centre: Floats
) -> LogisticClassifier:
    """The classifier with the log odds w . (x - centre, 1)."""
    rule = frozen(labels), frozen(np.zeros(2)), len(centre), features, None, None
    return LogisticClassifier(*rule, frozen(w[:-1]), frozen(centre), float(w[-1]))
