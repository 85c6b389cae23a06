"""Tell a table's data from the titles, comments, names and units above it."""

import re
from collections import Counter
from dataclasses import dataclass

from polybayes.files.cells import is_missing, is_value, means_value
from polybayes.files.table import fold

COMMENT = re.compile(r"%|#(?![A-Z/0]++[!?]$|N/A$)|//|```|sep=.?$")  # #DIV/0! is no comment
UNIT = re.compile(r"[(\[].*[)\]]|[\W_]*|°.|[kcmµn]?[mgs]|m/s|sec|min|h|days|years|USD|EUR")
LABEL_NAMES = ("label", "labels", "target", "targets")
CLASS_NAMES = ("class", "classes", "category", "sentiment", "species")
TEXT_NAMES = ("text", "message", "document", "review", "sentence", "tweet")


def filled(cells: list[str]) -> int:
    """How many cells hold something."""
    return sum(map(bool, cells))


@dataclass(frozen=True)
class Shape:
    """What a typical row of data looks like, judged from a file's first rows."""

    width: int
    numeric: tuple[int, ...]  # the positions of numbers and dates
    words: dict[int, Counter[str]]  # at each position, how often each cell of text occurs
    spaced: bool  # where spaces separate the cells, none can be empty

    @classmethod
    def of(cls, rows: list[list[str]], spaced: bool) -> Shape:
        """Judge by the rows of the commonest width. Numbers count for more than prose."""
        weights = Counter[int]()
        for cells in reversed(rows):
            weights[len(cells)] += 1 + (filled(cells) > 1) + 4 * all(map(is_value, cells[:9]))
        [(width, _)] = weights.most_common(1)
        alike = dict.fromkeys(tuple(cells) for cells in rows if len(cells) == width)
        numeric, words = [], {}
        for position, column in enumerate(zip(*alike, strict=True)):
            lower = [cell for cell in column[len(column) // 2 :][-20:] if not is_missing(cell)]
            if 2 * sum(map(means_value, lower)) >= len(lower) > 0:
                numeric.append(position)
                column = tuple(cell for cell in column if not is_value(cell))
            words[position] = Counter(filter(None, column))
        return cls(width, tuple(numeric), words, spaced)

    def is_comment(self, cells: list[str]) -> bool:
        """Whether a row is a comment. In a column of text, "#1 fan" is data."""
        if not COMMENT.match(cells[0]):
            return False
        if 0 in self.numeric or len(cells) != self.width or filled(cells) < 2:
            return True
        if cells[0][1:].strip() in self.words[0]:  # a row that was commented out
            return True
        return not (self.may_be_data(cells) or (not self.numeric and cells[0][1:2] != " "))

    def is_data(self, cells: list[str]) -> bool:
        """Whether a row is surely data."""
        if len(cells) < self.width or (self.spaced and len(cells) > self.width):
            return False
        if self._has_usual_name(cells):
            return False
        if self.numeric:
            present = [cells[k] for k in self.numeric if not is_missing(cells[k])]
            return bool(present) and all(map(means_value, present))
        if filled(cells) < min(2, self.width):
            return False
        # In a table of words, a short row that belongs to no class is the header.
        classes = any(2 * len(seen) <= seen.total() + 2 > 5 for seen in self.words.values())
        longest = max(len(cell.split()) for cell in cells)
        terse = longest == 1 and any(
            2 * sum(" " in cell for cell in seen) > len(seen) for seen in self.words.values()
        )
        return self._repeats(cells) or longest > 3 or not (classes or terse)

    def may_be_data(self, cells: list[str]) -> bool:
        """Whether a row could be data with spoilt cells: it has numbers, or a repeated label."""
        if self.spaced and len(cells) != self.width:
            numbers = [cells[k] for k in self.numeric if k < len(cells)]
            return all(map(is_value, numbers or cells))
        places = [cells[k] for k in self.numeric if k < len(cells) and cells[k]]
        values = sum(is_value(cell) or is_missing(cell) for cell in places)
        enough = 2 * values >= len(places) > 0
        return (enough or self._repeats(cells)) and not self._has_usual_name(cells)

    def _repeats(self, cells: list[str]) -> bool:
        return any(seen[cells[k]] > 1 for k, seen in self.words.items() if k < len(cells))

    def _has_usual_name(self, cells: list[str]) -> bool:
        usual = ("label", "class") if self.numeric else LABEL_NAMES + CLASS_NAMES + TEXT_NAMES
        return not self._repeats(cells) and any(fold(cell) in usual for cell in cells)

    def names_in(self, cells: list[str]) -> list[str] | None:
        """The row as a header, unless it is more like a title."""
        if not self.spaced:
            return cells if filled(cells) > 1 or any(cells[self.width - 1 :]) else None
        if len(cells) > self.width:  # "time (s)" is one name, and "Data:" is none
            cells = re.findall(r"\S+(?: [(\[]\S*[)\]])?", " ".join(cells))
            cells = cells[1:] if cells[0].endswith(":") else cells
        return cells if len(cells) == self.width else None


def find_header(shape: Shape, rows: list[list[str]]) -> tuple[list[str] | None, int, int]:
    """The columns' names if there are any, and the positions of their row and of the data."""
    start = next((k for k, cells in enumerate(rows) if shape.is_data(cells)), len(rows))
    while start > 0 and shape.may_be_data(rows[start - 1]):
        start -= 1
    if start + 1 < len(rows) and _counts_columns(rows[start], rows[start + 1]):
        return rows[start], start, start + 1
    if start in (0, len(rows)):
        return None, start, start
    nearest = shape.names_in(rows[start - 1])
    upper = shape.names_in(rows[start - 2]) if start > 1 else None
    if upper and all(map(UNIT.fullmatch, rows[start - 1])):
        return upper, start - 2, start
    if upper and {"x", "y"} <= set(map(fold, upper)) and len(rows[start - 1]) == shape.width:
        return upper, start - 2, start - 1  # the row between is spoilt data, and will be reported
    return (nearest, start - 1, start) if nearest else (None, start, start)


def _counts_columns(first: list[str], second: list[str]) -> bool:
    """Whether a row is the header 0, 1, 2 that pandas gives to columns without names."""
    indexed = first[0] == "" and second[0] == "0"
    if first[indexed:] != [str(k) for k in range(len(first) - indexed)]:
        return False
    return indexed or (len(first) > 2 and all("." in cell for cell in second[:2]))
