"""What the results say of episodes that are scored many times, beyond the figures of ordinary cases."""

from evalreport.results.curves import Curve
from evalreport.results.data import Rows
from evalreport.results.record import Record, Series


class Onsets(Record):
    """The rows of the onsets' file: each is counted once."""

    read: int
    outside_where: int
    empty: int  # with no time
    used: int  # each the earliest of an episode that has scores
    later: int
    unmatched: int  # of no episode in the data
    unscored: int  # not a further kind: the episodes of the unmatched ones, of those dated among the scores
    undated: int = 0  # nor is this: the episodes with only empty ones, in a file that lists events and not all episodes


class EpisodeAccount(Record):
    scores: Rows  # the data's rows; `Results.rows` counts episodes
    same_time: int  # of the kept scores, those at the very time of the one before in their episode
    onsets: Onsets | None = None


class LeadTimes(Record):
    """Of the events found, in hours. Each bin holds its lower edge, and the last its upper edge too."""

    edges: Series
    events: Series
    quartiles: tuple[float, float, float]


class Workload(Record):
    """At each threshold of the main model's sweep."""

    alerts: Series
    lead_time: tuple[float | None, ...]


class Shuffled(Record):
    """What the main model's scores would be expected to get, if they were dealt out at random."""

    auroc: float
    roc: Curve


class EpisodeSummary(Record):
    """Of the main model. `alerts`, `timely_alerts`, `days`, and the curves, are weighted if the cases are."""

    account: EpisodeAccount
    out_of_reach: int  # events with no score in their span, so missed at every threshold
    flagged_out_of_span: int  # events that were missed, though an alert sounded too early or too late
    alerts: float
    timely_alerts: float
    days: float
    lead_times: LeadTimes | None = None
    workload: Workload | None = None
    shuffled: Shuffled | None = None
