"""The rules of a study of episodes, and its amounts, in sentences."""

from evalreport.documents import numbers
from evalreport.documents.validation.evidence import Evidence
from evalreport.results.episodes import EpisodeSummary
from evalreport.spec.sections.episodes import Episodes, in_words


def summary_of(evidence: Evidence) -> EpisodeSummary:
    assert evidence.results.episodes
    return evidence.results.episodes


def keys_of(evidence: Evidence) -> Episodes:
    assert evidence.spec.episodes
    return evidence.spec.episodes


def hours(number: float) -> str:
    text = numbers.value(number, "lead_time").removesuffix(".0")
    return f"{text} {'hour' if text == '1' else 'hours'}"


def a_day(alerts: float) -> str:
    return numbers.value(alerts, "alerts_per_100_days")


def in_time(evidence: Evidence) -> str:
    """`from 24 hours to 1 hour before the onset`."""
    window, lead = keys_of(evidence).window, keys_of(evidence).lead
    if window is None:
        return f"at least {in_words(lead)} before the onset" if lead else "at any time before the onset"
    if lead:
        return f"from {in_words(window)} to {in_words(lead)} before the onset"
    return f"in the {in_words(window).removeprefix('1 ')} before the onset"


def snoozing(evidence: Evidence) -> str:
    if snooze := keys_of(evidence).snooze:
        return f"After an alert, no other sounds in that episode for {in_words(snooze)}."
    return "Every score that flags is an alert: none is snoozed."


def rules(evidence: Evidence) -> list[str]:
    return [
        f"An event is found if a score flags {in_time(evidence)}. An episode with no event is a false alarm if any of "
        "its scores flags.",
        snoozing(evidence),
        *(["That changes the workload, but not which events are found, or when."] if keys_of(evidence).snooze else []),
    ]
