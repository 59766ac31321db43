"""What became of the cases in each band of risk."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.bands import BandFigures, bands_of
from evalreport.documents.tree import Block, Group, Paragraph, Plot, Table, in_pairs, sentences
from evalreport.documents.tree.measure import fits_half_a_page, halved
from evalreport.documents.validation import bands_tables
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.groups import fewest
from evalreport.documents.words import spelt
from evalreport.results.bands import Banding
from evalreport.results.estimates import value_of
from evalreport.settings import setting
from evalreport.wording import listed, uncapitalised

TITLE = "Bands of risk"
_MOST_NAMED = 4
_RATIOS = (
    "The likelihood ratio multiplies a case’s odds of being positive. Lift is the band’s observed risk over that of "
    "all the cases."
)


def bands(evidence: Evidence, *, with_plot: bool = True) -> list[Block | None]:
    if (banding := evidence.results.banding) is None:
        return []
    if not banding.bands:
        return [Paragraph(f"There are no bands, since no figure rests on fewer than {fewest(evidence)}.")]
    every, fields = bands_of(evidence.results), bands_tables.fields(evidence)
    opening = sentences(_how_made(evidence, banding), span(evidence), *_set_apart(evidence, banding))
    plot, ratios = bands_tables.plot(evidence) if with_plot else None, [fields["likelihood_ratio"], fields["lift"]]
    sizes = [fields[name] for name in ("start", "size", "events") if name in fields]
    if "predicted" not in fields:
        shown = [*sizes, fields["observed"], *ratios]
        table = bands_tables.table(evidence, "Risk in each band", shown, f"{_ranges(evidence)} {_ratios(every)}")
        return [opening, *in_pairs([plot]), replace(table, wide=True)]
    shown = [*sizes, *(fields[name] for name in ("predicted", "observed", "ratio", "test"))]
    caption = f"{_ranges(evidence)} Predicted is the mean of the band’s probabilities."
    calibration = replace(bands_tables.table(evidence, "Predicted against observed", shown, caption), wide=True)
    of_ratios = bands_tables.table(evidence, "Likelihood ratios and lift", ratios, _ratios(every))
    return [opening, calibration, sentences(*_jeffreys(evidence, every)), *_side_by_side(plot, of_ratios)]


def _side_by_side(plot: Plot | None, table: Table) -> list[Block]:
    half = halved(replace(table, columns=[replace(column, width=column.width and 37) for column in table.columns]))
    return [Group([plot, half], "beside")] if plot and fits_half_a_page(half) else [*in_pairs([plot]), table]


def _how_made(evidence: Evidence, banding: Banding) -> str:
    output = "grade" if evidence.spec.model.order else evidence.model.kind
    match banding.by:
        case "column":
            column = getattr(evidence.spec.bands, "column", "")
            return f"The bands are the values of “{column}”, in order of their mean {output}."
        case "words":
            return "Each of the model’s grades is a band."
        case "cuts":
            return f"The bands are ranges of the model’s {output}, cut where the spec says."
    tenths = f"The bands are tenths of the {evidence.words.unit}, from the lowest {output} up."
    sizes = [band.size for band in banding.bands]
    if evidence.weighted:
        return f"{tenths} They are tenths by weight, and equal outputs stay in one band."
    is_uneven = len(sizes) < 10 or max(sizes) - min(sizes) > 1
    return f"{tenths} Equal outputs stay in one band, so the sizes may differ." if is_uneven else tenths


def span(evidence: Evidence) -> str | None:
    """The first and last bands, which need not be those with the least and the greatest observed risk."""
    ranked = [each for each in bands_of(evidence.results) if each.observed and each.band.in_order]
    if len(ranked) < 2:
        return None
    safest, riskiest = (ranked[0], ranked[-1])[:: 1 if evidence.spec.model.direction == "higher" else -1]
    low, high = (numbers.percent(value_of(each.observed)) for each in (safest, riskiest))
    return f"The observed risk was {low} in the band ranked safest, and {high} in the riskiest."


def _set_apart(evidence: Evidence, banding: Banding) -> Iterator[str]:
    if joined := [f"“{band.name}”" for band in banding.bands if band.includes]:
        yield (
            f"So that no figure rests on, or gives away, fewer than {fewest(evidence)}, some bands are joined to a "
            f"neighbour, which makes {listed(joined, _MOST_NAMED)}."
        )
    if unanswered := evidence.model.indeterminate:
        yield f"The {evidence.words.unit} with no answer ({numbers.count(unanswered)}) are in no band."


def _ranges(evidence: Evidence) -> str:
    weighted = (
        " Sizes and positives are counts of cases; the other figures are weighted." if evidence.counts_are_sums else ""
    )
    is_cut = any(each.band.start is not None for each in bands_of(evidence.results))
    is_tenths = evidence.results.banding and evidence.results.banding.by == "tenths"
    rounded = " The output that each band starts from is rounded." if is_cut and is_tenths else ""
    return f"With {evidence.words.level} intervals.{rounded}{weighted}"


def _ratios(every: Sequence[BandFigures]) -> str:
    ratios = (each.figures["likelihood_ratio"] for each in every if each.band.size)
    reasons = dict.fromkeys(row.reason for row in ratios if row.value is None and row.reason)
    return " ".join([_RATIOS, *(f"Where there is a dash: {uncapitalised(reason)}" for reason in reasons)])


def _jeffreys(evidence: Evidence, every: Sequence[BandFigures]) -> Iterator[str]:
    tested = {f"“{each.band.name}”": each.p_value for each in every if each.p_value is not None}
    if not tested:
        return
    level, count = setting("groups")["false_warnings"], len(tested)
    yield (
        "Jeffreys’ test asks only whether a band’s risk is understated. A small p says that it is; a p near 1 comes "
        "from a risk that is overstated."
    )
    if not (low := [name for name, p in tested.items() if p <= level]):
        yield f"No p is at or under {level}. With few positives, even a large fault can go unseen."
    else:
        yield f"It is at or under {level} for {listed(low, _MOST_NAMED)}."
    if low and count > 1:
        clear = [name for name in low if tested[name] * count <= level]
        yield (
            f"With {spelt(count)} bands and every risk right, at least one would be in about "
            f"{1 - (1 - level) ** count:.0%} of studies. Allowing for that, p must be at most "
            f"{numbers.plain(level / count, 2)}, which it is for {listed(clear, _MOST_NAMED) if clear else 'none'}."
        )
    if any(each.band.effective_size for each in every):
        yield "Each band is tested at its effective size: the number of independent cases that it is worth."
    elif low:
        yield "It takes the cases as independent, so a cause that they share, such as a bad year, can make p small."
