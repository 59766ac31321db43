"""Rules for `bands`."""

from collections.abc import Iterator
from itertools import pairwise

from evalreport.spec.model import Spec
from evalreport.spec.names import fold, quoted, suggestion
from evalreport.spec.problems import Problem
from evalreport.spec.sections.bands import BandColumn, on_the_scale
from evalreport.spec.values import percent_hint

_KEYS = ("bands",)


def problems_in(spec: Spec) -> Iterator[Problem]:
    if spec.bands in (None, "none"):
        return
    if not spec.model.gives_scores:
        yield Problem(_KEYS, "it needs one `probability` or `score`, with `positive_class`. Give that, or remove it.")
    elif isinstance(spec.bands, BandColumn):
        yield from _of_a_column(spec.bands.column, spec)
    elif isinstance(spec.bands, tuple):
        yield from _of_cuts(spec.bands, spec)


def _of_a_column(column: str, spec: Spec) -> Iterator[Problem]:
    keys, data = (*_KEYS, "column"), spec.data
    if fold(column) in map(fold, data.truth_columns):
        yield Problem(keys, f"{quoted(column)} is the truth, so its bands could not be wrong. Name the model's grades.")
    for key, identifier in (("cluster", data.cluster), ("id", data.id)):
        if identifier and fold(identifier) == fold(column):
            message = f"{quoted(column)} is also `data.{key}`, whose values are never printed. Name the model's grades."
            yield Problem(keys, message)


def _of_cuts(given: tuple[float | str, ...], spec: Spec) -> Iterator[Problem]:
    model, decimals, cuts = spec.model, spec.data.round_scores, []
    for position, typed in enumerate(given):
        keys, cut = (*_KEYS, position), on_the_scale(typed, model)
        if cut is None:
            yield Problem(keys, _not_a_cut(typed if isinstance(typed, str) else f"{typed:g}", model.order))
        elif model.kind == "probability" and not 0 < cut <= 1:
            hint = percent_hint(cut) or "Give only where each band after the first starts."
            yield Problem(keys, f"a probability's cut is above 0 and at most 1, not {cut:g}. {hint}")
        elif decimals is not None and not model.scale and round(cut, decimals) != cut:
            yield Problem(keys, f"`data.round_scores` keeps too few decimals for a cut at {cut:g}. Keep more.")
        else:
            cuts.append(cut)
    if any(lower >= upper for lower, upper in pairwise(cuts)):
        yield Problem(_KEYS, "each cut must be above the one before it. Write decimals with a point.")


def _not_a_cut(typed: str, order: tuple[str, ...] | None) -> str:
    if order:
        return f"{quoted(typed)} is not in `model.order`. {suggestion(typed, order)}"
    return f"expected a number, found {quoted(typed)}. For a column, write `bands: {{column: ...}}`."
