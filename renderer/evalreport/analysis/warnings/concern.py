"""A warning, before it is put into words."""

from collections.abc import Callable, Iterator

from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.verdicts import Caution
from evalreport.value_class import value_class


@value_class
class Concern:
    title: str  # a few words, with no full stop: "Few events"
    message: Message  # its code is the warning's
    section: str  # of the validation report
    metrics: tuple[str, ...] = ()  # the figures it should stand beside; none for the section as a whole
    model: str | None = None

    @property
    def caution(self) -> Caution:
        return Caution(
            code=self.message.code,
            parameters=self.message.stored_parameters or None,
            title=self.title,
            message=str(self.message),
            section=self.section,
            metrics=self.metrics,
            model=self.model,
        )


Concerns = Callable[[Results], Iterator[Concern]]
