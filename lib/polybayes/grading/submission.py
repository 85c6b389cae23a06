"""A student's file as the checks see it: functions that answer, or fail with a reason."""

import re
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from polybayes.grading.child.statements import Statement
from polybayes.grading.process import Process, Reply

CALL_SECONDS = 10.0
CALLS_A_CHECK = 3  # a check may use the time of this many calls
TOTAL_SECONDS = 420.0  # leaves time to write the results within Gradescope's ten minutes
START_SECONDS = 60.0


class Raised(Exception):
    """The student's function raised an error, whose name is in the message.

    >>> import pytest
    >>> def test_no_rows(student):
    ...     with pytest.raises(Raised, match="ValueError"):
    ...         student.mean([])
    """


class Stopped(BaseException):
    """The student's function broke a limit. Hypothesis does not shrink what is no `Exception`."""


@dataclass
class Call:
    """One call of a student's function, kept to be shown if its check fails."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    reply: Reply


class Submission:
    """Runs the file in a child process, and starts another when that one hangs or dies."""

    def __init__(
        self, path: Path, assignment: Path, seconds: float = CALL_SECONDS, user: str | None = None
    ) -> None:
        source = path.read_text(encoding="utf-8-sig", errors="replace")
        self._assignment, self._seconds, self._user = assignment, seconds, user
        self._deadline = time.monotonic() + TOTAL_SECONDS
        self._failed: dict[Statement, Reply] = {}
        self._hangs = Counter[str]()
        self._refusals: set[str] = set()
        self._start()
        try:
            split = self._process.ask(START_SECONDS, "split", source)
            readable = split.status == "returned"
            self._statements = list(map(Statement._make, split.value)) if readable else []
            self._load()
        except BaseException:
            self.close()
            raise
        # Only the first load is reported: a later one could pass on a hidden check's inputs.
        self._troubles = dict(self._failed)
        self.notes = self._load_notes() if readable else [f"Reading your file {split.value}"]
        self.begin_check()

    def begin_check(self) -> None:
        """Forget the last check's calls and the time that they took."""
        self.last_call: Call | None = None
        self._spent = 0.0

    def call(self, name: str, /, *arguments: Any, **keywords: Any) -> Any:
        """Call a function on copies of the arguments, and return what it returns."""
        reply = self._attempt(name, arguments, keywords)
        self.last_call = Call(name, arguments, keywords, reply)
        if reply.status == "returned":
            return reply.value
        absent = reply.missing == name
        lines = [f"Your file defines no function {name}." if absent else f"{name} {reply.value}"]
        if reply.missing:
            mentions = re.compile(rf"\b{re.escape(reply.missing)}\b|import \*")
            causes = [each for each in self._troubles if mentions.search(each.text)]
            lines += [self._note(each) for each in causes if each.is_definition][:3]
        raise (Raised if reply.status == "raised" else Stopped)("\n".join(lines))

    def close(self) -> None:
        """End the child process."""
        self._process.end()

    def _attempt(self, name: str, *inputs: object) -> Reply:
        # After a hang a function gets one short chance, in case only that input hangs it.
        if self._hangs[name] > 1:
            return Reply("hung", "timed out in earlier checks, so it was not called again")
        if self._spent > (budget := CALLS_A_CHECK * self._seconds):
            return Reply("hung", f"is too slow: it timed out after {budget:g} s in this check")
        if time.monotonic() > self._deadline:
            return Reply("hung", f"was not called: your file timed out after {TOTAL_SECONDS:g} s")
        if not self._process.running:
            try:
                self._load()
            except OSError:  # it started before the student's code had run
                return Reply("crashed", "was not called: an earlier call left no way to restart")
        started = time.monotonic()
        reply = self._process.ask(self._limit(self._hangs[name] > 0), "call", name, *inputs)
        self._spent += time.monotonic() - started
        self._hangs[name] += reply.status == "hung"
        return reply

    def _limit(self, has_hung: bool) -> float:
        return min(self._seconds, 1.0) if has_hung else self._seconds

    def _start(self) -> None:
        self._process = Process(self._assignment, self._user)
        if (ready := self._process.ask(START_SECONDS, "split", "")).status != "returned":
            self.close()
            raise ChildProcessError(f"before it read the submission, its process {ready.value}")

    def _load(self) -> None:
        """Run the file a statement at a time, and begin again without one that ends the process."""
        while not (self._process.running and self._run_statements()):
            self._start()

    def _run_statements(self) -> bool:
        stopped = {each: it.status for each, it in self._failed.items() if it.status != "raised"}
        has_hung = "hung" in stopped.values()
        for statement in self._statements:
            if statement in stopped or time.monotonic() > self._deadline:
                continue
            seconds = self._limit(has_hung and not statement.is_definition)
            reply = self._process.ask(seconds, "run", statement.line, statement.text)
            if reply.status != "returned":
                self._failed[statement] = reply
            elif reply.refusal:  # the student's code caught the ImportError
                self._refusals.add(reply.refusal)
            if not self._process.running:
                return False
        return True

    def _note(self, statement: Statement) -> str:
        start = statement.text.partition("\n")[0][:80]
        what = self._troubles[statement].value.replace(f" at line {statement.line}:", ":", 1)
        return f"Line {statement.line}, `{start}`, was left out: it {what}"

    def _load_notes(self) -> list[str]:
        """Word what was left out, but not the lines that only lack what an earlier one made."""
        causes = [each for each, reply in self._troubles.items() if not reply.missing]
        shown = (causes or list(self._troubles))[:10]
        notes = [*sorted(self._refusals), *map(self._note, shown)]
        if more := len(self._troubles) - len(shown):
            notes.append(f"{more} more statement(s) failed and were left out.")
        return notes
