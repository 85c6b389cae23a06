"""Read a table from a text file. Long, regular tables go through pandas."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
lazy import pandas as pd

from polybayes.files.cells import is_numeric
from polybayes.files.dates import holds_dates
from polybayes.files.delimited import SPACES, decode, find_separator, split_lines, split_rows
from polybayes.files.layout import build_table, tidy
from polybayes.files.limits import MAX_LINES, MAX_VALUES, check_size
from polybayes.files.table import Table, empty, take

LONG = 2_000_000  # bytes from which pandas repays the time of its import
HEAD_BYTES = 200_000
HEAD_LINES = 300
# Text that pandas may have read otherwise than we would: a comment, stray quotes, padding.
IRREGULAR = re.compile(r"^[#%`/]|[\t\r\n\0]|\s$")


def read_text_table(path: Path, content: bytes) -> Table:
    """Read a table in any common encoding and layout."""
    if len(content) > LONG and path.is_file() and (table := _read_regular(path, content)):
        return tidy(table)
    return tidy(_read_rows(path, content)[0])


def _read_rows(path: Path, content: bytes) -> tuple[Table, str]:
    """Read a table row by row, whatever its oddities. Also returns its separator."""
    lines = split_lines(path, decode(path, content))
    separator = find_separator(lines)
    return build_table(path, list(split_rows(lines, separator)), separator), separator


def _read_regular(path: Path, content: bytes) -> Table | None:
    """Learn the layout from the head of the file, and let pandas read the data if all fits it."""
    lines = content[:HEAD_BYTES].splitlines(keepends=True)[:-1]
    try:
        head, separator = _read_rows(path, b"".join(lines[:HEAD_LINES]))
    except ValueError:
        return None
    width, first = len(head.columns), int(head.numbering(0)[0])
    count = int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n")))
    check_size(path, count, MAX_LINES, "lines")
    check_size(path, count * width, MAX_VALUES, "values")
    numeric = [is_numeric(column) and not holds_dates(column) for column in head.columns]
    missing: dict[Any, list[str]] = {
        k: ["", "NA", "NaN", "nan"] for k in range(width) if numeric[k]
    }
    try:
        frame = pd.read_csv(
            path,
            sep=r"\s+" if separator == SPACES else separator,
            decimal=head.decimal or ".",
            header=None,
            skiprows=first - 1,
            dtype={k: np.float64 if number else object for k, number in enumerate(numeric)},
            na_values=missing,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            compression=None,
        )
    except ValueError:
        return None
    if frame.shape[1] != width:
        return None
    cells = [frame[k].to_numpy() if numeric[k] else frame[k].tolist() for k in range(width)]
    gaps = np.array([empty(column) for column in cells])
    kept = ~gaps.all(axis=0)
    words = [set(column) for column in cells if isinstance(column, list)]
    if (
        not any(numeric)
        or any(map(IRREGULAR.search, set().union(*words)))
        or (separator == SPACES and gaps[-1, kept].any())
    ):
        return None
    if not kept.all():
        cells = [take(column, kept) for column in cells]
    columns = tuple(replace(c, cells=new) for c, new in zip(head.columns, cells, strict=True))
    return replace(head, columns=columns, lines=first + np.flatnonzero(kept))
