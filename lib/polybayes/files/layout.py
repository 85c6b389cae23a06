"""Make a table of a file's rows: named columns of equal length, without comments or totals."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from polybayes.files.cells import decimal_mark, is_value
from polybayes.files.dates import spelt_out
from polybayes.files.delimited import SPACES, Row, sample_of
from polybayes.files.header import COMMENT, Shape, filled, find_header
from polybayes.files.limits import MAX_COLUMNS, MAX_VALUES, check_size
from polybayes.files.table import Column, Table, empty, listed, numbered

TOTAL = re.compile(r"(grand |sub)?(totals?|sum|mean|average):?", re.IGNORECASE)


def build_table(path: Path, rows: list[Row], separator: str | None) -> Table:
    """Find the header and the data among rows of cells. A sheet's rows have no separator."""
    unit = "line" if separator else "row"
    sample = [cells for _, cells in sample_of(r for r in rows if not COMMENT.match(r[1][0]))]
    if not sample:
        raise ValueError(f"{path} holds no data: check that it was saved completely")
    check_size(path, max(map(len, sample)), MAX_COLUMNS, "columns")
    shape = Shape.of(sample, spaced=separator == SPACES)
    comments = {line: cells for line, cells in rows if shape.is_comment(cells)}
    rows = [row for row in rows if row[0] not in comments] if comments else rows

    header, top, start = find_header(shape, [cells for _, cells in rows])
    end = len(rows)
    while end > start and _is_footnote(shape, rows[end - 1][1]):
        end -= 1
    if start == end:
        raise ValueError(f"{path} has no rows of data: check that it was saved completely")
    data = [row for row in rows[start:end] if row[1] != header]  # joined files repeat the header
    named = header is not None
    header = header or _commented_header(shape, comments, data[0][0])
    if start > 0 and separator != "," and _lacks_corner(rows[start - 1][1], data):
        header, named, top = ["", *rows[start - 1][1]], True, start - 1
    header = header or [""] * shape.width

    doubtful = [line for line in comments if line > data[0][0] and not shape.numeric]
    skipped = sorted([line for line, _ in rows[:top] + rows[end:]] + doubtful)
    notes = [f"Skipped {unit}(s) {listed(skipped)} as remarks."] if skipped else []
    check_size(path, len(data) * len(header), MAX_VALUES, "values")
    _square(path, data, len(header), separator)
    columns = [[cells[k] for _, cells in data] for k in range(len(header))]
    spread = data[:: len(data) // 100 + 1]
    decimal = decimal_mark(c for _, cells in spread for c in cells[:50]) if separator else "."
    return Table(
        path,
        tuple(
            Column(" ".join(name.split()) or numbered(k), cells)
            for k, (name, cells) in enumerate(zip(header, columns, strict=True))
        ),
        lines=np.array([line for line, _ in data]),
        unit=unit,
        named=named,
        decimal=decimal or ("." if separator == "," else ""),
        notes=tuple(notes),
    )


def _is_footnote(shape: Shape, cells: list[str]) -> bool:
    """Whether one of the last rows is a remark, such as the source of the data."""
    odd = len(cells) != shape.width if shape.spaced else filled(cells) == 1 < shape.width
    return (
        odd
        and bool(shape.numeric)
        and not any(map(is_value, cells[:2]))
        and not (shape.may_be_data(cells))
    )


def _commented_header(shape: Shape, comments: dict[int, list[str]], first: int) -> list[str] | None:
    """The names in a comment just above the data, as numpy.savetxt writes them."""
    cells = comments.get(first - 1, [""])
    cells = [cells[0].lstrip("#% "), *cells[1:]]
    names = shape.names_in([cell for cell in cells if cell] if shape.spaced else cells)
    if not names or len(names) != shape.width or names[0].startswith(("sep=", "`")):
        return None
    return None if any(is_value(name) or ":" in name for name in names) else names


def _lacks_corner(header: list[str], data: list[Row]) -> bool:
    """Whether the header has no name for a first column of row names, as R writes it."""
    rows = [cells for _, cells in data[:20]]
    if len(header) < 2 or any(len(cells) != len(header) + 1 or not cells[-1] for cells in rows):
        return False
    names = [cells[0] for cells in rows]
    counting = any(names == [str(first + k) for k in range(len(rows))] for first in (0, 1))
    return counting or (len(set(names)) == len(names) and not any(map(is_value, names)))


def _square(path: Path, data: list[Row], width: int, separator: str | None) -> None:
    """Give every row `width` cells, or say which row cannot have them."""
    for line, cells in data:
        if len(cells) == width:
            continue
        if separator == SPACES:
            remedy = "write NaN for a missing value, and put text with spaces in quotes"
        elif any(cells[width:]):
            remedy = f"put double quotes around a cell that contains {separator!r}"
        else:
            cells += [""] * (width - len(cells))
            continue
        raise ValueError(
            f"{path}, line {line}: {len(cells)} cell(s) where the table has {width}: {remedy}"
        )


def tidy(table: Table) -> Table:
    """Drop the columns that hold nothing at all, and a last row of totals. Spell out dates."""
    columns = [c for c in table.columns if not (c.unnamed and empty(c.cells).all())]
    lines, notes = table.numbering(0), table.notes
    while len(lines) > 2 and _ends_in_total(columns):
        notes += (f"Left out {table.unit} {lines[-1]}, which sums up the others.",)
        columns, lines = [replace(c, cells=c.cells[:-1]) for c in columns], lines[:-1]
    return replace(table, columns=tuple(map(spelt_out, columns)), lines=lines, notes=notes)


def _ends_in_total(columns: list[Column]) -> bool:
    texts = [c.cells for c in columns if isinstance(c.cells, list)]
    return any(is_value(str(c.cells[-1])) for c in columns) and any(
        TOTAL.fullmatch(cells[-1]) and cells.count(cells[-1]) == 1 for cells in texts
    )
