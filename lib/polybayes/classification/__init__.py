"""Classifiers, all on one chain: density -> log posterior -> risk -> action."""
