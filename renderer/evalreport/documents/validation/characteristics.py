"""Who was tested: the characteristics over all the cases, by true class, and beside the baseline's."""

from collections.abc import Iterator, Sequence
from math import floor, log10

from evalreport.documents import numbers
from evalreport.documents.tree import Block, Cell, Column, Row, Table, Text, sentences, strong
from evalreport.documents.validation.evidence import Evidence
from evalreport.results.characteristics import OTHER_LEVELS, Characteristic
from evalreport.spec.names import fold
from evalreport.wording import listed, shortened

TITLE = "Who was tested"
_MOST_CLASSES = 4
_NOTABLE = 0.2  # a standardised difference
_MOST_NAMED = 5
_LONGEST_NAME = 60

Figures = dict[tuple[str, str, str], Characteristic]  # by column, statistic and level, folded


def characteristics(evidence: Evidence) -> list[Block | None]:
    results, baseline = evidence.results, evidence.results.given.baseline
    if not results.characteristics:
        return []
    overall, words, data = _of(results.characteristics, None), evidence.words, results.data
    present = {row.class_ for row in results.characteristics}
    sizes = {label: size for label, size in zip(data.classes, data.class_counts, strict=False) if label in present}
    labels = list(sizes) if evidence.spec.classes else list(sizes)[::-1]
    names = dict(zip(data.classes, words.classes, strict=True))
    sides = {_head("All", results.rows.analysed): overall}
    for label in labels if len(labels) <= _MOST_CLASSES else ():
        sides[_head(shortened(names[label], _LONGEST_NAME), sizes[label])] = _of(results.characteristics, label)
    earlier = _of(baseline.reference.characteristics if baseline and baseline.reference else (), None)
    blocks: list[Block | None] = [
        sentences(*_opening(evidence, overall, earlier, len(labels))),
        _table(evidence, f"Characteristics of the {words.unit}", sides, overall, evidence.spec.characteristics),
    ]
    if baseline and (shared := [name for name in evidence.spec.characteristics if _key(name, "missing") in earlier]):
        sides = {_head("Now", results.rows.analysed): overall, _head("Baseline", baseline.analysed): earlier}
        blocks.append(_table(evidence, "Case mix against the baseline", sides, overall, shared, with_differences=True))
    return blocks


def _key(column: str, statistic: str, level: str | None = None) -> tuple[str, str, str]:
    return fold(column), statistic, fold(level or "")


def _of(rows: Sequence[Characteristic], class_: str | None) -> Figures:
    return {_key(row.column, row.statistic, row.level): row for row in rows if row.class_ == class_}


def _head(name: str, cases: int) -> str:
    return f"{name} ({numbers.count(cases)})"


def _opening(evidence: Evidence, overall: Figures, earlier: Figures, classes: int) -> Iterator[str]:
    baseline, by_class = evidence.results.given.baseline, 0 < classes <= _MOST_CLASSES
    divided = f", in all and by {evidence.kind.terms.true_class.lower()}" if by_class else ""
    yield f"These are the {evidence.words.unit} that were analysed{divided}."
    if classes > _MOST_CLASSES:
        yield "The results file has the same for each class."
    if bad := [
        f"{numbers.count(row.value)} in {row.column}" for row in overall.values() if row.statistic == "unreadable"
    ]:
        yield f"Cells that are not numbers count as missing: {listed(bad, _MOST_NAMED)}."
    differences = [row for row in overall.values() if row.statistic == "standardised_difference"]
    largest_first = sorted(differences, key=lambda row: -abs(row.value))
    if notable := list(dict.fromkeys(row.column for row in largest_first if abs(row.value) >= _NOTABLE)):
        yield (
            f"The case mix differs from the baseline’s in {listed(notable, _MOST_NAMED)}, by a standardised "
            f"difference of {_NOTABLE} or more."
        )
    elif differences:
        yield (
            "No mean or level that both have differs from the baseline’s by a standardised difference of "
            f"{_NOTABLE} or more."
        )
    elif baseline and not earlier:
        yield "The baseline describes none of these columns. To compare them, render it again with `characteristics`."
    if unmatched := _unmatched_levels(overall, earlier):
        yield f"Only one side lists {listed(unmatched, _MOST_NAMED)}, so no difference is given there."


def _unmatched_levels(now: Figures, earlier: Figures) -> list[str]:
    """Of the columns that both describe. Such a level may be the largest change of all."""
    return [
        f"“{shortened(f'{row.column}: {row.level}', _LONGEST_NAME)}”"
        for own, other in ((now, earlier), (earlier, now))
        for key, row in own.items()
        if row.statistic == "count"
        and row.level != OTHER_LEVELS
        and key not in other
        and _key(row.column, "missing") in other
    ]


def _table(
    evidence: Evidence,
    title: str,
    sides: dict[str, Figures],
    overall: Figures,
    columns: Sequence[str],
    *,
    with_differences: bool = False,
) -> Table:
    rows = []
    for column in columns:
        lines = list(_lines(column, overall, list(sides.values())))
        name = shortened(column, _LONGEST_NAME)
        for at, (label, cells, compared) in enumerate(lines):
            difference = overall.get(compared) if compared else None
            last = [_difference(difference)] if with_differences else []
            rows.append(Row([[name if at else strong(name), label], *cells, *last], "first" if at == 0 else ""))
    width = min(19, 72 // (len(sides) + with_differences))
    heads = [*sides, *["Standardised difference"] * with_differences]
    return Table(
        title,
        [Column("Characteristic"), *(Column(head, width, "number") for head in heads)],
        rows,
        _caption(evidence, sides, with_differences),
        dense=True,
    )


def _lines(
    column: str, overall: Figures, sides: Sequence[Figures]
) -> Iterator[tuple[str, list[Text | Cell], tuple[str, str, str] | None]]:
    """Each line's words after the column's name, its cells, and the key of its difference from the baseline."""
    counted = [row for key, row in overall.items() if key[:2] == _key(column, "count")[:2]]
    for row in counted:
        key, label = (
            _key(column, "count", row.level),
            "others, pooled" if row.level == OTHER_LEVELS else row.level or "",
        )
        yield (
            f": {label}",
            [_count(side.get(key)) for side in sides],
            _key(column, "standardised_difference", row.level),
        )
    if not counted and (mean := overall.get(_key(column, "mean"))):
        sd = overall.get(_key(column, "sd"))
        decimals = _decimals(sd.value if sd and sd.value else mean.value)
        for label, template, names in (
            (", mean (SD)", "{} ({})", ("mean", "sd")),
            (", median (quartiles)", "{} ({} to {})", ("median", "q1", "q3")),
        ):
            found = [[side.get(_key(column, name)) for name in names] for side in sides]
            cells: list[Text | Cell] = [_numbers(template, rows, decimals) for rows in found]
            yield label, cells, _key(column, "standardised_difference") if "mean" in names else None
    elif not counted:
        yield " has too few values to show", [""] * len(sides), None
    missing = [side.get(_key(column, "missing")) for side in sides]
    if any(row and row.value for row in missing):
        yield ", missing", list(map(_count, missing)), None


def _decimals(spread: float) -> int:
    """Enough for three digits of the SD, or two if it is from 1 to 10."""
    power = floor(log10(abs(spread))) if spread else 0
    return max(0, min(2 - power, 1) if power >= 0 else 1 - power)


def _numbers(template: str, rows: Sequence[Characteristic | None], decimals: int) -> str:
    if rows[0] is None:
        return numbers.DASH
    shown = (
        f"{round(row.value, decimals) + 0.0:,.{decimals}f}".replace("-", "−") if row else numbers.DASH for row in rows
    )
    return template.format(*shown)


def _count(row: Characteristic | None) -> str:
    return f"{numbers.count(row.value)} ({numbers.percent(row.share)})" if row else numbers.DASH


def _difference(row: Characteristic | None) -> Text:
    if row is None:
        return ""
    if abs(row.value) < _NOTABLE <= abs(round(row.value, 2)):  # rounding must not make it look notable
        return numbers.value(row.value, "observed_expected", (-_NOTABLE, _NOTABLE), difference=True)
    shown = f"{round(row.value, 2) + 0.0:+.2f}".replace("-", "−").replace("+0.00", "0.00")
    return strong(shown) if abs(row.value) >= _NOTABLE else shown


def _caption(evidence: Evidence, sides: dict[str, Figures], with_differences: bool) -> str:
    fewest = evidence.spec.min_group_size
    if with_differences:
        return (
            "A standardised difference is the change in a mean or a share, over the root mean square of the two "
            f"standard deviations. Those of {_NOTABLE} or more are in bold. A dash is a figure that one side lacks."
        )
    first, *others = sides.values()
    is_withheld = any(key not in side for side in others for key in first if key[1] in ("mean", "count"))
    said = [
        "A level’s percentage is of those with a value." * any(key[1] == "count" for key in first),
        "Counts are of cases; percentages and other figures are weighted." * evidence.weighted,
        f"Levels with fewer than {fewest} people are pooled." * any(key[2] == OTHER_LEVELS for key in first),
        f"A dash withholds a figure of fewer than {fewest} people, or one that would give it away." * is_withheld,
    ]
    return " ".join(filter(None, said))
