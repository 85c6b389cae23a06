"""The checks of homework 2."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import polybayes as pb
from polybayes.grading import check, expect, unpack

BIASED = "It was divided by N - 1, as np.cov does. The maximum-likelihood estimate divides by N."
UNDERFLOW = "Underflow: a density or a determinant rounded to 0. Work in logarithms throughout."


def cloud(seed, rows, width):
    rng = np.random.default_rng(seed)
    return (rng.normal(size=(rows, width)) @ rng.normal(size=(width, width)) * 2 + 1).round(1)


def bump(seed, width):
    root = np.random.default_rng(seed).integers(-2, 3, (width, width))
    return pb.Gaussian(np.arange(width) - 0.5, root @ root.T + np.eye(width))


def expect_fit(student, X, form):
    mean, covariance = unpack(student.fit_gaussian(X, form), "mean", "covariance")
    (N, D), right = X.shape, pb.Gaussian.fit(X, form=form)
    expect(mean, right.mean, "mean", {"Average down the rows: each is a sample.": X.mean(axis=1)})
    mistakes = {
        BIASED: right.covariance * N / (N - 1),
        "The sum was not divided by N.": right.covariance * N,
        "The mean was not subtracted.": X.T @ X / N,
        "Rows were taken as features: each row is a sample.": lambda got: got.shape == (N, N),
        "Return the whole D x D matrix.": (np.diag(right.covariance), right.covariance[0, 0]),
        "The variances were added up, not averaged over the D features.": right.covariance * D,
        "These are standard deviations, not variances.": np.sqrt(abs(right.covariance)),
    }
    expect(covariance, right.covariance, "covariance", mistakes)


@check("1 fit_gaussian", 12, "Average the outer products of the rows' offsets from the mean.")
def test_full_covariance(student):
    expect_fit(student, cloud(1, 6, 2), "full")


@check("1 fit_gaussian", 6, "Keep each feature's own variance, and put zeros elsewhere.")
def test_diagonal_covariance(student):
    expect_fit(student, cloud(2, 7, 3), "diagonal")


@check("1 fit_gaussian", 6, "One variance serves all the features.")
def test_spherical_covariance(student):
    expect_fit(student, cloud(3, 7, 3), "spherical")


@check("1 fit_gaussian", 6, "It must work for any number of rows and features.", "hidden")
def test_other_sizes(student):
    for form in ("full", "diagonal", "spherical"):
        expect_fit(student, cloud(711, 40, 6), form)


def expect_density(student, X, gaussian):
    mean, covariance = gaussian.mean, gaussian.covariance
    right, peak = gaussian.log_pdf(X), gaussian.log_pdf(mean[None])
    log_determinant = np.linalg.slogdet(covariance).logabsdet
    mistakes = {
        UNDERFLOW: lambda got: not np.isfinite(got).all(),
        "The log determinant was forgotten.": right + log_determinant / 2,
        "The 1/2 is missing from the log determinant.": right - log_determinant / 2,
        "The 1/2 is missing from the exponent.": 2 * right - peak,
        "The constant (D/2) ln(2 pi) was forgotten.": right + len(mean) * np.log(2 * np.pi) / 2,
        "The constant ln(2 pi) / 2 counts D times.": right
        + (len(mean) - 1) * np.log(2 * np.pi) / 2,
        "That is the density, not its logarithm.": np.exp(right),
        "The exponent takes the inverse of the covariance.": peak
        - np.sum((X - mean) @ covariance * (X - mean), axis=1) / 2,
    }
    expect(student.log_density(X, mean, covariance), right, "the log density", mistakes)


@check("2 log_density", 12, "Take the logarithm of the lectures' formula, a factor at a time.")
def test_log_density(student):
    expect_density(student, cloud(4, 4, 2) / 2, bump(5, 2))


@check("2 log_density", 6, "Far from the mean the density is tiny, and its logarithm is not.")
def test_far_from_the_mean(student):
    expect_density(student, np.array([[300.0, -200.0], [1.0, 0.0], [-90.0, 400.0]]), bump(6, 2))


@check("2 log_density", 6, "The density is the same at mean + v and mean - v.")
@given(offset=arrays(float, 3, elements=st.integers(-4, 4)))
def test_symmetry_about_the_mean(student, offset):
    gaussian = bump(7, 3)
    X = np.array([gaussian.mean + offset, gaussian.mean - offset])
    right = gaussian.log_pdf(X[:1]).repeat(2)
    expect(student.log_density(X, gaussian.mean, gaussian.covariance), right, "the log density")


@check("2 log_density", 6, "It must work in many dimensions.", "hidden")
def test_many_dimensions(student):
    expect_density(student, cloud(712, 9, 12) / 4, bump(713, 12))


@check("3 axis_lengths", 10, "The axes are the eigenvectors of the covariance.")
def test_axis_lengths(student):
    for gaussian in (bump(8, 2), bump(9, 4)):
        right = gaussian.principal_axes().lengths
        mistakes = {
            "These are the eigenvalues: the lengths are their square roots.": right**2,
            "The longest axis comes first.": lambda got, right=right: (
                got.shape == right.shape and np.allclose(np.sort(got)[::-1], right)
            ),
            "These are whole axes: give half of each.": 2 * right,
        }
        expect(student.axis_lengths(gaussian.covariance), right, "the list of lengths", mistakes)


@check("4 entropy", 10, "The entropy is the expected value of -ln p(x).")
def test_entropy(student):
    for gaussian in (bump(10, 2), bump(11, 5)):
        right, D = gaussian.entropy, len(gaussian.mean)
        mistakes = {
            "The 1/2 is missing.": 2 * right,
            "That is in bits: use the natural logarithm.": right / np.log(2),
            "The e was forgotten: the exponent's mean adds D/2.": right - D / 2,
            "The factor 2 pi e counts D times.": right - (D - 1) * np.log(2 * np.pi * np.e) / 2,
            "The log determinant was forgotten.": D * np.log(2 * np.pi * np.e) / 2,
        }
        expect(student.entropy(gaussian.covariance), right, "the entropy", mistakes)


def expect_update(student, x, variance, prior_mean, prior_variance):
    def updated(x, variance, prior_variance):
        return pb.Gaussian(prior_mean, prior_variance).update_mean(x, variance)

    answer = student.update_mean(x, variance, prior_mean, prior_variance)
    mean, spread = unpack(answer, "mean", "variance")
    right = updated(x, variance, prior_variance)
    mistakes = {
        "The prior was forgotten: that is the mean of the samples.": x.mean(),
        "The N samples were counted as one.": updated([x.mean()], variance, prior_variance).mean,
        "The variances were squared.": updated(x, variance**2, prior_variance**2).mean,
    }
    expect(mean, right.mean, "the mean", mistakes)
    mistakes = {
        "That is the precision: the variance is its inverse.": 1 / right.covariance,
        "That is the standard deviation.": np.sqrt(right.covariance),
    }
    expect(spread, right.covariance, "the variance", mistakes)


@check("5 update_mean", 12, "Precisions add, and the means are weighted by their precisions.")
def test_conjugate_update(student):
    expect_update(student, np.array([1.5, 2.0, 4.0]), 2.0, -1.0, 3.0)


@check("5 update_mean", 8, "It must work for any prior and any number of samples.", "hidden")
def test_other_priors(student):
    expect_update(student, cloud(714, 30, 1).ravel(), 0.7, 5.5, 0.05)
