"""Check the single values that set a model up: counts, amounts and named choices."""

import math
from collections.abc import Mapping
from typing import Any

from polybayes.arrays.checks import as_floats


def as_whole(value: object, name: str, low: int = 0, high: float = math.inf) -> int:
    """Check a whole number within bounds. 3.0 counts as 3."""
    if type(value) is not int:
        number = as_number(value, name, low=-math.inf)
        if not number.is_integer():
            raise ValueError(f"{name} must be a whole number, not {number}")
        value = int(number)
    if value < low:
        raise ValueError(f"{name} must be at least {low}, not {value}")
    if value > high:
        raise ValueError(f"{name} is {value:,}, above the limit of {high:,}")
    return value


def as_number(value: Any, name: str, low: float = 0.0, high: float = math.inf) -> float:
    """Check one finite number within bounds."""
    if type(value) is not float or not math.isfinite(value):
        array = as_floats(value, name)
        if array.size != 1:
            raise ValueError(f"{name} must be one number, not {array.size}")
        value = array.item()
    if not low <= value <= high:
        bounds = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise ValueError(f"{name} must be {bounds}, not {value:g}")
    return float(value)


def as_positive(value: Any, name: str) -> float:
    """Check one finite number above zero."""
    number = as_number(value, name, low=-math.inf)
    if number <= 0:
        raise ValueError(f"{name} must be above 0, not {number:g}")
    return number


def choose[T](options: Mapping[str, T], key: str, name: str) -> T:
    """Look up an option by its name."""
    if not isinstance(key, str) or key not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {key!r}")
    return options[key]
