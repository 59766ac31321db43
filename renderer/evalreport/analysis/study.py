"""One evaluation under way: what each part of the results is computed from."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Any

from evalreport.analysis.groups.divided import Divided, divide
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.stability import with_any_truth
from evalreport.data.cases import Cases
from evalreport.results.models import Given
from evalreport.spec.model import Spec
from evalreport.value_class import value_class


@value_class
class Study:
    cases: Cases  # in the order of the sample
    sample: Sample
    setting: Setting
    given: Given
    as_of: date

    @property
    def spec(self) -> Spec:
        return self.setting.spec

    @cached_property
    def divided(self) -> Divided:
        return divide(self.cases, self.sample, self.setting, self.given.baseline)

    def sample_of(self, group: dict[str, str] | None) -> Sample:
        """Of a printed group, or of all the cases."""
        sample = self.divided.sample_of(group) if group else self.sample
        assert sample
        return sample

    @cached_property
    def watched(self) -> Sample:
        """The `last` days up to the as-of date, whether or not their outcomes are known."""
        last = self.spec.data.last
        since = date.fromordinal(max(1, self.as_of.toordinal() - last + 1)) if last else None
        return with_any_truth(self.spec, self.cases, self.sample, since=since)


# Some fields of the Results. Its `estimates` follow those of the parts before it.
Part = Callable[[Study], dict[str, Any]]
