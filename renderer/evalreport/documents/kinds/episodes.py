"""A model that scores each episode many times: the 2×2 table is of episodes, and the alerts stand beside it."""

from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.episodes import BEDS, on_a_ward, too_late
from evalreport.documents.tree import Block, Paragraph, joined
from evalreport.documents.validation.episodes.account import data_and_scores, how_episodes_are_made
from evalreport.documents.validation.episodes.alerts import alerts
from evalreport.documents.validation.episodes.chance import discrimination, shuffled_auroc
from evalreport.documents.validation.episodes.words import a_day, hours, in_time, snoozing, summary_of
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.kind import Chapter, Kind
from evalreport.spec.model import Spec

_HEADLINES = ("lead_time", "alerts_per_100_days", "alerts_per_case_found", "auroc")
_MEANINGS = {
    "auroc": "Area under the ROC curve: the chance that a positive episode is ranked above a negative one. For what "
    "chance scores, see “Shuffled scores”.",
    "gini": "AUROC on a scale from −1 to 1.",
    "average_precision": "The step-wise area under PPV against sensitivity.",
    "youden": "How much more often a positive episode is flagged than a negative one.",
    "alert_rate": "The share of all episodes that is flagged.",
    "number_needed_to_evaluate": "The flagged episodes for each event found.",
}


def variant(kind: Kind) -> Kind:
    def first_page(evidence: Evidence) -> list[Block | None]:
        return [*kind.first_page(evidence), Paragraph(joined(" ", _notes(evidence)), "note")]

    return replace(
        kind,
        finding=lambda evidence: " ".join([kind.finding(evidence), *_of_the_alerts(evidence)]),
        first_page=first_page,
        makeup=lambda evidence: " ".join(filter(None, (how_episodes_are_made(evidence), kind.makeup(evidence)))),
        two_by_two=replace(kind.two_by_two, headlines=_HEADLINES),
        scope=lambda evidence: f", with {numbers.count(summary_of(evidence).account.scores.analysed)} scores",
        truth_source=_onsets,
        meanings={**kind.meanings, **_MEANINGS},
        procedures=(*kind.procedures, "episodes", "shuffled_scores"),
        chapters={
            **kind.chapters,
            "data": Chapter("Data", data_and_scores),
            "alerts": Chapter("Alerts", alerts),
            "discrimination": Chapter("Discrimination", discrimination),
            "calibration": None,
        },
    )


def _onsets(spec: Spec) -> str:
    assert spec.episodes
    return f"the onsets in “{spec.episodes.onset_column}”"


def _of_the_alerts(evidence: Evidence) -> list[str]:
    lead, rate, said = evidence.value("lead_time"), evidence.value("alerts_per_100_days"), []
    if lead is not None:
        said.append(f"Those that it found had a median of {hours(lead)} of notice.")
    if rate:
        said.append(f"On {BEDS} occupied beds, it would raise {a_day(on_a_ward(rate))} alerts a day.")
    return said


def _notes(evidence: Evidence) -> list[str | None]:
    shuffled, left_out = shuffled_auroc(evidence), too_late(evidence.results)
    return [
        f"An event is found if a score flags {in_time(evidence)}.",
        snoozing(evidence),
        f"Left out: {numbers.count(left_out)} with no score before the onset." if left_out else None,
        shuffled and f"Shuffled scores would get an AUROC of {shuffled}.",
    ]
