"""What a `checks.py` is written with."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pytest

from polybayes.arrays.options import as_number, choose
from polybayes.arrays.types import Floats
from polybayes.grading.feedback import Mismatch, shown

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")
SEQUENCES = (list, tuple, np.ndarray)


def check(
    problem: str, points: float, hint: str = "", visibility: str = "visible"
) -> pytest.MarkDecorator:
    """Mark a test as worth `points` of a problem. `visibility` takes Gradescope's four values.

    >>> @check("1 mean", 5, hint="Add the values up, then divide.")
    ... def test_mean(student):
    ...     expect(student.mean([1, 2, 6]), 3, "the mean")
    """
    choose(dict.fromkeys(VISIBILITIES), visibility, "visibility")
    points = as_number(points, "points")
    return pytest.mark.check(str(problem), points, hint, visibility)


def expect(
    got: object,
    wanted: object,
    what: str = "the result",
    mistakes: Mapping[str, Any] | None = None,
    rtol: float = 1e-6,
    atol: float = 1e-8,
) -> None:
    """Fail unless |got - wanted| <= atol + rtol |wanted|, be they lists, rows or columns.

    `mistakes` maps the words for a usual mistake to the value that it leads to, to a tuple of such
    values, or to a function that recognises it in the student's array. Tuples and dicts are
    compared part by part, and text must be equal.

    >>> expect([[1.0], [2.0]], np.array([1, 2]))
    >>> expect(6.0, 3.0, "err", {"The 1/2 is missing.": 6.0})
    Traceback (most recent call last):
    polybayes.grading.feedback.Mismatch: err is wrong.
      expected: 3.0
      yours:    6.0
    Likely mistake: The 1/2 is missing.
    """
    __tracebackhide__ = True
    yours = _numbers(got)

    def equals(value: Any) -> bool:
        if callable(value):
            return yours is not None and bool(value(yours))
        return _same(got, value, rtol, atol)

    if equals(wanted):
        return
    named = ""
    for words, values in (mistakes or {}).items():
        if not named and any(map(equals, values if isinstance(values, tuple) else [values])):
            named = words
    verdict = f"{what} is wrong."
    if yours is not None and (right := _numbers(wanted)) is not None:
        if yours.shape != right.shape:
            verdict = f"{what} has shape {yours.shape}, where {right.shape} is expected."
        if not named and right.ndim == 1 and yours.shape == right.shape * 2:
            named = "An (N,1) column was broadcast against an (N,) vector, giving an N x N table."
        elif not named and right.ndim == 2 and equals(right.T):
            named = "The result is transposed."
    raise Mismatch(
        f"{verdict}\n{shown('  expected: ', wanted)}\n{shown('  yours:    ', got)}", named
    )


def unpack(got: Any, *names: str) -> tuple[Any, ...]:
    """Take the values that a function returns together, or say which it should return.

    >>> unpack([1.5, 2.0], "mean", "variance")
    (1.5, 2.0)
    """
    __tracebackhide__ = True
    if not isinstance(got, SEQUENCES) or len(got) != len(names):
        raise Mismatch(
            f"Return {len(names)} values: {', '.join(names)}.\n{shown('  yours: ', got)}"
        )
    return tuple(got)


def _numbers(value: Any) -> Floats | None:
    """The value as an array without axes of length one, if it is made of numbers."""
    with suppress(ValueError, TypeError, OverflowError):
        if isinstance(value, list | tuple):
            rows = [_numbers(item) for item in value]
            if all(row is not None for row in rows):
                return np.array(rows, dtype=float).squeeze()
        elif not isinstance(value, str) and np.asarray(value).dtype.kind in "biuf":
            return np.asarray(value, dtype=float).squeeze()
    return None


def _same(got: Any, wanted: Any, rtol: float, atol: float) -> bool:
    if (right := _numbers(wanted)) is not None:
        yours = _numbers(got)
        fits = yours is not None and yours.shape == right.shape
        return fits and np.allclose(np.asarray(yours), right, rtol, atol)
    if isinstance(wanted, Mapping):
        fits = isinstance(got, Mapping) and got.keys() == wanted.keys()
        return fits and all(_same(got[key], wanted[key], rtol, atol) for key in wanted)
    if isinstance(wanted, SEQUENCES):
        fits = isinstance(got, SEQUENCES) and len(got) == len(wanted)
        return fits and all(_same(*pair, rtol, atol) for pair in zip(got, wanted, strict=True))
    return not isinstance(got, SEQUENCES) and bool(got == wanted)
