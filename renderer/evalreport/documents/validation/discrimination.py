"""How well the scores rank the cases, whatever the threshold."""

from itertools import pairwise

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Plot, Text, in_pairs, sentences
from evalreport.documents.validation.coarse_curves import coarseness, is_coarse
from evalreport.documents.validation.evidence import Evidence, defined, evidence_for
from evalreport.documents.validation.gains import gains_curve
from evalreport.documents.validation.threshold_words import in_a_legend
from evalreport.plots import scores
from evalreport.plots.chart import Key
from evalreport.plots.drawing import Point
from evalreport.results.curves import Curve
from evalreport.stats.registry import METRICS


def discrimination(evidence: Evidence) -> list[Block]:
    if evidence.model.kind == "prediction":
        return []
    opening = sentences(_auroc(evidence), _average_precision(evidence), *_other_figures(evidence))
    # The short plot leads: a heading is held to what follows it, and with the tall pair would often leave a gap.
    tall = [roc_plot(evidence), gains_curve(evidence), _precision_recall(evidence)]
    plots = [*in_pairs([distribution(evidence)]), *in_pairs(tall)]
    return [opening, *plots] if opening.text else plots


def _other_figures(evidence: Evidence) -> list[Text]:
    """Those of the ranking that the spec asks for, and that have no sentence of their own."""
    chosen = [subject for subject in evidence.chosen(evidence.scope()) if METRICS[subject.metric].needs == "scores"]
    others = [subject for subject in chosen if subject.metric not in ("auroc", "average_precision")]
    return stated(evidence, others)


def stated(evidence: Evidence, subjects: list[Subject]) -> list[Text]:
    return [[defined(subject), f" is {said}."] for subject in subjects if (said := evidence.said(subject.metric))]


def _auroc(evidence: Evidence) -> str | None:
    if auroc := evidence.said("auroc"):
        return (
            f"AUROC is {auroc}. That is the chance that the model ranks a positive case ahead of a negative one; "
            "guessing scores 0.5."
        )
    return why_no_auroc(evidence)


def why_no_auroc(evidence: Evidence) -> str | None:
    estimate = evidence.overall("auroc")
    return f"AUROC does not exist. {estimate.reason}" if estimate else None


def _average_precision(evidence: Evidence) -> str | None:
    average, prevalence = evidence.said("average_precision"), evidence.value("prevalence")
    if average is None or prevalence is None:
        return None
    chance = numbers.value(prevalence, "average_precision")
    return f"Average precision is {average}, where guessing scores the prevalence, {chance}."


def _curves(evidence: Evidence, which: str) -> list[Curve | None]:
    return [getattr(evidence.curves(model.name), which, None) for model in evidence.results.models]


def _legend(evidence: Evidence, curves: list[Curve | None], metric: str, point: Point | None) -> list[Key]:
    keys = []
    pens = scores.model_pens(len(curves), evidence.colours)
    for model, curve, (colour, dash) in zip(evidence.results.models, curves, pens, strict=True):
        if curve:
            estimate = evidence.overall(metric, model=model.name)
            keys.append(Key(f"{model.name}: {evidence.shown(estimate)}" if estimate else model.name, colour, dash))
    threshold = evidence.model.threshold
    if point and threshold:
        keys.append(Key(in_a_legend(evidence, threshold.value), evidence.colours.warm, "dot"))
    return keys


def _under(evidence: Evidence) -> str:
    return "under the curve of every case" if is_coarse(evidence) else "under it"


def roc_caption(evidence: Evidence) -> str:
    return f"Each point on it is one threshold, and AUROC is the area {_under(evidence)}.{coarseness(evidence)}"


def roc_plot(evidence: Evidence) -> Plot | None:
    curves = _curves(evidence, "roc")
    if not curves[0]:
        return None
    found, cleared = evidence.value("sensitivity"), evidence.value("specificity")
    point = None if found is None or cleared is None else (1 - cleared, found)
    chart = scores.roc(curves, point, evidence.colours, coarse=is_coarse(evidence)).titled(
        f"ROC curve. AUROC {evidence.said('auroc')}.",
        "Positives found (sensitivity)",
        "Negatives flagged (1 − specificity)",
        _legend(evidence, curves, "auroc", point),
    )
    caption = f"{roc_caption(evidence)} The diagonal is guessing."
    return Plot("ROC curve", caption, [chart], names=evidence_for(Subject("auroc")))


def _precision_recall(evidence: Evidence) -> Plot | None:
    curves, prevalence = _curves(evidence, "precision_recall"), evidence.value("prevalence")
    if not curves[0] or prevalence is None:
        return None
    found, right = evidence.value("sensitivity"), evidence.value("ppv")
    point = None if found is None or right is None else (found, right)
    chart = scores.precision_recall(curves, point, prevalence, evidence.colours, coarse=is_coarse(evidence)).titled(
        f"Precision-recall curve. Average precision {evidence.said('average_precision')}.",
        "Flags that are right (PPV)",
        "Positives found (sensitivity)",
        _legend(evidence, curves, "average_precision", point),
    )
    caption = (
        f"Average precision is the area {_under(evidence)}, and depends on the prevalence.{coarseness(evidence)} "
        "The level line is guessing."
    )
    return Plot("Precision-recall curve", caption, [chart], names=evidence_for(Subject("average_precision")))


def distribution(evidence: Evidence) -> Plot | None:
    curves, words, colours = evidence.curves(), evidence.words, evidence.colours
    if not curves or not curves.histogram:
        return None
    threshold = evidence.model.threshold.value if evidence.model.threshold else None
    negatives, positives = map(numbers.count, evidence.results.data.class_counts)
    keys = [
        Key(f"Upwards: {words.positive}", colours.accent, "box"),
        Key(f"Downwards: {words.negative}", colours.grey, "box"),
    ]
    caption = "Each class’s bars add up to 100%. The less the two overlap, the more the scores tell them apart."
    widths = [right - left for left, right in pairwise(curves.histogram.edges)]
    if max(widths) > 1.1 * min(widths):
        caption += " A wide bar joins bins with few people, and counts by its area."
    if threshold is not None:
        keys.append(Key(in_a_legend(evidence, threshold), colours.warm, "dashed"))
        side = "right" if evidence.spec.model.direction == "higher" else "left"
        caption += f" Those at the threshold, or to its {side}, are flagged."
    chart = scores.distribution(curves.histogram, threshold, colours).titled(
        f"The scores of {positives} positive and {negatives} negative {words.unit}.",
        "Share of the class",
        "Predicted probability" if evidence.model.kind == "probability" else "Score",
        keys,
    )
    return Plot(evidence.kind.terms.scores_by_truth, caption, [chart])
