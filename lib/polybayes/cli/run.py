"""``polybayes run``: build the figures and answers of one assignment, or of all."""

from pathlib import Path
from typing import Annotated, Literal

import typer
lazy import matplotlib

from polybayes.cli.terminal import complain, progress
lazy from polybayes.workbook import build


def run(
    folder: Annotated[Path, typer.Argument(help="An assignment, or a folder of them.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("figures"),
    data: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Your own data, as the assignment's README describes."),
    ] = None,
    kind: Annotated[
        Literal["png", "pdf", "svg"], typer.Option("--format", help="The figures' format.")
    ] = "png",
    force: Annotated[
        bool, typer.Option("--force", help="Replace files in DIR that were edited by hand.")
    ] = False,
) -> None:
    """Run each assignment's explore.py, and write its figures and a README.md of answers.

    Example: polybayes run hw/hw1_polyreg --data ~/Downloads
    """
    assignments = build.find_assignments(folder)
    if data and not data.exists():
        raise ValueError(f"--data {data} does not exist")
    matplotlib.use("agg")
    reports, failures = {}, {}
    for assignment in progress(assignments, "Running", len(assignments)):
        try:
            reports[assignment.name] = build.run_script(assignment, data, kind)
        except ValueError as error:
            failures[assignment.name] = error
    if data and not failures and not any(report.used_data for report in reports.values()):
        raise ValueError(
            f"nothing in --data {data} is read by {', '.join(reports)}: its README names the files"
        )
    for name, report in reports.items():
        try:
            build.write_report(report, out / name, force)
            print(f"Wrote {out / name / 'README.md'} and {len(report.figures)} figures")
        except ValueError as error:
            failures[name] = error
    for name, failure in failures.items():
        complain(f"Error in {name}", failure)
    if assignments != [folder.resolve()] and len(failures) < len(assignments):
        build.write_gallery(out, force)
        print(f"Wrote the gallery {out / 'README.md'}")
    if failures:
        raise typer.Exit(1)
