"""The labels in the truth and prediction columns, and the checks on them. Each kind of study makes its classes."""

import re
from collections.abc import Iterable, Sequence, Set

from evalreport.data.cases import UNKNOWN, Codes, Floats
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.labels import Labels, Seen, read_labels, seen_labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.text import ERROR_VALUES, MISSING_KEYS
from evalreport.errors import DataError
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key, class_name, quoted
from evalreport.spec.sections.classes import positive_labels
from evalreport.value_class import value_class
from evalreport.wording import listed

LABELS_SHOWN = 12
LABELS_OR_IDENTIFIERS = 100  # a column with more values than this may identify people, so none is shown

Counting = tuple[Labels, Mask]  # a column, and the rows in which it counts


@value_class
class Classes:
    names: tuple[str, ...]  # as Cases.classes
    codes: dict[str, int]  # by label key
    otherwise: int = UNKNOWN  # for a label that no analysed row has

    def of(self, labels: Labels) -> Codes:
        return labels.recode(self.codes, self.otherwise)


def missing_keys(spec: Spec) -> set[str]:
    """The words for a missing label, but for any that the spec names as a class."""
    return MISSING_KEYS - _named_keys(spec)


def read_class_labels(spec: Spec, numbers: NumberReader, column: str) -> Labels:
    return read_labels(numbers.cells, column, class_key, _named_keys(spec))


def _named_keys(spec: Spec) -> set[str]:
    lists = (positive_labels(spec.positive_class), spec.negative_class, spec.classes, with_probabilities(spec))
    return {class_key(name) for names in lists if not isinstance(names, str) for name in names}


class FoundLabels:
    def __init__(
        self, spec: Spec, cells: Cells, truth: Counting, columns: Sequence[Counting], sizes: Floats | None
    ) -> None:
        """`columns` are the truth's, or its readers', and then each prediction."""
        tallies = [labels.tally(rows, sizes) for labels, rows in columns]
        self._named, self._columns = _named_keys(spec), columns
        self._each = [seen_labels(tally, class_name) for tally in tallies]
        self.cells, self.truth, self.in_truth = (
            cells,
            truth[0],
            seen_labels(truth[0].tally(truth[1], sizes), class_name),
        )
        self.seen = seen_labels((entry for tally in tallies for entry in tally), class_name) | self.in_truth
        # Where any label is allowed, a failed look-up would otherwise count as a class.
        errors = ERROR_VALUES - self._named
        self._refuse(errors, "is an error, not a label", "Correct it, or leave the cell empty.")
        self._refuse(
            {key for key in self.seen.keys() - self._named if self._is_several(key)},
            "holds several labels, and a case has one class",
            "Give each finding its own column, and list them in `findings`. If it is one class, name it in the spec.",
        )

    def refuse_unknown(self, keys: Set[str]) -> None:
        """An outcome that is not known must not pass for a class, least of all the negative one."""
        for key in sorted(keys & self.seen.keys() - self._named):
            fix = (
                f'If so, add `missing_codes: ["{self.seen[key].name}"]` and `missing: exclude` under `data`, which '
                "leaves such rows out and counts them. If it really is a class, name it in the spec."
            )
            self._refuse({key}, "looks like a code for `not known`", fix)

    def refuse_unlisted(self, keys: Set[str], problem: str) -> None:
        fix = "Correct the cell, or list its label in the spec: in data.missing_codes, if it means `not known`."
        self._refuse(keys, problem, fix, with_contents=True)

    def check_predictions(self, named: Iterable[str]) -> None:
        """Where any label is allowed, predictions in other words than the truth's would pass unnoticed."""
        known = {*self._columns[0][0].keys, *named}
        for (labels, _), seen in zip(self._columns[1:], self._each[1:], strict=True):
            if len(seen) > 1 and known.isdisjoint(seen):
                raise DataError(
                    f"{self.cells.name}: column {quoted(labels.column)} holds {described(seen)}, but column "
                    f"{quoted(self.truth.column)} holds {described(self._each[0])}. Use the same labels in both, "
                    "or list both spellings in positive_class and negative_class."
                )

    def first_place(self, key: str) -> str:
        labels, rows = next(column for column, seen in zip(self._columns, self._each, strict=True) if key in seen)
        row = int((rows & labels.rows_with([key])).argmax())
        return f"{self.cells.place(row, labels.column)}, column {quoted(labels.column)}"

    def _is_several(self, key: str) -> bool:
        """`a;b`, where `a` is a label too. A comma may be part of one name, so it takes more."""
        parts = {part.strip(" '\"") for part in re.split("[;|,]", key.strip("[]{}"))}
        known = {part for part in parts if part in self.seen or part in self._named}
        if len(parts) < 2 or (all(part.isdigit() for part in parts) and not re.search(r"[;|\[]", key)):
            return False
        return bool(known) if re.search("[;|]", key) else known == parts or not known.isdisjoint(self._named)

    def _refuse(self, keys: Set[str], problem: str, fix: str, *, with_contents: bool = False) -> None:
        for (labels, rows), seen in zip(self._columns, self._each, strict=True):
            if strays := keys & seen.keys():
                wrong = rows & labels.rows_with(strays)
                advice = f"The column holds {described(seen)}. {fix}" if with_contents else fix
                if with_contents and len(seen) > LABELS_OR_IDENTIFIERS:
                    unshown = f"the value in column {quoted(labels.column)} {problem}"
                    raise self.cells.fault(wrong, unshown, advice, labels.column)
                self.cells.refuse(labels.column, wrong, problem, advice)


def by_key(names: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(class_key(name), name if name.strip() else class_name(name))
    return found


def with_probabilities(spec: Spec) -> list[str]:
    return [name for model in spec.models for name in model.probabilities or ()]


def described(seen: dict[str, Seen]) -> str:
    if len(seen) > LABELS_OR_IDENTIFIERS:
        return f"{len(seen):,} different values"
    commonest = sorted(seen.values(), key=lambda label: (-label.cases, label.name))
    return listed((f"{quoted(label.name)} ({label.cases:,.0f})" for label in commonest), LABELS_SHOWN, before_last=", ")
