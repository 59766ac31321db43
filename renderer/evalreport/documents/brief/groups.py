"""The groups in which the tool did clearly worse, and those of which the study can say nothing."""

from evalreport.documents.brief.aims import aim
from evalreport.documents.brief.chances import agreeing, chance, denominator, in_so_many, nearest, whole
from evalreport.documents.brief.language import later
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Heading, Paragraph, Text, joined, strong
from evalreport.results.groups import Group, Shortfall
from evalreport.stats.registry import METRICS
from evalreport.wording import capitalised

_FINEST = 10_000
_MOST_POOLED = 2
_FEWEST_TO_TELL = 10  # positive cases
# The gravest first. A proportion that should be high is given as its mistakes, which are easier to picture.
_MISTAKES = {
    "indeterminate_rate": later("{group}: it gave no answer for {here}, against {there} for {other}."),
    "sensitivity": later("{group}: it misses {here} {positives}, against {there} for {other}."),
    "specificity": later("{group}: it wrongly flags {here} {negatives}, against {there} for {other}."),
    "accuracy": later("{group}: it is wrong for {here}, against {there} for {other}."),
    "ppa": later("{group}: it differs on {here} that the other test flags, against {there} for {other}."),
    "npa": later("{group}: it flags {here} that the other test does not, against {there} for {other}."),
    "overall_agreement": later("{group}: it differs from the other test on {here}, against {there} for {other}."),
}


def groups(words: PlainWords) -> list[Block]:
    """Nothing, if the spec asks for no groups."""
    subgroups, most = words.results.subgroups, words.room.items
    if not subgroups:
        return []
    worse = [
        (group, min(group.shortfalls, key=_gravity)) for each in subgroups for group in each.groups if group.shortfalls
    ]
    worse.sort(key=lambda found: _gravity(found[1]))
    lines = [_worse(words, group, shortfall) for group, shortfall in worse[:most]] or [_none_worse(words)]
    if rest := len(worse[most:]):
        lines.append(words.more(rest))
    blocks: list[Block] = [Heading(words.say("Where it did clearly worse")), *map(Paragraph, lines)]
    if unknown := _unknown(words):
        blocks.append(Paragraph(joined(" ", unknown)))
    return blocks


def _gravity(shortfall: Shortfall) -> tuple[int, float]:
    """Lowest for the gravest kind of fault, and then for the widest gap."""
    return [*_MISTAKES, shortfall.metric].index(shortfall.metric), -abs(shortfall.value - shortfall.theirs)


def _none_worse(words: PlainWords) -> Text:
    subgroups = words.results.subgroups
    compared = [each for each in subgroups if each.judged and not each.restates_output]
    columns = dict.fromkeys(words.name(column) for each in compared for column in each.columns)
    if not columns:
        return words.say("Not known: this study could not compare its groups.")
    if _unknown(words):
        none = later("In none of the groups that could be assessed, by {columns}.")
    else:
        none = later("In no group, by {columns}.")
    said = [words.say(none, columns=words.listed(columns, words.room.items))]
    slightly = [group for each in compared for group in each.printed if group.slightly_worse]
    if names := [words.group(group.labels) for group in sorted(slightly, key=lambda one: -len(one.slightly_worse))]:
        said.append(words.say("It did a little worse for {groups}.", groups=words.listed(names, words.room.items)))
    return joined(" ", [*said, words.say("Small groups can hide a difference.")])


def _unknown(words: PlainWords) -> list[str]:
    """The groups that have no figures of their own, or too few cases to show misses."""
    every = [group for each in words.results.subgroups for group in each.groups if not group.shortfalls]
    # A crossing of columns has many groups that nobody is in, which no reader needs to hear of.
    lacking = (group for group in every if not group.size and (group.unassessed != "empty" or len(group.labels) == 1))
    unassessed = list(dict.fromkeys(words.group(group.labels) for group in lacking))
    too_few = [
        words.group(group.labels)
        for group in every
        if group.size and group.events is not None and group.events < _FEWEST_TO_TELL
    ]
    sentences = []
    if unassessed:
        sentences.append(
            words.say("Could not be assessed alone: {groups}.", groups=words.listed(unassessed, words.room.items))
        )
    if too_few:
        names = words.listed(too_few, words.room.items)
        sentences.append(words.say("Too few {positives} to tell: {groups}.", positives=words.positives, groups=names))
    return sentences


def _worse(words: PlainWords, group: Group, shortfall: Shortfall) -> Text:
    name = capitalised(words.group(group.labels))
    if group.is_pool:
        members = words.listed(map(words.group, group.includes), _MOST_POOLED)
        name = capitalised(words.say("{groups} together", groups=members))
    elif group.includes:
        name = words.say("{group}, with other groups", group=name)
    values: dict[str, Text] = {
        "group": strong(name),
        "other": words.against(shortfall.against, group.labels),
        "positives": words.positives,
        "negatives": words.negatives,
    }
    figures = shortfall.value, shortfall.theirs
    if shortfall.metric in _MISTAKES:
        sentence = _MISTAKES[shortfall.metric]
        here, there = _rates(words, group, shortfall)
    elif shortfall.metric in ("observed_expected", "auroc"):
        here, there = (whole(words, figure, 100) for figure in figures)
        return _out_of_a_hundred(words, shortfall, values | {"here": here, "there": there})
    else:
        sentence = later("{group}: it did worse. {aim}: {here}, against {there} for {other}.")
        values["aim"] = aim(words, shortfall.metric)
        is_share = METRICS[shortfall.metric].style == "percent"
        here, there = (in_so_many(words, figure) if is_share else words.number(figure, 3) for figure in figures)
    return words.set(sentence, here=here, there=there, **values)


def _out_of_a_hundred(words: PlainWords, shortfall: Shortfall, values: dict[str, Text]) -> Text:
    number = agreeing(shortfall.value, 100)
    if shortfall.metric == "auroc":
        return words.counting(
            "{group}: it ranks {positives} above the others {here} time in 100, against {there} for {other}.",
            "{group}: it ranks {positives} above the others {here} times in 100, against {there} for {other}.",
            number,
            **values,
        )
    if shortfall.value > 1:
        return words.counting(
            "{group}: risks too low. "
            "For every 100 {positives} predicted there was {here}, against {there} for {other}.",
            "{group}: risks too low. "
            "For every 100 {positives} predicted there were {here}, against {there} for {other}.",
            number,
            **values,
        )
    return words.counting(
        "{group}: risks too high. For every 100 {positives} predicted there was {here}, against {there} for {other}.",
        "{group}: risks too high. For every 100 {positives} predicted there were {here}, against {there} for {other}.",
        number,
        **values,
    )


def _rates(words: PlainWords, group: Group, shortfall: Shortfall) -> tuple[str, str]:
    """The group's mistakes and the others', out of a total that tells them apart."""
    opposite = METRICS[shortfall.metric].better == "higher"
    here, there = (1 - figure if opposite else figure for figure in (shortfall.value, shortfall.theirs))
    out_of = denominator(here, there)
    while nearest(here, out_of) == nearest(there, out_of) and out_of < _FINEST:
        out_of *= 10
    own = chance(words, words.results.find(shortfall.metric, group=group.labels), out_of, opposite=opposite)
    return own.text if own else in_so_many(words, here, out_of), in_so_many(words, there, out_of)
