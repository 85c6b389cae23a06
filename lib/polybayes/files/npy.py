"""Read NumPy's .npy and .npz files. Pickled objects, which could run code, are never loaded."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from polybayes.files.limits import reading
from polybayes.files.variables import Variables


def read_npy(path: Path, content: bytes) -> Variables:
    """Read one array, named after the file."""
    found = Variables(path)
    with reading(path, "NumPy file"):
        _add(found, path.stem, content)
    return found


def read_npz(path: Path, archive: ZipFile) -> Variables:
    """Read every array of an archive."""
    found = Variables(path)
    with reading(path, "NumPy file"):
        for member in archive.namelist():
            _add(found, member.removesuffix(".npy"), archive.read(member))
    return found


def _add(found: Variables, name: str, content: bytes) -> None:
    stream, npy = BytesIO(content), np.lib.format
    old = npy.read_magic(stream) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if old else npy.read_array_header_2_0)(stream)
    if dtype.hasobject:
        return found.refuse(name, "a pickle", "save it again after .astype(float) or .astype(str)")
    found.reserve(shape)
    array = np.load(BytesIO(content), allow_pickle=False)
    for key in dtype.names or ():  # a structured array is a table
        found.add(key, array[key])
    return None if dtype.names else found.add(name, array)
