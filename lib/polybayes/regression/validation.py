"""Estimate the test error of every model on a path: by a test set, K folds or leave-one-out."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.blocks import blocks
from polybayes.arrays.options import as_whole
from polybayes.arrays.splits import assign_folds, hold_out
from polybayes.arrays.types import Floats, Seed
from polybayes.regression.paths import Path

type Fitter = Callable[[Floats, Floats], Path]


class Errors(NamedTuple):
    """One entry for each model, and how the test error was found."""

    train_mse: Floats
    test_mse: Floats
    standard_error: Floats
    validation: str


@np.errstate(over="ignore", invalid="ignore")  # a wild model's error is simply infinite
def validate(
    fit: Fitter,
    x: Floats,
    y: Floats,
    test: tuple[Floats, Floats] | None,
    holdout: float | None,
    folds: ArrayLike | None,
    repeats: int,
    rng: Seed,
) -> Errors:
    """Run the one kind of validation that the arguments ask for: by default, ten folds."""
    if sum(choice is not None for choice in (test, holdout, folds)) > 1:
        raise ValueError("give only one of test, holdout and folds")
    repeats = as_whole(repeats, "repeats", low=1)
    if repeats > 1 and not np.isscalar(folds):
        raise ValueError("repeats needs folds to be a number")
    if holdout is not None:
        kept, held = hold_out(len(x), holdout, rng)
        x, y, test = x[kept], y[kept], (x[held], y[held])
    path = fit(x, y)
    if test is not None:
        how = f"{len(test[1]):,} {'other' if holdout is None else 'held-out'} rows"
        return Errors(path.train_mse, *_mean_square(_residuals(path, *test)), how)
    rng = np.random.default_rng(rng)
    fold = assign_folds(len(x), folds, rng)
    count = int(fold.max()) + 1
    if count == len(x):
        return Errors(path.train_mse, *_mean_square(_left_out(fit, path, x, y)), "leave-one-out")
    errors, sizes = [], []
    for repeat in range(repeats):
        fold = assign_folds(len(x), folds, rng) if repeat else fold
        for k in range(count):
            kept, held = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
            residuals = _residuals(fit(x[kept], y[kept]), x[held], y[held])
            errors.append(sum(np.vecdot(block, block) for block in residuals) / len(held))
            sizes.append(len(held))
    mse = np.average(errors, axis=0, weights=sizes)
    # Repeats reuse the same rows, so they steady the standard error but do not shrink it.
    standard_error = np.std(errors, axis=0, ddof=1) / np.sqrt(count)
    how = f"{count} folds" + f", {repeats} times" * (repeats > 1)
    return Errors(path.train_mse, mse, standard_error, how)


def _residuals(path: Path, x: Floats, y: Floats) -> Iterator[Floats]:
    """Prediction minus truth, in blocks of shape (P, n)."""
    for rows in blocks(len(x), 2 * len(path.train_mse)):
        residuals = path.predict(x[rows])
        residuals -= y[rows]
        yield residuals


def _left_out(fit: Fitter, path: Path, x: Floats, y: Floats) -> Iterator[Floats]:
    """Each row's residual under the fit to all the other rows, refitting where it must."""
    for rows in blocks(len(x), 2 * len(path.train_mse)):
        residuals = path.left_out(x[rows], y[rows])
        for i in np.flatnonzero(np.isnan(residuals).any(axis=0)):
            row = rows.start + i
            others = fit(np.delete(x, row, axis=0), np.delete(y, row))
            residuals[:, i] = others.predict(x[row : row + 1])[:, 0] - y[row]
        yield residuals


def _mean_square(residuals: Iterable[Floats]) -> tuple[Floats, Floats]:
    """The mean of the squared residuals, and its standard error."""
    n, total, total_squares = 0, np.zeros(1), np.zeros(1)
    for block in residuals:
        n += block.shape[1]
        total = total + np.vecdot(block, block)
        block *= block
        total_squares = total_squares + np.vecdot(block, block)
    mean = total / n
    return mean, np.sqrt(np.maximum(total_squares / n - mean**2, 0) / max(n - 1, 1))
