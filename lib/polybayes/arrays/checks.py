"""Turn what users pass into finite float64 arrays, or say what is wrong with it."""

import math
import numbers
from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from polybayes.arrays.columns import column_names, name_of, select_columns
from polybayes.arrays.limits import MAX_FEATURES, check_limit
from polybayes.arrays.types import Floats


def as_floats(values: ArrayLike, name: str, compact: bool = False) -> Floats:
    """Convert to finite float64, in the same shape. Dates become days since 1970.

    With `compact`, narrower types are not copied: the caller widens them a block at a time.
    """
    array = _as_reals(values, name, compact)
    # One dot product finds a NaN or an infinity without a temporary array.
    flat = array.ravel(order="K")
    if not math.isfinite(np.vdot(flat, flat)) and not (finite := np.isfinite(array)).all():
        place = tuple(np.argwhere(~finite)[0])
        value = "NaN" if np.isnan(array[place]) else "infinite"
        raise ValueError(f"{name} is {value}{_at(place, values)}: fill in or leave out that value")
    return array


def _as_reals(values: ArrayLike, name: str, compact: bool) -> Floats:
    if type(values) is np.ndarray and values.dtype == np.float64:
        return values
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse, and this model needs dense numbers: use .toarray()")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype.kind == "M":
        return np.asarray((array - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    if array.dtype.kind in "iu" and array.itemsize == 8 and array.size:
        low, high = int(array.min()), int(array.max())
        if max(high, -low) > 2**53 and 0 < high - low < 1e6 * math.ulp(high):
            raise ValueError(f"{name} has more digits than a float holds: subtract {low} from it")
    if array.dtype.kind not in "biuf":
        cells = np.asarray(values, dtype=object)
        for kind in dict.fromkeys(map(type, cells.flat)):
            if not issubclass(kind, numbers.Real | np.bool_):
                place, value = next(cell for cell in np.ndenumerate(cells) if type(cell[1]) is kind)
                raise ValueError(f"{name} is {value!r}{_at(place, values)}: expected a real number")
    if not (compact and array.dtype.kind in "biuf" and array.itemsize < 8):
        array = array.astype(np.float64, copy=False)
    return np.where(values.mask, np.nan, array) if hasattr(values, "filled") else array  # type: ignore[union-attr]


def _at(place: tuple[int, ...], values: object) -> str:
    """Word a position, with the column's name where it has one."""
    if not place:
        return ""
    where = f" at row {place[0]}"
    if len(place) > 1:
        names = column_names(values)
        where += f", column {names[place[1]]!r}" if names else f", column {place[1]}"
    elif name := name_of(values, ""):
        where += f" of {name!r}"
    return f"{where} (counting from 0)"


def as_vector(values: ArrayLike, name: str) -> Floats:
    """Convert a list, a row or a column to shape (N,), with N at least 1."""
    array = as_floats(values, name)
    if array.size == 0:
        raise ValueError(f"{name} has no rows")
    if array.ndim == 1:
        return array
    if array.size != max(array.shape, default=1):
        raise ValueError(f"{name} has shape {array.shape}: expected one row or one column")
    return array.reshape(-1)


def as_matrix(values: ArrayLike, name: str, compact: bool = False) -> Floats:
    """Convert samples to shape (N, D). A flat list is N samples of one feature."""
    array = as_floats(values, name, compact)
    if array.size == 0:
        raise ValueError(f"{name} has no {'rows' if len(array) == 0 else 'columns'}")
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}: expected one row for each sample")
    check_limit(array.shape[1] if array.ndim == 2 else 1, MAX_FEATURES, "the number of features")
    return array if array.ndim == 2 else array.reshape(-1, 1)


def as_queries(
    values: ArrayLike,
    width: int,
    names: tuple[str, ...] | None,
    name: str = "X",
    finite: bool = True,
) -> Floats:
    """Convert points for a model of `width` features to shape (N, width), compactly.

    Named columns are matched to the model's `names`. A flat list is one point, unless the model
    has a single feature. A caller that will notice NaN in its result may skip the `finite` check.
    """
    array = (as_floats if finite else _as_reals)(select_columns(values, names, name), name, True)
    if array.ndim < 2 and (width == 1 or array.size in (0, width)):
        return array.reshape(-1, width)
    if array.ndim != 2 or array.shape[1] != width:
        raise ValueError(f"{name} has shape {array.shape}: expected rows of {width} feature(s)")
    return array


def check_same_length(x: Sized, y: Sized, x_name: str, y_name: str) -> None:
    """Refuse inputs and targets that do not pair up."""
    if len(x) != len(y):
        raise ValueError(
            f"{x_name} has {len(x)} rows but {y_name} has {len(y)}: lengths must match"
        )


def frozen[A: np.ndarray[Any, Any]](array: A) -> A:
    """A read-only copy, so that a result cannot change after it is built."""
    array = array.copy()
    array.setflags(write=False)
    return array
