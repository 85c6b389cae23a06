"""Find the Python file in what a student handed in, and the submissions in a class's folder."""

from pathlib import Path

from polybayes.arrays.warning import warn

MAX_FILE_BYTES = 1_000_000


class Unreadable(Exception):
    """There is no one file to grade."""


def is_clutter(path: Path) -> bool:
    """Whether a relative path is hidden, or was left by Python or by a Mac's zip."""
    return any(part.startswith(".") or part in ("__pycache__", "__MACOSX") for part in path.parts)


def submitted_file(submission: Path, starter: Path) -> Path:
    """The file itself, or the one Python file in a folder that did not come with the handout."""
    if submission.is_dir():
        files = [
            path
            for path in sorted(submission.rglob("*.py", case_sensitive=False))
            # A link could point at the solution, which the grader is able to read.
            if path.is_file(follow_symlinks=False) and not is_clutter(path.relative_to(submission))
        ]
        if len(files) > 1:
            files = [path for path in files if not _handed_out(path, starter)] or files
        if len(files) != 1:
            names = ", ".join(path.name for path in files[:5])
            found = f"{len(files)} were found ({names})" if files else "none was found"
            raise Unreadable(f"A submission is one Python file (.py), but {found}.")
        submission = files[0]
    if submission.suffix == ".ipynb":
        raise Unreadable(f"{submission.name} is a notebook: export it as a Python file (.py).")
    if submission.stat().st_size > MAX_FILE_BYTES:
        raise Unreadable(f"{submission.name} is over 1 MB: leave out the data that it holds.")
    try:
        submission.open("rb").close()
    except OSError as error:
        raise Unreadable(f"{submission.name} cannot be read: {error.strerror}.") from None
    return submission


def _handed_out(path: Path, starter: Path) -> bool:
    same_size = path.stat().st_size == starter.stat().st_size
    return path.name == "checks.py" or (same_size and path.read_bytes() == starter.read_bytes())


def submissions(folder: Path) -> dict[str, Path]:
    """Each Python file and each subfolder, by a name that no spreadsheet takes for a number."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder: give the folder that holds the submissions")
    found = {}
    for path in sorted(folder.iterdir()):
        if is_clutter(Path(path.name)) or path.suffix.lower() == ".csv":
            continue
        if path.is_dir(follow_symlinks=False):
            found[f"{path.name}/"] = path
        elif path.is_file(follow_symlinks=False) and path.suffix.lower() in (".py", ".ipynb"):
            found[path.name] = path
        else:
            warn(f"{path.name!r} was not graded: it is neither a Python file nor a folder")
    if not found:
        raise ValueError(
            f"{folder} holds no submissions: put a .py file or a folder a student in it"
        )
    return found
