import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

RNG = np.random.default_rng(0)
y = RNG.choice(["=cat", "dog"], 240)
X = RNG.normal(size=(240, 3)) * (1 + (y == "dog")[:, None]) + (y == "dog")[:, None]


@pytest.fixture(autouse=True)
def files(tmp_path):
    table = pd.DataFrame(X, columns=list("abc")).assign(kind=y)
    table[:120].to_csv(tmp_path / "train.csv", index=False)
    table[120:].iloc[:, ::-1].to_csv(tmp_path / "test.csv", index=False)
    (tmp_path / "loss.csv").write_text(",DOG,=cat\nDOG,0,1\n=cat,5,0\n")


@pytest.mark.parametrize(
    ("model", "peer"),
    [
        ("quadratic", QuadraticDiscriminantAnalysis()),
        ("linear", LinearDiscriminantAnalysis(solver="lsqr")),
        ("naive", GaussianNB()),
        ("nearest-mean", NearestCentroid()),
    ],
)
def test_each_model_matches_scikit_learn(command, model, peer):
    result = json.loads(
        command("classify", "train.csv", "--test", "test.csv", "--model", model, "--json").stdout
    )
    predicted = peer.fit(X[:120], y[:120]).predict(X)
    assert result["rows"] == 120
    assert [result["train_errors"], result["test_errors"]] == (predicted != y).reshape(2, -1).sum(
        axis=1
    ).tolist()
    assert result["confusion"] == confusion_matrix(y[120:], predicted[120:]).tolist()


@pytest.mark.parametrize(
    ("priors", "loss"), [("0.3,0.7", "[0 5; 1 0]"), ("Dog=0.7, =cat=0.3", "loss.csv")]
)
def test_priors_loss_reject_and_predictions(command, tmp_path, priors, loss):
    rule = "--priors", priors, "--loss", loss, "--reject", 0.4
    command("classify", "train.csv", "--model", "naive", *rule, "--predictions", "out.csv")
    written = pd.read_csv(tmp_path / "out.csv")
    posterior = (
        GaussianNB(priors=[0.3, 0.7], var_smoothing=0).fit(X[:120], y[:120]).predict_proba(X[:120])
    )
    assert_allclose(written[["P(=cat)", "P(dog)"]], posterior)
    best = (posterior @ [[0, 5, 0.4], [1, 0, 0.4]]).argmin(axis=1)
    assert written.decision.tolist() == [["'=cat", "dog", "REJECT"][j] for j in best]


@pytest.mark.parametrize("features", ["a", "a,b", "a,b,c"])
def test_it_draws_any_number_of_features(command, tmp_path, features):
    done = command(
        "classify", "train.csv", "--features", features, "--reject", 0.3, "--plot", "p.pdf"
    )
    assert "Cross-validation, 10 folds" in done.stdout
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")


def test_text_from_a_folder(command, tmp_path):
    for label, words in {"ham": "lunch at noon", "spam": "win cash now"}.items():
        (tmp_path / "mail" / label).mkdir(parents=True)
        for k in range(3):
            (tmp_path / "mail" / label / f"{k}.txt").write_text(f"{words} {k}")
    result = json.loads(command("classify", "mail", "--model", "text", "--json").stdout)
    assert result["confusion"] == [[3, 0], [0, 3]]
    done = command("classify", "mail", "--model", "text", "--predictions", "mail/ham/0.txt")
    assert "is an input" in done.stderr


def test_a_class_of_one_is_fitted_but_not_cross_validated(command, tmp_path):
    (tmp_path / "few.csv").write_text("x,label\n1,a\n2,a\n4,a\n9,b\n")
    done = command("classify", "few.csv", "--json")
    assert [json.loads(done.stdout)[key] for key in ("train_errors", "test_errors")] == [0, None]
    assert done.stderr.count("Warning: singular") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--priors 0.5", "1 entries"),
        ("--priors half,half", "needs numbers"),
        ("--loss 0,1;1", "different lengths"),
        ("--loss loss.csv --predictions loss.csv", "is an input"),
        ("--reject -1", "at least 0"),
    ],
)
def test_bad_options(command, arguments, message):
    done = command("classify", "train.csv", *arguments.split())
    assert done.returncode == 1
    assert message in done.stderr
