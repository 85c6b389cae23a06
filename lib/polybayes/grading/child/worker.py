"""Answer the grader's requests: split the file, run one statement, call one function."""

import io
import os
import pickle
import sys
import traceback
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from polybayes.grading.child import limits
from polybayes.grading.child.statements import FILENAME, statements
from polybayes.grading.wire import MAX_BYTES, encode


class Worker:
    """Holds the student's module. Its name is not `__main__`, so such blocks do not run."""

    def __init__(self, rules: limits.Rules) -> None:
        self.rules = rules
        self.names = vars(sys.modules.setdefault(FILENAME, ModuleType(FILENAME)))
        self.names["__file__"] = str(Path("submission.py").resolve())
        self.functions: dict[str, FunctionType] = {}

    def split(self, source: str) -> object:
        return list(statements(source))

    def run(self, line: int, text: str) -> None:
        exec(compile("\n" * (line - 1) + text, FILENAME, "exec"), self.names)
        self.functions |= {key: it for key, it in self.names.items() if type(it) is FunctionType}

    def call(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> object:
        for key, function in self.functions.items():  # undo a script's `risk = risk(...)`
            if not callable(self.names.get(key)):
                self.names[key] = function
        if not callable(self.names.get(name)):
            raise NameError(name=name)
        return self.names[name](*arguments, **keywords)

    def answer(self, request: str, *arguments: object) -> bytes:
        """Reply with a status, a value or a message, a missing name, a refusal and the prints."""
        printed = limits.Printed()
        sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
        self.rules.refusal = ""

        def reply(status: str, value: object, missing: str = "") -> bytes:
            tail = printed.getvalue()[-500:].decode(errors="replace")
            return encode([status, value, missing, self.rules.refusal, tail])

        try:
            line = reply("returned", getattr(self, request)(*arguments))
            if len(line) > MAX_BYTES:
                return reply("stopped", f"returned more than {MAX_BYTES // 10**6} MB of data")
            return line
        except limits.Flood:
            return reply("stopped", f"printed more than the output limit of {limits.OUTPUT_MB} MB")
        except MemoryError:
            return reply("stopped", f"went over the memory limit of {limits.MEMORY_MB} MB")
        except SystemExit as error:
            return reply("stopped", f"called sys.exit{_place(error)}")
        except BaseException as error:
            missing = error.name or "" if isinstance(error, NameError) else ""
            message = f"raised {type(error).__name__}{_place(error)}: {str(error)[:500]}"
            return reply("raised", message.removesuffix(": "), missing)
        finally:
            if pyplot := sys.modules.get("matplotlib.pyplot"):
                pyplot.close("all")


def _place(error: BaseException) -> str:
    """The innermost line of the student's own file."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME]
    return f" at line {lines[-1]}" if lines else ""


def serve(assignment: str, user: str) -> None:
    """Take the pipes for the grader alone, set the limits, and answer until the grader leaves."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    sys.argv = ["submission.py"]
    limits.limit_resources(own_user=bool(user))
    worker = Worker(limits.Rules(Path(assignment)))
    worker.rules.enforce()
    while requests.peek(1):
        replies.write(worker.answer(*pickle.load(requests)))  # requests come from the grader
        replies.flush()
