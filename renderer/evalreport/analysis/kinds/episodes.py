"""Episodes are ordinary cases, with the figures of their alerts besides, and no calibration."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evalreport.analysis.curves import stops_of, with_score_curves, with_sweep
from evalreport.analysis.episodes.alerting import alert_figures
from evalreport.analysis.episodes.concerns import concerns, unscored_events
from evalreport.analysis.episodes.summary import episode_summary
from evalreport.analysis.figures import MAIN, Found
from evalreport.analysis.kinds.kind import Kind
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.results import Results
from evalreport.results.curves import Curves, Sweep, Usefulness
from evalreport.stats.episodes.metrics import METRICS
from evalreport.stats.metric import Metric


def variant(kind: Kind) -> Kind:
    def figures(sample: Sample, setting: Setting, models: list[int], metrics: Sequence[Metric]) -> Iterator[Found]:
        yield from kind.figures(sample, setting, models, [metric for metric in metrics if not metric.of_episodes])
        yield from alert_figures(sample, setting, models, [metric for metric in metrics if metric.of_episodes])

    def usefulness(sample: Sample, setting: Setting, sweep: Sweep | None) -> Usefulness:
        """Other thresholds are shown with their alerts, and other prevalences only if the spec asks."""
        unasked = () if setting.spec.prevalence else ("ppv_by_prevalence", "npv_by_prevalence")
        return kind.usefulness(sample, setting, sweep).model_copy(update={"nearby": (), **dict.fromkeys(unasked)})

    return replace(
        kind,
        overall=(*kind.overall, *(metric.name for metric in METRICS)),
        in_periods=(*kind.in_periods, "alerts_per_100_days"),
        figures=figures,
        curves=_curves,
        usefulness=usefulness,
        parts=(*kind.parts, episode_summary),
        concerns=(*kind.concerns, concerns),
        doubts=(*kind.doubts, unscored_events),
        chance_auroc=_shuffled_auroc,
    )


def _curves(sample: Sample, setting: Setting) -> Iterator[Curves]:
    for index, model in enumerate(setting.spec.models):
        if len((stops := stops_of(sample, setting, index)).ranking.distinct):
            curves = Curves(model=model.name)
            curves = with_sweep(curves, stops, sample, setting) if index == MAIN else curves
            yield with_score_curves(curves, stops, setting, index)


def _shuffled_auroc(results: Results) -> float:
    """A random score that never changed within an episode would get about a half, which may be the lower."""
    shuffled = results.episodes and results.episodes.shuffled
    return min(shuffled.auroc, 0.5) if shuffled else 0.0
