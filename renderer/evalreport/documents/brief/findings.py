"""Several findings on one page: a row for each, and each caution once, with the findings that it is about."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from evalreport.documents.brief.aims import aim
from evalreport.documents.brief.cautions import cautions, warnings_of
from evalreport.documents.brief.chances import whole
from evalreport.documents.brief.goals import asked_for, verdict_of
from evalreport.documents.brief.kinds.many_classes import cell
from evalreport.documents.brief.kinds.registry import kind_of
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.findings import each_finding, means_present, worst_of
from evalreport.documents.judgements import primary
from evalreport.documents.tree import (
    BREAK,
    Block,
    Column,
    Heading,
    Paragraph,
    Row,
    Table,
    Text,
    joined,
    pieces,
    plain,
    strong,
)
from evalreport.spec.sections.findings import PLACEHOLDER
from evalreport.wording import capitalised

# The first three that the results have are shown.
_LEADING = ("sensitivity", "specificity", "ppv", "ppa", "npa", "auroc", "observed_expected")
_ACROSS = 3
_FEWEST_ROWS = 14  # however tight the page
_MOST_NAMED = 4


class _OfAnyFinding(PlainWords):
    """Its sentences name no finding, so that one that several share can be said once."""

    @property
    def positives(self) -> str:
        return self.say("positive cases")

    @property
    def negatives(self) -> str:
        return self.say("other cases")


Each = Mapping[str, PlainWords]


def sections(words: PlainWords) -> dict[str, list[Block]]:
    results = each_finding(words.results)
    each = {name: _OfAnyFinding(own, words.language, words.room, words.colours) for name, own in results.items()}
    shown = worst_of(results, max(_FEWEST_ROWS, 3 * words.room.rows))
    return {
        "figures": [
            Heading(words.say("Finding by finding")),
            _table(words, each, shown),
            Paragraph(joined(" ", _notes(words, each, len(each) - len(shown))), "note"),
            *_lines(each, shown),
        ],
        "findings": [*_goals(words, each), *_worse(words, each), *_cautions(words, each)],
    }


def _lines(each: Each, shown: list[str]) -> list[Block]:
    lines = {name: kind_of(each[name].results.spec).in_a_line(each[name]) for name in shown}
    return [Paragraph([strong(each[name].name(name)), " – ", line]) for name, line in lines.items() if line]


def _metrics(each: Each) -> list[str]:
    return [name for name in _LEADING if any(own.results.find(name) for own in each.values())][:_ACROSS]


def _table(words: PlainWords, each: Each, shown: list[str]) -> Table:
    first, metrics = next(iter(each.values())), _metrics(each)
    judged = any(own.results.criteria_verdict for own in each.values())
    roomy = len(shown) <= words.room.rows
    columns = [
        Column(""),
        Column(words.say("Positive in the study"), 13),
        *(Column(capitalised(aim(first, metric)), min(57 / len(metrics), 28)) for metric in metrics),
        *([Column(words.say("Its goals"), 14, "verdicts")] if judged else []),
    ]

    def row(name: str, own: PlainWords) -> Row:
        positives, total = own.number(own.results.data.class_counts[-1]), own.number(own.results.rows.analysed)
        verdict: list[Text] = [
            verdict_of(own, own.results.criteria_verdict) if own.results.criteria_verdict else ""
        ] * judged
        figures = [_figure(own, metric, on_two_lines=roomy) for metric in metrics]
        return Row([own.name(name), own.say("{count} of {total}", count=positives, total=total), *figures, *verdict])

    return Table("", columns, [row(name, each[name]) for name in shown], role="classes", dense=not roomy)


def _figure(own: PlainWords, metric: str, *, on_two_lines: bool) -> Text:
    if not (estimate := own.results.find(metric)):
        return ""  # this finding is of another kind than the others
    if metric == "observed_expected" and (ratio := estimate.value) is not None:
        return own.set("{count} for every 100 predicted", count=strong(whole(own, ratio, 100)))
    figure = cell(own, metric, None, own.say("Not known"))
    return [BREAK if on_two_lines and piece == " " else piece for piece in pieces(figure)]


def _notes(words: PlainWords, each: Each, left_out: int) -> Iterator[Text]:
    yield words.say("Brackets give the range, in 100, in which the true number probably lies.")
    if "auroc" in _metrics(each):
        yield words.say("At telling cases apart, guessing would manage 50 in 100.")
    own = next(iter(each.values())).results
    if not means_present(own) and PLACEHOLDER not in str(words.results.spec.positive_class):
        yield words.say(
            "For every finding, “positive” means recorded as “{label}”.", label=words.name(own.data.classes[-1])
        )
    if any(one.results.criteria_verdict == "inconclusive" for one in each.values()):
        yield words.say("Inconclusive: this study could not show it either way.")
    if left_out:
        if words.results.criteria_verdict:
            yield words.say("These are the ones with the worst verdicts.")
        yield strong(words.more(left_out))


def _goals(words: PlainWords, each: Each) -> list[Block]:
    def deciding(own: PlainWords) -> list[str]:
        return [capitalised(asked_for(own, first)) for first, *_ in primary(own.results)]

    first, *others = map(deciding, each.values())
    if not (first or any(others)):
        return []
    if any(other != first for other in others) or len(first) > words.room.items:
        return [Paragraph(words.say("The full report gives each finding’s goals."))]
    return [Paragraph([strong(words.say("Goals for each finding.")), " ", ". ".join(first), "."])]


def _worse(words: PlainWords, each: Each) -> list[Block]:
    found = [
        f"{words.name(name)} ({words.listed(groups, 2)})"
        for name, own in each.items()
        if (groups := [own.group(one.labels) for by in own.results.subgroups for one in by.groups if one.shortfalls])
    ]
    if not found:
        return []
    heading = strong([words.say("Where it did clearly worse"), "."])
    return [Paragraph([heading, " ", words.listed(found, words.room.items), "."])]


def _cautions(words: PlainWords, each: Each) -> list[Block]:
    """Every finding's gravest comes before any one's second."""
    about: dict[str, list[str]] = defaultdict(list)
    for sentences in zip_longest(*map(_cautions_of, each.values())):
        for name, sentence in zip(each, sentences, strict=True):
            if sentence:
                about[plain(sentence)].append(name)
    shared: list[Text] = [sentence for sentence, names in about.items() if len(names) == len(each)]
    own: list[Text] = [
        [strong([words.listed([words.name(name) for name in each if name in names], _MOST_NAMED), " –"]), " ", sentence]
        for sentence, names in about.items()
        if len(names) < len(each)
    ]
    if rest := len(own[words.room.items :]):
        own[words.room.items :] = [words.more(rest)]
    said = joined(" ", [strong(words.say("Bear in mind.")), *shared, *own])
    return [Paragraph(said, "cautions")] if about else []


def _cautions_of(own: PlainWords) -> Iterator[Text]:
    yield from map(own.say, kind_of(own.results.spec).cautions)
    if warnings_of(own.results, "few_events"):
        yield own.say("The study had few cases, so the numbers are rough.")
    yield from cautions(own)
    yield from kind_of(own.results.spec).assumptions(own)
    if own.results.subgroups:
        yield own.say("Small groups can hide a difference.")
