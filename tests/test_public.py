"""What holds for every public name, every result and every page of the manual."""

import importlib
import pickle
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import polybayes as pb

ROOT = Path(__file__).parents[1]
X = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["<a>", "b"])
LABELS = ["<a>", "no"] * 15
CLF = pb.fit_gaussian_classifier(X, LABELS).with_loss(pb.Loss.by_truth([[0, 2], [1, 0]]))
RESULTS = [
    pb.fit_polynomial(X["<a>"], X.b, 2),
    pb.fit_ridge(X, X.b, 1),
    pb.fit_bayesian_polynomial(X["<a>"], X.b, 2, 1, 1),
    pb.evidence_curve(X["<a>"], X.b, 2, 1, 1),
    pb.degree_curve(X.b, X["<a>"], 3),
    pb.Gaussian.fit(X),
    pb.principal_components(X),
    CLF.with_reject(0.4),
    CLF.loss,
    pb.fit_nearest_mean(X, LABELS),
    pb.fit_nearest_mean(X, LABELS, "l1"),
    pb.fit_logistic(X, LABELS),
    pb.logistic_descent(X, LABELS),
    pb.fit_text_classifier(["a b", "c"], LABELS[:2]),
    pb.evaluate(CLF.with_reject(0.4), X, LABELS),
    pb.action_table(CLF),
    pb.roc_curve(CLF, 5),
    pb.prior_curve(CLF, 3),
    pb.reject_curve(CLF, 3),
]


@pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)
def test_results_display_pickle_and_cannot_be_changed(result):
    page = result._repr_html_()
    assert "<table" in page
    assert "<a>" not in page
    copy = pickle.loads(pickle.dumps(result))
    assert repr(copy) == repr(result)
    if isinstance(result, pb.Classifier):
        samples = ["a"] if isinstance(result, pb.TextClassifier) else X
        assert copy.predict(samples).tolist() == result.predict(samples).tolist()
    for name, value in vars(result).items():
        assert not (isinstance(value, np.ndarray) and value.flags.writeable), name
        with pytest.raises(AttributeError):
            setattr(result, name, None)


@pytest.mark.parametrize(
    "part", ["", ".plots", ".files", ".matlab", ".sklearn", ".workbook", ".grading"]
)
def test_every_public_name_has_an_example(part):
    module = importlib.import_module(f"polybayes{part}")
    functions = [name for name in module.__all__ if callable(getattr(module, name))]
    assert [name for name in functions if ">>>" not in getattr(module, name).__doc__] == []


def test_fitting_imports_no_heavy_library():
    job = "from polybayes import *; fit_polynomial([0, 1], [0, 1], 1)\n"
    job += "import sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", job], capture_output=True, text=True
    ).stdout.split()
    assert {"numpy", "scipy", "pandas", "matplotlib", "sklearn"} & set(loaded) == {"numpy"}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_the_manuals_examples_run_and_its_links_hold(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for block in re.findall(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        exec(compile(block, page.name, "exec"), names)
    links = re.findall(r"\]\((?!http|#)([^)#\s]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert [name for name in re.findall(r"\bpb\.(\w+)", text) if not hasattr(pb, name)] == []


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_the_manuals_commands_run(page, command, tmp_path):
    shutil.copytree(ROOT / "hw", tmp_path / "hw")
    lines = re.findall(
        r"^polybayes (.*?)(?: +#.*)?$", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE
    )
    assert lines
    for line in lines:
        assert command(*shlex.split(line)).returncode == 0, line
