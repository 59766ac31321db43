"""Against another test, nothing is drawn that takes its result for the truth."""

from collections.abc import Iterator
from dataclasses import replace

from evalreport.analysis.curves import histogram_of, stops_of
from evalreport.analysis.kinds.kind import Kind
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.results.curves import Curves, Sweep, Usefulness


def variant(kind: Kind) -> Kind:
    def frequencies_alone(sample: Sample, setting: Setting, sweep: Sweep | None) -> Usefulness:
        return Usefulness(frequencies=kind.usefulness(sample, setting, sweep).frequencies)

    return replace(kind, curves=_histograms, usefulness=frequencies_alone)


def _histograms(sample: Sample, setting: Setting) -> Iterator[Curves]:
    for index, model in enumerate(setting.spec.models):
        if model.gives_scores and len(sample.ranking(index).distinct):
            yield Curves(model=model.name, histogram=histogram_of(stops_of(sample, setting, index), model))
