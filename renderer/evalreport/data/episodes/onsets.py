"""Each episode's earliest onset, from a column of the data or from a file of events."""

from dataclasses import replace
from datetime import date

import numpy as np

from evalreport.data.building.where import failures
from evalreport.data.cases import Codes
from evalreport.data.casting.cells import Cells
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.episodes.ids import NO_EPISODE, EpisodeNumbers
from evalreport.data.episodes.instants import NO_TIME, read_instants
from evalreport.errors import DataError
from evalreport.results.episodes import Onsets
from evalreport.spec.model import Spec
from evalreport.spec.names import quoted
from evalreport.stats.episodes.snoozing import Seconds

NO_ONSET = np.iinfo(np.int64).max  # after every score


def earliest(times: Seconds, episode: Codes, count: int) -> Seconds:
    """For each episode, or NO_ONSET."""
    rows, found = np.flatnonzero((times != NO_TIME) & (episode != NO_EPISODE)), np.full(count, NO_ONSET)
    np.minimum.at(found, episode[rows], times[rows])
    return found


def from_file(
    spec: Spec, events: Cells, episodes: EpisodeNumbers, scored: tuple[int, int], as_of: date
) -> tuple[Seconds, Onsets]:
    """`scored` is the times of the data's first score and its last."""
    assert spec.episodes and spec.episodes.file
    file = spec.episodes.file
    events, column = replace(events), file.id or spec.episodes.id  # each finding judges the rows afresh
    numbers = NumberReader(events, [name for name, condition in file.where.items() if condition.is_numeric])
    failures(spec.data.model_copy(update={"where": file.where}), numbers, as_of)
    times, episode = read_instants(events, file.column, spec.data, as_of), episodes.of_others(events, column)
    dated = events.judged & (times != NO_TIME)
    if (nameless := dated & (episode == NO_EPISODE)).any() and spec.data.missing == "stop":
        fix = "Fill it in, or set `missing: exclude` under `data` to count such onsets as matching no episode."
        raise events.fault(nameless, f"the episode is missing from column {quoted(column)}", fix)
    matched = dated & (episode != NO_EPISODE) & (episode < episodes.count)
    if dated.any() and not matched.any():
        raise DataError(
            f"No onset in {events.name} belongs to an episode of the data, by {quoted(column)}. Identifiers match as "
            "text, so letter case and leading zeros count. Write them alike in both files."
        )
    onsets = earliest(times[matched], episode[matched], episodes.count)
    used, unmatched = np.count_nonzero(onsets != NO_ONSET), dated & ~matched
    unscored = episode[unmatched & (times >= scored[0]) & (times <= scored[1])]
    undated = np.count_nonzero(
        (onsets == NO_ONSET) & np.isin(np.arange(episodes.count), episode[events.judged & ~dated])
    )
    # Where most of the episodes with no onset have such a row, it is the file's way to say that there was no event.
    lists_only_events = 2 * undated < episodes.count - used
    return onsets, Onsets(
        read=events.size,
        outside_where=np.count_nonzero(~events.judged),
        empty=np.count_nonzero(events.judged & ~dated),
        used=used,
        later=np.count_nonzero(matched) - used,
        unmatched=np.count_nonzero(unmatched),
        unscored=len(np.unique(unscored[unscored != NO_EPISODE])) + np.count_nonzero(unscored == NO_EPISODE),
        undated=undated if lists_only_events else 0,
    )
