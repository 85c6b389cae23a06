"""Read a table from a spreadsheet."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

lazy from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from polybayes.files.delimited import Row
from polybayes.files.header import filled
from polybayes.files.layout import build_table, tidy
from polybayes.files.limits import MAX_VALUES, check_size, reading
from polybayes.files.table import Table

DECLARED = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
FILLED = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[vfi]')


def read_sheet(path: Path, content: bytes) -> Table:
    """Read the first visible sheet that has a table, passing over a cover or a page of notes."""
    rows: list[Row] = []
    with reading(path, "workbook"):
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        names = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        for name in names:
            if found := _rows(path, book, name):
                rows, chosen = found, name
            if sum(filled(cells) > 1 for _, cells in rows) > 1:
                break
    table = tidy(build_table(path, rows, None))
    if len(names) == 1:
        return table
    note = f"Read the sheet {chosen!r}, one of {len(names)}. To read another, move it to the front."
    return replace(table, notes=(note, *table.notes))


def check_extent(path: Path, archive: ZipFile) -> None:
    """Refuse an .xlsx sheet with a cell so far out that the grid up to it is past the limit."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            with reading(path, "workbook"), archive.open(name) as sheet:
                head = sheet.read(2_000)
                if _area(DECLARED.findall(head)) > MAX_VALUES:  # which counts mere formatting too
                    area = _area(FILLED.findall(head + sheet.read()))
                    check_size(path, area, MAX_VALUES, "cells")


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    """The size of the grid from A1 that holds these cells, each a column's letters and a row."""
    widths = (
        sum((letter - ord("@")) * 26**k for k, letter in enumerate(letters[::-1]))
        for letters in {letters for letters, _ in cells}
    )
    return int(max(widths, default=0) * max((int(row) for _, row in cells), default=0))


def _rows(path: Path, book: CalamineWorkbook, name: str) -> list[Row]:
    """A sheet's rows as text, which keeps every digit of its numbers."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_size(path, sheet.height * sheet.width, MAX_VALUES, "values")
    top = sheet.start[0] + 1 if sheet.start else 1
    texts = (list(map(_text, cells)) for cells in sheet.to_python(preserve_errors=True))
    return [(line, cells) for line, cells in enumerate(texts, top) if any(cells)]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell).strip()
