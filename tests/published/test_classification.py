"""Ripley's and Duda's examples, and the text corpora."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import polybayes as pb
from polybayes.matlab import load


@pytest.mark.parametrize(
    ("fit", "errors"),
    [
        (pb.fit_nearest_mean, [72, 287]),
        (lambda X, y: pb.fit_gaussian_classifier(X, y, shared=True), [36, 108]),
        (pb.fit_gaussian_classifier, [34, 102]),
        (lambda X, y: pb.fit_gaussian_classifier(X, y, "diagonal"), [39, 101]),
    ],
)
def test_ripley(data, fit, errors):
    sets = [np.loadtxt(data / f"books/synth.{part}", skiprows=1) for part in ("tr", "te")]
    clf = fit(sets[0][:, :2], sets[0][:, 2])
    assert [pb.evaluate(clf, rows[:, :2], rows[:, 2]).errors for rows in sets] == errors


@pytest.mark.parametrize(
    ("features", "error", "bound"), [(1, 0.35, 0.473997), (2, 0.40, 0.459847), (3, 0.15, 0.411357)]
)
def test_dudas_exercise(data, features, error, bound):
    rows = np.loadtxt(data / "books/duda_ch2.csv", delimiter=",", skiprows=1)[:20]
    clf = pb.fit_gaussian_classifier(rows[:, :features], rows[:, 3])
    assert pb.evaluate(clf, rows[:, :features], rows[:, 3]).error_rate == error
    assert pb.bhattacharyya_bound(clf) == pytest.approx(bound, abs=5e-7)


def test_dudas_example():
    clf = pb.BayesClassifier([pb.Gaussian([3, 6], [0.5, 2]), pb.Gaussian([3, -2], 2)])
    g = pb.boundary(clf)
    parabola = -np.array([g.w0, g.w[0], g.W[0, 0], g.W[1, 1]]) / g.w[1]
    assert_allclose(parabola, [3.514213, -1.125, 0.1875, 0], atol=5e-7)
    found = pb.overall_risk(clf), pb.bhattacharyya_bound(clf), pb.chernoff_bound(clf)
    assert_allclose(found, [0.00207316, 0.00819100, 0.00818992], atol=5e-9)


def test_sms_spam(data):
    lines = (data / "text/SMSSpamCollection").read_text(encoding="utf-8").split("\n")[:-1]
    y, texts = zip(*(line.split("\t", 1) for line in lines), strict=True)
    clf = pb.fit_text_classifier(
        texts[:1674], y[:1674], tokenizer=lambda text: re.findall("[a-z0-9]+", text.lower())
    )
    assert len(clf.bag.words) == 4546
    assert pb.evaluate(clf, texts[1674:], y[1674:]).confusion.tolist() == [[3377, 14], [55, 454]]


def test_shakespeare_against_middleton(data):
    counts = np.loadtxt(data / "text/ShakespeareMiddleton.txt", usecols=range(1, 19)).T
    y = ["Shakespeare"] * 9 + ["Middleton"] * 9
    result = pb.cross_validate(lambda X, y: pb.fit_multinomial_classifier(X, y, 0), counts, y, 18)
    assert (result.rows, result.errors) == (18, 0)


def test_dataset4_is_separable(data):
    variables = load(data / "course/dataset4.mat")
    with pytest.warns(pb.PolybayesWarning, match="separable"):
        clf = pb.fit_logistic(variables["X"], variables["Y"])
    assert pb.evaluate(clf, variables["X"], variables["Y"]).errors == 0
