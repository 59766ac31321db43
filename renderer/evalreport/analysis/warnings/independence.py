"""Warnings that the rows are not fresh, independent cases."""

from collections.abc import Iterator

import numpy as np

from evalreport.analysis.figures import MAIN
from evalreport.analysis.sample import Sample
from evalreport.analysis.warnings.concern import Concern
from evalreport.column_names import names_a_stay
from evalreport.data.cases import Cases
from evalreport.messages import Message
from evalreport.settings import setting
from evalreport.spec.model import Spec

_TRAINING = Message(
    "training_rows",
    "“{column}” marks {cases:,} of the cases as training data. A model does better on those than on new cases, so no "
    "criterion can be met.",
)
_REPEATED = Message(
    "repeated_cases",
    "“{column}” looks like an identifier, and {cases:,} rows repeat an earlier value. If they are the same people, the "
    "intervals are too narrow, so no criterion can be met. Name the column as `data.cluster`.",
)
_REPEATED_IN_TIME = Message(
    "repeated_cases",
    f"{_REPEATED.template} If the model scores each stay many times and is to warn of an event, use `episodes`: "
    "scores after the onset, and one label on every row, flatter it.",
)
_COPIED = Message(
    "copied_cases",
    "Every pair of truth and score occurs {times} times, or a multiple of that. If the rows are copies, the intervals "
    "are too narrow, so no criterion can be met.",
)
_TIES_ALIKE = Message(
    "copied_cases",
    "Cases with the same score have the same truth far more often than chance allows. If they are copies, the "
    "intervals are too narrow, so no criterion can be met.",
)
_ONE_LABEL = Message(
    "one_label_for_a_stay",
    "Each “{column}” has about {rows:,} rows, and one truth on all of them. If they are a stay’s scores over time, "
    "those after the onset count as finds, so no criterion can be met. Use `episodes`.",
)
_ROWS_OF_A_STAY, _ROWS_UNNAMED, _ROWS_A_DAY = 8, 24, 2
_FEWEST_SCORES = 50  # with fewer different ones, equal counts may be a study's design
_FEWEST_UNLIKE, _UNLIKE_FOR_EACH_MIXED = 15, 4  # a fair coin falls 15 to 0, or 19 to 1, in 1 of 30,000 trials


def not_fresh_cases(spec: Spec, cases: Cases, sample: Sample) -> Iterator[Concern]:
    data = spec.data
    if data.independent:
        return
    if sign := cases.training:
        yield Concern("Training data among the cases", _TRAINING.given(column=sign.column, cases=sign.cases), "data")
    if (sign := cases.repeated) and sign.cases > setting("warnings")["most_repeated"] * sample.design.cases():
        message = _REPEATED_IN_TIME if data.time and not spec.episodes else _REPEATED
        yield Concern("The same people seem to recur", message.given(column=sign.column, cases=sign.cases), "data")
    elif data.cluster:
        if rows := _rows_of_a_stay(spec, cases, sample):
            yield Concern(
                "One label on a whole stay’s scores", _ONE_LABEL.given(column=data.cluster, rows=rows), "data"
            )
    elif spec.model.gives_scores and (copies := _copies(sample)):
        yield Concern("The cases seem to be copies", copies, "data")


def _rows_of_a_stay(spec: Spec, cases: Cases, sample: Sample) -> int | None:
    """Their mean number, if the clusters are stays that were scored again and again under one label."""
    cluster, day, design = cases.columns.cluster, cases.columns.day, sample.design
    is_named_so = names_a_stay(str(spec.data.cluster))
    if cluster is None or not spec.data.truth or spec.follow_up or (day is None and not is_named_so):
        return None
    sizes = design.counts(cluster, int(cluster.max()) + 1)
    rows, label = sizes[sizes > 0].mean(), np.zeros(len(sizes), cases.truth.dtype)
    label[cluster] = cases.truth
    if rows < _ROWS_OF_A_STAY or (label[cluster] != cases.truth).any() or label[sizes > 0].min() == label.max():
        return None
    if day is not None:
        # A scan's slices come on one day, and visits or nightly recordings far apart.
        days, first, last = day.view(np.int64), np.full(len(sizes), 2**31), np.full(len(sizes), -(2**31))
        np.minimum.at(first, cluster, days)
        np.maximum.at(last, cluster, days)
        is_watched = (last > first) & (sizes >= _ROWS_A_DAY * (last - first))
        if 2 * sizes[is_watched if is_named_so else is_watched & (sizes >= _ROWS_UNNAMED)].sum() < sizes.sum():
            return None
    return round(float(rows))


def _copies(sample: Sample) -> Message | None:
    """Saving a file twice leaves every count even. Overlapping exports and oversampling leave ties of one class."""
    ranking = sample.ranking(MAIN)
    scores, cases = len(ranking.distinct), ranking.design.cases()
    if not _FEWEST_SCORES <= scores < (1 - setting("warnings")["most_repeated"]) * cases:
        return None
    counts = ranking.design.counts(2 * ranking.rank.astype(np.intp) + ranking.positive, 2 * scores)
    if (times := int(np.gcd.reduce(counts.round().astype(np.int64)))) > 1:
        return _COPIED.given(times=times)
    # Different cases with one score differ in class about as often as cases with neighbouring scores do.
    negative, positive = counts[::2] > 0, counts[1::2] > 0
    mixed = negative & positive
    alike = (counts[::2] + counts[1::2] > 1) & ~mixed
    unlike_next = np.count_nonzero(alike[:-1] & np.where(positive[:-1], negative[1:], positive[1:]))
    is_clear = unlike_next >= _FEWEST_UNLIKE + _UNLIKE_FOR_EACH_MIXED * np.count_nonzero(mixed)
    return _TIES_ALIKE if is_clear else None
