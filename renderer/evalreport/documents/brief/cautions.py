"""What a reader of the brief should bear in mind, each in one plain sentence."""

from collections.abc import Iterator

from evalreport.documents.brief.chances import agreeing, chance, denominator, whole
from evalreport.documents.brief.doubts import DOUBTS
from evalreport.documents.brief.language import later
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Text
from evalreport.results import Results
from evalreport.results.estimates import value_of
from evalreport.results.verdicts import Caution

_PICKED = later("Its cut-off was picked on this same data, so expect it to do less well in use.")
_COUNTED_TWICE = later("Some cases seem to be counted several times, so the numbers are less sure than they look.")
# By the warning's code, the gravest first.
_PLAINLY = {
    "training_rows": later("Some of these cases were used to build it, so expect it to do less well in use."),
    "one_label_for_a_stay": DOUBTS["one_label_for_a_stay"],
    "censoring_follows_risk": DOUBTS["censoring_follows_risk"],
    "worse_than_chance": DOUBTS["worse_than_chance"],
    "no_better_than_shuffled": DOUBTS["worse_than_chance"],
    "onsets_unmatched": later("Some events had no scores at all, and are not counted as missed."),
    "scores_at_one_time": later("Some scores seem to be counted several times."),
    "threshold_chosen_on_data": _PICKED,
    "tuned_on_these_cases": _PICKED,
    "repeated_cases": _COUNTED_TWICE,
    "copied_cases": _COUNTED_TWICE,
    "protocol_deviation": DOUBTS["protocol_deviation"],
    "outputs_shifted": later("Its outputs have shifted since it was validated."),
    "band_understated": later("In at least one band, its risks were clearly too low."),
    "few_followed": DOUBTS["few_followed"],
    "few_clusters": later("The cases come from few independent sources."),
}
# By whether it cost more than flagging everyone, and than flagging no one.
_COSTLIER = {
    (True, True): later("At the stated costs, using it did worse than flagging everyone, and than flagging no one."),
    (True, False): later("At the stated costs, using it did worse than flagging everyone."),
    (False, True): later("At the stated costs, using it did worse than flagging no one."),
}


def warnings_of(results: Results, code: str) -> list[Caution]:
    """Those that are not about a comparator."""
    return [each for each in results.warnings if each.code == code and each.model in (None, results.spec.model.name)]


def cautions(words: PlainWords) -> Iterator[Text]:
    results = words.results
    yield from dict.fromkeys(words.say(sentence) for code, sentence in _PLAINLY.items() if warnings_of(results, code))
    yield from _costs(words)
    yield from _risks(words)
    yield from _no_answers(words)
    if incomplete := results.rows.incomplete:
        yield words.counting(
            "{count} incomplete record was left out.", "{count} incomplete records were left out.", incomplete
        )
    if results.spec.data.weight:
        yield words.say("The counts are weighted to stand for the population that was sampled.")
    if not results.subgroups:
        yield words.say("No groups were compared, so it may do worse for some.")


def _costs(words: PlainWords) -> Iterator[str]:
    cost, everyone, no_one = (
        value_of(words.results.find(name)) for name in ("cost_per_case", "cost_flag_all", "cost_flag_none")
    )
    if cost is not None and everyone is not None and no_one is not None:
        clearly_less = cost * (1 - 1e-9)
        if sentence := _COSTLIER.get((everyone < clearly_less, no_one < clearly_less)):
            yield words.say(sentence)


def _risks(words: PlainWords) -> Iterator[Text]:
    """Which way the risks were off."""
    off = {metric for warning in warnings_of(words.results, "miscalibrated") for metric in warning.metrics}
    ratio, slope = (
        value_of(words.results.find(name)) if name in off else None
        for name in ("observed_expected", "calibration_slope")
    )
    if ratio is not None:
        number, values = agreeing(ratio, 100), {"positives": words.positives, "count": whole(words, ratio, 100)}
        if ratio > 1:
            yield words.counting(
                "Its risks were too low: for every 100 {positives} predicted, there was {count}.",
                "Its risks were too low: for every 100 {positives} predicted, there were {count}.",
                number,
                **values,
            )
        else:
            yield words.counting(
                "Its risks were too high: for every 100 {positives} predicted, there was {count}.",
                "Its risks were too high: for every 100 {positives} predicted, there were {count}.",
                number,
                **values,
            )
    if slope is not None and slope < 1:
        yield words.say("Its risks were too extreme: high and low risks differed less in fact than it said.")
    elif slope is not None:
        yield words.say("Its risks were too timid: high and low risks differed more in fact than it said.")


def _no_answers(words: PlainWords) -> Iterator[str]:
    model = words.results.models[0]
    if not (model.answered and model.indeterminate):
        return
    yield words.say(
        "It gave no answer for {count} of {total}, which the figures above leave out.",
        count=words.number(model.indeterminate),
        total=words.number(words.results.rows.analysed),
    )
    worst = words.results.find("sensitivity_worst_case")
    if found := chance(words, worst, denominator(value_of(worst))):
        yield words.say("Counting those as misses, it finds {chance}.", chance=found.text)
