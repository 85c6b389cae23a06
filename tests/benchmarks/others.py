"""The remaining MATLAB names, file readers, and how cost grows with the number of rows."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from classifiers import labelled, ours
from measure import Case
from regressions import case, points, rng
from scipy import io, stats
from sklearn.covariance import EmpiricalCovariance
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold

import polybayes as pb
from polybayes import matlab
from polybayes.files import read_xy


def growth(name, job, make):
    """One run on ten times the rows, against ten runs. A ratio near 1 means linear growth."""
    small = make(100_000)
    ten = {"ten runs on 100,000": lambda: [job(*small) is None for _ in range(10)]}
    return Case(f"growth to a million rows, {name}", 0.8, partial(job, *make(1_000_000)), ten)


def cases():
    (x, y), (X, labels) = points(1_000_000), labelled(500_000, 16, 5)
    yield case(
        "matlab.normpdf, a million points", 1, (x, 1, 2), matlab.normpdf, {"SciPy": stats.norm.pdf}
    )
    yield case(
        "matlab.polyval, a million points", 1, (y[:9], x), matlab.polyval, {"polyval": np.polyval}
    )
    yield case(
        "matlab.pinv, 5,000 x 16", 1, (X[:5000],), matlab.pinv, {"np.linalg.pinv": np.linalg.pinv}
    )
    yield case(
        "matlab.mahal, 500,000 x 16",
        1,
        (X, X),
        matlab.mahal,
        {"EmpiricalCovariance": lambda Y, X: EmpiricalCovariance().fit(X).mahalanobis(Y)},
    )
    yield case(
        "matlab.confusionmat, 500,000 labels",
        1,
        (labels, rng.permutation(labels)),
        matlab.confusionmat,
        {"confusion_matrix": confusion_matrix},
    )
    yield case(
        "stratified folds, 500,000 labels",
        1,
        (labels,),
        pb.stratified_folds,
        {"StratifiedKFold": lambda y: list(StratifiedKFold(10, shuffle=True).split(y, y))},
    )
    with tempfile.TemporaryDirectory() as folder:
        table, variables = Path(folder, "a.csv"), Path(folder, "a.mat")
        pd.DataFrame({"x": x, "y": y}).to_csv(table, index=False)
        io.savemat(variables, {"x": x, "y": y}, do_compression=True)
        yield case("reading a million-row CSV", 1, (table,), read_xy, {"read_csv": pd.read_csv})
        yield case(
            "matlab.load, a million rows", 1, (variables,), matlab.load, {"loadmat": io.loadmat}
        )
    yield growth("10-fold degree curve", partial(pb.degree_curve, max_degree=10), points)
    yield growth(
        "quadratic classifier", ours(pb.fit_gaussian_classifier), lambda n: labelled(n, 16, 5)
    )
