"""The checks of homework 5."""

import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import polybayes as pb
from polybayes.grading import check, expect

UNNORMALISED = "The posteriors are not normalised: divide each row by its sum, the evidence."
UNDERFLOW = "Underflow: a product rounded to 0. Add logarithms, and subtract each row's largest."


def corpus(seed, labels, words):
    rng = np.random.default_rng(seed)
    y = np.array(labels)
    return rng.poisson(rng.uniform(0.2, 3, (y.max() + 1, words))[y]), y


def word_table(classifier):
    return np.array([density.probabilities for density in classifier.densities])


def expect_counts(student, documents, vocabulary):
    def table(split):
        return np.array([[split(text).count(word) for word in vocabulary] for text in documents])

    right = table(pb.tokenize)
    mistakes = {
        "A word counts each time that it occurs, not once.": right > 0,
        "Capitals were kept: put the text in lower case.": table(re.compile(r"\w+").findall),
        "Punctuation stuck to the words: do not just split at spaces.": table(
            lambda text: text.lower().split()
        ),
        "Parts of longer words were counted.": table(str.lower),
    }
    expect(student.bag_of_words(documents, vocabulary), right, "the table of counts", mistakes)


@check("1 bag_of_words", 12, "Cut each document into words, and count those in the vocabulary.")
def test_counts(student):
    documents = ["Win cash, win now!", "The window is open now.", "cash or card"]
    expect_counts(student, documents, ["win", "now", "cash", "the"])


@check("1 bag_of_words", 7, "A bag has no order, and the columns follow the vocabulary.")
@given(words=st.lists(st.sampled_from(["a", "ham", "spam", "eggs"]), max_size=8))
def test_word_order_is_irrelevant(student, words):
    vocabulary = ["spam", "a", "ham"]
    got = student.bag_of_words([" ".join(words), " ".join(reversed(words))], vocabulary)
    expect(got, [[words.count(word) for word in vocabulary]] * 2, "the table of counts")


@check("1 bag_of_words", 6, "Mind digits, line breaks and empty documents.", "hidden")
def test_awkward_documents(student):
    documents = ["", "Room 101;room\n101?", "I am (I think) a C student", "zebra", "b2b, B2B"]
    expect_counts(student, documents, ["101", "i", "room", "c", "b2b", "absent"])


def expect_probabilities(student, counts, y, alpha):
    def smoothed(alpha, counts=counts):
        return word_table(pb.fit_multinomial_classifier(counts, y, alpha=alpha))

    totals = np.array([counts[y == k].sum(axis=0) for k in np.unique(y)])
    lengths = totals.sum(axis=1, keepdims=True)
    mistakes = {
        "The counts were not smoothed.": totals / lengths,
        "The denominator must gain alpha for each of the V words.": (
            (totals + alpha) / lengths,
            (totals + alpha) / (lengths + alpha),
        ),
        "1 was added, whatever alpha is.": smoothed(1.0),
        "alpha was added to each document: add it once a class.": smoothed(0.0, counts + alpha),
        "These are logarithms.": np.log(smoothed(alpha)),
    }
    got = student.word_probabilities(counts, y, alpha)
    expect(got, smoothed(alpha), "the table of probabilities", mistakes)


@check("2 word_probabilities", 15, "Add up each class's counts, add alpha, and normalise the row.")
def test_smoothing(student):
    counts = np.array([[2, 1, 0], [0, 1, 3], [1, 0, 0], [0, 2, 1]])
    expect_probabilities(student, counts, np.array([0, 1, 0, 1]), 0.5)


@check("2 word_probabilities", 10, "It must work for any number of classes and words.", "hidden")
def test_many_classes(student):
    expect_probabilities(student, *corpus(741, [2, 0, 1, 1, 3, 2, 1, 0, 3], 25), 2.5)


def expect_posterior(student, counts, seed, labels):
    classifier = pb.fit_multinomial_classifier(*corpus(seed, labels, counts.shape[1]))
    got = student.text_posterior(counts, word_table(classifier), classifier.priors)
    right = classifier.posterior(counts)
    flat = right / classifier.priors
    mistakes = {
        UNDERFLOW: lambda got: not (np.isfinite(got).all() and got.any(axis=-1).all()),
        "The prior was forgotten.": flat / flat.sum(axis=1, keepdims=True),
        "A word counts each time that it occurs, not once.": classifier.posterior(counts > 0),
        "These are log posteriors.": classifier.log_posterior(counts),
        UNNORMALISED: lambda got: got.shape == right.shape and not np.allclose(got.sum(axis=1), 1),
    }
    expect(got, right, "the posterior", mistakes)


@check("3 text_posterior", 12, "Each word multiplies a class's score by its probability there.")
def test_short_documents(student):
    expect_posterior(student, np.array([[2, 0, 1], [0, 3, 0], [1, 1, 1]]), 1, [0, 0, 0, 1])


@check("3 text_posterior", 8, "Each row sums to one, and an empty document gets the priors.")
@given(counts=arrays(int, (2, 3), elements=st.integers(0, 6)))
def test_posteriors_sum_to_one(student, counts):
    expect_posterior(student, counts, 2, [0, 1, 1, 2])


@check("3 text_posterior", 9, "A long document's probability is tiny, and its logarithm is not.")
def test_long_documents(student):
    counts = np.array([[9000, 4000, 7000], [1, 0, 2], [300, 800, 500]])
    expect_posterior(student, counts, 3, [0, 1, 1])


@check("3 text_posterior", 6, "It must work for any number of classes and words.", "hidden")
def test_large_vocabulary(student):
    expect_posterior(student, corpus(742, [0] * 7, 30)[0], 743, [0, 1, 2, 2, 3, 3, 3])


def expect_telling(student, probabilities, vocabulary, count):
    def top(scores):
        return [word for _, word in sorted(zip(scores, vocabulary, strict=True))[::-1][:count]]

    ratios = probabilities[1] / probabilities[0]
    mistakes = {
        "These speak for class 0.": top(-ratios),
        "The most telling word comes first.": top(ratios)[::-1],
        "These are class 1's commonest words: compare with class 0.": top(probabilities[1]),
        "Compare by ratio, not by difference.": top(probabilities[1] - probabilities[0]),
    }
    got = student.telling_words(probabilities, vocabulary, count)
    expect(got, top(ratios), "the list of words", mistakes)


@check("4 telling_words", 9, "A word tells by how many times likelier it is in one class.")
def test_telling_words(student):
    probabilities = np.array([[0.5, 0.01, 0.1, 0.35, 0.04], [0.45, 0.09, 0.3, 0.02, 0.14]])
    expect_telling(student, probabilities, ["the", "prize", "call", "lunch", "free"], 2)


@check("4 telling_words", 6, "It must work for any vocabulary and any count.", "hidden")
def test_longer_list(student):
    probabilities = np.random.default_rng(744).dirichlet(np.ones(26), 2)
    expect_telling(student, probabilities, list("qwertyuiopasdfghjklzxcvbnm"), 7)
