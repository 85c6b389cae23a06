"""Read a table of losses, with the names of its rows and columns if it has them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from polybayes.arrays.types import Floats
from polybayes.files.cells import as_numbers, is_numeric, is_value
from polybayes.files.reader import File, open_table
from polybayes.files.table import Column, Table


class LossTable(NamedTuple):
    """Losses of shape (rows, columns), as the file lays them out. Absent names are None.

    >>> LossTable(1 - np.eye(2), None, ("ham", "spam")).values.shape
    (2, 2)
    """

    values: Floats
    row_names: tuple[str, ...] | None
    column_names: tuple[str, ...] | None


def read_loss(path: File) -> LossTable:
    """Read a loss table. Its first row and its first column may hold names.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "loss.csv")
    >>> _ = file.write_text(",ham,spam\\nham,0,10\\nspam,1,0\\n")
    >>> values, row_names, column_names = read_loss(file)
    >>> values.tolist(), row_names, column_names
    ([[0.0, 10.0], [1.0, 0.0]], ('ham', 'spam'), ('ham', 'spam'))
    """
    table = open_table(path)
    if len({column.variable for column in table.columns}) > 1:
        raise ValueError(f"{table.path} has several variables: save the loss matrix by itself")
    first, *rest = table.columns
    corner = not table.named and isinstance(first.cells, list) and _is_corner(first.cells)
    if corner:  # the classes are numbers, so the header looked like data
        columns = tuple(Column(str(c.cells[0]), c.cells[1:]) for c in table.columns)
        table = replace(table, columns=columns, lines=table.numbering(0)[1:], named=True)
        first, *rest = columns
    corner |= table.named and (first.unnamed or any(c.name == first.cells[0] for c in rest))
    has_rows = bool(rest) and (corner or not is_numeric(first))
    columns = tuple(rest) if has_rows else table.columns
    return LossTable(
        np.column_stack([_losses(table, column) for column in columns]),
        tuple(map(str, first.cells)) if has_rows else None,
        tuple(column.name for column in columns) if table.named else None,
    )


def _is_corner(cells: list[str]) -> bool:
    """Whether a first column starts with a corner cell: empty, or a word above numbers."""
    first, *below = cells
    return bool(below) and (not first or (not is_value(first) and all(map(is_value, below))))


def _losses(table: Table, column: Column) -> Floats:
    values = as_numbers(table, column)
    if not (finite := np.isfinite(values)).all():
        raise table.fault(column, int(finite.argmin()), "is no loss: put a number in every cell")
    return values
