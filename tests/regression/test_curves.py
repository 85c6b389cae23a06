import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

import polybayes as pb
from exact import ExactPolynomial

RNG = np.random.default_rng(0)
x = RNG.uniform(-1, 1, 47)
y = np.sin(3 * x) + RNG.normal(0, 0.2, 47)
LAMBDAS = [1e-3, 0.5, 40]


def test_folds_match_a_loop_over_polyfit():
    fold = np.arange(47) % 5
    squares = np.empty((7, 47))
    for degree, k in np.ndindex(7, 5):
        model = np.polyfit(x[fold != k], y[fold != k], degree)
        squares[degree, fold == k] = (np.polyval(model, x[fold == k]) - y[fold == k]) ** 2
    by_fold = np.array([squares[:, fold == k].mean(axis=1) for k in range(5)])
    error, mse = by_fold.std(axis=0, ddof=1) / np.sqrt(5), squares.mean(axis=1)
    curve = pb.degree_curve(x, y, 6, folds=fold)
    assert_allclose(curve.test_mse, mse)
    assert_allclose(curve.standard_error, error)
    assert curve.best == mse.argmin()
    assert curve.simplest == np.flatnonzero(mse <= mse.min() + error[mse.argmin()])[0]
    assert_allclose(curve.to_frame().test_risk, mse / 2)


@pytest.mark.parametrize("how", [{"folds": 5}, {"holdout": 0.3}, {"folds": 5, "repeats": 3}])
def test_a_seed_repeats_its_split(how):
    first, again, other = (pb.degree_curve(x, y, 5, rng=seed, **how).test_mse for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_repeats_average_fresh_splits():
    rng = np.random.default_rng(3)
    singles = [pb.degree_curve(x, y, 5, folds=4, rng=rng).test_mse for _ in range(3)]
    assert_allclose(
        pb.degree_curve(x, y, 5, folds=4, repeats=3, rng=3).test_mse, np.mean(singles, 0)
    )


def test_leave_one_out_with_an_outlier_matches_exact_refits():
    far, t = np.append(x[:19], 100), y[:20]
    refits = [ExactPolynomial(np.delete(far, i), np.delete(t, i), 9) for i in range(20)]
    expected = [
        np.mean([f.mse(far[[i]], t[[i]], m) for i, f in enumerate(refits)]) for m in range(10)
    ]
    assert_allclose(pb.degree_curve(far, t, 9, folds=20).test_mse, expected, rtol=1e-9)


def test_an_overflowing_degree_spoils_no_other():
    curve = pb.degree_curve(x, y, 40, test=([1e12], [0]))
    assert curve.test_mse[1] == pytest.approx(np.polyval(np.polyfit(x, y, 1), 1e12) ** 2)
    assert curve.test_mse[40] == np.inf


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(60, 5), (10, 25), (3000, 30)])
def test_ridge_matches_scikit_learn(intercept, shape):
    rng = np.random.default_rng(1)
    X, T = rng.normal(1, 1, (2, *shape))
    t = X[:, 0] + rng.normal(3, 1, len(X))
    curve = pb.ridge_curve(X, t, LAMBDAS, (T, t), intercept=intercept)
    for i, ridge in enumerate(LAMBDAS):
        peer = Ridge(ridge, fit_intercept=intercept).fit(X, t)
        fit = pb.fit_ridge(X, t, ridge, intercept)
        assert_allclose(
            [fit.intercept, *fit.coefficients], [peer.intercept_, *peer.coef_], atol=1e-9
        )
        assert curve.test_mse[i] == pytest.approx(np.mean((peer.predict(T) - t) ** 2))
        assert curve.train_mse[i] == pytest.approx(np.mean((peer.predict(X) - t) ** 2))
    peer = RidgeCV(LAMBDAS, fit_intercept=intercept, store_cv_results=True).fit(X, t)
    left_out = pb.ridge_curve(X, t, LAMBDAS, intercept=intercept, folds=len(X))
    assert_allclose(left_out.test_mse, peer.cv_results_.mean(axis=0), rtol=1e-7)


@pytest.mark.parametrize("ridge", [0, 1e-20, 1e-3, 1e9])
@pytest.mark.parametrize("unit", [1e-4, 1e4])
def test_ridge_on_columns_of_very_different_size(ridge, unit):
    raw = np.round(x * 64) * 2.0 ** np.round(np.log2(unit))  # so that its powers are exact
    fit = pb.fit_ridge(np.vander(raw, 7, increasing=True), y, ridge, intercept=False)
    assert_allclose(fit.coefficients, ExactPolynomial(raw, y, 6, ridge).coefficients(), rtol=1e-9)


@pytest.mark.parametrize("scales", [[1, 1, 1, 1], [1, 1e4, 1, 1]])
def test_dependent_columns_get_the_smallest_weights(scales):
    X = np.column_stack([x, x**2, 2 * x, np.full(47, 0.1)]) * scales
    with pytest.warns(pb.PolybayesWarning, match="2 of the 4"):
        fit = pb.fit_ridge(X, y)
    expected = np.linalg.pinv(X[:, :3] - X[:, :3].mean(axis=0), rtol=1e-12) @ y
    assert_allclose(fit.coefficients, [*expected, 0], atol=1e-9)


def test_polynomial_ridge_curve_equals_separate_fits():
    lambdas = [0, 1e-6, 2]
    curve = pb.ridge_curve(x[:15], y[:15], lambdas, degree=6, folds=15)
    for mse, ridge in zip(curve.test_mse, lambdas, strict=True):
        fits = [
            ExactPolynomial(np.delete(x[:15], i), np.delete(y[:15], i), 6, ridge) for i in range(15)
        ]
        assert mse == pytest.approx(np.mean([f.mse(x[[i]], y[[i]]) for i, f in enumerate(fits)]))


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("spread", [0, 4])
def test_leave_one_out_with_more_columns_than_rows(intercept, spread):
    X = np.random.default_rng(2).normal(size=(9, 20)) * np.logspace(0, spread, 20)
    expected = []
    for i in range(9):
        A, b = np.delete(X, i, axis=0), np.delete(y[:9], i)
        centre, level = intercept * A.mean(axis=0), intercept * b.mean()
        expected.append((X[i] - centre) @ np.linalg.pinv(A - centre, 1e-12) @ (b - level) + level)
    curve = pb.ridge_curve(X, y[:9], [0, 1e-12], intercept=intercept, folds=9)
    assert_allclose(curve.test_mse, np.mean((expected - y[:9]) ** 2))


@pytest.mark.parametrize("unit", [1e-170, 1e100])
def test_errors_that_floats_cannot_compare_are_refused(unit):
    with pytest.raises(ValueError, match="rescale y"):
        pb.degree_curve(x, y * unit, 4)


def test_test_columns_are_matched_by_name():
    frame = pd.DataFrame({"a": x, "b": x**3})
    curve = pb.ridge_curve(frame, y, LAMBDAS, (frame[["b", "a"]], y))
    assert_allclose(curve.test_mse, curve.train_mse)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 1}, "at least 2"),
        ({"folds": 48}, "only 47 rows"),
        ({"folds": [0, 1]}, "lengths must match"),
        ({"folds": 5, "holdout": 0.2}, "only one of"),
        ({"holdout": 0.001}, "no test rows"),
        ({"test": x}, "must be a pair"),
        ({"test": ([1, 2], [1])}, "test x has 2 rows"),
        ({"holdout": 0.5, "repeats": 2}, "repeats needs folds"),
    ],
)
def test_bad_validation_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        pb.degree_curve(x, y, 3, **options)
