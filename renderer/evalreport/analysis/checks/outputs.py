"""Whether the model has stopped answering, and whether its answers have shifted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from evalreport.analysis.checks.columns import beyond, missing_watches
from evalreport.analysis.checks.shares import Bounds
from evalreport.analysis.checks.tallies import Series, SharesWatch, Tallies, Usual, above_each_edge, tally
from evalreport.analysis.checks.watch import Calendar, Watch, Watched
from evalreport.analysis.sample import sign
from evalreport.data.cases import POSITIVE
from evalreport.data.characteristics.records import Feed, Outputs
from evalreport.results.models import Baseline
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key
from evalreport.value_class import value_class


@value_class
class Scored:
    """The model's outputs over the feed, and what is known of them beforehand."""

    spec: Spec
    feed: Feed
    outputs: Outputs
    classes: Sequence[str]
    baseline: Baseline | None
    threshold: float | None  # turned, like the scores
    calendar: Calendar


def no_output_watches(scored: Scored) -> list[Watch]:
    model, outputs, baseline, usual = scored.spec.model, scored.outputs, scored.baseline, None
    if baseline and baseline.reference:
        usual = Usual(np.array([baseline.reference.no_output]), np.array([float(baseline.analysed)]), "baseline")
    counts = tally(scored.feed, outputs.entries, outputs.answered.astype(np.int8), 2)
    words = Series(
        f"the {scored.calendar.unit}",
        "have had no answer from the model",
        "Share with no answer",
        ("The model’s output has gone missing",) * 2,
    )
    column = model.columns[0]
    return missing_watches(
        Watched("missing", column), counts, words, "missing_output", usual, scored.feed, scored.calendar
    )


def output_watches(scored: Scored) -> Iterator[Watch]:
    if scored.baseline and not scored.baseline.score_bins:
        return
    tallies, shares = _of_scores(scored) if scored.spec.model.gives_scores else _of_classes(scored)
    known = np.full(len(shares), float(scored.baseline.analysed if scored.baseline else 0))
    if tallies.series:
        usual = Usual(np.array(shares), known, "baseline") if scored.baseline else None
        yield from SharesWatch.of(Watched("outputs"), tallies, usual, scored.feed, scored.calendar)


def _of_scores(scored: Scored) -> tuple[Tallies, list[float]]:
    outputs, turn, baseline = scored.outputs, sign(scored.spec.model), scored.baseline
    usual: dict[float, float] = {}  # the share above each edge
    if baseline and baseline.score_bins:
        edges, shares = turn * np.array(baseline.score_bins.edges[::turn]), np.array(baseline.score_bins.shares[::turn])
        usual = dict(zip(edges.tolist(), above_each_edge(shares).tolist(), strict=True))
    elif outputs.edges is not None:
        usual = dict.fromkeys(outputs.edges.tolist(), 0)
    alert_rate = 0 if baseline is None else baseline.reference and baseline.reference.alert_rate
    flags = None if scored.threshold is None or alert_rate is None else float(np.nextafter(scored.threshold, -np.inf))
    if flags is not None:
        usual[flags] = alert_rate or 0
    edges = np.array(sorted(usual))
    bins = np.where(outputs.answered, np.searchsorted(edges, outputs.values) + 1, 0)
    counts = tally(scored.feed, outputs.entries, bins, len(edges) + 2)[..., 1:]
    series = [_flagged(scored) if edge == flags else _of_edge(scored, edge) for edge in edges]
    bounds = Bounds.named("outputs", len(edges))
    bounds = replace(bounds, points=np.where(edges == flags, 0, bounds.points))  # a rare alert matters however rare
    hits = above_each_edge(counts)
    cases = np.broadcast_to(counts.sum(axis=-1, keepdims=True), hits.shape)
    lead = int(np.searchsorted(edges, flags)) if flags is not None else None
    return Tallies(hits, cases, series, bounds, lead), [usual[edge] for edge in edges.tolist()]


def _of_classes(scored: Scored) -> tuple[Tallies, list[float]]:
    outputs, classes, bins = scored.outputs, scored.classes, scored.baseline and scored.baseline.score_bins
    codes = np.where(outputs.answered, outputs.values.astype(np.intp) + 1, 0)
    counts = tally(scored.feed, outputs.entries, codes, len(classes) + 1)[..., 1:]
    cases = np.broadcast_to(counts.sum(axis=-1, keepdims=True), counts.shape)
    if not scored.spec.classes:
        bounds = replace(Bounds.named("outputs", 1), points=np.zeros(1))
        tallies = Tallies(counts[..., POSITIVE:], cases[..., POSITIVE:], [_flagged(scored)], bounds)
        return tallies, [bins.shares[POSITIVE] if bins else 0]
    earlier = dict(zip(map(class_key, bins.classes), bins.shares, strict=True)) if bins else {}
    titles = ("The model’s answers have shifted",) * 2
    whose = f"the {scored.calendar.unit}"
    series = [Series(whose, f"have been called “{name}”", f"Share called “{name}”", titles) for name in classes]
    tallies = Tallies(counts, cases, series, Bounds.named("outputs", len(classes)))
    return tallies, [earlier.get(class_key(name), 0) for name in classes]


def _flagged(scored: Scored) -> Series:
    unit = scored.calendar.unit
    titles = f"The model flags fewer {unit}", f"The model flags more {unit}"
    return Series(f"the {unit}", "have been flagged", "Share flagged", titles)


def _of_edge(scored: Scored, edge: float) -> Series:
    model, turn = scored.spec.model, sign(scored.spec.model)
    side = beyond(edge, turn)
    if model.order:
        lowest = np.floor(edge) + 1
        side = f"“{model.word_at(turn * lowest)}” or {'higher' if turn > 0 else 'lower'}"
    titles = ("The model’s scores have fallen", "The model’s scores have risen")[::turn]
    return Series("the model’s scores", f"have been {side}", f"Share of scores {side}", (titles[0], titles[1]))
