"""Naive Bayes on raw text and on counts: fit plus posterior."""

from pathlib import Path

import pandas as pd
from classifiers import ours, probabilities
from regressions import case, rng
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.pipeline import make_pipeline

import polybayes as pb

CYRILLIC = {ord("a") + i: 0x430 + i for i in range(26)}


def cases():
    novels = pd.read_csv(Path(__file__).parents[2] / "hw/data/austen.csv").paragraph.tolist()
    words = " ".join(novels).split()
    short = [" ".join(words[i : i + 14]) for i in rng.integers(0, len(words), 5_500)]
    long = [" ".join(rng.permutation(novels)[:150]) for _ in range(100)]
    corpora = {
        "5,500 short messages": short,
        "100 long documents": long,
        "100 long documents with curly quotes": [text.replace('"', "\u201d") for text in long],
        "5,500 short messages in Cyrillic": [text.translate(CYRILLIC) for text in short],
    }
    peer = probabilities(make_pipeline(CountVectorizer(), MultinomialNB()))
    for name, texts in corpora.items():
        data = texts, rng.choice(["ham", "spam"], len(texts))
        yield case(
            f"raw text, {name}",
            2,
            data,
            ours(pb.fit_text_classifier),
            {"CountVectorizer, MultinomialNB": peer},
        )
    counts = sparse.random_array((100_000, 200_000), density=2.5e-4, format="csr", rng=rng).ceil()
    data = counts, rng.integers(0, 4, 100_000)
    for fit, kind in (
        (pb.fit_multinomial_classifier, MultinomialNB),
        (pb.fit_bernoulli_classifier, BernoulliNB),
    ):
        yield case(
            f"{kind.__name__[:-2].lower()}, sparse 100,000 x 200,000",
            1,
            data,
            ours(fit),
            {kind.__name__: probabilities(kind())},
        )
