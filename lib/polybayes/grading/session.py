"""Run a `checks.py` with pytest, and record how each check ended."""

import io
import os
import sys
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

import pytest

from polybayes.grading import plugin
from polybayes.grading.report import Check
from polybayes.grading.submission import Call, Submission

ARGUMENTS = ["checks.py", "--rootdir=.", "-c", str(Path(__file__).with_name("checks.ini"))]


class BrokenChecks(Exception):
    """The checks cannot be run at all."""


@dataclass(frozen=True)
class Run:
    """One check, the error that it ended with, and the last call that it made."""

    check: Check
    shrinks: bool
    error: BaseException | None = None
    call: Call | None = None


class Recorder:
    """The pytest hooks that collect the runs."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.runs: dict[str, Run] = {}
        self.faults: list[str] = []
        self.interrupted = False

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[plugin.SUBMISSION] = self.submission

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[object]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.faults.append(f"{type(error).__name__}: {error}")

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for item in items:
            if not (mark := item.get_closest_marker("check")):
                self.faults.append(f"{item.name} has no points: mark it with @check")
                items.clear()
                return
            title = item.name.removeprefix("test_").replace("_", " ")
            check = Check(item.nodeid, item.originalname, title, *mark.args)
            self.runs[item.nodeid] = Run(check, hasattr(item.obj, "hypothesis"))
        # Hidden checks go last, so that no visible one can be made to show their inputs.
        items.sort(key=lambda item: not self.runs[item.nodeid].check.visible)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        run = self.runs[item.nodeid]
        if call.excinfo and not run.error:
            error = call.excinfo.value
            while isinstance(error, BaseExceptionGroup):  # Hypothesis met a random answer
                error = error.exceptions[0]
            self.runs[item.nodeid] = replace(run, error=error, call=self.submission.last_call)


def run_checks(folder: Path, submission: Submission) -> list[Run]:
    """Run the folder's checks, untouched by the pytest settings around it, in the file's order."""
    recorder = Recorder(submission)
    with (
        chdir(folder),
        redirect_stdout(io.StringIO()),
        mock.patch.dict(os.environ, PYTEST_ADDOPTS="", PYTEST_PLUGINS=""),
        mock.patch.object(sys, "dont_write_bytecode", True),
    ):
        status = pytest.main([*ARGUMENTS], [plugin, recorder])
    sys.modules.pop("checks", None)
    if recorder.interrupted:
        raise KeyboardInterrupt
    if recorder.faults or status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        raise BrokenChecks("; ".join(recorder.faults) or f"pytest ended with {status!r}")
    return list(recorder.runs.values())
