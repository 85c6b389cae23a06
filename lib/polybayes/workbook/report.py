"""Collect a script's text, tables and figures, or show them at once when nothing is collecting."""

import inspect
import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

lazy import matplotlib.pyplot as plt
lazy import pandas as pd
lazy from matplotlib.figure import Figure

from polybayes import plots


@dataclass
class Report:
    """One assignment's output: Markdown paragraphs, and figures by file name."""

    script: Path
    data: Path | None
    kind: str
    paragraphs: list[str] = field(default_factory=list)
    figures: dict[str, bytes] = field(default_factory=dict)
    used_data: bool = False


CURRENT: ContextVar[Report | None] = ContextVar("report", default=None)


def say(markdown: str) -> None:
    """Add a heading or a paragraph.

    >>> say("The best degree is 3.")
    The best degree is 3.
    <BLANKLINE>
    """
    if report := CURRENT.get():
        report.paragraphs.append(inspect.cleandoc(markdown))
    else:
        print(inspect.cleandoc(markdown), end="\n\n")


def literal(text: object) -> str:
    r"""Users' text, such that Markdown shows it as it is.

    >>> print(literal("<b> *a*"))
    \<b\> \*a\*
    """
    return re.sub(r"[\\`*\[\]<>|$&~]|\b_|_\b", r"\\\g<0>", " ".join(str(text).split()))


def table(frame: pd.DataFrame, style: str = ".4g") -> None:
    """Add a table, with its index as the first column and its floats in this format.

    >>> table(pd.DataFrame({"error": [1 / 3]}).rename_axis("degree"))
    | degree | error |
    | :-- | --: |
    | 0 | 0.3333 |
    <BLANKLINE>
    """

    def cell(value: object) -> str:
        if isinstance(value, float):
            return "" if value != value else format(value, style)
        return literal(value)

    rows = [map(cell, row) for row in frame.itertuples()]
    header = map(cell, [frame.index.name or "", *frame.columns])
    lines = [header, [":--", *["--:"] * frame.shape[1]], *rows]
    say("\n".join(f"| {' | '.join(line)} |" for line in lines))


def show(figure: Figure, name: str, description: str) -> None:
    """Add a figure, as the file `name` with this description for readers who cannot see it.

    >>> show(plots.figure()[0], "empty", "An empty pair of axes")
    """
    if report := CURRENT.get():
        file = f"{name}.{report.kind}"
        if not re.fullmatch(r"[\w-]+", name) or file in report.figures:
            raise ValueError(f"{name!r} must be a new name of letters, digits, - and _")
        report.figures[file] = plots.render(figure, report.kind)
        say(f"{'!' * (report.kind != 'pdf')}[{literal(description)}]({file})")
    elif plt.get_backend().lower() != "agg":  # which has no screen
        plt.show()
    plt.close(figure)


def own_data(wanted: str | Callable[[Path], bool]) -> Path | None:
    """The user's own data from ``--data``: the file of this name, or a path that passes a test.

    >>> own_data("problem1.mat") is None
    True
    """
    report = CURRENT.get()
    if report is None or report.data is None:
        return None
    if isinstance(wanted, str):
        paths = sorted(report.data.iterdir()) if report.data.is_dir() else [report.data]
        found = next((path for path in paths if path.name.lower() == wanted.lower()), None)
    else:
        found = report.data if wanted(report.data) else None
    report.used_data |= found is not None
    return found


def data_file(name: str) -> Path:
    """A file in the workbook's `data` folder, which stands beside the assignments.

    >>> data_file("no-such.csv")
    Traceback (most recent call last):
    ValueError: cannot find data/no-such.csv ...
    """
    report = CURRENT.get()
    script = (report.script if report else Path(sys.argv[0])).resolve()
    for folder in script.parent.parent, Path.cwd().parent, Path.cwd(), Path("hw"):
        if (path := folder / "data" / name).exists():
            return path
    raise ValueError(f"cannot find data/{name} beside the assignment's folder: copy hw/data too")
