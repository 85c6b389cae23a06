"""The checks of homework 1."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import polybayes as pb
from polybayes.grading import check, expect, unpack

DEGREE_FOR_D = "D was taken as the degree. It counts the coefficients, so the degree is D - 1."
NO_HALF = "The 1/2 is missing: the course's error is SSE / (2N)."
BROADCAST = "An (N,1) column was broadcast against an (N,) vector: the residuals became N x N."
REVERSED = "The coefficients are reversed: the highest power comes first."


def noisy_sine(seed, rows):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, rows).round(2)
    return x, (np.sin(3 * x) + rng.normal(0.5, 0.2, rows)).round(2)


def noisy_plane(seed, rows, columns):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)).round(1)
    return X, (X @ np.linspace(-2, 3, columns) + rng.normal(1, 1, rows)).round(1)


def expect_model(model, x, y, D):
    ascending = pb.fit_polynomial(x, y, D - 1).coefficients
    too_many = pb.fit_polynomial(x, y, D).coefficients
    mistakes = {
        REVERSED: ascending,
        DEGREE_FOR_D: too_many[::-1],
        f"{DEGREE_FOR_D} {REVERSED}": too_many,
    }
    expect(model, ascending[::-1], "model", mistakes, rtol=1e-5, atol=1e-6)


def expect_error(error, what, train, scored, D):
    """Check SSE / (2N) on the set `scored`, for the polynomial fitted to `train`."""
    (x, y), N = scored, len(scored[0])

    def half_mse(fitted_to, degree):
        return np.mean((y - pb.fit_polynomial(*fitted_to, degree).predict(x)) ** 2) / 2

    right = half_mse(train, D - 1)
    pairs = np.mean((y[:, None] - pb.fit_polynomial(*train, D - 1).predict(x)) ** 2) / 2
    mistakes = {
        NO_HALF: 2 * right,
        "The sum of squares was not divided by N.": (N * right, 2 * N * right),
        "The sum was divided by N - 1, where the error takes N.": right * N / (N - 1),
        "The error takes no square root.": (right**0.5, (2 * right) ** 0.5),
        "The test error was divided by the training set's N.": right * N / len(train[0]),
        "The polynomial was fitted again, to the test set.": half_mse(scored, D - 1),
        DEGREE_FOR_D: half_mse(train, D),
        BROADCAST: (pairs, N * pairs),
    }
    expect(error, right, what, mistakes)


@check("1 polyreg", 10, "Each row of the design matrix is x^(D-1), ..., x, 1.")
def test_model(student):
    x, y = noisy_sine(1, 8)
    _, model, _ = unpack(student.polyreg(x, y, 3, *noisy_sine(2, 6)), "err", "model", "errT")
    expect_model(model, x, y, 3)


@check("1 polyreg", 8, "Square the residuals on the training set. The README gives the formula.")
def test_training_error(student):
    train = noisy_sine(3, 9)
    err, _, _ = unpack(student.polyreg(*train, 3, *noisy_sine(4, 6)), "err", "model", "errT")
    expect_error(err, "err", train, train, 3)


@check("1 polyreg", 8, "Predict at xT with the model that you fitted to x and y.")
def test_test_error(student):
    train, test = noisy_sine(5, 10), noisy_sine(6, 7)
    _, _, errT = unpack(student.polyreg(*train, 4, *test), "err", "model", "errT")
    expect_error(errT, "errT", train, test, 4)


@check("1 polyreg", 6, "Points on a polynomial give that polynomial back, with no test set too.")
@given(coefficients=st.lists(st.integers(-5, 5), min_size=1, max_size=4))
def test_exact_polynomial_without_a_test_set(student, coefficients):
    x = np.arange(-2.0, 4.0)
    y = np.polyval(coefficients, x)
    _, model, _ = unpack(student.polyreg(x, y, len(coefficients)), "err", "model", "errT")
    expect_model(model, x, y, len(coefficients))


@check("1 polyreg", 8, "It must work for any D from 1 up, and sets of any size.", "hidden")
def test_other_sizes(student):
    train, test = noisy_sine(701, 60), noisy_sine(702, 45)
    for D in (6, 2, 1):
        err, model, errT = unpack(student.polyreg(*train, D, *test), "err", "model", "errT")
        expect_model(model, *train, D)
        expect_error(err, "err", train, train, D)
        expect_error(errT, "errT", train, test, D)


def fold_errors(x, y, max_D, folds):
    """The training and test errors, with a row for each fold and a column for each D."""
    tests = [folds == fold for fold in np.unique(folds)]
    curves = [pb.degree_curve(x[~t], y[~t], max_D - 1, test=(x[t], y[t])) for t in tests]
    return np.array([[c.train_mse for c in curves], [c.test_mse for c in curves]]) / 2


def expect_validation(student, x, y, max_D, folds):
    errors, _ = unpack(student.cross_validate(x, y, max_D, folds), "errors", "best_D")
    train, test = fold_errors(x, y, max_D + 1, folds)
    right = test.mean(axis=0)[:-1]
    mistakes = {
        NO_HALF: 2 * right,
        DEGREE_FOR_D: test.mean(axis=0)[1:],
        "These are the training errors: score each fold's own rows.": train.mean(axis=0)[:-1],
        "The folds' errors were added up, not averaged.": test.sum(axis=0)[:-1],
        "Only the last fold was scored.": test[-1, :-1],
        "The last D is missing: range stops before its end.": right[:-1],
    }
    expect(errors, right, "errors", mistakes, rtol=1e-5)


@check("2 cross_validate", 12, "For each fold, fit to all the other rows and test on its own.")
def test_errors_on_given_folds(student):
    expect_validation(student, *noisy_sine(7, 15), 4, np.arange(15) % 3)


@check("2 cross_validate", 6, "The best D has the least mean test error.")
def test_best_D(student):
    (x, wave), folds = noisy_sine(8, 24), np.arange(24) % 2
    for y in (wave, (x**2 + wave - np.sin(3 * x)).round(2)):
        _, best = unpack(student.cross_validate(x, y, 6, folds), "errors", "best_D")
        right = fold_errors(x, y, 6, folds)[1].mean(axis=0).argmin() + 1
        mistakes = {"That is the position in the list, or the degree: D is one more.": right - 1}
        expect(best, right, "best_D", mistakes)


@check("2 cross_validate", 7, "Folds may differ in size and order. Each counts the same.", "hidden")
def test_uneven_folds(student):
    folds = np.random.default_rng(703).permutation(np.repeat([0, 1, 2, 3], [9, 14, 11, 16]))
    expect_validation(student, *noisy_sine(704, 50), 6, folds)


def expect_ridge(student, X, y, lam):
    def weights(penalty):
        return pb.fit_ridge(X, y, penalty, intercept=False).coefficients

    everywhere = np.linalg.lstsq(X.T @ X + lam, X.T @ y)[0]
    mistakes = {
        "lam was multiplied by N.": weights(len(X) * lam),
        "lam was squared.": weights(lam**2),
        "lam was halved or doubled.": (weights(lam / 2), weights(2 * lam)),
        "The penalty was left out.": np.linalg.lstsq(X, y)[0],
        "lam was added to every entry, not to the diagonal.": everywhere,
        "There is one weight too many: fit no intercept.": lambda w: w.size == X.shape[1] + 1,
    }
    expect(student.ridge(X, y, lam), weights(lam), "w", mistakes, rtol=1e-5, atol=1e-6)


@check("3 ridge", 12, "Set the gradient of the objective to zero, and solve for w.")
def test_ridge_weights(student):
    expect_ridge(student, *noisy_plane(10, 6, 3), 4.0)


@check(
    "3 ridge", 8, "With lam > 0 there is one answer, even with more columns than rows.", "hidden"
)
def test_more_features_than_rows(student):
    expect_ridge(student, *noisy_plane(705, 20, 40), 0.3)


@check("4 ridge_errors", 15, "Fit to the training set. Neither error includes the penalty.")
def test_error_curves(student):
    (X, y), (XT, yT) = noisy_plane(11, 8, 3), noisy_plane(12, 5, 3)
    lambdas = np.array([0.1, 2.0, 30.0])
    err, errT = unpack(student.ridge_errors(X, y, lambdas, XT, yT), "err", "errT")
    curve = pb.ridge_curve(X, y, lambdas, test=(XT, yT), intercept=False)
    models = np.array([pb.fit_ridge(X, y, lam, intercept=False).coefficients for lam in lambdas])
    penalties = lambdas * np.sum(models**2, axis=1) / (2 * len(X))
    mistakes = {
        NO_HALF: curve.train_mse,
        "The penalty was counted as part of the error.": curve.train_mse / 2 + penalties,
    }
    expect(err, curve.train_mse / 2, "err", mistakes)
    mistakes = {
        NO_HALF: curve.test_mse,
        "The test error was divided by the training set's N.": curve.test_mse
        / 2
        * len(XT)
        / len(X),
    }
    expect(errT, curve.test_mse / 2, "errT", mistakes)
