"""A spec with `findings`, as one spec for each of them."""

from collections.abc import Mapping
from typing import Any

from evalreport.spec.complete import completed
from evalreport.spec.kinds.registry import kind_of
from evalreport.spec.model import Spec
from evalreport.spec.sections.findings import PLACEHOLDER, Finding

# What is read once for all the findings, or said of them all, and so keeps a {finding} as it was typed.
_SHARED = (
    "title",
    "study",
    "output",
    "baseline",
    "protocol",
    "data.path",
    "data.sheet",
    "data.database",
    "data.query",
    "data.join",
    "episodes.onset.path",
    "episodes.onset.sheet",
)


def own_specs(spec: Spec) -> list[Spec]:
    """One for each finding; or, with none, the spec itself."""
    return [completed(own_spec(spec, finding)) for finding in spec.findings] or [spec]


def own_spec(spec: Spec, finding: Finding) -> Spec:
    """Raises pydantic's ValidationError if what the finding changes is wrong."""
    content = spec.model_dump(mode="json", exclude_none=True, exclude_unset=True, exclude={"findings"})
    # What was only filled in for the spec's own model is filled in afresh for the finding's.
    if spec.metrics == kind_of(spec).default_metrics[spec.model.kind]:
        content.pop("metrics", None)
    if spec.model.name == getattr(spec.model, spec.model.kind):
        del content["model"]["name"]
    for key, changes in finding.model_dump(mode="json", exclude_none=True, exclude={"name"}).items():
        content[key] = content.get(key, {}) | changes if isinstance(changes, dict) else changes
    return Spec.model_validate(_with_name(content, finding.name))


def _with_name(value: Any, name: str, at: str = "") -> Any:
    if at in _SHARED:
        return value
    if isinstance(value, Mapping):
        inner = ((key, _with_name(item, name, f"{at}.{key}".removeprefix("."))) for key, item in value.items())
        return {key.replace(PLACEHOLDER, name): item for key, item in inner}
    if isinstance(value, list):
        return [_with_name(item, name, at) for item in value]
    return value.replace(PLACEHOLDER, name) if isinstance(value, str) else value
