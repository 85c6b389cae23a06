"""Pack the installed polybayes as a wheel, which needs no checkout, build tool or network."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path

from polybayes.grading.finding import is_clutter


def folder_files(folder: Path, prefix: str) -> dict[str, bytes]:
    """The content of each file below a folder, by its name in an archive."""
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": (folder / path).read_bytes()
        for path in paths
        if not is_clutter(path)
    }


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip that is the same for the same files. Those that start with `#!` are executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode counts
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def wheel() -> tuple[str, bytes]:
    """The wheel's file name and content."""
    installed = metadata.distribution("polybayes")
    stem = f"polybayes-{installed.version}"
    files = folder_files(Path(__file__).parents[1], "polybayes")
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    record = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[record] = "\n".join([*rows, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
