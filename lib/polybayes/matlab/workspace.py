"""MATLAB's `load` and `save`, with a dict in place of the workspace."""

import re
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
lazy from scipy.io import savemat

from polybayes.files.output import write_file
from polybayes.files.reader import File, read_variables
from polybayes.files.table import listed
from polybayes.files.variables import Array


def load(filename: File, *names: str) -> dict[str, Array]:
    """A file's variables, or only those named, as arrays in MATLAB's shapes: a column is (N, 1).

    It reads every format that `polybayes.files.read_variables` does, and ".mat" may be left off.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.txt")
    >>> _ = file.write_text("1 2\\n3 4\\n")
    >>> load(file)
    {'data': array([[1., 2.], [3., 4.]])}
    """
    variables = read_variables(filename if Path(filename).is_file() else _with_suffix(filename))
    if missing := [name for name in names if name not in variables]:
        raise ValueError(
            f"{filename} has no variable {missing[0]!r}: choose from {listed(list(variables))}"
        )
    return {name: variables[name] for name in names or variables}


def save(filename: File, variables: Mapping[str, Any] | None = None, /, **named: Any) -> None:
    """Write a dict of variables, or keyword arguments, as a version 7 MAT file.

    Numbers become doubles, flat arrays columns, lists of strings cell arrays, and dicts structs.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.mat")
    >>> save(file, x=[1, 2])
    >>> load(file)
    {'x': array([[1.], [2.]])}
    """
    if not isinstance(variables, Mapping | None) or not (variables or named):
        raise ValueError('save needs each variable with its name: save("data.mat", x=x, y=y)')
    stream = BytesIO()
    contents = _struct({**(variables or {}), **named})
    savemat(stream, contents, long_field_names=True, do_compression=True, oned_as="column")
    write_file(_with_suffix(filename), stream.getvalue())


def _with_suffix(filename: File) -> Path:
    path = Path(filename).expanduser()
    return path if path.suffix or path.is_dir() else path.with_suffix(".mat")


def _struct(variables: Mapping[str, Any]) -> dict[str, Any]:
    """Values as MATLAB should see them. A name such as "s.x", from `load`, is a field of s."""
    result: dict[str, Any] = {}
    for name, value in variables.items():
        *parents, last = parts = str(name).split(".")
        if not all(re.fullmatch(r"[A-Za-z]\w{0,62}", part, re.ASCII) for part in parts):
            raise ValueError(
                f"{name!r} is not a MATLAB name: use a letter, then letters, digits or _"
            )
        place = result
        for parent in parents:
            place = place.setdefault(parent, {})
        place[last] = _struct(value) if isinstance(value, Mapping) else _array(name, value)
    return result


def _array(name: str, value: Any) -> Any:
    if isinstance(value, str) or hasattr(value, "toarray"):
        return value
    array = np.asarray(value)
    if array.dtype.kind in "biufc":
        return array.astype(np.float64) if array.dtype.kind in "iuf" else array
    if all(isinstance(item, str) for item in array.flat):
        return array.astype(object)
    raise ValueError(f"{name} holds neither numbers nor strings: save its arrays one by one")
