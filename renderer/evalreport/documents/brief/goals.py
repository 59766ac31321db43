"""The acceptance criteria: what each asked, its verdict, and why the study could not settle it."""

from collections import Counter
from collections.abc import Sequence

from evalreport.documents.brief.aims import Bound, aim
from evalreport.documents.brief.doubts import DOUBTS
from evalreport.documents.brief.language import later
from evalreport.documents.brief.standards import standard
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.judgements import by_criterion, gravest_first, worst
from evalreport.documents.tree import BREAK, Block, Column, Heading, Paragraph, Row, Table, Text, Verdict, joined, small
from evalreport.results import verdicts
from evalreport.results.verdicts import Judgement
from evalreport.wording import capitalised

_NAMED_GROUPS = 2
_MOST_DOUBTS = 2
_VERDICTS = {"met": later("Met"), "not_met": later("Not met"), "inconclusive": later("Inconclusive")}
_SPELT = {
    **{2: later("two"), 3: later("three"), 4: later("four"), 5: later("five"), 6: later("six")},
    **{7: later("seven"), 8: later("eight"), 9: later("nine"), 10: later("ten")},
}
_OF_ONE = {
    "met": later("It met its one goal."),
    "not_met": later("It failed its one goal."),
    "inconclusive": later("The study was inconclusive on its one goal."),
}
_OF_BOTH = {
    "met": later("It met both of its goals."),
    "not_met": later("It failed both of its goals."),
    "inconclusive": later("The study was inconclusive on both of its goals."),
}
_OF_ALL = {
    "met": later("It met all {total} of its goals."),
    "not_met": later("It failed all {total} of its goals."),
    "inconclusive": later("The study was inconclusive on all {total} of its goals."),
}


def conclusion(words: PlainWords, each: Sequence[verdicts.Verdict]) -> Text:
    """`It met three of its four goals. One is inconclusive.` A failure comes before anything else."""

    def spelt(number: int) -> str:
        return words.say(_SPELT[number]) if number in _SPELT else words.number(number)

    tally, total = Counter(each), spelt(len(each))
    if len(tally) == 1:
        return words.say({1: _OF_ONE, 2: _OF_BOTH}.get(len(each), _OF_ALL)[each[0]], total=total)
    decided = tally["not_met"] or tally["met"]
    values = {"count": spelt(decided), "total": total}
    if tally["not_met"]:
        first = words.counting(
            "It failed one of its {total} goals.", "It failed {count} of its {total} goals.", decided, **values
        )
    else:
        first = words.counting(
            "It met one of its {total} goals.", "It met {count} of its {total} goals.", decided, **values
        )
    if not (unsure := tally["inconclusive"]):
        return first
    return [
        first,
        " ",
        words.counting("One is inconclusive.", "Another {count} are inconclusive.", unsure, count=spelt(unsure)),
    ]


def goals(words: PlainWords) -> list[Block]:
    """A row for each criterion in the spec, the worst verdicts first. Nothing, if there are none."""
    criteria = sorted(by_criterion(words.results), key=gravest_first)
    if not criteria:
        return []
    shown, rest = criteria[: words.room.items], Counter(map(worst, criteria[words.room.items :]))
    rows = [Row([verdict_of(words, worst(each)), _goal(words, each)]) for each in shown]
    blocks: list[Block] = [
        Heading(words.say("Did it meet its goals?")),
        Table("", [Column("", role="verdicts"), Column("")], rows, role="goals"),
    ]
    if rest:
        tally = "; ".join(f"{words.say(_VERDICTS[verdict])} ({words.number(count)})" for verdict, count in rest.items())
        blocks.append(Paragraph(words.say("More in the full report: {verdicts}.", verdicts=tally)))
    if any(worst(each) == "inconclusive" for each in criteria):
        blocks.append(Paragraph(words.say("Inconclusive: this study could not show it either way."), "note"))
    return blocks


def verdict_of(words: PlainWords, verdict: verdicts.Verdict) -> Verdict:
    return Verdict(verdict, words.say(_VERDICTS[verdict]))


def asked_for(words: PlainWords, first: Judgement) -> str:
    text = capitalised(aim(words, first.metric, first.class_, averaged=bool(first.average), only=_only_bound(first)))
    if first.group is not None:
        columns = first.group or words.results.spec.acceptance[first.criterion].group_columns
        text = words.say("{aim}, for every {column}", aim=text, column=words.name(words.listed(columns)))
    if asked := standard(words, first):
        text = words.say("{aim}: {standard}", aim=text, standard=asked)
    return text


def _only_bound(judgement: Judgement) -> Bound | None:
    """Of a goal on the figure itself, and not on a comparison."""
    if judgement.versus or judgement.against:
        return None
    return "at_most" if judgement.at_least is None else "at_least" if judgement.at_most is None else None


def _goal(words: PlainWords, judgements: list[Judgement]) -> Text:
    first, verdict = judgements[0], worst(judgements)
    text = asked_for(words, first)
    short = [judgement for judgement in judgements if judgement.verdict == verdict != "met"]
    if groups := words.listed([words.levels(each.group) for each in short if each.group], _NAMED_GROUPS):
        where = later("(failed for {groups})") if verdict == "not_met" else later("(unsure for {groups})")
        text += " " + words.say(where, groups=groups)
    if first.secondary:
        text += " " + words.say("(a lesser goal)")
    causes = (cause.code for each in short for cause in each.doubts or filter(None, [each.cause]))
    doubts = list(dict.fromkeys(DOUBTS[code] for code in causes if code in DOUBTS))[:_MOST_DOUBTS]
    return [text, BREAK, small(joined(" ", map(words.say, doubts)))] if doubts else text
