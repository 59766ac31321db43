"""Whether a characteristic has gone missing, and whether its values have shifted."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from evalreport.analysis.checks.shares import Bounds
from evalreport.analysis.checks.tallies import Series, SharesWatch, Tallies, Usual, above_each_edge, tally, weeks_from
from evalreport.analysis.checks.watch import Calendar, Watch, Watched
from evalreport.data.characteristics.records import Feed, Stream
from evalreport.data.characteristics.values import NO_WORD, significant, written
from evalreport.results.characteristics import OTHER_LEVELS, Spread
from evalreport.spec.names import fold
from evalreport.stats.design import Codes
from evalreport.stats.table import Floats

_MOST_LEVELS = 30


def column_watches(feed: Feed, column: str, earlier: Spread | None, calendar: Calendar) -> Iterator[Watch]:
    stream = feed.columns[column]
    spread = earlier if earlier and earlier.shares else None
    edges = stream.edges if spread is None else None if spread.edges is None else np.array(spread.edges)
    if edges is None:
        bins, levels = _by_level(stream, spread, calendar.fewest)
        series = [_of_level(column, level) for level in [*levels, OTHER_LEVELS]]
    else:
        numbers = significant(stream.values.numbers)
        bins = np.where(np.isnan(numbers), NO_WORD, np.searchsorted(edges, numbers))
        series = [_of_edge(column, edge) for edge in edges]
    counts = tally(feed, stream.entries, bins + 1, len(series) + 1 + (edges is not None))
    lacking = Series(
        f"the {calendar.unit}",
        f"have had no usable {column}",
        f"Share with no {column}",
        (f"{column} has gone missing",) * 2,
    )
    usual = Usual(np.array([earlier.missing]), np.array([float(earlier.cases)]), "baseline") if earlier else None
    yield from missing_watches(Watched("missing", column), counts, lacking, "missing", usual, feed, calendar)
    if not series or (edges is None and len(series) == 1):
        return
    hits = counts[..., 1:] if edges is None else above_each_edge(counts[..., 1:])
    cases = np.broadcast_to(counts[..., 1:].sum(axis=-1, keepdims=True), hits.shape)
    usual = None
    if spread:
        shares = np.array(spread.shares) if edges is None else above_each_edge(np.array(spread.shares))
        usual = Usual(shares, np.full(len(series), spread.cases * (1 - spread.missing)), "baseline")
    tallies = Tallies(hits, cases, series, Bounds.named("shift", len(series)))
    yield from SharesWatch.of(Watched("shift", column), tallies, usual, feed, calendar)


def missing_watches(
    subject: Watched, counts: Floats, words: Series, rule: str, usual: Usual | None, feed: Feed, calendar: Calendar
) -> list[Watch]:
    """The first bin holds the cases that lack it. That fewer do is no fault."""
    bounds = replace(Bounds.named(rule, 1), fall=np.zeros(1))
    tallies = Tallies(counts[..., :1], counts.sum(axis=-1, keepdims=True), [words], bounds)
    return SharesWatch.of(subject, tallies, usual, feed, calendar)


def beyond(edge: float, turn: int = 1) -> str:
    """For the values above an edge, after they are turned. One that is a hair below a number stands for that number."""
    following = np.nextafter(edge, np.inf)
    if len(repr(float(following))) + 5 < len(repr(float(edge))) or following == 0:
        return f"{written(turn * following)} or {'more' if turn > 0 else 'less'}"
    return (
        f"{'above' if turn > 0 else 'below'} {written(float(f'{turn * edge:.6g}') if abs(edge) < 1e6 else turn * edge)}"
    )


def _of_edge(column: str, edge: float) -> Series:
    titles = f"Values of {column} have fallen", f"Values of {column} have risen"
    return Series(f"the values of {column}", f"have been {beyond(edge)}", f"Share of {column} {beyond(edge)}", titles)


def _of_level(column: str, level: str) -> Series:
    name = "new or rare" if level == OTHER_LEVELS else f"“{level}”"
    titles = (f"The mix of {column} has changed",) * 2
    return Series(f"the values of {column}", f"have been {name}", f"Share of {column} that is {name}", titles)


def _by_level(stream: Stream, spread: Spread | None, fewest: int) -> tuple[Codes, list[str]]:
    """The baseline's levels, or the commonest of the first weeks; then one bin for all others."""
    entries = stream.entries
    codes, names = stream.values.levels(entries.cases)
    if spread:
        levels = list(spread.levels)
    else:
        early = (entries.day < weeks_from(0).stop) & (codes != NO_WORD)
        cases = np.bincount(codes[early], None if entries.cases is None else entries.cases[early], len(names))[:-1]
        commonest = sorted(np.flatnonzero(cases >= max(fewest, 1)), key=lambda code: (-cases[code], names[code]))
        levels = [names[code] for code in commonest[:_MOST_LEVELS]]
    places = {fold(level): place for place, level in enumerate(levels)}
    return np.array([*(places.get(fold(name), len(levels)) for name in names), NO_WORD])[codes], levels
