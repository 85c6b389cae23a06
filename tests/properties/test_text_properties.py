from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse

import polybayes as pb

CLASSIFIER = pb.fit_text_classifier(["a a b é", "b c 你 c", "a d"], [0, 1, 1])


@given(
    st.lists(st.sampled_from("abcdzé你")).flatmap(
        lambda w: st.tuples(st.just(w), st.permutations(w))
    )
)
def test_word_order_is_irrelevant(orders):
    first, second = CLASSIFIER.log_posterior([" ".join(words) for words in orders])
    assert_allclose(first, second, atol=1e-12)


@given(
    st.integers(0, 2**32),
    st.sampled_from([pb.fit_multinomial_classifier, pb.fit_bernoulli_classifier]),
)
def test_dense_equals_sparse(seed, fit):
    counts, y = np.random.default_rng(seed).poisson(0.7, (12, 8)), np.arange(12) % 3
    dense = fit(counts, y).posterior(counts)
    for kind in sparse.csr_array, sparse.csc_matrix, sparse.coo_array:
        assert_allclose(fit(kind(counts), y).posterior(kind(counts)), dense, atol=1e-12)


@given(st.lists(st.text() | st.text("aB1_ ,'\u2019é\u0301ßİ你ﬁ\u0939\u093f\xa0"), max_size=5))
def test_quick_counting_agrees_with_the_tokenizer(documents):
    bag, counts = pb.bag_of_words(["word", *documents])
    for document, row in zip(documents, counts.toarray()[1:], strict=True):
        assert Counter(dict(zip(bag.words, row, strict=True))) == Counter(pb.tokenize(document))


def test_a_million_words_do_not_underflow():
    first, second = CLASSIFIER.log_posterior(["a " * 1_000_000])[0]
    assert first == 0
    assert_allclose(second, np.log(2) + 1e6 * np.log((2 / 12) / (3 / 10)))
