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
    """The student's function raised an error."""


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
        self._source = path.read_text(encoding="utf-8-sig", errors="replace")
        self._assignment, self._seconds, self._user = assignment, seconds, user
        self._deadline = time.monotonic() + TOTAL_SECONDS
        self._skipped: dict[Statement, Reply] = {}
        self._hangs = Counter[str]()
        self._refusals: set[str] = set()
        self._load()
        # Only the first load is reported: a later one could pass on a hidden check's inputs.
        self._troubles = dict(self._skipped)
        self.notes = self._load_notes()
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
        lines = [f"{name} {reply.value}"]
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
            self._load()
        started = time.monotonic()
        reply = self._process.ask(self._limit(self._hangs[name] > 0), "call", name, *inputs)
        self._spent += time.monotonic() - started
        self._hangs[name] += reply.status == "hung"
        return reply

    def _limit(self, has_hung: bool) -> float:
        return min(self._seconds, 1.0) if has_hung else self._seconds

    def _load(self) -> None:
        """Run the file a statement at a time, without those that have failed."""
        while True:
            self._process = Process(self._assignment, self._user)
            try:
                self._run_statements()
            except BaseException:
                self.close()
                raise
            if self._process.running:
                return

    def _run_statements(self) -> None:
        split = self._process.ask(START_SECONDS, "split", self._source)
        if split.status != "returned":
            raise ChildProcessError(f"the process for the submission {split.value}")
        for statement in map(Statement._make, split.value):
            if statement in self._skipped or time.monotonic() > self._deadline:
                continue
            has_hung = any(reply.status == "hung" for reply in self._skipped.values())
            seconds = self._limit(has_hung and not statement.is_definition)
            reply = self._process.ask(seconds, "run", statement.line, statement.text)
            if reply.status != "returned":
                self._skipped[statement] = reply
            elif reply.refusal:  # the student's code caught the ImportError
                self._refusals.add(reply.refusal)
            if not self._process.running:
                return

    def _note(self, statement: Statement) -> str:
        start = statement.text.partition("\n")[0][:80]
        return (
            f"Line {statement.line}, `{start}`, was left out: it {self._troubles[statement].value}"
        )

    def _load_notes(self) -> list[str]:
        """Word what was left out, but not the lines that only lack what an earlier one made."""
        causes = [each for each, reply in self._troubles.items() if not reply.missing]
        shown = (causes or list(self._troubles))[:10]
        notes = [*sorted(self._refusals), *map(self._note, shown)]
        if more := len(self._troubles) - len(shown):
            notes.append(f"{more} more statement(s) failed and were left out.")
        return notes
