"""Score a classifier on labelled data: once, or by stratified cross-validation."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from polybayes.arrays.checks import check_same_length, frozen
from polybayes.arrays.display import Tabular
from polybayes.arrays.splits import assign_folds
from polybayes.arrays.types import Floats, Indices, Labels, Seed
from polybayes.classification.classifier import Classifier
from polybayes.classification.labels import encode, label_array


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Tabular):
    """`confusion[i, j]` counts the samples of class `labels[i]` that got `actions[j]`.

    The actions are the labels, then any others, such as REJECT, which do not count as errors.
    A precision or recall with nothing to count is NaN.

    >>> import polybayes as pb
    >>> result = evaluate(pb.fit_nearest_mean([0, 1, 9, 10], list("aabb")), [2, 6, 8], list("aab"))
    >>> result.errors, result.precision, result.recall
    (1, array([1. , 0.5]), array([0.5, 1. ]))
    """

    labels: Labels
    actions: Labels
    confusion: Indices
    mean_loss: float

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def rejected(self) -> int:
        """How many samples got an action that is not a label."""
        return int(self.confusion[:, len(self.labels) :].sum())

    @property
    def errors(self) -> int:
        """How many samples got a wrong label."""
        return self.rows - self.rejected - int(self.confusion.trace())

    @property
    def error_rate(self) -> float:
        return self.errors / self.rows

    @property
    def precision(self) -> Floats:
        """Of the samples given each label, the share that truly have it."""
        return self._share_right(self.confusion.sum(axis=0)[: len(self.labels)])

    @property
    def recall(self) -> Floats:
        """Of the samples that truly have each label, the share given it."""
        return self._share_right(self.confusion.sum(axis=1))

    @np.errstate(invalid="ignore")
    def _share_right(self, totals: Indices) -> Floats:
        return self.confusion.diagonal() / totals

    def summary(self) -> str:
        rejected = f", {self.rejected:,} given no label" if self.rejected else ""
        return (
            f"{self.errors:,} of {self.rows:,} wrong ({self.error_rate:.1%}){rejected},"
            f" mean loss {self.mean_loss:.4g}"
        )

    def to_frame(self) -> pd.DataFrame:
        columns = pd.Index(self.actions, name="decision")
        return pd.DataFrame(self.confusion, pd.Index(self.labels, name="truth"), columns)


def evaluate(classifier: Any, X: Any, y: Any) -> Evaluation:
    """Compare the classifier's decisions on the N samples of X with their true labels.

    >>> import polybayes as pb
    >>> evaluate(pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), [0, 2], [0, 0]).errors
    1
    """
    tally = _Tally()
    tally.add(classifier, X, y)
    return tally.result()


def cross_validate(
    fit: Callable[[Any, Labels], Any], X: Any, y: Any, folds: ArrayLike | None = None, rng: Seed = 0
) -> Evaluation:
    """Decide each fold with `fit(X, y)` of the others, and pool the results.

    `folds` is a count, ten by default, or each row's fold. Counted folds are stratified.

    >>> import polybayes as pb
    >>> cross_validate(pb.fit_nearest_mean, [0, 1, 2, 4, 8, 9], list("aaabbb"), folds=6).errors
    1
    """
    labels, codes = encode(y)
    rows = X.iloc if hasattr(X, "iloc") else X.tocsr() if hasattr(X, "tocsr") else X
    check_same_length(range(X.shape[0] if hasattr(X, "shape") else len(X)), codes, "X", "y")
    fold, tally = assign_folds(len(codes), folds, rng, codes), _Tally()

    def part(mask: Any) -> tuple[Any, Labels]:
        chosen = np.flatnonzero(mask)
        samples = [rows[i] for i in chosen] if isinstance(rows, list | tuple) else rows[chosen]
        return samples, labels[codes[chosen]]

    for k in range(fold.max() + 1):
        tally.add(fit(*part(fold != k)), *part(fold == k))
    return tally.result()


def stratified_folds(y: Any, folds: int = 10, rng: Seed = 0) -> Indices:
    """A fold from 0 to folds - 1 for each row, so that every fold has its share of each class.

    >>> np.bincount(stratified_folds(list("aaaabb"), folds=2)[:4])
    array([2, 2])
    """
    codes = encode(y)[1]
    return assign_folds(len(codes), folds, rng, codes)


class _Tally:
    """Counts of (truth, decision), from classifiers that may each have seen different labels."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[Any, Any]] = Counter()
        self.labels: dict[Any, None] = {}
        self.actions: dict[Any, None] = {}
        self.loss = 0.0

    def add(self, classifier: Any, X: Any, y: Any) -> None:
        classes, truth = encode(y)
        known, loss = classifier.labels.tolist(), None
        if isinstance(classifier, Classifier):
            actions, decided = classifier.actions, classifier.action_indices(X)
            loss = classifier.loss.table
        else:
            actions, decided = encode(classifier.predict(X))
        check_same_length(decided, truth, "X", "y")
        unseen = [label for label in classes.tolist() if label not in known]
        if unseen and getattr(classifier, "given_loss", None):
            raise ValueError(f"y has the labels {unseen}, which are not in the loss table")
        self.labels |= dict.fromkeys(known + unseen)
        self.actions |= dict.fromkeys(actions.tolist())
        table = np.bincount(truth * len(actions) + decided, minlength=len(classes) * len(actions))
        for label, row in zip(classes.tolist(), table.reshape(len(classes), -1), strict=True):
            for j in np.flatnonzero(row):
                action = actions[j : j + 1].item()
                self.counts[label, action] += row[j]
                if loss is not None and (label in known or action not in known):
                    self.loss += row[j] * loss[known.index(label) if label in known else 0, j]
                else:
                    self.loss += row[j] * (action != label)

    def result(self) -> Evaluation:
        actions = self.labels | self.actions
        confusion = np.array([[self.counts[k, a] for a in actions] for k in self.labels], np.intp)
        mean_loss = float(self.loss / confusion.sum())
        names = frozen(label_array(self.labels)), frozen(label_array(actions))
        return Evaluation(*names, frozen(confusion), mean_loss)
