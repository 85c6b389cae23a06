"""Each solution, with one typical mistake put in, loses points and is told that mistake."""

import pytest

SHIFT = "scores - scores.max(axis=1, keepdims=True)"
EVIDENCE = "joint / joint.sum(axis=1, keepdims=True)"

# The homework, the words of the hint, the right code and the wrong code.
MISTAKES = [
    (1, "1/2 is missing", "** 2) / 2", "** 2)"),
    (1, "taken as the degree", ", D)", ", D + 1)"),
    (1, "are reversed", ", D)", ", D, increasing=True)"),
    (1, "N - 1", "np.mean((y - predictions) ** 2)", "sum((y - predictions) ** 2) / (len(y) - 1)"),
    (1, "not divided by N", "np.mean((y", "np.sum((y"),
    (1, "broadcast", "(y - predictions)", "(y[:, None] - predictions)"),
    (1, "training set's N", "(xT, D) @ model)", "(xT, D) @ model) * len(xT) / len(x)"),
    (1, "fitted again", "half_mse(yT, np.vander(xT, D) @ model)", "polyreg(xT, yT, D)[0]"),
    (1, "training errors", "y[test])[2]", "y[test])[0]"),
    (1, "D is one more", "argmin(errors)) + 1", "argmin(errors))"),
    (1, "added up", ".mean(axis=1)", ".sum(axis=1)"),
    (1, "last D is missing", "max_D + 1", "max_D"),
    (1, "every entry", "lam * np.eye(X.shape[1])", "lam"),
    (1, "multiplied by N", "lam * np.eye", "len(X) * lam * np.eye"),
    (2, "N - 1", "(X - mean).T @ (X - mean) / N", "np.cov(X.T)"),
    (2, "mean was not subtracted", "(X - mean).T @ (X - mean)", "X.T @ X"),
    (2, "added up", "np.trace(covariance) / D", "np.trace(covariance)"),
    (2, "log determinant was forgotten", "+ log_determinant +", "+"),
    (2, "1/2 is missing from the exponent", "-(squared_distances", "-(2 * squared_distances"),
    (2, "Underflow", "-(squared_distances", "-(-2 * np.log(np.exp(-squared_distances / 2))"),
    (2, "square roots", "np.sqrt(np.linalg.eigvalsh", "(np.linalg.eigvalsh"),
    (2, "longest axis", "[::-1]", ""),
    (2, "e was forgotten", "np.pi * np.e", "np.pi"),
    (2, "the precision", "precision, 1 / precision", "precision, precision"),
    (3, "prior was forgotten", " + np.log(priors)", ""),
    (3, "take their logarithms", "np.log(priors)", "priors"),
    (3, "not normalised", EVIDENCE, "joint"),
    (3, "Underflow", SHIFT, "scores"),
    (3, "loss table is transposed", "posteriors @ loss", "posteriors @ loss.T"),
    (3, "most probable class", "risks.argmin(axis=1)", "posteriors.argmax(axis=1)"),
    (
        3,
        "upside down",
        "priors[1] / (regret_if_0 * priors[0])",
        "priors[0] / priors[1] / regret_if_0",
    ),
    (3, "have a loss too", "    regret_if_0 =", "    loss[[0, 1], [0, 1]] = 0\n    regret_if_0 ="),
    (3, "prior of class 1", "odds / (1 + odds)", "1 / (1 + odds)"),
    (4, "l1 distance", "mean(axis=0), axis=1)", "mean(axis=0), 1, axis=1)"),
    (4, "N - 1", "offsets / len(X)", "offsets / (len(X) - 1)"),
    (4, "overall mean", "means[y]", "X.mean(axis=0)"),
    (4, "log determinant was forgotten", " - log_determinant / 2", ""),
    (4, "prior was forgotten", " + np.log(prior)", ""),
    (4, "1/2 is missing from the quadratic", "-squared_distances / 2", "-squared_distances"),
    (4, "points uphill", "probabilities - y", "y - probabilities"),
    (4, "broadcast", "y * scores", "y[:, None] * scores"),
    (4, "overflow", "np.logaddexp(0, scores) -", "np.log(1 + np.exp(scores)) -"),
    (4, "one step too few", "range(steps)", "range(1, steps)"),
    (5, "lower case", ".lower()", ""),
    (5, "Punctuation", '"[a-z0-9]+"', '"[^ ]+"'),
    (5, "not smoothed", " + alpha", ""),
    (5, "whatever alpha is", " + alpha", " + 1"),
    (5, "prior was forgotten", " + np.log(priors)", ""),
    (5, "not normalised", EVIDENCE, "np.exp(scores)"),
    (5, "Underflow", SHIFT, "scores"),
    (5, "by ratio", "probabilities[1] / probabilities[0]", "probabilities[1] - probabilities[0]"),
]


@pytest.mark.parametrize(
    ("number", "words", "right", "wrong"), MISTAKES, ids=[f"hw{m[0]} {m[1]}" for m in MISTAKES]
)
def test_the_mistake_is_named(homework, submit, number, words, right, wrong):
    source = homework(number).solution.read_text()
    assert right in source
    report = submit(homework(number), source.replace(right, wrong))
    assert 0 < report.score < 100
    lines = [line for outcome in report.outcomes for line in outcome.feedback.splitlines()]
    named = [line for line in lines if line.startswith("Likely mistake:")]
    assert words in named[0]
