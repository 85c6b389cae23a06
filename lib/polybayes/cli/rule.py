"""Read the options that set a classifier's rule: --priors, --loss and --reject."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import polybayes as pb
from polybayes.files import read_loss

_read_loss = cache(read_loss)  # every fold applies the same file


def apply(
    classifier: pb.BayesClassifier, priors: str | None, loss: str | None, reject: float | None
) -> pb.BayesClassifier:
    """The classifier under the options as they were typed."""
    labels = classifier.labels.tolist()
    if priors is not None:
        classifier = classifier.with_priors(_priors(priors, labels))
    if loss is not None:
        classifier = classifier.with_loss(_loss(loss, labels))
    return classifier.with_reject(reject)


def loss_file(loss: str | None) -> Path | None:
    """The file that --loss names, unless it is a table typed in place, as MATLAB writes one."""
    return None if loss is None or re.fullmatch(r"[-+\d.eE,;\s\[\]]+", loss) else Path(loss)


def _priors(text: str, labels: list[Any]) -> list[float] | dict[Any, float] | None:
    if text.lower() == "equal":
        return None
    if "=" not in text:
        return _numbers(text, "--priors")
    pairs = [pair.rpartition("=") for pair in text.split(",")]
    values = _numbers(",".join(value for *_, value in pairs), "--priors")
    return dict(zip(_as_labels((name for name, *_ in pairs), labels), values, strict=False))


def _loss(text: str, labels: list[Any]) -> pb.Loss:
    if (file := loss_file(text)) is None:
        rows = re.split(r";|\]\s*,?\s*\[", text.strip("[]; "))
        return pb.Loss.by_truth([_numbers(row, "--loss") for row in rows])
    table, classes, actions = _read_loss(file)
    return pb.Loss(
        table, actions and _as_labels(actions, labels), classes and _as_labels(classes, labels)
    )


def _numbers(text: str, option: str) -> list[float]:
    try:
        return [float(word) for word in re.split(r"[,\s]+", text.strip("[] "))]
    except ValueError:
        raise ValueError(f"{option} needs numbers between commas, not {text!r}") from None


def _as_labels(names: Iterable[str], labels: list[Any]) -> tuple[Any, ...]:
    """Match typed names to labels, which may be numbers or in another letter case."""
    known = {str(label).casefold(): label for label in labels} | {str(k): k for k in labels}
    cleaned = [name.strip() for name in names]
    return tuple(known.get(name, known.get(name.casefold(), name)) for name in cleaned)
