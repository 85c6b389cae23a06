"""Homework 3, worked: Bayes decision theory, with the densities known."""

# %% Sea bass and salmon, told apart by their weight
import pandas as pd

import polybayes as pb
from polybayes import plots
from polybayes.workbook import say, show, table

fish = pb.BayesClassifier(
    [pb.Gaussian(3, 0.8**2), pb.Gaussian(5, 1.1**2)],
    priors=[2 / 3, 1 / 3],
    labels=["sea bass", "salmon"],
    features=["weight (kg)"],
)

say("# Homework 3: Bayes decisions")

# %% Prior, likelihood and posterior
figure, (first, second, third) = plots.figure(1, 3)
plots.densities(fish, ax=first).set_title("Likelihood")
plots.posteriors(fish, ax=second).set_title("Posterior")
plots.error_regions(fish, ax=third).set(title="The errors of the Bayes rule", ylim=(0, 0.5))
rules = {
    "prior alone: always sea bass": fish.with_priors([1, 0]),
    "likelihood alone": fish.with_priors([0.5, 0.5]),
    "posterior": fish,
}
errors = {name: pb.overall_risk(rule, priors=fish.priors) for name, rule in rules.items()}

say("## Sea bass and salmon")
say("Two fish in three are sea bass. The posterior uses both that and the weight, and errs least.")
table(pd.Series(errors, name="P(error)").rename_axis("rule").to_frame())
low, high = pb.decision_intervals(fish)["sea bass"][0]
say(
    f"The Bayes rule says sea bass from {low:.2f} to {high:.2f} kg. (Salmon vary more, so the model"
    " gives them both tails, even the impossible one.) Its error lies below the Chernoff bound of"
    f" {pb.chernoff_bound(fish):.4f}, and that below the Bhattacharyya bound of"
    f" {pb.bhattacharyya_bound(fish):.4f}."
)
show(figure, "fish", "Likelihoods, posteriors and error regions for two kinds of fish")

# %% The cancer loss
screening = pb.BayesClassifier(
    [pb.Gaussian(3, 1), pb.Gaussian(0, 1)], [0.01, 0.99], ["cancer", "normal"], ["test score"]
)
loss = pb.Loss.by_truth([[0, 1000], [1, 0]])
careful = screening.with_loss(loss)
figure, axes = plots.figure(1, 2, sharey=True)
outcomes = {}
for ax, (name, rule) in zip(
    axes, {"0-1 loss": screening, "1000:1 loss": careful}.items(), strict=True
):
    plots.error_regions(rule, ax=ax).set(title=name, yscale="log", ylim=(1e-5, 30))
    chances = pb.action_table(rule).probabilities
    outcomes[name] = {
        "cancer above": pb.decision_intervals(rule)["cancer"][0][0],
        "cancers missed": chances[0, 1],
        "false alarms": chances[1, 0],
        "expected 1000:1 loss": rule.priors @ (chances * loss.table).sum(axis=1),
    }

say("## When a miss costs 1000 false alarms")
say("One patient in 100 has cancer. The costly rule makes far more errors, and loses far less.")
table(pd.DataFrame(outcomes).T.rename_axis("rule"))
show(figure, "cancer", "The errors of a screening test under two losses, on a log scale")

# %% Reject
cautious = fish.with_reject(0.15)
figure, (left, right) = plots.figure(1, 2)
plots.posteriors(cautious, ax=left).set_title("Rejecting at cost 0.15")
plots.reject_curve(pb.reject_curve(fish), right).set_title("Fewer errors for more rejections")

say("## The reject option")
say("At cost 0.15 we reject wherever no posterior reaches 0.85. The table is P(action | class).")
table(pb.action_table(cautious).to_frame())
show(figure, "reject", "The reject zone, and error against the reject rate")

# %% The likelihood ratio
detector = pb.neyman_pearson(fish, false_alarm=0.02)
rates = pb.action_table(detector).probabilities[:, 1]
figure, (left, right) = plots.figure(1, 2)
plots.likelihood_ratio(fish, ax=left).set_title("One curve, and one threshold")
right.plot(*rates, "o", color=plots.COLOURS[1], zorder=3, label="Neyman-Pearson at 2%")
plots.roc_curve(pb.roc_curve(fish), right).set_title("Detecting salmon, at every threshold")

say("## The likelihood ratio")
say(
    f"Priors and losses only move the threshold, which here is {fish.threshold:g}. If at most 2% of"
    f" sea bass may pass for salmon, it drops to {detector.threshold:.3f}, and {rates[1]:.1%} of"
    " salmon are detected."
)
show(figure, "likelihood_ratio", "The likelihood ratio with its threshold, and the ROC curve")

# %% Minimax
safe = pb.minimax(fish)
curve = pb.prior_curve(fish)
figure, ax = plots.figure()
ax.axhline(pb.overall_risk(safe), color=plots.COLOURS[2], linestyle="-.", label="minimax rule")
plots.prior_curve(curve, ax).set(xlabel="P(sea bass)", title="A rule built for P(sea bass) = 2/3")

say("## Minimax")
say(
    f"If the season changes, our rule's error can reach {curve.rule_risk.max():.4f}. The minimax"
    f" rule is built for the least favourable prior, P(sea bass) = {safe.priors[0]:.4f}, and errs"
    f" with probability {pb.overall_risk(safe):.4f} whatever the prior is."
)
show(figure, "minimax", "Risk against the prior for the Bayes, fixed and minimax rules")
