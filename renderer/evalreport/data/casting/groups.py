"""A subgroup column as groups: its values, or bands of its numbers."""

from itertools import pairwise

import numpy as np

from evalreport.column_names import could_be_an_identifier, names_a_person
from evalreport.data.cases import UNKNOWN, Floats, Grouping
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.labels import Labels, Seen, narrow, read_labels, seen_labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.text import natural_order
from evalreport.errors import DataError
from evalreport.settings import limit, setting
from evalreport.spec.model import Factor, Spec
from evalreport.spec.names import MISSING_GROUP, fold, quoted, tidy


def read_grouping(spec: Spec, numbers: NumberReader, factor: Factor, analysed: Mask, sizes: Floats | None) -> Grouping:
    """For every row read: UNKNOWN if no judged row has its label. The analysed rows choose a label's spelling."""
    if factor.cuts:
        return banded(numbers.read(factor.column).values, sorted(factor.cuts), numbers.cells.judged)
    return _values(spec, numbers.cells, factor.column, analysed, sizes)


def banded(values: Floats, cuts: list[float], judged: Mask) -> Grouping:
    edges = [np.format_float_positional(cut, trim="-") for cut in cuts]
    labels = [f"<{edges[0]}", *(f"{low} to <{high}" for low, high in pairwise(edges)), f"≥{edges[-1]}"]
    codes = np.searchsorted(cuts, values, side="right")
    codes[missing := np.isnan(values)] = UNKNOWN
    if (missing := missing & judged).any():
        codes[missing] = len(labels)
        labels.append(MISSING_GROUP)
    return Grouping(narrow(codes), tuple(labels))


def read_group_labels(cells: Cells, column: str) -> Labels:
    return read_labels(cells, column, lambda text: fold(text) or MISSING_GROUP)


def grouped(labels: Labels, seen: dict[str, Seen]) -> Grouping:
    keys = sorted(seen, key=lambda key: (key == MISSING_GROUP, natural_order(key)))
    codes = labels.recode({key: code for code, key in enumerate(keys)}, otherwise=UNKNOWN)
    return Grouping(codes, tuple(key if key == MISSING_GROUP else seen[key].name for key in keys))


def _values(spec: Spec, cells: Cells, column: str, analysed: Mask, sizes: Floats | None) -> Grouping:
    labels = read_group_labels(cells, column)
    seen = seen_labels(labels.tally(cells.judged, sizes), tidy)
    if len(seen) > limit("groups_in_subgroup"):
        raise DataError(
            f"{cells.name}: column {quoted(column)} has {len(seen):,} different values, and a subgroup can have "
            f"{limit('groups_in_subgroup'):,}. Choose another column, or give `cuts` to divide a number into bands."
        )
    _refuse_identifiers(spec, cells.name, column, [label for key, label in seen.items() if key != MISSING_GROUP])
    return grouped(labels, seen | seen_labels(labels.tally(analysed, sizes), tidy))


def _refuse_identifiers(spec: Spec, source: str, column: str, values: list[Seen]) -> None:
    """A report names even the groups that are too small to assess."""
    rules, sizes = setting("identifiers")["subgroups"], np.array([value.cases for value in values])
    alone, total = np.count_nonzero(sizes == 1), sizes.sum()
    in_small_groups = sizes[sizes < min(spec.min_group_size, rules["small"])].sum()
    named_so = could_be_an_identifier(column) or column == spec.data.id
    if 2 * alone > total and (named_so or alone >= rules["fewest_alone"]):
        problem, escape = "gives most rows a value of their own", ""
    elif len(sizes) >= rules["fewest_small"] and in_small_groups > rules["share_small"] * total:
        problem, escape = f"has {len(sizes):,} values, nearly all with only a few rows", ""
    elif len(sizes) and names_a_person(column) and not spec.data.independent:
        problem = "is named like a person's identifier"
        escape = " If it is not one, say `independent: true` under `data`."
    else:
        return
    raise DataError(
        f"{source}: the subgroup column {quoted(column)} {problem}, so printing its values could identify people. "
        "Choose another column, or give `cuts` to divide a number into bands. To allow for several rows from one "
        f"person, use data.cluster.{escape}"
    )
