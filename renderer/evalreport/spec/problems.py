"""What is wrong with a spec, and the message that tells all of it at once."""

from collections.abc import Iterable

from evalreport.errors import SpecError
from evalreport.spec.tree import Keys, Node
from evalreport.value_class import value_class

MOST_TOLD = 50


@value_class
class Problem:
    keys: Keys
    message: str
    lacks: tuple[Keys | str, ...] = ()  # keys whose absence it rests on: it is void if one was given, but wrongly


@value_class
class Mistake:
    """A problem, with the place where it was written."""

    node: Node
    keys: Keys
    message: str

    def __str__(self) -> str:
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.keys).removeprefix(".")
        return ": ".join(part for part in (self.node.place, path, self.message) if part)


def dotted(keys: Keys) -> str:
    """The keys without positions in lists."""
    return ".".join(key for key in keys if isinstance(key, str))


def spec_error(mistakes: Iterable[Mistake]) -> SpecError:
    ordered = sorted(mistakes, key=lambda mistake: (mistake.node.file, mistake.node.line or 0))
    lines = list(dict.fromkeys(map(str, ordered)))
    return SpecError("\n".join(lines[:MOST_TOLD] + ["There are more; mend these first."] * (len(lines) > MOST_TOLD)))
