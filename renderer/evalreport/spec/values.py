"""The kinds of value in a spec: how each is read from what was typed, and how the JSON Schema describes it."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from math import isfinite
from typing import Annotated, Any, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BeforeValidator,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    PlainSerializer,
    WithJsonSchema,
)
from pydantic_core import CoreSchema

from evalreport.spec.names import fold, nearest, quoted, suggestion
from evalreport.spec.paths import VARIABLE
from evalreport.stats.registry import METRICS_BY_ANY_NAME

T = TypeVar("T")

_NUMBER = re.compile(r"([+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?) ?(%?)")
_DAYS = re.compile(r"([0-9]{1,9}) ?(d|days?|w|weeks?)")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_MOST_DAYS = 36_500
_LARGEST_WHOLE = 2**63 - 1


def expected(what: str, found: object, hint: str = "") -> ValueError:
    if isinstance(found, Mapping | list | tuple):
        shown = "keys and values" if isinstance(found, Mapping) else "a list"
    else:
        shown = "nothing" if found is None else quoted(str(found))
    return ValueError(f"expected {what}, found {shown}. {hint}".strip())


def text(value: object) -> str:
    if isinstance(value, bool | int | float):
        return str(value)
    if not isinstance(value, str) or not value.strip():
        raise expected("one piece of text", value, "Put text that holds a colon or brackets in quotes." * bool(value))
    if _CONTROL.search(value):
        raise ValueError("it holds a control character. Remove it; for a backslash, use single quotes.")
    return value


def _label(value: object) -> str:
    """Text, or "" for the empty cell."""
    return "" if value == "" else text(value)


def is_number(value: object) -> bool:
    return bool(re.match(r"[+\-−.,]*[0-9]", str(value)))


def number(value: object) -> float:
    match = _NUMBER.fullmatch(str(value).strip().replace("−", "-"))
    if match and isfinite(parsed := float(Decimal(match[1]).scaleb(-2) if match[2] else match[1])):
        return parsed
    has_comma = isinstance(value, str) and "," in value
    raise expected("a finite number", value, "Write decimals with a point, and thousands with no comma." * has_comma)


def percent_hint(value: float) -> str:
    return f"For {value:g}%, write {value / 100:g}." if 1 < abs(value) <= 100 else ""


def _within(what: str, holds: Callable[[float], bool]) -> AfterValidator:
    def check(value: float) -> float:
        if not holds(value):
            raise ValueError(f"expected {what}, found {value:g}. {percent_hint(value)}".strip())
        return value

    return AfterValidator(check)


def whole(least: int, most: int = _LARGEST_WHOLE) -> BeforeValidator:
    def check(value: object) -> int:
        digits = re.fullmatch(r"\+?([0-9]{1,19})(\.0*)?", str(value).strip())
        if not digits or not least <= int(digits[1]) <= most:
            upper = f"to {most}" if most < _LARGEST_WHOLE else "up"
            raise expected(f"a whole number from {least} {upper}", value)
        return int(digits[1])

    return BeforeValidator(check)


def choice(value: object, known: tuple[str, ...]) -> str:
    if not isinstance(value, str):
        raise expected(f"one of {', '.join(known)}", value)
    for name in known:
        if fold(name) == fold(value):
            return name
    hint = "Put a list in square brackets." if "," in value else suggestion(value, known)
    raise ValueError(f"{quoted(value)} is not known. {hint}")


def _one_of(words: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    return handler.generate_schema(Annotated[words, BeforeValidator(lambda value: choice(value, get_args(words)))])


def as_list(value: object) -> Sequence[object]:
    """One value stands for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def _one_or_more(items: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    item, _ = get_args(items)
    typed = item | list[item]  # type: ignore[valid-type]
    return handler.generate_schema(Annotated[items, BeforeValidator(as_list, json_schema_input_type=typed)])


def _switch(value: object) -> bool:
    word = fold(str(value))
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise expected("true or false", value)
    return word in ("true", "yes", "on")


def _days(value: object) -> int:
    if match := _DAYS.fullmatch(fold(str(value))):
        value = int(match[1]) * (7 if match[2].startswith("w") else 1)
    if not isinstance(value, int) or not 0 <= value <= _MOST_DAYS:
        raise expected(f"up to {_MOST_DAYS:,} whole days with their unit, such as '30 days' or '2 weeks'", value)
    return value


def _metric(value: object) -> str:
    name = re.sub(r"(?<=\w)[ -]", "_", text(value))
    return METRICS_BY_ANY_NAME[choice(name, tuple(METRICS_BY_ANY_NAME))].name


def _input_path(path: str) -> str:
    if re.match(r"[\w+.-]{2,}://", path):
        raise ValueError("expected a file on this machine, found a URL. A database goes in `data.database`.")
    return _with_sound_variables(path)


def _with_sound_variables(value: str) -> str:
    if "${" in VARIABLE.sub("", value):
        raise ValueError("write a variable as ${NAME}, with only letters, digits and underscores, and no default.")
    return value


def _fixed_path(path: str) -> str:
    if "${" in path:
        raise ValueError("${NAME} is not expanded here. Write the path out; for the output folder there is also --out.")
    return _input_path(path)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise expected("the name of an encoding, such as cp1251 or shift_jis", name) from None
    return name


def _timezone(name: str) -> str:
    from zoneinfo import ZoneInfo, available_timezones

    if name == "UTC":
        return name
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name).key
    match = nearest(name, available_timezones())
    if match and fold(match) == fold(name):
        return match
    raise expected("a time zone such as Europe/London", name, f"Did you mean {match!r}?" if match else "")


def _colour(value: object) -> str:
    from tinycss2.color3 import RGBA, parse_color

    colour = parse_color(value) if isinstance(value, str) else None
    if not isinstance(colour, RGBA) or colour.alpha != 1:
        raise expected("a colour such as '#0b5c7a' or teal", value, "Put it in quotes: a bare # starts a comment.")
    return "#" + "".join(f"{round(255 * min(max(part, 0), 1)):02x}" for part in colour[:3])


def _document(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise expected("a document's name, of letters, digits, _ and -, with no extension", name)
    return name


def _number_schema(**bounds: float) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": "number", **bounds}, {"type": "string", "pattern": "^[-+0-9.eE]+ ?%?$"}]})


# An editor reads `yes` or 2.1 as a boolean or a number, where we take the text.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Choice = Annotated[T, GetPydanticSchema(_one_of)]  # of a Literal's words, however they are spelt
Several = Annotated[tuple[T, ...], GetPydanticSchema(_one_or_more)]
Text = Annotated[str, BeforeValidator(text), _ANY_SCALAR]
Texts = Several[Text]
Label = Annotated[str, BeforeValidator(_label), _ANY_SCALAR]
Labels = Several[Label]
Number = Annotated[float, BeforeValidator(number), _number_schema()]
Share = Annotated[
    Number, _within("a share from 0 to 1", lambda share: 0 <= share <= 1), _number_schema(minimum=0, maximum=1)
]
InnerShare = Annotated[
    Number,
    _within("a share above 0 and below 1", lambda share: 0 < share < 1),
    _number_schema(exclusiveMinimum=0, exclusiveMaximum=1),
]
Cost = Annotated[Number, _within("a cost of 0 or more", lambda cost: cost >= 0), _number_schema(minimum=0)]
Switch = Annotated[bool, BeforeValidator(_switch)]
Days = Annotated[
    int,
    BeforeValidator(_days),
    PlainSerializer(lambda days: f"{days} day{'s' * (days != 1)}", return_type=str),
    WithJsonSchema({"type": "string", "pattern": "^[0-9]+ ?(d|days?|w|weeks?)$"}),
]
MetricName = Annotated[str, BeforeValidator(_metric), WithJsonSchema({"enum": list[Any](METRICS_BY_ANY_NAME)})]
InputPath = Annotated[Text, AfterValidator(_input_path)]
FixedPath = Annotated[Text, AfterValidator(_fixed_path)]
DatabaseUrl = Annotated[Text, AfterValidator(_with_sound_variables)]
Encoding = Annotated[Text, AfterValidator(_encoding)]
Timezone = Annotated[Text, AfterValidator(_timezone)]
Colour = Annotated[str, BeforeValidator(_colour)]
DocumentName = Annotated[Text, AfterValidator(_document)]
