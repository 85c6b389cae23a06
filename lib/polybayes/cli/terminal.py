"""Tables, messages and progress bars. Users' text is printed as text, never as markup."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext

lazy from rich import box
lazy from rich.console import Console
lazy from rich.progress import Progress, TimeElapsedColumn, track
lazy from rich.table import Table


def _console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def complain(kind: str, message: object) -> None:
    """Print a warning or an error on standard error."""
    print(f"{kind}: {message}", file=sys.stderr)


def print_table(headers: Sequence[object], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Print rows under headers. The first `left` columns are aligned left, the rest right."""
    table = Table(box=box.SIMPLE_HEAD)
    for position, header in enumerate(headers):
        table.add_column(
            str(header), justify="left" if position < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in row))
    _console().print(table)


def progress[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    """Iterate under a progress bar, if someone is watching standard error."""
    if not sys.stderr.isatty():
        return items
    return track(items, description, total, console=_console(stderr=True), transient=True)


def working(description: str) -> AbstractContextManager[object]:
    """Show a moving bar and the elapsed time during one long step."""
    if not sys.stderr.isatty():
        return nullcontext()
    text, bar, *_ = Progress.get_default_columns()
    display = Progress(text, bar, TimeElapsedColumn(), console=_console(True), transient=True)
    display.add_task(description, total=None)
    return display
