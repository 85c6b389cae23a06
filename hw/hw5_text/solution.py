"""Homework 5: classifying text with a bag of words. Labels are 0 ... K-1."""

import re

import numpy as np


def bag_of_words(documents: list[str], vocabulary: list[str]) -> np.ndarray:
    """Return the N x V table of how often each word of the vocabulary occurs in each document.

    A word is a run of the letters a to z and digits, in the document put in lower case.
    """
    tokens = [re.findall("[a-z0-9]+", document.lower()) for document in documents]
    return np.array([[words.count(word) for word in vocabulary] for words in tokens])


def word_probabilities(counts: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """Return the K x V table of P(word | class), after adding alpha to each class's counts."""
    totals = np.array([counts[y == k].sum(axis=0) for k in np.unique(y)]) + alpha
    return np.asarray(totals / totals.sum(axis=1, keepdims=True))


def text_posterior(counts: np.ndarray, probabilities: np.ndarray, priors: np.ndarray) -> np.ndarray:
    """Return the N x K table of P(class | document), however long the documents are."""
    scores = counts @ np.log(probabilities).T + np.log(priors)
    joint = np.exp(scores - scores.max(axis=1, keepdims=True))  # the shift cancels below
    return np.asarray(joint / joint.sum(axis=1, keepdims=True))


def telling_words(probabilities: np.ndarray, vocabulary: list[str], count: int) -> list[str]:
    """Return the `count` words with the largest P(word | 1) / P(word | 0), the largest first."""
    order = np.argsort(probabilities[1] / probabilities[0])[::-1]
    return [vocabulary[index] for index in order[:count]]
