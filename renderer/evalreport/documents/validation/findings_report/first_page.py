"""The first page: a row for each finding, and nothing pooled."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from evalreport.documents import numbers
from evalreport.documents.findings import in_all, worst_of
from evalreport.documents.judgements import primary
from evalreport.documents.subject import Subject, subject_of
from evalreport.documents.tree import (
    BREAK,
    Block,
    Column,
    Document,
    Heading,
    Link,
    Paragraph,
    Row,
    Section,
    Span,
    Table,
    Text,
    Verdict,
    joined,
    small,
    strong,
)
from evalreport.documents.tree.measure import first_page_type
from evalreport.documents.validation.data import claims
from evalreport.documents.validation.evidence import Evidence, defined, letter_of
from evalreport.documents.validation.findings_report.part import anchor
from evalreport.documents.validation.notices import every_notice, titles_only
from evalreport.documents.validation.readers import KAPPA
from evalreport.documents.words import spelt
from evalreport.results.estimates import Estimate
from evalreport.wording import listed, plural, shortened

Each = Mapping[str, Evidence]

# The first three that a finding has lead its row.
_LEADING = ("sensitivity", "specificity", "ppa", "npa", "auroc", "observed_expected", "calibration_slope")
_USUALLY_ACROSS, _MOST_ACROSS = 3, 5
_MOST_NAMED, _MOST_CRITERIA, _MOST_WARNINGS, _LONGEST_NAME = 4, 6, 8, 60
_MOST_ROOMY_ROWS, _SHORT_NAME = 10, 18  # with more rows, all with short names, a row is one line
_SMALLEST_TYPE = 0.85
# The most rows, and whether the comparisons and the shared warnings are given: the first that fits is taken.
_ABRIDGEMENTS = ((30, True, True), (30, False, True), *((most, False, False) for most in (30, 20, 14, 10, 6)))
_OUTCOMES = {
    "not_met": "A criterion is not met for {}.",
    "inconclusive": "A criterion is inconclusive for {}.",
    "met": "Every criterion is met for {}.",
}


def letter_warnings(whole: Evidence, each: Each) -> None:
    """One alphabet for the report. `whole` takes the warnings that every finding has, word for word."""
    shared = in_all(evidence.results.warnings for evidence in each.values())
    whole.cautions = [(letter_of(index), caution) for index, caution in enumerate(shared)]
    used = len(shared)
    for evidence in each.values():
        own = [caution for caution in evidence.results.warnings if caution not in shared]
        evidence.cautions = [*whole.cautions, *((letter_of(at), caution) for at, caution in enumerate(own, used))]
        used += len(own)


def heading(whole: Evidence, each: Each, blocks: Sequence[Block] = ()) -> Document:
    words, sizes = whole.words, {evidence.words.sample for evidence in each.values()}
    fullest = max(each.values(), key=lambda evidence: evidence.results.rows.analysed)
    model = f"{shortened(words.model, 120)}, tested" if whole.spec.title else "Tested"
    sample = f"{'up to ' if len(sizes) > 1 else ''}{fullest.words.sample}"
    period = f", {fullest.words.period}" if fullest.words.period else ""
    name = shortened(whole.results.provenance.data_name, 80)
    standfirst = f"{model} for {_counted(len(each))} on {sample} from {name}{period}{whole.kind.scope(fullest)}."
    return Document("Validation report", words.title, standfirst, words.date, [Section("summary", "", blocks)])


def sections(whole: Evidence, each: Each) -> list[Section]:
    """The first page, and a section for whatever it has no room for."""
    comparisons = [*_comparisons(whole, each)]
    for most, compares, warns in _ABRIDGEMENTS:
        shown = worst_of({name: evidence.results for name, evidence in each.items()}, most)
        blocks = [_lead(each), _table(each, shown), _note(whole, each, len(shown))]
        blocks += [*(comparisons if compares else []), *_warnings(whole, each, whole_text=warns)]
        if first_page_type(heading(whole, each, blocks), whole.paper) >= _SMALLEST_TYPE:
            break
    rest = [_table(each, list(each), "Every finding")] if len(shown) < len(each) else []
    made = [
        Section("summary", "", blocks),
        Section("findings", "The findings side by side", [*rest, *([] if compares else comparisons)]),
        Section("warnings", "Warnings about every finding", [] if warns else every_notice(whole)),
    ]
    return [section for section in made if section.blocks]


def _counted(findings: int) -> str:
    return f"{spelt(findings)} {plural('finding', findings)}"


def _named(names: Sequence[str], each: Each) -> str:
    if len(names) == len(each) > 1:
        return "every finding"
    if len(names) > _MOST_NAMED:
        return f"{spelt(len(names))} of the {_counted(len(each))}"
    return listed(shortened(name, _LONGEST_NAME) for name in names)


def _lead(each: Each) -> Block:
    by_verdict = {
        one: [name for name in each if each[name].results.criteria_verdict == one] for one in (*_OUTCOMES, None)
    }
    said = [
        _OUTCOMES[verdict].format(_named(names, each)) for verdict, names in by_verdict.items() if verdict and names
    ]
    if not said:
        return Paragraph("Each finding has its own figures. No figure is pooled across them.", "lead")
    unjudged = by_verdict[None] and f"No criterion decides for {_named(by_verdict[None], each)}."
    has_lesser = any(row.secondary for evidence in each.values() for row in evidence.results.acceptance)
    rest = [*said[1:], unjudged, has_lesser and "That does not count secondary criteria."]
    return Paragraph(joined(" ", [strong(said[0]), *(one for one in rest if isinstance(one, str))]), "lead")


def _subjects(each: Each) -> list[Subject]:
    """The usual three, the readers' kappa, and then any that the spec chose or judges."""
    present = {subject for evidence in each.values() for subject in evidence.scope()}
    usual = [subject for subject in map(Subject, _LEADING) if subject in present][:_USUALLY_ACROSS]
    chosen = [subject for own in each.values() if not own.has_default_metrics for subject in own.chosen(present)]
    judged = [subject_of(row) for evidence in each.values() for row in evidence.results.acceptance]
    wanted = dict.fromkeys([*usual, KAPPA, *chosen, *judged])
    return [subject for subject in wanted if subject in present][:_MOST_ACROSS]


def _link(each: Each, name: str, text: Text = "") -> Link:
    return Link(text or shortened(name, _LONGEST_NAME), anchor(list(each).index(name)))


def _table(each: Each, names: Sequence[str], title: str = "") -> Table:
    subjects, judged = _subjects(each), any(evidence.results.criteria_verdict for evidence in each.values())
    stacked = len(subjects) > _USUALLY_ACROSS or len(names) <= _MOST_ROOMY_ROWS or max(map(len, names)) > _SHORT_NAME
    columns = [
        Column("Finding"),
        Column("Positives", 10, "number"),
        *(Column(defined(subject), min(58 / len(subjects), 15 if stacked else 19.5)) for subject in subjects),
        *([Column(Link("Verdict", "term-verdict"), 13.5, "verdicts")] if judged else []),
    ]

    def row(name: str) -> Row:
        evidence = each[name]
        verdict, analysed = evidence.results.criteria_verdict, evidence.results.rows.analysed
        events = evidence.kind.events(evidence)
        return Row(
            [
                _link(each, name),
                numbers.count(analysed) if events is None else numbers.fraction(events, analysed),
                *(_figure(evidence, evidence.scope().get(subject), stacked=stacked) for subject in subjects),
                *([_link(each, name, Verdict(verdict)) if verdict else Span("None", "muted")] if judged else []),
            ]
        )

    return Table(title, columns, [*map(row, names)], role="findings", wide=True)


def _figure(evidence: Evidence, estimate: Estimate | None, *, stacked: bool = False) -> Text:
    """Why one does not exist is left to the finding's part."""
    if estimate is None:
        return ""
    shown = evidence.shown(estimate)
    if stacked:
        return joined(
            BREAK, [[strong(shown.value), evidence.marks(estimate)], shown.interval and small(shown.interval)]
        )
    return [shown, evidence.marks(estimate)]


def _note(whole: Evidence, each: Each, shown: int) -> Block:
    every = Link(f"“The findings side by side” gives all {len(each)}.", "findings")
    which = (
        f"the {spelt(shown)} with the worst verdicts" if whole.results.criteria_verdict else f"the first {spelt(shown)}"
    )
    weighted = any(evidence.counts_are_sums for evidence in each.values())
    unanswered = [name for name, evidence in each.items() if evidence.model.indeterminate]
    notes: list[Text | None] = [
        [f"These are {which}. ", every] if shown < len(each) else None,
        *_criteria(each),
        whole.ranges,
        "Each finding is judged by itself: nothing is pooled, and no interval is widened for their number.",
        "The figures are weighted, but the counts of positives are as seen." if weighted else None,
        f"The figures leave out cases with no answer, for {_named(unanswered, each)}." if unanswered else None,
        None if whole.results.has_losses else whole.kind.terms.caveat,  # which would call those counts weighted
        *(claims(whole) if whole.results.acceptance else ()),
    ]
    return Paragraph(joined(" ", notes), "note")


def _criteria(each: Each) -> Iterator[str]:
    def worded(evidence: Evidence) -> list[str]:
        return [
            evidence.words.criterion(first)
            + evidence.words.in_each(first)
            + (", on the estimate alone" if first.judge == "estimate" else "")
            for first, *_ in primary(evidence.results)
        ]

    first, *others = map(worded, each.values())
    if any(other != first for other in others):
        yield "The criteria differ between findings, and each one’s part gives its own."
    elif len(first) > _MOST_CRITERIA:
        yield f"Each finding has {spelt(len(first))} criteria, which its part gives."
    elif first:
        yield f"For each finding, the {'criterion is' if len(first) == 1 else 'criteria are'}: {'; '.join(first)}."


def _comparisons(whole: Evidence, each: Each) -> Iterator[Block]:
    """For each comparator, the figure that a criterion compares, or else the first that the spec asks for."""
    for position, comparator in enumerate(whole.spec.comparators, start=1):
        theirs = {name: evidence.results.models[position].name for name, evidence in each.items()}
        wanted = [
            *(subject_of(row) for name in each for row in each[name].results.acceptance if row.versus == theirs[name]),
            *(subject for name, own in each.items() for subject in own.chosen(own.scope(versus=theirs[name]))),
        ]
        if not wanted:
            continue
        subject, other = wanted[0], shortened(whole.words.of_every_finding(comparator.name), _LONGEST_NAME)
        rows = [
            Row([_link(each, name), *(_figure(own, scope.get(subject)) for scope in _pair(own, theirs[name]))])
            for name, own in each.items()
        ]
        columns = [Column("Finding"), Column("The model", 24), Column(other, 24), Column("Paired difference", 28)]
        yield Heading(f"{subject.label}, against {other}")
        yield Table("", columns, rows, role="findings", wide=True)


def _pair(evidence: Evidence, comparator: str) -> list[Mapping[Subject, Estimate]]:
    return [evidence.scope(), evidence.scope(comparator), evidence.scope(versus=comparator)]


def _warnings(whole: Evidence, each: Each, *, whole_text: bool) -> list[Block]:
    """Those of every finding in full, and the others by their titles."""
    by_title: dict[str, dict[str, str]] = defaultdict(dict)
    for name, evidence in each.items():
        for letter, caution in evidence.cautions[len(whole.cautions) :]:
            by_title[caution.title].setdefault(name, letter)
    lines: list[Text] = [
        [strong(f"{shortened(title, _LONGEST_NAME)}:"), " ", _with_letters(letters, each), "."]
        for title, letters in list(by_title.items())[:_MOST_WARNINGS]
    ]
    blocks: list[Block] = []
    if whole.cautions:
        blocks += every_notice(whole) if whole_text else [titles_only(whole)]
    if lines:
        more = f", with {spelt(left)} more" if (left := len(by_title) - len(lines)) else ""
        blocks.append(Paragraph(joined(" ", [*lines, f"Each finding’s part gives its own in full{more}."])))
    return [Heading("Warnings"), *blocks] if blocks else []


def _with_letters(letters: Mapping[str, str], each: Each) -> Text:
    if len(letters) > _MOST_NAMED or len(letters) == len(each):
        return _named(list(letters), each)
    return joined(", ", (Link(shortened(name, _LONGEST_NAME), f"warning-{at}") for name, at in letters.items()))
