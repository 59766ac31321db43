"""Many timed scores for each stay, and the onsets that they are meant to warn of."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

import numpy as np

from evalreport.column_names import could_be_an_identifier
from evalreport.data.cases import Codes
from evalreport.data.episodes.ids import NO_EPISODE, EpisodeNumbers
from evalreport.data.episodes.instants import NO_TIME, read_instants
from evalreport.errors import InputError
from evalreport.spec.model import Data
from evalreport.spec.sections.episodes import DAY
from evalreport.starter import extras, files, groups, where
from evalreport.starter.draft import Draft, or_else, scalar
from evalreport.starter.names import MODEL, has_word, identifies
from evalreport.starter.profile import Column, Profile
from evalreport.value_class import value_class
from evalreport.wording import listed

Proposal = Callable[[Draft], None]

_FEWEST_SCORES = 3  # in an episode, on average
_ONSET = "onset onsets event events outcome outcomes sepsis arrest deterioration"
_KIND = "event outcome type kind"
_END = "end ended discharge discharged dischtime outtime"
_NO_ONSET = f"{_END} admit admitted admission admittime intime start started birth dob"


@value_class
class Scored:
    id: Column
    time: Column
    outputs: list[Column]  # the likeliest first
    numbers: EpisodeNumbers


def proposals(draft: Draft) -> Sequence[Proposal]:
    """In place of the usual ones, where there are repeated, timed scores and a column that could be their onsets."""
    scored = _scored(max(draft.files, key=lambda file: file.rows))
    if not (scored and (onsets := _onsets(draft.files, scored))):
        return ()
    onset, key = onsets[0]
    draft.files = [file for file in draft.files if file is scored.id.file or file is not onset.file]
    write = partial(_write, scored, onset, key, [column for column, _ in onsets[1:]])
    return files.propose, where.propose, write, groups.propose, extras.propose


def mention(draft: Draft) -> None:
    """With a label on every row, and no onsets."""
    if scored := _scored(draft.files[0]):
        for line in (
            f"Each {scalar(scored.id.name)} has many timed scores. If they are to warn of an event, one label on",
            "every row flatters the model. Then give `time`, and this in place of `truth`:",
            f"episodes: {{id: {scalar(scored.id.name)}, onset: {{path: events.csv, column: onset}}}}",
        ):
            draft.write("episodes", f"# {line}")


def _scored(file: Profile) -> Scored | None:
    outputs = [c for c in file.columns if c.numbers and (c.is_probability or c.is_named(MODEL)) and c.distinct > 1]
    outputs.sort(key=lambda column: (column.is_named(MODEL), column.is_probability), reverse=True)
    times = sorted((column for column in file.columns if column.dates), key=lambda column: -column.distinct)
    ids = [c for c in file.columns if identifies(c.heading) and 1 < c.distinct <= file.rows / _FEWEST_SCORES]
    if not (outputs and times and ids):
        return None
    # A stay lies within a patient, so it is the column with the most values.
    key = max(ids, key=lambda column: (could_be_an_identifier(column.heading), column.distinct))
    try:
        numbers = EpisodeNumbers(file.cells, key.heading)
        is_timed = _come_at_least_daily(numbers.of_scores(), times[0])
    except InputError:
        return None
    return Scored(key, times[0], outputs, numbers) if is_timed else None


def _come_at_least_daily(episode: Codes, time: Column) -> bool:
    seconds = read_instants(time.file.cells, time.heading, Data(), date.today())
    rows = np.flatnonzero((seconds != NO_TIME) & (episode != NO_EPISODE))
    rows = rows[np.lexsort((seconds[rows], episode[rows]))]
    gaps = np.diff(seconds[rows])[np.diff(episode[rows]) == 0]
    return bool(len(gaps) and 0 < np.median(gaps) <= DAY)


def _onsets(every_file: list[Profile], scored: Scored) -> list[tuple[Column, Column]]:
    """Each with its file's column of episodes, the likeliest first."""
    found = []
    for file in every_file:
        is_apart = file is not scored.id.file
        if key := _key_in(file, scored) if is_apart else scored.id:
            dates = [c for c in file.columns if c.dates and c is not scored.time and not c.is_named(_NO_ONSET)]
            is_of_events = is_apart and (has_word(file.stem, _ONSET) or key.distinct < scored.id.distinct)
            found += [
                (column, key)
                for column in dates
                if column.distinct <= file.rows / (1 if is_apart else _FEWEST_SCORES)
                and (column.is_named(_ONSET) or column.missing or is_of_events)
            ]
    return sorted(found, key=lambda pair: not pair[0].is_named(_ONSET))


def _key_in(file: Profile, scored: Scored) -> Column | None:
    candidates = sorted((c for c in file.columns if identifies(c.heading)), key=lambda c: c.name != scored.id.name)
    for column in candidates:
        episode = scored.numbers.of_others(file.cells, column.heading)
        if ((episode != NO_EPISODE) & (episode < scored.numbers.count)).any():
            return column
    return None


def _write(scored: Scored, onset: Column, key: Column, other_onsets: list[Column], draft: Draft) -> None:
    output, *rivals = scored.outputs
    draft.write("data", f"  time: {scalar(scored.time.name)}", "when each score was given")
    people = [c for c in draft.columns if could_be_an_identifier(c.heading) and 1 < c.distinct < scored.id.distinct]
    for person in people[:1]:
        draft.write("data", f"  cluster: {scalar(person.name)}", "episodes that share one are related")
    draft.write("classes", "positive_class: event", "the event's name in the report, such as sepsis")
    draft.write("model", "model:")
    draft.write("model", f"  score: {scalar(output.name)}", f"a higher one means the event{or_else(rivals)}")
    draft.write("model", "  # threshold:", "the cut-off in use; without it, one is searched for")
    draft.write("episodes", "episodes:", f"{scored.id.distinct:,} of them, each scored many times")
    draft.write("episodes", f"  id: {scalar(scored.id.name)}")
    about = f"when the event began{or_else(other_onsets)}"
    if onset.file is scored.id.file:
        draft.write("episodes", f"  onset: {scalar(onset.name)}", about)
    else:
        _write_file(draft, onset, about, None if key.name == scored.id.name else key)
    draft.write("episodes", "  # window: 24 hours", "an earlier alert does not find the event")
    draft.write("episodes", "  # lead: 1 hour", "nor does a later one")
    draft.write("episodes", "  # snooze: 8 hours", "how long an alert silences the next")
    if end := draft.take(column for column in draft.free if column.dates and column.is_named(_END)):
        draft.write("episodes", f"  end: {scalar(end.name)}", "with no end and no onset, it is not yet due")
    draft.set_aside([scored.time, onset, *scored.outputs])
    draft.outputs = [output]
    draft.needed += [scored.id, scored.time, output]


def _write_file(draft: Draft, onset: Column, about: str, key: Column | None) -> None:
    draft.write("episodes", "  onset:")
    draft.write_source("episodes", "    ", onset.file)
    draft.write("episodes", f"    column: {scalar(onset.name)}", about)
    if key:
        draft.write("episodes", f"    id: {scalar(key.name)}")
    kinds = (c for c in onset.file.columns if c.is_named(_KIND) and not (c.dates or identifies(c.heading)))
    if kind := next((column for column in kinds if len(column.labels) > 1), None):
        labels = listed((scalar(label.name) for label in kind.labels.values()), 6, before_last=" or ")
        draft.write("episodes", f"    where: {{{scalar(kind.name)}: FILL IN}}", f"{labels}; delete to count them all")
