"""How far an engine may reduce a column, which follows from what the spec uses it for."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from evalreport.data.columns import FILTER, SCORE, TIME, TRUTH, Content, Use, is_worked_out, missing_codes, uses
from evalreport.spec.model import Spec
from evalreport.spec.values import number
from evalreport.value_class import value_class

WHOLE_DOUBLES = 1e15  # a double holds every whole number up to here


@value_class
class Rounding:
    """Only values strictly inside the bounds are rounded, so that the reader still sees a wrong one."""

    decimals: int
    lowest: float
    highest: float


@value_class
class Allowance:
    to_its_day: bool = False
    rounding: Rounding | None = None
    needed_in_every_row: bool = False  # also in those that are left out
    shows_classes: bool = False  # kept in those too, so that a window with no positive case is not taken for a typo
    only_numbers: bool = False


def allowance_of(names: list[str], specs: Sequence[Spec]) -> Allowance:
    """For the column that the specs call by these names."""
    pairs = [(use, spec) for spec in specs for use in uses(spec) if use.column in names]
    own = [use for use, _ in pairs]
    codes = codes_in(names, specs)
    roundings = {_rounding(use, numbers_among(codes), spec) for use, spec in pairs}
    return Allowance(
        to_its_day=bool(own) and all(_needs_only_the_day(use, spec) for use, spec in pairs) and not codes,
        rounding=roundings.pop() if len(roundings) == 1 else None,
        needed_in_every_row=any(use.purpose.needed_outside_window for use in own),
        shows_classes=any(use.purpose is TRUTH for use in own) and bool(specs[0].checks_asked) and len(specs) == 1,
        only_numbers={use.purpose.content for use in own} == {Content.NUMBERS},
    )


def _needs_only_the_day(use: Use, spec: Spec) -> bool:
    if use.purpose is FILTER:
        condition = spec.data.where[use.column]
        return not condition.values and not condition.not_
    return use.purpose is TIME


def _rounding(use: Use, codes: list[float], spec: Spec) -> Rounding | None:
    model, decimals = use.model, spec.data.round_scores
    if decimals is None or model is None or use.purpose is not SCORE or is_worked_out(model):
        return None
    reach = WHOLE_DOUBLES / 10**decimals
    lowest, highest = (-reach, reach) if model.kind == "score" else (0.0, min(1.0, reach))
    # A number that means "no answer" or "missing" must neither be rounded nor be what another rounds to.
    if model.kind == "score" and codes:
        lowest = max([lowest, *(code + 1 for code in codes if code < 0)])
        highest = min([highest, *(code - 1 for code in codes if code >= 0)])
    return None if any(lowest <= code <= highest for code in codes) else Rounding(decimals, lowest, highest)


def codes_in(names: Sequence[str], specs: Sequence[Spec]) -> set[str]:
    """The specs' words for a missing value, or for no answer, in the column that they call by these names."""
    models = (use.model for spec in specs for use in uses(spec) if use.model and use.column in names)
    missing = {code for spec in specs for name in names for code in missing_codes(spec, name)}
    return missing.union(*(model.indeterminate for model in models))


def numbers_among(codes: Iterable[str]) -> list[float]:
    found = set()
    for code in codes:
        with suppress(ValueError):
            found.add(number(code))
    return sorted(found)
