"""What ``polybayes classify`` prints, draws and writes."""

from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

import polybayes as pb
from polybayes.cli.terminal import print_table
from polybayes.files.output import csv_bytes
lazy from polybayes import plots
lazy from polybayes.files import Samples

MAX_PRINTED_CLASSES = 12


def results(
    classifier: pb.BayesClassifier, training: pb.Evaluation, testing: pb.Evaluation | None
) -> dict[str, Any]:
    """The numbers for --json. The confusion table is the test's, if there was one."""
    shown = testing or training
    return {
        "rows": training.rows,
        "priors": classifier.priors,
        "train_errors": training.errors,
        "test_rows": testing and testing.rows,
        "test_errors": testing and testing.errors,
        **{
            name: getattr(shown, name)
            for name in (
                "labels",
                "actions",
                "confusion",
                "rejected",
                "precision",
                "recall",
                "mean_loss",
            )
        },
    }


def print_confusion(result: pb.Evaluation) -> None:
    """True classes down, and decisions across if they fit."""
    counts = (
        result.confusion if len(result.actions) <= MAX_PRINTED_CLASSES else result.confusion[:, :0]
    )
    shares = [
        ["" if np.isnan(share) else f"{share:.1%}" for share in pair]
        for pair in zip(result.precision, result.recall, strict=True)
    ]
    print_table(
        ["truth \\ decision", *result.actions[: counts.shape[1]], "precision", "recall"],
        (
            [label, *row, *pair]
            for label, row, pair in zip(result.labels, counts, shares, strict=True)
        ),
    )


def predictions_csv(classifier: pb.BayesClassifier, data: Samples[Any]) -> bytes:
    """Each sample's row in its file, its true label, the decision and the posteriors."""
    header = ["row", "truth", "decision", *(f"P({label})" for label in classifier.labels)]
    columns = data.rows, data.y, classifier.predict(data.x), *classifier.posterior(data.x).T
    return csv_bytes([header, *zip(*(column.tolist() for column in columns), strict=True)])


def draw(
    classifier: pb.BayesClassifier, data: Samples[Any], result: pb.Evaluation, title: str
) -> Figure:
    """The model, as far as its dimension allows, beside the confusion table."""
    if isinstance(classifier, pb.TextClassifier):
        figure, right = plots.figure()
    else:
        figure, (left, right) = plots.figure(1, 2)
        names = list(map(plots.literal, data.x_names))
        if len(names) == 1:
            plots.error_regions(classifier, ax=left).set(title="The fitted model", xlabel=names[0])
        elif len(names) == 2:
            plots.decision_regions(classifier, data.x, data.y, left)
            left.set(title="Decision regions", xlabel=names[0], ylabel=names[1])
        else:
            spread = data.x.std(axis=0)
            scaled = data.x / np.where(np.ptp(data.x, axis=0) > 0, spread, 1)
            plots.samples(pb.principal_components(scaled, 2).project(scaled), data.y, left)
            left.set(
                title="The normalised data", xlabel="principal axis 1", ylabel="principal axis 2"
            )
    plots.confusion(result, right).set_title(plots.literal(title))
    return figure
