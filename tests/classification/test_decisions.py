import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import polybayes as pb

CLF = pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)], [0.8, 0.2], ["cancer", "normal"])
x = np.linspace(-3, 7, 51) + 0.01
JOINT = np.column_stack([0.8 * stats.norm(0).pdf(x), 0.2 * stats.norm(2).pdf(x)])
POSTERIOR = JOINT / JOINT.sum(axis=1, keepdims=True)


def test_the_lectures_formulas():
    assert_allclose(CLF.evidence(x), JOINT.sum(axis=1))
    assert_allclose(CLF.likelihood_ratio(x), np.exp(2 - 2 * x))
    assert_allclose(np.tanh(CLF.dichotomizer(x) / 2), POSTERIOR @ [1, -1])
    costly = CLF.with_loss(pb.Loss.by_truth([[0, 1000], [1, 0]]))
    assert costly.threshold == pytest.approx(0.2 / 0.8 / 1000)
    assert set(costly.predict_by_prior(x)) == {"cancer"}
    assert ((costly.predict_by_likelihood(x) == "normal") == (x > 1)).all()
    assert ((costly.predict_by_posterior(x) == "normal") == (x > 1 + np.log(2))).all()


def test_both_orientations_of_a_rectangular_loss():
    table, actions = np.array([[0, 9, 1], [4, 0, 0.5]]), ["treat", "discharge", "test"]
    for loss in pb.Loss.by_truth(table, actions), pb.Loss.by_action(table.T, actions):
        clf = CLF.with_loss(loss)
        assert_allclose(clf.risk(x), POSTERIOR @ table)
        assert clf.predict(x).tolist() == [actions[j] for j in (POSTERIOR @ table).argmin(axis=1)]
    with pytest.raises(ValueError, match="other way round"):
        CLF.with_loss(pb.Loss.by_action(table))
    with pytest.raises(ValueError, match="by_truth"):
        CLF.with_loss(table)


def test_a_named_loss_table_is_matched_to_the_labels():
    frame = pd.DataFrame([[1, 0], [0, 1000]], ["normal", "cancer"], ["cancer", "normal"])
    for loss in pb.Loss.by_truth(frame), pb.Loss.by_action(frame.T):
        assert CLF.with_loss(loss).loss.table.tolist() == [[0, 1000], [1, 0]]


def test_reject_is_chows_rule_in_either_order():
    predicted = CLF.with_reject(0.4).with_reject(0.1).predict(x)
    assert predicted.dtype == object
    assert ((predicted == pb.REJECT) == (POSTERIOR.max(axis=1) < 0.9)).all()
    loss = pb.Loss.by_truth([[0, 5], [1, 0]])
    assert_allclose(
        CLF.with_reject(0.1).with_loss(loss).risk(x), CLF.with_loss(loss).with_reject(0.1).risk(x)
    )


def test_a_tie_goes_to_the_first_label():
    assert pb.BayesClassifier([pb.Gaussian(0, 1)] * 7).predict(x).tolist() == [0] * 51
    assert CLF.with_priors(None).with_reject(0.5).predict([1]).tolist() == ["cancer"]


@pytest.mark.parametrize(
    ("first", "second", "method"),
    [
        (stats.cauchy(0), stats.norm(1, 2), "pdf"),
        (stats.poisson(2), stats.poisson(5), "pmf"),
        (stats.Normal(mu=1, sigma=2), stats.Uniform(a=0, b=3), "pdf"),
        (stats.Binomial(n=9, p=0.2), stats.Binomial(n=9, p=0.6), "pmf"),
    ],
)
def test_scipy_distributions_are_densities(first, second, method):
    points = np.arange(6)
    a, b = (getattr(density, method)(points) for density in (first, second))
    assert_allclose(pb.BayesClassifier([first, second]).posterior(points)[:, 0], a / (a + b))


def test_multivariate_scipy_densities_take_one_point():
    first, second = stats.multivariate_t([0, 0], df=3), stats.multivariate_normal([1, 1])
    expected = first.pdf([1, 2]) / (first.pdf([1, 2]) + second.pdf([1, 2]))
    assert pb.BayesClassifier([first, second]).posterior([1, 2])[0, 0] == pytest.approx(expected)


def test_a_point_outside_every_class_is_named():
    clf = pb.BayesClassifier([stats.uniform(0, 1), stats.uniform(0, 2)])
    with pytest.raises(ValueError, match="no class can produce row 40000"):
        clf.posterior(np.append(np.ones(40_000), 3))


def test_no_rows_give_no_predictions():
    assert CLF.posterior([]).shape == (0, 2)
    assert CLF.predict([]).shape == (0,)


def test_evaluation_matches_scikit_learn():
    rng = np.random.default_rng(0)
    y = rng.choice(list("abc"), 200, p=[0.6, 0.3, 0.1])
    X = rng.normal(size=(200, 2)) + 1.5 * (y[:, None] == ["a", "b"])
    folds = pb.stratified_folds(y, 7)
    assert np.ptp(pd.crosstab(y, folds).to_numpy(), axis=1).max() <= 1
    result = pb.cross_validate(lambda X, y: pb.fit_gaussian_classifier(X, y, shared=True), X, y, 7)
    predicted = cross_val_predict(
        LinearDiscriminantAnalysis(solver="lsqr"), X, y, cv=PredefinedSplit(folds)
    )
    assert (result.confusion == metrics.confusion_matrix(y, predicted)).all()
    assert_allclose(result.precision, metrics.precision_score(y, predicted, average=None))
    assert_allclose(result.recall, metrics.recall_score(y, predicted, average=None))
    assert result.mean_loss == result.error_rate == np.mean(predicted != y)


def test_evaluation_with_losses_rejects_and_new_labels():
    clf = CLF.with_priors(None).with_reject(0.2)
    result = pb.evaluate(clf, [-3, 1, 5, 5], ["cancer", "cancer", "cancer", "cyst"])
    assert result.actions.tolist() == ["cancer", "normal", "cyst", pb.REJECT]
    assert (result.errors, result.rejected, result.mean_loss) == (2, 1, pytest.approx(2.2 / 4))
    costly = CLF.with_loss(pb.Loss.by_truth([[0, 1000], [1, 0]]))
    assert pb.evaluate(costly, [20, -5], ["cancer", "normal"]).mean_loss == 500.5
    with pytest.raises(ValueError, match="not in the loss table"):
        pb.evaluate(costly, [0], ["cyst"])
