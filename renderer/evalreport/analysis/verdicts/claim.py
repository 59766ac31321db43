"""A criterion whose figure is within its bounds, with all that a doubt may ask about it."""

from collections.abc import Callable, Sequence

from evalreport.analysis.figures import MAIN
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.study import Study
from evalreport.analysis.verdicts.putting_back import PutBack
from evalreport.data.cases import Cases
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.verdicts import Judgement
from evalreport.settings import setting
from evalreport.spec.model import Criterion
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS
from evalreport.value_class import value_class


@value_class
class Claim:
    criterion: Criterion
    judgement: Judgement
    samples: Sequence[Sample]  # what its figure rests on: all the cases or a group's, then any it is compared with
    study: Study
    results: Results  # with its warnings, and with the verdicts as they stand before any doubt
    put_back: PutBack  # of all the cases

    @property
    def cases(self) -> Cases:
        return self.study.cases

    @property
    def setting(self) -> Setting:
        return self.study.setting

    @property
    def metric(self) -> Metric:
        return METRICS[self.criterion.metric]

    @property
    def models(self) -> list[int]:
        """The main model, and any comparator that it is judged against."""
        comparators = enumerate(self.setting.spec.comparators, start=MAIN + 1)
        return [MAIN, *(index for index, model in comparators if model.name == self.criterion.versus)]

    @property
    def is_at_random(self) -> bool:
        """Whether the spec states that what is missing is like the rest."""
        return self.setting.spec.data.missing == "at_random"

    def if_many_missing(self, doubt: Message, share: float, **more: str) -> Message | None:
        is_many = share > setting("warnings")["most_missing"]
        return doubt.given(share=share, **more) if is_many and not self.is_at_random else None


Doubt = Callable[[Claim], Message | None]  # why the data does not show the claim after all, and what to do
