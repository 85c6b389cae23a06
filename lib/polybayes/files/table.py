"""The form that every data file takes once it is opened: a list of named columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.types import Floats, Indices

type Key = str | int
"""A column's name, or its number counted from 1."""

type Cells = Floats | list[str]
"""Numbers with NaN where empty, or text as it was typed."""

SHOWN = 12


def fold(name: str) -> str:
    """A name without the differences that people overlook: case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def listed(items: Sequence[object] | Indices) -> str:
    """The first few items, for a message."""
    more = f" and {len(items) - SHOWN:,} more" if len(items) > SHOWN else ""
    return ", ".join(map(str, items[:SHOWN])) + more


def empty(cells: Cells) -> NDArray[np.bool_]:
    """Which cells hold nothing."""
    if not isinstance(cells, list):
        return np.isnan(cells)
    return np.array([not cell for cell in cells]) if "" in cells else np.zeros(len(cells), bool)


def take(cells: Cells, kept: NDArray[np.bool_]) -> Cells:
    """The cells of the rows that are kept."""
    return list(compress(cells, kept)) if isinstance(cells, list) else cells[kept]


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table or of a matrix, or one vector."""

    name: str
    cells: Cells
    variable: str = ""  # the MAT or NumPy variable that it comes from

    @property
    def unnamed(self) -> bool:
        """Whether the file gives the column no name."""
        return re.fullmatch(r"column \d+|Unnamed: \d+", self.name) is not None


def numbered(position: int) -> str:
    """The name of a column that has none."""
    return f"column {position + 1}"


def names_of(columns: Iterable[Column]) -> str:
    """Columns for a message. A matrix is named once."""
    return listed(list(dict.fromkeys(repr(c.variable or c.name) for c in columns)))


@dataclass(frozen=True)
class Table:
    """A file's columns. Those of a file of variables may differ in length."""

    path: Path
    columns: tuple[Column, ...]
    lines: Indices | None = None  # where each row stands in the file
    unit: str = "row"  # what `lines` counts
    named: bool = True  # False when the names are made up, or come from a comment
    decimal: str = ""  # the decimal mark, if the file shows which it uses
    notes: tuple[str, ...] = ()
    unreadable: Mapping[str, str] = field(default_factory=dict)  # a message for each variable

    def numbering(self, count: int) -> Indices:
        """The number by which the user knows each row."""
        return np.arange(1, count + 1) if self.lines is None else self.lines

    def fault(self, column: Column, row: int, problem: str) -> ValueError:
        """An error that names a cell, its place and what is wrong with it."""
        cell = str(column.cells[row])
        cell = cell if len(cell) <= 40 else f"{cell[:40]}..."
        name = column.name if column.unnamed else f"column {column.name!r}"
        place = f"{self.unit} {self.numbering(len(column.cells))[row]}, {name}"
        return ValueError(f"{self.path}, {place}: {cell!r} {problem}")

    def doubt(self, problem: str, options: str) -> ValueError:
        """An error that lists the choices and the options that choose among them."""
        choices = names_of(self.columns)
        if matrix := next((c for c in self.columns if c.variable not in ("", c.name)), None):
            choices += f" (or one column of a matrix, such as {matrix.name!r})"
        skipped = "".join(f". {message}" for message in self.unreadable.values())
        return ValueError(f"{self.path}: {problem}. Choose with {options} from {choices}{skipped}")

    def called(self, *names: str) -> list[Column]:
        """The columns with one of these names, or in a variable with one. Exact spelling wins."""
        folded = set(map(fold, names))
        return (
            [c for c in self.columns if c.name in names or c.variable in names]
            or [c for c in self.columns if fold(c.name) in folded]
            or [c for c in self.columns if fold(c.variable.rpartition(".")[2]) in folded - {""}]
        )

    def find(self, key: Key, option: str) -> list[Column]:
        """The column with this name or number, or all the columns of this variable."""
        if key in self.unreadable:
            raise ValueError(f"{self.path}: {self.unreadable[str(key)]}")
        found = self.called(key) if isinstance(key, str) else []
        if len(found) > 1 and len({c.variable or c for c in found}) > 1:
            raise self.doubt(f"{len(found)} columns are called {key!r}", f"a number for {option}")
        if not found and str(key).strip().isdecimal() and 1 <= int(key) <= len(self.columns):
            found = [self.columns[int(key) - 1]]
        if not found:
            raise self.doubt(f"there is no column or variable {key!r}", option)
        return found

    def find_one(self, key: Key, option: str) -> Column:
        """The single column with this name or number."""
        found = self.find(key, option)
        if len(found) > 1:
            raise self.doubt(f"{key!r} has {len(found)} columns where one is needed", option)
        return found[0]
