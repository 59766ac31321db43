"""Chances as whole numbers: `28 in 100`, or `3 of 4` where the study had only a few."""

from math import floor, log10

from evalreport.documents.brief.words import PlainWords
from evalreport.results.estimates import Estimate
from evalreport.value_class import value_class

FEW = 30  # fewer cases than this are given as they were counted, and never scaled up
_LARGEST_DENOMINATOR = 1_000_000


@value_class
class Chance:
    text: str
    count: int  # the first number of the text, which a verb agrees with
    out_of: int  # of the range
    counted: bool  # the text is the study's own count
    between: tuple[str, str] | None = None  # rounded outwards


def denominator(*shares: float | None) -> int:
    """The smallest power of ten from 100 out of which no share rounds to none or all, unless it is."""
    nearest = min((min(share, 1 - share) for share in shares if share is not None and 0 < share < 1), default=1)
    out_of = 100
    while nearest * out_of < 1 and out_of < _LARGEST_DENOMINATOR:
        out_of *= 10
    return out_of


def nearest(share: float, out_of: int) -> int:
    return floor(share * out_of + 0.5)


def whole(words: PlainWords, share: float, out_of: int) -> str:
    """A share as a whole number, which is none or all only if the share is."""
    count = nearest(share, out_of)
    if count == 0 and share > 0:
        return words.say("under 1")
    if count == out_of and share < 1:
        return words.say("over {count}", count=words.number(out_of - 1))
    return words.number(count)


def agreeing(share: float, out_of: int) -> int:
    """The number that a noun agrees with after `whole`: "under 1" is singular."""
    return max(nearest(share, out_of), int(share > 0))


def in_so_many(words: PlainWords, share: float, out_of: int | None = None) -> str:
    out_of = out_of or denominator(share)
    return _unbroken(words.say("{count} in {total}", count=whole(words, share, out_of), total=words.number(out_of)))


def chance(words: PlainWords, estimate: Estimate | None, out_of: int, *, opposite: bool = False) -> Chance | None:
    if estimate is None or estimate.value is None:
        return None
    share = 1 - estimate.value if opposite else estimate.value
    between = _between(words, estimate, out_of, opposite)
    if estimate.denominator and estimate.denominator < FEW and not words.results.counts_are_sums:
        cases = round(estimate.denominator)
        count = nearest(share, cases)
        text = words.say("{count} of {total}", count=words.number(count), total=words.number(cases))
        return Chance(_unbroken(text), count, out_of, True, between)
    return Chance(in_so_many(words, share, out_of), nearest(share, out_of), out_of, False, between)


def _between(words: PlainWords, estimate: Estimate, out_of: int, opposite: bool) -> tuple[str, str] | None:
    if estimate.lower is None or estimate.upper is None:
        return None
    lower, upper = (1 - estimate.upper, 1 - estimate.lower) if opposite else (estimate.lower, estimate.upper)
    return words.number(_rounded_down(lower * out_of)), words.number(out_of - _rounded_down((1 - upper) * out_of))


def _rounded_down(number: float) -> float:
    """To a whole number, but a fraction keeps its first digit: only none reads as none."""
    number = round(number, 9)
    scale = 10 ** -floor(log10(number)) if 0 < number < 1 else 1
    return float(floor(round(number * scale, 9)) / scale)


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")
