"""What the analysis receives of the characteristics and the feed."""

from dataclasses import field
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.characteristics.values import Codes, Floats, Values
from evalreport.value_class import value_class


@value_class
class Described:
    """A column in the cases analysed, in entries of its own: a database merges them otherwise than the cases."""

    column: str
    values: Values
    truth: Codes
    count: Floats | None
    weight: Floats | None
    cluster: Codes | None


@value_class
class Entries:
    day: Codes  # from 0, the feed's first
    site: Codes  # into Feed.sites; 0 with none
    cases: Floats | None


@value_class
class Stream:
    """A column over the whole feed."""

    entries: Entries
    values: Values
    edges: Floats | None = None  # of its numbers in the first weeks


@value_class
class Outputs:
    entries: Entries
    values: NDArray[Any]  # scores, turned so that higher means positive; or the predicted classes
    answered: NDArray[np.bool_]
    truth: Codes | None  # UNKNOWN where it is missing
    edges: Floats | None  # of the scores in the first weeks


@value_class
class Feed:
    """Every dated row inside data.where, whatever the window and the as-of date."""

    first: date
    volume: Floats  # the cases of each day
    groups: dict[str, dict[str, Floats]]  # the same, by subgroup column and label
    site_column: str | None  # the first of those, unless it has many labels
    version: Stream | None
    outputs: Outputs | None
    columns: dict[str, Stream]
    scans: dict[Any, Any] = field(default_factory=dict)  # what the analysis made of it, for the next night of a replay

    @property
    def sites(self) -> list[str]:
        return list(self.groups[self.site_column]) if self.site_column else []
