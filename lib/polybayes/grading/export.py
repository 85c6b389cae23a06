"""Export an assignment: the students' handout, and the autograder for Gradescope."""

import tempfile
from pathlib import Path

from polybayes.grading.assignment import Assignment
from polybayes.grading.report import Check, Outcome
from polybayes.grading.stripping import without
from polybayes.grading.wheel import folder_files, wheel, zipped

INSTRUCTIONS = """\
# Checking your work

You need Python 3.15. In this folder, once:

    python -m venv .venv
    source .venv/bin/activate        # on Windows: .venv\\Scripts\\activate
    pip install {wheel}

Write your answers in `starter.py`, and run the visible checks as often as you like:

    polybayes grade . starter.py

Hand in that one file, under any name. These checks carry {visible:g} of the {total:g} points.
"""


def handout(assignment: Assignment) -> bytes:
    """A zip of the README, the starter, the visible checks, `data/` and the wheel."""
    folder = assignment.folder
    checks = _sound_checks(assignment)
    visible = [check for check in checks if check.visible]
    hidden = {check.function for check in checks if not check.visible}
    source = (folder / "checks.py").read_text(encoding="utf-8-sig")
    files = {name: (folder / name).read_bytes() for name in ("README.md", "starter.py")}
    files |= folder_files(folder / "data", "data") | {"checks.py": without(source, hidden).encode()}
    if visible:
        _try_handout(files, assignment.solution, visible)
    name, files[name] = wheel()
    files["CHECKING.md"] = INSTRUCTIONS.format(
        wheel=name,
        visible=sum(check.points for check in visible),
        total=sum(check.points for check in checks),
    ).encode()
    return zipped({f"{folder.name}/{name}": content for name, content in files.items()})


def gradescope(assignment: Assignment) -> bytes:
    """A zip of `setup.sh`, `run_autograder`, the wheel and the assignment's folder."""
    _sound_checks(assignment)
    scripts = sorted(Path(__file__).with_name("gradescope").iterdir())
    # Reading them as text undoes the line ends of a checkout on Windows.
    files = {path.name: path.read_text(encoding="utf-8").encode() for path in scripts}
    name, files[name] = wheel()
    return zipped(files | folder_files(assignment.folder, "assignment"))


def _sound_checks(assignment: Assignment) -> list[Check]:
    """The checks, provided that the solution passes them all."""
    if not (solution := assignment.solution).is_file():
        raise ValueError(f"there is no {solution}: an export needs it to try the checks")
    report = assignment.grade(solution)
    failures = [*report.faults, *(each.feedback for each in report.outcomes if not each.passed)]
    if failures:
        raise ValueError(f"mend the assignment before you export it: {failures[0]}")
    return [outcome.check for outcome in report.outcomes]


def _try_handout(files: dict[str, bytes], solution: Path, visible: list[Check]) -> None:
    """Make sure that the handout works by itself, and has exactly the visible checks."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        report = Assignment(folder).grade(solution)
    if list(report.outcomes) != [Outcome(check, passed=True) for check in visible]:
        remedy = (
            "the visible checks cannot be parted from the rest: make each hidden check a "
            "top-level function of its own, and keep the files that visible ones read in data/"
        )
        raise ValueError("\n".join([remedy, *report.faults]))
