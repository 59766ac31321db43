"""A computed figure with its interval, or the reason why it has none."""

from evalreport.messages import Message
from evalreport.stats.influence import Influence
from evalreport.value_class import value_class

Limits = tuple[float, float]

NO_VARIANCE = 1e-24  # a variance under this is rounding

NO_SPREAD = Message("no_spread", "It does not vary in this sample, so the textbook method gives no interval.")
NO_ANSWERS = Message("no_answers", "There is no case with an answer.")
TOO_FEW_CLUSTERS = Message("too_few_clusters", "Its cases come from too few clusters to give an interval.")


@value_class
class Figure:
    value: float | None
    limits: Limits | None = None  # an unbounded side is infinite
    method: str | None = None
    reason: Message | None = None
    fraction: tuple[float, float] | None = None
    p_value: float | None = None
    corrected: float | None = None
    influence: Influence | None = None


def undefined(reason: Message) -> Figure:
    return Figure(None, reason=reason)
