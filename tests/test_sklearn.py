import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from polybayes.sklearn import GaussianClassifier, PolynomialRegressor

RNG = np.random.default_rng(0)
X = RNG.uniform(-2, 2, (90, 2))
y = X[:, 0] ** 3 - X[:, 1] ** 2 + RNG.normal(0, 0.1, 90)


@pytest.mark.filterwarnings("ignore::polybayes.PolybayesWarning")
@pytest.mark.parametrize(
    "estimator",
    [
        PolynomialRegressor(),
        PolynomialRegressor(2, 0.1),
        GaussianClassifier(),
        GaussianClassifier("diagonal", shared=True),
    ],
    ids=repr,
)
def test_check_estimator(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 45


@pytest.mark.parametrize("ridge", [0, 3])
def test_several_columns_are_a_sum_of_polynomials(ridge):
    powers = np.column_stack([np.ones(90), *(X**j for j in (1, 2, 3))])
    expected = Ridge(ridge, fit_intercept=False).fit(powers, y).predict(powers)
    assert_allclose(PolynomialRegressor(3, ridge).fit(X, y).predict(X), expected)


def test_several_columns_survive_offsets():
    grid = np.round(X * 1024)
    moved = grid + np.array([1.7e9, 2000])
    assert_allclose(
        PolynomialRegressor(6).fit(moved, y).predict(moved),
        PolynomialRegressor(6).fit(grid, y).predict(grid),
    )


def test_pipelines_and_searches():
    search = GridSearchCV(
        make_pipeline(StandardScaler(), PolynomialRegressor()),
        {"polynomialregressor__degree": [1, 3, 25]},
    )
    assert search.fit(X, y).best_params_ == {"polynomialregressor__degree": 3}
    iris = load_iris(as_frame=True)
    search = GridSearchCV(
        GaussianClassifier(), {"form": ["spherical", "full"]}, scoring="neg_log_loss"
    )
    assert search.fit(iris.data, iris.target).best_params_ == {"form": "full"}
