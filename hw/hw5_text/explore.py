"""Homework 5, worked: text classification with a bag of words."""

# %% Documents: paragraphs of three novels, unless --data names your own file or folder
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import polybayes as pb
from polybayes import plots
from polybayes.files import read_documents
from polybayes.workbook import data_file, literal, own_data, say, show, table


def holds_texts(path: Path) -> bool:
    """Whether --data is meant for this homework, rather than being the others' MAT files."""
    return path.suffix != ".mat" and not any(path.glob("*.mat"))


file = own_data(holds_texts) or data_file("austen.csv")
corpus = read_documents(file)
documents = np.array(corpus.x, dtype=object)
held = pb.stratified_folds(corpus.y, folds=4) == 0
train, train_y, test, test_y = documents[~held], corpus.y[~held], documents[held], corpus.y[held]

say("# Homework 5: text classification")
say(f"From {literal(file.name)} we train on {len(train)} documents and test on {len(test)}.")
for note in corpus.notes:
    say(literal(note))

# %% The bag of words
bag, counts = pb.bag_of_words(train)
totals = pd.Series(counts.sum(axis=0), bag.words).sort_values(ascending=False, kind="stable")
figure, ax = plots.figure()
ax.loglog(np.arange(1, len(totals) + 1), totals)
for rank in (rank for rank in (1, 10, 100, 1000) if rank <= len(totals)):
    word, point = plots.literal(totals.index[rank - 1]), (rank, totals.iloc[rank - 1])
    ax.plot(*point, "o", color=plots.COLOURS[1])
    ax.annotate(word, point, xytext=(6, 4), textcoords="offset points")
ax.set(
    xlabel="rank of the word", ylabel="occurrences", title="A few words are common, most are rare"
)

say("## The bag of words")
say(
    f"Each document becomes counts of {len(bag.words):,} words, of which"
    f" {counts.nnz / np.prod(counts.shape):.1%} are not zero. {(totals == 1).mean():.0%} of the"
    " words occur only once, so most classes have never seen most words."
)
show(figure, "words", "Word frequency against rank, on log scales")

# %% Smoothing
alphas = np.geomspace(1e-4, 100, 13).tolist()
figure, ax = plots.figure()
best = {}
for name, fit, look in (
    ("multinomial", pb.fit_multinomial_classifier, "o-"),
    ("Bernoulli", pb.fit_bernoulli_classifier, "s--"),
):
    results = [pb.cross_validate(partial(fit, alpha=a), counts, train_y, folds=5) for a in alphas]
    errors = [result.error_rate for result in results]
    best[name] = alphas[np.argmin(errors)]
    ax.semilogx(alphas, errors, look, label=name)
ax.set(
    xlabel="α, the made-up occurrences of each word",
    ylabel="five-fold error",
    title="Smoothing",
    ylim=(0, None),
)
ax.legend()
alpha = best["multinomial"]
classifier = pb.fit_text_classifier(train, train_y, alpha)
result = pb.evaluate(classifier, test, test_y)

say("## Smoothing")
say(
    "With too little smoothing, one unseen word rules a class out. With too much, all classes look"
    f" alike. For the multinomial model, cross-validation chooses **α = {alpha:.3g}**."
)
show(figure, "smoothing", "Cross-validated error against the amount of smoothing")

# %% The learning curve
parts = min(16, int(np.unique_counts(train_y).counts.min()))  # each part needs every class
part = pb.stratified_folds(train_y, max(parts, 2))
subsets = [part < k for k in (1, 2, 4, 8) if k < parts] + [part >= 0]
fits = [pb.fit_text_classifier(train[rows], train_y[rows], alpha) for rows in subsets]
sizes = [rows.sum() for rows in subsets]
figure, (left, right) = plots.figure(1, 2)
own = [pb.evaluate(f, train[rows], train_y[rows]) for f, rows in zip(fits, subsets, strict=True)]
left.plot(sizes, [each.error_rate for each in own], "o-", label="training")
left.plot(sizes, [pb.evaluate(f, test, test_y).error_rate for f in fits], "s--", label="test")
left.set(xlabel="training documents", ylabel="error", title="The learning curve")
left.legend()
plots.confusion(result, right).set_title("The test, after training on all")

say("## The learning curve")
say(f"With every training document, the test gives {result.summary()}.")
show(figure, "learning_curve", "Error against the number of documents, and the confusion table")

# %% Telling words
shown = classifier.labels[:3]
figure, axes = plots.figure(1, len(shown), sharex=True)
for ax, label, colour in zip(axes, shown, plots.COLOURS, strict=False):
    words = classifier.telling_words(label)[::-1]
    ax.barh([plots.literal(word) for word in words.index], words.log_ratio, color=colour)
    ax.set(xlabel="ln of the ratio to the other classes", ylabel="word", title=plots.literal(label))

say("## Telling words")
show(figure, "telling_words", "The ten words that speak most for each class")
say(f"These words decided the first test document for {literal(classifier.predict(test[0])[0])}:")
say(f"> {literal(test[0][:600])}")
table(classifier.explain(test[0], count=6), ".2f")

# %% A costly false positive
target, costs, outcomes = len(classifier.labels) - 1, [1, 10, 100, 1000, 10_000], {}
for cost in costs:
    losses = 1 - np.eye(len(classifier.labels))
    losses[:, target] *= cost
    costly = pb.evaluate(classifier.with_loss(pb.Loss.by_truth(losses)), test, test_y)
    given, hits = costly.confusion[:, target].sum(), costly.confusion[target, target]
    outcomes[cost] = {
        "false positives": given - hits,
        "misses": costly.confusion[target].sum() - hits,
    }
mistakes = pd.DataFrame(outcomes).T
figure, ax = plots.figure()
for column, look in zip(mistakes, ("o-", "s--"), strict=True):
    ax.semilogx(costs, mistakes[column], look, label=column)
ax.set(xlabel="cost of a false positive, in misses", ylabel="test documents", ylim=(0, None))
ax.set_title(f"Deciding {plots.literal(classifier.labels[target])}")
ax.locator_params(axis="y", integer=True)
ax.legend()

say("## A costly false positive")
say(
    f"Suppose that wrongly deciding {literal(classifier.labels[target])} is costly, as it is"
    " to send good mail to the spam folder. A loss table trades those errors for misses. It"
    " takes a large cost to move the decisions, because naive Bayes counts each word as new"
    " evidence and is too sure of itself."
)
show(figure, "false_positives", "False positives and misses against the cost of a false positive")
