"""Homework 4, worked: classifiers fitted to data."""

# %% Tools
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

import polybayes as pb
from polybayes import plots
from polybayes.files import read_labelled
from polybayes.workbook import data_file, own_data, say, show, table

type Fitter = Callable[..., pb.Classifier]

rng = np.random.default_rng(4)
linear = partial(pb.fit_gaussian_classifier, shared=True)


def draw(gaussians: list[pb.Gaussian], n: int) -> tuple[np.ndarray, np.ndarray]:
    """n points from each Gaussian, labelled A, B, ..."""
    points = np.vstack([gaussian.sample(n, rng) for gaussian in gaussians])
    return points, np.repeat(list("ABC"[: len(gaussians)]), n)


say("# Homework 4: classifiers from data")

# %% Nearest mean, and where it fails
slanted = [[3, 2.7], [2.7, 3]]
cases = {
    "Round classes": [pb.Gaussian([0, 0], 1), pb.Gaussian([3, 2], 1)],
    "Slanted classes": [pb.Gaussian([0, 0], slanted), pb.Gaussian([2.5, 0], slanted)],
    "One inside the other": [pb.Gaussian([0, 0], 0.3), pb.Gaussian([0.3, 0], 6)],
}
figure, axes = plots.figure(1, 3)
errors = {}
for ax, (name, gaussians) in zip(axes, cases.items(), strict=True):
    X, y = draw(gaussians, 100)
    nearest = pb.fit_nearest_mean(X, y)
    plots.decision_regions(nearest, X, y, ax).set_title(name)
    errors[name] = {
        "nearest mean": pb.evaluate(nearest, *draw(gaussians, 5000)).error_rate,
        "Bayes error": pb.overall_risk(pb.BayesClassifier(gaussians)),
    }

say("## Nearest mean, and where it fails")
say("Nearest mean ignores the shape of the classes. It is best only for equal, round ones.")
show(figure, "nearest_mean", "Nearest-mean boundaries on three pairs of classes")
table(pd.DataFrame(errors).T, ".1%")

# %% The three covariance cases
world = [
    pb.Gaussian([0, 0], slanted),
    pb.Gaussian([4, 0], [[1.5, 0.9], [0.9, 2.5]]),
    pb.Gaussian([-1, 3], [[0.5, 0], [0, 0.3]]),
]
X, y = draw(world, 80)
fresh = draw(world, 5000)
models = {
    "Shared and spherical": pb.fit_gaussian_classifier(X, y, "spherical", shared=True),
    "Shared": linear(X, y),
    "Each its own": pb.fit_gaussian_classifier(X, y),
}
figure, axes = plots.figure(2, 3, sharex=True, sharey=True)
summary = {}
for (top, bottom), (name, model) in zip(axes.T, models.items(), strict=True):
    plots.decision_regions(model, X, y, top).set_title(name)
    plots.decision_regions(model.with_reject(0.2), X, y, bottom).set_title("With reject")
    summary[name] = {
        "test error": pb.evaluate(model, *fresh).error_rate,
        "A against B": pb.boundary(model, "A", "B"),
    }

say("## The three covariance cases")
say("A shared covariance gives straight boundaries. In the hatched zone no posterior reaches 0.8.")
show(figure, "covariance_cases", "Decision regions under three assumptions about covariance")
table(pd.DataFrame(summary).T.rename_axis("covariance"), ".1%")

# %% The whole workflow: clean, and set the test rows aside
raw = pd.read_csv(data_file("penguins.csv"))
measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
penguins = raw.dropna(subset=measurements)
held = pb.stratified_folds(penguins.species, folds=4, rng=rng) == 0
train, test = penguins[~held], penguins[held]

say("## The whole workflow, on the Palmer penguins")
say(
    f"Cleaning drops {len(raw) - len(penguins)} birds with no measurements. We set {len(test)}"
    f" aside for the final test, and use only the other {len(train)} until then."
)

# %% Normalise, and look at the principal components
centre, spread = train[measurements].mean(), train[measurements].std()
train_X, test_X = ((part[measurements] - centre) / spread for part in (train, test))
pca = pb.principal_components(train_X, count=2)
flat = pd.DataFrame(pca.project(train_X), columns=["principal axis 1", "principal axis 2"])

say(f"After normalising, two principal axes hold {pca.explained.sum():.0%} of the variance.")

# %% Choose by cross-validation, and test once
candidates: dict[str, Fitter] = {
    "nearest mean": pb.fit_nearest_mean,
    "naive (diagonal)": partial(pb.fit_gaussian_classifier, form="diagonal"),
    "linear": linear,
    "quadratic": pb.fit_gaussian_classifier,
}
inputs = {"2 principal axes": flat, "4 measurements": train_X}
scores = pd.DataFrame(
    {
        columns: {
            name: pb.cross_validate(fit, X, train.species).error_rate
            for name, fit in candidates.items()
        }
        for columns, X in inputs.items()
    }
)
columns = str(scores.min().idxmin())
name = str(scores[columns].idxmin())
chosen = candidates[name](inputs[columns], train.species)
result = pb.evaluate(
    chosen, pca.project(test_X) if inputs[columns] is flat else test_X, test.species
)
figure, (left, right) = plots.figure(1, 2)
plots.decision_regions(linear(flat, train.species), flat, train.species, left)
left.set_title("The linear model on two principal axes")
plots.confusion(result, right).set_title(f"The test: {name} on {columns}")

say("Ten-fold cross-validation gives these error rates.")
table(scores.rename_axis("model"), ".1%")
say(f"We choose **{name}** on {columns}, and test it once: {result.summary()}.")
show(figure, "penguins", "Penguins on two principal axes, and the test's confusion table")

# %% Generative against discriminative
sizes, gap = [5, 10, 20, 40, 80, 160, 320], np.linspace(0, 1.2, 10)
worlds = {"Independent features": np.eye(10), "Correlated features": 0.5 + 0.5 * np.eye(10)}
learners: dict[str, Fitter] = {
    "generative: naive Bayes": partial(pb.fit_gaussian_classifier, form="diagonal", shared=True),
    "discriminative: logistic": partial(pb.fit_logistic, ridge=0.01),
}
figure, axes = plots.figure(1, 2, sharey=True)
for ax, (title, covariance) in zip(axes, worlds.items(), strict=True):
    world = [pb.Gaussian(0 * gap, covariance), pb.Gaussian(gap, covariance)]
    fresh = draw(world, 10_000)
    for (name, fit), look in zip(learners.items(), ("o-", "s--"), strict=True):
        trials = [[pb.evaluate(fit(*draw(world, n)), *fresh) for _ in range(30)] for n in sizes]
        ax.semilogx(
            sizes, [np.mean([t.error_rate for t in row]) for row in trials], look, label=name
        )
    ax.axhline(
        pb.overall_risk(pb.BayesClassifier(world)), color="black", ls=":", label="Bayes error"
    )
    ax.set(xlabel="training points in each class", ylabel="test error", title=title)
    ax.set_xticks(sizes, map(str, sizes))
    ax.minorticks_off()
    ax.legend()

say("## Generative against discriminative")
say(
    "Both draw a straight boundary through ten features. Naive Bayes assumes that the features are"
    " independent, and where they are, it learns from fewer points. Where they are not, it stalls"
    " above the Bayes error, and logistic regression, which assumes less, does better."
)
show(figure, "generative", "Learning curves of naive Bayes and logistic regression")

# %% Logistic regression by gradient descent
if file := own_data("dataset4.mat"):
    dataset4 = read_labelled(file)
    X, y, source = (
        dataset4.x[:, :2],
        dataset4.y,
        "your dataset4.mat",
    )  # its third column is all ones
else:
    X, y = draw([pb.Gaussian([0, 0], [[1, 0.7], [0.7, 1]]), pb.Gaussian([2, -1], 0.5)], 100)
    source = "a stand-in for dataset4.mat"
descent = pb.logistic_descent(X, y, step=1.0, iterations=20_000, tolerance=1e-3)
steps = np.arange(1, len(descent.risk))
figure, (first, second, third) = plots.figure(1, 3)
plots.decision_regions(descent.classifier, X, y, first).set_title("The final boundary")
second.semilogx(steps, descent.risk[1:])
second.set(xlabel="step", ylabel="mean of -ln P(y | x)", title="Risk", ylim=(0, None))
third.semilogx(steps, descent.errors[1:])
third.set(xlabel="step", ylabel="training errors", title="Errors", ylim=(0, None))
third.locator_params(axis="y", integer=True)

say("## Logistic regression by gradient descent")
say(
    f"The data are {source}. {descent.summary()} of size 1, with risk {descent.risk[-1]:.4f} and"
    f" {descent.errors[-1]} training error(s)."
)
newton = pb.evaluate(pb.fit_logistic(X, y), X, y)
say(f"Newton's method, which needs no step size, ends with {newton.errors} training error(s).")
show(figure, "descent", "The logistic boundary, and the risk and errors at each step")
