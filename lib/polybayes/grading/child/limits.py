"""What the student's code may use: memory, disk, output, and which modules."""

import builtins
import io
import os
import re
import sys
from collections.abc import Buffer
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

MEMORY_MB = 512  # with the grader beside it, this fits Gradescope's default of 768
OUTPUT_MB = 1
FILE_MB = 50
HERE = Path(__file__).resolve().parent
FORBIDDEN = re.compile(r"polybayes|sklearn|solution|hw(\d.*)?")


class Flood(BaseException):
    """Too much output. It is no `Exception`, so that `except Exception` does not swallow it."""


class Printed(io.BytesIO):
    """Collects what is printed, up to the limit."""

    def write(self, data: Buffer, /) -> int:
        if self.tell() + memoryview(data).nbytes > OUTPUT_MB * 2**20:
            raise Flood
        return super().write(data)

    def close(self) -> None:
        """Stay open for the next call, whatever the student does with `sys.stdout`."""


class Rules:
    """Refuses the libraries and files that would answer a problem for the student."""

    def __init__(self, assignment: Path) -> None:
        names = ("solution.py", "checks.py", "__pycache__")
        self.private = {HERE.parents[1], *(assignment / n for n in names)}
        self.refusal = ""

    def enforce(self) -> None:
        """Apply the rules for the rest of this process's life."""
        for name in [name for name in sys.modules if name.split(".")[0] == "polybayes"]:
            del sys.modules[name]
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._audit)
        builtins.input = _no_input

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        """See every import first, as a finder that finds nothing."""
        if FORBIDDEN.fullmatch(name.split(".")[0]):
            self._refuse(name)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            # A traceback or a warning may quote the worker's own lines.
            if path.parent != HERE and not self.private.isdisjoint((path, *path.parents)):
                self._refuse(path.name)

    def _refuse(self, name: str) -> NoReturn:
        self.refusal = (
            f"{name} is not allowed. These problems ask you to write the method yourself, so an "
            "answer from polybayes, scikit-learn or the model solution earns nothing."
        )
        raise ImportError(self.refusal)


def _no_input(prompt: object = "", /) -> NoReturn:
    raise EOFError("nobody can answer input() during grading: use the function's arguments")


def limit_resources(own_user: bool) -> None:
    """Set the limits that this system has. Windows has none, and macOS refuses some."""
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_DATA: MEMORY_MB * 2**20,
        resource.RLIMIT_FSIZE: FILE_MB * 2**20,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: 600,  # ends a loop that outlives a killed grader
    }
    if own_user:  # this one counts all of a user's processes
        limits[resource.RLIMIT_NPROC] = 128
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (limit, limit))
