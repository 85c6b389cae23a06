import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import polybayes as pb
from exact import ExactPolynomial

YEARS = np.arange(2000, 2021)
STEPS = np.arange(60)
RNG = np.random.default_rng(0)
SPREADS = {
    "uniform": RNG.uniform(-50, 50, 120),
    "outlier": np.append(RNG.uniform(size=119), 100),
    "outliers on both sides": np.r_[-1e6, RNG.uniform(size=117), 300, 1e4],
    "timestamps": 1.7e9 + RNG.uniform(0, 1e4, 120),
    "log-normal": RNG.lognormal(0, 2, 120),
    "clusters": RNG.choice([0, 1, 1e3], 120) + RNG.normal(0, 1e-4, 120),
    "tiny": RNG.normal(0, 1e-9, 120),
}


def targets(x):
    rank = np.argsort(np.argsort(x)) / len(x)
    return 2 + np.sin(6 * rank) + np.random.default_rng(1).normal(0, 0.1, len(x))


@pytest.mark.parametrize(
    ("x", "y", "degree", "mse"),
    [
        (YEARS, (YEARS - 2010) ** 2, 2, 0),
        (YEARS, (YEARS - 2010) ** 3, 3, 0),
        (YEARS.astype(np.float32), (YEARS - 2010) ** 3, 3, 0),
        (YEARS.astype(np.int16), (YEARS - 2010) ** 3, 7, 0),
        (1.7e9 + np.arange(10), np.arange(1, 20, 2), 1, 0),
        (np.arange(1, 21), 7 * np.arange(1, 21) % 11, 10, 6.128160),
        (np.arange(1, 21), 7 * np.arange(1, 21) % 11, 15, 3.630849),
        (STEPS, 7 * STEPS**2 % 13, 50, 2.55756367),
        (np.append(STEPS[:-1], 1000), 7 * STEPS**2 % 13, 12, 9.02737662),
        (np.arange(4), 2 * np.arange(4)[:, None] + 1, 1, 0),
    ],
)
def test_known_training_errors(x, y, degree, mse):
    fit = pb.fit_polynomial(x, y, degree)
    expected = pytest.approx(mse, rel=2e-7, abs=1e-20)
    assert fit.train_mse == expected
    assert fit.mse(x, y) == expected
    assert pb.degree_curve(x, y, degree, test=(x, y)).train_mse[-1] == expected


@pytest.mark.parametrize("name", SPREADS)
def test_curves_and_predictions_match_high_precision(name):
    x, y = SPREADS[name], targets(SPREADS[name])
    between = np.convolve(np.sort(x), [0.5, 0.5], "valid")
    exact = ExactPolynomial(x, y, 24, digits=700)
    curve = pb.degree_curve(x, y, 24, test=(between, y[1:]))
    for degree in 0, 1, 9, 24:
        assert curve.train_mse[degree] == pytest.approx(exact.mse(x, y, degree), rel=1e-10)
        assert curve.test_mse[degree] == pytest.approx(exact.mse(between, y[1:], degree), rel=1e-9)
        fit = pb.fit_polynomial(x, y, degree)
        assert_allclose(fit.predict(x), exact.predict(x, degree), rtol=1e-9)
        assert_allclose(fit.predict(between), exact.predict(between, degree), rtol=1e-9)


@pytest.mark.parametrize("name", SPREADS)
@pytest.mark.parametrize("ridge", [1e-8, 1.0])
def test_ridge_matches_high_precision_at_any_offset(name, ridge):
    x, y = SPREADS[name], targets(SPREADS[name])
    fit, exact = pb.fit_polynomial(x, y, 12, ridge), ExactPolynomial(x, y, 12, ridge, digits=600)
    assert_allclose(fit.predict(x), exact.predict(x), rtol=1e-9)
    assert fit.train_mse == pytest.approx(exact.mse(x, y), rel=1e-9)
    expected = exact.coefficients()
    assert_allclose(fit.coefficients, expected, atol=1e-9 * abs(expected).max())


@pytest.mark.parametrize("kind", ["sorted heavy tail", "rare values", "hidden cluster"])
def test_long_inputs_whose_sample_misses_what_matters(kind):
    rng = np.random.default_rng(2)
    x = np.sort(rng.lognormal(0, 4, 9000)) if kind == "sorted heavy tail" else np.arange(9000) % 3.0
    if kind == "rare values":
        x[1:27:4] = rng.uniform(0, 2, 7)
    elif kind == "hidden cluster":
        x += rng.normal(0, 1e-6, 9000)
        x[1:13:4] = 0.3, 0.5, 1.5
    y = rng.normal(5, 1, 9000)
    exact = ExactPolynomial(x, y, 8, digits=200)
    queries = np.r_[x[:30], x[-30:]]
    assert_allclose(pb.fit_polynomial(x, y, 8).predict(queries), exact.predict(queries), rtol=1e-9)
    curve = pb.degree_curve(x, y, 8, test=(queries, np.zeros(60)))
    assert_allclose(
        curve.test_mse, [exact.mse(queries, np.zeros(60), m) for m in range(9)], rtol=1e-9
    )


def test_zero_targets_keep_every_coefficient():
    assert pb.fit_polynomial([1, 2, 3], [0, 0, 0], 2).coefficients.tolist() == [0, 0, 0]


def test_too_few_points_give_the_lowest_degree_through_them():
    with pytest.warns(pb.PolybayesWarning, match="2 distinct") as caught:
        fit = pb.fit_polynomial([1, 2], [1, 3], 2)
    assert_allclose(fit.coefficients, [-1, 2, 0], atol=1e-14)
    assert caught[0].filename == __file__


def test_ridge_determines_more_terms_than_there_are_points():
    x, y, grid = [1, 2, 2, 4], [1, 3, 2, 0], np.linspace(0, 5, 7)
    expected = ExactPolynomial(x, y, 8, 0.01).predict(grid)
    assert_allclose(pb.fit_polynomial(x, y, 8, 0.01).predict(grid), expected, rtol=1e-9)


def test_a_large_offset_in_y_costs_no_digits():
    x, y = STEPS, 1e12 + 7 * STEPS**2 % 13
    assert pb.fit_polynomial(x, y, 50).train_mse == pytest.approx(2.55756367)


def test_dates_are_days_whatever_their_resolution():
    days = pd.Series(pd.date_range("2020-01-01", periods=5), name="day")
    fit = pb.fit_polynomial(days, [0, 2, 4, 6, 8], 1)
    assert fit.predict(np.array(["2020-01-11"], dtype="datetime64[D]")) == pytest.approx(20)


def test_the_printed_equation_has_the_digits_that_it_needs():
    years = pd.Series(YEARS, name="year")
    fit = pb.fit_polynomial(years, np.sin(YEARS / 3), 3)
    formula = str(fit).removeprefix("y = ").replace(" year", "*year").replace("^", "**")
    assert eval(formula, {"year": 2005}) == pytest.approx(fit.predict(2005), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2, 3], [1, np.nan, 3], 1), "y is NaN at row 1"),
        (([1, np.inf], [1, 2], 1), "x is infinite at row 1"),
        (([1, 2, 3], [1, 2, 3], 1.9), "degree must be a whole number"),
        (([1, 2, 3], [1, 2], 1), "x has 3 rows but y has 2"),
        (([], [], 1), "x has no rows"),
        (([1, 2], [1, 2], -1), "degree must be at least 0"),
        (([1, 2], [1, 2], 10**9), "above the limit of 500"),
        (([1, 2], [1, 2], 1, -1), "ridge must be at least 0"),
        (([1, "a"], [1, 2], 1), "x is 'a' at row 1"),
        ((10**18 + np.arange(2), [1, 2], 1), "more digits than a float"),
        (([1, None], [1, 2], 1), "x is None at row 1"),
        (([1j, 2], [1, 2], 1), "real number"),
        ((np.ma.array([1, 2], mask=[0, 1]), [1, 2], 1), "x is NaN at row 1"),
        ((np.ones((2, 2)), [1, 2], 1), "one row or one column"),
        ((1e9 + np.arange(200), np.arange(200), 150, 1.0), "centre and scale x"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        pb.fit_polynomial(*arguments)


@pytest.mark.parametrize("validation", [{"folds": 3}, {"holdout": 0.3}, {"folds": 200_000}])
def test_memory_is_a_few_vectors_at_any_degree(validation):
    x, y = np.random.default_rng(0).uniform(size=(2, 200_000))
    tracemalloc.start()
    pb.fit_polynomial(x, y, 30).predict(x)
    pb.degree_curve(x, y, 30, **validation)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * x.nbytes
