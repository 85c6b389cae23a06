"""Homework 1, worked: polynomial regression, overfitting, and its cures."""

# %% Data: a noisy sine, and stand-ins for the course's files unless --data names your own
import numpy as np
import pandas as pd

import polybayes as pb
from polybayes import plots
from polybayes.files import read_xy
from polybayes.matlab import load, polyreg
from polybayes.workbook import own_data, say, show, table

rng = np.random.default_rng(12)
NOISE = 0.3


def noisy_sine(n: int) -> tuple[np.ndarray, np.ndarray]:
    x = np.linspace(0, 1, n)
    return x, np.sin(2 * np.pi * x) + rng.normal(0, NOISE, n)


x, y = noisy_sine(10)
test = noisy_sine(100)
grid = np.linspace(0, 1, 200)
truth = grid, np.sin(2 * np.pi * grid)

if file := own_data("problem1.mat"):
    problem1 = read_xy(file)
    x1, y1, source1 = problem1.x, problem1.y, "your problem1.mat"
else:
    x1, source1 = rng.uniform(-50, 50, 500), "a stand-in for problem1.mat"
    y1 = 1e11 * (np.polyval([32, 0, -48, 0, 18, 2, -1], x1 / 50) + rng.normal(0, 0.5, 500))

if file := own_data("problem2.mat"):
    problem2 = {name.lower(): value for name, value in load(file).items()}
    x2, y2, source2 = problem2["x"], problem2["y"].ravel(), "your problem2.mat"
else:
    x2, source2 = rng.normal(size=(400, 100)), "a stand-in for problem2.mat"
    y2 = x2 @ rng.normal(0, 0.6, 100) + rng.normal(0, 10, 400)

say("# Homework 1: polynomial regression")

# %% Fits of rising degree
fits = {degree: pb.fit_polynomial(x, y, degree) for degree in (0, 1, 3, 9)}
figure, axes = plots.figure(2, 2, sharex=True, sharey=True)
for ax, fit in zip(axes.flat, fits.values(), strict=True):
    ax.plot(*truth, "--", color=plots.COLOURS[2], label="sin(2πx)")
    plots.fit(fit, x, y, ax=ax).set_title(f"Degree {fit.degree}")
    ax.legend(loc="lower center", ncols=3)
    ax.set_ylim(-2.7, 2.2)

say("## Fits of rising degree")
say("Degrees 0 and 1 are too stiff. Degree 9 passes through all ten points, noise and all.")
show(figure, "degrees", "Polynomials of degree 0, 1, 3 and 9 fitted to a noisy sine")
say("The coefficients grow as the curve starts to chase the noise.")
table(pd.DataFrame({f"degree {m}": fit.to_frame().coefficient for m, fit in fits.items()}), ",.2f")

# %% Training and test error
curve = pb.degree_curve(x, y, max_degree=9, test=test)
figure, ax = plots.figure()
plots.error_curve(curve, "rms", ax).set(
    title="Ten training points", yscale="linear", ylim=(0, None)
)

say("## Training and test error")
say(f"Training error can only fall. Test error is least at degree **{curve.best}**.")
show(figure, "errors", "Training and test RMS error against degree")

# %% More data
figure, axes = plots.figure(1, 2, sharey=True)
for ax, n in zip(axes, (15, 100), strict=True):
    more = noisy_sine(n)
    fit = pb.fit_polynomial(*more, degree=9)
    ax.plot(*truth, "--", color=plots.COLOURS[2], label="sin(2πx)")
    plots.fit(fit, *more, ax=ax).set_title(f"{n} points: test RMS {fit.mse(*test) ** 0.5:.2f}")

say("## More data cures overfitting")
say(f"With enough points, degree 9 comes close to the noise level of {NOISE}.")
show(figure, "more_data", "Degree 9 fitted to 15 points and to 100")

# %% Ridge
log_lambdas = np.linspace(-35, 2, 150)
curve = pb.ridge_curve(x, y, np.exp(log_lambdas), test, degree=9)
figure, (left, right) = plots.figure(1, 2)
left.plot(log_lambdas, curve.train_rms, label="training")
left.plot(log_lambdas, curve.test_rms, "--", label="test")
left.set(xlabel="ln λ", ylabel="RMS error", title="Degree 9 under a penalty")
left.legend(loc="upper center")
right.plot(*truth, "--", color=plots.COLOURS[2], label="sin(2πx)")
plots.fit(pb.fit_polynomial(x, y, 9, ridge=curve.best), x, y, ax=right)
right.set_title(f"The fit at ln λ = {np.log(curve.best):.1f}")

say("## So does a ridge penalty")
say(f"The test RMS falls from {curve.test_rms[0]:.2f} to {curve.test_rms.min():.2f}.")
show(figure, "ridge", "Error against ln lambda, and the best penalised fit")

# %% Bayesian curve fitting
alpha, beta = 5e-3, 1 / NOISE**2
evidence = pb.evidence_curve(x, y, 9, alpha, beta)
figure, (left, right) = plots.figure(1, 2)
left.plot(*truth, "--", color=plots.COLOURS[2], label="sin(2πx)")
plots.bayesian_fit(pb.fit_bayesian_polynomial(x, y, 9, alpha, beta), x, y, left)
left.set_title("The predictive distribution")
plots.evidence_curve(evidence, right).set_title("Evidence by degree")

say("## Bayesian curve fitting")
say("The predictive mean is the ridge fit with λ = α/β, and the band shows how unsure it is.")
say(f"With no test set at all, the evidence prefers degree **{evidence.best}**.")
show(figure, "bayesian", "The Bayesian predictive band, and the evidence for each degree")

# %% Problem 1: choose D by cross-validation
half = len(x1) // 2
split = pb.degree_curve(x1[:half], y1[:half], max_degree=29, test=(x1[half:], y1[half:]))
curve = pb.degree_curve(x1, y1, max_degree=29, folds=10)
figure, (left, right) = plots.figure(1, 2)
plots.error_curve(curve, "risk", left).set(
    title="Cross-validation, near the minimum", yscale="linear"
)
left.set_ylim(0.95 * curve.train_risk.min(), 1.4 * curve.test_risk.min())
left.legend(loc="upper right")
plots.fit(pb.fit_polynomial(x1, y1, curve.best), x1, y1, ax=right).set_title("The chosen fit")

say("## Problem 1: cross-validation")
say(f"The data are {source1}. The course's D is the degree plus one.")
say(
    f"Training on the first half and testing on the second, the best is **D = {split.best + 1}**,"
    f" with training risk {split.train_risk[split.best]:.6e}"
    f" and test risk {split.test_risk[split.best]:.6e}."
)
say(
    f"Ten folds choose D = {curve.best + 1}."
    f" The simplest model within one standard error of that has D = {curve.simplest + 1}."
)
show(figure, "cross_validation", "Ten-fold error against degree, and the chosen fit")

# %% Where pinv goes wrong
sizes = range(1, 41)
figure, ax = plots.figure()
for solver, dashes, name in (
    ("exact", "-", "least squares"),
    ("pinv", "--", "pinv, as in polyreg.m"),
):
    risks = [polyreg(x1[:half], y1[:half], D, solver=solver)[0] for D in sizes]
    ax.plot(sizes, risks, dashes, label=name)
ax.set(xlabel="D, the degree plus one", ylabel="training risk, SSE / (2N)", yscale="log")
ax.set_title("Training error should never rise")
ax.legend()

say("## Where `pinv` goes wrong")
say(
    "A larger model contains the smaller one, so its training error cannot be higher. On the raw"
    " powers of x, `pinv` discards the low powers as rounding error, and the error rises. That"
    " rise comes from arithmetic, not from overfitting."
)
show(figure, "pinv", "Training risk against D for least squares and for pinv")

# %% Problem 2: ridge on 100 features
half, lambdas = len(x2) // 2, np.arange(1001)
split = pb.ridge_curve(x2[:half], y2[:half], lambdas, (x2[half:], y2[half:]), intercept=False)
both = pb.ridge_curve(x2, y2, lambdas, intercept=False, folds=np.arange(len(x2)) < half)
figure, ax = plots.figure()
plots.error_curve(split, "risk", ax).set_title(f"Ridge on {x2.shape[1]} features")

say("## Problem 2: ridge on many features")
say(
    f"The data are {source2}. Training on the first half, the best is **λ = {split.best:g}**, with"
    f" test risk {split.test_risk.min():.4f}, against {split.test_risk[0]:.4f} with no penalty."
    f" Over both folds it is λ = {both.best:g}, with test risk {both.test_risk.min():.4f}."
)
show(figure, "ridge_features", "Training and test risk against lambda")
