"""The characteristics of the cases analysed, and the feed. Each is cast once, however many nights are evaluated."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.casting.cells import Mask
from evalreport.data.casting.classes import Classes
from evalreport.data.characteristics.extracts import Extract, Extracts
from evalreport.data.characteristics.feed import Dated, FeedReader
from evalreport.data.characteristics.records import Described, Feed
from evalreport.data.characteristics.values import Codes, Floats, Values, significant
from evalreport.spec.model import Spec
from evalreport.spec.rules.checks import checks_run
from evalreport.value_class import value_class


@value_class
class Counted:
    """How each row of the table of cases counts."""

    inside: Mask  # of data.where
    analysed: Mask
    truth: Codes
    arrays: dict[str, NDArray[Any] | None]  # by field of Columns
    multiplicity: Floats | None

    @property
    def each_count(self) -> Floats | None:
        """The cases that one row of the source stands for."""
        count = self.arrays.get("count")
        return count if count is None or self.multiplicity is None else count / self.multiplicity


class Watcher:
    def __init__(self, extracts: Extracts) -> None:
        self._extracts = extracts
        self._columns: dict[str, list[tuple[str, Extract, Values]]] = {}
        self._feeds: dict[tuple[object, ...], Feed | None] = {}

    def described(self, spec: Spec, rows: Counted) -> tuple[Described, ...]:
        """The characteristics, and then any version."""
        if not (spec.characteristics or spec.model.version_column):
            return ()
        if (key := spec.model_dump_json()) not in self._columns:
            with self._extracts.connected():
                wanted = [(column, False) for column in spec.characteristics]
                wanted += [(column, True) for column in [spec.model.version_column] if column]
                self._columns[key] = [self._read(spec, column, as_words=as_words) for column, as_words in wanted]
        whole, count = np.flatnonzero(rows.analysed), rows.each_count
        arrays = (rows.truth, count, rows.arrays.get("weight"), rows.arrays.get("cluster"))

        def of_rows(at: Codes) -> list[Any]:
            return [None if array is None else array[at] for array in arrays]

        found, of_whole = [], of_rows(whole)
        for column, extract, values in self._columns[key]:
            entries = whole if extract.rows is None else np.flatnonzero(rows.analysed[extract.rows])
            truth, cases, weight, cluster = of_whole if extract.rows is None else of_rows(extract.rows[entries])
            if (merged := extract.cells.multiplicity) is not None:
                cases = merged[entries] * (1 if cases is None else cases)
            found.append(Described(column, values.take(entries), truth, cases, weight, cluster))
        return tuple(found)

    def feed(self, spec: Spec, rows: Counted, classes: Classes) -> Feed | None:
        if not checks_run(spec):
            return None
        if (key := (spec.model_dump_json(), classes.names)) not in self._feeds:
            days = rows.arrays["day"]
            assert days is not None
            dated = Dated.of(days, rows.inside, rows.each_count, rows.arrays.get("count"))
            with self._extracts.connected():
                self._feeds[key] = FeedReader(spec, self._extracts, dated).feed(classes)
        return self._feeds[key]

    def _read(self, spec: Spec, column: str, *, as_words: bool) -> tuple[str, Extract, Values]:
        extract = self._extracts.of_cases(spec, column, "exact" if as_words else "significant")
        values = extract.values(spec, column, as_words=as_words)
        if extract.offsets is not None:
            mean, square = extract.offsets
            means = np.where(np.isnan(mean), values.numbers, significant(values.numbers) + mean)
            values = replace(values, means=means, variances=np.nan_to_num(np.maximum(square - mean**2, 0)))
        return column, extract, values
