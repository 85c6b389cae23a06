"""Gaussian densities, classifiers and exact risk. A classifier's job is fit plus posterior."""

from functools import partial

import gx2
import numpy as np
import pandas as pd
from measure import Case
from regressions import case, fit_predict, rng
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as Linear
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as Quadratic
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid

import polybayes as pb
from polybayes import matlab
from polybayes.sklearn import GaussianClassifier


def labelled(n, features, classes):
    y = rng.permutation(n) % classes
    means = rng.normal(size=(classes, features)) * 2 / np.sqrt(features)
    return rng.normal(size=(n, features)) + means[y], y


def ours(fit, **options):
    return lambda X, y: fit(X, y, **options).posterior(X)


def probabilities(estimator):
    return lambda X, y: estimator.fit(X, y).predict_proba(X)


def solvers(kind, *names, **options):
    return {
        f"{kind.__name__.removesuffix('DiscriminantAnalysis')} {name}": probabilities(
            kind(solver=name, **options)
        )
        for name in names
    }


MODELS = {
    "quadratic": ({}, solvers(Quadratic, "eigen", "svd")),
    "linear": ({"shared": True}, solvers(Linear, "lsqr", "eigen", "svd")),
    "naive": ({"form": "diagonal"}, {"GaussianNB": probabilities(GaussianNB())}),
}


def gaussian_cases(name, target, data):
    for model, (options, peers) in MODELS.items():
        yield case(
            f"{model}, {name}", target, data, ours(pb.fit_gaussian_classifier, **options), peers
        )


def gx2_error(first, second, **accuracy):
    rule = gx2.norm_class_opt_bd(first.mean, first.covariance, second.mean, second.covariance)
    laws = [gx2.norm_quad_to_gx2_params(g.mean, g.covariance, rule) for g in (first, second)]
    return [gx2.cdf(0, *law, **accuracy) for law in laws]


def cases():
    for shape in (150, 4, 3), (500_000, 16, 5), (60_000, 200, 10), (100_000, 16, 100):
        name = "{:,} x {}, {} classes".format(*shape)
        yield from gaussian_cases(name, 3 if shape[0] > 999 else 2, labelled(*shape))
    X, y = labelled(500_000, 16, 5)
    names = np.array(["cod", "eel", "ray", "salmon", "sea bass"])[y]
    frame = pd.DataFrame(X).add_prefix("x")
    yield from gaussian_cases("500,000 x 16, float32", 3, (X.astype(np.float32), y))
    yield from gaussian_cases("500,000 x 16, DataFrame and strings", 3, (frame, pd.Series(names)))
    for data in labelled(150, 4, 3), (X, y):
        size, target = "{:,} x {}".format(*data[0].shape), 3 if len(data[1]) > 999 else 2
        for model, (options, peers) in MODELS.items():
            yield case(
                f"GaussianClassifier {model}, {size}",
                target,
                data,
                probabilities(GaussianClassifier(**options)),
                peers,
            )
        peer = partial(fit_predict, Linear(solver="lsqr"))
        yield case(
            f"matlab.classify, {size}",
            1,
            data,
            lambda X, y: matlab.classify(X, X, y),
            {"Linear lsqr": peer},
        )
        yield case(
            f"nearest mean, {size}",
            1,
            data,
            lambda X, y: pb.fit_nearest_mean(X, y).predict(X),
            {"NearestCentroid": partial(fit_predict, NearestCentroid())},
        )
        yield case(
            f"10-fold classifier, {size}",
            1,
            data,
            partial(pb.cross_validate, pb.fit_gaussian_classifier),
            {"cross_val_predict": partial(cross_val_predict, Quadratic(solver="eigen"), cv=10)},
        )
        yield case(
            f"PCA, {size}",
            1,
            data[:1],
            lambda X: pb.principal_components(X, 2).project(X),
            {"PCA": PCA(2).fit_transform},
        )
    yield case(
        "posterior of one row",
        1,
        (X[:1],),
        pb.fit_gaussian_classifier(X, y).posterior,
        {"Quadratic": Quadratic(solver="eigen").fit(X, y).predict_proba},
    )
    for shape in (200, 3), (200_000, 16), (20_000, 200):
        peers = solvers(LogisticRegression, "lbfgs", "newton-cholesky", tol=1e-8)
        yield case(
            "logistic, {:,} x {}".format(*shape),
            1,
            labelled(*shape, 2),
            ours(pb.fit_logistic, ridge=1),
            peers,
        )
    for D in 1, 2, 16:
        X = rng.normal(size=(1_000_000, D))
        g = pb.Gaussian.fit(X[:100])
        peer = stats.multivariate_normal(g.mean, g.covariance)
        yield case(f"log density, a million x {D}", 2.5, (X,), g.log_pdf, {"SciPy": peer.logpdf})
    yield Case(
        "matlab.mvnpdf, a million x 16",
        2.5,
        partial(matlab.mvnpdf, X, g.mean, g.covariance),
        {"SciPy": partial(peer.pdf, X)},
    )
    yield case(
        "matlab.cov, a million x 16", 1, (X,), matlab.cov, {"np.cov": partial(np.cov, rowvar=False)}
    )
    yield Case(
        "sampling, a million x 16",
        1,
        partial(g.sample, len(X), rng),
        {
            "NumPy": partial(
                rng.multivariate_normal, g.mean, g.covariance, len(X), method="cholesky"
            )
        },
    )
    # The quickest setting of gx2 that is good to 1e-9 in each dimension.
    ray, imhof = (
        {"method": "ray", "AbsTol": 1e-13, "RelTol": 1e-12},
        {"method": "imhof", "AbsTol": 1e-10, "RelTol": 1e-9},
    )
    for D, accuracy in (2, ray), (10, imhof), (50, imhof):
        pair = [pb.Gaussian.fit(rng.normal(size=(4 * D, D))) for _ in range(2)]
        yield case(
            f"exact two-class error, {D} features",
            2,
            pair,
            lambda *pair: pb.overall_risk(pb.BayesClassifier(pair)),
            {f"gx2 {accuracy['method']}": partial(gx2_error, **accuracy)},
        )
