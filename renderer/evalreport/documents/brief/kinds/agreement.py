"""Against another test, the tool agrees or differs: it is never right, wrong, or said to miss."""

from dataclasses import replace

from evalreport.documents.brief.chances import chance, denominator
from evalreport.documents.brief.counts import Counts
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.kinds.many_classes import Shares, choice, class_table
from evalreport.documents.brief.kinds.two_classes import lead
from evalreport.documents.brief.language import later
from evalreport.documents.brief.pictures import card, empty_card, icons, large, probably
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Column, Group, Paragraph, Text, strong
from evalreport.results.estimates import value_of

_NOT_THE_TRUTH = later("It was compared with another test, not with the truth: both could be wrong.")


def variant(kind: Kind) -> Kind:
    figures = {"two_classes": _two_classes, "many_classes": _many_classes}[kind.base]
    return replace(kind, figures=figures, cautions=(_NOT_THE_TRUTH, *kind.cautions))


def _two_classes(words: PlainWords) -> list[Block]:
    counts = Counts(words, words.results.usefulness.frequencies[0])
    values = {
        "total": words.number(counts.out_of),
        "unit": words.unit,
        "count": counts.said("tp", "fn"),
        "positives": words.positives,
    }
    sentences: list[Text] = [
        words.say("Of {total} {unit} in the study, the other test counts {count} among the {positives}.", **values)
        if counts.as_counted
        else words.say("Of every {total} {unit}, the other test counts {count} among the {positives}.", **values)
    ]
    if counts.occurs("tp", "fn"):
        same, different = counts.said("tp"), counts.said("fn")
        sentences.append(
            strong(
                words.say(
                    "The tool agrees on {same} of them and differs on {different}.", same=same, different=different
                )
            )
        )
    sentences.append(words.say("The tool flags {count} that the other test does not.", count=counts.said("fp")))
    marks = counts.marks(
        tp=words.say("flagged by both"),
        fn=words.say("by the other test only"),
        fp=words.say("by the tool only"),
        tn=words.say("by neither"),
    )
    return [lead(words, *sentences), *icons(words, marks), _cards(words)]


def _cards(words: PlainWords) -> Group:
    ppa, npa = words.results.find("ppa"), words.results.find("npa")
    out_of = denominator(value_of(ppa), value_of(npa))
    cards = []
    for estimate, heading, otherwise in (
        (ppa, words.say("If the other test flags"), words.say("The other test flagged no one.")),
        (npa, words.say("If the other test does not"), words.say("The other test flagged everyone.")),
    ):
        if agrees := chance(words, estimate, out_of):
            meaning = words.set("The tool agrees on {chance}", chance=large(agrees))
            cards.append(card(heading, meaning, probably(words, agrees)))
        else:
            cards.append(empty_card(words, heading, otherwise))
    return Group(cards, "beside")


def _many_classes(words: PlainWords) -> list[Block]:
    shares = Shares(words, "overall_agreement")
    if shares.as_counted:
        sentence = later(
            "Of {total} {unit} in the study, it agrees with the other test on {right} and differs on {wrong}."
        )
    else:
        sentence = later("Of every {total} {unit}, it agrees with the other test on {right} and differs on {wrong}.")
    columns = [
        Column(words.say("The other test’s answer"), 22.5),
        Column(words.say("In the study"), 11),
        Column(words.say("The tool agrees on")),
        Column(words.say("Otherwise it most often says"), 22.5),
    ]
    return [
        Paragraph([choice(words), " ", strong(words.say(sentence, **shares.values))], "lead"),
        *icons(words, shares.marks(words.say("the same answer"), words.say("a different answer"))),
        *class_table(words, "ppa", columns, lambda _: []),
    ]
