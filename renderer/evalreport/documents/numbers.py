"""Figures as text. Rounding never reaches a limit that a figure does not, nor moves it across a criterion's goal."""

from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from math import floor, isclose, isfinite, log10
from typing import Protocol

from evalreport.documents.tree.inline import Quantity
from evalreport.stats.registry import METRICS

DASH = "—"
_DECIMALS = {"percent": 1, "index": 3, "ratio": 2, "cost": 2, "amount": 1}
_EXTRA_NEAR_A_LIMIT = 3  # decimals; after that, "<0.0001"
_EXTRA_NEAR_A_GOAL = 12
_EXTRA_FOR_A_NARROW_INTERVAL = 5
_LONGEST_DECIMAL, _LARGEST_DENOMINATOR = 12, 1_000_000  # of a threshold to apply
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)  # enough digits for any float


class Estimated(Protocol):
    """An Estimate or a Judgement."""

    @property
    def metric(self) -> str: ...
    @property
    def value(self) -> float | None: ...
    @property
    def lower(self) -> float | None: ...
    @property
    def upper(self) -> float | None: ...
    @property
    def versus(self) -> str | None: ...


def show(figure: Estimated, goals: Sequence[float] = ()) -> Quantity:
    """A figure with its interval. `goals` are the criteria whose side the rounding must not hide."""
    if figure.metric not in METRICS:
        return Quantity(threshold(figure.value) if figure.metric == "threshold" else count(figure.value))
    metric, difference = form_of(figure)
    # A difference near 0 needs no more digits than its interval does.
    sized_by = [figure.value, figure.lower, figure.upper] if difference else [figure.value]
    usual = _decimals(max((abs(number) for number in sized_by if number is not None), default=None), metric)
    for decimals in range(usual, usual + _EXTRA_FOR_A_NARROW_INTERVAL + 1):
        text, lower, upper = (
            None if number is None else _digits(number, metric, decimals, goals, difference)
            for number in (figure.value, figure.lower, figure.upper)
        )
        if lower != upper or figure.lower == figure.upper:
            break
    text = DASH if text is None else text + _unit(metric, difference)
    if lower and upper:
        return Quantity(text, f"{lower} to {upper}")
    return Quantity(text, f"at least {lower}" if lower else f"at most {upper}" if upper else "")


def form_of(figure: Estimated) -> tuple[str, bool]:
    """The metric in whose style it is printed, and whether as a difference. Only some figures compare two groups."""
    if getattr(figure, "as_ratio", None):
        return "observed_expected", False
    return figure.metric, figure.versus is not None or getattr(figure, "against", None) is not None


def value(number: float | None, metric: str, goals: Sequence[float] = (), *, difference: bool = False) -> str:
    """One number in its metric's style: `83.3%`, `0.958`, or as a difference `+2.1 points`."""
    if number is None:
        return DASH
    return _digits(number, metric, _decimals(number, metric), goals, difference) + _unit(metric, difference)


def percent(share: float | None) -> str:
    return value(share, "prevalence")


def goal(number: float, metric: str, *, difference: bool = False) -> str:
    """A number that the user chose, with the digits that they gave it: `85%`, `0.8`, `−2 points`."""
    return plain(number * 100 if METRICS[metric].style == "percent" else number) + _unit(metric, difference)


def plain(number: float, digits: int = 12) -> str:
    """At most so many significant digits, with no exponent and no trailing zero."""
    return _typeset(Decimal(f"{number:.{digits}g}"))


def count(number: float | None) -> str:
    """`1,372`; a sum of weights keeps one decimal."""
    if number is None:
        return DASH
    if isclose(number, round(number), rel_tol=1e-12):
        return _typeset(Decimal(round(number)))
    return plain(number, 2) if abs(number) < 1 else _typeset(_rounded(number, 1))


def fraction(numerator: float | None, denominator: float | None) -> str:
    return "" if numerator is None or denominator is None else f"{count(numerator)}/{count(denominator)}"


def threshold(number: float | None, digits: int = 4) -> str:
    """A threshold for reading. `to_apply` gives all of it."""
    if number is None:
        return DASH
    return plain(number, max(digits, len(str(int(abs(number)))) + 1))


def exact(number: float) -> str:
    """Every digit that is needed to get this float back."""
    return _typeset(Decimal(repr(number)).normalize(_EXACT))


def to_apply(number: float) -> str:
    """As `exact`, but `1/6` where the decimals never end, and that division gives this very float."""
    ratio = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    if ratio.denominator == 1 or float(ratio) != number or float(f"{number:.{_LONGEST_DECIMAL}g}") == number:
        return exact(number)
    return fraction(ratio.numerator, ratio.denominator)


def p_value(p: float | None) -> str:
    if p is None:
        return DASH
    if p < 0.001:
        return "<0.001"
    return _digits(p, "auroc", 3 if p < 0.1 else 2, (0.05, 0.01), difference=False)


def day(when: date) -> str:
    """`2 January 2027`. Python keeps month names in English unless a program sets the locale."""
    return f"{when.day} {when:%B %Y}"


def days(first: date, last: date) -> str:
    """`2 November to 27 December 2026`."""
    if first == last:
        return day(first)
    if first.year != last.year:
        return f"{day(first)} to {day(last)}"
    return f"{first.day} to {day(last)}" if first.month == last.month else f"{first.day} {first:%B} to {day(last)}"


def _unit(metric: str, difference: bool) -> str:
    if METRICS[metric].style != "percent":
        return ""
    return "\N{NO-BREAK SPACE}points" if difference else "%"


def _decimals(number: float | None, metric: str) -> int:
    style = METRICS[metric].style
    usual = _DECIMALS[style]
    size = abs(number or 0) * (100 if style == "percent" else 1)
    if style in ("ratio", "cost") and size >= 100:
        return 0
    if size == 0 or style == "index" or (style == "percent" and size >= 0.1):
        return usual
    return min(max(usual, 1 - floor(log10(size))), usual + _EXTRA_NEAR_A_LIMIT)  # two significant digits


def _digits(number: float, metric: str, decimals: int, goals: Sequence[float], difference: bool) -> str:
    declared = METRICS[metric]
    scale = 100 if declared.style == "percent" else 1
    exact_number = _EXACT.multiply(Decimal(repr(number)), scale)
    limits = [0.0] if difference else [limit for limit in declared.range if isfinite(limit)]

    def hidden(marks: Sequence[float], places: int) -> float | None:
        shown = float(_rounded(exact_number, places)) / scale
        return next((mark for mark in marks if _side(shown, mark) != _side(number, mark)), None)

    places = decimals
    while hidden(goals, places) is not None and places < decimals + _EXTRA_NEAR_A_GOAL:
        places += 1
    while (limit := hidden(limits, places)) is not None:
        if places >= _DECIMALS[declared.style] + _EXTRA_NEAR_A_LIMIT:
            step = Decimal(1).scaleb(-places) * _side(number, limit)
            return ("<" if number > limit else ">") + _typeset(_rounded(limit * scale, places) + step)
        places += 1
    rounded = _rounded(exact_number, places)
    return ("+" if difference and rounded > 0 else "") + _typeset(rounded)


def _side(number: float, mark: float) -> int:
    if isclose(number, mark, rel_tol=1e-12, abs_tol=1e-15):  # the noise of floating point is no side
        return 0
    return 1 if number > mark else -1


def _rounded(number: float | Decimal, places: int) -> Decimal:
    return Decimal(str(number)).quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _typeset(number: Decimal) -> str:
    return f"{number:z,f}".replace("-", "−")
