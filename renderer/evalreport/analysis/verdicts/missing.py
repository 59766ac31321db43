"""Doubts about the cases that a figure leaves out: for a missing truth or other value, or by `where`."""

from collections import Counter
from collections.abc import Sequence

from evalreport.analysis.figures import MAIN
from evalreport.analysis.sample import Sample, joined
from evalreport.analysis.verdicts.claim import Claim
from evalreport.data.cases import UNKNOWN
from evalreport.data.columns import FOLLOW_UP, uses
from evalreport.messages import Message
from evalreport.results.data import ZERO_WEIGHT
from evalreport.spec.names import fold
from evalreport.spec.sections.bands import BandColumn
from evalreport.stats.design import Design, Mask

_NO_TRUTH = Message(
    "truth_missing",
    "The truth is missing for {share:.1%} of the cases with one of the model’s answers, and errors may hide there. "
    "Find it, weight the cases that were checked, or state `data.missing: at_random`.",
)
_OTHER_VALUES = Message(
    "values_missing",
    "{share:.1%} of the cases of a class were left out for a missing time, weight or other value. Fill those in, or "
    "state `data.missing: at_random`.",
)
_BY_OUTPUT = Message(
    "chosen_by_output",
    "`data.where` left cases out by what “{column}” said of them. Keep them, and list no-answers in `indeterminate`.",
)
_BY_OUTCOME = Message(
    "chosen_by_outcome",
    "`data.where` left out {share:.1%} of the cases by “{column}”, which is part of their outcome, and errors may hide "
    "there. Keep them, or state `data.missing: at_random`.",
)
_UNWEIGHED = Message(
    "truth_missing",
    "{share:.1%} of the cases weigh 0 and all the others weigh the same, so none stands for them. Give each checked "
    "case the number that it stands for, or state `data.missing: at_random`.",
)


def no_truth(claim: Claim) -> Message | None:
    if claim.metric.needs == "nothing":
        return None
    return claim.if_many_missing(_NO_TRUTH, max(_unverified(sample, claim) for sample in claim.samples))


def _unverified(sample: Sample, claim: Claim) -> float:
    """The greatest share with no truth, among the cases flagged as a class or among the others."""
    if sample.left_out is None or not (sample.left_out.truth == UNKNOWN).any():
        return 0.0
    everyone = joined(sample, sample.left_out)
    calls, unknown = claim.setting.calls(everyone, MAIN), everyone.truth == UNKNOWN
    flagged = (calls == positive for positive, _ in claim.setting.kind.positives(claim.setting))
    return max(_share(unknown, among, everyone.design.drawn) for rows in flagged for among in (rows, ~rows))


def _share(rows: Mask, among: Mask, design: Design) -> float:
    return design.total(rows & among) / (design.total(among) or 1)


def other_values(claim: Claim) -> Message | None:
    """Rows that lack a time, count, weight or cluster are not seen by the other two rules."""
    lacked, sizes = claim.cases.lacking, claim.results.data.class_counts
    counts = zip(lacked, sizes, strict=False) if sizes else [(sum(lacked), claim.results.rows.analysed)]
    share = max((lacking / (lacking + analysed) for lacking, analysed in counts if lacking), default=0.0)
    return claim.if_many_missing(_OTHER_VALUES, share)


def chosen_by_output(claim: Claim) -> Message | None:
    """A column of grades is the model's output too."""
    spec = claim.setting.spec
    outputs = [column for model in claim.models for column in spec.models[model].columns]
    columns = _left_out_by(claim, [*outputs, *([spec.bands.column] if isinstance(spec.bands, BandColumn) else [])])
    return _BY_OUTPUT.given(column=next(iter(columns))) if columns else None


def chosen_by_outcome(claim: Claim) -> Message | None:
    spec = claim.setting.spec
    columns = _left_out_by(claim, [use.column for use in uses(spec) if use.is_truth or use.purpose is FOLLOW_UP])
    share = _share_left_out(sum(columns.values()), claim)
    return claim.if_many_missing(_BY_OUTCOME, share, column=next(iter(columns), ""))


def unweighed(claim: Claim) -> Message | None:
    """A weight of 0 is sound only if heavier cases stand for those that have it."""
    rows, weights = claim.results.rows, claim.cases.columns.weight
    if weights is None or weights.min() < weights.max():
        return None
    weightless = sum(one.cases for one in rows.exclusions if one.cause.code == ZERO_WEIGHT.code)
    return claim.if_many_missing(_UNWEIGHED, _share_left_out(weightless, claim))


def _left_out_by(claim: Claim, columns: Sequence[str]) -> dict[str, int]:
    """Those of the columns by which `data.where` left anything out, with how many rows."""
    wanted = [column for column in claim.setting.spec.data.where if fold(column) in map(fold, columns)]
    scores = claim.cases.episodes.scores.exclusions if claim.cases.episodes else ()
    found = Counter[str]()
    for exclusion in (*claim.results.rows.exclusions, *scores):
        if (column := (exclusion.cause.parameters or {}).get("column")) in wanted and exclusion.cases:
            found[column] += exclusion.cases
    return found


def _share_left_out(cases: int, claim: Claim) -> float:
    return cases / (cases + claim.results.rows.analysed)
