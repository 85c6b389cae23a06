"""Cut text into rows of cells: find the separator, and honour quotes where they balance."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median

lazy import charset_normalizer

from polybayes.files.cells import is_value
from polybayes.files.limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_VALUES, check_size

type Row = tuple[int, list[str]]
"""A line number, and the cells that start on that line."""

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252", "cp1251", "cp932", "gb18030", "cp949"]
SEPARATORS = "\t;,|"
SPACES = " "
REMARKS = ("# ", "% ")
SAMPLE = 200  # rows from which a file's layout is judged
SAMPLE_CELLS = 20_000


def decode(path: Path, content: bytes) -> str:
    """A file's text, with plain line ends."""
    # A table is no prose, so no reading is too untidy, and valid UTF-8 is the right one.
    matches = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    match = max(matches, key=lambda m: "utf_8" in m.could_be_from_charset, default=None)
    if match is None:
        raise ValueError(f"{path} is not text or a known data format: save it as CSV in UTF-8")
    text = str(match).removeprefix("\ufeff").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_lines(path: Path, text: str) -> list[str]:
    """The lines of a text that is within the limits."""
    check_size(path, text.count("\n"), MAX_LINES, "lines")
    check_size(path, max(map(text.count, "\t;,")), MAX_VALUES, "values")
    lines = text.split("\n")
    check_size(path, max(map(len, lines)), MAX_LINE_LENGTH, "characters in one line")
    return lines


def split_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that hold anything, with their cells stripped."""
    csv.field_size_limit(MAX_BYTES)  # a document can be one cell
    index = 0
    while index < len(lines):
        line, span = lines[index], 1
        if separator == SPACES:
            cells = _words(line)
        elif '"' in line:
            cells, span = _quoted(lines, index, separator)
        else:
            cells = line.split(separator)
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield index + 1, cells
        index += span


def _words(line: str) -> list[str]:
    """Cells between spaces. As in MATLAB, a row may end in a semicolon or a comment."""
    if "%" in line or "#" in line:
        line = re.sub(r"(?<=[\d;])\s++[%#](?![A-Z/0]++[!?]?(\s|$)).*", "", line)
    line = line.rstrip().removesuffix(";")
    if '"' not in line:
        return line.split()
    return _quoted([" ".join(line.split())], 0, SPACES)[0]


def _quoted(lines: list[str], start: int, separator: str) -> tuple[list[str], int]:
    """The row at `start`, and its number of lines. Quotes that do not balance are plain text."""
    following = (f"{lines[index]}\n" for index in range(start, len(lines)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    with suppress(csv.Error):
        cells = next(reader)
        spanned = lines[start : start + reader.line_num]
        # Tab-separated text is seldom quoted: stray quotes must not join its rows.
        if len(spanned) == 1 or separator != "\t" or not all("\t" in s for s in spanned if s):
            return cells, len(spanned)
    return lines[start].split(separator), 1


def sample_of(rows: Iterator[Row]) -> list[Row]:
    """The first rows: enough to judge the layout by, and fewer when they are wide."""
    sample, cells = [], 0
    for row in rows:
        sample.append(row)
        cells += len(row[1])
        if len(sample) >= SAMPLE or (len(sample) >= 20 and cells > SAMPLE_CELLS):
            break
    return sample


def find_separator(lines: list[str]) -> str:
    """The separator that cuts most rows alike. Spaces win where they leave less text."""
    head = "".join(islice((s for s in lines if s and not s.startswith(REMARKS)), SAMPLE))
    marks = [mark for mark in SEPARATORS if mark in head]
    scores = {mark: _score(lines, mark) for mark in [*marks, SPACES]}
    best = max(marks, key=lambda mark: scores[mark][0], default=SPACES)
    if best == ";" and "," in marks and scores[","][0] == scores[";"][0]:
        best = min(";,", key=scores.__getitem__)  # prose can have one of each on every line
    (share, text, _), (spaced_share, spaced_text, _) = scores[best], scores[SPACES]
    if share == 0 or 2 * share < spaced_share:
        return SPACES if spaced_share or not marks else best
    cleaner = spaced_share >= share and spaced_text <= text
    return SPACES if cleaner and (share, text) != (spaced_share, spaced_text) else best


def _score(lines: list[str], separator: str) -> tuple[float, float, int]:
    """The share of rows that have the commonest width, and how many text cells those hold.

    Last comes the number of values in their least varied text column, which is low for labels.
    """
    sample = sample_of(
        r for r in split_rows(lines, separator) if not lines[r[0] - 1].startswith(REMARKS)
    )
    rows = [cells for _, cells in sample if sum(map(bool, cells)) > 1]
    if not rows:
        return 0, 0, 0
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    alike = [cells for cells in rows if len(cells) == width]
    text = median(sum(bool(c) and not is_value(c) for c in r) for r in alike[-20:])
    variety = (len(set(cells)) for cells in zip(*alike, strict=True) if not is_value(cells[-1]))
    return count / len(sample), text, min(variety, default=0)
