"""Write output files whole or not at all, and never over an input."""

import csv
import io
import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def check_output(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuse an output path that cannot be written or is one of the inputs, before any work."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: give the name of a file to write")
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    sources = [given for given in inputs if given and given.exists()]
    if path.exists() and any(
        path.samefile(given) or path.resolve().is_relative_to(given.resolve()) for given in sources
    ):
        raise ValueError(f"{path} is an input file: choose another name for the output")


def write_file(path: Path, content: bytes) -> None:
    """Replace a file in one step. A file that already holds `content` is left untouched."""
    check_output(path)
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        path.write_bytes(content)
        return
    path = path.resolve()
    if path.exists() and path.read_bytes() == content:
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file that a spreadsheet opens with its accents intact, and its text as text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
