"""Read MATLAB's binary files: versions 4 to 7 through SciPy, and 7.3 through pyfive."""

import zlib
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import numpy as np
lazy import pyfive
lazy from scipy.io import matlab

from polybayes.files.limits import MAX_BYTES, check_size, reading
from polybayes.files.variables import Array, Variables

HEADER = 128
COMPRESSED = 15
NUMERIC = {
    "double",
    "single",
    "logical",
    *(f"{u}int{n}" for u in ("", "u") for n in (8, 16, 32, 64)),
}
OBJECT = "an object, such as a table, a string, a categorical or a function"


def read_mat(path: Path, content: bytes) -> Variables:
    """Read a file of version 4 to 7, one variable at a time so that none blocks the others."""
    found = Variables(path)
    with reading(path, "MAT file"):
        stream = BytesIO(content)
        if 0 in content[:4]:  # version 4, which has no text at its head
            parts = [(name, stream) for name, _, _ in matlab.whosmat(stream)]
        else:
            parts = [(name, part) for name, part in matlab.varmats_from_mat(stream) if name]
            unpacked = sum(_unpacked_size(part.getvalue()) for _, part in parts)
            check_size(path, unpacked, MAX_BYTES, "bytes once unpacked")
        for name, part in parts:
            value = matlab.loadmat(part, variable_names=[name], spmatrix=False).get(name)
            _add(found, name, value)
            # SciPy gives a logical array as bytes, which would index by position.
            if (
                getattr(value, "dtype", None) == np.uint8
                and matlab.whosmat(part)[0][2] == "logical"
            ):
                found.arrays[name] = found.arrays[name].astype(bool)
    return found


def _unpacked_size(part: bytes) -> int:
    """The size that a variable's tag declares. A compressed variable has that tag inside."""
    order: Literal["little", "big"] = "little" if part[HEADER - 2 : HEADER] == b"IM" else "big"
    tag = part[HEADER : HEADER + 8]
    if int.from_bytes(tag[:4], order) == COMPRESSED:
        tag = zlib.decompressobj().decompress(part[HEADER + 8 : HEADER + 4_096], 8)
    return int.from_bytes(tag[4:], order)


def _add(found: Variables, name: str, value: Any) -> None:
    if hasattr(value, "toarray"):
        found.reserve(value.shape)
        found.add(name, value.toarray())
    elif type(value) is not np.ndarray:
        found.refuse(name, OBJECT)
    elif value.dtype.names and value.size == 1:
        for key in value.dtype.names:
            _add(found, f"{name}.{key}", value[key].item())
    elif value.dtype.names:
        found.refuse(name, "an array of structs")
    elif value.dtype == object:
        items = [item if type(item) is np.ndarray else None for item in value.ravel(order="F")]
        found.add_cell(name, value.shape, items)
    else:
        found.add(name, value)


def read_hdf5_mat(path: Path, content: bytes) -> Variables:
    """Read the numbers and characters of a version 7.3 file."""
    found = Variables(path)
    with reading(path, "MAT file"):
        file = pyfive.File(BytesIO(content))  # given a path, pyfive 1.3.1 returns zeros
        for name in file:
            if not name.startswith("#"):
                _add_node(found, name, file[name])
    return found


def _add_node(found: Variables, name: str, node: Any) -> None:
    kind = np.asarray(node.attrs.get("MATLAB_class", "unknown")).astype(str).item()
    if isinstance(node, pyfive.Group) and kind == "struct":
        for key in node:
            _add_node(found, f"{name}.{key}", node[key])
    elif isinstance(node, pyfive.Group) or kind not in {*NUMERIC, "char"}:
        kind = "sparse" if "MATLAB_sparse" in node.attrs else kind
        found.refuse(name, f"of class {kind} in a version 7.3 file")
    elif "MATLAB_empty" in node.attrs:
        found.add(name, np.empty((0, 0)))
    else:
        found.reserve(node.shape)
        found.add(name, _converted(np.asarray(node[()]).T, kind))  # MATLAB stores by columns


def _converted(array: Array, kind: str) -> Array:
    if kind == "char":
        return np.array([row.astype("<u2").tobytes().decode("utf-16-le") for row in array])
    if array.dtype.names:
        return np.asarray(array["real"] + 1j * array["imag"])
    return array.astype(bool) if kind == "logical" else array
