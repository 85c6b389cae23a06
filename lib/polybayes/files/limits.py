"""The largest files that polybayes reads. Larger ones are refused before they are unpacked."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

MAX_BYTES = 500_000_000  # on disk, and again once unpacked
MAX_VALUES = 60_000_000  # the cells of a table, or the entries of all of a file's variables
MAX_LINES = 10_000_000
MAX_LINE_LENGTH = 10_000_000
MAX_COLUMNS = 100_000


class TooLargeError(ValueError):
    """A file is past one of the limits."""


def check_size(path: Path, count: int, limit: int, what: str) -> None:
    """Refuse a file that holds more than `limit` of something."""
    if count > limit:
        raise TooLargeError(
            f"{path} holds {count:,} {what} or more, above the limit of {limit:,}: "
            "save only the part that you need"
        )


def read_bytes(path: Path) -> bytes:
    """The content of a file that exists and is within the limit."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder: give the name of a data file")
    if not path.exists():
        raise ValueError(f"there is no file {path}: check its name and folder")
    size = path.stat().st_size
    check_size(path, size, MAX_BYTES, "bytes")
    with path.open("rb") as file:
        content = file.read(size or MAX_BYTES + 1)  # a pipe has no size
    check_size(path, len(content), MAX_BYTES, "bytes")
    return content


def open_archive(path: Path, content: bytes) -> zipfile.ZipFile:
    """Open a zip archive, such as a workbook or a .npz file, if it unpacks within the limit."""
    with reading(path, "archive"):
        archive = zipfile.ZipFile(BytesIO(content))
    unpacked = sum(member.file_size for member in archive.infolist())
    check_size(path, unpacked, MAX_BYTES, "bytes once unpacked")
    return archive


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turn whatever a format's library raises on a damaged file into one message."""
    try:
        yield
    except TooLargeError:
        raise
    except Exception as error:
        raise ValueError(
            f"{path} is a damaged or unsupported {kind} ({error}): save or download it again"
        ) from None
