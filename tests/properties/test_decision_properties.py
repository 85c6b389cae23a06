"""Invariants of Bayes decisions. The other side of each comes from SciPy, in tame units."""

from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import special, stats

import polybayes as pb
from polybayes.classification import decision

seeds = st.integers(0, 2**32)


class World(NamedTuple):
    clf: pb.BayesClassifier
    X: np.ndarray
    log_joint: np.ndarray  # by SciPy, up to a constant
    rng: np.random.Generator


@st.composite
def worlds(draw, classes=None):
    """Random Gaussian classes whose features have units from 1e-8 to 1e8."""
    rng, D = np.random.default_rng(draw(seeds)), draw(st.integers(1, 5))
    K = classes or draw(st.integers(2, 5))
    units = 10.0 ** np.array(draw(st.lists(st.integers(-8, 8), min_size=D, max_size=D)))
    means, roots, priors = (
        rng.normal(size=(K, D)),
        rng.normal(size=(K, D, D + 2)),
        rng.dirichlet([1] * K),
    )
    covariances, X = roots @ roots.mT + 0.2 * np.eye(D), rng.normal(0, 2, (30, D))
    pairs = list(zip(means, covariances, strict=True))
    log_joint = np.transpose(
        [stats.multivariate_normal(m, c).logpdf(X) for m, c in pairs]
    ) + np.log(priors)
    gaussians = [pb.Gaussian(m * units, c * np.outer(units, units)) for m, c in pairs]
    return World(pb.BayesClassifier(gaussians, priors), X * units, log_joint, rng)


def discriminants_are_equivalent(world):
    expected = world.log_joint.argmax(axis=1)
    for kind in "posterior", "joint", "log":
        assert (world.clf.discriminants(world.X, kind).argmax(axis=1) == expected).all()
    explicit = [pb.discriminant(world.clf, k)(world.X) for k in world.clf.labels]
    assert_allclose(np.diff(explicit, axis=0).T, np.diff(world.log_joint), atol=1e-9)
    assert (world.clf.predict(world.X) == expected).all()


def posteriors_sum_to_one(world):
    assert_allclose(world.clf.posterior(world.X).sum(axis=1), 1, rtol=1e-14)
    # Each numerator comes from the densities and the evidence, without any normalising step.
    by_formula = world.clf.discriminants(world.X, "joint") / world.clf.evidence(world.X)[:, None]
    assert_allclose(by_formula, special.softmax(world.log_joint, axis=1), atol=1e-10)
    assert_allclose(np.exp(world.clf.log_posterior(world.X)), by_formula, atol=1e-10)


def zero_one_risk_is_one_minus_the_posterior(world):
    assert_allclose(
        world.clf.risk(world.X), 1 - special.softmax(world.log_joint, axis=1), atol=1e-10
    )


LOG_JOINT = decision._log_joint
FAULTS = {
    discriminants_are_equivalent: (
        "_log_joint",
        lambda scores, priors: LOG_JOINT(scores, 0 * priors),
    ),
    posteriors_sum_to_one: ("posteriors", lambda *terms: np.exp(LOG_JOINT(*terms))),
    zero_one_risk_is_one_minus_the_posterior: ("risks", lambda posterior, loss: posterior),
}


@pytest.mark.parametrize("invariant", FAULTS)
def test_the_named_invariants(invariant):
    given(worlds())(invariant)()


@pytest.mark.parametrize("invariant", FAULTS)
def test_a_planted_fault_breaks_each(invariant, monkeypatch):
    monkeypatch.setattr(decision, *FAULTS[invariant])
    quick = settings(phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError):
        quick(given(worlds())(invariant))()


def sensible_loss(rng):
    right = rng.uniform(-1, 1, (2, 1))
    return right + (1 - np.eye(2)) * rng.lognormal(0, 1.5, (2, 1))


@given(worlds(classes=2))
def test_the_likelihood_ratio_rule_has_least_risk(world):
    table = sensible_loss(world.rng)
    clf = world.clf.with_loss(pb.Loss.by_truth(table))
    expected = (special.softmax(world.log_joint, axis=1) @ table).argmin(axis=1)
    assert ((clf.likelihood_ratio(world.X) < clf.threshold) == expected).all()
    assert ((pb.boundary(clf)(world.X) < 0) == expected).all()
    assert (clf.predict(world.X) == expected).all()


@given(seeds, st.integers(1, 5), st.integers(2, 5))
def test_shared_spherical_with_equal_priors_is_nearest_mean(seed, D, K):
    rng = np.random.default_rng(seed)
    y = np.append(np.arange(K), rng.integers(0, K, 40))
    X = rng.normal(size=(len(y), D)) * rng.lognormal(size=D)
    distances = [np.linalg.norm(X - X[y == k].mean(axis=0), axis=1) for k in range(K)]
    spherical = pb.fit_gaussian_classifier(X, y, "spherical", shared=True, priors=[1 / K] * K)
    for clf in spherical, pb.fit_nearest_mean(X, y):
        assert (clf.predict(X) == np.argmin(distances, axis=0)).all()


@given(worlds(classes=2))
def test_no_rule_beats_the_bayes_risk(world):
    table = world.rng.uniform(0, 3, (2, 3))
    bayes = world.clf.with_loss(pb.Loss.by_truth(table))
    other = bayes.with_priors(world.rng.dirichlet([1, 1]))
    other = other.with_loss(pb.Loss.by_truth(table + world.rng.normal(0, 0.3, (2, 3))))
    rival = bayes.priors @ (pb.action_table(other).probabilities * table).sum(axis=1)
    assert pb.overall_risk(bayes) <= rival + 1e-12


@given(worlds(classes=2))
def test_the_minimax_risk_is_flat_and_least(world):
    clf = world.clf.with_loss(pb.Loss.by_truth(sensible_loss(world.rng)))
    rule = pb.minimax(clf)
    curve = pb.prior_curve(rule, points=7)
    assert curve.bayes_risk.max() <= pb.overall_risk(rule) + 1e-9
    assert curve.rule_risk.max() <= pb.overall_risk(rule) + 1e-9
    assume(rule.priors.min() > 0)
    assert np.ptp(curve.rule_risk) < 1e-9


@given(worlds(classes=2))
def test_the_bounds_lie_above_the_bayes_error(world):
    chernoff = pb.chernoff_bound(world.clf)
    assert pb.overall_risk(world.clf) - 1e-12 <= chernoff <= pb.bhattacharyya_bound(world.clf)


@given(seeds, st.integers(1, 4), st.sampled_from(["full", "diagonal", "spherical"]))
def test_the_mle_maximises_the_likelihood(seed, D, form):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(20, D)) @ (rng.normal(size=(D, D)) + 4 * np.eye(D))
    best, nudge = pb.Gaussian.fit(X, form), rng.normal(0, 0.01, (D, D))
    stretch = (
        np.eye(D)
        + {"full": nudge, "diagonal": nudge * np.eye(D), "spherical": nudge[0, 0] * np.eye(D)}[form]
    )
    for mean, covariance in (
        (best.mean + nudge[0], best.covariance),
        (best.mean, stretch @ best.covariance @ stretch.T),
    ):
        assert stats.multivariate_normal(mean, covariance).logpdf(X).sum() < best.log_pdf(X).sum()


@pytest.mark.filterwarnings("ignore::polybayes.PolybayesWarning")
@given(
    seeds,
    st.integers(1, 6),
    st.sampled_from(["full", "diagonal", "spherical"]),
    st.booleans(),
    st.integers(1, 12),
)
def test_posteriors_survive_a_change_of_units(seed, D, form, shared, per_class):
    rng = np.random.default_rng(seed)
    X, y, queries = (
        rng.normal(size=(3 * per_class, D)),
        np.arange(3 * per_class) % 3,
        rng.normal(size=(9, D)),
    )
    units = 10.0 ** rng.uniform(-12, 12, 1 if form == "spherical" else D)
    plain = pb.fit_gaussian_classifier(X, y, form, shared).posterior(queries)
    scaled = pb.fit_gaussian_classifier(X * units, y, form, shared).posterior(queries * units)
    assert_allclose(scaled, plain, atol=1e-7)


@given(worlds(), st.data())
def test_no_finite_input_gives_a_nan_posterior(world, data):
    D = world.clf.dimension
    x = data.draw(
        st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=D, max_size=D)
    )
    y = np.arange(30) % 3
    fits = [
        pb.fit_gaussian_classifier(world.X, y, form, shared)
        for form in ("full", "diagonal")
        for shared in (False, True)
    ]
    for clf in world.clf, *fits, pb.fit_logistic(world.X, y == 0, ridge=1):
        assert_allclose(clf.posterior([x]).sum(), 1)
        assert not np.isnan(clf.log_posterior([x])).any()
