"""The acceptance criteria's verdicts and goals, as every document reads them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from evalreport.documents.subject import stored_as
from evalreport.results import Results
from evalreport.results.estimates import Estimate
from evalreport.results.verdicts import WORST_FIRST, Judgement, Verdict


def by_criterion(results: Results) -> list[list[Judgement]]:
    """For each criterion in the spec, its one judgement or those of its groups."""
    grouped: dict[tuple[str | None, int], list[Judgement]] = defaultdict(list)
    for judgement in results.acceptance:
        grouped[judgement.finding, judgement.criterion].append(judgement)
    return list(grouped.values())


def primary(results: Results) -> list[list[Judgement]]:
    """Those of `by_criterion` that decide the status."""
    return [judgements for judgements in by_criterion(results) if not judgements[0].secondary]


def worst(judgements: Iterable[Judgement]) -> Verdict:
    return min((judgement.verdict for judgement in judgements), key=WORST_FIRST.index)


def gravest_first(judgements: Sequence[Judgement]) -> tuple[bool, int]:
    """A key for sorting criteria. A secondary one never takes the place of one that decides the status."""
    return bool(judgements[0].secondary), WORST_FIRST.index(worst(judgements))


def bounds(judgement: Judgement) -> dict[str, float]:
    """`{"at least": 0.85}`."""
    sides = {"at least": judgement.at_least, "at most": judgement.at_most}
    return {side: goal for side, goal in sides.items() if goal is not None}


def goals_of(judgement: Judgement) -> list[float]:
    return list(bounds(judgement).values())


def compared_with(figure: Estimate | Judgement) -> str | None:
    """Another model's name, `(gap)` or `(ratio)`; None for a figure by itself."""
    if getattr(figure, "against", None) is None:
        return figure.versus
    return "(ratio)" if getattr(figure, "as_ratio", None) else "(gap)"


def goals_by_metric(results: Results) -> dict[tuple[str, str | None], list[float]]:
    """The goals that rounding must respect, by the stored metric and what it is compared with."""
    goals: dict[tuple[str, str | None], set[float]] = defaultdict(set)
    for judgement in results.acceptance:
        goals[stored_as(judgement.metric).metric, compared_with(judgement)].update(goals_of(judgement))
    return {figure: sorted(each) for figure, each in goals.items()}
