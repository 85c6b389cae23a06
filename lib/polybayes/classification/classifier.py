"""The decision layer: from a model's scores to posteriors, risks and actions."""

import copy
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.blocks import blocks
from polybayes.arrays.checks import as_matrix, as_queries
from polybayes.arrays.display import Tabular
from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats, Indices, Labels
from polybayes.classification import decision
from polybayes.classification.labels import label_array
from polybayes.classification.loss import REJECT, Loss


@dataclass(frozen=True, eq=False, repr=False)
class Classifier(Tabular):
    """What every probabilistic classifier can do. X holds N samples, and there are K labels.

    >>> import polybayes as pb
    >>> clf = pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)], labels=["bass", "salmon"])
    >>> clf.with_reject(0.2).predict([-1, 1, 3])
    array(['bass', REJECT, 'salmon'], dtype=object)
    """

    labels: Labels
    log_priors: Floats
    dimension: int | None
    features: tuple[str, ...] | None
    given_loss: Loss | None
    reject_cost: float | None

    @abstractmethod
    def scores(self, samples: Any) -> Floats:
        """ln p(x | class) up to a term common to all classes, (K, n), for checked samples."""

    def log_posterior(self, X: Any) -> Floats:
        """ln P(class | x), (N, K). It stays exact where the posterior underflows."""
        return self._each(X, lambda scores: decision.log_posteriors(scores, self.log_priors))

    def posterior(self, X: Any) -> Floats:
        """P(class | x), (N, K)."""
        return self._each(X, self._posteriors)

    def risk(self, X: Any) -> Floats:
        """The conditional risk R(action | x) = sum_k loss[k, action] P(k | x), (N, actions)."""
        table = self.loss.table
        return self._each(X, lambda scores: decision.risks(self._posteriors(scores), table))

    def predict(self, X: Any) -> Labels:
        """The action of least risk, (N,): under the 0-1 loss, the most probable label."""
        return self.actions[self.action_indices(X)]

    def action_indices(self, X: Any) -> Indices:
        """Each prediction as a position in `actions`."""
        return self._each(X, self.decide)

    def decide(self, scores: Floats) -> Indices:
        """The position of the best action for each column of `scores`."""
        return decision.best_actions(self._posteriors(scores), self.loss.table)

    def with_loss(self, loss: Loss | None) -> Self:
        """The same model deciding under this loss. None restores the 0-1 loss."""
        if loss is not None and not isinstance(loss, Loss):
            raise ValueError("give the loss as Loss.by_truth(table) or Loss.by_action(table)")
        return self._changed(given_loss=loss and loss.for_labels(self.labels))

    def with_reject(self, cost: float | None) -> Self:
        """The same model with one more action, REJECT, at this cost whatever the class."""
        return self._changed(
            reject_cost=None if cost is None else as_number(cost, "the reject cost")
        )

    @property
    def loss(self) -> Loss:
        """The loss in force, with a last column for REJECT if there is one."""
        names = tuple(self.labels.tolist())
        loss = self.given_loss or Loss(Loss.zero_one(len(names)).table, names, names)
        if self.reject_cost is None:
            return loss
        table = np.column_stack([loss.table, np.full(len(names), self.reject_cost)])
        return Loss(table, (*(loss.actions or ()), REJECT), names)

    @property
    def actions(self) -> Labels:
        """What `predict` chooses among."""
        if self.given_loss is None and self.reject_cost is None:
            return self.labels
        actions = list(self.loss.actions or ())
        return self.labels if actions == self.labels.tolist() else label_array(actions)

    def _samples(self, X: Any) -> Any:
        """Check what the user passed, and give it one row for each sample."""
        if self.dimension is None:
            return as_matrix(X, "X")
        return as_queries(X, self.dimension, self.features)

    def _posteriors(self, scores: Floats) -> Floats:
        return decision.posteriors(scores, self.log_priors)

    def _each(self, X: Any, step: Callable[[Floats], NDArray[Any]]) -> NDArray[Any]:
        """Apply a step of the chain to the scores of X, a block of rows at a time."""
        samples, result = self._samples(X), None
        count, width = samples.shape
        # Slicing sparse counts would copy them, which costs more than the cache saves.
        whole = None if isinstance(samples, np.ndarray) else self.scores(samples)
        for rows in blocks(count, len(self.labels) + width * (whole is None)):
            try:
                part = step(self.scores(samples[rows]) if whole is None else whole[:, rows])
            except decision.ImpossibleSampleError as error:
                raise decision.ImpossibleSampleError(rows.start + error.row) from None
            if result is None:
                result = np.empty((*part.shape[:-1], count), part.dtype)
            result[..., rows] = part
        return step(np.zeros((len(self.labels), 1))).T[:0] if result is None else result.T

    def _changed(self, **fields: Any) -> Self:
        other = copy.copy(self)
        vars(other).update(fields)
        return other

    def _rule_summary(self) -> str:
        reject = "" if self.reject_cost is None else f", rejecting at cost {self.reject_cost:g}"
        return f"under {'a given' if self.given_loss else 'the 0-1'} loss{reject}"
