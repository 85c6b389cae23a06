import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import polybayes as pb

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 3))
y = RNG.random(300) < expit(X @ [1, -2, 0.5] + 0.7)


def peer(X, y, ridge=0, intercept=True):
    return LogisticRegression(
        alpha=ridge, fit_intercept=intercept, solver="newton-cholesky", tol=1e-13
    ).fit(X, y)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [0, 0.3, 50])
def test_matches_scikit_learn(ridge, intercept):
    clf, expected = pb.fit_logistic(X, y, ridge, intercept), peer(X, y, ridge, intercept)
    assert_allclose(clf.posterior(X), expected.predict_proba(X), atol=1e-9)
    assert_allclose(
        [clf.intercept, *clf.coefficients], [*expected.intercept_, *expected.coef_[0]], atol=1e-8
    )


def test_units_offsets_and_redundant_columns_change_nothing():
    moved = np.column_stack([X * [1e-9, 1e9, 1] + [0, 0, 1e6], X[:, 0], np.full(300, 0.1)])
    assert_allclose(
        pb.fit_logistic(moved, y).posterior(moved), peer(X, y).predict_proba(X), atol=1e-8
    )


def test_an_outlier_on_the_right_side_changes_nothing():
    clf = pb.fit_logistic(np.vstack([X, [1e6, 0, 0]]), [*y, True])
    assert_allclose(clf.posterior(X), peer(X, y).predict_proba(X), atol=1e-7)


def test_separable_data_get_a_boundary_and_a_warning():
    apart = X @ [1, 1, 0] > 0.2
    with pytest.warns(pb.PolybayesWarning, match="separable"):
        assert (pb.fit_logistic(X, apart).predict(X) == apart).all()
    with pytest.warns(pb.PolybayesWarning, match="separable"):
        clf = pb.fit_logistic([0, 0, 0, 1, 1], [0, 0, 1, 1, 1])
    assert_allclose(clf.posterior([0, 1])[:, 1], [1 / 3, 1], atol=1e-6)


def test_it_feeds_the_decision_layer():
    chance = peer(X, y).predict_proba(X)[:, 1]
    clf = pb.fit_logistic(X, y)
    assert (clf.with_loss(pb.Loss.by_truth([[0, 9], [1, 0]])).predict(X) == (chance > 0.9)).all()
    assert ((clf.with_reject(0.2).predict(X) == pb.REJECT) == (abs(chance - 0.5) < 0.3)).all()


def test_gradient_descent_reaches_the_maximum_likelihood():
    descent, expected = pb.logistic_descent(X, y, step=2, tolerance=1e-9), peer(X, y)
    assert descent.converged
    assert (np.diff(descent.risk) < 1e-15).all()
    assert_allclose(descent.risk[[0, -1]], [np.log(2), log_loss(y, expected.predict_proba(X))])
    assert descent.errors[-1] == np.sum(expected.predict(X) != y)
    assert not pb.logistic_descent(X, y, iterations=3).converged


def test_three_classes_are_refused():
    with pytest.raises(ValueError, match="two classes, but y has 3"):
        pb.fit_logistic(X, np.arange(300) % 3)
