"""The generative classifier: a density and a prior for each class (Duda 2.1 to 2.4)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
lazy import pandas as pd

from polybayes.arrays.checks import frozen
from polybayes.arrays.limits import MAX_CLASSES, check_limit
from polybayes.arrays.options import choose
from polybayes.arrays.types import Floats, Labels
from polybayes.classification.classifier import Classifier
from polybayes.classification.densities import Density, as_density, log_likelihoods, scorer
from polybayes.classification.labels import Priors, as_priors, label_array
from polybayes.classification.text.densities import CountDensity, as_counts


@dataclass(frozen=True, eq=False, repr=False, init=False)
class BayesClassifier(Classifier):
    """P(class | x) = p(x | class) P(class) / p(x), for K densities, SciPy's included.

    Priors are equal and labels are 0, 1, ... unless given. `features` names the columns of X.

    >>> from scipy import stats
    >>> clf = BayesClassifier([stats.uniform(0, 2), stats.uniform(1, 4)], priors=[0.2, 0.8])
    >>> clf.posterior([1.5]).round(4), clf.evidence([1.5]).round(4)
    (array([[0.3333, 0.6667]]), array([0.3]))
    """

    densities: tuple[Density, ...]
    _scorer: Callable[[Any], Floats]

    def __init__(
        self,
        densities: Iterable[Any],
        priors: Priors = None,
        labels: Iterable[Any] | None = None,
        features: Iterable[str] | None = None,
    ) -> None:
        densities = tuple(map(as_density, densities))
        if len(densities) < 2:
            raise ValueError(f"a classifier needs two or more densities, not {len(densities)}")
        check_limit(len(densities), MAX_CLASSES, "the number of classes")
        names = np.arange(len(densities)) if labels is None else label_array(labels)
        if not len(names) == len(set(names.tolist())) == len(densities):
            raise ValueError(f"labels must be {len(densities)} different values, one a density")
        dimensions = {getattr(density, "dimension", None) for density in densities} - {None}
        if len(dimensions) > 1:
            raise ValueError(f"the densities have different dimensions: {dimensions}")
        columns = None if features is None else tuple(features)
        if columns is not None and dimensions - {len(columns)}:
            raise ValueError(
                f"features has {len(columns)} names for {dimensions.pop()} dimension(s)"
            )
        dimension = dimensions.pop() if dimensions else columns and len(columns)
        log_priors = _log(as_priors(priors, names))
        super().__init__(frozen(names), log_priors, dimension or None, columns, None, None)
        vars(self).update(densities=densities, _scorer=scorer(densities))

    @property
    def priors(self) -> Floats:
        """P(class), (K,)."""
        return np.exp(self.log_priors)

    def with_priors(self, priors: Priors) -> Self:
        """The same densities and loss under other priors. None makes them equal."""
        return self._changed(log_priors=_log(as_priors(priors, self.labels)))

    def with_log_odds(self, log_odds: float) -> Self:
        """For two classes, the priors with ln(P(first) / P(second)) = log_odds, however extreme."""
        self.require_two_classes("prior odds")
        return self._changed(log_priors=frozen(-np.logaddexp(0, [-log_odds, log_odds])))

    def scores(self, samples: Any) -> Floats:
        return self._scorer(samples)

    def _samples(self, X: Any) -> Any:
        if all(isinstance(density, CountDensity) for density in self.densities):
            return as_counts(X, self.dimension, self.features)
        return super()._samples(X)

    def log_likelihood(self, X: Any) -> Floats:
        """ln p(x | class), (N, K)."""
        return log_likelihoods(self.densities, self._samples(X)).T

    def log_evidence(self, X: Any) -> Floats:
        """ln p(x), (N,)."""
        return np.asarray(np.logaddexp.reduce(self.discriminants(X, "log"), axis=1))

    def evidence(self, X: Any) -> Floats:
        """p(x) = sum over classes of p(x | class) P(class), (N,)."""
        return np.exp(self.log_evidence(X))

    def discriminants(self, X: Any, kind: str = "log") -> Floats:
        """g_i(x), (N, K), in one of the three forms that pick the same class.

        "posterior" is P(i | x), "joint" is p(x | i) P(i), and "log" is ln p(x | i) + ln P(i).
        """
        forms: dict[str, Callable[[], Floats]] = {
            "posterior": lambda: self.posterior(X),
            "joint": lambda: np.exp(self.log_likelihood(X)) * self.priors,
            "log": lambda: self.log_likelihood(X) + self.log_priors,
        }
        return choose(forms, kind, "kind")()

    def predict_by_prior(self, X: Any) -> Labels:
        """The label with the largest P(class), whatever x is."""
        return self.labels[np.full(self._samples(X).shape[0], self.log_priors.argmax())]

    def predict_by_likelihood(self, X: Any) -> Labels:
        """The label with the largest p(x | class)."""
        return self.with_priors(None).predict_by_posterior(X)

    def predict_by_posterior(self, X: Any) -> Labels:
        """The label with the largest P(class | x), whatever the loss is."""
        return self.with_loss(None).with_reject(None).predict(X)

    def dichotomizer(self, X: Any) -> Floats:
        """g(x) = ln(P(first | x) / P(second | x)), (N,): positive where the first is likelier."""
        self.require_two_classes("the dichotomizer")
        first, second = self.log_posterior(X).T
        return np.asarray(first - second)

    def log_likelihood_ratio(self, X: Any) -> Floats:
        """ln(p(x | first) / p(x | second)), (N,)."""
        self.require_two_classes("the likelihood ratio")
        return self.with_priors(None).dichotomizer(X)

    @np.errstate(over="ignore")
    def likelihood_ratio(self, X: Any) -> Floats:
        """p(x | first) / p(x | second), (N,). Decide the first class above `threshold`."""
        return np.exp(self.log_likelihood_ratio(X))

    @property
    def threshold(self) -> float:
        """(lambda_12 - lambda_22) P(second) / ((lambda_21 - lambda_11) P(first))."""
        self.require_two_classes("the likelihood ratio's threshold")
        first, second = self.log_stakes()
        with np.errstate(over="ignore"):
            return float(np.exp(second - first))

    def log_stakes(self) -> Floats:
        """ln of each class's prior times the extra cost of missing it, (K,).

        Where all errors on a class cost the same, least risk is the largest stake x likelihood.
        """
        loss, count = self.with_reject(None).loss, len(self.labels)
        if loss.actions == loss.classes:
            extra = loss.table - loss.table.diagonal()[:, None]
            misses = extra[~np.eye(count, dtype=bool)].reshape(count, -1)
            if (misses > 0).all() and (misses == misses[:, :1]).all():
                return np.asarray(self.log_priors + np.log(misses[:, 0]))
        raise ValueError(
            "this needs a loss whose actions are the classes, and in which all errors on a class"
            " cost the same, and more than the right answer: use risk(X) for other losses"
        )

    def require_two_classes(self, what: str) -> None:
        if len(self.labels) != 2:
            raise ValueError(f"{what} is defined for two classes, not {len(self.labels)}")

    def summary(self) -> str:
        kinds = " and ".join(sorted({type(density).__name__ for density in self.densities}))
        return f"Bayes classifier of {len(self.labels)} {kinds} classes, {self._rule_summary()}"

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame({"prior": self.priors}, pd.Index(self.labels, name="class"))
        if not all(hasattr(density, "mean") for density in self.densities):
            return frame
        means = pd.DataFrame([d.mean for d in self.densities], frame.index, self.features)  # type: ignore[attr-defined]
        return frame.join(means.add_prefix("mean "))


@np.errstate(divide="ignore")  # a prior of 0 is allowed
def _log(priors: Floats) -> Floats:
    return frozen(np.log(priors))
