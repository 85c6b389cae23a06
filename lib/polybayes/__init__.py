"""Polynomial regression, Gaussian maximum likelihood and Bayes classifiers."""
