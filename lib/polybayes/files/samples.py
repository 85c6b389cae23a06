"""Gather chosen columns into samples, leaving out the rows with gaps and saying so."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polybayes.arrays.types import Floats, Indices, Labels
from polybayes.files.cells import as_numbers
from polybayes.files.dates import Clock, as_elapsed, holds_dates
from polybayes.files.labels import as_labels
from polybayes.files.table import Column, Table, empty, fold, listed, names_of, take


@dataclass(frozen=True)
class Layout:
    """Where a training file's columns stood, so that a test file can be read the same way."""

    positions: tuple[int, ...] = (0, 1)  # of each x, then of y
    width: int = 2
    named: bool = False
    matrix_columns: int = 0
    clocks: Mapping[int, Clock] = field(default_factory=dict)  # for dates, in the same order


@dataclass(frozen=True, eq=False)
class Samples[X]:
    """The usable rows of a file: inputs `x`, and targets or labels `y` of shape (N,).

    `rows` holds each sample's line in the file, or its position counted from 1. `notes` are
    sentences for the user about what was left out or converted.

    >>> Samples(["good", "bad"], np.array([1, 0]), ("text",), "label", np.array([2, 3]))
    <2 samples of 'label' against 'text'>
    """

    x: X
    y: NDArray[Any]
    x_names: tuple[str, ...]
    y_name: str
    rows: Indices
    notes: tuple[str, ...] = ()
    layout: Layout = field(default_factory=Layout)

    def __repr__(self) -> str:
        names = listed([repr(name) for name in self.x_names])
        return f"<{len(self.y):,} samples of {self.y_name!r} against {names}>"


def same_columns(table: Table, like: Samples[Any]) -> list[Column]:
    """A test file's columns for the training file's x and y: by name, or else by position."""
    names, layout = (*like.x_names, like.y_name), like.layout
    by_name = {fold(column.name): column for column in table.columns if not column.unnamed}
    by_name |= {column.name: column for column in table.columns}
    found = [column for name in names if (column := by_name.get(name) or by_name.get(fold(name)))]
    both_named = table.named and layout.named
    if len(set(found)) == len(names) and (both_named or not any(c.unnamed for c in found)):
        if (count := _matrix_columns(table, found)) > layout.matrix_columns > 0:
            raise ValueError(
                f"{table.path} has a matrix of {count} columns but the training file's has "
                f"{layout.matrix_columns}: give both files the same variables"
            )
        return found
    if table.columns[0].variable and table.named:
        return []  # variables may have other names, such as xT and yT, and have no order
    if both_named:
        missing = listed([repr(name) for name in names if not table.called(name)] or names)
        raise ValueError(
            f"{table.path} has the columns {names_of(table.columns)}, but not the training "
            f"file's {missing}: give both files the same header"
        )
    if len(table.columns) == layout.width:
        return [table.columns[position] for position in layout.positions]
    if len(table.columns) == len(names):
        order = sorted(layout.positions)
        return [table.columns[order.index(position)] for position in layout.positions]
    raise ValueError(
        f"{table.path} has {len(table.columns)} columns but the training file has {layout.width}: "
        "give both files the same columns, or a header"
    )


def _matrix_columns(table: Table, used: Sequence[Column]) -> int:
    """How many columns, used or not, the matrices behind these columns have."""
    matrices = {column.variable for column in used if column.variable not in ("", column.name)}
    return sum(column.variable in matrices for column in table.columns)


class Gathering:
    """Reads columns one by one, and keeps their gaps, their clocks and the notes for the user."""

    def __init__(self, table: Table, columns: Sequence[Column], like: Samples[Any] | None) -> None:
        for column in columns:
            if len(column.cells) != len(columns[-1].cells):
                raise ValueError(
                    f"{table.path}: {column.name!r} has {len(column.cells)} rows but "
                    f"{columns[-1].name!r} has {len(columns[-1].cells)}: lengths must match"
                )
        self.table, self.columns, self.like = table, columns, like
        self.gaps = np.zeros(len(columns[0].cells), dtype=bool)
        self.clocks: dict[int, Clock] = {}
        self.notes = list(table.notes)

    def numbers(self, position: int) -> Floats:
        """One column as finite numbers, or as time elapsed if it holds dates."""
        table, column = self.table, self.columns[position]
        clock = self.like.layout.clocks.get(position) if self.like else None
        if self.like and holds_dates(column) != (clock is not None):
            problem = (
                f"is {'not ' if clock else ''}a date, unlike the training file's: make them agree"
            )
            raise table.fault(column, 0, problem)
        if holds_dates(column):
            values, self.clocks[position] = as_elapsed(table, column, clock)
            if not self.like:
                self.notes.append(f"{column.name!r} is counted in {self.clocks[position]}.")
        else:
            values = as_numbers(table, column)
        if not np.isfinite(values).all():
            if (infinite := np.isinf(values)).any():
                problem = "is infinite: correct it, or empty the cell to leave the row out"
                raise table.fault(column, int(infinite.argmax()), problem)
            self.gaps |= np.isnan(values)
        return values

    def labels(self) -> Labels:
        """The last column as labels, of the same type as the training file's."""
        known = self.like.y if self.like else None
        labels, gaps, notes = as_labels(self.table, self.columns[-1], known)
        self.gaps |= gaps
        self.notes += notes
        return labels

    def samples(self, x: Any, y: NDArray[Any]) -> Samples[Any]:
        """The rows of x and y that have no gap."""
        table, columns = self.table, self.columns
        rows = table.numbering(len(y))
        if self.gaps.all():
            used = names_of([c for c in columns if empty(c.cells).all()] or columns)
            raise ValueError(f"{table.path}: every row has an empty cell in {used}: fill them in")
        if self.gaps.any():
            count, which = self.gaps.sum(), listed(rows[self.gaps])
            self.notes.append(
                f"Left out {count:,} row(s) with an empty cell: {table.unit} {which}."
            )
            kept = ~self.gaps
            x, y, rows = take(x, kept), y[kept], rows[kept]
        positions = {column: k for k, column in enumerate(table.columns)}
        layout = Layout(
            tuple(positions[c] for c in columns),
            len(table.columns),
            table.named,
            _matrix_columns(table, columns),
            self.clocks,
        )
        names = tuple(column.name for column in columns)
        return Samples(x, y, names[:-1], names[-1], rows, tuple(self.notes), layout)
