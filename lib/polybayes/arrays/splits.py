"""Assign rows to folds, for cross-validation and hold-out sets."""

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_vector, check_same_length
from polybayes.arrays.options import as_number, as_whole
from polybayes.arrays.types import Indices, Seed

DEFAULT_FOLDS = 10


def assign_folds(
    rows: int, folds: ArrayLike | None, rng: Seed, classes: Indices | None = None
) -> Indices:
    """Each row's fold, from 0 to K - 1. `folds` is K, or the caller's own fold for each row.

    Rows are shuffled and dealt out like cards. With `classes` they are dealt one class after
    another, which gives every fold its share of each class.
    """
    if rows < 2:
        raise ValueError("cross-validation needs at least 2 rows")
    if folds is not None and np.ndim(folds) > 0:
        names, given = np.unique(as_vector(folds, "folds"), return_inverse=True)
        check_same_length(given, range(rows), "folds", "the data")
        as_whole(len(names), "the number of different folds", low=2)
        return given
    count = min(DEFAULT_FOLDS, rows) if folds is None else as_whole(folds, "folds", low=2)
    if count > rows:
        raise ValueError(f"folds is {count}, but there are only {rows} rows")
    order = np.random.default_rng(rng).permutation(rows)
    if classes is not None:
        order = order[np.argsort(classes[order], kind="stable")]
    fold = np.empty(rows, dtype=np.intp)
    fold[order] = np.arange(rows) % count
    return fold


def hold_out(rows: int, share: float, rng: Seed) -> tuple[Indices, Indices]:
    """Split row numbers at random into training rows and a `share` of test rows.

    >>> train, test = hold_out(10, 0.3, rng=0)
    >>> len(train), len(test)
    (7, 3)
    """
    held = round(rows * as_number(share, "holdout", high=1))
    if not 0 < held < rows:
        raise ValueError(f"holdout={share} of {rows} rows leaves no training rows or no test rows")
    order = np.random.default_rng(rng).permutation(rows)
    return order[held:], order[:held]
