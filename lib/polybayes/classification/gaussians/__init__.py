"""The Gaussian density, its maximum-likelihood estimates, and classifiers made of it."""
