import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import special, stats
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

import polybayes as pb

B = np.array([[0, 0], [2, 1], [1, 3], [1, 0], [3, 1], [6, 2], [4, 5], [5, 0]], dtype=float)
Y = np.array([0, 0, 0, 0, 1, 1, 1, 1])
fit = pb.fit_gaussian_classifier
singular = partial(pytest.warns, pb.PolybayesWarning, match="singular")
CHANGES = {
    "none": lambda X: X,
    "small": lambda X: X * 0.01,
    "uneven": lambda X: X * [1e-9, 1e9],
    "offset": lambda X: X + 1e9,
    "constant column": lambda X: np.column_stack([X, np.full(len(X), 0.1)]),
    "duplicate column": lambda X: X[:, [0, 1, 1]],
    "sum column": lambda X: np.column_stack([X, X @ [0.1, 0.7]]),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"shared": True}, 0.2314752165),
        ({}, 0.1025827702),
        ({"form": "diagonal"}, 0.0723231595),
        ({"shared": True, "ddof": 1}, 0.2890504974),
        ({"ddof": 1}, 0.1982748291),
    ],
)
def test_set_b(change, options, expected):
    # A diagonal model counts a repeated column twice, so it keeps the plain data there.
    move = CHANGES["none" if "form" in options and change[:3] in ("dup", "sum") else change]
    posterior = fit(move(B), Y, **options).posterior(move(np.array([[3.0, 2]])))
    assert posterior[0, 0] == pytest.approx(expected, abs=1e-10)


def test_a_constant_column_with_uneven_classes():
    clf = fit(CHANGES["constant column"](B)[1:], Y[1:], shared=True)
    assert clf.posterior([3, 2, 0.1])[0, 0] == pytest.approx(0.3092329622, abs=1e-10)
    assert pb.overall_risk(clf) == pytest.approx(pb.overall_risk(fit(B[1:], Y[1:], shared=True)))


def test_far_queries():
    for form in "full", "diagonal":
        assert fit(B, Y, form).posterior([1e200, 0]).tolist() == [[0, 1]]
    shared = fit(B, Y, shared=True)
    assert shared.log_posterior([1e3, 0])[0, 0] == pytest.approx(-3988.4, abs=0.05)
    assert shared.posterior([[1e17, 0], [-1e308, 0]]).tolist() == [[0, 1], [1, 0]]
    clf = fit([[0, 0], [2, 2], [4, 0], [6, 2]], [0, 0, 1, 1], "diagonal")
    assert_allclose(clf.posterior([5, 1e9]), [[0.00033535, 0.99966465]], atol=1e-8)


@pytest.mark.parametrize("form", ["full", "diagonal"])
@pytest.mark.parametrize("shared", [False, True])
def test_a_distant_class_does_not_blur_the_near_ones(form, shared):
    near, three = np.vstack([B, B + 20]), np.append(Y, [2] * 8)
    far = np.vstack([B, B + 2.0**40])
    expected = fit(near, three, form, shared).posterior([3, 2])
    assert_allclose(fit(far, three, form, shared).posterior([3, 2]), expected, atol=1e-9)


def test_singular_classes_still_classify():
    with singular() as caught:
        assert fit([0, 0, 5, 5], [0, 0, 1, 1]).predict([5]) == 1
    assert len(caught) == 1
    for options in {}, {"shared": True}, {"form": "diagonal"}:
        with singular():
            assert fit(np.column_stack([B, Y]), Y, **options).predict([3, 2, 0]) == 0
    with pytest.warns(pb.PolybayesWarning, match="class 1 by 0.667"):
        clf = fit(B[:5], Y[:5], ddof=1)
    assert_allclose(clf.densities[0].covariance, np.cov(B[:4].T))
    X = np.random.default_rng(0).normal(size=(8, 30)) + 2 * Y[:, None]
    with singular():
        assert (fit(X, Y).predict(X + 0.1) == Y).all()


@pytest.mark.parametrize("form", ["full", "diagonal", "spherical"])
def test_data_that_never_vary_leave_the_priors(form):
    assert_allclose(fit(np.ones((4, 2)), [0, 0, 0, 1], form).posterior([7, 7]), [[0.75, 0.25]])


@pytest.mark.filterwarnings("ignore::polybayes.PolybayesWarning")
@pytest.mark.parametrize(
    ("options", "limit"), [({}, 0.04), ({"shared": True}, 0.07), ({"form": "diagonal"}, 0.13)]
)
def test_digits(options, limit):
    X, y = load_digits(return_X_y=True)
    assert np.mean(fit(X[::2], y[::2], **options).predict(X[1::2]) != y[1::2]) <= limit


def test_many_features_and_blocks_match_the_peers():
    rng = np.random.default_rng(0)
    y = rng.integers(0, 4, 3000)
    X = rng.normal(size=(3000, 70)) * (1 + 0.05 * y[:, None]) + 0.1 * y[:, None]
    peer = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    assert_allclose(fit(X, y, shared=True).posterior(X), peer.predict_proba(X), atol=1e-10)
    classes = [X[y == k] for k in range(4)]
    joint = [
        stats.multivariate_normal(c.mean(0), np.cov(c.T, ddof=0)).logpdf(X) + np.log(len(c))
        for c in classes
    ]
    assert_allclose(fit(X, y).posterior(X), special.softmax(joint, axis=0).T, atol=1e-10)


def test_shrinkage_moves_toward_the_simpler_model():
    own = [np.cov(part.T, ddof=0) for part in (B[:4], B[4:])]
    pooled = np.mean(own, axis=0)
    assert_allclose(
        fit(B, Y, shrinkage=0.25).densities[0].covariance, 0.75 * own[0] + 0.25 * pooled
    )
    assert_allclose(fit(B, Y, shared=True, shrinkage=1).densities[1].covariance, pooled * np.eye(2))


@pytest.mark.parametrize(
    "labels",
    [("no", "yes"), (False, True), (-1, 1), (0.5, 2.5), ((0, 1), (1, 0)), (1, "a"), (7, 2**70)],
)
def test_labels_come_back_as_given(labels):
    predicted = fit(B, [labels[k] for k in Y]).predict(B[[0, 7]]).tolist()
    assert [(type(p), p) for p in predicted] == [(type(label), label) for label in labels]


def test_frames_are_matched_by_name():
    frame = pd.DataFrame(B, columns=["a", "b"])
    clf = fit(frame, pd.Series(Y).astype("category"))
    assert_allclose(clf.posterior(frame[["b", "a"]]), clf.posterior(B))
    assert_allclose(clf.posterior(frame[["b", "a"]].iloc[1]), clf.posterior(B[1]))
    with pytest.raises(ValueError, match=r"lacks the columns \['b'\]"):
        clf.predict(frame.rename(columns={"b": "c"}))
    with pytest.raises(ValueError, match="NaN at row 2, column 'b'"):
        clf.predict(frame.mask(frame == 3))


def test_numbered_columns_are_names_too():
    expected = fit(B, Y).posterior(B)
    assert_allclose(fit(pd.DataFrame(B), Y).posterior(pd.DataFrame(B)[[1, 0]]), expected)
    named = fit(pd.DataFrame(B, columns=["a", "b"]), Y)
    assert_allclose(named.posterior(pd.DataFrame(B)), expected)


def test_priors():
    assert (fit(B, Y, priors=[0, 1]).predict([*B, [-1e200, 0]]) == 1).all()
    assert_allclose(fit(B, Y, priors=pd.Series({1: 0.2, 0: 0.8})).priors, [0.8, 0.2])


@pytest.mark.parametrize(
    ("y", "options", "message"),
    [
        (Y, {"priors": [-0.5, 1.5]}, "negative"),
        (Y, {"priors": [0.2, 0.3, 0.5]}, "3 entries"),
        (Y, {"priors": [0.2, 0.3]}, "sum to 1"),
        (Y, {"priors": {"a": 0.5, "b": 0.5}}, "priors are for"),
        ([*"aaabbbb", np.nan], {}, "missing .* row 7"),
        (pd.Series([*"aaabbbb", None], dtype="string"), {}, "missing .* row 7"),
        (np.append(Y[1:], np.nan), {}, "missing .* row 7"),
        (Y[1:], {}, "X has 8 rows but y has 7"),
        (0 * Y, {}, "only one class"),
    ],
)
def test_bad_input_names_its_cause(y, options, message):
    with pytest.raises(ValueError, match=message):
        fit(B, y, **options)


def test_a_continuous_label_is_refused():
    with pytest.raises(ValueError, match="classes in y is 5,000, above the limit of 1,000"):
        fit(np.arange(5000), np.arange(5000) / 7)


@pytest.mark.parametrize(("distance", "metric"), [("l1", "cityblock"), ("cosine", "cosine")])
def test_other_distances_only_predict(distance, metric):
    queries = np.random.default_rng(0).normal(2, 3, (200, 2))
    rule = pb.fit_nearest_mean(B, Y, distance)
    assert (
        rule.predict(queries) == cdist(queries, [[1, 1], [4.5, 2]], metric).argmin(axis=1)
    ).all()
    with pytest.raises(ValueError, match="no posterior"):
        rule.posterior(queries)
    with pytest.raises(ValueError, match="needs a model"):
        pb.overall_risk(rule)


def test_the_hyperplane_is_the_difference_of_squared_distances():
    squares = cdist(B, [[1, 1], [4.5, 2]], "sqeuclidean")
    assert_allclose(pb.fit_nearest_mean(B, Y).hyperplane()(B), squares[:, 1] - squares[:, 0])


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("options", [{}, {"shared": True}, {"form": "diagonal"}])
def test_memory_stays_below_the_size_of_the_input(options, dtype):
    X, y = np.random.default_rng(0).normal(size=(200_000, 16)).astype(dtype), np.arange(200_000) % 3
    tracemalloc.start()
    result = fit(X, y, **options).posterior(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - result.nbytes < X.nbytes / 2
