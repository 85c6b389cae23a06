"""The checks of homework 4."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import log_softmax

import polybayes as pb
from polybayes.grading import check, expect, unpack

UNDERFLOW = "Underflow or overflow in exp gave ln 0 or NaN. Work in logarithms throughout."
SUMMED = "It was summed over the rows: the risk is their mean."


def classes(seed, sizes, width):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = rng.normal(size=(len(y), width)) * 1.5 + rng.normal(size=(len(sizes), width))[y] * 2
    return X.round(1), y


def expect_nearest(student, X, y, XT):
    offsets = XT[:, None] - [X[y == k].mean(axis=0) for k in np.unique(y)]
    mistakes = {
        "That is the farthest mean.": np.linalg.norm(offsets, axis=2).argmax(axis=1),
        "That is the l1 distance, not the Euclidean one.": abs(offsets).sum(axis=2).argmin(axis=1),
        "That is the nearest sample's class.": y[np.linalg.norm(XT[:, None] - X, axis=2).argmin(1)],
    }
    right = pb.fit_nearest_mean(X, y).predict(XT)
    expect(student.nearest_mean(X, y, XT), right, "the list of classes", mistakes)


@check("1 nearest_mean", 9, "Average each class's rows, then compare the distances to the means.")
def test_two_classes(student):
    X = np.array([[-3.0, 0.0], [3.0, 0.0], [4.0, 1.0], [4.0, 3.0], [4.0, 2.0]])
    XT = np.array([[0.0, 1.0], [3.1, 0.0], [2.8, -1.0], [5.0, 5.0], [1.5, 4.0], [1.2, 2.2]])
    expect_nearest(student, X, np.array([0, 0, 1, 1, 1]), XT)


@check("1 nearest_mean", 6, "It must work for any number of classes and features.", "hidden")
def test_many_classes(student):
    expect_nearest(student, *classes(731, [9, 14, 7, 11], 5), classes(732, [30, 30], 5)[0])


def expect_shared(student, X, y):
    means, covariance, priors = unpack(student.fit_shared(X, y), "means", "covariance", "priors")
    right = pb.fit_gaussian_classifier(X, y, shared=True)
    N, K = len(X), len(right.labels)
    own = [pb.Gaussian.fit(X[y == k]).covariance for k in right.labels]
    pooled = right.densities[0].covariance
    expect(means, [density.mean for density in right.densities], "means")
    mistakes = {
        "It was divided by N - 1 or N - K. The MLE divides by N.": (
            pooled * N / (N - 1),
            pooled * N / (N - K),
            np.average([np.cov(X[y == k].T) for k in right.labels], 0, right.priors),
        ),
        "The classes were averaged equally: weigh each by its size.": np.mean(own, axis=0),
        "Offsets were taken from the overall mean: use each row's class mean.": np.cov(X.T, ddof=0),
    }
    expect(covariance, pooled, "covariance", mistakes)
    mistakes = {
        "These are counts: divide by N.": right.priors * N,
        "Count each class.": [1 / K] * K,
    }
    expect(priors, right.priors, "priors", mistakes)


@check("2 fit_shared", 12, "Subtract from each row its own class's mean, then pool all the rows.")
def test_pooled_covariance(student):
    expect_shared(student, *classes(1, [4, 7], 2))


@check("2 fit_shared", 8, "It must work for any number of classes and features.", "hidden")
def test_other_sizes(student):
    expect_shared(student, *classes(733, [12, 25, 18], 4))


def expect_discriminants(student, X, seed, priors):
    """Compare g_k - g_0, which is the same for discriminants that differ by a common term."""
    rng, D = np.random.default_rng(seed), X.shape[1]
    roots = rng.integers(-2, 3, (len(priors), D, D))
    means, covariances = rng.integers(-3, 4, (len(priors), D)) * 1.0, roots @ roots.mT + np.eye(D)
    densities = list(map(pb.Gaussian, means, covariances, strict=True))
    right = pb.BayesClassifier(densities, priors).log_posterior(X)
    logs = np.linalg.slogdet(covariances).logabsdet
    exponents = np.column_stack([each.log_pdf(X) - each.log_pdf([each.mean]) for each in densities])

    def gaps(table):
        return table - table[:, :1]

    got = student.discriminants(X, means, covariances, priors)
    if np.shape(got) != right.shape:
        expect(got, right, "the table")
    mistakes = {
        UNDERFLOW: lambda got: not np.isfinite(got).all(),
        "The prior was forgotten.": gaps(right - np.log(priors)),
        "The prior was added, not its logarithm.": gaps(right - np.log(priors) + priors),
        "The log determinant was forgotten.": gaps(right + logs / 2),
        "The 1/2 is missing from the log determinant.": gaps(right - logs / 2),
        "The 1/2 is missing from the quadratic term.": gaps(right + exponents),
    }
    expect(gaps(np.asarray(got)), gaps(right), "g_k - g_0", mistakes)


@check("3 discriminants", 12, "Take the logarithm of density times prior, a factor at a time.")
def test_quadratic_discriminants(student):
    X = np.array([[0.0, 1.0], [2.0, -1.0], [-1.5, 0.5]])
    expect_discriminants(student, X, 2, np.array([0.25, 0.75]))


@check("3 discriminants", 8, "Discriminants and log posteriors differ by a term common to a row.")
@given(
    X=arrays(float, (2, 2), elements=st.integers(-6, 6)),
    weights=arrays(float, 3, elements=st.integers(1, 5)),
)
def test_equivalent_to_the_posterior(student, X, weights):
    expect_discriminants(student, X, 3, weights / weights.sum())


@check("3 discriminants", 5, "It must work far from every mean, in many dimensions.", "hidden")
def test_far_points(student):
    expect_discriminants(student, classes(734, [9], 6)[0] * 40, 735, np.array([0.1, 0.2, 0.3, 0.4]))


def logistic_data(seed, sizes, width):
    X, y = classes(seed, sizes, width)
    return np.column_stack([X, np.ones(len(X))]), y


def expect_risk(student, theta, X, y):
    risk, gradient = unpack(student.logistic_risk(theta, X, y), "risk", "gradient")

    def log_posterior(theta):
        return log_softmax(np.column_stack([0 * y, X @ theta]), axis=1)

    def loss(theta):
        return -log_posterior(theta)[np.arange(len(y)), y].mean()

    right_risk, pairs = loss(theta), -log_posterior(theta)[:, y].mean()
    slope = np.array([loss(theta + h) - loss(theta - h) for h in np.eye(len(theta)) * 1e-5]) / 2e-5
    mistakes = {
        UNDERFLOW: lambda got: not np.isfinite(got).all(),
        SUMMED: right_risk * len(X),
        "The sign is wrong: the risk is minus the log likelihood.": -right_risk,
        "An (N,1) column was broadcast against an (N,) vector.": (pairs, pairs * len(X)),
    }
    expect(risk, right_risk, "risk", mistakes)
    mistakes = {SUMMED: slope * len(X), "The sign is wrong: the gradient points uphill.": -slope}
    expect(gradient, slope, "gradient", mistakes, atol=1e-6)


@check("4 logistic_risk", 12, "The sigmoid's derivative is f (1 - f), and most of it cancels.")
def test_risk_and_gradient(student):
    expect_risk(student, np.array([0.5, -0.3, 0.2]), *logistic_data(4, [3, 4], 2))


@check("4 logistic_risk", 6, "np.logaddexp(0, s) is ln(1 + e^s), for s of any size.")
def test_confident_mistakes(student):
    X = np.array([[2.0, 1.0], [-3.0, 1.0], [1.0, 1.0]])
    expect_risk(student, np.array([400.0, 1.0]), X, np.array([0, 1, 1]))


@check("4 logistic_risk", 7, "It must work for any number of rows and features.", "hidden")
def test_more_features(student):
    expect_risk(student, np.linspace(-0.4, 0.5, 6), *logistic_data(736, [22, 31], 5))


def expect_descent(student, X, y, step, steps):
    def theta(step, steps):
        return pb.logistic_descent(X, y, step, steps, 0, intercept=False).classifier.coefficients

    mistakes = {
        "That is one step too few or too many.": (theta(step, steps - 1), theta(step, steps + 1)),
        SUMMED: theta(step * len(X), steps),
    }
    expect(student.gradient_descent(X, y, step, steps), theta(step, steps), "theta", mistakes)


@check("5 gradient_descent", 9, "Each step subtracts the step size times the gradient.")
def test_three_steps(student):
    expect_descent(student, *logistic_data(5, [4, 4], 2), 0.2, 3)


@check("5 gradient_descent", 6, "Take every step that is asked for.", "hidden")
def test_many_steps(student):
    expect_descent(student, *logistic_data(737, [25, 20], 3), 0.05, 120)
