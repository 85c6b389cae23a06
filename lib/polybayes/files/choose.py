"""Choose the columns that the user did not name, or list the choices when in doubt."""

import re
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from polybayes.files.cells import is_numeric, is_value
from polybayes.files.dates import holds_dates
from polybayes.files.header import CLASS_NAMES, LABEL_NAMES, TEXT_NAMES
from polybayes.files.labels import whole_number
from polybayes.files.table import Column, Key, Table, fold, numbered

ID_NAMES = ("id", "index", "idx", "row", "no", "no.", "#", "rownames")
FEATURE_NAMES = ("x", "features", "data", "patterns")
LIKE_Y = re.compile(r"(?<![a-z])y(s|t|train|test|data|values?)?(?![a-z])")  # yT, test_y, y (m)
SAMPLE = 2_000


def upright(table: Table) -> Table:
    """Turn a table of two long rows, each perhaps after its name, into two columns."""
    rows = [[column.cells[k] for column in table.columns] for k in (0, -1)]
    if table.named or len(rows[0]) < 3 or any(len(c.cells) != 2 for c in table.columns):
        return table
    named = not any(is_value(str(row[0])) for row in rows)
    columns = tuple(
        Column(str(row[0]) if named else numbered(k), list(map(str, row[named:])))
        for k, row in enumerate(rows)
    )
    return replace(table, columns=columns, lines=None, unit="point", named=named)


def choose_xy(table: Table, x: Key | None, y: Key | None) -> tuple[Column, Column]:
    """Those given, else those called x and y, else the only two columns of numbers."""
    if all(len(column.cells) == 1 and not is_numeric(column) for column in table.columns):
        raise ValueError(f"{table.path} has no rows of data: check that it was saved completely")
    pair = [
        table.find_one(name if key is None else key, f"--{name}")
        if key is not None or table.called(name) or name in table.unreadable
        else None
        for name, key in [("x", x), ("y", y)]
    ]
    if pair[0] is pair[1] is not None:  # a name that was given overrides a name in the file
        if x is not None and y is not None:
            raise table.doubt("x and y are the same column", "--x and --y")
        pair[x is not None] = None
    first, second = pair
    if first and second:
        return first, second
    wanted = 1 if first or second else 2
    rest = [column for column in table.columns if column not in pair]
    for useful in (is_numeric, lambda column: not _is_index(table, column)):
        if len(rest) > wanted:
            rest = list(filter(useful, rest))
    if len(table.columns) < 2:
        raise ValueError(f"{table.path} has one column: put x and y side by side in one file")
    if len(rest) != wanted:
        raise table.doubt("cannot tell which columns are x and y", "--x and --y")
    rest.sort(key=lambda c: (not holds_dates(c), bool(LIKE_Y.search(fold(c.name)))))
    return first or rest[0], second or rest[-1]


def choose_label(table: Table, label: Key | None) -> Column:
    """The one given or called label, else the last column, unless it plainly holds no classes."""
    if label is not None:
        return table.find_one(label, "--label")
    if len(table.columns) < 2:
        raise ValueError(f"{table.path} has one column: it needs features and a label")
    if table.columns[0].variable and table.named:  # variables have no order
        vectors = [column for column in table.columns if column.name == column.variable]
        ways = [table.called(*LABEL_NAMES, *CLASS_NAMES), table.called("y", "t"), vectors]
        return _only_label(
            table, *((c for c in way if c in vectors and _could_be_label(c)) for way in ways)
        )
    last, classes = table.columns[-1:], table.called(*CLASS_NAMES)
    return _only_label(
        table,
        table.called(*LABEL_NAMES),
        filter(_repeats, {*classes, *last}),
        classes,
        (c for c in table.columns if not is_numeric(c) and _repeats(c)),
        filter(_could_be_label, last),
        filter(_repeats, table.columns),
    )


def choose_features(table: Table, label: Column) -> list[Column]:
    """The matrix of a file of variables, or else every column of numbers but a row index."""
    rest = [c for c in table.columns if c is not label and len(c.cells) == len(label.cells)]
    if table.named and any(c.variable not in ("", c.name) for c in rest):
        named = set(table.called(*FEATURE_NAMES))
        rest = [column for column in rest if column in named] or rest
        if len({column.variable for column in rest}) > 1:
            raise table.doubt("cannot tell which variables hold the features", "--features")
    features = [column for column in rest if is_numeric(column) and not _is_index(table, column)]
    if not features:
        problem = f"no numbers go with the labels in {label.name!r} (for text, use --model text)"
        raise table.doubt(problem, "--label and --features")
    return features


def choose_text(table: Table, label: Key | None) -> tuple[Column, Column]:
    """The column with the most words, and the column of labels."""
    given = [] if label is None else [table.find_one(label, "--label")]
    named = given or table.called(*LABEL_NAMES) or table.called(*CLASS_NAMES)
    texts = [c for c in table.columns if c not in named[:1] and not is_numeric(c)]
    texts = [column for column in table.called(*TEXT_NAMES) if column in texts] or texts
    if not texts or len(table.columns) < 2:
        raise ValueError(
            f"{table.path} needs a column of labels and a column of text, "
            "with a tab or a comma between them"
        )
    text = max(texts, key=_wordiness)
    rest = [column for column in table.columns if column is not text]
    return text, _only_label(table, named, rest if len(rest) == 1 else [], filter(_repeats, rest))


def _only_label(table: Table, *ways: Iterable[Column]) -> Column:
    """The column that the first fruitful way of looking finds, if it finds just one."""
    found = next(filter(None, map(list, ways)), [])
    if len(found) != 1:
        raise table.doubt("cannot tell which column holds the labels", "--label")
    return found[0]


def _spread(column: Column) -> list[str]:
    """Filled cells from all over a column: all of them, unless it is long."""
    cells = column.cells
    rows = Random(0).sample(range(len(cells)), min(len(cells), SAMPLE))
    return [cell for row in rows if (cell := str(cells[row])) not in ("", "nan")]


def _could_be_label(column: Column) -> bool:
    """Whether a column has several values, and is not a measurement."""
    cells = _spread(column)
    distinct = set(cells)
    if is_numeric(column) and any(is_value(c) and whole_number(c) is None for c in distinct):
        return 2 <= len(distinct) <= min(5, len(cells) / 4)
    return len(distinct) > 1 or (len(column.cells) > SAMPLE and len(set(column.cells)) > 1)


def _repeats(column: Column) -> bool:
    """Whether a column could be the label, and its values recur as classes do."""
    cells = _spread(column)
    return 2 * len(set(cells)) <= len(cells) and _could_be_label(column)


def _wordiness(column: Column) -> tuple[int, int]:
    distinct = set(_spread(column))
    return sum(cell.count(" ") for cell in distinct), sum(map(len, distinct))


def _is_index(table: Table, column: Column) -> bool:
    """Whether a column only numbers the rows, as pandas, R and databases write one."""
    unnamed = table.named and column.unnamed and column is table.columns[0]
    if not (unnamed or fold(column.name) in ID_NAMES):
        return False
    cells = _spread(column)
    return len(set(cells)) == len(cells) and all(whole_number(c) is not None for c in cells)
