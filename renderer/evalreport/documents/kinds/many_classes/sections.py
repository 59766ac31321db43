"""The sections that take each class against the rest."""

from evalreport.documents import numbers
from evalreport.documents.kinds.many_classes.class_plots import class_plots
from evalreport.documents.kinds.many_classes.class_table import class_tables
from evalreport.documents.kinds.many_classes.per_class import per_class_tables
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Paragraph, sentences
from evalreport.documents.validation import calibration as calibrated
from evalreport.documents.validation import threshold
from evalreport.documents.validation.coarse_curves import coarseness, is_coarse
from evalreport.documents.validation.costs import totals
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.tables import overall_table
from evalreport.documents.words import spelt
from evalreport.plots import scores
from evalreport.stats.registry import METRICS


def makeup(evidence: Evidence) -> str:
    counts = evidence.results.data.class_counts
    least, most = numbers.count(min(counts)), numbers.count(max(counts))
    held = least if least == most else f"from {least} to {most}"
    return f"The {spelt(len(counts))} classes hold {held} {evidence.words.unit} each."


def each_class(evidence: Evidence) -> list[Block | None]:
    likeliest = "The prediction is the class with the highest probability."
    opening = sentences(likeliest if evidence.model.kind == "probabilities" else None, *threshold.remarks(evidence))
    asked = [*evidence.spec.metrics, *(criterion.metric for criterion in evidence.spec.acceptance)]
    named = [METRICS[name].stored_name for name in asked if METRICS[name].needs in threshold.OF_THE_TABLE]
    by_class = [name for name in named if not METRICS[name].whole_table] or ["sensitivity", "ppv", "ppa", "npa"]
    whole = [subject for subject in threshold.chosen_figures(evidence) if subject == Subject(subject.metric)]
    return [
        opening if opening.text else None,
        threshold.figures_table(evidence, "Figures from the whole table", whole),
        *class_tables(evidence),
        *per_class_tables(evidence, "Figures for each class", by_class),
        Paragraph(
            "The macro average counts the classes equally. The weighted average counts each by its size.", "note"
        ),
    ]


def discrimination(evidence: Evidence) -> list[Block | None]:
    opening = Paragraph(
        "A class’s AUROC is the chance that a case of that class gets a higher probability for it than another "
        "case does; guessing scores 0.5."
    )
    coarse = is_coarse(evidence)
    ranked = ["auroc", *(name for name in evidence.spec.metrics if METRICS[name].needs == "scores")]
    plot = class_plots(
        evidence,
        "ROC curve of each class",
        "Up: the share of the class that is found. Across: the share of the rest that is flagged. "
        f"The diagonal is guessing.{coarseness(evidence)}",
        "auroc",
        lambda curves: scores.roc([curves.roc], None, evidence.colours, coarse=coarse) if curves.roc else None,
    )
    blocks = [*per_class_tables(evidence, "Ranking of each class", ranked), plot]
    return [opening, *blocks] if evidence.model.kind != "prediction" and any(blocks) else []


def calibration(evidence: Evidence) -> list[Block | None]:
    if evidence.model.kind != "probabilities":
        return []
    metrics = calibrated.figures(evidence)
    blocks = [
        overall_table(evidence, "Calibration over all classes", [Subject(name) for name in metrics]),
        *per_class_tables(evidence, "Calibration figures", metrics),
        class_plots(
            evidence,
            "Calibration of each class",
            f"Up: the observed share. Across: the predicted probability. {calibrated.how_to_read(evidence)}",
            "calibration_slope",
            lambda curves: calibrated.chart_of(evidence, curves),
        ),
    ]
    return [sentences(calibrated.WHY, calibrated.certainties(evidence)), *blocks] if any(blocks) else []


def costs(evidence: Evidence) -> list[Block | None]:
    return [*totals(evidence), *per_class_tables(evidence, "Costs of each class", ("cost_per_case", "total_cost"))]
