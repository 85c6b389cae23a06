"""What counts as a class density, and how SciPy's distributions become one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

import numpy as np

from polybayes.arrays.types import Floats
from polybayes.classification.gaussians.density import Gaussian


class Density(Protocol):
    """Anything with `log_pdf`, from samples (N, D) to (N,).

    It may also have `dimension`; `sample(n, rng)`, which `overall_risk` needs; and a class method
    `scorer(densities)`, a faster way to score several of its kind together.
    """

    def log_pdf(self, X: Any, /) -> Floats: ...


@dataclass(frozen=True)
class SciPyDensity:
    """A distribution from `scipy.stats`, frozen or of the newer kind."""

    distribution: Any

    @property
    def quantile(self) -> Callable[[Floats], Floats] | None:
        return getattr(self.distribution, "ppf", getattr(self.distribution, "icdf", None))

    @property
    def dimension(self) -> int | None:
        return 1 if self.quantile else getattr(self.distribution, "dim", None)

    def log_pdf(self, X: Floats) -> Floats:
        kinds = {kind.__name__ for kind in type(self.distribution).__mro__}
        discrete = "DiscreteDistribution" in kinds or not hasattr(self.distribution, "logpdf")
        return np.ravel((self.distribution.logpmf if discrete else self.distribution.logpdf)(X))

    def sample(self, n: int, rng: np.random.Generator) -> Floats:
        if not hasattr(self.distribution, "rvs"):  # the newer kind
            return np.reshape(self.distribution.sample(n, rng=rng), (n, -1))
        return np.reshape(self.distribution.rvs(size=n, random_state=rng), (n, -1))


def as_density(given: Any) -> Density:
    """SciPy's normal distributions become our Gaussian, which gives them the exact results."""
    if hasattr(given, "log_pdf"):
        return given  # type: ignore[no-any-return]
    if not hasattr(given, "logpdf") and not hasattr(given, "logpmf"):
        raise ValueError(f"{given!r} is not a density: it needs a method log_pdf or logpdf")
    match type(getattr(given, "dist", given)).__name__:
        case "norm_gen":
            return Gaussian(given.mean(), given.var())
        case "Normal" | "StandardNormal":
            return Gaussian(given.mean(), given.variance())
        case "multivariate_normal_frozen":
            return Gaussian(given.mean, given.cov)
    return SciPyDensity(given)


def log_likelihoods(densities: Sequence[Density], samples: Any) -> Floats:
    """ln p(x | class), (K, n). An infinite density counts as the largest finite one."""
    table = np.array([np.ravel(density.log_pdf(samples)) for density in densities], dtype=float)
    if table.shape[1] != samples.shape[0] or np.isnan(table).any():
        raise ValueError("each density's log_pdf must give one number, not NaN, for each row of X")
    return table.clip(max=1e300)


def scorer(densities: Sequence[Density]) -> Callable[[Any], Floats]:
    """The fastest way to get these densities' log likelihoods, up to a common term."""
    kind, *others = {type(density) for density in densities}
    if not others and hasattr(kind, "scorer"):
        return kind.scorer(densities)  # type: ignore[no-any-return]
    return partial(log_likelihoods, densities)
