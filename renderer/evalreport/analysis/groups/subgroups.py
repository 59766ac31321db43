"""The figures of each group at the overall threshold, its gaps, and whether it does worse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from evalreport.analysis.estimates import estimates_of
from evalreport.analysis.figures import COUNTS, MAIN, Found, figures_of
from evalreport.analysis.groups.divided import Breakdown, Divided
from evalreport.analysis.groups.gaps import (
    MANY_PARTS,
    NO_OTHERS,
    NO_REFERENCE,
    Comparison,
    compared_figures,
    comparisons,
    gap_rows,
)
from evalreport.analysis.groups.others import Figures, Key, Others, by_key, main_alone
from evalreport.analysis.groups.pooling import enclosing
from evalreport.analysis.groups.restating import Outputs
from evalreport.analysis.groups.worse import Look, clear_gaps, looks_at
from evalreport.analysis.sample import Sample
from evalreport.analysis.selection import gap_metrics, group_metrics
from evalreport.analysis.setting import Setting
from evalreport.data.cases import Status
from evalreport.messages import Message
from evalreport.results.estimates import Estimate, group_key
from evalreport.results.groups import OTHERS, Gap, Group, Subgroup
from evalreport.second_core import in_order
from evalreport.stats.figure import Figure
from evalreport.stats.registry import METRICS


@dataclass
class _Gathered:
    estimates: list[Estimate] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    looks: list[Look] = field(default_factory=list)


def subgroup_figures(divided: Divided, setting: Setting) -> tuple[list[Subgroup], list[Estimate], list[Gap]]:
    if not divided.breakdowns:
        return [], [], []
    outputs = Outputs(divided.sample, setting)
    restating = {factor for factor, grouping in divided.groupings.items() if outputs.are_restated_by(grouping)}
    del outputs
    whole, gathered, subgroups = _Whole(divided.sample, setting), _Gathered(), []
    for position, breakdown in enumerate(divided.breakdowns):
        restates = not restating.isdisjoint(breakdown.division.factors)
        subgroups.append(_Entry(breakdown, position, restates, setting, whole).gather(gathered))
    clear = clear_gaps(gathered.looks)
    for position, subgroup in enumerate(subgroups):
        groups = (_with(group, clear.get((position, tuple(group.labels.values())), [])) for group in subgroup.groups)
        looked_at = {look.metric for look in gathered.looks if look.entry == position}
        judged = tuple(name for name in setting.kind.gaps if name in looked_at)
        subgroups[position] = subgroup.model_copy(update={"groups": tuple(groups), "judged": judged})
    return subgroups, gathered.estimates, gathered.gaps


def _with(group: Group, clear: list[Look]) -> Group:
    shortfalls = tuple(look.shortfall for look in clear if look.shortfall)
    worse = tuple(one.metric for one in shortfalls)
    slight = dict.fromkeys(look.metric for look in clear if look.is_adverse and look.metric not in worse)
    return group.model_copy(update={"shortfalls": shortfalls, "worse": worse, "slightly_worse": tuple(slight)})


@dataclass
class _Whole:
    sample: Sample
    setting: Setting

    def figure(self, key: Key) -> Figure | None:
        """Of those that the other cases' can be had from by subtraction."""
        return (self._of_scores if METRICS[key[0]].of_ranking else self._of_calls).get(key)

    @cached_property
    def _of_calls(self) -> Figures:
        return self._figures(of_scores=False)

    @cached_property
    def _of_scores(self) -> Figures:
        return self._figures(of_scores=True)

    def _figures(self, *, of_scores: bool) -> Figures:
        usual = self.setting.kind.gaps
        metrics = [metric for metric in gap_metrics(self.setting.spec) if metric.fraction or metric.name in usual]
        wanted = [metric for metric in metrics if bool(metric.of_ranking) == of_scores]
        return by_key(figures_of(main_alone(self.sample), self.setting, wanted))


class _Entry:
    def __init__(self, breakdown: Breakdown, position: int, restates: bool, setting: Setting, whole: _Whole) -> None:
        self._breakdown, self._position, self._restates = breakdown, position, restates
        self._setting, self._whole, self._parts = setting, whole, len(breakdown.division.parts)
        self._shown = group_metrics(setting.spec)
        self._compared, self._keys = compared_figures(breakdown, setting)
        self._metrics = list(dict.fromkeys([*self._shown, *self._compared]))
        self._shown_names = {*COUNTS, *(metric.stored_name for metric in self._shown)}
        self._kept: dict[int, tuple[Group, list[Found]]] = {}

    def gather(self, gathered: _Gathered) -> Subgroup:
        sized, rows = {}, len(self._whole.sample.truth)
        kept = [part for part in range(self._parts) if self._parts == 2 or part == self._breakdown.reference]
        self._kept = dict(zip(kept, list(in_order(self._of_part, kept, rows)), strict=True))
        # Among few groups, each may take a pass over all the other cases.
        rows_of_each = rows if self._parts <= MANY_PARTS else rows // self._parts
        for group, own in in_order(self._assessed, range(self._parts), rows_of_each):
            sized[group_key(group.labels)] = group
            gathered.estimates += own.estimates
            gathered.gaps += own.gaps
            gathered.looks += own.looks
        gathered.looks += self._looks_at_hidden_groups()
        groups = tuple(sized.get(group_key(group.labels), group) for group in self._breakdown.subgroup.groups)
        return self._breakdown.subgroup.model_copy(update={"groups": groups, "restates_output": self._restates})

    def _assessed(self, part: int) -> tuple[Group, _Gathered]:
        group, found = self._of_part(part)
        shown = (one for one in found if one.metric in self._shown_names)
        own = _Gathered(estimates_of(shown, self._setting, group=group.labels))
        compared = self._comparisons(part, self._to_compare(found))
        if part != self._breakdown.reference:
            own.gaps += gap_rows(compared, group.labels, self._setting)
        if part == self._breakdown.reference or self._lacks_reference:
            # The reference can do worse too, and the lack of one must not hide a group that does.
            compared = self._against_others(part, self._to_compare(found))
        own.looks += self._looks(compared, group)
        return group, own

    def _of_part(self, part: int) -> tuple[Group, list[Found]]:
        if part in self._kept:
            return self._kept[part]
        sample = self._breakdown.slices.of(part)
        found = figures_of(sample, self._setting, self._metrics)
        # Influences are as large as the rows, and serve only to correlate groups that share a cluster.
        kept = list(found if self._splits_clusters else map(Found.without_influence, found))
        return self._sized(self._breakdown.division.printed[part], sample), kept

    def _to_compare(self, found: Sequence[Found]) -> Figures:
        figures = by_key(found)
        return {key: figures[key] for key in self._keys if key in figures}

    @cached_property
    def _splits_clusters(self) -> bool:
        cluster, parts = self._whole.sample.with_unscored.design.cluster, self._breakdown.division.part_of_row
        return cluster is not None and enclosing(cluster, parts) is None

    @property
    def _lacks_reference(self) -> bool:
        return self._breakdown.subgroup.reference is not None and self._breakdown.reference is None

    def _comparisons(self, part: int, own: Figures) -> list[Comparison]:
        labels, reference = self._breakdown.subgroup.reference, self._breakdown.reference
        if labels is None:
            return self._against_others(part, own)
        if part == reference:
            return []
        name = ", ".join(labels.values())
        theirs = NO_REFERENCE.given(reference=name) if reference is None else by_key(self._of_part(reference)[1])
        return list(comparisons(own, theirs, name, self._setting))

    def _against_others(self, part: int, own: Figures) -> list[Comparison]:
        theirs: Figures | Message = NO_OTHERS
        if self._parts > 1:
            theirs = by_key(self._of_part(1 - part)[1]) if self._parts == 2 else self._others.of(part, own)
        return list(comparisons(own, theirs, OTHERS, self._setting))

    @cached_property
    def _others(self) -> Others:
        return Others(self._breakdown.slices, self._parts, self._setting, self._compared, self._whole.figure)

    def _looks(self, compared: Sequence[Comparison], group: Group) -> Iterator[Look]:
        return looks_at(compared, self._position, group, self._restates, self._setting)

    def _looks_at_hidden_groups(self) -> Iterator[Look]:
        """A group with enough people, but too few answers for figures, is still judged on its no-answers."""
        division, cells = self._breakdown.division, self._breakdown.cells
        rate = [metric for metric in self._compared if metric.name == "indeterminate_rate"]
        key, fewest = ("indeterminate_rate", None, None), self._setting.spec.min_group_size
        for cell in division.hidden_cells if rate and division.tally.size > 1 else ():
            if division.tally.is_small([cell]) and division.tally.people([cell])[0] >= fewest:
                own: Figures = {key: by_key(figures_of(main_alone(cells.of(cell)), self._setting, rate))[key]}
                theirs = Others(cells, division.tally.size, self._setting, rate, self._whole.figure).of(cell, own)
                yield from self._looks(
                    list(comparisons(own, theirs, OTHERS, self._setting)), Group(labels=division.labels_of_cell(cell))
                )

    def _sized(self, group: Group, sample: Sample) -> Group:
        size, answered = sample.design.cases(), sample.design.cases(sample.having(MAIN, Status.ANSWERED))
        sizes = {"size": size, "people": sample.design.clusters, "answered": answered if answered < size else None}
        return group.model_copy(update={**sizes, "events": self._setting.kind.events(sample)})
