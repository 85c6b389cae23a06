"""Homework 2, worked: the Gaussian, its maximum-likelihood estimate, and why it is so popular."""

# %% One cloud of points
import numpy as np
import pandas as pd
from scipy import stats

import polybayes as pb
from polybayes import plots
from polybayes.workbook import say, show, table

rng = np.random.default_rng(2)
truth = pb.Gaussian([1, 2], [[4, 1.6], [1.6, 1]])
X = truth.sample(200, rng)

say("# Homework 2: Gaussians and maximum likelihood")

# %% Three forms of covariance
fits = {form: pb.Gaussian.fit(X, form) for form in ("spherical", "diagonal", "full")}
figure, axes = plots.figure(1, 3, sharex=True, sharey=True, figsize=(12, 3.4))
for ax, (form, gaussian) in zip(axes, fits.items(), strict=True):
    ax.plot(*X.T, ".", markersize=4)
    plots.ellipses(gaussian, color=plots.COLOURS[1], ax=ax).set(title=form, aspect="equal")
principal = fits["full"].principal_axes()
for tip in principal.reconstruct(np.diag(2 * principal.lengths)):
    axes[2].plot(*np.transpose([principal.mean, tip]), color="black")

say("## Three forms of covariance")
say(
    "The ellipses lie one and two standard deviations from the mean. The black lines are the"
    " principal axes: the eigenvectors of the covariance, whose lengths go as the square roots of"
    " the eigenvalues."
)
show(figure, "forms", "Spherical, diagonal and full Gaussians fitted to the same points")
say("Each form contains the one before, so it fits the training points at least as well.")
likelihoods = [gaussian.log_pdf(X).mean() for gaussian in fits.values()]
table(pd.DataFrame({"parameters": [3, 4, 5], "mean log likelihood": likelihoods}, list(fits)))

# %% The MLE and its bias
standard = pb.Gaussian(0, 1)
few = standard.sample(10, rng)
best = pb.Gaussian.fit(few)
variances = np.linspace(0.4, 3, 200) * best.covariance.item()
figure, (left, right) = plots.figure(1, 2)
left.plot(variances, [pb.Gaussian(best.mean, v).log_pdf(few).sum() for v in variances])
left.axvline(best.covariance.item(), color="black", linestyle=":", label="the MLE")
left.set(xlabel="variance", ylabel="log likelihood", title="Ten points")
left.legend()

sizes = np.arange(2, 21)
for ddof, marker, name in (0, "o", "divide by N (the MLE)"), (1, "s", "divide by N - 1"):
    # Each of the 20,000 columns is an independent experiment with n points.
    averages = [
        standard.sample(n * 20_000, rng).reshape(n, -1).var(axis=0, ddof=ddof).mean()
        for n in sizes.tolist()
    ]
    right.plot(sizes, averages, marker, label=name)
right.plot(sizes, (sizes - 1) / sizes, color="black", linewidth=1, label="(N - 1) / N")
right.set(
    xlabel="sample size N",
    ylabel="average estimate",
    title="The true variance is 1",
    xticks=sizes[::2],
)
right.legend()

say("## The MLE and its bias")
say(
    "The MLE measures spread about the sample's own mean, which is closer to the sample than the"
    " true mean is. On average it is (N - 1)/N of the true variance. `ddof=1` corrects that."
)
show(figure, "bias", "The likelihood of a variance, and the bias of its maximum")

# %% The central limit theorem
figure, axes = plots.figure(1, 3, sharey=True)
z = np.linspace(-4, 4, 200)
for ax, n in zip(axes, (1, 4, 50), strict=True):
    means = rng.exponential(size=(20_000, n)).mean(axis=1)
    ax.hist(
        (means - 1) * np.sqrt(n),
        np.linspace(-4, 4, 41).tolist(),
        density=True,
        alpha=0.6,
        label="means",
    )
    ax.plot(z, standard.pdf(z), label="N(0, 1)")
    ax.set(xlabel="standardised mean", ylabel="density", title=f"Mean of {n} exponential draw(s)")
    ax.legend()

say("## The central limit theorem")
say("One exponential draw is lopsided. The mean of many is nearly Gaussian.")
show(figure, "central_limit", "Histograms of means of 1, 4 and 50 draws against a Gaussian")

# %% Maximum entropy
rivals = {
    "logistic": stats.logistic(0, np.sqrt(3) / np.pi),
    "Laplace": stats.laplace(0, np.sqrt(0.5)),
    "uniform": stats.uniform(-np.sqrt(3), np.sqrt(12)),
}
z = np.linspace(-4, 4, 801)
figure, ax = plots.figure()
ax.plot(z, standard.pdf(z), label=f"Gaussian: {standard.entropy:.3f}")
for (name, rival), dashes in zip(rivals.items(), ("--", "-.", ":"), strict=True):
    ax.plot(z, rival.pdf(z), dashes, label=f"{name}: {rival.entropy():.3f}")
ax.set(xlabel="x", ylabel="density", title="Four densities with mean 0 and variance 1")
ax.legend(title="entropy in nats")

say("## Maximum entropy")
say(f"No density of variance 1 has more entropy than the Gaussian's {standard.entropy:.4f} nats.")
show(figure, "entropy", "Four densities of equal variance, with their entropies")

# %% Conjugacy
prior, noise = pb.Gaussian(0, 0.1), 0.1
observed = pb.Gaussian(0.8, noise).sample(10, rng)
posteriors = {n: prior.update_mean(observed[:n], noise) for n in (0, 1, 2, 10)}
mu = np.linspace(-1, 1.4, 400)
figure, ax = plots.figure()
for (n, posterior), dashes in zip(posteriors.items(), (":", "-.", "--", "-"), strict=True):
    ax.plot(mu, posterior.pdf(mu), dashes, label=f"after {n} point(s)" if n else "prior")
ax.axvline(0.8, color="black", linewidth=1, label="true mean")
ax.set(xlabel="mean μ", ylabel="p(μ | data)", title="Learning a mean")
ax.legend()

say("## Conjugacy")
say("A Gaussian prior on a mean stays Gaussian. Each point adds its precision to the prior's.")
show(figure, "conjugacy", "The posterior over a mean after 0, 1, 2 and 10 points")
rows = {n: (g.mean.item(), 1 / g.covariance.item()) for n, g in posteriors.items()}
table(pd.DataFrame(rows, ["mean", "precision"]).T.rename_axis("points"))
