"""The options and the output that `fit` and `classify` have in common."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
lazy import matplotlib
lazy from matplotlib.figure import Figure

from polybayes.files import Samples
from polybayes.files.output import check_output, write_file
lazy from polybayes import plots
lazy from polybayes.plots.style import FORMATS

Test = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Measure the test error on this file.")
]
Folds = Annotated[
    int | None,
    typer.Option(
        metavar="K", help="Cross-validate with K folds. Without --test, the default is 10."
    ),
]
Seed = Annotated[int, typer.Option(metavar="S", min=0, help="Seed for splitting the rows.")]
Plot = Annotated[
    Path | None, typer.Option(metavar="OUT", help="Draw to a .png, .pdf or .svg file.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")]


def check_plot(plot: Path | None, inputs: list[Path | None]) -> None:
    """Refuse a figure's file name before any work is done."""
    if plot:
        check_output(plot, inputs)
        if plot.suffix[1:].lower() not in FORMATS:
            raise ValueError(f"--plot {plot} must end in .png, .pdf or .svg")


def check_validation(test: Path | None, folds: int | None) -> None:
    if test and folds is not None:
        raise ValueError("give only one of --test and --folds")


def notes_of(data: Samples[Any], held: Samples[Any] | None, test: Path | None) -> list[str]:
    """What the readers left out or converted. The test file's notes carry its name."""
    return [*data.notes, *(f"{test}: {note}" for note in (held.notes if held else ()))]


def write_plot(plot: Path, draw: Callable[[], Figure]) -> None:
    matplotlib.use("agg")
    write_file(plot, plots.render(draw(), plot.suffix[1:].lower()))


def print_json(result: dict[str, Any]) -> None:
    """JSON has no infinity or NaN, so those become null."""

    def plain(value: Any) -> Any:
        value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [plain(item) for item in value]
        return None if isinstance(value, float) and not math.isfinite(value) else value

    print(json.dumps(plain(result), default=str))
