"""Polynomial fits, error curves and ridge."""

from functools import partial

import numpy as np
from measure import Case
from numpy.polynomial import Polynomial
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import polybayes as pb
from polybayes import matlab
from polybayes.sklearn import PolynomialRegressor

rng = np.random.default_rng()  # unseeded: every run is on inputs that nothing was tuned to


def points(n, spread=rng.uniform):
    x = spread(size=n)
    return x, np.sin(6 * x) + rng.normal(0, 0.3, n)


def polyfit_errors(x, y, test, degree):
    model = np.polyfit(x, y, degree)
    return [np.mean((np.polyval(model, a) - b) ** 2) for a, b in ((x, y), test)]


def polyfit_loop(x, y, top, test):
    return [polyfit_errors(x, y, test, degree) for degree in range(top + 1)]


def solve_loop(X, y, lambdas, test):
    gram, moments, identity = X.T @ X, X.T @ y, np.eye(X.shape[1])
    weights = (np.linalg.solve(gram + ridge * identity, moments) for ridge in lambdas)
    return [[np.mean((a @ w - b) ** 2) for a, b in ((X, y), test)] for w in weights]


def pipeline(degree, last=LinearRegression):
    return make_pipeline(PolynomialFeatures(degree), last())


def fit_predict(estimator, X, y):
    return estimator.fit(X, y).predict(X)


def bayesian_by_hand(x, y, degree, alpha, beta):
    phi = np.vander(x, degree + 1)
    S = np.linalg.inv(alpha * np.eye(degree + 1) + beta * phi.T @ phi)
    return phi @ (beta * S @ (y @ phi)), np.sqrt(1 / beta + np.vecdot(phi @ S, phi))


def bayesian(x, *model):
    fit = pb.fit_bayesian_polynomial(x, *model)
    return fit.predict(x), fit.std(x)


def case(name, target, arguments, ours, peers):
    """Contestants that take the same arguments."""
    return Case(
        name,
        target,
        partial(ours, *arguments),
        {key: partial(peer, *arguments) for key, peer in peers.items()},
    )


def cases():
    for n, top in (250, 50), (10_000, 20), (1_000_000, 10):
        arguments = *points(n), top, points(n)
        yield case(
            f"degree curve, {n:,} points to degree {top}",
            20,
            arguments,
            pb.degree_curve,
            {"polyfit loop": polyfit_loop},
        )
    for n, top, folds in (500, 20, 10), (50_000, 12, 5):
        x, y = points(n)
        peer = partial(
            validation_curve,
            pipeline(1),
            x[:, None],
            y,
            cv=folds,
            param_name="polynomialfeatures__degree",
            param_range=range(top + 1),
        )
        yield Case(
            f"{folds}-fold curve, {n:,} points to degree {top}",
            50,
            partial(pb.degree_curve, x, y, top, folds=folds),
            {"validation_curve": peer},
        )
    numpy = {"polyfit": np.polyfit, "Polynomial.fit": Polynomial.fit}
    for n, degree in (10, 3), (100, 5), (500, 8), (100_000, 3), (100_000, 30), (1_000_000, 10):
        yield case(
            f"one fit, {n:,} points at degree {degree}",
            3 if n > 999 else 1,
            (*points(n), degree),
            pb.fit_polynomial,
            numpy,
        )
    x, y = points(1_000_000, rng.lognormal)
    yield case(
        "one fit, a million sorted log-normal points at degree 10",
        3,
        (np.sort(x), y, 10),
        pb.fit_polynomial,
        numpy,
    )
    x, y = points(1_000_000)
    yield case(
        "one fit, a million float32 points at degree 5",
        3,
        (*np.float32([x, y]), 5),
        pb.fit_polynomial,
        numpy,
    )
    fit = pb.fit_polynomial(x, y, 10)
    for name, query in ("a million points", x), ("one point", x[:1]):
        yield case(
            f"polynomial prediction, {name}",
            1,
            (query,),
            fit.predict,
            {"polyval": partial(np.polyval, fit.coefficients[::-1])},
        )
    yield case(
        "Bayesian mean and band, a million points",
        1,
        (x, y, 9, 0.005, 11),
        bayesian,
        {"NumPy by hand": bayesian_by_hand},
    )
    for n in 250, 1_000_000:
        x, y = points(n)
        target, column = 3 if n > 999 else 1, x[:, None]
        yield Case(
            f"matlab.polyreg, {n:,} points",
            target,
            partial(matlab.polyreg, x, y, 9, x, y),
            {"polyfit, polyval": partial(polyfit_errors, x, y, (x, y), 8)},
        )
        yield case(f"matlab.polyfit, {n:,} points", target, (x, y, 8), matlab.polyfit, numpy)
        for ridge, last in (0, LinearRegression), (1, Ridge):
            yield case(
                f"PolynomialRegressor, ridge {ridge}, {n:,} points",
                1,
                (column, y),
                partial(fit_predict, PolynomialRegressor(8, ridge)),
                {"Pipeline": partial(fit_predict, pipeline(8, last))},
            )
    X, y = rng.normal(size=(400, 100)), rng.normal(size=400)  # the shape of problem2.mat
    arguments = X[:200], y[:200], np.arange(1000.0), (X[200:], y[200:])
    yield case(
        "ridge curve, 1,000 lambdas on 200 x 100",
        15,
        arguments,
        partial(pb.ridge_curve, intercept=False),
        {"solve loop": solve_loop},
    )
    lambdas = np.geomspace(0.01, 100, 50)
    for shape in (400, 100), (200_000, 50):
        X, y = rng.normal(size=shape), rng.normal(size=shape[0])
        size = "{:,} x {}".format(*shape)
        yield case(
            f"ridge fit, {size}", 1, (X, y), partial(pb.fit_ridge, ridge=1), {"Ridge": Ridge().fit}
        )
        yield case(
            f"ridge leave-one-out, {size}",
            1,
            (X, y),
            partial(pb.ridge_curve, lambdas=lambdas, folds=len(X)),
            {"RidgeCV": RidgeCV(lambdas).fit},
        )
