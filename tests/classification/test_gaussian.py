import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.decomposition import PCA

import polybayes as pb

RNG = np.random.default_rng(0)
X = RNG.normal(size=(9000, 7)) @ RNG.normal(size=(7, 7)) + 5
SIGMA = np.array([[4, 1.5], [1.5, 1]])


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("form", ["full", "diagonal", "spherical"])
def test_estimates_and_densities_match_numpy_and_scipy(form, ddof):
    full = np.cov(X.T, ddof=ddof)
    expected = {
        "full": full,
        "diagonal": full * np.eye(7),
        "spherical": full.trace() / 7 * np.eye(7),
    }[form]
    g, peer = pb.Gaussian.fit(X, form, ddof), stats.multivariate_normal(X.mean(axis=0), expected)
    assert_allclose(g.covariance, expected)
    assert_allclose(g.log_pdf(X), peer.logpdf(X))
    assert_allclose(g.mahalanobis(X) ** 2, 2 * (peer.logpdf(peer.mean) - peer.logpdf(X)))
    assert g.entropy == pytest.approx(peer.entropy())
    assert_allclose(pb.Gaussian.fit(X + 1e9, form, ddof).covariance, expected, atol=1e-6)


def test_a_badly_scaled_covariance_is_not_singular():
    assert pb.Gaussian([0, 0], np.diag([1e-6, 1e6])).log_pdf([0, 0]) == pytest.approx(-1.8378770664)


@pytest.mark.parametrize("dtype", [np.float32, np.uint8, bool])
def test_narrow_types_are_computed_in_double(dtype):
    narrow = (RNG.integers(0, 2, (50, 3)) * 200).astype(dtype)
    assert_allclose(
        pb.Gaussian.fit(narrow).covariance, np.cov(narrow.astype(float).T, ddof=0), rtol=1e-12
    )


def test_samples_have_the_right_moments_and_repeat():
    draws = pb.Gaussian([1, -2], SIGMA).sample(200_000, rng=1)
    assert_allclose(draws.mean(axis=0), [1, -2], atol=0.02)
    assert_allclose(np.cov(draws.T), SIGMA, atol=0.04)
    assert (pb.Gaussian([1, -2], SIGMA).sample(5, rng=1) == draws[:5]).all()


def test_principal_components_match_scikit_learn():
    ours, peer = pb.principal_components(X, 3, ddof=1), PCA(3).fit(X)
    assert_allclose(ours.variances, peer.explained_variance_)
    assert_allclose(ours.explained, peer.explained_variance_ratio_)
    assert_allclose(ours.project(X), peer.transform(X), atol=1e-9)
    assert_allclose(
        ours.reconstruct(ours.project(X)), peer.inverse_transform(peer.transform(X)), atol=1e-9
    )
    assert_allclose(pb.Gaussian([0, 0], [4, 9]).principal_axes().lengths, [3, 2])


def test_the_conjugate_update_adds_precisions():
    points, prior = X[:6, :2], pb.Gaussian([1, 0], [[2, -1], [-1, 3]])
    precision = np.linalg.inv(prior.covariance) + 6 * np.linalg.inv(SIGMA)
    pull = np.linalg.solve(prior.covariance, prior.mean) + np.linalg.solve(
        SIGMA, points.sum(axis=0)
    )
    posterior = prior.update_mean(points, SIGMA)
    assert_allclose(posterior.covariance, np.linalg.inv(precision))
    assert_allclose(posterior.mean, np.linalg.solve(precision, pull))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: pb.Gaussian([0, 0], [[1, 0.5], [0.2, 1]]), "not symmetric"),
        (lambda: pb.Gaussian([0, 0], [[1e-20, 5e-21], [2e-21, 1e-20]]), "not symmetric"),
        (lambda: pb.Gaussian([0, 0], [[1, 2], [2, 1]]), "not positive definite"),
        (lambda: pb.Gaussian([0, 0], [[1, 1], [1, 1]]), "not positive definite"),
        (lambda: pb.Gaussian(0, -1), "not positive definite"),
        (lambda: pb.Gaussian([0, 0], np.eye(3)), "mean has 2 entries"),
        (lambda: pb.Gaussian([0, 0], 1).log_pdf(np.ones((4, 3))), "rows of 2 feature"),
        (lambda: pb.Gaussian([0, 0], SIGMA).log_pdf([[0, 0], [1, np.nan]]), "NaN at row 1"),
        (lambda: pb.Gaussian(0, 1).pdf([-np.inf]), "infinite at row 0"),
        (lambda: pb.Gaussian.fit(X[:7]), "singular"),
        (lambda: pb.Gaussian.fit(X, "round"), "'full', 'diagonal', 'spherical'"),
        (lambda: pb.Gaussian.fit(X * 1e-170), "rescale"),
        (lambda: pb.Gaussian.fit(X * 1e170), "rescale"),
        (lambda: pb.Gaussian.fit(np.zeros((2, 100_000))), "above the limit of 5,000"),
    ],
)
def test_bad_input_names_its_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()
