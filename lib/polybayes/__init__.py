"""Polynomial regression, Gaussian maximum likelihood and Bayes classifiers.

Samples are rows. Figures are in `polybayes.plots`, file readers in `polybayes.files`, MATLAB's
names in `polybayes.matlab`, and scikit-learn estimators in `polybayes.sklearn`.
"""

from polybayes.arrays.checks import PolybayesWarning
from polybayes.arrays.splits import hold_out
from polybayes.classification.bayes import BayesClassifier
from polybayes.classification.classifier import Classifier
from polybayes.classification.evaluation import (
    Evaluation,
    cross_validate,
    evaluate,
    stratified_folds,
)
from polybayes.classification.gaussians.density import Gaussian
from polybayes.classification.gaussians.estimation import fit_gaussian_classifier
from polybayes.classification.gaussians.pca import PrincipalAxes, principal_components
from polybayes.classification.logistic import (
    Descent,
    LogisticClassifier,
    fit_logistic,
    logistic_descent,
)
from polybayes.classification.loss import REJECT, Loss
from polybayes.classification.nearest_mean import DistanceRule, NearestMean, fit_nearest_mean
from polybayes.classification.text.classifiers import (
    TextClassifier,
    fit_bernoulli_classifier,
    fit_multinomial_classifier,
    fit_text_classifier,
)
from polybayes.classification.text.densities import Bernoulli, Multinomial
from polybayes.classification.text.words import BagOfWords, bag_of_words, tokenize
from polybayes.classification.theory.bounds import bhattacharyya_bound, chernoff_bound
from polybayes.classification.theory.intervals import decision_intervals
from polybayes.classification.theory.quadratic import Quadratic, boundary, discriminant
from polybayes.classification.theory.risk import ActionTable, action_table, overall_risk
from polybayes.classification.theory.thresholds import minimax, neyman_pearson
from polybayes.classification.theory.tradeoffs import (
    PriorCurve,
    RejectCurve,
    RocCurve,
    prior_curve,
    reject_curve,
    roc_curve,
)
from polybayes.regression.bases import sinusoid_basis
from polybayes.regression.bayesian import (
    BayesianFit,
    EvidenceCurve,
    evidence_curve,
    fit_bayesian_polynomial,
)
from polybayes.regression.curves import ErrorCurve, degree_curve, ridge_curve
from polybayes.regression.polynomial import PolynomialFit, fit_polynomial
from polybayes.regression.ridge import RidgeFit, fit_ridge

__all__ = [
    "REJECT",
    "ActionTable",
    "BagOfWords",
    "BayesClassifier",
    "BayesianFit",
    "Bernoulli",
    "Classifier",
    "Descent",
    "DistanceRule",
    "ErrorCurve",
    "Evaluation",
    "EvidenceCurve",
    "Gaussian",
    "LogisticClassifier",
    "Loss",
    "Multinomial",
    "NearestMean",
    "PolybayesWarning",
    "PolynomialFit",
    "PrincipalAxes",
    "PriorCurve",
    "Quadratic",
    "RejectCurve",
    "RidgeFit",
    "RocCurve",
    "TextClassifier",
    "action_table",
    "bag_of_words",
    "bhattacharyya_bound",
    "boundary",
    "chernoff_bound",
    "cross_validate",
    "decision_intervals",
    "degree_curve",
    "discriminant",
    "evaluate",
    "evidence_curve",
    "fit_bayesian_polynomial",
    "fit_bernoulli_classifier",
    "fit_gaussian_classifier",
    "fit_logistic",
    "fit_multinomial_classifier",
    "fit_nearest_mean",
    "fit_polynomial",
    "fit_ridge",
    "fit_text_classifier",
    "hold_out",
    "logistic_descent",
    "minimax",
    "neyman_pearson",
    "overall_risk",
    "principal_components",
    "prior_curve",
    "reject_curve",
    "ridge_curve",
    "roc_curve",
    "sinusoid_basis",
    "stratified_folds",
    "tokenize",
]
