"""How each figure and interval is made, and what the words mean."""

import re
from collections.abc import Mapping

from evalreport.documents.subject import subject_of
from evalreport.documents.tree import (
    Block,
    Column,
    Group,
    Heading,
    Link,
    Paragraph,
    Row,
    Table,
    Text,
    joined,
    sentences,
    small,
)
from evalreport.documents.validation.checks_method import how_checks_decide
from evalreport.documents.validation.evidence import Evidence, Printed, evidence_for
from evalreport.documents.validation.tables import definitions
from evalreport.settings import setting
from evalreport.stats.confidence import GUARDED
from evalreport.stats.methods import METHODS, methods_in_use
from evalreport.stats.references import REFERENCES
from evalreport.stats.registry import METRICS


def methods(evidence: Evidence) -> list[Block]:
    printed = sorted(evidence.printed, key=lambda each: (each.where, each.method, each.metric))
    names = {each.metric for each in printed}
    metrics = [metric for metric in METRICS.values() if metric.name in names]
    described = methods_in_use(_figures(evidence, printed), _procedures(evidence))
    procedures = {each.label: _cited(each.description, each.citation) for each in described}
    rows = [
        Row(
            [
                metric.label,
                [
                    evidence.kind.meanings.get(metric.name, metric.meaning),
                    small(["\N{NO-BREAK SPACE}", _cited(metric.formula, metric.citation)]),
                ],
                _intervals([each for each in printed if each.metric == metric.name]),
            ],
            anchor=f"metric-{metric.name}",
        )
        for metric in metrics
    ]
    columns = [Column("Figure", 18), Column("Meaning and formula", role="prose"), Column("Interval", 18)]
    # A verdict on a figure that no table or plot shows leads here.
    last_resort = evidence_for(*map(subject_of, evidence.results.acceptance))
    blocks: list[Block] = [
        _opening(evidence),
        Table("Glossary of the figures", columns, rows, role="glossary", dense=True, names=last_resort),
        Heading("Intervals and procedures"),
        _definitions("method", procedures | how_checks_decide(evidence.results.checks)),
        Heading("Terms"),
        _definitions("term", _terms(evidence)),
    ]
    citations = [*(each.citation for each in metrics), *(each.citation for each in described)]
    if references := sorted({REFERENCES[key] for citation in citations if citation for key in citation.split("; ")}):
        blocks += [Heading("References"), Group([Paragraph(each) for each in references], "references")]
    return blocks


def _figures(evidence: Evidence, printed: list[Printed]) -> list[tuple[str, str]]:
    """Each printed metric with its method, and with those of the figures that a difference is made from."""
    compared = {each.metric for each in printed if each.where == "differences"}
    parts = {(each.metric, each.method or "none") for each in evidence.scope().values() if each.metric in compared}
    return sorted({(each.metric, each.method) for each in printed} | parts)


def _definitions(of: str, meanings: Mapping[str, str]) -> Table:
    return definitions([Row([name, meaning], anchor=_anchor(of, name)) for name, meaning in meanings.items()])


def _anchor(of: str, name: str) -> str:
    return "-".join([of, *re.findall(r"[a-z0-9]+", name.lower())])


def _opening(evidence: Evidence) -> Block:
    spec = evidence.spec
    return sentences(
        f"Intervals are two-sided, at {evidence.words.level}, and any that is simulated uses the seed "
        f"{spec.intervals.seed}. They show sampling error alone, and say nothing of bias in how the cases were chosen "
        "or labelled.",
        "Cases with a missing value were excluded and counted; none was imputed."
        if spec.data.missing != "stop"
        else "A missing outcome or prediction would have stopped the analysis.",
        "Figures are rounded only for display.",
    )


def _intervals(printed: list[Printed]) -> Text:
    """The methods of one metric's figures. A difference's method says what it is for."""
    places: dict[Link, str] = {}
    for each in printed:
        known = each.method in METHODS  # a baseline's figures may come from another version
        if known and each.method != "none" and each.where != "differences":
            unguarded = METHODS[each.method.removesuffix(GUARDED)]
            places.setdefault(Link(METHODS[each.method].label, _anchor("method", unguarded.label)), each.where)
    if not places and any(each.where == "differences" and each.method != "none" for each in printed):
        return "Only for its differences, as below"
    if len(places) < 2:
        return next(iter(places), METHODS["none"].label)
    return joined("; ", ([where and f"{where}: ", link] for link, where in places.items()))


def _procedures(evidence: Evidence) -> list[str]:
    results, spec = evidence.results, evidence.spec
    applies = {
        "weights": evidence.weighted,
        "clusters": spec.data.cluster,
        "optimism": _corrects_for_optimism(evidence),
        "calibration_curve": any(curves.calibration for curves in results.curves),
        "decision_curve": any(curves.decision for curves in results.curves),
        "projection": results.usefulness.ppv_by_prevalence or spec.prevalence,
        "averages": any(subject.average for subject in evidence.scope()),
        "censoring": results.has_losses,
        "censoring_check": results.follow_up and results.follow_up.shifts,
        "median_follow_up": results.follow_up,
        "bands": results.bands,
        "jeffreys_test": any(row.p_value is not None for row in results.bands),
        "group_test": results.gaps,
        "textbook": not spec.intervals.small_sample,
    }
    return [*(name for name, used in applies.items() if used), *evidence.kind.procedures]


def _corrects_for_optimism(evidence: Evidence) -> bool:
    return any(model.threshold and model.threshold.source == "evaluation_data" for model in evidence.results.models)


def _cited(text: str, citation: str | None) -> str:
    if not citation:
        return text
    return f"{text[:-1]} ({citation})." if text.endswith(".") else f"{text}  ·  {citation}"


def _terms(evidence: Evidence) -> dict[str, str]:
    results, spec = evidence.results, evidence.spec
    applies = {
        "always": True,
        evidence.kind.terms.glossary: True,
        "criteria": bool(results.acceptance),
        "optimism": _corrects_for_optimism(evidence),
        "clusters": spec.data.cluster is not None,
        "weights": evidence.weighted,
        "p_values": bool(spec.comparators),
    }
    return {entry["term"]: entry["meaning"] for entry in setting("glossary") if applies.get(entry["when"])}
