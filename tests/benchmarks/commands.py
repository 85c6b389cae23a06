"""Whole processes, start-up included, against the same job as a scikit-learn script."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from classifiers import labelled
from measure import Case
from regressions import points
from scipy.io import savemat

FIT = """
import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
model = make_pipeline(PolynomialFeatures(), LinearRegression())
name, degrees = "polynomialfeatures__degree", range({top} + 1)
scores = validation_curve(model, x, y, param_name=name, param_range=degrees, cv={folds})[1]
print(model.set_params(**{{name: scores.mean(1).argmax()}}).fit(x, y)[-1].coef_)
"""
CLASSIFY = """
import pandas as pd
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict
X = pd.read_csv("{}")
y, model = X.pop("label"), QuadraticDiscriminantAnalysis(solver="eigen")
print(model.fit(X, y).score(X, y), confusion_matrix(y, cross_val_predict(model, X, y, cv=10)))
"""
FROM_MAT = "from scipy.io import loadmat; v = loadmat('small.mat'); x, y = v['x'], v['y'].ravel()"
FROM_CSV = "import pandas as pd; t = pd.read_csv('large.csv'); x, y = t[['x']].values, t.y.values"
# A child's peak size starts from its parent's, so a small go-between starts it and reports.
WATCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Process:
    def __init__(self, folder, *arguments):
        self.folder, self.command = folder, [sys.executable, *arguments]

    def __call__(self, *prefix):
        return subprocess.run(
            [*prefix, *self.command], cwd=self.folder, check=True, capture_output=True
        )

    @property
    def megabytes(self):
        unit = 1e6 if sys.platform == "darwin" else 1e3
        return int(self(sys.executable, "-c", WATCHER).stdout) / unit


def cases():
    with tempfile.TemporaryDirectory() as folder:

        def case(name, target, command, script):
            ours = Process(folder, "-m", "polybayes", *command.split())
            return Case(name, target, ours, {"scikit-learn script": Process(folder, "-c", script)})

        yield Case(
            "import polybayes, with every name loaded",
            4,
            Process(folder, "-c", "from polybayes import *"),
            {"import sklearn": Process(folder, "-c", "import sklearn.discriminant_analysis")},
        )
        x, y = points(500)  # the shape of problem1.mat
        savemat(Path(folder, "small.mat"), {"x": x[:, None], "y": y[:, None]}, do_compression=True)
        yield case(
            "command fit, 500-row MAT file",
            2,
            "fit small.mat",
            FROM_MAT + FIT.format(top=20, folds=10),
        )
        pd.DataFrame(dict(zip("xy", points(1_000_000), strict=True))).to_csv(
            Path(folder, "large.csv"), index=False
        )
        yield case(
            "command fit, million-row CSV",
            2,
            "fit large.csv --max-degree 10 --folds 5",
            FROM_CSV + FIT.format(top=10, folds=5),
        )
        for n in 150, 1_000_000:
            X, y = labelled(n, 4, 3)
            table = (
                pd.DataFrame(X.round(6))
                .add_prefix("x")
                .assign(label=pd.Series(y).map(dict(enumerate("abc"))))
            )
            table.to_csv(Path(folder, f"{n}.csv"), index=False)
            yield case(
                f"command classify, {n:,}-row CSV",
                2,
                f"classify {n}.csv",
                CLASSIFY.format(f"{n}.csv"),
            )
