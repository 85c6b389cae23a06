"""The names that pandas gives to columns, read without importing pandas."""

from typing import Any

import numpy as np


def select_columns(values: Any, names: tuple[str, ...] | None, name: str = "X") -> Any:
    """Put a DataFrame's columns, or the entries of one of its rows, in the order of `names`."""
    if not names or not hasattr(values, "iloc"):
        return values
    if values.ndim == 1 and len(names) == 1 and names[0] not in values.index:
        return values  # a column of samples, not a row
    given = tuple(map(str, values.axes[-1]))
    missing = [key for key in names if key not in given]
    if given == names or (missing and given == tuple(map(str, range(len(given))))):
        return values  # columns that are only numbered go by position
    if missing:
        raise ValueError(f"{name} lacks the columns {missing} that the model was fitted on")
    return values.take([given.index(key) for key in names], axis=values.ndim - 1)


def column_names(values: object) -> tuple[str, ...] | None:
    """The names of a DataFrame's columns, if they are distinct, or the name of a Series."""
    if hasattr(values, "columns"):
        names = tuple(map(str, values.columns))
        return names if len(set(names)) == len(names) else None
    name = getattr(values, "name", None)
    return (name,) if isinstance(name, str) else None


def name_of(values: object, default: str) -> str:
    """The name of a Series or of a one-column DataFrame."""
    names = None if type(values) is np.ndarray else column_names(values)
    return names[0] if names and len(names) == 1 else default
