"""Results to and from the text of a results file."""

import json

from pydantic import ValidationError

from evalreport.errors import DataError
from evalreport.results import FORMAT, Results

# Their names within a validation PDF.
RESULTS_ATTACHMENT = "results.json"
SPEC_ATTACHMENT = "spec.yaml"

_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, allow_nan=False, separators=(",", ":")).encode


def to_json(results: Results) -> str:
    """Strict JSON with one estimate to a line, so that two files can be compared line by line."""
    content = results.model_dump(mode="json", exclude_none=True)
    for row in (*content["estimates"], *content["acceptance"]):
        row.setdefault("value", None)  # a figure that does not exist is null, not absent
    parts = (f'"{key}": {_lines(value)}' for key, value in content.items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


def from_json(text: str | bytes, name: str) -> Results:
    try:
        return Results.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_input=True)[0]
        if fault["loc"] == ("format",) and isinstance(fault["input"], int) and fault["input"] > FORMAT:
            raise DataError(
                f"{name}: it is in results format {fault['input']}, and this release reads up to {FORMAT}. "
                "Upgrade evalreport."
            ) from None
        place = ".".join(map(str, fault["loc"]))
        raise DataError(
            f"{name}: this is not a whole results file ({place + ': ' if place else ''}{fault['msg']}). "
            "Give the .json file that `evalreport render` wrote."
        ) from None


def _lines(value: object) -> str:
    if isinstance(value, list) and value:
        return "[\n  " + ",\n  ".join(map(_compact, value)) + "\n]"
    return _compact(value)
