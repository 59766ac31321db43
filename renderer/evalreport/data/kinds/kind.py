"""What a kind of study decides about the reading of its data."""

from collections.abc import Callable
from typing import Any

from evalreport.data.cases import Codes
from evalreport.data.casting.cells import Mask
from evalreport.data.casting.classes import Classes, FoundLabels, read_class_labels
from evalreport.data.casting.labels import Labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.spec.model import Spec
from evalreport.value_class import value_class

Arrays = dict[str, Any]  # by field of Columns


@value_class
class Kind:
    classes: Callable[[Spec, FoundLabels], Classes]
    class_of: Callable[[Spec, str], str]  # the same for label keys of one class, before the classes are known
    answers: Callable[[Spec, NumberReader, str], Labels] = read_class_labels  # of the truth's column, or a reader's
    # From each row's class and plain columns: its truth, and any more fields of Columns. The mask is those analysed.
    outcomes: Callable[[Spec, FoundLabels, Codes, Arrays, Mask], tuple[Codes, Arrays]] = (
        lambda spec, found, truth, arrays, analysed: (truth, arrays)
    )
