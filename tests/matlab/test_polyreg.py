import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

from polybayes.matlab import polyreg

x, y, xT, yT = np.random.default_rng(0).normal(size=(4, 30, 1))


@pytest.mark.parametrize("solver", ["exact", "pinv"])
def test_the_courses_conventions(solver):
    err, model, errT = polyreg(x, y, 4, xT, yT, solver=solver)
    expected = np.polyfit(x.ravel(), y.ravel(), 3)
    assert_allclose(model, expected)
    assert err == pytest.approx(np.sum((np.polyval(expected, x) - y) ** 2) / 60)
    assert errT == pytest.approx(np.sum((np.polyval(expected, xT) - yT) ** 2) / 60)
    assert polyreg(x, y, 4, solver=solver)[2] is None


def test_pinv_gives_the_shortest_of_many_solutions():
    assert_allclose(polyreg([1, 2], [1, 3], 3, solver="pinv")[1], [4 / 7, 2 / 7, 1 / 7])


def test_it_draws_only_on_request():
    polyreg(x, y, 3, xT, yT)
    assert plt.get_fignums() == []
    polyreg(x, y, 3, xT, yT, plot=True)
    assert [line.get_label() for line in plt.gca().lines] == ["training", "test", "degree 2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"D": 0}, "D must be at least 1"),
        ({"D": 2, "xT": xT}, "both"),
        ({"D": 2, "solver": "qr"}, "pinv"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        polyreg(x, y, **arguments)
