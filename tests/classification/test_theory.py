import warnings

import gx2
import mpmath as mp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, optimize, stats

import polybayes as pb

G, Phi = pb.Gaussian, stats.norm.cdf
PAIR = pb.BayesClassifier([G(0, 1), G(2, 1)])


def table_on_a_line(means, sigmas, priors, loss):
    """P(action | class) from SciPy's densities, with edges found on a grid, then by bisection."""

    def action(x):
        return ((stats.norm.pdf(np.reshape(x, (-1, 1)), means, sigmas) * priors) @ loss).argmin(
            axis=1
        )

    grid = np.linspace(-25, 25, 200_001)
    chosen = action(grid)
    changes = np.flatnonzero(np.diff(chosen))
    edges = [
        optimize.bisect(lambda x, i=i: (action(x)[0] == chosen[i]) - 0.5, *grid[i : i + 2])
        for i in changes
    ]
    masses = np.diff(Phi(np.r_[-np.inf, edges, np.inf][:, None], means, sigmas), axis=0)
    return masses.T @ np.eye(loss.shape[1])[chosen[np.r_[0, changes + 1]]]


@pytest.mark.parametrize("seed", range(16))
def test_any_classes_on_a_line_under_any_loss(seed):
    rng, K = np.random.default_rng(seed), 2 + seed % 4
    means, sigmas, priors = rng.normal(0, 2, K), rng.uniform(0.3, 2, K), rng.dirichlet([3] * K)
    table = rng.uniform(0.5, 2, (K, K + 1)) * (1 - np.eye(K, K + 1))
    clf = pb.BayesClassifier(map(G, means, sigmas**2, strict=True), priors)
    result = pb.action_table(clf.with_loss(pb.Loss.by_truth(table)).with_reject(0.35))
    table = np.column_stack([table, np.full(K, 0.35)])
    expected = table_on_a_line(means, sigmas, priors, table)
    assert result.exact
    assert_allclose(result.probabilities, expected, rtol=0, atol=1e-10)
    assert result.risk == pytest.approx(priors @ (expected * table).sum(axis=1), abs=1e-10)


@pytest.mark.parametrize("half_width", [1e-2, 1e-4])
@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_region_narrower_than_any_grid_is_found(half_width, offset):
    odds = np.exp(3 / 8 * half_width**2) / 2  # at which N(0, 1) beats N(0, 4) on just that width
    gaussians = [G(offset + 0.25, 1), G(offset + 0.25, 4), G(offset + 90.03, 1.1)]
    clf = pb.BayesClassifier(gaussians, np.array([odds, 1, 1]) / (2 + odds))
    assert pb.action_table(clf).probabilities[0, 0] == pytest.approx(
        2 * Phi(half_width) - 1, abs=1e-9
    )
    assert_allclose(
        np.subtract(pb.decision_intervals(clf)[0], offset + 0.25),
        [[-half_width, half_width]],
        atol=1e-6,
    )


def test_intervals_may_be_empty_or_far_out():
    assert pb.decision_intervals(pb.BayesClassifier([G(0, 1), G(0, 4)], [0.1, 0.9])) == {
        0: [],
        1: [(-np.inf, np.inf)],
    }
    regions = pb.decision_intervals(pb.BayesClassifier([G(0, 1), G(1, 1.001)]))
    roots = np.roots([1 / 1.001 - 1, -2 / 1.001, 1 / 1.001 + np.log(1.001)])
    assert_allclose(regions[0], [sorted(roots)], rtol=1e-9)


@pytest.mark.parametrize(("D", "seed"), [(2, 0), (2, 1), (12, 0), (30, 0)])
def test_two_classes_match_gx2(D, seed):
    rng = np.random.default_rng(seed)
    means, roots = rng.normal(size=(2, D)), rng.normal(size=(2, D, D + 2))
    covariances = roots @ roots.mT
    clf = pb.BayesClassifier(map(G, means, covariances, strict=True), [0.3, 0.7])
    P = np.linalg.inv(covariances)
    constant = np.diff(
        [m @ p @ m + np.linalg.slogdet(c)[1] for m, p, c in zip(means, P, covariances, strict=True)]
    )
    ratio = {
        "q2": (P[1] - P[0]) / 2,
        "q1": P[0] @ means[0] - P[1] @ means[1],
        "q0": constant[0] / 2,
    }
    method = "ray" if D == 2 else "imhof"  # "ray" is for few dimensions, "imhof" for many
    table = pb.action_table(clf.with_reject(0.2)).probabilities
    for k in range(2):
        law = gx2.norm_quad_to_gx2_params(means[k], covariances[k], ratio)
        with warnings.catch_warnings(action="ignore"):
            low, high = (
                gx2.cdf(level, *law, method=method, AbsTol=1e-13, RelTol=1e-12)
                for level in np.log(7 / 3 * np.array([1 / 4, 4]))
            )
        assert_allclose(table[k], [1 - high, low, high - low], rtol=0, atol=1e-9)


@pytest.mark.parametrize("D", [2, 3, 10, 200])
@pytest.mark.parametrize("ratio", [1.0001, 1.5, 1e6])
def test_nested_spheres_match_the_noncentral_chi_square(D, ratio):
    shift = np.eye(D)[0] * (ratio - 1)
    clf = pb.BayesClassifier([G(np.zeros(D), 1), G(shift, ratio)])
    radius2 = ratio + D * np.log(ratio) * ratio / (ratio - 1)  # of a ball about -e1
    expected = stats.ncx2.sf(radius2, D, 1) + stats.ncx2.cdf(radius2 / ratio, D, ratio)
    assert pb.overall_risk(clf) == pytest.approx(expected / 2, abs=1e-11)


def test_a_saddle_shaped_boundary_matches_quadrature():
    # The log ratio is 3/8 (x^2 + y^2 - 4 z^2) - ln 2, which given z is a chi-square.
    clf = pb.BayesClassifier([G([0, 0, 0], [4, 4, 1 / 4]), G([0, 0, 0], [1, 1, 1])])

    def first_wins(z, xy_variance, z_sigma):
        return stats.norm.pdf(z, 0, z_sigma) * stats.chi2.sf(
            (4 * z**2 + 8 / 3 * np.log(2)) / xy_variance, 2
        )

    expected = [
        integrate.quad(first_wins, -9, 9, shape, epsabs=1e-13)[0] for shape in ((4, 0.5), (1, 1))
    ]
    assert_allclose(pb.action_table(clf).probabilities[:, 0], expected, rtol=1e-11)


def test_features_with_wildly_different_spreads_in_the_two_classes():
    stretch = np.array([[1e9, 0], [0, 1e-9]])
    clf = pb.BayesClassifier([G([0, 0], np.eye(2)), G([0, 0], stretch**2)])
    assert pb.overall_risk(clf) == pytest.approx(2 / np.pi * np.arctan(1e-9), rel=1e-6)


@pytest.mark.parametrize("gap", [0, 1e-12, 2, 30, 1e6])
def test_tiny_errors_keep_their_digits(gap):
    clf = pb.BayesClassifier([G([0, 0], 1), G([gap, 0], 1)])
    assert pb.overall_risk(clf) == pytest.approx(float(mp.ncdf(-gap / 2)), rel=1e-10, abs=0)


def test_sampling_reports_an_honest_standard_error():
    flat = pb.action_table(pb.BayesClassifier([G(m, 1) for m in (0, 1, 3)]))
    clf = pb.BayesClassifier([G([m, m], 2) for m in (0, 1, 3)])
    sampled = pb.action_table(clf)
    assert not sampled.exact
    assert (
        abs(sampled.probabilities - flat.probabilities) <= 5 * sampled.standard_error + 1e-6
    ).all()
    assert 0 < sampled.risk_standard_error < 1e-4
    assert pb.overall_risk(clf) == sampled.risk != pb.overall_risk(clf, rng=1)
    cauchy = pb.BayesClassifier([stats.cauchy(0), stats.cauchy(2)], [0.6, 0.4])
    assert pb.overall_risk(pb.minimax(cauchy)) == pytest.approx(0.25, abs=1e-4)


def test_minimax():
    assert pb.overall_risk(pb.minimax(PAIR.with_priors([0.9, 0.1]))) == pytest.approx(Phi(-1))
    edge = optimize.brentq(lambda t: 1000 * Phi(-t) - Phi(t - 2), -9, 9)
    rule = pb.minimax(PAIR.with_loss(pb.Loss.by_truth([[0, 1000], [1, 0]])))
    assert pb.decision_intervals(rule)[0][0][1] == pytest.approx(edge, abs=1e-9)
    for table, priors in ([[5, 6], [1, 0]], [1, 0]), ([[0, 1], [6, 5]], [0, 1]):
        rule = pb.minimax(PAIR.with_loss(pb.Loss.by_truth(table)))
        assert (rule.priors.tolist(), pb.overall_risk(rule)) == (priors, 5)
    indifferent = pb.minimax(PAIR.with_loss(pb.Loss.by_truth([[5, 5], [9, 0]])))
    assert pb.prior_curve(indifferent, 2).rule_risk.max() == pytest.approx(5)
    assert_allclose(pb.minimax(pb.BayesClassifier([G(0, 1), G(500, 1)])).priors, 0.5)


def test_densities_that_do_not_overlap_everywhere():
    clf = pb.BayesClassifier([stats.uniform(0, 2), stats.uniform(1, 2)])
    assert_allclose(pb.prior_curve(clf, 5).bayes_risk, [0, 1 / 8, 1 / 4, 1 / 8, 0], atol=1e-4)
    assert pb.roc_curve(clf).area == pytest.approx(7 / 8, abs=1e-4)
    assert pb.overall_risk(pb.minimax(pb.BayesClassifier([stats.uniform(), stats.uniform(2)]))) == 0


def test_minimax_warns_where_only_a_random_rule_is_flat():
    with pytest.warns(pb.PolybayesWarning, match="randomised"):
        pb.minimax(pb.BayesClassifier([stats.bernoulli(0.1), stats.bernoulli(0.6)]))


@pytest.mark.parametrize("gap", [2, 100])
@pytest.mark.parametrize("alpha", [1e-9, 0.05, 0.7])
def test_neyman_pearson(gap, alpha):
    rule = pb.neyman_pearson(pb.BayesClassifier([G(0, 1), G(gap, 1)]), alpha)
    assert pb.decision_intervals(rule)[1][0][0] == pytest.approx(stats.norm.isf(alpha), abs=1e-8)


def test_roc_and_reject_curves():
    roc = pb.roc_curve(PAIR, 60)
    assert_allclose(roc.detection, Phi(stats.norm.ppf(roc.false_alarm) + 2), atol=1e-10)
    assert roc.area == pytest.approx(Phi(np.sqrt(2)), abs=1e-3)
    curve = pb.reject_curve(PAIR, 5)
    reach = np.log(1 / curve.cost - 1) / 2
    assert_allclose(curve.error, Phi(-1 - reach), atol=1e-12)
    assert_allclose(curve.rejected, Phi(reach - 1) - Phi(-1 - reach), atol=1e-12)


def test_chernoff_matches_quadrature():
    def bound(beta):
        return integrate.quad(
            lambda x: (
                (0.6 * stats.norm.pdf(x)) ** (1 - beta) * (0.4 * stats.norm.pdf(x, 2, 3)) ** beta
            ),
            -30,
            30,
        )[0]

    clf = pb.BayesClassifier([G(0, 1), G(2, 9)], [0.6, 0.4])
    assert pb.bhattacharyya_bound(clf) == pytest.approx(bound(0.5))
    assert pb.chernoff_bound(clf) == pytest.approx(
        optimize.minimize_scalar(bound, bounds=(0, 1)).fun
    )


def test_a_boundary_far_from_the_origin():
    g = pb.boundary(pb.BayesClassifier([G(1e9, 3), G(1e9 + 2, 3)]))
    assert g.is_linear
    assert -g.w0 / g.w[0] == pytest.approx(1e9 + 1, abs=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pb.minimax(pb.BayesClassifier([G(0, 1), G(0, 1)])), "identical"),
        (lambda: pb.minimax(pb.BayesClassifier([stats.expon(), stats.expon()])), "identical"),
        (lambda: pb.minimax(pb.BayesClassifier([G(m, 1) for m in range(3)])), "two classes"),
        (lambda: pb.overall_risk(pb.fit_logistic([0, 1], [0, 1], ridge=1)), "needs a model"),
        (lambda: pb.minimax(pb.fit_text_classifier(["a", "b"], [0, 1])), "needs a model"),
        (lambda: pb.boundary(pb.BayesClassifier([stats.expon(), G(0, 1)])), "all Gaussian"),
        (
            lambda: PAIR.with_loss(pb.Loss.by_truth([[1, 0], [0, 1]])).threshold,
            "more than the right",
        ),
    ],
)
def test_what_a_model_cannot_define_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
