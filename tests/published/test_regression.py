"""The course's files, NIST's certified fits and Bishop's table."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import polybayes as pb
from exact import ExactPolynomial
from polybayes.matlab import load, polyreg


@pytest.fixture(scope="module")
def problem1(data):
    variables = load(data / "course/problem1.mat")
    x, y = variables["x"].ravel(), variables["y"].ravel()
    return x[:250], y[:250], x[250:], y[250:]


def test_problem1_risks(problem1):
    x, y, xT, yT = problem1
    curve = pb.degree_curve(x, y, 99, (xT, yT))
    known = {
        8: (1.228563e21, 1.045975e21),
        9: (1.227008e21, 1.041547e21),
        40: (1.042357e21, 1.330005e21),
        100: (7.023461e20, 6.349587e35),
    }
    for D, risks in known.items():
        assert_allclose([curve.train_risk[D - 1], curve.test_risk[D - 1]], risks, rtol=5e-7)
        assert_allclose(polyreg(x, y, D, xT, yT)[::2], risks, rtol=5e-7)
    assert curve.best == 8
    exact = ExactPolynomial(x, y, 99, digits=400)
    for degree in 20, 60, 99:
        assert curve.train_mse[degree] == pytest.approx(exact.mse(x, y, degree), rel=1e-12)
        assert curve.test_mse[degree] == pytest.approx(exact.mse(xT, yT, degree), rel=1e-9)
    assert_allclose(pb.fit_polynomial(x, y, 99).predict(xT), exact.predict(xT), rtol=1e-9)


def test_pinv_reproduces_matlab(problem1, data):
    x, y, xT, yT = problem1
    assert min(range(1, 31), key=lambda D: polyreg(x, y, D, xT, yT, solver="pinv")[2]) == 8
    matlab = load(data / "course/problem1_matlab_model.mat")["BestModel"].ravel()[:8]
    assert_allclose(polyreg(x, y, 8, solver="pinv")[1], matlab, rtol=1e-6)
    risks = [polyreg(np.r_[x, xT], np.r_[y, yT], D, solver="pinv")[0] for D in range(1, 31)]
    assert (np.argmin(risks) + 1, min(risks)) == (11, pytest.approx(1.130529e21))


@pytest.mark.parametrize("degree", [3, 9, 20, 30])
@pytest.mark.parametrize("ridge", [1e-8, 1e-2, 1e3])
def test_polynomial_ridge(problem1, data, degree, ridge):
    bishop = np.loadtxt(data / "books/curvefitting.txt")
    for x, y, grid in (*bishop, np.linspace(0, 1, 23)), (*problem1[:2], problem1[2][:23]):
        expected = ExactPolynomial(x, y, degree, ridge).predict(grid)
        assert_allclose(pb.fit_polynomial(x, y, degree, ridge).predict(grid), expected, rtol=1e-9)


def test_problem2(data):
    variables = load(data / "course/problem2.mat")
    x, y, lambdas = variables["x"], variables["y"], np.arange(1001)
    curve = pb.ridge_curve(x[:200], y[:200], lambdas, (x[200:], y[200:]), intercept=False)
    assert (curve.best, curve.test_risk.min()) == (277, pytest.approx(63.86888015682078, rel=1e-12))
    curve = pb.ridge_curve(x, y, lambdas, intercept=False, folds=np.arange(400) // 200)
    assert (curve.best, curve.test_risk.min()) == (406, pytest.approx(57.69077821011406, rel=1e-12))


def test_dataset1(data):
    fit = pb.fit_polynomial(*np.loadtxt(data / "course/dataset1a.txt").T, 3)
    assert_allclose(fit.coefficients, [0.195128, 5.48842, -19.604148, 14.912966], atol=1e-6)
    assert fit.train_mse / 2 == pytest.approx(0.004618504059117835, rel=1e-12)
    x, y = np.loadtxt(data / "course/dataset1b.txt").T
    X = pb.sinusoid_basis(x, 6)
    curve = pb.ridge_curve(X[:100], y[:100], [0], (X[100:], y[100:]), intercept=False)
    risks = [0.0012399079980797787, 0.004204231082894748]
    # This design has a condition number of 8e10, and the published risks are 2e-6 from exact.
    assert_allclose([*curve.train_risk, *curve.test_risk], risks, rtol=5e-6)


def nist(path):
    text = path.read_text()
    certified = np.array(re.findall(r"^\s+B\d+\s+(\S+)", text, re.MULTILINE), dtype=float)
    return np.loadtxt(text.splitlines()[60:]), certified


@pytest.mark.parametrize("name", ["Filip", "Norris", "Pontius", *(f"Wampler{i}" for i in "12345")])
def test_nist_polynomials(data, name):
    table, certified = nist(data / f"nist/{name}.dat")
    fit = pb.fit_polynomial(table[:, 1], table[:, 0], len(certified) - 1)
    assert_allclose(fit.coefficients, certified, rtol=1e-12 if name == "Filip" else 1e-7)


def test_nist_longley(data):
    table, certified = nist(data / "nist/Longley.dat")
    fit = pb.fit_ridge(table[:, 1:], table[:, 0])
    assert_allclose([fit.intercept, *fit.coefficients], certified, rtol=1e-11)


def test_bishops_table(data):
    x, t = np.loadtxt(data / "books/curvefitting.txt")
    for expected in [0.19], [0.82, -1.27], [0.31, 7.99, -25.43, 17.37]:
        assert pb.fit_polynomial(x, t, len(expected) - 1).coefficients.round(2).tolist() == expected
    ninth = [0.35, 232.37, -5321.83, 48568.31, -231639.30, 640042.26, -1061800.52, 1042400.18]
    ninth += [-557682.99, 125201.43]
    assert_allclose(pb.fit_polynomial(np.arange(10) / 9, t, 9).coefficients, ninth, 2e-7, 0.005)
