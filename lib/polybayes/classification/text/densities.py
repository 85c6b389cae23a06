"""Class densities over counts of V words. Both are linear in what they count."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import sparse
lazy from scipy.special import gammaln

from polybayes.arrays.checks import as_floats, as_vector, frozen
from polybayes.arrays.columns import select_columns
from polybayes.arrays.options import as_number
from polybayes.arrays.types import Floats


def as_counts(X: Any, width: int | None = None, names: tuple[str, ...] | None = None) -> Any:
    """Check counts, (N, V), which stay sparse if they are. A flat list is one document."""
    if hasattr(X, "tocsr"):
        X = sparse.csr_array(X.reshape(1, -1) if X.ndim == 1 else X, dtype=np.float64)
        values = X.data
    else:
        X = values = np.atleast_2d(as_floats(select_columns(X, names), "counts"))
    if X.ndim != 2 or X.shape[1] != (width or max(X.shape[1], 1)):
        raise ValueError(f"counts has shape {X.shape}: expected rows of {width or 'some'} counts")
    if not 0 <= values.min(initial=0) <= values.max(initial=0) < np.inf:
        cells = sparse.coo_array(X)
        bad = np.argmin(np.isfinite(cells.data) & (cells.data >= 0))
        raise ValueError(
            f"counts is {cells.data[bad]:g} at row {cells.row[bad]}, column {cells.col[bad]}"
            " (counting from 0): counts must be finite, and not negative"
        )
    return X


class LinearScorer(NamedTuple):
    """Scores x @ weights + offsets, (K, n), for K densities of one kind.

    A probability of 0 has no logarithm to multiply. A second linear form counts the impossible
    events in each document instead, and any at all make its score -inf.
    """

    kind: type[CountDensity]
    weights: Floats
    offsets: Floats
    impossible: tuple[Floats, Floats] | None

    def __call__(self, counts: Any) -> Floats:
        x = self.kind.observed(counts)
        scores: Floats = x @ self.weights + self.offsets
        if self.impossible:
            scores[x @ self.impossible[0] + self.impossible[1] > 0] = -np.inf
        return np.ascontiguousarray(scores.T)


@dataclass(frozen=True, eq=False, repr=False, init=False)
class CountDensity(ABC):
    """A probability theta_w for each of V words."""

    probabilities: Floats

    def __init__(self, probabilities: ArrayLike) -> None:
        theta = as_vector(probabilities, "probabilities")
        if not 0 <= theta.min() <= theta.max() <= 1:
            raise ValueError("probabilities must be from 0 to 1")
        vars(self).update(probabilities=frozen(theta))

    @property
    def dimension(self) -> int:
        return len(self.probabilities)

    @classmethod
    def fit(cls, counts: Any, alpha: float = 1.0) -> Self:
        """Estimate the probabilities from counts, (N, V), with `alpha` made-up occurrences."""
        x = cls.observed(as_counts(counts))
        return cls.from_totals(x.sum(axis=0), x.shape[0], as_number(alpha, "alpha"))

    @classmethod
    @abstractmethod
    def from_totals(cls, totals: Floats, documents: int, alpha: float) -> Self:
        """The estimate from the sum of `observed` over some documents."""

    @staticmethod
    @abstractmethod
    def observed(counts: Any) -> Any:
        """The part of the counts that the model looks at."""

    @staticmethod
    @abstractmethod
    def absent(theta: Floats) -> Floats:
        """The factor in p(x) for a word that does not occur."""

    @classmethod
    def scorer(cls, densities: Sequence[Self]) -> LinearScorer:
        theta = np.column_stack([density.probabilities for density in densities])
        absent = cls.absent(theta)
        never, always = theta == 0, absent == 0
        log_present, log_absent = np.log(theta + never), np.log(absent + always)
        impossible = None
        if never.any() or always.any():
            impossible = never * 1.0 - always, always.sum(axis=0)
        return LinearScorer(cls, log_present - log_absent, log_absent.sum(axis=0), impossible)

    def log_pdf(self, counts: Any) -> Floats:
        """ln p(x) for each row of counts, (N,)."""
        return np.asarray(self.scorer([self])(as_counts(counts, self.dimension))[0])

    def __repr__(self) -> str:
        return f"{type(self).__name__} over {self.dimension:,} words"


class Multinomial(CountDensity):
    """n words drawn independently: p(x | n) = n! prod_w theta_w^x_w / x_w!.

    >>> np.exp(Multinomial.fit([[2, 0]], alpha=1).log_pdf([[1, 1]])).round(9)  # 2 * 3/4 * 1/4
    array([0.375])
    """

    def __init__(self, probabilities: ArrayLike) -> None:
        super().__init__(probabilities)
        if abs(self.probabilities.sum() - 1) > 1e-6:
            raise ValueError(f"probabilities must sum to 1, not {self.probabilities.sum():g}")

    @classmethod
    def from_totals(cls, totals: Floats, documents: int, alpha: float) -> Self:
        """theta_w = (N_w + alpha) / (sum of all N_w + alpha V)."""
        if alpha == 0 and not totals.any():
            raise ValueError("a class has no words at all, so it needs an alpha above 0")
        return cls((totals + alpha) / (totals.sum() + alpha * len(totals)))

    @staticmethod
    def observed(counts: Any) -> Any:
        return counts

    @staticmethod
    def absent(theta: Floats) -> Floats:
        return np.ones((1, theta.shape[1]))

    def log_pdf(self, counts: Any) -> Floats:
        x = sparse.csr_array(as_counts(counts, self.dimension), copy=True)
        x.sum_duplicates()
        log_factorials = sparse.csr_array((gammaln(x.data + 1), x.indices, x.indptr), x.shape)
        orderings = gammaln(x.sum(axis=1) + 1) - log_factorials.sum(axis=1)
        return np.asarray(super().log_pdf(x) + orderings)


class Bernoulli(CountDensity):
    """Each word is present or not: p(x) = prod_w theta_w^b_w (1 - theta_w)^(1 - b_w), b = x > 0.

    >>> np.exp(Bernoulli([0.5, 0.1]).log_pdf([[7, 0]])).round(9)
    array([0.45])
    """

    @classmethod
    def from_totals(cls, totals: Floats, documents: int, alpha: float) -> Self:
        """theta_w = (documents that have w + alpha) / (documents + 2 alpha)."""
        return cls((totals + alpha) / (documents + 2 * alpha))

    @staticmethod
    def observed(counts: Any) -> Any:
        return (counts > 0).astype(np.float64)

    @staticmethod
    def absent(theta: Floats) -> Floats:
        return 1 - theta
