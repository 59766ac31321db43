"""A dataclass that stands for its values, and is quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for this package is a tenth of a small run. Here it
compiles one, and it is mypy that refuses to change a field.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value_class(cls: type[T]) -> type[T]:
    cls.__doc__ = cls.__doc__ or cls.__name__  # or it is made from the signature
    made: Any = dataclass(cls, repr=False, eq=False)
    values = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: values(self) == values(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = _described
    return cls


def _described(value: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(value, each.name)!r}" for each in fields(value) if each.repr)
    return f"{type(value).__qualname__}({shown})"
