"""The gains curve, for a spec that chooses Gini or KS."""

from evalreport.documents.subject import Subject
from evalreport.documents.tree import Plot
from evalreport.documents.validation.coarse_curves import is_coarse
from evalreport.documents.validation.evidence import Evidence, evidence_for
from evalreport.plots.chart import Key
from evalreport.plots.gains import gains

_SHOWN = (Subject("gini"), Subject("ks"))


def gains_curve(evidence: Evidence) -> Plot | None:
    curves, prevalence, colours = evidence.curves(), evidence.value("prevalence"), evidence.colours
    if not (curves and curves.roc and prevalence and evidence.chosen(_SHOWN)):
        return None
    ks = evidence.said("ks")
    keys = [
        Key("Positives", colours.accent),
        Key("Negatives", colours.ink, "dashed"),
        Key("A perfect model", colours.muted, "dotted"),
        Key(f"KS: {ks}" if ks else "KS", colours.warm),
    ]
    chart = gains(curves.roc, prevalence, colours).titled(
        "Gains curve, with the widest gap between the two classes marked.",
        "Share of the class that is reached",
        f"Share of all {evidence.words.unit}, from the riskiest down",
        keys,
    )
    caption = (
        "It is also called the cumulative accuracy profile. The diagonal is guessing. Gini is the area between the "
        "positives’ curve and the diagonal, as a share of a perfect model’s. KS is the widest gap between the classes."
    )
    caption += " For privacy it joins only a few points, while Gini and KS use every case." * is_coarse(evidence)
    return Plot("Gains curve", caption, [chart], names=evidence_for(*_SHOWN))
