"""Right answers earn everything, however they are written, and starters earn nothing."""

import re

import pytest

WITH_PINV_AND_COLUMNS = """
import numpy as np
import matplotlib.pyplot as plt
from scipy.io import loadmat

data = loadmat("problem1.mat")
x, y = data["x"], data["y"]

def design(x, D):
    return np.hstack([x.reshape(-1, 1) ** (D - 1 - i) for i in range(D)])

def polyreg(x, y, D, xT=None, yT=None):
    y = y.reshape(-1, 1)
    model = np.linalg.pinv(design(x, D)) @ y
    r = y - design(x, D) @ model
    errT = None
    if xT is not None:
        rT = yT.reshape(-1, 1) - design(xT, D) @ model
        errT = rT.T @ rT / (2 * len(xT))
    print("fitted", D)
    return r.T @ r / (2 * len(x)), model, errT

def cross_validate(x, y, max_D, folds):
    errors = np.zeros((max_D, 1))
    for D in range(1, max_D + 1):
        for k in range(folds.max() + 1):
            out = folds == k
            errors[D - 1] += polyreg(x[~out], y[~out], D, x[out], y[out])[2][0]
    return errors / (folds.max() + 1), errors.argmin() + 1

def ridge(X, y, lam):
    X = np.matrix(X)
    return (X.T * X + lam * np.eye(X.shape[1])).I * X.T * np.matrix(y).T

def ridge_errors(X, y, lambdas, XT, yT):
    W = np.hstack([np.asarray(ridge(X, y, lam)) for lam in lambdas])
    return np.array([((A @ W - b[:, None]) ** 2).mean(0) / 2 for A, b in [(X, y), (XT, yT)]])

err, model, errT = polyreg(x, y, 3)
plt.plot(x, y)
plt.show()
"""
WITH_QR_AND_LISTS = """
from __future__ import annotations
from dataclasses import dataclass
import numpy

@dataclass
class Poly:
    c: list
    def error(self, xs, ys):
        return sum((numpy.polyval(self.c, a) - b) ** 2 for a, b in zip(xs, ys)) / len(xs) / 2

def solve(A, b):
    Q, R = numpy.linalg.qr(A)
    return numpy.linalg.solve(R, Q.T @ b).tolist()

def polyreg(inputs, targets, size, a=None, b=None):
    p = Poly(solve([[v**k for k in reversed(range(size))] for v in inputs], targets))
    answer = [p.error(inputs, targets), p.c, None if a is None else p.error(a, b)]
    inputs[:] = targets[:] = 0
    return answer

def cross_validate(x, y, max_D, folds):
    errors = []
    for D in range(1, max_D + 1):
        masks = [folds == k for k in set(folds)]
        each = [polyreg(x[~m], y[~m], D, x[m], y[m]) for m in masks]
        errors.append(sum(e[2] for e in each) / len(each))
    return errors, errors.index(min(errors)) + 1

def ridge(X, y, lam):
    d = len(X[0])
    return tuple(solve(numpy.vstack([X, lam**0.5 * numpy.eye(d)]), list(y) + [0] * d))

def ridge_errors(X, y, lambdas, XT, yT):
    def errors(A, b):
        return (numpy.mean((A @ ridge(X, y, lam) - b) ** 2) / 2 for lam in lambdas)
    return errors(X, y), errors(XT, yT)

if __name__ == "__main__":
    print(polyreg(*eval(input())))
"""
OTHER_METHODS = {
    2: """
from scipy.stats import multivariate_normal
def log_density(X, mean, covariance): return multivariate_normal(mean, covariance).logpdf(X)
def axis_lengths(covariance): return sorted(np.linalg.eig(covariance)[0] ** 0.5, key=abs)[::-1]
""",
    3: """
from scipy.special import softmax
def posterior(L, priors): return softmax(L + np.log(priors), axis=1).tolist()
def minimax_prior(means, sigma, loss):
    from scipy.stats import norm
    P = np.arange(1, 2000) / 2000
    cut = means.mean() + sigma**2 * np.log(P * loss[0, 1] / (1 - P) / loss[1, 0]) / np.ptp(means)
    misses = norm.sf(cut, means[0], sigma), norm.cdf(cut, means[1], sigma)
    return P[np.argmax(P * loss[0, 1] * misses[0] + (1 - P) * loss[1, 0] * misses[1])]
""",
    4: """
from scipy.stats import multivariate_normal as N
def discriminants(X, means, covariances, priors):
    return np.array([N(m, c).logpdf(X) for m, c in zip(means, covariances)]).T + np.log(priors)
""",
    5: """
import pandas, scipy.sparse
dense, words = bag_of_words, telling_words
def bag_of_words(documents, vocabulary): return scipy.sparse.csr_array(dense(documents, vocabulary))
def telling_words(*arguments): return pandas.Series(words(*arguments))
""",
}


@pytest.mark.parametrize("number", range(1, 6))
def test_solution_earns_the_readmes_points_and_starter_none(homework, number):
    assignment = homework(number)
    solved = assignment.grade(assignment.solution)
    assert (solved.score, solved.max_score, solved.faults, solved.notes) == (100, 100, (), ())
    readme = (assignment.folder / "README.md").read_text()
    stated = re.findall(r"### (\d)\. `(\w+)\(.*\((\d+) points\)", readme)
    points = {problem: part.score for problem, part in solved.problems().items()}
    assert points == {f"{place} {name}": int(worth) for place, name, worth in stated}

    blank = assignment.grade(assignment.folder / "starter.py")
    assert (blank.score, blank.max_score, blank.notes) == (0, 100, ())
    assert all("not written yet" in each.feedback for each in blank.outcomes if each.check.visible)


@pytest.mark.parametrize("source", [WITH_PINV_AND_COLUMNS, WITH_QR_AND_LISTS], ids=["pinv", "qr"])
def test_other_styles_earn_full_marks_in_homework_1(homework, submit, source):
    report = submit(homework(1), source)
    assert [each.feedback for each in report.outcomes if not each.passed] == []
    assert report.score == 100


@pytest.mark.parametrize("number", OTHER_METHODS)
def test_other_methods_earn_full_marks(homework, submit, number):
    report = submit(homework(number), homework(number).solution.read_text() + OTHER_METHODS[number])
    assert [each.feedback for each in report.outcomes if not each.passed] == []
    assert (report.score, report.notes) == (100, ())
