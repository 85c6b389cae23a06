"""Read samples of numbers: pairs (x, y) to fit, and labelled rows to classify."""

import re
from collections.abc import Sequence

import numpy as np

from polybayes.arrays.limits import MAX_FEATURES, check_limit
from polybayes.arrays.types import Floats
from polybayes.files.choose import choose_features, choose_label, choose_xy, upright
from polybayes.files.reader import File, open_table
from polybayes.files.samples import Gathering, Samples, same_columns
from polybayes.files.table import Column, Key, Table, names_of


def read_xy(
    path: File, x: Key | None = None, y: Key | None = None, like: Samples[Floats] | None = None
) -> Samples[Floats]:
    """Read two columns or variables of numbers, each of shape (N,). Dates become elapsed time.

    `x` and `y` are names, or column numbers from 1. By default they are the columns called x and
    y, or else the only two. For a test file, `like` is the training file's samples.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.csv")
    >>> _ = file.write_text("Y,X\\n10,1\\n,2\\n30,3\\n")
    >>> data = read_xy(file)
    >>> data.x, data.y, data.notes
    (array([1., 3.]), array([10., 30.]), ('Left out 1 row(s) with an empty cell: line 3.',))
    """
    table = open_table(path)
    if like is None or like.layout.width != len(table.columns):
        table = upright(table)
    columns = same_columns(table, like) if like else []
    found = Gathering(table, columns or choose_xy(table, x, y), like)
    return found.samples(found.numbers(0), found.numbers(1))


def read_labelled(
    path: File,
    label: Key | None = None,
    features: Sequence[Key] | None = None,
    like: Samples[Floats] | None = None,
) -> Samples[Floats]:
    """Read features of shape (N, D) and labels of shape (N,), which are integers or strings.

    `label` and `features` are names, or column numbers from 1; one string may list several
    features between commas. By default the label is the last column, and the features are the
    other columns of numbers. For a test file, `like` is the training file's samples.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "data.csv")
    >>> _ = file.write_text("size,weight,kind\\n1,2,cat\\n3,4,dog\\n")
    >>> data = read_labelled(file)
    >>> data.x.tolist(), data.y.tolist()
    ([[1.0, 2.0], [3.0, 4.0]], ['cat', 'dog'])
    """
    table = open_table(path)
    columns = same_columns(table, like) if like else []
    columns = columns or _labelled_columns(table, label, features)
    width = len(columns) - 1
    check_limit(width, MAX_FEATURES, f"the number of features in {table.path}")
    if like and width != len(like.x_names):
        raise ValueError(
            f"{table.path} has {width} feature(s) but the training file has {len(like.x_names)}: "
            "give both files the same variables"
        )
    found = Gathering(table, columns, like)
    used = set(columns)
    unused = [column for column in table.columns if column not in used]
    if unused and not features and not like:
        found.notes.append(f"Not used: {names_of(unused)}. To choose the features, use --features.")
    x = np.array([found.numbers(position) for position in range(width)]).T
    return found.samples(x, found.labels())


def _labelled_columns(table: Table, label: Key | None, keys: Sequence[Key] | None) -> list[Column]:
    """The features, then the label."""
    if not keys:
        target = choose_label(table, label)
        return [*choose_features(table, target), target]
    parts: list[Key] = []
    for key in [keys] if isinstance(keys, str) else keys:
        several = isinstance(key, str) and not table.called(key)
        parts += re.split(r",(?![^(]*\))", str(key)) if several else [key]  # X(:,1) is one name
    features = list(dict.fromkeys(c for key in parts for c in table.find(key, "--features")))
    target = choose_label(table, label)
    if target in features:
        raise table.doubt(f"{target.name!r} is both a feature and the label", "--label")
    return [*features, target]
