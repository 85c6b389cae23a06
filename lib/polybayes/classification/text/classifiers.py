"""Naive Bayes on word counts, and on raw documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
lazy import pandas as pd

from polybayes.arrays.columns import column_names
from polybayes.arrays.limits import MAX_MODEL_ENTRIES, check_limit
from polybayes.arrays.options import as_number, as_whole, choose
from polybayes.arrays.types import Floats, Labels
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.labels import Priors, encode_training, frequencies, position_of
from polybayes.classification.text.densities import Bernoulli, CountDensity, Multinomial, as_counts
from polybayes.classification.text.words import BagOfWords, Tokenizer, bag_of_words, tokenize

MODELS: dict[str, type[CountDensity]] = {"multinomial": Multinomial, "bernoulli": Bernoulli}


def fit_multinomial_classifier(
    counts: Any, y: Any, alpha: float = 1.0, priors: Priors = None
) -> BayesClassifier:
    """Fit a `Multinomial` to each class of dense or sparse counts, (N, V).

    >>> fit_multinomial_classifier([[2, 0], [0, 2]], ["a", "b"]).posterior([[1, 0]]).round(9)
    array([[0.75, 0.25]])
    """
    return BayesClassifier(*_estimate(Multinomial, counts, y, alpha, priors), column_names(counts))


def fit_bernoulli_classifier(
    counts: Any, y: Any, alpha: float = 1.0, priors: Priors = None
) -> BayesClassifier:
    """Fit a `Bernoulli` to each class of dense or sparse counts, (N, V).

    >>> fit_bernoulli_classifier([[2, 0], [0, 2]], ["a", "b"]).posterior([[1, 0]]).round(9)
    array([[0.8, 0.2]])
    """
    return BayesClassifier(*_estimate(Bernoulli, counts, y, alpha, priors), column_names(counts))


def _estimate(
    kind: type[CountDensity], counts: Any, y: Any, alpha: float, priors: Priors
) -> tuple[list[CountDensity], Priors, Labels]:
    x, alpha = kind.observed(as_counts(counts)), as_number(alpha, "alpha")
    labels, codes = encode_training(y, x.shape[0])
    check_limit(len(labels) * x.shape[1], MAX_MODEL_ENTRIES, "the number of classes times words")
    classes = np.array_split(np.arange(len(labels)), len(labels) // 32 + 1)  # a few at a time
    totals = np.vstack([(x.T @ (codes[:, None] == some).astype(float)).T for some in classes])
    pairs = zip(totals, np.bincount(codes), strict=True)
    densities = [kind.from_totals(total, int(size), alpha) for total, size in pairs]
    return densities, frequencies(codes) if priors is None else priors, labels


@dataclass(frozen=True, eq=False, repr=False, init=False)
class TextClassifier(BayesClassifier):
    """A Bayes classifier whose samples are documents, counted by its `bag` of words.

    >>> clf = fit_text_classifier(["win cash", "win a prize", "a lunch"], ["spam", "spam", "ham"])
    >>> clf.telling_words("spam", 1).index.tolist(), clf.explain("win a cake").index.tolist()
    (['win'], ['win', 'a'])
    """

    densities: tuple[CountDensity, ...]
    bag: BagOfWords

    def _samples(self, X: Any) -> Any:
        return self.bag.counts(X)

    def telling_words(self, label: Any, count: int = 10) -> pd.DataFrame:
        """The words that speak most for a class: by ln theta_w less ln of the others' average."""
        theta = np.array([density.probabilities for density in self.densities])
        k = position_of(label, self.labels)
        own, others = theta[k], np.delete(theta, k, axis=0).mean(axis=0)
        with np.errstate(divide="ignore"):
            table = {"log_ratio": np.log(own) - np.log(others), "probability": own}
        frame = pd.DataFrame(table, pd.Index(self.bag.words, name="word"))
        return frame.nlargest(as_whole(count, "count"), ["log_ratio", "probability"])

    def explain(self, document: str, count: int = 10) -> pd.DataFrame:
        """The words that decided a document, the weightiest first.

        `log_odds` is what each adds for the most probable class against the runner-up.
        """
        counts = self.bag.counts([document])
        first, second = np.argsort(-self.log_posterior([document])[0], kind="stable")[:2]
        kind, seen = type(self.densities[0]), counts.indices
        with np.errstate(divide="ignore"):
            theta = np.column_stack(
                [self.densities[k].probabilities[seen] for k in (first, second)]
            )
            weights: Floats = np.log(theta) - np.log(kind.absent(theta))
        added = kind.observed(counts.data) * (weights[:, 0] - weights[:, 1])
        favours = self.labels[np.where(added >= 0, first, second)]
        table = {"count": counts.data.astype(int), "log_odds": added, "favours": favours}
        frame = pd.DataFrame(table, pd.Index(self.bag.words[seen], name="word")).sort_index()
        ranked = frame.sort_values("log_odds", key=abs, ascending=False, kind="stable")
        return ranked.head(as_whole(count, "count"))


def fit_text_classifier(
    documents: Iterable[str],
    y: Any,
    alpha: float = 1.0,
    priors: Priors = None,
    model: str = "multinomial",
    tokenizer: Tokenizer = tokenize,
) -> TextClassifier:
    """Fit naive Bayes to N labelled documents. `model` is "multinomial" or "bernoulli".

    `tokenizer` is any function from a document to its words.

    >>> fit_text_classifier(["Win cash!", "Lunch?"], ["spam", "ham"]).predict(["free cash"])
    array(['spam'], dtype='<U4')
    """
    kind = choose(MODELS, model, "model")
    bag, counts = bag_of_words(documents, tokenizer)
    return TextClassifier(*_estimate(kind, counts, y, alpha, priors))._changed(bag=bag)
