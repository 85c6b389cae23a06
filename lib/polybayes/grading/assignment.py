"""Grade submissions against an assignment's folder, and tell their faults from the grader's."""

import ast
from contextlib import closing
from functools import cached_property
from pathlib import Path

from polybayes.arrays.options import as_number
from polybayes.grading.feedback import explain, explain_hidden, printable
from polybayes.grading.finding import Unreadable, submitted_file
from polybayes.grading.report import Outcome, Report
from polybayes.grading.session import BrokenChecks, Run, run_checks
from polybayes.grading.submission import CALL_SECONDS, Submission

FAULTY_CHECK = "This check has a fault, which is the grader's and not yours. You keep its points."
FAULTY_GRADER = (
    "Nothing was scored. The fault is the grader's and not yours: tell the course staff."
)


class Assignment:
    """A folder with `checks.py`, `starter.py` and, except in a handout, `solution.py`.

    `Assignment("hw/hw1_polyreg").grade("mine.py")` gives a `Report`. One call of a student's
    function may take `seconds`. Root can name a `user` for the student's code to run as.

    >>> import tempfile
    >>> folder = Path(tempfile.mkdtemp())
    >>> _ = (folder / "starter.py").write_text("def double(x): return x + x")
    >>> _ = (folder / "checks.py").write_text(
    ...     "from polybayes.grading import check\\n"
    ...     "@check('1', 5)\\n"
    ...     "def test_double(student): assert student.double(2) == 4"
    ... )
    >>> Assignment(folder).grade(folder / "starter.py").score
    5.0
    """

    def __init__(
        self, folder: Path | str, seconds: float = CALL_SECONDS, user: str | None = None
    ) -> None:
        self.folder = Path(folder).resolve()
        self.solution = self.folder / "solution.py"
        self.seconds, self.user = as_number(seconds, "the time limit", 0.1, 3600), user
        for name in ("checks.py", "starter.py"):
            if not (self.folder / name).is_file():
                raise ValueError(
                    f"{folder} has no {name}: give an assignment's folder, such as hw/hw1_polyreg"
                )

    def files(self) -> list[Path]:
        """The files that make up the assignment, which no output may replace."""
        return [path for glob in ("*.py", "*.md", "data/**") for path in self.folder.glob(glob)]

    def grade(self, submission: Path | str) -> Report:
        """Grade a Python file, or a folder that holds one."""
        if not Path(submission).exists():
            raise ValueError(f"there is no file {submission}: give the student's Python file")
        try:
            return self._graded(Path(submission))
        except (BrokenChecks, ChildProcessError) as error:
            return Report((), (FAULTY_GRADER,), (f"the checks could not be run: {error}",))

    def _graded(self, submission: Path) -> Report:
        faults = self._faults  # found before any of the student's code has run
        try:
            path = submitted_file(submission, self.folder / "starter.py")
        except Unreadable as error:
            runs, _ = self._run(self.folder / "starter.py")
            unread = (Outcome(run.check, False, "No file was graded.") for run in runs)
            return Report(tuple(unread), (printable(str(error)),))
        runs, notes = self._run(path, self.seconds, self.user)
        if not self.solution.exists():  # in a handout, only a fault before any call is certain
            faults = {run.check.key: _fault(run) for run in runs if run.error and not run.call}
        outcomes = tuple(self._outcome(run, run.check.key in faults) for run in runs)
        if faults:
            notes.append(f"{len(faults)} check(s) have a fault of the grader's: tell the staff.")
        return Report(outcomes, tuple(map(printable, notes)), tuple(faults.values()))

    def _outcome(self, run: Run, faulty: bool) -> Outcome:
        if faulty or not run.error:
            return Outcome(run.check, True, FAULTY_CHECK if faulty else "")
        if run.check.visible:
            feedback = explain(run.error, run.call, self._signatures, run.shrinks)
        else:
            feedback = explain_hidden(run.error)
        hint = f"\nHint: {run.check.hint}" if run.check.hint else ""
        return Outcome(run.check, False, printable(feedback + hint))

    def _run(
        self, path: Path, seconds: float = CALL_SECONDS, user: str | None = None
    ) -> tuple[list[Run], list[str]]:
        with closing(Submission(path, self.folder, seconds, user)) as submission:
            return run_checks(self.folder, submission), submission.notes

    @cached_property
    def _faults(self) -> dict[str, str]:
        """The checks that the model solution fails."""
        if not self.solution.exists():
            return {}
        runs, _ = self._run(self.solution, max(self.seconds, CALL_SECONDS))
        return {run.check.key: _fault(run) for run in runs if run.error}

    @cached_property
    def _signatures(self) -> dict[str, list[str]]:
        """The names that the starter gives to each function's arguments."""
        try:
            nodes = ast.parse((self.folder / "starter.py").read_bytes()).body
        except SyntaxError, ValueError:  # in a handout, it is the student's work in progress
            return {}
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        return {node.name: [each.arg for each in node.args.args] for node in functions}


def _fault(run: Run) -> str:
    when = "with solution.py" if run.call else "before it calls the submission"
    return f"{run.check.key} fails {when}: {type(run.error).__name__}: {run.error}"
