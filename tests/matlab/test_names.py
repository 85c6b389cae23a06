"""MATLAB's names against Octave's results, which make_octave.m saved."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import scipy.io
from numpy.testing import assert_allclose

from polybayes import matlab as m

OCTAVE = SimpleNamespace(**scipy.io.loadmat(Path(__file__).with_name("octave.mat"), spmatrix=False))

CALLS = {
    "polyfit_3": lambda o: m.polyfit(o.x, o.y, 3),
    "polyval_grid": lambda o: m.polyval(o.polyfit_3, o.grid),
    "pinv_deficient": lambda o: m.pinv(o.deficient),
    "pinv_tolerance": lambda o: m.pinv(o.A, o.tolerance),
    "Sigma": lambda o: m.cov(o.A),
    "Sigma_n": lambda o: m.cov(o.A, 1),
    "cov_row": lambda o: m.cov(o.x.T),
    "cov_pair": lambda o: m.cov(o.x, o.y.T),
    "normpdf_default": lambda o: m.normpdf(o.grid),
    "normpdf_given": lambda o: m.normpdf(o.x, o.y, 2.5).ravel(),
    "mvnpdf_default": lambda o: m.mvnpdf(o.Q),
    "mvnpdf_full": lambda o: m.mvnpdf(o.Q, o.mu, o.Sigma),
    "mvnpdf_means": lambda o: m.mvnpdf(o.Q, o.means, o.Sigma),
    "mvnpdf_diagonal": lambda o: m.mvnpdf(o.Q, o.mu.T, [[1, 2, 3]]),
    "mahal_Q": lambda o: m.mahal(o.Q, o.A),
    "confusion": lambda o: m.confusionmat(o.truth, o.guess),
}


@pytest.mark.parametrize("name", CALLS)
def test_agrees_with_octave(name):
    assert_allclose(CALLS[name](OCTAVE), getattr(OCTAVE, name).squeeze(), 1e-10, strict=False)


@pytest.mark.parametrize("kind", ["linear", "diagLinear", "quadratic", "diagQuadratic"])
def test_classify(kind):
    o, joint = OCTAVE, OCTAVE.joint[kind.lower()].item()
    labels, _, posterior, logp = m.classify(
        o.sample, o.training, o.group, kind, [5, 3, 2], nargout=4
    )
    assert labels.tolist() == (joint.argmax(axis=1) + 1).tolist()
    assert_allclose(posterior, joint / joint.sum(axis=1, keepdims=True), 1e-9)
    assert_allclose(logp, np.log(joint.sum(axis=1)), 1e-9)
    for prior, weights in [(None, 1), ("empirical", [5, 7, 6])]:
        expected = (joint / o.prior * weights).argmax(axis=1) + 1
        assert m.classify(o.sample, o.training, o.group, kind, prior).tolist() == expected.tolist()


def test_classify_by_distance():
    o = OCTAVE
    labels = m.classify(o.sample, o.training, o.group, "mahalanobis")
    assert labels.tolist() == (o.distances.argmin(axis=1) + 1).tolist()


def test_classify_weighs_its_error_and_orders_names_as_they_appear():
    # The means are 3 and 10, so only the z at 9 is wrong: a quarter of one of two classes.
    training, group = [0, 1, 2, 9, 9, 11, 50], [*"zzzzaa", ""]
    labels, error, posterior = m.classify([0], training, group, nargout=3)
    assert (labels.tolist(), error) == (["z"], pytest.approx(1 / 8))
    assert posterior[0, 0] > 0.9


def test_confusionmat_orders_and_gaps():
    counts, order = m.confusionmat(pd.Series(["z", "a", "z"]), ["z", "z", "m"], nargout=2)
    assert (counts.tolist(), order.tolist()) == ([[1, 0, 1], [1, 0, 0], [0, 0, 0]], [*"zam"])
    assert m.confusionmat([2, 1, np.nan], [2, 2, 1]).tolist() == [[0, 1], [0, 1]]
    assert m.confusionmat([2, 1], [2, 2], order=[2, 1]).tolist() == [[1, 0], [1, 0]]
    with pytest.raises(ValueError, match="lengths must match"):
        m.confusionmat([1, 2], [1])


def test_vectors_stand_either_way_up():
    peak = 1 / (2 * np.pi)
    for point in ([0, 0], [[0, 0]], [[0], [0]]):
        assert_allclose(m.mvnpdf(point, [0, 0], np.eye(2)), [peak])
    assert_allclose(m.mvnpdf([0, 0]), [peak])
    assert_allclose(m.mvnpdf([[0], [0]]), [peak**0.5] * 2)
    assert_allclose(m.mvnpdf([3, 3], 3, 4), [peak**0.5 / 2] * 2)
    assert m.normpdf(0) == pytest.approx(peak**0.5)
    assert (m.cov([1, 3]), m.cov([1, 3], 1), m.cov(5)) == (2, 1, 0)
    assert m.cov([[1, 2], [1, 4]]).tolist() == [[0, 0], [0, 2]]
    assert m.polyval([1, 0, 0, 0, 0, 0, 0, 0], np.array([2000])).tolist() == [2000.0**7]


@pytest.mark.parametrize("Sigma", [[[4, 1], [1, 2]], [[1, 2], [2, 4]], [[0, 0], [0, 3]]])
def test_mvnrnd(Sigma):
    draws = m.mvnrnd([1, -2], Sigma, 40_000, rng=0)
    assert_allclose(draws.mean(axis=0), [1, -2], atol=0.04)
    assert_allclose(np.cov(draws.T), Sigma, atol=0.1)


def test_mvnrnd_shapes_and_errors():
    assert m.mvnrnd([[1], [2]], [1, 1]).shape == (1, 2)
    assert_allclose(m.mvnrnd([[0, 0], [50, 50], [9, 9]], [0.01, 0.01], rng=0)[1], 50, atol=1)
    for Sigma in ([[1, 2], [2, 1]], [[1, 0.5], [0, 1]], [-1, 1]):
        with pytest.raises(ValueError, match="covariance is not"):
            m.mvnrnd([0, 0], Sigma)


def test_crossvalind():
    group = np.repeat(["a", "b"], [20, 10])
    folds = m.crossvalind("Kfold", group, rng=0)
    assert np.bincount(folds[:20]).tolist() == [0, 4, 4, 4, 4, 4]
    assert np.bincount(folds[20:]).tolist() == [0, 2, 2, 2, 2, 2]
    assert folds.tolist() != m.crossvalind("Kfold", group, rng=1).tolist()
    train, test = m.crossvalind("HoldOut", group, 0.3, rng=0)
    assert (test[:20].sum(), test[20:].sum(), (train ^ test).all()) == (6, 3, True)
    assert m.crossvalind("LeaveMOut", 7, rng=0)[1].sum() == 1
    with pytest.raises(ValueError, match="method must be one of"):
        m.crossvalind("Bootstrap", 7)


def test_save_and_load(tmp_path):
    m.save(tmp_path / "out", {"s.k": 3}, x=[1, 2], mask=[True], names=["cat", "café"], title="Hi")
    assert sorted(scipy.io.whosmat(tmp_path / "out.mat")) == [
        ("mask", (1, 1), "logical"),
        ("names", (2, 1), "cell"),
        ("s", (1, 1), "struct"),
        ("title", (1,), "char"),
        ("x", (2, 1), "double"),
    ]
    found = m.load(tmp_path / "out", "s.k", "names")
    assert {k: v.tolist() for k, v in found.items()} == {"s.k": [[3]], "names": [["cat"], ["café"]]}
    with pytest.raises(ValueError, match=r"no variable 'y': choose from s\.k, x"):
        m.load(tmp_path / "out", "y")
    for variables, message in [
        ("x", "with its name"),
        ({"_x": 1}, "not a MATLAB name"),
        ({"x": None}, "neither"),
    ]:
        with pytest.raises(ValueError, match=message):
            m.save(tmp_path / "out", variables)
    assert m.load(tmp_path / "out")["x"].tolist() == [[1], [2]]
