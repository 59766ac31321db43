"""pydantic's errors, in the words of the spec."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic_core import ErrorDetails

from evalreport.spec.model import Spec
from evalreport.spec.names import nearest, quoted, suggestion
from evalreport.spec.problems import Mistake, dotted
from evalreport.spec.section import Section
from evalreport.spec.tree import Keys, Node
from evalreport.wording import uncapitalised

_SHAPES = {"model_type": "keys and values", "dict_type": "keys and values", "tuple_type": "a list"}


def explain(error: ErrorDetails, tree: Node) -> Mistake:
    keys = error["loc"]
    node, written = tree.find(keys)
    match error["type"]:
        case "missing":
            about = str(_section_at(keys[:-1]).model_fields[str(keys[-1])].description)
            return Mistake(node, written, f"the key {keys[-1]!r} is missing. Add it: {uncapitalised(about)}")
        case "extra_forbidden":
            return Mistake(node, tree.find(keys[:-1])[1], _unknown_key(keys, error["input"]))
        case "value_error":
            return Mistake(node, written, str(error["ctx"]["error"]))
        case shape if shape in _SHAPES:
            hint = " Put a space after each colon." * (":" in (node.text or ""))
            return Mistake(node, written, f"expected {_SHAPES[shape]}{_example_keys(keys, shape)}.{hint}")
    return Mistake(node, written, f"{error['msg']}.")


def _example_keys(keys: Keys, shape: str) -> str:
    return f" (from: {', '.join(_section_at(keys).known_keys())})" if shape == "model_type" else ""


def _unknown_key(keys: Keys, value: object) -> str:
    key, known = str(keys[-1]), _known_keys(keys[:-1])
    if value is None and not nearest(key, known):  # it may be the end of a password, so it is not shown
        return (
            "a key has no value. Put a space after each colon. Inside braces a comma ends a value, so put text that "
            "holds one in quotes, and write numbers as 1000.5."
        )
    if ":" in key:
        return f"put a space after the colon in {quoted(key.partition(':')[0] + ':')}."
    if homes := [f"under `{dotted(home)}`" if home else "at the top level" for home in _homes_of(key)]:
        return f"the key {quoted(key)} belongs {' or '.join(homes)}. Check its indentation."
    return f"the key {quoted(key)} is not known. {suggestion(key, known)}"


def key_meant(error: ErrorDetails) -> Keys:
    """What an unknown key was probably meant to be."""
    if error["type"] != "extra_forbidden":
        return ()
    parent, key = error["loc"][:-1], str(error["loc"][-1])
    if homes := _homes_of(key):
        return (*homes[0], key)
    match = nearest(key, _known_keys(parent))
    return (*parent, match) if match else ()


def _known_keys(keys: Keys) -> list[str]:
    return _section_at(keys).known_keys() + ["extends"] * (not keys)


def _homes_of(key: str) -> list[Keys]:
    return [home for home, section in _sections() if key in section.known_keys() and "comparators" not in home]


def _section_at(keys: Keys) -> type[Section]:
    return next(section for home, section in _sections() if dotted(home) == dotted(keys))


def _sections(annotation: Any = Spec, keys: Keys = ()) -> Iterator[tuple[Keys, type[Section]]]:
    """Every section of a spec, with the keys that lead to it."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield keys, annotation
        for name, field in annotation.model_fields.items():
            yield from _sections(field.annotation, (*keys, name))
    for argument in get_args(annotation):
        yield from _sections(argument, keys)
