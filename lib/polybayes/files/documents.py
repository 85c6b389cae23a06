"""Read labelled documents from a table, or from a folder with a subfolder for each class."""

from pathlib import Path

from polybayes.files.choose import choose_text
from polybayes.files.delimited import decode
from polybayes.files.limits import MAX_BYTES, check_size, read_bytes
from polybayes.files.reader import File, open_table
from polybayes.files.samples import Gathering, Samples, same_columns
from polybayes.files.table import Column, Key, Table, empty, listed

SYSTEM_FILES = ("__MACOSX", "Thumbs.db", "desktop.ini")


def read_documents(
    path: File, label: Key | None = None, like: Samples[list[str]] | None = None
) -> Samples[list[str]]:
    """Read a list of N documents, and labels of shape (N,).

    `path` is a table with the labels and the texts in either order, or a folder with one subfolder
    for each class and one file for each document. For a test set, `like` is the training samples.

    >>> import pathlib, tempfile
    >>> file = pathlib.Path(tempfile.mkdtemp(), "mail.tsv")
    >>> _ = file.write_text("ham\\tSee you at six\\nspam\\tWin a prize\\n")
    >>> data = read_documents(file)
    >>> data.x, data.y.tolist()
    (['See you at six', 'Win a prize'], ['ham', 'spam'])
    """
    path = Path(path).expanduser()
    table = _folder_table(path) if path.is_dir() else open_table(path)
    # Two columns tell their own roles, even in a test set with other names or another order.
    columns = same_columns(table, like) if like and len(table.columns) > 2 else []
    if like and not columns:
        label = like.y_name if table.named and table.called(like.y_name) else None
    found = Gathering(table, columns or choose_text(table, label), like)
    texts = found.columns[0].cells
    found.gaps |= empty(texts)
    return found.samples(list(map(str, texts)), found.labels())


def _folder_table(folder: Path) -> Table:
    """One row for each file, labelled with the subfolder that it is in."""
    places = [file.relative_to(folder) for file in sorted(folder.glob("*/**/*")) if file.is_file()]
    places = [
        place
        for place in places
        if not any(part.startswith(".") or part in SYSTEM_FILES for part in place.parts)
    ]
    if not places:
        raise ValueError(f"{folder} has no documents: put each class's files in its own subfolder")
    check_size(folder, sum((folder / place).stat().st_size for place in places), MAX_BYTES, "bytes")
    texts = {place: decode(folder / place, read_bytes(folder / place)).strip() for place in places}
    blank = [str(place) for place, text in texts.items() if not text]
    texts = {place: text for place, text in texts.items() if text} or texts
    return Table(
        folder,
        (Column("text", list(texts.values())), Column("label", [p.parts[0] for p in texts])),
        notes=(f"Left out {len(blank)} empty file(s): {listed(blank)}.",) if blank else (),
    )
