"""Tell what a typed cell holds, and read a column of cells as numbers."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from polybayes.arrays.types import Floats
from polybayes.files.table import Column, Table

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null"})
TRUTH = {"true": 1.0, "false": 0.0}


def _number_pattern(mark: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands} '\u2019]\d{{3}})+|\d+)"
    return re.compile(rf"[-+]?(?:(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[ed][-+]?\d+)?|inf)")


NUMBER = {".": _number_pattern(".", thousands=","), ",": _number_pattern(",", thousands=".")}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
DATE = re.compile(
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d{{4}}[-/]\d\d?|\d\d?/\d{{4}}"
    rf"|(?:\d\d?\W+)?{MONTH}\W+(?:\d\d?\W+)?\d{{2,4}})(?:[t ,]+\d\d?:\d\d.{{0,20}})?"
)
VALUE = re.compile("|".join(pattern.pattern for pattern in (*NUMBER.values(), DATE)))
DECORATED = re.compile(r"[^\w#]{0,3}\d[\d.,: ]*+\D{0,8}")  # $12, 12 cm, (12), 12%, 12:30


def _plain(cell: str) -> str:
    """A cell in lower case, with ordinary digits, spaces and minus signs."""
    if not cell.isascii():
        cell = re.sub("[\u2212\u2013]", "-", cell)
        if not re.search("[\u00b2\u00b3\u00b9\u2070-\u209f]", cell):  # 10² is not 102
            cell = unicodedata.normalize("NFKC", cell)
    return cell.lower()


def is_missing(cell: str) -> bool:
    """Whether a cell among numbers stands for no value."""
    return cell.lower() in MISSING


def is_date(cell: str) -> bool:
    """Whether a cell has the shape of a date, with or without a time."""
    return DATE.fullmatch(_plain(cell)) is not None


def is_value(cell: str) -> bool:
    """Whether a cell is a number, with either decimal mark, or a date."""
    return cell.isdecimal() or VALUE.fullmatch(_plain(cell)) is not None


def means_value(cell: str) -> bool:
    """Whether a cell is a number or a date, or a number with a unit or a sign beside it."""
    return is_value(cell) or DECORATED.fullmatch(cell) is not None


def is_numeric(column: Column) -> bool:
    """Whether a column is meant as numbers or dates, even if some of its cells are spoilt."""
    if not isinstance(column.cells, list):
        return not np.isnan(column.cells).all()
    filled = [cell for cell in column.cells[:: len(column.cells) // 200 + 1] if cell]
    meant = sum(means_value(cell) or cell.lower() in TRUTH for cell in filled)
    return meant > 0 and 2 * meant >= sum(not is_missing(cell) for cell in filled)


def decimal_mark(cells: Iterable[str]) -> str:
    """The mark of the cells that can be read in only one way, or "" if they do not agree."""
    fits = {tuple(m for m in NUMBER if NUMBER[m].fullmatch(_plain(cell))) for cell in cells}
    marks = {marks[0] for marks in fits if len(marks) == 1}
    return marks.pop() if len(marks) == 1 else ""


def number_in(cell: str, mark: str) -> float | None:
    """The number in a cell with this decimal mark: NaN if it is missing, and None if it is text."""
    cell = _plain(cell)
    if cell in MISSING:
        return np.nan
    if not NUMBER[mark].fullmatch(cell):
        return None
    digits = re.sub(r"[ '\u2019]", "", cell).replace("," if mark == "." else ".", "")
    return float(digits.replace(",", ".").replace("d", "e"))


def as_numbers(table: Table, column: Column) -> Floats:
    """Read a column as numbers, with NaN for its empty cells."""
    cells = column.cells
    if not isinstance(cells, list):
        return cells
    with suppress(ValueError):  # plain numbers, quickly
        plain = (
            [c.replace(".", "?").replace(",", ".") for c in cells]
            if table.decimal == ","
            else cells
        )
        return np.array(["nan" if is_missing(cell) else cell for cell in plain], dtype=np.float64)
    distinct = dict.fromkeys(cells)
    mark = decimal_mark(distinct) or table.decimal
    values = {cell: TRUTH.get(cell.lower(), number_in(cell, mark or ".")) for cell in distinct}
    for cell, value in values.items():
        if value is None:
            problem = "is not a number: correct it, or empty the cell to leave the row out"
        elif not mark and "," in cell:
            problem = "could have a decimal comma or a thousands comma: write it without the comma"
        else:
            continue
        raise table.fault(column, cells.index(cell), problem)
    return np.array([values[cell] for cell in cells], dtype=np.float64)
