"""Every interval and procedure in the report's words: enough to recompute each limit without reading the code."""

from collections.abc import Iterable
from dataclasses import replace

from evalreport.stats.confidence import GUARDED
from evalreport.stats.registry import METRICS
from evalreport.value_class import value_class


@value_class
class Method:
    label: str
    description: str
    citation: str | None = None  # keys of REFERENCES, separated by "; "
    builds_on: tuple[str, ...] = ()  # keys of the methods and procedures that the description refers to
    guard: str | None = None  # the procedure that says how this tool guards it under weights or clusters


_TABLE = "table_guard"

# fmt: off
_METHODS: dict[str, Method] = {
    "wilson": Method(
        "Wilson",
        "For a proportion of m cases, the x with (θ − x)² ≤ z²x(1 − x) / m.",
        "Wilson 1927", guard=_TABLE),
    "exact": Method(
        "Exact",
        "For k of m cases, the q quantile of Beta(k, m − k + 1) to the 1 − q quantile of Beta(k + 1, m − k), where q "
        "is (1 − the level) / 2.",
        "Clopper and Pearson 1934", guard=_TABLE),
    "log": Method(
        "Log",
        "For a / (a + b) over c / (c + d), θ × exp(± z√(1/a − 1/(a + b) + 1/c − 1/(c + d))).",
        "Katz 1978", guard=_TABLE),
    "woolf": Method(
        "Woolf",
        "θ × exp(± z√(1/TP + 1/FP + 1/FN + 1/TN)).",
        "Woolf 1955", guard=_TABLE),
    "koopman": Method(
        "Koopman",
        "For a ratio of two proportions, when a cell is empty: the ratios at which Pearson’s χ², against the "
        "likeliest proportions that have that ratio, is at most z².",
        "Koopman 1984", guard=_TABLE),
    "cornfield": Method(
        "Cornfield",
        "For an odds ratio, when a cell is empty: the ratios at which Pearson’s χ², against the table with the same "
        "margins and that odds ratio, is at most z². There is no continuity correction.",
        "Cornfield 1956", guard=_TABLE),
    "from_ppv": Method(
        "From PPV",
        "The reciprocals of the limits for PPV.",
        guard=_TABLE),
    "dirichlet": Method(
        "Dirichlet",
        "Percentiles of the figure in 4,000 or more seeded tables of the same total, drawn from Dirichlet(each cell + "
        "½), which is Jeffreys’ posterior, and widened if need be to hold θ.",
        "Agresti and Min 2005", guard=_TABLE),
    "delong": Method(
        "DeLong",
        "θ ± z√V, within the figure’s range. A difference has the difference of the two d, and its p-value is that of "
        "θ / √V.",
        "DeLong 1988", guard="guards"),
    "delong_logit": Method(
        "DeLong, logit",
        "logit θ ± z√V / (θ(1 − θ)), turned back from log odds.",
        "DeLong 1988"),
    "newcombe": Method(
        "Newcombe",
        "For an AUROC from a positives and b negatives, the x with (θ − x)² ≤ z²x(1 − x)(1 + ((a + b)/2 − 1)((1 − "
        "x)/(2 − x) + x/(1 + x))) / (ab): method 5 of its source.",
        "Newcombe 2006"),
    "delong_newcombe": Method(
        "DeLong and Newcombe",
        "The outer limits of the two above, or Newcombe’s if V is 0. Joining them is this tool’s own.",
        builds_on=("delong_logit", "newcombe"), guard="auroc_guard"),
    "smirnov": Method(
        "Smirnov",
        "With a positives and b negatives, θ ± √(ln(1/q)(1/a + 1/b) / 2), within 0 and 1, where q is (1 − the level) "
        "/ 2.",
        "Smirnov 1948"),
    "widest_gap": Method(
        "Widest gap",
        "This tool’s own. At the strictest threshold with the greatest gap, the classes’ flagged shares have Wilson "
        "limits, which MOVER joins, within 0 and 1. For the lower limit z is √(2 ln(1/q)), where q is (1 − the level) "
        "/ 2, which allows for the search as Smirnov’s test does. If a class has under 4½ cases, the upper limit is "
        "Smirnov’s.",
        "Smirnov 1948", ("wilson", "mover", "smirnov"), _TABLE),
    "delta": Method(
        "Delta",
        "θ ± z√V, within the figure’s range. A difference has the difference of the two d, and its p-value is that of "
        "θ / √V.",
        "Deville 1999"),
    "influence": Method(
        "Influence",
        "This tool’s own: the x with (θ − x)² ≤ z²(V + U) f(x) / f(θ*), where f multiplies the distances to the "
        "figure’s finite bounds. U = s²/2 stands for half an unseen case, and θ* is θ, moved inward until it is "
        "√(U/2) from the bounds or midway.",
        guard="influence_guard"),
    "influence_precision": Method(
        "Influence, less itself",
        "This tool’s own: as above, but the lower limit takes for θ the average precision with one positive removed "
        "from each precision (0/0 is 0), since each positive counts itself.",
        builds_on=("influence",), guard="influence_guard"),
    "influence_table": Method(
        "Influence, all classes",
        "This tool’s own: as Influence, for (agreement − chance) / D over all classes, where chance is Σ true share × "
        "predicted share. D is 1 − chance for kappa, and √((1 − Σ true share²)(1 − Σ predicted share²)) for "
        "Matthews’ correlation. s = 1 / (nD).",
        "Gorodkin 2004", ("influence",), "influence_guard"),
    "influence_readers": Method(
        "Influence, readers",
        "This tool’s own: as Influence, between −1 and 1, for Fleiss’ (P − C) / (1 − C). P is the mean of a, the share "
        "of a case’s pairs of readers that agree. C is the sum of the squares of each class’s share of all answers, "
        "and c the mean share of the classes that a case was given. d = (a − P − 2(1 − θ)(c − C)) / (n(1 − C)), and "
        "s = 1 / (n(1 − C)), as over all classes.",
        "Fleiss 1971", ("influence",), "influence_guard"),
    "gamma_alerts": Method(
        "Gamma, for alerts",
        "Gamma’s limits, with s = b / D. Alerts come in bursts, and b is the largest: the greatest wa of an episode, "
        "or the greatest Σwa of a cluster. With no alert, b is the greatest w. That step is this tool’s own.",
        builds_on=("gamma",)),
    "log_gamma": Method(
        "Log and gamma",
        "This tool’s own. From θ × exp(−z√(V + e²/2) / θ), but at least 1, to the greater of θ × exp(z√(V + e²) / θ) "
        "and 1 + the upper limit above for θ − 1. e = θu / D stands for one more find, where u is 1 without weights "
        "or clusters, and otherwise the finds’ Σ(a cluster’s or a case’s Σwf)² / D.",
        builds_on=("gamma_alerts",)),
    "influence_alerts": Method(
        "Influence, for alerts",
        "This tool’s own: as Influence, with s = b max(θ, 1 − θ) / D.",
        builds_on=("influence", "gamma_alerts")),
    "woodruff": Method(
        "Woodruff",
        "For a median of cases of total weight W, V = Σ(w / 2W)². The lower limit is the least value with a share of "
        "at least ½ − z√V at or below it, and the upper limit the greatest with that share at or above it. If the "
        "share is not positive, they are the least and the most that the figure can be. With clusters, V is F times "
        "the greater of that and the clustered V of the share above the median. It rests on those cases. For a "
        "difference, d is that share’s, times the interval’s width over 2z√V.",
        "Woodruff 1952"),
    "average": Method(
        "Influence, averaged",
        "This tool’s own: as Influence, for Σ c × a class’s figure. Each class has c²((its interval’s width / (2z))² "
        "− its V), or 0 if that is more. For a figure of scores U is the greatest of these. For one of the table U is "
        "their sum, but at least e²/2, where e is the greatest c × the change in a case’s d when its call changes. "
        "Where c are the classes’ sizes, which vary with the sample, both limits fall by the sum over classes of Σ "
        "w²d among its true cases, over n (d being for that class’s figure), but stay in range and hold θ.",
        builds_on=("influence",), guard="influence_guard"),
    "gamma": Method(
        "Gamma",
        "From G(θ, V, −z) to G(θ + s, V + s², z), where s = (the greatest w) / E and G(m, v, z) = m(1 − v/(9m²) + "
        "z√v/(3m))³, or 0 if less, is a gamma quantile.",
        "Fay and Feuer 1997; Wilson and Hilferty 1931", guard="gamma_guard"),
    "gamma_floor": Method(
        "Gamma, with a floor",
        "This tool’s own: as above, but for the lower limit V is raised to s²/2, or to Σw²r(1 − r) / E² with r = "
        "min(θp, 1), whichever is greater.",
        builds_on=("gamma",), guard="gamma_guard"),
    "wald": Method(
        "Wald",
        "θ ± z × the logistic fit’s standard error."),
    "sandwich": Method(
        "Robust Wald",
        "θ ± z√V, where d is the coefficient’s row of the weighted fit’s inverse information, times the case’s terms, "
        "times (y − its fitted risk).",
        "Binder 1983", guard="sandwich_guard"),
    "mover": Method(
        "MOVER",
        "A difference θ₁ − θ₂ reaches √(a² + b² − 2rab) each way. Downward, a and b are the distances from θ₁ to its "
        "lower limit and from θ₂ to its upper; upward, to the other two. Between independent samples r is 0. The "
        "p-value is that of the normal deviate z × the difference / its reach towards 0.",
        "Zou and Donner 2008; Altman and Bland 2011"),
    "mover_paired": Method(
        "Paired MOVER",
        "MOVER on the same cases, kept within the possible differences, with r = Σw²d₁d₂ / √(Σw²d₁² × Σw²d₂²), at "
        "most 0.999999, or 0 if that does not exist. For two proportions of the same m independent cases a positive "
        "numerator first falls by 1 / (2m²), but not under 0: Newcombe’s method 10.",
        "Newcombe 1998", ("mover",)),
    "mover_corrected": Method(
        "Paired MOVER, corrected",
        "This tool’s own extension of that correction to any figure of the table: the numerator falls by e²/2. e is "
        "the greatest change in a case’s d when its call changes, in either model (over all classes, the greater s or "
        "e of their own intervals).",
        builds_on=("mover_paired",)),
    "delong_mover": Method(
        "DeLong and MOVER",
        "This tool’s own: the outer limits of DeLong and Paired MOVER. The p-value is DeLong’s.",
        builds_on=("delong", "mover_paired")),
    "delta_mover": Method(
        "Delta and MOVER",
        "This tool’s own: the outer limits of Delta and Paired MOVER. The p-value follows from them as MOVER’s does.",
        builds_on=("delta", "mover_paired")),
    "mover_groups": Method(
        "MOVER for groups",
        "MOVER, from each group’s own limits. r is 0 unless clusters span both groups, when it is the sum over "
        "clusters of Σwd₁ × Σwd₂, over √(V₁V₂).",
        builds_on=("mover",)),
    "mover_rest": Method(
        "MOVER, against the rest",
        "This tool’s own short cut, when groups × cases is over 2 million and the others’ share is at least 0.9. It is "
        "MOVER with r = 0, where the other cases’ limits lie as far from their estimate as the overall figure’s do, "
        "divided by the root of that share. The share is of a proportion’s denominator. For AUROC it is the lesser of "
        "their shares of the two classes; for observed to expected, of the positives and of E.",
        builds_on=("mover",)),
    "mover_ratio": Method(
        "MOVER-R",
        "The ratios R for which the interval of θ₁ − Rθ₂, by MOVER for groups, holds 0.",
        "Donner and Zou 2012", ("mover_groups",)),
    "none": Method(
        "None",
        "It has no interval, and is judged on the estimate."),
}

# The methods that are not one figure's interval.
PROCEDURES: dict[str, Method] = {
    "textbook": Method(
        "Textbook intervals",
        "This tool’s own allowances for small samples were turned off."),
    "weights": Method(
        "Sampling weights",
        "Every estimate, and every cell of the table, sums weights in place of cases.",
        builds_on=("effective_size",)),
    "censoring": Method(
        "Weights for losses",
        "Let b be a case’s sampling weight, or 1. At each time s at which cases of total b = c are lost, others of "
        "total r remain; an event at s leaves first. G(t) is the product of r / (r + c) over s < t. A lost case has "
        "w = 0, and counts as negative where cases are counted. Any other has w = b / G(t), where t is its time or "
        "the horizon, if that is earlier. Each group, band and period has its own G, as do the cases on which a "
        "figure of scores rests. Prevalence is then the Kaplan–Meier or Aalen–Johansen risk.",
        "Robins and Rotnitzky 1992; Aalen and Johansen 1978", ("censoring_variance",)),
    "censoring_variance": Method(
        "Variance with losses",
        "G is estimated, so in V, and in any r, wd becomes bD. Let m(s) be Σwd over the cases that remain at s, "
        "divided by r. D is wd / b, plus m(s) if the case was lost at s, less the sum of m(s) × c / (r + c) over the s "
        "at which it was lost or remained. The alert rate and the no-answer rate take w = b for every case. So does "
        "observed to expected, in E, its floor and its Σw²d²; there D is (that of d = y, less θp) / E. F takes w = b, "
        "except in a guarded figure of the table. In the guards, h and the greatest weight with a call are those of "
        "b, times the greatest w / b.",
        "Blanche 2013", ("effective_size",)),
    "censoring_check": Method(
        "Check on losses",
        "This tool’s own. The cases are cut by the model’s output into one band of equal weight for each 100 (from "
        "two to five), by the middle of any tie; no-answers come last. From the highest risk down, a band takes in "
        "the next until it, and the rest, each have five cases that are event-free at the horizon. G is fitted "
        "within each band. A figure’s change is tested against √V of the change in D. The warning needs a p-value "
        "under 0.01 / the number of figures, and then names each one under 0.05.",
        builds_on=("censoring",)),
    "median_follow_up": Method(
        "Median follow-up",
        "The first time at which G, carried on past the horizon, falls to a half: the reverse Kaplan–Meier method.",
        "Schemper and Smith 1996"),
    "episodes": Method(
        "Episodes",
        "A case is an episode, and is positive if it has an onset; the earliest counts. Scores at or after it are "
        "dropped, and an episode left with none is excluded. The span of a positive episode is its scores from onset − "
        "window to onset − lead, both inclusive; that of another is all its scores. An episode’s score is the most "
        "alarming in its span; with none there, it ranks below all others and is never flagged. An alert is a kept "
        "score that flags, unless the episode’s last alert was less than the snooze before."),
    "shuffled_scores": Method(
        "Shuffled scores",
        "Each score is replaced by one drawn at random from all those analysed. At a threshold that a share q of them "
        "reach, an episode with k scores in its span is then flagged with chance 1 − (1 − q)^k. The means of that in "
        "each class, at up to 2,000 thresholds, give the ROC curve; its area is by the trapezium rule."),
    "clusters": Method(
        "Clusters",
        "In V, and in the three sums of a paired r, wd is first totalled within each cluster. V is then multiplied by "
        "F = g(G) / g(N), where g(m) = t²m / (m − 1), and t is Student’s quantile on m − 1 degrees of freedom. The "
        "figure rests on N cases in G clusters: those of the class with fewer cases for AUROC, Gini and average "
        "precision, and otherwise all. If G is not under N, F is 1.",
        "Obuchowski 1997; Korn and Graubard 1998", ("effective_size",)),
    "effective_size": Method(
        "Effective size",
        "A set of cases has T = Σw, S = Σw², and C = the sum of its clusters’ squared total weights (S, without "
        "clusters). A figure of the table, or the Kolmogorov–Smirnov statistic, takes its usual interval from the "
        "table with every cell multiplied by Σwd² / V, or if V is 0 by T / (CF). Here F, which is 1 without clusters, "
        "rests on the cells in which d would not be 0 if none were empty. Newcombe’s a and b are each class’s T² / "
        "C.",
        "Korn and Graubard 1998; Kish 1965"),
    "guards": Method(
        "Guards",
        "This tool’s own, for the methods marked guarded. A small sample may hold no heavy or clustered error though "
        "the population does, so each guard adds half of one. Clusters never lower V / F. In F, G is T² / C and N is "
        "T² / S; under G = 1.2 there is no interval. A set’s typical unit is u = C / T, and its cluster size k = C / "
        "S. The heaviest weight h that a class may hold is its least weight times the greater of the two classes’ "
        "ratios of greatest to least weight, but at most the greatest weight of all. In a paired difference, the "
        "change in a case’s d is multiplied by its class’s u.",
        builds_on=("effective_size",)),
    "table_guard": Method(
        "Guard for the table",
        "This tool’s own, in place of the effective size’s multiplier. T and S are each cell’s, and each class’s "
        "no-answers are a cell too. (1) A cell’s typical weight is v = (S + H²) / (T + H), where H is its class’s h, "
        "or the greatest weight of any case with its call if that is less. (2) Add kv/2 to each cell, with its "
        "class’s k. Take d, and so V, at that table. (3) Multiply the observed cells by Σ(T + kv/2)d² / (V × ΣTvd² / "
        "ΣSd² + F × Σ(kvd)²/2), summing over cells, or by less if a proportion’s denominator would exceed its number "
        "of cases. (4) Under weights, with no case lost, Dirichlet divides each cell by a constant times v, and "
        "multiplies its draws by the same; the constant is Σ(T + kv/2)d² / Σ(T + kv/2)vd². For a share over all "
        "classes, the cases count as one class.",
        builds_on=("guards",)),
    "auroc_guard": Method(
        "Guard for AUROC",
        "This tool’s own. In DeLong’s limits each class adds (h² − (S/T)²)((θ − ½)² + 1/12) / (2T²) to V, if that is "
        "positive. In Newcombe’s, a class’s C is at most S × V / (Σw²d² over cases), if V is not 0.",
        builds_on=("guards",)),
    "influence_guard": Method(
        "Guard for Influence",
        "This tool’s own. For a figure of scores, U is multiplied by h × max(h, u), with the u of all cases and the "
        "greater h. Average precision takes the positives’ u and h, and removes their S/T from each precision, "
        "keeping at least that much flagged. Over all classes, s is multiplied by the u of all cases; in an average, "
        "a change in d by its class’s u, and w²d is the cluster’s weight in the class times its Σwd.",
        builds_on=("guards",)),
    "gamma_guard": Method(
        "Guard for Gamma",
        "This tool’s own. s is hk / E, with the positives’ h and k, or with no positive the negatives’. Here k is at "
        "most V / (Σw²d² over cases), if V is not 0. The floor’s sum is multiplied by that k.",
        builds_on=("guards",)),
    "sandwich_guard": Method(
        "Guard for Robust Wald",
        "This tool’s own. V is multiplied by the fit’s own variance over Σwd², if that is over 1. Then each class "
        "adds (h² − (S/T)²) / 2, if positive, times the weighted mean d² that all cases would have if they were of "
        "that class. z is Student’s quantile on 2(Σw²d²)² / Σw⁴d⁴ degrees of freedom, summing over cases.",
        "Satterthwaite 1946", ("guards",)),
    "group_test": Method(
        "Test of a gap",
        "This tool’s own. Each figure x, as a share of its range, becomes m × x events in m cases, with m = z²L(1 − "
        "L) / (x − L)², where L is its limit that faces the other figure. With no upper bound, 1 − L is left out and "
        "the events are Poisson. Each count moves by ½ towards what equal rates predict, but not past it. The normal "
        "deviate is the root of 2Σ count × ln(count / predicted), times MOVER’s reach towards 0 without r over that "
        "with r. With no lower bound it is z × the gap / that reach.",
        "Yates 1934", ("mover_groups",)),
    "bands": Method(
        "Bands",
        "A band holds its lower edge. Each cut between tenths is at the gap between outputs that is nearest to a "
        "multiple of n / 10. Observed is the prevalence in the band, and observed to expected is that, with its "
        "limits, over the band’s mean probability. Taking the band’s cases as the flagged ones, its "
        "likelihood ratio is (TP / (TP + FN)) / (FP / (FP + TN)), with the Log interval, or Koopman’s if a cell is "
        "empty, and its lift is (TP / (TP + FP)) / ((TP + FN) / n), with the Dirichlet interval."),
    "jeffreys_test": Method(
        "Jeffreys test",
        "p is the distribution function of Beta(mθ + ½, m(1 − θ) + ½) at the band’s mean probability, where θ is its "
        "observed risk and m its number of cases. Where the cases are not independent and equally weighted, m is this "
        "tool’s own effective size: z²L(1 − L) / (θ − L)², where L is the lower Wilson limit of θ, or the upper if θ "
        "is 0.",
        builds_on=("wilson",)),
    "optimism": Method(
        "Optimism correction",
        "The threshold search is repeated in 500 bootstrap resamples. The mean gain in the share of each class that "
        "is answered rightly is taken out of the 2×2 table, and each figure is computed again from that table.",
        "Harrell 1996"),
    "calibration_curve": Method(
        "Calibration curve",
        "Logistic regression on a restricted cubic spline of the predicted log odds (of the probability itself, if "
        "any is exactly 0 or 1). With 500 cases of the rarer class, the knots are at the 5th, 27.5th, 50th, 72.5th and "
        "95th percentiles; with 100, at 5, 35, 65 and 95; with 20, at 10, 50 and 90; with fewer, it is a straight "
        "line. A percentile is the least score with that share at or below it. The next smaller set is taken if knots "
        "coincide, or the fit fails or has a standard error of 1.5 / √(C / T) in log odds, where C / T is 1 for "
        "independent, unweighted cases. Over 2,000 different scores are first "
        "put in about as many bins. The band is pointwise: the fitted log odds ± z standard errors. Under weights or "
        "clusters those are √V, with the d of Robust Wald.",
        "Harrell 2015"),
    "decision_curve": Method(
        "Decision curve",
        "Net benefit of flagging at each threshold probability.",
        "Vickers and Elkin 2006"),
    "projection": Method(
        "Other prevalences",
        "By Bayes’ rule, if each class is flagged at the same rate as in this data."),
    "averages": Method(
        "Averages over classes",
        "Each class is taken against the rest. A macro average counts equally the classes that occur in truth or "
        "prediction; a weighted one counts them by their true size."),
}
# fmt: on

_NOTATION = (
    "θ is the estimate and z the level’s normal quantile (1.96 at 95%). A case has outcome y (1 or 0), "
    "probability p and weight w (1 if unweighted); n = Σw. Its influence d is θ’s derivative in its w, and V = Σ(wd)²."
)

METHODS: dict[str, Method] = _METHODS | {
    key + GUARDED: replace(method, label=f"{method.label}, guarded", builds_on=(key, method.guard))
    for key, method in _METHODS.items()
    if method.guard
}


def methods_in_use(figures: Iterable[tuple[str, str]], procedures: Iterable[str]) -> list[Method]:
    """All that a reader needs to recompute these (metric, method) pairs under these PROCEDURES, in reading order."""
    pairs = {(metric, method) for metric, method in figures if method in METHODS and method != "none"}
    known = METHODS | PROCEDURES
    needed, waiting = set[str](), [*(method for _, method in pairs), *(key for key in procedures if key in known)]
    while waiting:
        needed.add(key := waiting.pop())
        waiting += known[key].builds_on
    names = {metric for metric, _ in pairs}
    names |= {"auroc"} if "gini" in names else set()
    notation = [Method("Notation", _NOTATION, "Deville 1999")] if pairs else []
    notation += [
        Method(each.label, each.influence) for each in METRICS.values() if each.influence and each.name in names
    ]
    return [*notation, *(method for key, method in (_METHODS | PROCEDURES).items() if key in needed)]
