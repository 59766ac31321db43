"""The groups that a criterion gives a verdict on, and why some of them were not tested."""

from collections.abc import Iterator

from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.groups import Group, Subgroup
from evalreport.spec.model import Criterion
from evalreport.spec.names import MISSING_GROUP, fold

_UNTESTED = {
    "small": Message(
        "group_too_small",
        "The group has answers for fewer than {fewest} people, so it was not tested. Plan a new study that has more.",
    ),
    "empty": Message(
        "group_empty", "The group has no case, so it was not tested. Check the groups, or plan a new study."
    ),
    "pooled": Message(
        "group_pooled",
        "Its figures would give away those of a group of fewer than {fewest} people, so it was not tested alone.",
    ),
}
_NO_GROUPS = Message("no_groups", "No case has a value to be grouped by, so no group was tested. Fill in the column.")
_NONE_TO_COMPARE = Message("one_group", "There is no other group to compare with. Check the column.")


def groups_judged(criterion: Criterion, results: Results) -> Iterator[tuple[dict[str, str] | None, Message | None]]:
    if not criterion.group_columns:
        yield None, None
        return
    entry = _entry(criterion, results)
    groups = [group for group in entry.groups if not group.is_pool and not _is_a_few_blanks(group)]
    if criterion.compared_column:
        groups = [group for group in groups if group.labels != entry.reference]
    for group in groups:
        untested = _UNTESTED[group.unassessed or "small"].given(fewest=results.spec.min_group_size)
        yield group.labels, untested if group.size is None else None
    if all(MISSING_GROUP in group.labels.values() for group in groups):
        yield {}, _NONE_TO_COMPARE if criterion.compared_column and entry.reference else _NO_GROUPS
    elif criterion.compared_column and _is_one_group_and_blanks(entry):
        yield {}, _NONE_TO_COMPARE


def _entry(criterion: Criterion, results: Results) -> Subgroup:
    wanted = set(map(fold, criterion.group_columns))
    return next(entry for entry in results.subgroups if set(map(fold, entry.columns)) == wanted)


def _is_one_group_and_blanks(entry: Subgroup) -> bool:
    return sorted(MISSING_GROUP in group.labels.values() for group in entry.groups) == [False, True]


def _is_a_few_blanks(group: Group) -> bool:
    is_small = group.size is None and group.unassessed != "pooled" and not group.worse
    return is_small and MISSING_GROUP in group.labels.values()
