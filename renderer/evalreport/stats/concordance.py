"""Harrell's concordance index, with follow-up cut at the horizon, in n log n."""

import numpy as np

from evalreport.messages import Message
from evalreport.stats.censoring import Ending, Ends, followed
from evalreport.stats.confidence import Confidence
from evalreport.stats.delta_method import delta_figure
from evalreport.stats.design import Codes, Mask
from evalreport.stats.figure import Figure, undefined
from evalreport.stats.influence import Influence
from evalreport.stats.ranking import Ranking, running_total
from evalreport.stats.table import Floats

NO_PAIRS = Message("no_pairs", "No case had the event while another was still being followed.")


def c_index(ranking: Ranking, confidence: Confidence) -> Figure:
    """Of the pairs in which one case had the event first, the share in which it scored higher (Harrell 1982).

    A case with a competing event stays at risk (Wolbers 2009). The variance is the infinitesimal jackknife's.
    """
    design, ends = ranking.design.drawn, followed(ranking.design).ends
    mass, event = design.weigh(np.ones(design.rows)), ends.ending == Ending.EVENT
    level = _levels(ends)
    pairs = _pairs(level, event, mass)
    if not (all_pairs := design.total(pairs) / 2):
        return undefined(NO_PAIRS)
    in_order = _in_order(ranking.rank, level, event, mass)
    value = min(max(design.total(in_order) / 2 / all_pairs, 0.0), 1.0)
    of_rows = (in_order - value * pairs) / all_pairs
    step = max(value, 1 - value) / design.total(event)
    unseen = design.half_a_case(step, design.heaviest_by_class(event)[0], event)
    return delta_figure(value, Influence(design, lambda: of_rows, among=event), (0, 1), confidence, unseen)


def _levels(ends: Ends) -> Codes:
    """A row makes a pair with each event of a lower level. The rows that outlast every event share the highest."""
    event = ends.ending == Ending.EVENT
    is_event_turn = np.bincount(ends.turn[event], minlength=int(ends.turn.max()) + 1) > 0
    level: Codes = (np.cumsum(is_event_turn, dtype=np.int32) - is_event_turn)[ends.turn]
    level[ends.ending == Ending.COMPETING] = np.count_nonzero(is_event_turn)
    return level


def _pairs(level: Codes, event: Mask, mass: Floats) -> Floats:
    """For each row, the mass of the rows that it makes a pair with."""
    everyone, events = np.bincount(level, mass), np.bincount(level, mass * event)
    above, below = np.cumsum(everyone[::-1])[::-1] - everyone, np.cumsum(events) - events
    pairs: Floats = below[level] + event * above[level]
    return pairs


def _in_order(rank: Codes, level: Codes, event: Mask, mass: Floats) -> Floats:
    """Likewise, but only where the earlier event has the higher score. A tie counts half."""
    top = int(level[event].max()) + 1
    last = level == top
    # Most rows outlast every event, and their pairs need only running totals down the scores.
    events, lasting = np.bincount(rank, mass * event), np.bincount(rank, mass * last)
    below, above = np.cumsum(lasting[::-1])[::-1] - lasting / 2, np.cumsum(events) - events / 2
    in_order: Floats = last * above[rank] + event * below[rank]
    rest = np.flatnonzero(~last)
    rest = rest[np.argsort(rank[rest] * np.int64(top + 1) + level[rest], kind="stable")]
    rank, level, event, mass = rank[rest], level[rest], event[rest], mass[rest]
    in_order[rest] += _rising_pairs(level, event, mass) - _tied_pairs(rank, level, event, mass) / 2
    return in_order


def _rising_pairs(level: Codes, event: Mask, mass: Floats) -> Floats:
    """For each row, the mass of its pairs in which the event of the lower level also stands first in the arrays.

    This is a radix sort from the top bit. Two levels part at exactly one bit, and their pairs are counted there.
    """
    found, place, size = np.zeros(len(level)), np.arange(len(level), dtype=np.int32), len(level)
    for bit in reversed(range(int(level.max()).bit_length())):
        is_high = (level & (1 << bit)) > 0
        order = np.concatenate([np.flatnonzero(~is_high), np.flatnonzero(is_high)])
        starts = _run_starts(level >> (bit + 1))
        lengths = np.diff(starts, append=size)
        low_event = event & ~is_high
        events_so_far, high_so_far = running_total(mass * low_event), running_total(mass * is_high)
        found += is_high * (events_so_far[1:] - np.repeat(events_so_far[starts], lengths))
        found += low_event * (np.repeat(high_so_far[starts + lengths], lengths) - high_so_far[1:])
        level, event, mass, found, place = (array[order] for array in (level, event, mass, found, place))
    unsorted = np.empty(size)
    unsorted[place] = found
    return unsorted


def _tied_pairs(rank: Codes, level: Codes, event: Mask, mass: Floats) -> Floats:
    """For rows in order of rank and then of level: the mass of each one's pairs that have its own score."""
    (first, end), (first_alike, end_alike) = _runs(rank), _runs(rank * (np.int64(level.max()) + 1) + level)
    events, everyone = running_total(mass * event), running_total(mass)
    tied: Floats = events[first_alike] - events[first] + event * (everyone[end] - everyone[end_alike])
    return tied


def _runs(keys: Codes) -> tuple[Codes, Codes]:
    """For each row, where its run of equal keys starts, and where the next one does."""
    starts = _run_starts(keys)
    lengths = np.diff(starts, append=len(keys))
    return np.repeat(starts, lengths), np.repeat(starts + lengths, lengths)


def _run_starts(keys: Codes) -> Codes:
    return np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
