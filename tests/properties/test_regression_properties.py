import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import polybayes as pb

degrees = st.integers(0, 8)


@st.composite
def points(draw):
    """Noisy points at any unit and offset, sometimes with outliers in x."""
    rng, n = np.random.default_rng(draw(st.integers(0, 2**32))), draw(st.integers(12, 40))
    x = rng.uniform(-1, 1, n)
    x[: draw(st.integers(0, 2))] *= 10.0 ** draw(st.integers(1, 4))
    offset, unit = draw(st.sampled_from([0, 3, 1e6])), 10.0 ** draw(st.integers(-9, 9))
    return (x + offset) * unit, rng.normal(size=n)


@given(points(), st.integers(0, 45))
def test_training_error_never_rises(data, top):
    errors = pb.degree_curve(*data, top, test=data).train_mse
    assert (np.diff(errors) <= 0).all()
    separate = [pb.fit_polynomial(*data, m).mse(*data) for m in range(min(top, 10) + 1)]
    assert (np.diff(separate) <= 1e-13).all()


@given(points(), degrees)
def test_residuals_are_orthogonal_to_every_power(data, degree):
    x, y = data
    powers = np.vander((x - np.median(x)) / np.ptp(x), degree + 1)
    residuals = y - pb.fit_polynomial(x, y, degree).predict(x)
    assert_allclose(residuals @ (powers / np.linalg.norm(powers, axis=0)), 0, atol=1e-11)


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=7), st.integers(-5, 5))
def test_a_polynomial_is_recovered(coefficients, shift):
    x = np.arange(-7, 8) + shift
    fit = pb.fit_polynomial(x, np.polyval(coefficients[::-1], x), len(coefficients) - 1)
    assert_allclose(fit.coefficients, coefficients, atol=1e-7)


@given(
    points(),
    degrees,
    st.integers(-40, 40),
    st.integers(-(2**40), 2**40),
    st.permutations(range(12)),
)
def test_predictions_survive_an_affine_change_and_a_shuffle(data, degree, power, offset, order):
    x, y = np.round(data[0][:12] / abs(data[0]).max() * 2**50), data[1][:12]
    moved = (x + offset) * -(2.0**power)  # exact, so that both fits see the same points
    expected = pb.fit_polynomial(x, y, degree).predict(x)
    assert_allclose(
        pb.fit_polynomial(moved[order], y[order], degree).predict(moved), expected, atol=1e-10
    )


@given(points(), degrees)
def test_a_curve_equals_the_separate_fits(data, top):
    train, test = np.transpose(data)[3:].T, tuple(np.transpose(data)[:3].T)
    curve = pb.degree_curve(*train, top, test)
    fits = [pb.fit_polynomial(*train, m) for m in range(top + 1)]
    assert_allclose(curve.train_mse, [fit.mse(*train) for fit in fits], rtol=1e-9, atol=1e-20)
    assert_allclose(curve.test_mse, [fit.mse(*test) for fit in fits], rtol=1e-9)


@given(points(), degrees)
def test_leave_one_out_equals_refitting(data, degree):
    x, y = data
    fits = [pb.fit_polynomial(np.delete(x, i), np.delete(y, i), degree) for i in range(len(x))]
    expected = np.mean([fit.mse(x[i], y[i]) for i, fit in enumerate(fits)])
    assert_allclose(pb.degree_curve(x, y, degree, folds=len(x)).test_mse[-1], expected, rtol=1e-9)


@given(st.integers(0, 2**32), degrees, st.floats(1e-3, 10), st.floats(0.1, 100))
def test_the_bayesian_mean_is_the_ridge_fit(seed, degree, alpha, beta):
    x, y = np.random.default_rng(seed).uniform(-1, 1, (2, 15))
    powers = np.vander(x, degree + 1)
    mean = powers @ np.linalg.solve(
        alpha * np.eye(degree + 1) + beta * powers.T @ powers, beta * y @ powers
    )
    assert_allclose(
        pb.fit_bayesian_polynomial(x, y, degree, alpha, beta).predict(x), mean, atol=1e-9
    )
    assert_allclose(pb.fit_polynomial(x, y, degree, alpha / beta).predict(x), mean, atol=1e-9)
