"""With follow-up, the design's weights stand for the cases that were lost. Figures that need no outcome do without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from evalreport.analysis.curves import flagged_at
from evalreport.analysis.figures import COUNTS, MAIN, Found
from evalreport.analysis.follow_up.account import account
from evalreport.analysis.follow_up.concerns import concerns, few_followed, follows_risk
from evalreport.analysis.follow_up.losses import UNWEIGHTED
from evalreport.analysis.kinds.kind import Kind
from evalreport.analysis.sample import Sample, sign
from evalreport.analysis.setting import Setting
from evalreport.messages import Message
from evalreport.results.curves import OperatingPoint, Sweep, Usefulness
from evalreport.stats.censoring import followed
from evalreport.stats.figure import undefined
from evalreport.stats.metric import Metric

NOBODY_FOLLOWED = Message(
    "nobody_followed", "None of these cases was followed to the horizon, so none can stand for those that were lost."
)


def variant(kind: Kind) -> Kind:
    def figures(sample: Sample, setting: Setting, models: list[int], metrics: Sequence[Metric]) -> Iterator[Found]:
        design = sample.design
        of_everyone = [metric for metric in metrics if metric.name in UNWEIGHTED and design.estimated]
        weighted = [metric for metric in metrics if metric not in of_everyone]
        if _is_blind(sample, models[0]):
            for found in kind.figures(sample.take(sample.answered_rows(models[0])), setting, models, weighted):
                yield found._replace(figure=undefined(NOBODY_FOLLOWED))
        else:
            yield from kind.figures(sample, setting, models, weighted)
        if of_everyone:
            # With the truth set aside, as a lost case has none.
            everyone = replace(sample.as_drawn, truth=np.zeros_like(sample.truth))
            yield from (one for one in kind.figures(everyone, setting, models, of_everyone) if one.metric not in COUNTS)

    def usefulness(sample: Sample, setting: Setting, sweep: Sweep | None) -> Usefulness:
        usual = kind.usefulness(sample, setting, sweep)
        tables = {"nearby": usual.nearby, "cost_ratios": usual.cost_ratios}
        return usual.model_copy(
            update={name: tuple(_of_everyone(one, sample, setting) for one in rows) for name, rows in tables.items()}
        )

    return replace(
        kind,
        in_groups=(*kind.in_groups, "prevalence"),
        figures=figures,
        curves=lambda sample, setting: iter(()) if _is_blind(sample, MAIN) else kind.curves(sample, setting),
        usefulness=usefulness,
        aside=(*kind.aside, account),
        concerns=(*kind.concerns, concerns),
        doubts=(*kind.doubts, follows_risk, few_followed),
    )


def _is_blind(sample: Sample, model: int) -> bool:
    """Whether, among the cases that the model answered, nobody can stand for those that were lost."""
    return sample.design.estimated and followed(sample.design).ends.take(sample.answered_rows(model)).are_blind


def _of_everyone(point: OperatingPoint, sample: Sample, setting: Setting) -> OperatingPoint:
    if point.threshold is None:
        return point
    ranking, turned = sample.ranking(MAIN).as_drawn, np.array([sign(setting.spec.model) * point.threshold])
    [flagged] = flagged_at(sample, MAIN, turned)
    share = (ranking.tp[flagged] + ranking.fp[flagged]) / (ranking.positives + ranking.negatives)
    return point.model_copy(update={"alert_rate": float(share)})
