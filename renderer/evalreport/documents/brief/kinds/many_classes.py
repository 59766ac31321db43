"""Several classes: how often the tool is right, and a row for each answer."""

from collections.abc import Callable, Sequence

from evalreport.documents.brief.chances import chance, denominator, nearest, whole
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.pictures import Marks, icons
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Column, Heading, Paragraph, Row, Table, Text, joined, plain, small, strong
from evalreport.plots.icon_array import MARKS
from evalreport.results.estimates import value_of

_MOST_TIED = 2


class Shares:
    """The right and the wrong answers, out of a round total, or as counted in a smaller study."""

    def __init__(self, words: PlainWords, metric: str) -> None:
        share, answered = value_of(words.results.find(metric)) or 0, words.results.models[0].answered
        round_total = max(denominator(share), MARKS)
        self.as_counted = answered < round_total and not words.results.counts_are_sums
        self.out_of = answered if self.as_counted else round_total
        self.right = nearest(share, self.out_of)
        self.wrong = self.out_of - self.right
        self.said = {"right": whole(words, share, self.out_of), "wrong": whole(words, 1 - share, self.out_of)}
        self.values = {"total": words.number(self.out_of), "unit": words.unit, **self.said}

    def marks(self, right: Text, wrong: Text) -> list[Marks]:
        return [
            Marks("disc", self.right, self.said["right"], plain(right)),
            Marks("diamond", self.wrong, self.said["wrong"], plain(wrong)),
        ]


def choice(words: PlainWords) -> str:
    return words.say("The tool chooses one of {count} answers.", count=words.number(len(words.results.data.classes)))


def class_table(
    words: PlainWords, finding: str, columns: Sequence[Column], more: Callable[[str], list[Text]]
) -> list[Block]:
    """A row for every class, or else for those with the lowest `finding`. `more` gives a class's other cells."""
    classes, room = words.results.data.classes, words.room.rows
    found = {
        name: share for name in classes if (share := value_of(words.results.find(finding, class_=name))) is not None
    }
    shown = list(classes) if len(classes) <= room else sorted(found, key=found.__getitem__)[:room]
    sizes = dict(zip(classes, words.results.data.class_counts, strict=True))
    none = words.say("none answered")
    rows = [
        Row(
            [
                words.name(name),
                words.number(sizes[name]),
                cell(words, finding, name, none),
                *more(name),
                _mistakes(words, name),
            ]
        )
        for name in shown
    ]
    heading = words.say("Answer by answer")
    notes: list[Text] = [words.say("Brackets give the range, in 100, in which the true number probably lies.")]
    if left_out := len(classes) - len(shown):
        heading = words.say("The answers that it matches least often")
        notes.append(words.more(left_out))
        if tied := sum(share == found[shown[-1]] for name, share in found.items() if name not in shown):
            notes.append(
                words.counting(
                    "{count} of those ties with the last row.", "{count} of those tie with the last row.", tied
                )
            )
    return [Heading(heading), Table("", columns, rows, role="classes"), Paragraph(joined(" ", notes), "note")]


def cell(words: PlainWords, metric: str, name: str | None, otherwise: str) -> Text:
    found = chance(words, words.results.find(metric, class_=name), 100)
    if found is None:
        return small(otherwise)
    if found.between is None:
        return strong(found.text)
    return [strong(found.text), " ", small(words.say("({low} to {high})", low=found.between[0], high=found.between[1]))]


def _mistakes(words: PlainWords, name: str) -> Text:
    """The commonest wrong answer, or all that tie for it."""
    classes, confusion = words.results.data.classes, words.results.models[0].confusion
    wrong = {answer: row[classes.index(name)] for answer, row in zip(classes, confusion, strict=True) if answer != name}
    if not (most := max(wrong.values(), default=0)):
        return small(words.say("nothing"))
    commonest = [words.name(answer) for answer, count in wrong.items() if count == most]
    if len(commonest) == 1:
        return commonest[0]
    return words.say("{answers}, equally", answers=words.listed(commonest, 1 if words.room.run_on else _MOST_TIED))


def _figures(words: PlainWords) -> list[Block]:
    shares = Shares(words, "accuracy")
    if shares.as_counted:
        score = words.say(
            "Of {total} {unit} in the study, it is right for {right} and wrong for {wrong}.", **shares.values
        )
    else:
        score = words.say("Of every {total} {unit}, it is right for {right} and wrong for {wrong}.", **shares.values)
    sentences: list[Text] = [choice(words), strong(score)]
    if commonest := value_of(words.results.find("majority_accuracy")):
        count = whole(words, commonest, shares.out_of)
        sentences.append(words.say("Always giving the commonest answer would be right for {count}.", count=count))
    marks = shares.marks(
        words.counting("right answer", "right answers", shares.right),
        words.counting("wrong answer", "wrong answers", shares.wrong),
    )
    columns = [
        Column(words.say("True answer"), 22.5),
        Column(words.say("In the study"), 11),
        Column(words.say("Of these, it recognises")),
        Column(words.say("If it says this, it is right for")),
        Column(words.say("Most often mistaken for"), 22.5),
    ]
    table = class_table(
        words, "sensitivity", columns, lambda name: [cell(words, "ppv", name, words.say("it never said this"))]
    )
    return [Paragraph(joined(" ", sentences), "lead"), *icons(words, marks), *table]


def _few(words: PlainWords) -> str:
    return words.say("Some answers were tested on few cases, so their numbers are rough.")


KIND = Kind("many_classes", figures=_figures, few=_few)
