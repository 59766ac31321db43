"""The brief's page: who and what it is for, the figures, what the study found, and where to read more."""

from datetime import date

from evalreport.documents.brief import findings, nightly
from evalreport.documents.brief.cautions import cautions, warnings_of
from evalreport.documents.brief.goals import conclusion, goals
from evalreport.documents.brief.groups import groups
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.kinds.registry import kind_of
from evalreport.documents.brief.language import language_of
from evalreport.documents.brief.room import ROOMS, passage
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.judgements import primary, worst
from evalreport.documents.tree import (
    Block,
    Document,
    Group,
    Heading,
    Paragraph,
    Section,
    Span,
    Text,
    joined,
    plain,
    strong,
)
from evalreport.documents.units import clusters_are_people, names_people
from evalreport.results import Results


def document(results: Results, style: HouseStyle, squeeze: int = 0) -> Document:
    """At a squeeze, which is an index of ROOMS."""
    language = language_of(style.language)
    words, kind = PlainWords(results, language, ROOMS[squeeze], style.colours), kind_of(results.spec)
    heading = words.say("Brief"), words.title, _standfirst(words), language.day(results.provenance.as_of)
    middle = findings.sections(words) if results.findings else _of_one_study(words, kind)
    sections = {
        "purpose": _purpose(words, kind),
        **middle | {"figures": _opened_by(kind.scope(words), middle["figures"])},
        "source": _source(words),  # last, since it says whose translations the others used
    }
    return Document(*heading, [Section(name, "", blocks) for name, blocks in sections.items()], language.tag)


def _opened_by(sentence: str | None, blocks: list[Block]) -> list[Block]:
    if not sentence:
        return blocks
    first, *rest = blocks
    if isinstance(first, Paragraph) and first.role == "lead":
        return [Paragraph([strong(sentence), " ", first.text], "lead"), *rest]
    return [Paragraph(strong(sentence), "lead"), *blocks]


def _of_one_study(words: PlainWords, kind: Kind) -> dict[str, list[Block]]:
    return {"figures": _figures(words, kind), "findings": _findings(words, kind)}


def _standfirst(words: PlainWords) -> Text:
    results, language = words.results, words.language
    first, last = results.data.first_day, results.data.last_day
    if first and last:
        start = language.day_and_month(first) if first.year == last.year else language.day(first)
        days = (
            language.day(last)
            if first == last
            else words.say("{first} to {last}", first=start, last=language.day(last))
        )
        tested = words.say(
            "The tool ({model}) was tested on {cases}, {days}.", model=words.model, cases=_cases(words), days=days
        )
    else:
        tested = words.say("The tool ({model}) was tested on {cases}.", model=words.model, cases=_cases(words))
    if alarm := nightly.alarm(words):  # in place of the goals' verdict, which might say that all is well
        return [tested, " ", alarm]
    if not results.criteria_verdict:
        return tested
    deciding = list(map(worst, primary(results)))
    verdict = Span(strong(conclusion(words, deciding)), results.criteria_verdict)
    lesser = (
        words.say("That does not count its lesser goals.") if any(row.secondary for row in results.acceptance) else None
    )
    return [tested, " ", Span(joined(" ", [verdict, lesser]), "conclusion")]


def _cases(words: PlainWords) -> str:
    """How many rows, and how many clusters where those are fewer."""
    results = words.results
    cases = words.counting("a single case", "{count} {unit}", results.rows.analysed, unit=words.unit)
    clusters, column = results.data.clusters, results.spec.data.cluster
    if not (clusters and column and clusters < results.rows.analysed):
        return plain(cases)
    if clusters_are_people(results):
        people = words.given_unit if names_people(results) else words.say("people")
        return plain(
            words.counting("{cases} of one person", "{cases} of {count} {people}", clusters, cases=cases, people=people)
        )
    return plain(
        words.counting(
            "{cases} from one source ({column})",
            "{cases} from {count} sources ({column})",
            clusters,
            cases=cases,
            column=words.name(column),
        )
    )


def _purpose(words: PlainWords, kind: Kind) -> list[Block]:
    study, room = words.results.spec.study, words.room

    def topic(heading: str, markdown: str | None, longest: int, *, vital: bool = False) -> list[Block]:
        if not (text := passage(markdown, longest, run_on=room.run_on)):
            return []
        blocks = [Heading(heading), *text.blocks]
        if text.cut and vital:
            blocks.append(
                Paragraph(
                    strong(
                        words.say("This is only the start. Read all of it in the full report before using the tool.")
                    )
                )
            )
        elif text.cut:
            blocks.append(Paragraph(words.say("Shortened here."), "note"))
        return [Group(blocks, "topic")]

    forbidden = topic(words.say("Do not use"), study.do_not_use, room.do_not_use, vital=True)
    return [
        *topic(words.say("What it is for"), study.intended_use, room.text),
        *topic(words.say("Tested on"), study.population, room.text),
        *topic(words.say(kind.action), study.action, room.action, vital=True),
        *([Group(forbidden, "forbidden")] if forbidden else []),
    ]


def _figures(words: PlainWords, kind: Kind) -> list[Block]:
    if not words.results.models[0].answered:
        return [Paragraph(strong(words.say("The tool gave no answer at all in this study.")), "lead")]
    few = kind.few(words) if warnings_of(words.results, "few_events") else None
    return [*([Paragraph(strong(few), "caution")] if few else []), *kind.figures(words)]


def _findings(words: PlainWords, kind: Kind) -> list[Block]:
    halves = [Group(half, "half") for half in (goals(words), groups(words)) if half]
    blocks: list[Block] = [Group(halves, "beside")] if len(halves) == 2 else [*halves]
    if sentences := [*map(words.say, kind.cautions), *cautions(words), *kind.assumptions(words)]:
        blocks.append(Paragraph(joined(" ", [strong(words.say("Bear in mind.")), *sentences]), "cautions"))
    return blocks


def _source(words: PlainWords) -> list[Block]:
    language = words.language
    if "validation" in words.results.spec.output.documents:
        where = words.say("Read more in the full report.")
    else:
        where = words.say("The full report is made separately: ask for it.")
    follow_up = joined(" ", [_contact(words), _review(words)])
    sentences: list[Text] = [f"{language.day(words.results.provenance.as_of)}.", where]
    if language.used_machine_translation and language.users_own:
        sentences.append(
            strong(words.say("Parts of this page were translated by a machine, and no translator has checked them."))
        )
    elif language.used_machine_translation:
        sentences.append(strong(words.say("This page was translated by a machine, and no translator has checked it.")))
    lines = [Paragraph(follow_up)] if follow_up else []
    return [Group([*lines, Paragraph(joined(" ", sentences), "note")], "source")]


def _contact(words: PlainWords) -> Text | None:
    contact = passage(words.results.spec.study.contact, words.room.action // 2, run_on=True)
    if not contact:
        return None
    text = joined(" ", [block.text for block in contact.blocks if isinstance(block, Paragraph)])
    ending = words.say("Shortened here.") if contact.cut else None
    stop = "" if plain(text).endswith((".", "!", "?", "…")) else "."
    return joined(" ", [strong(words.say("Whom to call:")), [text, stop], ending])


def _review(words: PlainWords) -> Text | None:
    if not (given := words.results.spec.study.review_date):
        return None
    try:
        day = date.fromisoformat(given)
    except ValueError:  # "every spring"
        return [strong(words.say("Next review:")), f" {words.name(given).rstrip('.')}."]
    label = words.say("Review was due:") if day < words.results.provenance.as_of else words.say("Next review:")
    return [strong(label), f" {words.language.day(day)}."]
