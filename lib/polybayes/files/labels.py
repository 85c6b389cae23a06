"""Read a column as class labels: whole numbers if they all are, and otherwise words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.limits import MAX_CLASSES
from polybayes.arrays.types import Indices, Labels
from polybayes.files.cells import is_missing, number_in
from polybayes.files.table import Cells, Column, Table, fold

MAX_LABEL_LENGTH = 200


def distinct_cells(cells: Cells) -> tuple[list[str], Indices]:
    """The distinct cells as text, and each row's position among them."""
    if isinstance(cells, list):
        positions = {cell: k for k, cell in enumerate(dict.fromkeys(cells))}
        return list(positions), np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
    values = np.unique(cells)
    names = ["" if value != value else str(value).removesuffix(".0") for value in values.tolist()]
    return names, np.searchsorted(values, cells)


def whole_number(cell: str, decimal: str = "") -> int | None:
    """The whole number that a cell holds, if it does: 2, 2.0 and 2.000e+00 are all 2."""
    number = number_in(cell, decimal or ".")
    return int(number) if number is not None and number % 1 == 0 and abs(number) < 2**53 else None


def as_labels(
    table: Table, column: Column, known: Labels | None = None
) -> tuple[Labels, NDArray[np.bool_], list[str]]:
    """The labels, the rows that have none, and notes. `known` are a training file's labels."""
    names, codes = distinct_cells(column.cells)
    if sum(map(bool, names)) > MAX_CLASSES:
        raise ValueError(
            f"{table.path}: {column.name!r} has {len(names):,} different values, above the limit "
            f"of {MAX_CLASSES:,} classes: choose another column with --label"
        )
    numbers = [whole_number(name, table.decimal) for name in names]
    whole = np.array([number is not None for number in numbers])
    gaps = np.array([is_missing(name) for name in names])
    if known.dtype.kind == "i" if known is not None else whole.any() and (whole | gaps).all():
        if (wrong := ~(whole | gaps)[codes]).any():
            problem = "is not a whole number, as the training labels are: use the same labels"
            raise table.fault(column, int(wrong.argmax()), problem)
        return np.array([number or 0 for number in numbers])[codes], gaps[codes], []

    # Among numbers NA is a gap, but among words it is a label, such as North America.
    if (long := np.array([len(name) > MAX_LABEL_LENGTH for name in names])).any():
        problem = "is too long for a label: choose another column with --label"
        raise table.fault(column, int(long[codes].argmax()), problem)
    names = [unicodedata.normalize("NFC", name) for name in names]
    counts = Counter[str]()
    for name, count in zip(names, np.bincount(codes).tolist(), strict=True):
        counts[name] += count
    taught = [] if known is None else np.unique(known).tolist()
    usual = _usual_spellings([*taught, *(name for name, _ in counts.most_common())])
    notes = [
        f"Read the label {typed!r} as {usual[typed]!r}." for typed in usual if usual[typed] != typed
    ]
    labels = np.array([usual[name] for name in names])
    return labels[codes], (labels == "")[codes], notes


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    """Map "Spam", "SPAM" and "spam." to whichever comes first. Codes such as Aa and AA differ."""
    first: dict[str, str] = {}
    return {
        name: first.setdefault(key, name) if len(key := fold(name).rstrip(".")) > 2 else name
        for name in names
    }
