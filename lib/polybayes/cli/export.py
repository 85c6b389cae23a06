"""`polybayes handout` and `gradescope`: export an assignment as a zip."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from polybayes.cli.grade import Folder, check_named_output
from polybayes.cli.terminal import working
from polybayes.files.output import write_file
lazy from polybayes.grading import export
lazy from polybayes.grading.assignment import Assignment

Zip = Annotated[Path, typer.Argument(help="The zip file to write.")]


def handout(assignment: Folder, out: Zip) -> None:
    """Export the students' handout, without the solution or the hidden checks."""
    _write(export.handout, assignment, out)


def gradescope(assignment: Folder, out: Zip) -> None:
    """Export the autograder to upload to Gradescope."""
    _write(export.gradescope, assignment, out)


def _write(build: Callable[[Assignment], bytes], assignment: Path, out: Path) -> None:
    homework = Assignment(assignment)
    check_named_output(out, ".zip", homework)
    with working("Trying the checks on the solution"):
        write_file(out, build(homework))
    print(f"Wrote {out}")
