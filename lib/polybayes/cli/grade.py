"""`polybayes grade` and `gradebook`: grade one submission, or a class's."""

import json
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from polybayes.cli.terminal import complain, print_table, progress, working
from polybayes.files.output import check_output, write_file
lazy from polybayes.grading.assignment import Assignment
lazy from polybayes.grading.feedback import printable
lazy from polybayes.grading.finding import submissions
lazy from polybayes.grading.report import Report
lazy from polybayes.grading.report import gradebook as gradebook_csv

Folder = Annotated[Path, typer.Argument(help="The assignment's folder, such as hw/hw1_polyreg.")]
Timeout = Annotated[float, typer.Option(help="Seconds that one call of a function may take.")]
User = Annotated[
    str | None, typer.Option(help="Run students' code as this user, such as nobody (needs root).")
]


def grade(
    assignment: Folder,
    submission: Annotated[Path, typer.Argument(help="The student's Python file.")],
    results: Annotated[Path | None, typer.Option(help="Write Gradescope's results.json.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    timeout: Timeout = 10,
    user: User = None,
) -> None:
    """Grade one submission, with feedback on each check that it fails."""
    homework = Assignment(assignment, timeout, user)
    if results:
        handed_in = submission.rglob("*.py") if submission.is_dir() else [submission]
        check_output(results, [*handed_in, *homework.files()])
    with working("Grading"):
        report = homework.grade(submission)
    content = report.to_gradescope()
    if results:
        write_file(results, json.dumps(content, indent=2).encode() + b"\n")
    if as_json:
        print(json.dumps(content | {"max_score": report.max_score}))
    else:
        _print_report(report)
    _end(report.faults)


def gradebook(
    assignment: Folder,
    folder: Annotated[Path, typer.Argument(help="Holds a .py file or a folder for each student.")],
    out: Annotated[Path, typer.Argument(help="The CSV file to write.")],
    timeout: Timeout = 10,
    user: User = None,
) -> None:
    """Grade a folder of submissions into one CSV gradebook."""
    homework = Assignment(assignment, timeout, user)
    check_named_output(out, ".csv", homework)
    found = submissions(folder)
    queue = progress(found.items(), "Grading", len(found))
    reports = {printable(name): homework.grade(path) for name, path in queue}
    faults = tuple(dict.fromkeys(fault for report in reports.values() for fault in report.faults))
    if any(report.outcomes for report in reports.values()):
        write_file(out, gradebook_csv(reports))
        rows = [(name, report.score, report.max_score) for name, report in reports.items()]
        print_table(("Submission", "Score", "Out of"), rows)
        print(f"Wrote {out}")
    _end(faults)


def check_named_output(out: Path, suffix: str, homework: Assignment) -> None:
    """Refuse an output whose name suggests that the arguments were mixed up."""
    if out.suffix.lower() != suffix:
        raise ValueError(f"cannot write {out}: give a name that ends in {suffix}")
    check_output(out, homework.files())


def _print_report(report: Report) -> None:
    for outcome in report.outcomes:
        if outcome.feedback:
            check = outcome.check
            print(f"{check.problem}: {check.title} ({outcome.score:g} of {check.points:g})")
            print(textwrap.indent(outcome.feedback, "    "), end="\n\n")
    for note in report.notes:
        print(note)
    if report.outcomes:
        rows = []
        for name, part in (*report.problems().items(), ("Total", report)):
            passed = f"{sum(each.passed for each in part.outcomes)} of {len(part.outcomes)}"
            rows.append((name, passed, part.score, part.max_score))
        print_table(("Problem", "Checks passed", "Score", "Out of"), rows)


def _end(faults: tuple[str, ...]) -> None:
    for fault in faults:
        complain("Grader fault", printable(fault))
    if faults:
        raise typer.Exit(1)
