"""How well the episodes' highest scores rank them, against what shuffled scores would get."""

from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.tree import Block, Plot, Text, in_pairs, sentences
from evalreport.documents.validation.discrimination import distribution, roc_caption, roc_plot, stated, why_no_auroc
from evalreport.documents.validation.episodes.words import summary_of
from evalreport.documents.validation.evidence import Evidence
from evalreport.plots.chart import Key, Line
from evalreport.stats.registry import METRICS


def discrimination(evidence: Evidence) -> list[Block]:
    opening = sentences(_auroc(evidence), *_other_figures(evidence), _no_calibration(evidence))
    return [opening, *in_pairs([_roc(evidence), _distribution(evidence)])]


def shuffled_auroc(evidence: Evidence) -> str | None:
    shuffled = summary_of(evidence).shuffled
    return numbers.value(shuffled.auroc, "auroc") if shuffled else None


def _auroc(evidence: Evidence) -> str | None:
    if not (auroc := evidence.said("auroc")):
        return why_no_auroc(evidence)
    return (
        f"AUROC is {auroc}. That is the chance that an episode with an event outranks one without, each by the most "
        "alarming of its scores that count. More scores give more chances of a high one, so guessing need not score "
        f"0.5: the same scores, shuffled among the {evidence.words.unit}, would get {shuffled_auroc(evidence)}. "
        "Guesses that changed slowly within an episode would get nearer to 0.5, so a useful model is above both."
    )


def _other_figures(evidence: Evidence) -> list[Text]:
    chosen = [subject for subject in evidence.chosen(evidence.scope()) if METRICS[subject.metric].of_ranking]
    return stated(evidence, [subject for subject in chosen if subject.metric != "auroc"])


def _no_calibration(evidence: Evidence) -> str | None:
    is_probability = evidence.model.kind == "probability"
    return "The highest of many probabilities is only a score, so it has no calibration." if is_probability else None


def _roc(evidence: Evidence) -> Plot | None:
    plot, shuffled = roc_plot(evidence), summary_of(evidence).shuffled
    if not (plot and shuffled):
        return None
    [chart], grey = plot.charts, evidence.colours.grey
    _diagonal, *curves = chart.marks
    legend = [*chart.legend, Key(f"Shuffled scores: {shuffled_auroc(evidence)}", grey)]
    chart = replace(chart, marks=[Line(shuffled.roc.x, shuffled.roc.y, grey, 1.2), *curves], legend=legend)
    caption = f"{roc_caption(evidence)} The grey curve is shuffled scores."
    return replace(plot, caption=caption, charts=[chart])


def _distribution(evidence: Evidence) -> Plot | None:
    if not (plot := distribution(evidence)):
        return None
    [chart], extreme = plot.charts, "Highest" if evidence.spec.model.direction == "higher" else "Lowest"
    chart = replace(chart, x=replace(chart.x, title=f"{extreme} of the episode’s scores that count"), height=168)
    left_out = " Events with no score in time are not shown." if summary_of(evidence).out_of_reach else ""
    return replace(plot, caption=[plot.caption, left_out], charts=[chart])
