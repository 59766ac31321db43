"""The data's rows as scores: which are kept, in what order, and what each episode's come to."""

from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np

from evalreport.data.accounting.independence import refuse_repeated_id
from evalreport.data.accounting.ledger import Account
from evalreport.data.accounting.window import check_age
from evalreport.data.building.where import Failure, failures
from evalreport.data.cases import Codes, ModelOutput, Status
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.classes import Classes
from evalreport.data.casting.date_forms import QUARTER_HOUR
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.outputs import ModelCells, read_model
from evalreport.data.casting.scores import rounded
from evalreport.data.columns import missing_codes, numeric_columns, uses
from evalreport.data.episodes.ids import NO_EPISODE, EpisodeNumbers
from evalreport.data.episodes.instants import NO_TIME, read_instants, refuse_two_clocks
from evalreport.data.episodes.onsets import NO_ONSET, earliest, from_file
from evalreport.data.episodes.ordering import Clock
from evalreport.messages import Message
from evalreport.results.episodes import Onsets
from evalreport.spec.model import Spec
from evalreport.stats.episodes.snoozing import Seconds
from evalreport.stats.episodes.timeline import NEVER, Scores, Timeline, Track, reduced
from evalreport.value_class import value_class

AFTER_ONSET = Message("after_onset", "at or after the onset")
_MEGABYTES = 400  # which hold ten million scores: with less, each pass over them is from the disk


@value_class
class Highest(ModelCells):
    """A model's output for each episode, with the scores behind it."""

    behind: Scores

    def output(self, classes: Classes, rows: Mask) -> ModelOutput:
        return replace(super().output(classes, rows), track=Track(self.behind, np.flatnonzero(rows)))


class ScoreRows:
    """Its public arrays have an entry for each episode."""

    def __init__(self, spec: Spec, cells: Cells, events: Cells | None, as_of: date) -> None:
        assert spec.episodes and spec.data.time
        self._spec, self._keys, self._as_of = spec, spec.episodes, as_of
        self.cells = cells = cells.without({use.column: missing_codes(spec, use.column) for use in uses(spec)})
        cells.workspace.make_room(_MEGABYTES)
        numbers = NumberReader(cells, numeric_columns(spec))
        self.account = account = Account(spec.data, numbers)
        failed = failures(spec.data, numbers, as_of)
        refuse_repeated_id(spec.data, cells)
        self._numbers = EpisodeNumbers(cells, self._keys.id)
        self.count, episode = self._numbers.count, self._numbers.of_scores()
        self.outside_where = [self._apply(failure, episode) for failure in failed]
        account.exclude_missing(episode == NO_EPISODE, "episode", [self._keys.id])
        refuse_two_clocks(spec.data, (cells, spec.data.time), (events or cells, self._keys.onset_column))
        times = read_instants(cells, spec.data.time, spec.data, as_of)
        account.exclude_missing(times == NO_TIME, "time", [spec.data.time])
        account.close()  # which stops if no row is left
        clock = Clock.of(times, account.kept, self._keys.snooze)
        onset, self.onsets = self._onsets(events, episode, clock)
        self.is_open: Mask = (onset == NO_ONSET) & ~self._has_ended(episode)
        after = account.kept & (times >= onset[episode])
        ticks, order = clock.sorted(times, episode, account.kept)
        del times, episode  # at ten million rows, each array counts
        self.first_row, self.began = self._first_rows(clock, ticks, order)
        account.exclude(after, AFTER_ONSET, even_if_none=True)
        self.too_late: Mask = (self.began != NO_TIME) & (self.began >= onset)
        models = [read_model(spec, model, numbers) for model in spec.models]
        unscored = models[0].status == Status.MISSING
        self._check_age(clock, ticks, ~unscored, order)
        account.exclude_missing(unscored, "score", spec.model.columns)
        kept = account.kept[order]
        ticks, order = ticks[kept], order[kept]
        self.timeline: Timeline = clock.timeline(ticks, onset, self._keys)
        self.models = [self._highest(models.pop(0), order) for _ in spec.models]

    def _apply(self, failure: Failure, episode: Codes) -> Failure:
        """An episode fails a condition when none of its rows is left."""
        self.account.exclude(failure.rows, failure.reason, even_if_none=True)
        return Failure(failure.reason, ~self._having(self.account.kept, episode))

    def _having(self, rows: Mask, episode: Codes) -> Mask:
        having = np.zeros(self.count + 1, bool)  # the last is for NO_EPISODE
        having[episode[rows]] = True
        return having[:-1]

    def _first_rows(self, clock: Clock, ticks: Seconds, order: Codes) -> tuple[Codes, Seconds]:
        """With their times. An episode that has none is excluded, and any row stands in for it."""
        starts = clock.starts(ticks, self.count)
        timed = np.diff(starts) > 0
        firsts = np.where(timed, starts[:-1], 0)
        return order[firsts], np.where(timed, clock.instants(ticks[firsts]), NO_TIME)

    def _onsets(self, events: Cells | None, episode: Codes, clock: Clock) -> tuple[Seconds, Onsets | None]:
        if events:
            return from_file(self._spec, events, self._numbers, (clock.first, clock.last), self._as_of)
        times = read_instants(self.cells, self._keys.onset_column, self._spec.data, self._as_of)
        return earliest(times, episode, self.count), None

    def _has_ended(self, episode: Codes) -> Mask:
        if self._keys.end is None:
            return np.ones(self.count, bool)
        return self._having(read_instants(self.cells, self._keys.end, self._spec.data, self._as_of) != NO_TIME, episode)

    def _check_age(self, clock: Clock, ticks: Seconds, scored: Mask, order: Codes) -> None:
        """By the newest score, since an episode's own date is that of its oldest."""
        data = self._spec.data
        if data.max_age is not None:
            zone = ZoneInfo(data.timezone)
            quarters = np.unique(clock.instants(ticks[scored[order]]) // QUARTER_HOUR) * QUARTER_HOUR
            days = {datetime.fromtimestamp(instant, UTC).astimezone(zone).date() for instant in quarters.tolist()}
            check_age(np.array(list(days), "datetime64[D]"), self._as_of, data.max_age, self.cells.name, "score")

    def _highest(self, read: ModelCells, order: Codes) -> Highest:
        """An episode is answered if any of its scores is, and is otherwise indeterminate if any is."""
        turn, status = -1 if read.model.direction == "lower" else 1, read.status[order]
        values = rounded(read.scores[0][order], read.decimals)
        values *= turn
        values[status != Status.ANSWERED] = NEVER
        behind, starts = Scores(self.timeline, values), self.timeline.starts
        best = reduced(np.minimum, status, starts[:-1], starts[1:], Status.MISSING).astype(np.int8)
        return Highest(read.model, None, turn * behind.highest[None], best, None, read.single_precision, behind)
