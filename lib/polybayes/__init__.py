"""Polynomial regression, Gaussian maximum likelihood and Bayes classifiers.

Samples are rows. Figures are in `polybayes.plots`, file readers in `polybayes.files`, MATLAB's
names in `polybayes.matlab`, and scikit-learn estimators in `polybayes.sklearn`.
"""

lazy from polybayes.arrays.splits import hold_out
lazy from polybayes.arrays.warning import PolybayesWarning
lazy from polybayes.classification.bayes import BayesClassifier
lazy from polybayes.classification.classifier import Classifier
lazy from polybayes.classification.descent import Descent, logistic_descent
lazy from polybayes.classification.evaluation import (
    Evaluation,
    cross_validate,
    evaluate,
    stratified_folds,
)
lazy from polybayes.classification.gaussians.density import Gaussian
lazy from polybayes.classification.gaussians.estimation import fit_gaussian_classifier
lazy from polybayes.classification.gaussians.pca import PrincipalAxes, principal_components
lazy from polybayes.classification.logistic import LogisticClassifier, fit_logistic
lazy from polybayes.classification.loss import REJECT, Loss
lazy from polybayes.classification.nearest_mean import DistanceRule, NearestMean, fit_nearest_mean
lazy from polybayes.classification.text.classifiers import (
    TextClassifier,
    fit_bernoulli_classifier,
    fit_multinomial_classifier,
    fit_text_classifier,
)
lazy from polybayes.classification.text.densities import Bernoulli, Multinomial
lazy from polybayes.classification.text.words import BagOfWords, bag_of_words, tokenize
lazy from polybayes.classification.theory.bounds import bhattacharyya_bound, chernoff_bound
lazy from polybayes.classification.theory.intervals import decision_intervals
lazy from polybayes.classification.theory.quadratic import Quadratic, boundary, discriminant
lazy from polybayes.classification.theory.risk import ActionTable, action_table, overall_risk
lazy from polybayes.classification.theory.thresholds import minimax, neyman_pearson
lazy from polybayes.classification.theory.tradeoffs import (
    PriorCurve,
    RejectCurve,
    RocCurve,
    prior_curve,
    reject_curve,
    roc_curve,
)
lazy from polybayes.regression.bases import sinusoid_basis
lazy from polybayes.regression.bayesian import (
    BayesianFit,
    EvidenceCurve,
    evidence_curve,
    fit_bayesian_polynomial,
)
lazy from polybayes.regression.curves import ErrorCurve, degree_curve, ridge_curve
lazy from polybayes.regression.polynomial import PolynomialFit, fit_polynomial
lazy from polybayes.regression.ridge import RidgeFit, fit_ridge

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
