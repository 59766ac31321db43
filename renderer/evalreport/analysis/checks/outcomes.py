"""Whether the outcomes are what the baseline had at the same outputs of the model (indirect standardisation)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalreport.analysis.checks.columns import missing_watches
from evalreport.analysis.checks.course import percent, rounded, share_points
from evalreport.analysis.checks.outputs import Scored
from evalreport.analysis.checks.shares import Bounds, Shares
from evalreport.analysis.checks.tallies import REFERENCES, Series, tally, weeks_from
from evalreport.analysis.checks.watch import Change, ChangeReport, Watch, Watched
from evalreport.analysis.sample import sign
from evalreport.data.cases import POSITIVE, UNKNOWN
from evalreport.messages import Message
from evalreport.results.checks import Course, UsualFrom
from evalreport.settings import setting
from evalreport.spec.names import class_key
from evalreport.stats.design import Mask
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

_ALL, _FLAGGED, _OTHERS = range(3)
_AS_BEFORE = 0.75  # of the outcomes predicted among those not flagged

OUTCOMES_CHANGED = Message(
    "outcomes_changed",
    "Since {since}, {share} of {whose} that are due have {what}, against {usual} at the same outputs {reference}.",
)
ALERT_MAY_WORK = Message(
    "alert_may_be_working",
    "{found} Those not flagged show no such fall, so this may be the alert working, and it fails no check.",
)


@value_class
class _Split:
    strata: Mask
    class_: int
    whose: str


def outcome_watches(scored: Scored) -> Iterator[Watch]:
    outputs, spec, feed, unit = scored.outputs, scored.spec, scored.feed, scored.calendar.unit
    assert outputs.truth is not None
    known = outputs.truth != UNKNOWN
    if found := _by_stratum(scored, known & outputs.answered):
        counts, flagged, earlier = found
        whole = np.ones(counts.shape[1], bool)
        if spec.classes:
            splits = [_Split(whole, code, f"the {unit}") for code in range(len(scored.classes))]
        else:
            splits = [_Split(whole, POSITIVE, f"the {unit}")]
            splits += [_Split(flagged, POSITIVE, f"the flagged {unit}")] * bool(flagged.any())
            splits += [_Split(~flagged, POSITIVE, f"the unflagged {unit}")] * bool(flagged.any())
        watch = Outcomes(scored, counts, splits, earlier, "baseline" if earlier is not None else "first_weeks")
        yield watch
        if flagged.any():
            yield FewerAmongFlagged(scored, counts, splits, earlier, watch.origin)
    if spec.data.missing != "stop":
        words = Series(
            f"the {unit} that are due",
            "have had no outcome recorded",
            "Share with no outcome recorded",
            ("Outcomes are not being recorded",) * 2,
        )
        subject, counts = (
            Watched("outcomes", spec.data.truth_columns[0]),
            tally(feed, outputs.entries, known.astype(np.int8), 2),
        )
        yield from missing_watches(subject, counts, words, "missing_truth", None, feed, scored.calendar)


def _by_stratum(scored: Scored, rows: Mask) -> tuple[Floats, Mask, Floats | None] | None:
    """The cases by day, stratum and true class; the strata that are flagged; and the baseline's cases in each."""
    outputs, classes, baseline = scored.outputs, scored.classes, scored.baseline
    strata = baseline.reference.strata if baseline and baseline.reference else None
    earlier = None if strata is None else np.array(strata.cases)
    if scored.spec.model.gives_scores:
        own = [] if outputs.edges is None else np.nextafter(outputs.edges, np.inf).tolist()
        own += [] if scored.threshold is None else [scored.threshold]
        cuts = np.unique(own if strata is None else sign(scored.spec.model) * np.array(strata.thresholds))
        codes, size = np.searchsorted(cuts, outputs.values, side="right"), len(cuts) + 1
        has_flags = scored.threshold is not None and scored.threshold in cuts
        flagged = np.append(-np.inf, cuts) >= (scored.threshold or 0) if has_flags else np.zeros(size, bool)
    else:
        codes, size = outputs.values.astype(np.intp), len(classes)
        flagged = np.arange(size) == (-1 if scored.spec.classes else POSITIVE)
        if strata and earlier is not None and scored.spec.classes:
            places = {class_key(name): place for place, name in enumerate(strata.classes)}
            order = [places.get(class_key(name), -1) for name in classes]
            earlier = np.pad(earlier, (0, 1))[np.ix_(order, order)]
    if len(scored.feed.volume) * size * len(classes) > 20_000_000:  # hundreds of classes, each with too few outcomes
        return None
    entries, truth = outputs.entries, outputs.truth
    assert truth is not None
    keys = (entries.day[rows].astype(np.int64) * size + codes[rows]) * len(classes) + truth[rows]
    cases = None if entries.cases is None else entries.cases[rows]
    counts = np.bincount(keys, cases, len(scored.feed.volume) * size * len(classes)).astype(float)
    return counts.reshape(-1, size, len(classes)), flagged, earlier


class Outcomes(Watch):
    subject = Watched("outcomes")

    def __init__(
        self,
        scored: Scored,
        counts: Floats,
        splits: list[_Split],
        earlier: Floats | None,
        origin: UsualFrom,
        first: int = 0,
    ) -> None:
        self._scored, self._counts, self._splits, self.origin = scored, counts, splits, origin
        self._earlier = counts[weeks_from(first)].sum(axis=0) if earlier is None else earlier
        self.start = weeks_from(first).stop if earlier is None else 0
        if self._earlier.sum() < max(scored.calendar.fewest, 1):
            self.start += len(counts)

    @cached_property
    def shares(self) -> Shares:
        earlier, sizes, splits = self._earlier, self._counts.sum(axis=2), self._splits
        # One case at the overall rate steadies a stratum that had few or none.
        rates = (earlier + earlier.sum(axis=0) / earlier.sum()) / (earlier.sum(axis=1, keepdims=True) + 1)
        hits = np.stack([self._counts[:, one.strata, one.class_].sum(axis=1) for one in splits], axis=1)
        cases = np.stack([sizes[:, one.strata].sum(axis=1) for one in splits], axis=1)
        expected = np.stack([sizes @ (rates[:, one.class_] * one.strata) for one in splits], axis=1)
        known = np.array([earlier[one.strata].sum() for one in splits])
        if self.origin == "baseline" and self._scored.baseline:  # its strata may be sums of weights
            known *= self._scored.baseline.analysed / earlier.sum()
        return Shares(hits, cases, expected, np.maximum(known, 1), self._bounds(), self._scored.calendar.fewest)

    def account(self, change: Change, last: int) -> ChangeReport | None:
        shares, calendar, scored = self.shares, self._scored.calendar, self._scored
        last, split = min(last, len(self._counts) - 1), change.split
        if self._has_flags and split == _OTHERS and self._moved_in_all(change, last):
            split = _ALL
        hits, cases, expected = shares.totals(change.since, last, split)
        if cases < calendar.fewest:  # too few people to speak of yet
            return None
        name = scored.classes[self._splits[split].class_]
        what = f"been “{name}”" if scored.spec.classes else "had the outcome"
        message = OUTCOMES_CHANGED.given(
            since=calendar.said(change.since),
            share=percent(hits / cases),
            whose=self._splits[split].whose,
            what=what,
            usual=percent(expected / cases),
            reference=REFERENCES[self.origin],
        )
        daily = shares.hits[:, split], shares.cases[:, split], shares.expected[:, split]
        course = Course(
            label=f"Share of {self._splits[split].whose} that have {what}",
            unit="share",
            usual_from=self.origin,
            points=share_points(calendar, daily, change.since, last),
        )
        outcomes = f"outcomes of “{name}”" if scored.spec.classes else "outcomes"
        title = f"{'More' if change.rising else 'Fewer'} {outcomes} than predicted"
        return ChangeReport(
            title, message, course, rounded(hits / cases), rounded(expected / cases), abs(hits - expected) / cases
        )

    @property
    def _has_flags(self) -> bool:
        return not self._scored.spec.classes and len(self._splits) > 1

    def _moved_in_all(self, change: Change, last: int) -> bool:
        hits, _, expected = self.shares.totals(change.since, last, _FLAGGED)
        return hits > expected / _AS_BEFORE if change.rising else hits < _AS_BEFORE * expected

    def _bounds(self) -> Bounds:
        bounds = Bounds.named("outcomes", len(self._splits))
        if not self._has_flags:
            return bounds
        return replace(bounds, fall=np.array([setting("checks")["outcomes_ceased"], 0, bounds.fall[_OTHERS]]))

    def _scan(self) -> list[Change]:
        return self.shares.changes(self.start) if self.start < len(self._counts) else []

    def _from(self, day: int) -> Watch:
        return type(self)(self._scored, self._counts, self._splits, None, "earlier_days", day)


class FewerAmongFlagged(Outcomes):
    """Which is what an alert is for."""

    def account(self, change: Change, last: int) -> ChangeReport | None:
        hits, _, expected = self.shares.totals(change.since, min(last, len(self._counts) - 1), _OTHERS)
        if hits < _AS_BEFORE * expected or not (account := super().account(change, last)):
            return None
        message = ALERT_MAY_WORK.given(found=account.message)
        return replace(account, title="Fewer outcomes among the flagged", message=message, is_fault=False)

    def _bounds(self) -> Bounds:
        bounds = Bounds.named("outcomes", len(self._splits))
        return replace(bounds, rise=bounds.rise * np.inf, fall=bounds.fall * (np.arange(len(self._splits)) == _FLAGGED))
