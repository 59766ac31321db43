"""An alert that can sound at any time in a stay: how many it catches, how early, and how often a ward hears it."""

from dataclasses import replace
from math import ceil, floor, log10

from evalreport.documents.brief.chances import in_so_many
from evalreport.documents.brief.fact_box import fact_box
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.kinds.two_classes import counted_cases
from evalreport.documents.brief.language import later
from evalreport.documents.brief.pictures import card, empty_card
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.episodes import BEDS, on_a_ward, too_late
from evalreport.documents.tree import Block, Group, Paragraph, Span, Text, joined, plain
from evalreport.results.estimates import value_of
from evalreport.spec.sections.episodes import HOUR, in_units


def variant(kind: Kind) -> Kind:
    return replace(kind, figures=_figures, in_a_line=_in_a_line, action=later("On an alert"))


def _figures(words: PlainWords) -> list[Block]:
    cards = Group([_how_early(words), _how_often(words)], "beside")
    elsewhere = fact_box(words) if len(words.results.usefulness.frequencies) > 1 else []
    return [*counted_cases(words), cards, Paragraph(joined(" ", _rules(words)), "note"), *elsewhere]


def _in_a_line(words: PlainWords) -> Text:
    lead, rate = (value_of(words.results.find(name)) for name in ("lead_time", "alerts_per_100_days"))
    early = lead and words.say("Typically found {time} before the onset.", time=_hours(words, lead))
    often = rate and words.say(
        "Alerts a day on a full ward of {beds} beds: {count}.",
        beds=words.number(BEDS),
        count=words.rough(on_a_ward(rate)),
    )
    return joined(" ", [early or None, often or None])


def _how_early(words: PlainWords) -> Group:
    heading, lead = words.say("How early"), words.results.find("lead_time")
    if not lead or lead.value is None:
        return empty_card(words, heading, words.say("It found none in this study."))
    notice = words.set("{time} before the onset, typically", time=Span(_hours(words, lead.value), "large"))
    more = []
    if lead.lower is not None and lead.upper is not None and lead.lower < lead.upper:
        low, high = _hours(words, lead.lower), _hours(words, ceil(lead.upper))
        more.append(words.say("Probably between {low} and {high}.", low=low, high=high))
    more += [words.say("Half of those found had {time} of warning, or more.", time=_hours(words, lead.value))]
    if words.results.episodes and (leads := words.results.episodes.lead_times):
        more.append(words.say("Three quarters had {time} or more.", time=_hours(words, leads.quartiles[0])))
    return card(heading, notice, *more)


def _how_often(words: PlainWords) -> Group:
    heading, rate = words.say("On a full ward of {count} beds", count=words.number(BEDS)), "alerts_per_100_days"
    if not (alerts := words.results.find(rate)) or alerts.value is None:
        return empty_card(words, heading, words.say("The study did not follow anyone over time."))
    count = Span(words.rough(on_a_ward(alerts.value)), "large")
    more = []
    if alerts.lower is not None and alerts.upper is not None:
        low, high = _outwards(on_a_ward(alerts.lower), up=False), _outwards(on_a_ward(alerts.upper), up=True)
        more.append(words.say("Probably between {low} and {high}.", low=words.number(low), high=words.number(high)))
    more.append(words.say("That is {count} for every 100 days in a bed.", count=words.rough(alerts.value)))
    if (timely := value_of(words.results.find("alert_ppv"))) is not None:
        more.append(words.say("Alerts that are a timely warning: {chance}.", chance=in_so_many(words, timely)))
    figure = words.counting("{count} alert a day", "{count} alerts a day", 1 if plain(count) == "1" else 2, count=count)
    return card(heading, figure, *more)


def _rules(words: PlainWords) -> list[Text]:
    keys = words.results.spec.episodes
    assert keys
    said: list[Text] = [words.say("“Found” means flagged before the onset.")]
    if keys.window is not None:
        said.append(words.say("More than {time} before does not count.", time=_length(words, keys.window)))
    if keys.lead:
        said.append(words.say("Less than {time} before does not count.", time=_length(words, keys.lead)))
    if keys.snooze:
        said.append(
            words.say("After an alert, it is silent on that person for {time}.", time=_length(words, keys.snooze))
        )
    if left_out := too_late(words.results):
        said.append(words.say("Left out, as the onset came before any score: {count}.", count=words.number(left_out)))
    return said


def _hours(words: PlainWords, hours: float) -> str:
    """Rounded down, so that it promises no more notice than there was."""
    seconds = round(hours * HOUR)
    step = HOUR if hours >= 3 else 60 if seconds >= 60 else 1
    return _length(words, seconds // step * step)


def _length(words: PlainWords, seconds: int) -> str:
    number, unit = in_units(seconds)
    if unit == "day":
        return plain(words.counting("{count} day", "{count} days", number))
    if unit == "hour":
        return plain(words.counting("{count} hour", "{count} hours", number))
    if unit == "minute":
        return plain(words.counting("{count} minute", "{count} minutes", number))
    return plain(words.counting("{count} second", "{count} seconds", number))


def _outwards(number: float, *, up: bool) -> float:
    """To two digits, or a whole number."""
    scale = 10 ** max(0, 1 - floor(log10(number))) if number > 0 else 1
    return float((ceil if up else floor)(round(number * scale, 9)) / scale)
