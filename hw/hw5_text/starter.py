"""Homework 5: classifying text with a bag of words. Labels are 0 ... K-1."""

import numpy as np


def bag_of_words(documents: list[str], vocabulary: list[str]) -> np.ndarray:
    """Return the N x V table of how often each word of the vocabulary occurs in each document.

    A word is a run of the letters a to z and digits, in the document put in lower case.
    """
    raise NotImplementedError


def word_probabilities(counts: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """Return the K x V table of P(word | class), after adding alpha to each class's counts."""
    raise NotImplementedError


def text_posterior(counts: np.ndarray, probabilities: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """Return the N x K table of P(class | document), however long the documents are."""
    raise NotImplementedError


def telling_words(probabilities: np.ndarray, vocabulary: list[str], count: int) -> list[str]:
    """Return the `count` words with the largest P(word | 1) / P(word | 0), the largest first."""
    raise NotImplementedError
