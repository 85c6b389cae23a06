"""The named arrays of a MAT, Octave or NumPy file, and their columns."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polybayes.files.limits import MAX_COLUMNS, MAX_VALUES, check_size
from polybayes.files.table import Cells, Column, Table, numbered

type Array = NDArray[Any]

SAVE_AGAIN = "convert it with double, cellstr or table2array, and save it again with -v7"


@dataclass
class Variables:
    """Collects a file's arrays, and a message for each variable that cannot be one."""

    path: Path
    arrays: dict[str, Array] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    values: int = 0

    def reserve(self, shape: tuple[int, ...]) -> None:
        """Refuse an array that would take the file past its limit, before it is made."""
        check_size(self.path, self.values + math.prod(shape), MAX_VALUES, "values")

    def add(self, name: str, array: Array) -> None:
        """Keep an array. Numbers become float64, since small integers overflow in silence."""
        self.reserve(array.shape)
        self.values += array.size
        if array.dtype.kind in "iuf":
            array = array.astype(np.float64, copy=False)
        self.arrays[name] = array.astype(str) if array.dtype.kind == "S" else array

    def add_cell(self, name: str, shape: tuple[int, ...], items: list[Array | None]) -> None:
        """Keep a cell array, given column by column, if each cell is one string."""
        strings = [item for item in items if item is not None and item.dtype.kind == "U"]
        if len(strings) < len(items) or any(item.size > 1 for item in strings):
            return self.refuse(name, "a cell array of something other than strings")
        texts = np.array(["".join(item.flat) for item in strings], dtype=np.dtypes.StringDType())
        return self.add(name, texts.reshape(shape, order="F"))

    def refuse(self, name: str, kind: str, remedy: str = SAVE_AGAIN) -> None:
        """Record a variable that we cannot read."""
        self.unreadable[name] = f"The variable {name!r} is {kind}, which is not read: {remedy}"

    def to_table(self) -> Table:
        """Cut the arrays into columns. A matrix is turned so that its rows match the vectors."""
        arrays = {name: np.squeeze(array) for name, array in self.arrays.items() if array.size > 1}
        vectors = [array for array in arrays.values() if array.ndim == 1]
        columns: list[Column] = []
        for name, array in arrays.items():
            if array.ndim > 2 or array.dtype.kind not in "bfMUT":
                kind = f"an array of {array.dtype} with shape {array.shape}"
                self.refuse(name, kind, "save it as a real matrix with one row for each sample")
            elif array.ndim == 1:
                columns.append(Column(name, _cells(array), name))
            else:
                columns += self._split(name, array, _has_samples_in_columns(array, vectors))
        if not columns:
            reasons = "".join(f". {message}" for message in self.unreadable.values())
            raise ValueError(f"{self.path} holds no vector or matrix of data{reasons}")
        if len({column.variable for column in columns}) == 1 < len(columns):  # a lone matrix
            columns = [Column(numbered(k), c.cells, c.variable) for k, c in enumerate(columns)]
        notes = tuple(f"{message}." for message in self.unreadable.values())
        named = not columns[0].unnamed
        return Table(
            self.path, tuple(columns), named=named, notes=notes, unreadable=self.unreadable
        )

    def _split(self, name: str, matrix: Array, turned: bool) -> list[Column]:
        """A matrix's columns, or its rows if it is turned, named as MATLAB would index them."""
        vectors = matrix if turned else matrix.T
        check_size(self.path, len(vectors), MAX_COLUMNS, "columns")
        index = "({},:)" if turned else "(:,{})"
        return [Column(name + index.format(k), _cells(v), name) for k, v in enumerate(vectors, 1)]


def _has_samples_in_columns(matrix: Array, vectors: list[Array]) -> bool:
    """Whether a vector matches only the matrix's width, and is not just its columns' names."""
    rows, width = matrix.shape
    if any(len(vector) == rows for vector in vectors):
        return False
    return width > MAX_COLUMNS or any(
        len(vector) == width and (width > rows or vector.dtype.kind in "bf") for vector in vectors
    )


def _cells(vector: Array) -> Cells:
    if vector.dtype.kind in "bf":
        return vector.astype(np.float64, copy=False)
    return [cell.strip() for cell in vector.astype(np.dtypes.StringDType()).tolist()]
