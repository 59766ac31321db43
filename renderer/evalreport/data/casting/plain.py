"""A column that gives each case one plain value, such as its weight or its day, cast by what it holds."""

from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.casting.cells import Mask
from evalreport.data.casting.dates import read_days
from evalreport.data.casting.identifiers import read_clusters
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.columns import Content, Use
from evalreport.spec.model import Data
from evalreport.value_class import value_class


@value_class
class Plain:
    """For every row read."""

    use: Use
    values: NDArray[Any]
    missing: Mask


def read_plain(use: Use, numbers: NumberReader, data: Data, as_of: date) -> Plain:
    cells, content, noun = numbers.cells, use.purpose.content, use.purpose.noun
    if content is Content.TIMES:
        days = read_days(cells, use.column, data, as_of)
        return Plain(use, days, np.isnat(days))
    if content is Content.IDENTIFIERS:
        ranks = read_clusters(cells, use.column)
        return Plain(use, ranks, ranks < 0)
    values = numbers.read(use.column).values
    if content is Content.AMOUNTS:
        cells.refuse(use.column, values < 0, f"is a negative {noun}", f"A {noun} is 0 or more.")
    return Plain(use, values, np.isnan(values))
