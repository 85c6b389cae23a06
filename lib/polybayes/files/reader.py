"""Open a data file by what it holds, whatever its name says."""

import re
from os import PathLike
from pathlib import Path

import numpy as np
lazy import pandas as pd

from polybayes.arrays.warning import warn
from polybayes.files.cells import as_numbers, is_numeric
from polybayes.files.dates import as_dates, holds_dates
from polybayes.files.delimited import decode
from polybayes.files.limits import open_archive, read_bytes
from polybayes.files.mat import read_hdf5_mat, read_mat
from polybayes.files.npy import read_npy, read_npz
from polybayes.files.octave import read_octave
from polybayes.files.sheets import check_extent, read_sheet
from polybayes.files.table import Column, Table
from polybayes.files.text import read_text_table
from polybayes.files.variables import Array, Variables

type File = str | PathLike[str]

AS_CSV = "save the table as CSV"
OTHER_FORMATS = {
    b"\x89HDF": "HDF5, but not MATLAB's version 7.3: save it again with -v7",
    b"Octave-1-": "in Octave's binary format: save it again with -v7",
    b"\x1f\x8b": "compressed with gzip: unpack it first",
    b"\x80\x04": f"a pickle, which could run code: {AS_CSV}",
    b"\x80\x05": f"a pickle, which could run code: {AS_CSV}",
    b"PAR1": f"a Parquet file: {AS_CSV}",
    b"%PDF-": f"a PDF document: {AS_CSV}",
    b"{\\rtf": "rich text: save it as plain text",
    b"version https://git-lfs": "only a pointer to the data: fetch it with git lfs pull",
}
WEB_PAGE = re.compile(rb"\s*<(!doctype|html|\?xml)", re.IGNORECASE)
JSON = re.compile(rb'\s*(\[\s*)?\{\s*"')
OCTAVE = re.compile(rb"^# name: .*\n# type: ", re.MULTILINE)
MAT = re.compile(  # version 5's words, or version 4's type, rows, columns, realness and name
    rb"MATLAB 5.0 MAT-file|"
    rb"(.\0\0\0|\0\0[\x03\x04].).{8}(\0\0\0.|\x01\0\0\0)(.\0\0\0|\0\0\0.)[A-Za-z]",
    re.DOTALL,
)


def open_file(file: File) -> Table | Variables:
    """Read a file with the reader that its first bytes call for."""
    path = Path(file).expanduser()
    content = read_bytes(path)
    for start, problem in OTHER_FORMATS.items():
        if content.startswith(start):
            raise ValueError(f"{path} is {problem}")
    if WEB_PAGE.match(content) or JSON.match(content):
        raise ValueError(f"{path} is a web page, XML or JSON: download the raw data, or {AS_CSV}")
    if content[124:128] == b"\0\2IM":
        return read_hdf5_mat(path, content)
    if content[124:128] in (b"\0\1IM", b"\1\0MI") or MAT.match(content):
        return read_mat(path, content)
    if content.startswith(b"\x93NUMPY"):
        return read_npy(path, content)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        return read_sheet(path, content)
    if content.startswith(b"PK\3\4"):
        archive = open_archive(path, content)
        if all(name.endswith(".npy") for name in archive.namelist()):
            return read_npz(path, archive)
        if not any(name.startswith(("xl/", "content.xml")) for name in archive.namelist()):
            raise ValueError(f"{path} is a zip archive, but no workbook: unpack it, or {AS_CSV}")
        check_extent(path, archive)
        return read_sheet(path, content)
    if OCTAVE.search(content, 0, 1_000):
        return read_octave(path, decode(path, content))
    return read_text_table(path, content)


def open_table(file: File) -> Table:
    """Read any file as columns."""
    opened = open_file(file)
    return opened if isinstance(opened, Table) else opened.to_table()


def read_variables(path: File) -> dict[str, Array]:
    """Read every variable of a file, in the shape that MATLAB gives it. Numbers are float64.

    A struct's field is called ``struct.field``. A table of numbers without a header is one (N, D)
    matrix named after the file, and any other table gives an (N, 1) array for each column.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.txt")
    >>> _ = file.write_text("1 2\\n3 4\\n")
    >>> read_variables(file)
    {'data': array([[1., 2.], [3., 4.]])}
    """
    opened = open_file(path)
    if isinstance(opened, Variables):
        for message in opened.unreadable.values():
            warn(f"{opened.path}: {message}")
        return opened.arrays
    arrays = _typed(opened)
    if not opened.named and all(array.dtype == np.float64 for array in arrays.values()):
        return {opened.path.stem: np.column_stack(list(arrays.values()))}
    return {name: array.reshape(-1, 1) for name, array in arrays.items()}


def read_table(path: File) -> pd.DataFrame:
    """Read a file as a DataFrame of numbers, dates and text, with NaN for a missing number.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.csv")
    >>> _ = file.write_text("x;kind\\n1,5;NA\\n2,5;EU\\n")
    >>> read_table(file)
         x kind
    0  1.5   NA
    1  2.5   EU
    """
    table = open_table(path)
    if len({len(column.cells) for column in table.columns}) > 1:
        raise ValueError(f"the variables of {table.path} differ in length: use read_variables")
    return pd.DataFrame(
        {k: v.tolist() if v.dtype.kind == "T" else v for k, v in _typed(table).items()}
    )


def _typed(table: Table) -> dict[str, Array]:
    """Every column under a name of its own, with the reader's notes given as warnings."""
    for note in table.notes:
        warn(f"{table.path}: {note}")
    arrays: dict[str, Array] = {}
    for position, column in enumerate(table.columns, 1):
        name = f"{column.name} ({position})" if column.name in arrays else column.name
        arrays[name] = _typed_column(table, column)
    return arrays


def _typed_column(table: Table, column: Column) -> Array:
    if holds_dates(column):
        return as_dates(table, column)[1]
    if is_numeric(column) or not isinstance(column.cells, list):
        return as_numbers(table, column)
    return np.array(column.cells, dtype=np.dtypes.StringDType())
