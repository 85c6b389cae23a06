"""The checks of homework 3."""

from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import polybayes as pb
from polybayes.grading import check, expect

TRANSPOSED = "The loss table is transposed: its rows are true classes, and its columns actions."
UNNORMALISED = "The posteriors are not normalised: divide each row by its sum, the evidence."
NO_PRIOR = "The prior was forgotten."
UNDERFLOW = "Underflow: exp rounded a whole row to 0. Subtract each row's largest score first."


def classifier(priors):
    """The library's classifier for points that are their own rows of log likelihoods."""
    columns = range(len(priors))
    densities = [SimpleNamespace(log_pdf=lambda X, k=k: np.asarray(X)[:, k]) for k in columns]
    return pb.BayesClassifier(densities, priors)


def judge(loss):
    """The library's classifier for points that are the logarithms of their posteriors."""
    return classifier(np.full(len(loss), 1 / len(loss))).with_loss(pb.Loss.by_truth(loss))


def tables(low, high):
    shapes = st.tuples(st.integers(1, 3), st.integers(2, 4))
    return arrays(float, shapes, elements=st.integers(low, high))


def normalised(weights):
    return weights / weights.sum(axis=-1, keepdims=True)


def beliefs(seed, rows, classes):
    return np.random.default_rng(seed).dirichlet(np.ones(classes), rows)


def expect_posterior(student, log_likelihoods, priors):
    got = student.posterior(log_likelihoods, priors)
    joint = np.exp(log_likelihoods) * priors
    mistakes = {
        UNDERFLOW: lambda got: not (np.isfinite(got).all() and got.any(axis=-1).all()),
        NO_PRIOR: classifier(np.ones_like(priors) / len(priors)).posterior(log_likelihoods),
        "The priors were added to logarithms: take their logarithms too.": classifier(
            normalised(np.exp(priors))
        ).posterior(log_likelihoods),
        "These are log posteriors.": classifier(priors).log_posterior(log_likelihoods),
        UNNORMALISED: lambda got: got.shape == joint.shape and not np.allclose(got.sum(axis=1), 1),
    }
    expect(got, classifier(priors).posterior(log_likelihoods), "the posterior", mistakes)


@check("1 posterior", 10, "Bayes' rule: likelihood times prior, over the evidence.")
def test_bayes_rule(student):
    log_likelihoods = np.array([[-1.0, -2.0], [-3.5, -0.5], [-2.0, -2.0]])
    expect_posterior(student, log_likelihoods, np.array([0.8, 0.2]))


@check("1 posterior", 7, "Some class is the true one, so each row sums to one.")
@given(log_likelihoods=tables(-9, 3))
def test_posteriors_sum_to_one(student, log_likelihoods):
    priors = normalised(np.arange(1.0, log_likelihoods.shape[1] + 1))
    got = np.asarray(student.posterior(log_likelihoods, priors), dtype=float)
    if got.shape == log_likelihoods.shape:
        mistakes = {UNNORMALISED: lambda sums: np.isfinite(sums).all()}
        expect(got.sum(axis=1), np.ones(len(got)), "the sum of each row", mistakes)
    expect(got, classifier(priors).posterior(log_likelihoods), "the posterior")


@check("1 posterior", 7, "Only the differences within a row matter.")
def test_tiny_likelihoods(student):
    log_likelihoods = np.array([[-1000.0, -1001.0], [-2.0, -1.0], [-5003.0, -5000.0]])
    expect_posterior(student, log_likelihoods, np.array([0.3, 0.7]))


@check("1 posterior", 6, "It must work for any number of classes.", "hidden")
def test_many_classes(student):
    expect_posterior(student, np.log(beliefs(721, 20, 6)), beliefs(722, 1, 6)[0])


def expect_risk(student, posteriors, loss):
    mistakes = {TRANSPOSED: posteriors @ loss.T} if loss.shape[0] == loss.shape[1] else {}
    right = judge(loss).risk(np.log(posteriors))
    expect(student.conditional_risk(posteriors, loss), right, "the risk", mistakes)


@check("2 conditional_risk", 10, "Weigh each action's losses by the posteriors of the classes.")
def test_cancer_loss(student):
    posteriors = np.array([[0.01, 0.99], [0.5, 0.5], [0.0001, 0.9999]])
    expect_risk(student, posteriors, np.array([[0.0, 1000.0], [1.0, 0.0]]))


@check("2 conditional_risk", 5, "Under 0-1 loss, the risk of an action is one minus its posterior.")
@given(weights=tables(1, 9))
def test_zero_one_risk(student, weights):
    posteriors, loss = normalised(weights), 1 - np.eye(weights.shape[1])
    expect(student.conditional_risk(posteriors, loss), 1 - posteriors, "the risk")


@check("2 conditional_risk", 5, "There may be more actions than classes.", "hidden")
def test_more_actions_than_classes(student):
    expect_risk(student, beliefs(723, 8, 3), np.random.default_rng(724).uniform(0, 5, (3, 5)))


def expect_decisions(student, posteriors, loss, *reject_cost):
    def actions(loss):
        rule = judge(loss).with_reject(*reject_cost) if reject_cost else judge(loss)
        return [-1 if each is pb.REJECT else each for each in rule.predict(np.log(posteriors))]

    risks = judge(loss).risk(np.log(posteriors))
    mistakes = {
        TRANSPOSED: actions(loss.T),
        "The loss was ignored: that is the most probable class.": posteriors.argmax(axis=1),
        "That is the action of most risk.": risks.argmax(axis=1),
        "Nothing is rejected: compare the least risk with reject_cost.": risks.argmin(axis=1),
    }
    got = student.decide(posteriors, loss, *reject_cost)
    expect(got, actions(loss), "the list of actions", mistakes)


@check("3 decide", 8, "Choose the action of least conditional risk.")
def test_least_risk(student):
    posteriors = np.array([[0.05, 0.95], [0.2, 0.8], [0.6, 0.4], [0.97, 0.03]])
    expect_decisions(student, posteriors, np.array([[0.0, 10.0], [1.0, 0.0]]))


@check("3 decide", 7, "Rejecting is one more action, with the same cost for every class.")
def test_reject_option(student):
    posteriors = np.array([[0.02, 0.98], [0.55, 0.45], [0.9, 0.1], [0.3, 0.7], [0.78, 0.22]])
    expect_decisions(student, posteriors, np.array([[0.0, 2.0], [1.0, 0.0]]), 0.25)


@check("3 decide", 5, "It must work for any number of classes.", "hidden")
def test_many_classes_with_reject(student):
    loss = np.random.default_rng(725).uniform(1, 4, (4, 4)) * (1 - np.eye(4))
    expect_decisions(student, beliefs(726, 40, 4), loss, 1.15)


def fish(priors, loss, means=(0.0, 2.0), sigma=1.0):
    densities = [pb.Gaussian([mean], [[sigma**2]]) for mean in means]
    return pb.BayesClassifier(densities, priors).with_loss(pb.Loss.by_truth(loss))


def expect_threshold(student, priors, loss):
    def threshold(priors, loss):
        return fish(priors, loss).threshold

    right = threshold(priors, loss)
    mistakes = {
        TRANSPOSED: threshold(priors, loss.T),
        NO_PRIOR: threshold([0.5, 0.5], loss),
        "The priors are upside down.": threshold(priors[::-1], loss),
        "That is the threshold for p(x | 1) / p(x | 0).": 1 / right,
        "Right decisions have a loss too: subtract it.": threshold(priors, loss * (1 - np.eye(2))),
    }
    expect(student.ratio_threshold(priors, loss), right, "the threshold", mistakes)


@check("4 ratio_threshold", 9, "Start from R(0 | x) < R(1 | x), and apply Bayes' rule.")
def test_threshold(student):
    expect_threshold(student, np.array([0.7, 0.3]), np.array([[0.0, 5.0], [2.0, 0.0]]))


@check("4 ratio_threshold", 6, "Use all four entries of the loss table.", "hidden")
def test_any_loss(student):
    expect_threshold(student, beliefs(727, 1, 2)[0], np.array([[0.5, 3.0], [7.0, 1.25]]))


def expect_minimax(student, means, sigma, loss):
    right = pb.minimax(fish([0.5, 0.5], loss, means, sigma)).priors[0]
    mistakes = {
        "That is the prior of class 1, or else the loss table is transposed.": 1 - right,
        "The loss was ignored: equal priors are the worst case for equal losses only.": 0.5,
    }
    expect(student.minimax_prior(means, sigma, loss), right, "the prior", mistakes, atol=1e-3)


@check("5 minimax_prior", 9, "Find the cut at which both classes risk the same, then its prior.")
def test_least_favourable_prior(student):
    expect_minimax(student, np.array([0.0, 2.0]), 1.0, np.array([[0.0, 4.0], [1.0, 0.0]]))


@check("5 minimax_prior", 6, "It must work for any means, sigma and costs.", "hidden")
def test_other_classes(student):
    expect_minimax(student, np.array([-1.5, 1.0]), 1.8, np.array([[0.0, 1.5], [6.5, 0.0]]))
