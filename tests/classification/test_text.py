import tracemalloc
import unicodedata

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

import polybayes as pb


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("मुझे हिंदी पसंद है", ["मुझे", "हिंदी", "पसंद", "है"]),
        ("I got a C in R", ["i", "got", "a", "c", "in", "r"]),
        ("café " + unicodedata.normalize("NFD", "CAFÉ"), ["café", "café"]),
        ("我爱Python。すし", ["我", "爱", "python", "す", "し"]),
        ("Straße STRASSE ﬁn—end_2", ["strasse", "strasse", "fin", "end", "2"]),
    ],
)
def test_one_tokenizer_serves_every_script(text, words):
    assert pb.tokenize(text) == words
    assert pb.bag_of_words([text])[0].words.tolist() == sorted(set(words))


@pytest.mark.parametrize(
    ("model", "peer"), [("multinomial", MultinomialNB), ("bernoulli", BernoulliNB)]
)
@pytest.mark.parametrize("alpha", [0.1, 1])
def test_posteriors_equal_scikit_learns(root, model, peer, alpha):
    novels = pd.read_csv(root / "hw/data/austen.csv")
    train, test = novels[:1000:2], novels[1::2]
    counter = CountVectorizer(token_pattern="[a-z0-9]+")
    expected = peer(alpha=alpha).fit(counter.fit_transform(train.paragraph), train.novel)
    clf = pb.fit_text_classifier(train.paragraph, train.novel, alpha, model=model)
    assert_allclose(
        clf.log_posterior(test.paragraph),
        expected.predict_log_proba(counter.transform(test.paragraph)),
        atol=1e-9,
    )


def test_densities_match_scipy():
    theta, counts = [0.2, 0.5, 0.3], np.array([[2, 0, 5], [0, 0, 0]])
    assert_allclose(
        pb.Multinomial(theta).log_pdf(counts),
        stats.multinomial.logpmf(counts, [7, 0], theta),
        atol=1e-12,
    )
    assert_allclose(
        pb.Bernoulli(theta).log_pdf(counts), stats.bernoulli.logpmf(counts > 0, theta).sum(axis=1)
    )


@pytest.mark.parametrize("fit", [pb.fit_multinomial_classifier, pb.fit_bernoulli_classifier])
@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
def test_no_smoothing(fit, kind):
    counts = kind([[2, 1, 0], [0, 1, 3]])
    clf = fit(counts, [0, 1], alpha=0)
    assert clf.posterior(counts).tolist() == [[1, 0], [0, 1]]
    with pytest.raises(ValueError, match="no class can produce row 0"):
        clf.posterior(kind([[1, 0, 1]]))
    with pytest.raises(ValueError, match="-1 at row 1, column 2"):
        fit(kind([[2, 1, 0], [0, 1, -1]]), [0, 1])


def test_empty_and_unseen_documents_get_the_priors():
    clf = pb.fit_text_classifier(["a b", "a", "c"], ["x", "x", "y"])
    assert_allclose(clf.posterior(["", "zebra!"]), [[2 / 3, 1 / 3]] * 2)
    assert clf.with_reject(0.1).predict("zebra").tolist() == [pb.REJECT]


@pytest.mark.parametrize("model", ["multinomial", "bernoulli"])
def test_the_explanation_adds_up_to_the_log_odds(model):
    clf = pb.fit_text_classifier(["win win cash", "a lunch", "a cash"], [0, 1, 1], model=model)
    words = clf.explain("win win a win").loc[["win", "a"]]
    assert words.favours.tolist() == [0, 1]
    whole, nothing = clf.dichotomizer(["win win a win", ""])
    assert abs(words.log_odds.sum()) == pytest.approx(abs(whole - nothing))


def test_bad_documents_are_named():
    with pytest.raises(ValueError, match=r"document 1 .* nan, not text"):
        pb.fit_text_classifier(["a", np.nan], [0, 1])
    with pytest.raises(ValueError, match="no words"):
        pb.fit_text_classifier(["", "?"], [0, 1])


@pytest.mark.parametrize("fit", [pb.fit_multinomial_classifier, pb.fit_bernoulli_classifier])
def test_sparse_counts_stay_sparse(fit):
    columns = np.random.default_rng(0).integers(0, 200_000, 2_000_000)
    counts = sparse.csr_array((np.ones(len(columns)), columns, np.arange(0, len(columns) + 1, 20)))
    tracemalloc.start()
    posterior = fit(counts, np.arange(100_000) % 4).posterior(counts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert posterior.shape == (100_000, 4)
    assert peak < 200e6
