"""Lists, counts and labels within a sentence, for messages and pages alike."""

from collections.abc import Iterable


def listed(items: Iterable[str], at_most: int | None = None, *, before_last: str = " and ") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    names = list(items)
    if at_most is not None and len(names) > at_most:
        return f"{', '.join(names[:at_most])} and {len(names) - at_most:,} more"
    return before_last.join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def plural(noun: str, number: int) -> str:
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def in_sentence(label: str) -> str:
    """A metric's label in the middle of a sentence: `sensitivity`, but `AUROC` and `Brier score`."""
    keeps_capital = not label[1:2].islower() or label.startswith(("Brier", "Cohen", "Gini", "Matthews", "Youden"))
    return label if keeps_capital else uncapitalised(label)
