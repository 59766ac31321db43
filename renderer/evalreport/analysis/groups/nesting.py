"""Whether two sets of cases may differ by a few people, going by their counts alone.

It serves columns whose rows cannot be laid side by side, as when a database counts each in a statement of its own.
"""

import numpy as np

from evalreport.stats.design import Codes, paired, sums
from evalreport.stats.table import Floats


def counts_by_class(codes: Codes, truth: Codes, classes: int, count: Floats | None) -> Floats:
    """A row for each code, and a column for each class."""
    size = int(codes.max(initial=0)) + 1
    return sums(paired(codes, truth, classes), count, size * classes).reshape(size, classes)


def cases_of_too_few(fewest: int, cluster: Codes | None, count: Floats | None) -> float:
    """The most cases that fewer people than that can have."""
    return fewest - 1 if cluster is None else float(np.sort(sums(cluster, count, 0))[::-1][: fewest - 1].sum())


def may_nearly_be(ours: Floats, others: Floats, few: float) -> bool:
    """Whether our cases could be those of a row of `others` and a few more, or all but a few of them."""
    more = ours - others
    apart = np.abs(more.sum(axis=1))
    could_be_nested = (more >= 0).all(axis=1) | (more <= 0).all(axis=1)
    return bool((could_be_nested & (apart > 0) & (apart <= few)).any())
