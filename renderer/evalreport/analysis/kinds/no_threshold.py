"""With no threshold, groups and periods are known by their risks. The spec's kind withholds what needs a threshold."""

from dataclasses import replace

from evalreport.analysis.figures import MAIN
from evalreport.analysis.kinds.kind import Kind
from evalreport.analysis.sample import Sample, joined
from evalreport.analysis.verdicts.claim import Claim
from evalreport.data.cases import UNKNOWN
from evalreport.messages import Message
from evalreport.results.curves import Usefulness
from evalreport.stats.ranking import Ranking

_OF_RISKS = ("prevalence", "auroc", "observed_expected")
_END = 0.2  # the share of the cases that counts as one end of the outputs
_NO_TRUTH = Message(
    "truth_missing",
    "The truth is missing for {share:.1%} of the fifth of cases at one end of the model’s outputs, and errors may hide "
    "there. Find it, weight the cases that were checked, or state `data.missing: at_random`.",
)


def variant(kind: Kind) -> Kind:
    return replace(
        kind,
        overall=tuple(name for name in kind.overall if name != "majority_accuracy"),
        in_groups=(*kind.in_groups, *_OF_RISKS),
        in_periods=(*kind.in_periods, *_OF_RISKS),
        usefulness=lambda *_: Usefulness(),
        doubts=(*kind.doubts, _no_truth_at_one_end),
    )


def _no_truth_at_one_end(claim: Claim) -> Message | None:
    """With no flagged cases to look among, it is the ends of the outputs that may have gone unchecked."""
    if claim.metric.needs == "nothing":
        return None
    return claim.if_many_missing(_NO_TRUTH, max(map(_unverified, claim.samples)))


def _unverified(sample: Sample) -> float:
    if sample.left_out is None or not (sample.left_out.truth == UNKNOWN).any():
        return 0.0
    everyone = joined(sample, sample.left_out)
    scored = everyone.take(everyone.answered_rows(MAIN))
    if not len(scored.truth):
        return 0.0
    scores, unknown = scored.outputs[MAIN].values, scored.truth == UNKNOWN
    design = scored.design.drawn
    low, high = Ranking(scores, unknown, design).quantiles([_END, 1 - _END])
    ends = (scores <= low, scores > high if (scores > high).any() else scores >= high)
    return max(design.total(unknown & end) / design.total(end) for end in ends)
