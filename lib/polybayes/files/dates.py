"""Read a column of dates, and count them as numbers from an origin."""

import re
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray
lazy import pandas as pd

from polybayes.arrays.types import Floats
from polybayes.files.cells import is_date, is_missing
from polybayes.files.table import Column, Table

ISO = "ISO8601"
DAYS = ("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%Y %m %d", "%m %Y")
NAMED_DAYS = ("%d %b %Y", "%b %d %Y", "%d %b %y", "%b %Y", "%d %B %Y", "%B %d %Y", "%B %Y")
TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S %f", " %I:%M %p", " %I:%M:%S %p")
UNITS = {
    "days": np.timedelta64(1, "D"),
    "hours": np.timedelta64(1, "h"),
    "seconds": np.timedelta64(1, "s"),
}


@dataclass(frozen=True)
class Clock:
    """How a column's dates were read and counted. A test file uses the training file's."""

    pattern: str
    origin: np.datetime64
    unit: str

    def __str__(self) -> str:
        return f"{self.unit} since {np.datetime_as_string(self.origin, 'auto').replace('T', ' ')}"


def holds_dates(column: Column) -> bool:
    """Whether most of a column's first cells are dates."""
    if not isinstance(column.cells, list):
        return False
    first = list(islice((cell for cell in column.cells if not is_missing(cell)), 20))
    return 2 * sum(map(is_date, first)) > len(first)


def spelt_out(column: Column) -> Column:
    """A column called date that holds 20240131, or a spreadsheet's 45322, as 2024-01-31."""
    if not re.search(r"(?<![a-z])(dates?|datum)(?![a-z])", column.name.lower()):
        return column
    try:
        numbers = np.array(["nan" if cell == "" else cell for cell in column.cells], dtype=float)
    except ValueError:
        return column
    known = numbers[~np.isnan(numbers)]
    if len(known) and 10_000 < known.min() <= known.max() < 55_000:
        dates = np.datetime64("1899-12-30") + (numbers * 86_400).round().astype("timedelta64[s]")
        cells = np.datetime_as_string(dates, "auto").tolist()
    elif len(known) and 1e7 < known.min() <= known.max() < 3e7:
        cells = [re.sub(r"(....)(..)(..)", r"\1-\2-\3", f"{n:.0f}") for n in numbers]
    else:
        return column
    return replace(column, cells=["" if cell in ("NaT", "nan") else cell for cell in cells])


def as_elapsed(table: Table, column: Column, clock: Clock | None) -> tuple[Floats, Clock]:
    """Count dates on `clock`, or else from the earliest of them in a unit that suits their span."""
    pattern, dates = as_dates(table, column, clock.pattern if clock else "")
    if clock is None:
        origin, span = np.nanmin(dates), np.nanmax(dates) - np.nanmin(dates)
        clock = Clock(pattern, origin, next((u for u in UNITS if span >= UNITS[u]), "seconds"))
    return (dates - clock.origin) / UNITS[clock.unit], clock


def as_dates(table: Table, column: Column, known: str = "") -> tuple[str, NDArray[np.datetime64]]:
    """The one pattern that reads every cell, and the dates. `known` settles day against month."""
    cells = ["" if is_missing(cell) else cell for cell in map(str, column.cells)]
    filled = np.array([bool(cell) for cell in cells])
    first = next(filter(is_date, cells))
    patterns = [ISO, *map("".join, product(DAYS + NAMED_DAYS, TIMES))]
    if re.match(r"\d+\.", first):  # with points, the day always comes before the month
        patterns = [pattern for pattern in patterns if not pattern.startswith("%m %d")]
    patterns = [pattern for pattern in patterns if not np.isnat(_parse([first], pattern)[0])]
    if ISO in patterns or not patterns:
        patterns = [ISO]
    readings = {pattern: _parse(cells, pattern) for pattern in patterns}
    failures = {pattern: np.isnat(dates) & filled for pattern, dates in readings.items()}
    best = min(patterns, key=lambda pattern: (failures[pattern].sum(), pattern != known))
    remedy = "write every date like 2024-01-31"
    if failures[best].any():
        raise table.fault(column, int(failures[best].argmax()), f"is not a date: {remedy}")
    if "%y" in best and (late := readings[best] >= np.datetime64("2050")).any():
        raise table.fault(column, int(late.argmax()), f"could be in either century: {remedy}")
    for other in patterns:
        differs = (readings[other] != readings[best]) & filled
        if best != known and not failures[other].any() and differs.any():
            problem = f"could have the day or the month first: {remedy}"
            raise table.fault(column, int(differs.argmax()), problem)
    return best, readings[best]


def _parse(cells: list[str], pattern: str) -> NDArray[np.datetime64]:
    if pattern != ISO:
        cells = [re.sub(r"[-/., ]+", " ", cell) for cell in cells]
    dates = pd.to_datetime(cells, format=pattern, errors="coerce", utc=True)
    return dates.tz_localize(None).to_numpy().astype("datetime64[us]")
