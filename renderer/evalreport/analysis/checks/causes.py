"""One cause is one finding: which of a night's changes lead, and which follow from another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evalreport.analysis.checks.watch import Change, ChangeReport, Watched
from evalreport.spec.sections.checks import CHECKS
from evalreport.value_class import value_class

_DAYS_APART = 3
_DAYS_APART_IN_OUTCOMES = 14  # their day is less sure
_MARGIN = 1.5  # on the share of the cases that one change must move, to account for another
_MARGIN_IN_A_SHARE = 1.2
_COULD_CAUSE = {
    "volume": ("volume", "missing", "shift", "outputs"),
    "version": ("missing", "shift", "outputs", "outcomes"),
    "missing": ("missing", "shift", "outputs", "outcomes"),
    "shift": ("shift", "outputs", "outcomes"),
    "outputs": ("outcomes",),
}


@value_class
class FoundChange:
    subject: Watched
    change: Change
    account: ChangeReport
    is_of_all: bool = True  # whether it was found in all the cases together, wherever it is
    accepted: str | None = None
    follows: str | None = None

    @property
    def fails(self) -> bool:
        return self.account.is_fault and self.accepted is None


def in_order(found: Sequence[FoundChange], inputs: Sequence[str]) -> Iterator[FoundChange]:
    """Each failure that leads, with those that follow from it; then the rest. `inputs` are the characteristics."""
    families: list[list[FoundChange]] = []
    for one in sorted(found, key=lambda one: _precedence(one, found, inputs)):
        family = next((family for family in families if _follows(one, family[0])), None)
        if family is None:
            families.append([one])
        else:
            family.append(replace(one, follows=family[0].account.title, accepted=one.accepted or family[0].accepted))
    ordered = [one for family in families for one in family]
    return iter(sorted(ordered, key=lambda one: not one.fails))


def _precedence(one: FoundChange, found: Sequence[FoundChange], inputs: Sequence[str]) -> tuple[object, ...]:
    """A group's volume goes before the whole feed's only if it accounts for that."""
    subject, rank = one.subject, 0.0
    if subject.check == "volume":
        whole = next((other for other in found if other.subject == Watched("volume") and _together(one, other)), None)
        accounts = whole is None or _MARGIN_IN_A_SHARE * one.account.reach >= whole.account.reach
        is_all = whole is not None and any(_is_sibling(one, other) for other in found)
        rank = 1 if subject.group is None else 0 if accounts and not is_all else 2
        extent = abs((one.account.value or 0) / (one.account.usual or 1) - 1)
    else:
        rank, extent = subject.column not in inputs, one.account.reach
    return CHECKS.index(subject.check), rank, one.accepted is None, -round(extent, 1), -one.account.reach


def _is_sibling(one: FoundChange, other: FoundChange) -> bool:
    ours, theirs = one.subject.group, other.subject.group
    return other.subject.check == "volume" and bool(ours and theirs and ours[0] == theirs[0] and ours != theirs)


def _together(one: FoundChange, other: FoundChange) -> bool:
    days = _DAYS_APART_IN_OUTCOMES if one.subject.check == "outcomes" else _DAYS_APART
    return abs(one.change.since - other.change.since) <= days


def _follows(one: FoundChange, leader: FoundChange) -> bool:
    ours, theirs = one.subject, leader.subject
    if ours.check not in _COULD_CAUSE.get(theirs.check, ()) or not one.account.is_fault or not _together(one, leader):
        return False
    if theirs.check != "volume":
        # Whoever accepts a change accepts what it does to the scores, but not another column's fault.
        is_implied = ours.check == "outputs" or (ours.check == "shift" and ours.column == theirs.column)
        return leader.accepted is None or is_implied
    if ours.check != "volume":
        return not (theirs.group is None and leader.accepted) and _could_be_the_mix(one, leader)
    is_alike = one.change.rising == leader.change.rising and not _is_sibling(one, leader)
    return is_alike and one.account.reach <= _MARGIN * leader.account.reach


def _could_be_the_mix(one: FoundChange, volume: FoundChange) -> bool:
    """Whether a share could have moved so far through the loss, or the gain, of that many cases."""
    now, usual, reach = one.account.value or 0, one.account.usual or 0, volume.account.reach
    if not one.change.rising:
        now, usual = 1 - now, 1 - usual
    return (
        now * (1 + reach) <= _MARGIN_IN_A_SHARE * (usual + reach)
        if volume.change.rising
        else now * (1 - reach) <= _MARGIN_IN_A_SHARE * usual
    )
