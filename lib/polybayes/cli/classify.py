"""``polybayes classify``: fit a Bayes classifier to a file, and say how well it does."""

import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import polybayes as pb
from polybayes.arrays.splits import DEFAULT_FOLDS
from polybayes.cli import classify_output, rule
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
from polybayes.cli.terminal import working
from polybayes.files.output import check_output, write_file
lazy from polybayes.files import Samples, read_documents, read_labelled


def _fitters() -> dict[str, Callable[[Any, Any], pb.BayesClassifier]]:
    """The models by name. As a constant, this would load them for every other command too."""
    return {
        "quadratic": pb.fit_gaussian_classifier,
        "linear": partial(pb.fit_gaussian_classifier, shared=True),
        "naive": partial(pb.fit_gaussian_classifier, form="diagonal"),
        "nearest-mean": pb.fit_nearest_mean,
        "text": pb.fit_text_classifier,
    }


def classify(
    file: Annotated[
        Path,
        typer.Argument(help="A labelled table. For text, also a folder with a subfolder a class."),
    ],
    label: Annotated[
        str | None, typer.Option(metavar="NAME", help="The labels' column, by default the last.")
    ] = None,
    features: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="The columns to use, by default all of numbers."),
    ] = None,
    model: Annotated[
        Literal["quadratic", "linear", "naive", "nearest-mean", "text"],
        typer.Option(metavar="KIND", help="quadratic, linear, naive, nearest-mean or text."),
    ] = "quadratic",
    priors: Annotated[
        str | None,
        typer.Option(
            metavar="P",
            help="'equal', '0.9,0.1' or 'ham=0.9,spam=0.1'. By default, the class frequencies.",
        ),
    ] = None,
    loss: Annotated[
        str | None,
        typer.Option(
            metavar="TABLE",
            help="A file, or '0,1000;1,0'. Rows are true classes, and columns decisions.",
        ),
    ] = None,
    reject: Annotated[
        float | None, typer.Option(metavar="COST", help="Allow declining to decide, at this cost.")
    ] = None,
    test: Test = None,
    folds: Folds = None,
    seed: Seed = 0,
    predictions: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT",
            help="Write a CSV of decisions and posteriors, for the test file if there is one.",
        ),
    ] = None,
    plot: Plot = None,
    as_json: AsJson = False,
) -> None:
    """Fit a Bayes classifier, and count its training and test errors.

    Example: polybayes classify penguins.csv --label species --model linear
    """
    inputs = [file, test, rule.loss_file(loss)]
    check_plot(plot, inputs)
    if predictions:
        check_output(predictions, inputs)
        if plot and plot.resolve() == predictions.resolve():
            raise ValueError("--plot and --predictions must be different files")
    check_validation(test, folds)
    read: Callable[..., Samples[Any]] = (
        read_documents if model == "text" else partial(read_labelled, features=features)
    )
    with working("Classifying"):
        data = read(file, label)
        held = read(test, label, like=data) if test else None

        def fit(X: Any, y: Any) -> pb.BayesClassifier:
            return rule.apply(_fitters()[model](X, y), priors, loss, reject)

        classifier = fit(data.x, data.y)
        training = pb.evaluate(classifier, data.x, data.y)
        notes = notes_of(data, held, test)
        testing = pb.evaluate(classifier, held.x, held.y) if held else None
        if not held:
            try:
                with warnings.catch_warnings(action="ignore"):  # the final fit has warned
                    testing = pb.cross_validate(fit, data.x, data.y, folds, seed)
            except ValueError as error:
                if folds is not None:
                    raise
                notes.append(f"A class has too few rows to cross-validate: in one fold, {error}.")
    how = (
        f"Test on {test.name}"
        if test
        else f"Cross-validation, {folds or min(DEFAULT_FOLDS, len(data.y))} folds"
    )
    if plot:
        write_plot(
            plot,
            partial(
                classify_output.draw,
                classifier,
                data,
                testing or training,
                how if testing else "Training",
            ),
        )
    if predictions:
        write_file(predictions, classify_output.predictions_csv(classifier, held or data))
    if as_json:
        about = {
            "model": model,
            "label": data.y_name,
            "features": data.x_names,
            "validation": testing and how,
        }
        print_json(
            about | classify_output.results(classifier, training, testing) | {"notes": notes}
        )
        return
    used = ", ".join(map(repr, data.x_names[:8])) + ", ..." * (len(data.x_names) > 8)
    print(f"{file}: {len(data.y):,} rows. The {model} model predicts {data.y_name!r} from {used}.")
    print(*notes, f"Training: {training.summary()}", sep="\n")
    if testing:
        print(f"{how}: {testing.summary()}")
    classify_output.print_confusion(testing or training)
    for written in filter(None, (plot, predictions)):
        print(f"Wrote {written}")
