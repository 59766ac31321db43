"""The subgroups in the order of a table's rows, and what pooling did to them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Cell, Column, Paragraph, Row, Table
from evalreport.documents.validation.evidence import Evidence
from evalreport.results.estimates import Estimate
from evalreport.results.groups import UNNAMED, Group, Subgroup
from evalreport.value_class import value_class
from evalreport.wording import listed

MANY_GROUPS = 40
_HOLDS_OTHERS = "†"
_MOST_NAMED = 12


@value_class
class GroupEntry:
    name: str
    group: Group
    estimates: Mapping[Subject, Estimate]
    role: Literal["", "overall", "first"] = ""

    @property
    def answered(self) -> int | None:
        """The cases that a figure of the scores rests on."""
        return self.group.size if self.group.answered is None else self.group.answered


def listed_groups(subgroup: Subgroup) -> list[Group]:
    """A combination that never occurs has no row."""
    return [group for group in subgroup.groups if group.unassessed != "empty" or len(subgroup.columns) == 1]


def group_count(evidence: Evidence) -> int:
    return sum(len(listed_groups(subgroup)) for subgroup in evidence.results.subgroups)


def marked(name: str, group: Group) -> str:
    return f"{name}\N{NO-BREAK SPACE}{_HOLDS_OTHERS}" if group.includes else name


def mark_note(groups: Iterable[Group]) -> str:
    return (
        f"{_HOLDS_OTHERS}\N{NO-BREAK SPACE}Holds the cases of groups not assessed alone."
        if any(g.includes for g in groups)
        else ""
    )


def fewest(evidence: Evidence) -> str:
    """`11 clusters`."""
    return f"{evidence.spec.min_group_size:,} {'clusters' if evidence.results.data.clusters else evidence.words.unit}"


def group_rows(evidence: Evidence, columns: int) -> Iterator[GroupEntry | Row]:
    """All cases, then each group. One that has no figures comes as a finished Row."""
    results = evidence.results
    everyone = Group(
        labels={},
        size=results.rows.analysed,
        people=results.data.clusters,
        events=evidence.kind.events(evidence),
        answered=results.rows.analysed - evidence.model.indeterminate,
    )
    yield GroupEntry("All", everyone, evidence.scope(), "overall")
    too_few = f"{evidence.spec.min_group_size:,}{' clusters' if results.data.clusters else ''}"
    reasons = {
        "small": f"under {too_few}{' with an answer' if _has_no_answers(evidence) else ''}: too small for figures",
        "empty": f"no {evidence.words.unit} analysed",
        "pooled": "pooled, to hide a small group",
    }
    for subgroup in results.subgroups:
        for index, group in enumerate(listed_groups(subgroup)):
            name = marked(evidence.words.group(group.labels), group)
            role: Literal["", "first"] = "" if index else "first"
            if group.size is None:
                yield Row([name, Cell(reasons[group.unassessed or "small"], columns - 1, "small")], role)
            elif not group.size:
                yield Row([name, Cell("the model gave no output for any case", columns - 1, "small")], role)
            else:
                yield GroupEntry(name, group, evidence.scope(group=group.labels), role)


def _has_no_answers(evidence: Evidence) -> bool:
    results = evidence.results
    return bool(results.rows.incomplete) or any(model.indeterminate or model.missing for model in results.models)


def name_width(evidence: Evidence, widest: float) -> float:
    """The share of the page, in per cent, that the groups' names need."""
    groups = (group for subgroup in evidence.results.subgroups for group in listed_groups(subgroup))
    return width_for((marked(evidence.words.group(group.labels), group) for group in groups), widest)


def width_for(names: Iterable[str], widest: float) -> float:
    return min(max(max(map(len, names), default=0) * 0.85 + 2, 12), widest)


def sizes_table(evidence: Evidence) -> Table | None:
    if not 0 < group_count(evidence) <= MANY_GROUPS:
        return None
    clustered, has_events = bool(evidence.results.data.clusters), evidence.kind.events(evidence) is not None
    heads = ["Size", *["Clusters"] * clustered, *["Positive", "Share"] * has_events]
    if evidence.results.has_losses:  # the share seen to be positive is then less than the risk
        heads.remove("Share")
    columns = [Column("Group"), *(Column(head, 15 if len(heads) > 3 else 17, "number") for head in heads)]
    rows = []
    for entry in group_rows(evidence, len(columns)):
        if isinstance(entry, Row):
            rows.append(entry)
            continue
        size, events = entry.group.size, entry.group.events
        cells = {
            "Size": numbers.count(size),
            "Clusters": numbers.count(entry.group.people),
            "Positive": numbers.count(events),
            "Share": numbers.percent(events / size) if events is not None and size else "",
        }
        rows.append(Row([entry.name, *(cells[head] for head in heads)], entry.role))
    caption = mark_note(group for subgroup in evidence.results.subgroups for group in subgroup.groups)
    return Table("Size of each subgroup", columns, rows, caption, dense=True)


def pooling_notes(evidence: Evidence) -> list[Paragraph]:
    """For each subgroup, the groups that could not be assessed alone, and where their cases are counted."""
    notes = (" ".join(_notes(evidence, subgroup)) for subgroup in evidence.results.subgroups if subgroup.unassessed)
    return [Paragraph(note, "note") for note in notes]


def _notes(evidence: Evidence, subgroup: Subgroup) -> Iterator[str]:
    reasons = {
        "small": f"under {fewest(evidence)}{' with an answer' if _has_no_answers(evidence) else ''}",
        "empty": f"no {evidence.words.unit} analysed",
        "pooled": "large enough, but the figures would give away a small group’s by subtraction",
    }
    kinds = []
    for kind, reason in reasons.items():
        if labels := [group.labels for group in subgroup.unassessed if (group.unassessed or "small") == kind]:
            kinds.append(f"{_names(labels)} ({reason})")
    yield f"Not assessed alone, by {' and '.join(subgroup.columns)}: {'; '.join(kinds)}."
    if subgroup.unnamed:
        yield f"“{UNNAMED}” stands for {subgroup.unnamed:,} groups whose rare values could identify someone."
    holders = [group for group in subgroup.printed if group.includes]
    for group in holders[:_MOST_NAMED]:
        holds = "is made of" if group.is_pool else "also holds"
        yield f"{_names([group.labels])} {holds} {_names(group.includes)}."
    if len(holders) > _MOST_NAMED:
        yield f"The results file says what the other {len(holders) - _MOST_NAMED:,} hold."


def _names(groups: Sequence[Mapping[str, str]]) -> str:
    return listed((f"“{', '.join(labels.values())}”" for labels in groups), _MOST_NAMED)
