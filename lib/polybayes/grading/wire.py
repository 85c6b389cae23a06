"""Carry values out of the student's process as JSON, which cannot run code when it is read."""

import json
import numbers
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

MAX_BYTES = 4_000_000
DTYPES = {"b": np.bool_, "i": np.int64, "u": np.uint64, "f": np.float64}


def encode(value: object) -> bytes:
    """Write a value as one line.

    >>> decode(encode((np.eye(2), {1: None}, range(2))))
    (array([[1., 0.], [0., 1.]]), {1: None}, [0, 1])
    """
    return json.dumps(_plain(value)).encode() + b"\n"


def decode(line: bytes) -> Any:
    """Read a value that `encode` wrote."""
    return json.loads(line, object_hook=_rebuilt)


def _plain(value: Any) -> object:
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "toarray"):  # a sparse matrix
        value = value.toarray()
    if hasattr(value, "__array__"):
        array = np.real_if_close(np.asarray(value))
        if array.ndim == 0 or array.dtype.kind not in DTYPES:
            return _plain(array.astype(float).item() if array.dtype.kind == "f" else array.tolist())
        return {"array": [array.ravel().tolist(), array.dtype.kind, array.shape]}
    match value:
        case numbers.Real():
            return float(value)
        case tuple():
            return {"tuple": [_plain(item) for item in value]}
        case Set():
            return {"set": [_plain(item) for item in value]}
        case Mapping():
            return {"dict": [_plain(pair) for pair in value.items()]}
        case Iterable():
            return [_plain(item) for item in value]
    return f"<a {type(value).__name__} object>"


def _rebuilt(tagged: dict[str, Any]) -> object:
    match tagged:
        case {"array": [flat, kind, shape]}:
            return np.array(flat, dtype=DTYPES[kind]).reshape(shape)
        case {"tuple": items}:
            return tuple(items)
        case {"set": items}:
            return set(items)
    return dict(tagged["dict"])
