"""Least squares, ridge and Bayesian curve fitting, and their error curves."""
