"""A tool that gives a risk or a score, and flags nobody: how well it ranks, and what happened in each band."""

from dataclasses import replace

from evalreport.documents.brief.bands import bands, out_of
from evalreport.documents.brief.chances import agreeing, chance, nearest, whole
from evalreport.documents.brief.kinds.kind import Kind
from evalreport.documents.brief.kinds.two_classes import how_common, lead
from evalreport.documents.brief.language import later
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Paragraph, Text, joined, plain, strong
from evalreport.results.estimates import value_of

_WHAT_TO_DO = later("What to do")


def variant(kind: Kind) -> Kind:
    return replace(kind, figures=_figures, action=_WHAT_TO_DO)


def _figures(words: PlainWords) -> list[Block]:
    if words.results.models[0].kind == "probability":
        answer = words.say("The tool gives a risk, not a yes or no.")
    else:
        answer = words.say("The tool gives a score, not a yes or no.")
    opening = lead(words, answer, strong(joined(" ", _overall(words))), _ranking(words))
    unknown = Paragraph(words.say("This study does not show what happens at each level of risk."), "note")
    return [opening, *(bands(words, 2 * words.room.rows) or [unknown])]


def _overall(words: PlainWords) -> list[Text]:
    """How common the outcome was, and how common the tool said that it would be."""
    observed, total = words.results.find("prevalence"), out_of(words)
    if not (observed and observed.value is not None and (seen := chance(words, observed, total))):
        return []
    cases = observed.denominator or 0
    as_counted = seen.counted or (not words.results.counts_are_sums and 0 < cases < total)
    total = round(cases) if as_counted else total
    number, said = nearest(observed.value, total), whole(words, observed.value, total)
    common = how_common(words, number, said, total, as_counted=as_counted)
    if not (ratio := value_of(words.results.find("observed_expected"))):
        return [common]
    return [common, words.say("The tool predicted {count}.", count=whole(words, observed.value / ratio, total))]


def _ranking(words: PlainWords) -> str:
    if (auroc := value_of(words.results.find("auroc"))) is None:
        return words.say(
            "The study cannot show whether it tells {positives} from the others.", positives=words.positives
        )
    ranking = words.counting(
        "It ranks {positives} above the others {count} time in 100; guessing would manage 50.",
        "It ranks {positives} above the others {count} times in 100; guessing would manage 50.",
        agreeing(auroc, 100),
        positives=words.positives,
        count=whole(words, auroc, 100),
    )
    return plain(ranking)
