"""Warnings about the cases: too few, incomplete, or perhaps misread."""

from collections.abc import Iterator

from evalreport.analysis.warnings.concern import Concern
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.settings import setting

_FEW_EVENTS = Message("few_events", "There are fewer than {fewest} cases of {classes}, so the figures are imprecise.")
_CLASS_WITH_COUNT = Message("class_count", "“{name}” ({cases:,})")
_FEW_CLUSTERS = Message(
    "few_clusters", "The number of clusters is only {clusters}, so the intervals are wide and themselves uncertain."
)
_INDETERMINATE = Message(
    "indeterminate_results",
    "The model gave no answer for {cases:,} of {analysed:,} cases. "
    "The other figures leave those out, unless they are marked as a worst case.",
)
_EXCLUDED = Message(
    "missing_excluded",
    "A missing value left out {cases:,} of {out_of:,} cases. If those differ from the rest, the figures are biased.",
)
_COMPARATOR = Message(
    "comparator_incomplete",
    "“{model}” has no answer for {cases:,} of {analysed:,} cases. "
    "Differences from it rest on the cases that both models answered.",
)
_ENCODING = Message(
    "encoding_guessed",
    "The data was read as {encoding}. If “{label}” or another label looks wrong, set `data.encoding`.",
)


def guessed_encoding(results: Results) -> Iterator[Concern]:
    groups = (label for entry in results.subgroups for group in entry.groups for label in group.labels.values())
    labels = (label for label in (*results.data.classes, *groups) if not label.lstrip("≥≤").isascii())
    if (encoding := results.provenance.guessed_encoding) and (label := next(labels, None)):
        yield Concern("The text’s encoding was guessed", _ENCODING.given(encoding=encoding, label=label), "data")


def few_cases(results: Results) -> Iterator[Concern]:
    data, fewest = results.data, setting("warnings")["fewest_events"]
    counts = zip(data.classes, data.class_counts, strict=False)
    if few := tuple(_CLASS_WITH_COUNT.given(name=name, cases=count) for name, count in counts if count < fewest):
        yield Concern("Few cases", _FEW_EVENTS.given(fewest=fewest, classes=few), "data")
    if data.clusters is not None and data.clusters < setting("warnings")["fewest_clusters"]:
        yield Concern("Few clusters", _FEW_CLUSTERS.given(clusters=data.clusters), "data")


def unanswered(results: Results) -> Iterator[Concern]:
    rows, (main, *comparators) = results.rows, results.models
    if main.indeterminate:
        message = _INDETERMINATE.given(cases=main.indeterminate, analysed=rows.analysed)
        yield Concern("Indeterminate results", message, "data", ("indeterminate_rate",))
    if missing := rows.incomplete:
        yield Concern("Cases left out", _EXCLUDED.given(cases=missing, out_of=missing + rows.analysed), "data")
    for model in comparators:
        if lacking := model.missing + model.indeterminate:
            message = _COMPARATOR.given(model=model.name, cases=lacking, analysed=rows.analysed)
            yield Concern("Incomplete comparator", message, "comparators", model=model.name)
