"""``polybayes fit``: choose a degree, fit a polynomial and draw it."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
lazy from matplotlib.figure import Figure

import polybayes as pb
from polybayes.arrays.limits import MAX_DEGREE
from polybayes.arrays.options import as_whole
from polybayes.cli.shared import (
    AsJson,
    Folds,
    Plot,
    Seed,
    Test,
    check_plot,
    check_validation,
    notes_of,
    print_json,
    write_plot,
)
from polybayes.cli.terminal import print_table, working
lazy from polybayes import plots
lazy from polybayes.files import read_xy

DEFAULT_MAX_DEGREE = 20


def fit(
    file: Annotated[
        Path, typer.Argument(help="A MAT file, text table, spreadsheet or NumPy file.")
    ],
    x: Annotated[
        str | None, typer.Option(metavar="NAME", help="The input's name or column number.")
    ] = None,
    y: Annotated[
        str | None, typer.Option(metavar="NAME", help="The target's name or column number.")
    ] = None,
    degree: Annotated[
        int | None, typer.Option(metavar="N", help="Fit this degree, not the best one.")
    ] = None,
    max_degree: Annotated[
        int | None, typer.Option(metavar="N", help="Try degrees up to N, by default 20.")
    ] = None,
    test: Test = None,
    folds: Folds = None,
    seed: Seed = 0,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    """Fit a polynomial, of the degree with the least test error.

    Example: polybayes fit problem1.mat --plot fit.png
    """
    check_plot(plot, [file, test])
    for name, value in ("--degree", degree), ("--max-degree", max_degree):
        as_whole(value or 0, name, high=MAX_DEGREE)
    check_validation(test, folds)
    with working("Fitting"):
        data = read_xy(file, x, y)
        held = read_xy(test, x, y, like=data) if test else None
        test_set, curve = (held.x, held.y) if held else None, None
        if degree is None or test or plot or folds is not None or max_degree is not None:
            top = min(DEFAULT_MAX_DEGREE, len(data.x) - 1) if max_degree is None else max_degree
            curve = pb.degree_curve(
                data.x, data.y, max(top, degree or 0), test_set, folds=folds, rng=seed
            )
        model = pb.fit_polynomial(
            data.x, data.y, curve.best if curve and degree is None else degree or 0
        )
        model = replace(model, x_name=data.x_names[0], y_name=data.y_name)

    def draw() -> Figure:
        figure, (left, right) = plots.figure(1, 2)
        plots.fit(model, data.x, data.y, test_set, left).set_title("The fit")
        if curve:
            plots.error_curve(curve, ax=right).set_title("Error against degree")
        return figure

    if plot:
        write_plot(plot, draw)
    notes = notes_of(data, held, test)
    if as_json:
        print_json({"rows": len(data.x), **_results(model, curve), "notes": notes})
        return
    print(f"{file}: {len(data.x):,} rows. Fitting y = {model.y_name!r} to x = {model.x_name!r}.")
    print(*notes, sep="\n", end="\n" if notes else "")
    if curve:
        _print_curve(curve)
    print(f"Degree {model.degree} on all rows, with training MSE {model.train_mse:.6g}:\n{model}")
    if plot:
        print(f"Wrote {plot}")


def _results(model: pb.PolynomialFit, curve: pb.ErrorCurve | None) -> dict[str, Any]:
    columns = "validation", "best", "simplest", "train_mse", "test_mse", "standard_error"
    return {
        "x": model.x_name,
        "y": model.y_name,
        "degree": model.degree,
        "coefficients": model.coefficients,
        "train_mse": model.train_mse,
        "test_mse": curve and curve.test_mse[model.degree],
        "curve": curve and {name: getattr(curve, name) for name in columns},
    }


def _print_curve(curve: pb.ErrorCurve) -> None:
    marks = {curve.simplest: "simplest", curve.best: "best"}
    rows = zip(curve.values, curve.train_mse, curve.test_mse, curve.standard_error, strict=True)
    print_table(
        ["degree", "training MSE", "test MSE", "standard error", ""],
        (
            [m, f"{train:.4e}", f"{test:.4e}", f"{error:.1e}", marks.get(m, "")]
            for m, train, test, error in rows
        ),
        left=0,
    )
    print(
        f"Tested by {curve.validation}, degree {curve.best} is best."
        f" The simplest within one standard error is {curve.simplest}."
    )
