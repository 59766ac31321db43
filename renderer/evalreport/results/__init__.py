"""The results: every figure that a document shows, as aggregates."""

from datetime import date
from functools import cached_property
from typing import Literal, Self

from evalreport.results.bands import BandEstimate, Banding
from evalreport.results.characteristics import Characteristic, Profile
from evalreport.results.checks import Check
from evalreport.results.curves import Curves, Usefulness
from evalreport.results.data import DataSummary, Provenance, Rows
from evalreport.results.episodes import EpisodeSummary
from evalreport.results.estimates import Average, Estimate, Identity, group_key
from evalreport.results.follow_up import Followed
from evalreport.results.groups import Gap, Period, Subgroup
from evalreport.results.models import Given, ModelSummary, ScoreBins
from evalreport.results.protocol import Deviation
from evalreport.results.readers import Readers
from evalreport.results.record import Record
from evalreport.results.verdicts import WORST_FIRST, Caution, Judgement, Verdict
from evalreport.spec.model import Spec
from evalreport.stats.registry import METRICS_BY_ANY_NAME

FORMAT = 1
TABLES = (
    "estimates",
    "gaps",
    "bands",
    "acceptance",
    "checks",
    "characteristics",
    "warnings",
)  # those whose rows say which finding they are about


class Results(Record):
    format: Literal[1] = 1
    rows: Rows
    estimates: tuple[Estimate, ...]
    gaps: tuple[Gap, ...] = ()
    bands: tuple[BandEstimate, ...] = ()
    acceptance: tuple[Judgement, ...] = ()
    checks: tuple[Check, ...] = ()
    warnings: tuple[Caution, ...] = ()
    deviations: tuple[Deviation, ...] | None = None  # from the protocol, if there is one
    provenance: Provenance
    spec: Spec  # resolved, with secrets and absolute paths removed
    data: DataSummary
    models: tuple[ModelSummary, ...]  # as Spec.models
    characteristics: tuple[Characteristic, ...] = ()
    profile: Profile | None = None
    subgroups: tuple[Subgroup, ...] = ()
    banding: Banding | None = None
    periods: tuple[Period, ...] = ()
    episodes: EpisodeSummary | None = None
    curves: tuple[Curves, ...] = ()
    usefulness: Usefulness = Usefulness()
    follow_up: Followed | None = None
    score_bins: ScoreBins | None = None
    readers: Readers | None = None
    given: Given = Given()
    findings: dict[str, "Results"] | None = None  # each one's own results, but for its rows of the TABLES above

    def of_finding(self, name: str) -> "Results":
        """As that finding's own spec would give them."""
        tables = {
            table: tuple(
                row.model_copy(update={"finding": None}) for row in getattr(self, table) if row.finding == name
            )
            for table in TABLES
        }
        return (self.findings or {})[name].model_copy(update=tables)

    @property
    def evaluations(self) -> dict[str | None, "Results"]:
        """Each finding's results by its name; or, with no findings, these under None."""
        return {name: self.of_finding(name) for name in self.findings} if self.findings else {None: self}

    def find(
        self,
        metric: str,
        model: str | None = None,
        *,
        group: dict[str, str] | None = None,
        class_: str | None = None,
        average: Average | None = None,
        versus: str | None = None,
        prevalence: float | None = None,
        period: date | None = None,
        finding: str | None = None,
    ) -> Estimate | None:
        """The one estimate that is about just these things: by default the main model's, over all cases."""
        about = group, class_, average, versus, prevalence, period, finding
        return self._by_identity.get(self._identity(metric, model, *about))

    def find_gap(
        self, metric: str, group: dict[str, str], *, class_: str | None = None, average: Average | None = None
    ) -> Gap | None:
        """The main model's figure in a group, less that of the other cases or of the reference group."""
        return self._gaps_by_identity.get(self._identity(metric, None, group, class_, average))

    def _identity(
        self,
        metric: str,
        model: str | None,
        group: dict[str, str] | None,
        class_: str | None,
        average: Average | None,
        versus: str | None = None,
        prevalence: float | None = None,
        period: date | None = None,
        finding: str | None = None,
    ) -> Identity:
        if declared := METRICS_BY_ANY_NAME.get(metric.lower()):
            metric, average = declared.average_of or (declared.name, average)
        main = (self.findings or {}).get(finding or "", self).spec.model.name
        return finding, metric, model or main, group_key(group), class_, average, versus, prevalence, period

    def __copy__(self) -> Self:
        copy = super().__copy__()
        for index in ("_by_identity", "_gaps_by_identity"):  # the copy may be given other rows
            vars(copy).pop(index, None)
        return copy

    @cached_property
    def _by_identity(self) -> dict[Identity, Estimate]:
        return {row.identity: row for row in self.estimates}

    @cached_property
    def _gaps_by_identity(self) -> dict[Identity, Gap]:
        return {row.identity: row for row in self.gaps}

    @property
    def has_losses(self) -> bool:
        """Whether some cases were lost to follow-up, so that counts by outcome are estimates."""
        return bool(self.follow_up and self.follow_up.lost)

    @property
    def counts_are_sums(self) -> bool:
        """Of weights, so that no numerator or denominator is a number of cases."""
        return self.spec.data.weight is not None or self.has_losses

    @property
    def verdict(self) -> Verdict | None:
        """The worst verdict, or None without criteria or a failed check. Secondary criteria do not count."""
        if any(row.verdict == "not_met" for row in self.checks):
            return "not_met"
        return self.criteria_verdict

    @property
    def criteria_verdict(self) -> Verdict | None:
        """The same, whatever the checks found."""
        return min((row.verdict for row in self.acceptance if not row.secondary), key=WORST_FIRST.index, default=None)
