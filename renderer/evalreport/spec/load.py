"""The way in: a YAML file or a dict to a valid, complete Spec."""

import os
import re
from collections.abc import Mapping
from dataclasses import field
from pathlib import Path
from typing import Any

from evalreport.errors import SpecError
from evalreport.spec.extends import with_bases
from evalreport.spec.model import Spec
from evalreport.spec.problems import Mistake
from evalreport.spec.tree import Budget, Node, from_python
from evalreport.spec.validate import validate
from evalreport.spec.yaml_file import read_yaml
from evalreport.value_class import value_class

SpecSource = str | os.PathLike[str] | Mapping[str, Any]

_NAME_OF_A_DICT = "report"


@value_class
class LoadedSpec:
    spec: Spec = field(repr=False)  # it may hold a password
    folder: Path  # what its paths are relative to: for a dict, the working directory
    name: str  # what its outputs are called
    path: Path | None
    tree: Node = field(repr=False)

    def locate(self, *keys: str | int) -> str:
        """Where a key was written, as file:line; or where its section was, if it was left out."""
        return self.tree.find(keys)[0].place


def load_spec(source: SpecSource) -> LoadedSpec:
    """Raises SpecError with every mistake found."""
    if not isinstance(source, str | os.PathLike | Mapping):
        raise SpecError(f"The spec is a {type(source).__name__}. Pass a path or a dict first, and the data second.")
    if isinstance(source, str) and "\n" in source:  # it is not shown, since it may hold a password
        raise SpecError("The spec is several lines of text. Pass the path of a YAML file, or a dict.")
    budget = Budget()
    mistakes: list[Mistake] = []
    path = None if isinstance(source, Mapping) else Path(source)
    if path and re.search(r"[\\\x00-\x1f\ud800-\udfff]", path.name):
        raise SpecError(f"{path}: the reports take the spec's name, and this one cannot name a file. Rename it.")
    try:
        tree = read_yaml(path, str(path), budget, mistakes) if path else from_python(source, "spec", budget)
    except OSError as error:
        raise SpecError(f"{path}: cannot read the spec: {error.strerror}. Give the path of a YAML file.") from None
    folder = path.parent if path else Path()
    tree = with_bases(tree, folder, budget, mistakes)
    return LoadedSpec(validate(tree, mistakes), folder, path.stem if path else _NAME_OF_A_DICT, path, tree)
