"""The figures of a slice's alerts."""

from collections.abc import Iterator, Sequence

from evalreport.analysis.figures import Found, with_pairs
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.stats.episodes.figures import Alerting
from evalreport.stats.metric import Metric


def alert_figures(sample: Sample, setting: Setting, models: list[int], metrics: Sequence[Metric]) -> Iterator[Found]:
    each = {model: alerting(sample, setting, model) for model in models} if metrics else {}
    for metric in metrics:
        assert metric.of_episodes
        by_model = {model: metric.of_episodes(episodes, setting.confidence) for model, episodes in each.items()}
        yield from with_pairs(metric, by_model, setting)


def alerting(sample: Sample, setting: Setting, model: int) -> Alerting:
    """Of the episodes that the model answered."""
    track, rows = sample.outputs[model].track, sample.answered_rows(model)
    assert track
    sums = track.scores.sums(setting.cut(sample, model)).take(track.episodes[rows])
    return Alerting(sums, sample.design.take(rows), track.scores.timeline.notice)
