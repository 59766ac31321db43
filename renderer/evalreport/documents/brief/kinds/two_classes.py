"""One positive class: how many the tool finds, misses and flags by mistake, and what a flag means."""

from evalreport.documents.brief.bands import bands_if_they_fit
from evalreport.documents.brief.chances import chance, denominator
from evalreport.documents.brief.counts import Counts
from evalreport.documents.brief.fact_box import fact_box
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.language import later
from evalreport.documents.brief.pictures import card, empty_card, icons, large, probably
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Group, Paragraph, Text, joined, plain, small, strong
from evalreport.results.estimates import value_of
from evalreport.wording import capitalised


def lead(words: PlainWords, *sentences: Text) -> Paragraph:
    """With what "positive" means, where the class has no name that says."""
    spec = words.results.spec
    if words.label_speaks or spec.output.names.positive or spec.data.truth is None:
        return Paragraph(joined(" ", sentences), "lead")
    column, label = words.name(str(spec.data.truth)), words.name(words.results.data.classes[-1])
    meaning = words.say("Here “positive” means that {column} is recorded as “{label}”.", column=column, label=label)
    return Paragraph(joined(" ", [*sentences, small(meaning)]), "lead")


def _figures(words: PlainWords) -> list[Block]:
    counts = Counts(words, words.results.usefulness.frequencies[0])
    if not (counts.occurs("tp", "fn") and counts.occurs("fp", "tn")):
        return counted_cases(words)  # with one class, the chance after a flag would be a false certainty
    return [*counted_cases(words), _cards(words), *fact_box(words), *bands_if_they_fit(words)]


def counted_cases(words: PlainWords) -> list[Block]:
    """The 2×2 table, as sentences and as a picture."""
    counts = Counts(words, words.results.usefulness.frequencies[0])
    marks = counts.marks(
        tp=plain(words.counting("found", "{positives} found", counts.number("tp"), positives=words.positives)),
        fn=plain(words.counting("missed", "{positives} missed", counts.number("fn"), positives=words.positives)),
        fp=plain(words.counting("false alarm", "false alarms", counts.number("fp"))),
        tn=plain(words.counting("rightly not flagged", "rightly not flagged", counts.number("tn"))),
    )
    if not counts.occurs("tp", "fn"):
        return [lead(words, *_without_positives(words, counts)), *icons(words, marks)]
    positives = counts.number("tp", "fn")
    common = how_common(words, positives, words.number(positives), counts.out_of, as_counted=counts.as_counted)
    opening = lead(words, common, strong(_found(words, counts)), _false_alarms(words, counts))
    return [opening, *icons(words, marks)]


def _without_positives(words: PlainWords, counts: Counts) -> list[Text]:
    if words.results.data.class_counts[-1]:
        sentence = later("The tool answered for no {positives}, so the study cannot show whether it finds them.")
    else:
        sentence = later("There were no {positives} in this study, so it cannot show whether the tool finds them.")
    none = capitalised(words.say(sentence, positives=words.positives))
    if not counts.occurs("fp"):
        return [strong(none), words.say("It flagged no one at all.")]
    flags = words.say(
        "It flags {count} of {total}, all by mistake.", count=counts.said("fp"), total=words.number(counts.out_of)
    )
    return [strong(none), flags]


def how_common(words: PlainWords, number: int, said: str, out_of: int, *, as_counted: bool) -> Text:
    """`said` is that number of positives as it is printed."""
    values = {"count": said, "total": words.number(out_of), "unit": words.unit, "positives": words.positives}
    if as_counted:
        return words.counting(
            "Of {total} {unit} in the study, {count} is among the {positives}.",
            "Of {total} {unit} in the study, {count} are {positives}.",
            number,
            **values,
        )
    return words.counting(
        "Of every {total} {unit}, {count} is among the {positives}.",
        "Of every {total} {unit}, {count} are {positives}.",
        number,
        **values,
    )


def _found(words: PlainWords, counts: Counts) -> Text:
    positives = counts.number("tp", "fn")
    if not counts.occurs("tp"):
        return words.counting("The tool missed it.", "The tool missed all of them.", positives)
    if not counts.occurs("fn"):
        return words.counting("The tool flagged it.", "The tool flagged all of them in this study.", positives)
    return words.say(
        "The tool flags {found} of them and misses {missed}.", found=counts.said("tp"), missed=counts.said("fn")
    )


def _false_alarms(words: PlainWords, counts: Counts) -> str:
    if not counts.occurs("fp", "tn") and words.results.data.class_counts[0]:
        return words.say("It answered for no others, so the study cannot show how many false alarms there would be.")
    if not counts.occurs("fp", "tn"):
        return words.say("No others were tested, so the study cannot show how many false alarms there would be.")
    if not counts.occurs("tn"):
        return words.say("It flagged all of the others by mistake.")
    if counts.occurs("fp"):
        others = counts.said("fp", "tn")
        return words.say("It flags {count} of the other {others} by mistake.", count=counts.said("fp"), others=others)
    return (
        words.say("It flagged none of the others.") if counts.occurs("tp") else words.say("It flagged no one at all.")
    )


def _cards(words: PlainWords) -> Group:
    ppv, npv = words.results.find("ppv"), words.results.find("npv")
    out_of = denominator(value_of(ppv), value_of(npv))  # one denominator, so that the two can be compared
    heading = words.say("If it flags")
    if right := chance(words, ppv, out_of):
        values: dict[str, Text] = {"chance": large(right), "positives": words.positives}
        meaning = words.counting("{chance} is among the {positives}", "{chance} are {positives}", right.count, **values)
        first = card(heading, meaning, probably(words, right), _workload(words, value_of(ppv)))
    else:
        first = empty_card(words, heading, words.say("It flagged no one in this study."))
    heading = words.say("If it does not")
    if still := chance(words, npv, out_of, opposite=True):
        values = {"chance": large(still), "positives": words.positives}
        meaning = words.counting(
            "{chance} is still among the {positives}", "{chance} are still {positives}", still.count, **values
        )
        second = card(heading, meaning, probably(words, still))
    else:
        second = empty_card(words, heading, words.say("It flagged everyone in this study."))
    return Group([first, second], "beside")


def _workload(words: PlainWords, ppv: float | None) -> str | None:
    return words.say("Flags to review for each one found: {count}.", count=words.rough(1 / ppv)) if ppv else None


def _few(words: PlainWords) -> Text | None:
    negatives, positives = words.results.data.class_counts
    if not (negatives and positives):
        return None
    return words.counting(
        "These numbers are rough: the study had only one of the {cases}.",
        "These numbers are rough: the study had only {count} {cases}.",
        min(negatives, positives),
        cases=words.positives if positives <= negatives else words.negatives,
    )


KIND = Kind("two_classes", figures=_figures, few=_few)
