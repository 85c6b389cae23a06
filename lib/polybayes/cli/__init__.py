"""The ``polybayes`` command. Each subcommand converts arguments, calls the core and prints."""

import sys
import warnings

import typer

from polybayes.cli.classify import classify
from polybayes.cli.export import gradescope, handout
from polybayes.cli.fit import fit
from polybayes.cli.grade import grade, gradebook
from polybayes.cli.run import run
from polybayes.cli.terminal import complain

app = typer.Typer(
    help="Polynomial regression, Bayes classifiers, homework figures and grading.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for job in (fit, classify, run):
    app.command()(job)
for command in (grade, gradebook, handout, gradescope):
    app.command(rich_help_panel="Grading")(command)


def main() -> None:
    """Run the command. Bad input ends it with one message and exit status 1."""
    warnings.showwarning = lambda message, *_, **__: complain("Warning", message)
    try:
        app(prog_name="polybayes")
    except ValueError as error:
        complain("Error", error)
        sys.exit(1)
    except OSError as error:
        complain("Error", f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(1)
