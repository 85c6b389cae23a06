"""Class labels of any type, and the priors that go with them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.checks import as_vector, check_same_length
from polybayes.arrays.limits import MAX_CLASSES, check_limit
from polybayes.arrays.types import Floats, Indices, Labels

type Priors = ArrayLike | Mapping[Any, float] | None


def label_array(values: Iterable[Any]) -> Labels:
    """An array that gives each label back as it was given, even if their types differ."""
    items = list(values)
    if len(set(map(type, items))) == 1 and (
        type(items[0]) in (str, int, float, bool) or isinstance(items[0], np.generic)
    ):
        return np.array(items)
    return np.fromiter(items, dtype=object, count=len(items))


def flat_labels(y: Any, name: str) -> Labels:
    """A row or a column of labels, in the shape (N,)."""
    values = np.asarray(y)
    if values.size not in values.shape:
        raise ValueError(f"{name} has shape {values.shape}: expected one label for each row")
    return values.reshape(-1)


def encode(y: Any, name: str = "y") -> tuple[Labels, Indices]:
    """The distinct labels, sorted, and each row's position among them."""
    if not isinstance(y, list | tuple) or (y and isinstance(y[0], list | np.ndarray)):
        y = flat_labels(y, name)
    if len(y) == 0:
        raise ValueError(f"{name} has no rows")
    if isinstance(y, np.ndarray) and y.dtype.kind != "O":
        labels, codes = _encode_array(y)
    else:
        try:
            distinct = sorted(set(y))
        except TypeError:  # of mixed types, or of a type with no order
            distinct = sorted(set(y), key=lambda label: (type(label).__name__, str(label)))
        position = {label: k for k, label in enumerate(distinct)}
        labels = label_array(distinct)
        codes = np.fromiter(map(position.__getitem__, y), dtype=np.intp, count=len(y))
    for k, label in enumerate(labels[: MAX_CLASSES + 1]):
        if label is None or str(label == label) != "True":  # NaN, NaT and pandas' NA
            row = np.argmax(codes == k)
            raise ValueError(f"{name} is missing ({label}) at row {row} (counting from 0)")
    check_limit(len(labels), MAX_CLASSES, f"the number of classes in {name}")
    return labels, codes


def _encode_array(y: Labels) -> tuple[Labels, Indices]:
    if y.dtype.kind in "iu" and y.min() >= 0 and y.max() <= MAX_CLASSES:  # no need to sort
        present = np.bincount(y.astype(np.intp, copy=False)) > 0
        return np.flatnonzero(present).astype(y.dtype), (np.cumsum(present) - 1)[y]
    labels = np.unique(y)
    return labels, np.searchsorted(labels, y)


def encode_training(y: Any, rows: int) -> tuple[Labels, Indices]:
    """Encode the labels of a training set of this many rows."""
    labels, codes = encode(y)
    check_same_length(range(rows), codes, "X", "y")
    if len(labels) < 2:
        raise ValueError(f"y has only one class, {labels.item()!r}: a classifier needs two or more")
    return labels, codes


def rows_by_class(codes: Indices) -> list[Indices]:
    """The row numbers of each class."""
    order = np.argsort(codes.astype(np.int16), kind="stable")  # a radix sort, at this width
    ends = np.bincount(codes).cumsum().tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def frequencies(codes: Indices) -> Floats:
    """The maximum-likelihood priors, N_k / N."""
    return np.bincount(codes) / len(codes)


def as_priors(priors: Any, labels: Labels) -> Floats:
    """Check priors given in the order of the labels, or as a dict or Series by label."""
    if priors is None:
        return np.full(len(labels), 1 / len(labels))
    if hasattr(priors, "keys") and set(priors.keys()) == set(labels.tolist()):
        priors = [priors[label] for label in labels.tolist()]
    elif hasattr(priors, "keys") and list(priors.keys()) != list(range(len(labels))):
        raise ValueError(f"priors are for {list(priors.keys())}, not for {labels.tolist()}")
    values = as_vector(priors, "priors")
    if len(values) != len(labels):
        raise ValueError(f"priors has {len(values)} entries for the classes {labels.tolist()}")
    if values.min() < 0:
        raise ValueError(f"priors must not be negative, as {values.min():g} is")
    if abs(values.sum() - 1) > 0.02:  # room for 0.33, 0.33, 0.33
        raise ValueError(f"priors must sum to 1, not {values.sum():g}")
    return values / values.sum()


def position_of(label: Any, labels: Labels) -> int:
    """Where a label stands among a classifier's labels."""
    if label not in (known := labels.tolist()):
        raise ValueError(f"{label!r} is not one of the classes {known}")
    return int(known.index(label))
