"""Figures. Each function draws on the `ax` it is given, or on a new one, and returns it."""

from polybayes.plots.curves import confusion, prior_curve, reject_curve, roc_curve
from polybayes.plots.line import densities, error_regions, likelihood_ratio, posteriors
from polybayes.plots.plane import decision_regions, ellipses, samples
from polybayes.plots.regression import bayesian_fit, error_curve, evidence_curve, fit
from polybayes.plots.style import COLOURS, STYLE, figure, literal, render

__all__ = [
    "COLOURS",
    "STYLE",
    "bayesian_fit",
    "confusion",
    "decision_regions",
    "densities",
    "ellipses",
    "error_curve",
    "error_regions",
    "evidence_curve",
    "figure",
    "fit",
    "likelihood_ratio",
    "literal",
    "posteriors",
    "prior_curve",
    "reject_curve",
    "render",
    "roc_curve",
    "samples",
]
