import numpy as np
import pandas as pd
import pytest
from matplotlib.contour import ContourSet
from numpy.testing import assert_allclose
from scipy import stats

import polybayes as pb
from polybayes import plots

PLANE = pb.BayesClassifier([pb.Gaussian([3, 6], [0.5, 2]), pb.Gaussian([3, -2], 2)])


def drawn_boundary(ax):
    lines = [c for c in ax.collections if isinstance(c, ContourSet) and not c.filled]
    return np.vstack([path.vertices for c in lines for path in c.get_paths()])


def test_the_boundary_is_drawn_far_more_finely_than_its_grid():
    x1, x2 = drawn_boundary(plots.decision_regions(PLANE)).T
    assert_allclose(x2, 3.514213 - 1.125 * x1 + 0.1875 * x1**2, atol=1e-3)


def test_the_reject_zone_ends_where_a_posterior_reaches_its_level():
    ax = plots.decision_regions(PLANE.with_reject(0.1))
    assert_allclose(PLANE.posterior(drawn_boundary(ax)).max(axis=1), 0.9, atol=1e-3)
    assert "reject" in ax.get_legend_handles_labels()[1]


def test_ellipses_lie_at_their_distances():
    covariance = np.array([[4, 1.5], [1.5, 1]])
    points = plots.ellipses(pb.Gaussian([0, 0], covariance), [2]).lines[0].get_xydata()
    assert_allclose(np.vecdot(points @ np.linalg.inv(covariance), points), 4)


def test_the_shaded_area_is_the_error():
    ax = plots.error_regions(pb.BayesClassifier([pb.Gaussian(0, 1), pb.Gaussian(2, 1)]), (-6, 8))
    outlines = [path.vertices.T for area in ax.collections for path in area.get_paths()]
    shaded = sum(abs(np.trapezoid(y, x)) for x, y in outlines)
    assert shaded == pytest.approx(stats.norm.cdf(-1), abs=3e-3)


@pytest.mark.parametrize(
    "draw", [plots.densities, plots.posteriors, plots.likelihood_ratio, plots.error_regions]
)
def test_users_names_stay_text_and_gaps_in_support_are_skipped(draw):
    clf = pb.BayesClassifier(
        [stats.uniform(0, 2), stats.uniform(1, 3)], None, ["$\\a$", "_b"], ["$^$"]
    )
    ax = draw(clf)
    assert "<!-- $^$ -->" in plots.render(ax.figure, "svg").decode()
    assert len(ax.get_legend().texts) >= 2


def test_pandas_names_reach_the_axes():
    x, y = pd.Series([0, 1, 2], name="dose"), pd.Series([1, 0, 3], name="effect")
    ax = plots.fit(pb.fit_polynomial(x, y, 1), x, y)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("dose", "effect")
    frame = pd.concat([x, y], axis=1)
    ax = plots.decision_regions(pb.fit_nearest_mean(frame, list("aab"), "l1"), frame, list("aab"))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("dose", "effect")


@pytest.mark.parametrize("y", [np.zeros(12), np.arange(12.0), np.arange(12.0) % 5 * 1e20])
def test_error_curves_keep_the_best_point_in_view(y):
    curve = pb.degree_curve(np.append(np.arange(11), 1e4), y, 9, folds=4)
    ax = plots.error_curve(curve)
    plots.render(ax.figure)
    assert curve.test_mse[curve.best] <= ax.get_ylim()[1]


def test_scipys_newer_distributions_set_their_own_limits():
    ax = plots.densities(pb.BayesClassifier([stats.Uniform(a=0, b=2), stats.Uniform(a=1, b=4)]))
    low, high = ax.get_xlim()
    assert -1 < low < 0 < 4 < high < 5
