"""A spec before validation: text, lists and maps, each knowing where it was written."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import islice
from typing import Any, Literal

from evalreport.errors import SpecError
from evalreport.settings import limit

Keys = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Node:
    kind: Literal["text", "list", "map"]
    file: str
    line: int | None = None
    text: str | None = None  # None for a value left unset
    children: dict[str | int, "Node"] = field(default_factory=dict)  # a list's, by their positions as written

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def plain(self) -> Any:
        if self.kind == "map":
            return {key: child.plain() for key, child in self.children.items()}
        return [child.plain() for child in self.children.values()] if self.kind == "list" else self.text

    def find(self, keys: Keys) -> tuple["Node", Keys]:
        """The deepest node on the way to `keys`, and its keys as written."""
        node, written = self, []
        for key in keys:
            if isinstance(key, int) and node.kind != "list":
                continue  # one value that stands for a list of one
            if isinstance(key, int) and key < len(node.children):
                key = next(islice(node.children, key, None))
            if key not in node.children:
                break
            node = node.children[key]
            written.append(key)
        return node, tuple(written)

    def as_written(self, keys: Keys) -> Keys:
        """The same keys, with the positions that items had before any was set aside."""
        written = self.find(keys)[1]
        names = [key for key in keys if isinstance(key, str)]
        return (*written, *names[sum(isinstance(key, str) for key in written) :])

    def without(self, unwanted: set[Keys], at: Keys = ()) -> "Node":
        kept = {key: child for key, child in self.children.items() if (*at, key) not in unwanted}
        return replace(self, children={key: child.without(unwanted, (*at, key)) for key, child in kept.items()})

    def merged_with(self, later: "Node") -> "Node":
        """Maps merge; anything else is replaced."""
        if not self.kind == later.kind == "map":
            return later
        merged = {
            key: self.children[key].merged_with(child) if key in self.children else child
            for key, child in later.children.items()
        }
        return replace(later, children=self.children | merged)


class Budget:
    """Refuses a spec as soon as it passes a limit, before the rest of it is built."""

    def __init__(self) -> None:
        self.nodes = 0
        self.characters = 0

    def spend(self, place: str, *, depth: int, nodes: int = 1, characters: int = 0) -> None:
        self.nodes += nodes
        self.characters += characters
        for used, name, what in (
            (depth, "spec_nesting", "levels of nesting"),
            (self.nodes, "spec_nodes", "keys and values, with aliases expanded"),
            (self.characters, "spec_bytes", "characters, with aliases expanded"),
        ):
            if used > limit(name):
                raise SpecError(f"{place}: the spec has more than {limit(name):,} {what}. Make it smaller.")


def from_python(value: object, file: str, budget: Budget, depth: int = 0) -> Node:
    """A dict spec, with its values as the text that YAML would hold."""
    if hasattr(value, "tolist"):  # NumPy's and pandas' arrays and scalars
        value = value.tolist()
    if isinstance(value, Mapping | Sequence | set | frozenset) and not isinstance(value, str):
        budget.spend(file, depth=depth + 1)
        items: Iterable[tuple[str | int, object]]
        if isinstance(value, Mapping):
            items = ((_as_text(key), child) for key, child in value.items())
        else:
            items = enumerate(value if isinstance(value, Sequence) else sorted(value, key=str))
        children = {key: from_python(child, file, budget, depth + 1) for key, child in items}
        return Node("map" if isinstance(value, Mapping) else "list", file, children=children)
    text = None if value is None else _as_text(value)
    budget.spend(file, depth=depth, characters=len(text or ""))
    return Node("text", file, text=text)


def _as_text(value: object) -> str:
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f} seconds" if value % timedelta(days=1) else f"{value.days} days"
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
