"""Everything that a spec watches in a feed."""

from collections.abc import Iterator, Sequence

import numpy as np

from evalreport.analysis.checks.columns import column_watches
from evalreport.analysis.checks.outcomes import outcome_watches
from evalreport.analysis.checks.outputs import Scored, no_output_watches, output_watches
from evalreport.analysis.checks.reference import spread_of, watched_threshold
from evalreport.analysis.checks.tallies import weeks_from
from evalreport.analysis.checks.version import Version, Versions
from evalreport.analysis.checks.volume import Volume
from evalreport.analysis.checks.watch import Calendar, Watch, Watched
from evalreport.analysis.sample import sign
from evalreport.data.characteristics.records import Feed
from evalreport.results.models import Baseline
from evalreport.spec.model import Spec
from evalreport.spec.rules.checks import checks_run


def watches(
    spec: Spec, feed: Feed, classes: Sequence[str], baseline: Baseline | None, calendar: Calendar
) -> list[Watch]:
    """All but those of the volume, which go on past the feed's last row."""
    found = list(_version(spec, feed, baseline, calendar))
    for column in feed.columns:
        found += column_watches(feed, column, spread_of(column, baseline), calendar)
    if feed.outputs:
        threshold = watched_threshold(spec, baseline)
        turned = None if threshold is None else sign(spec.model) * threshold
        scored = Scored(spec, feed, feed.outputs, classes, baseline, turned, calendar)
        found += [*no_output_watches(scored), *output_watches(scored)]
        found += outcome_watches(scored) if feed.outputs.truth is not None else ()
    run = checks_run(spec)
    return [watch for watch in found if watch.subject.check in run]


def volume_watches(feed: Feed, days: int, calendar: Calendar) -> list[Volume]:
    def up_to(cases: np.ndarray) -> np.ndarray:
        return np.pad(cases, (0, days - len(cases)))

    whole = up_to(feed.volume)
    return [Volume(Watched("volume"), whole, whole, calendar)] + [
        Volume(Watched("volume", group=(column, label)), up_to(cases), whole, calendar)
        for column, groups in feed.groups.items()
        for label, cases in groups.items()
    ]


def _version(spec: Spec, feed: Feed, baseline: Baseline | None, calendar: Calendar) -> Iterator[Watch]:
    known = baseline.reference.profile.versions if baseline and baseline.reference else ()
    if feed.version:
        versions = Versions.in_column(feed.version, len(feed.volume))
    elif isinstance(spec.model.version, str) and known:
        versions = Versions(feed.volume[:, None], [spec.model.version])
    else:
        return
    if known:
        yield Version(versions, known, calendar, 0, "baseline")
    elif first := versions.seen(0, weeks_from(0).stop, calendar.fewest):
        yield Version(versions, first, calendar, weeks_from(0).stop, "first_weeks")
