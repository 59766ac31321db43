"""Whether a column only restates the model's output, as a risk grade does.

Within such a group sensitivity is 0 or 1 and AUROC is near a half, whatever the model is worth.
"""

import numpy as np

from evalreport import settings
from evalreport.analysis.figures import MAIN
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.data.cases import POSITIVE, Grouping
from evalreport.spec.names import MISSING_GROUP
from evalreport.stats.design import sums
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats

_CLEAR = 3  # standard errors


class Outputs:
    """The answered cases, each at its place from 0 to 1 in the order of the main model's output."""

    def __init__(self, sample: Sample, setting: Setting) -> None:
        self._rows = sample.answered_rows(MAIN)
        if setting.spec.model.gives_scores:
            ranking = sample.ranking(MAIN)
        else:
            calls, positive = setting.calls(sample, MAIN)[self._rows], sample.truth[self._rows] == POSITIVE
            ranking = Ranking(calls.astype(float), positive, sample.design.take(self._rows))
        above = ranking.tp + ranking.fp
        places = above[:-1] + above[1:]
        places /= -2 * above[-1]
        places += 1
        self._places = ranking.per_row(places)
        self._positive, self._design = ranking.positive, ranking.design

    def are_restated_by(self, grouping: Grouping) -> bool:
        codes, size = grouping.codes[self._rows], len(grouping.labels)
        masses = self._design.masses(codes, size)
        groups = (masses > 0) & (np.array(grouping.labels) != MISSING_GROUP)
        if groups.sum() < 2:
            return False
        shares = masses[groups] / masses[groups].sum()

        def means(values: Floats) -> Floats:
            found: Floats = sums(codes, self._design.weigh(values), size)[groups] / masses[groups]
            return found

        places = means(self._places)
        offsets = places - shares @ places
        between, within = shares @ offsets**2, shares @ (means(self._places**2) - places**2)
        # The spread of the groups' places, against what it would be if they did not overlap at all.
        apart = min((1 - (shares**3).sum()) / 12, between + within)
        if between <= settings.setting("groups")["restating_order"] * apart + 1e-12:
            return False
        # A site whose scores are on the wrong scale lies apart too. But there the outcomes do not follow.
        rates = means(self._positive.astype(float))
        trend_within = shares @ (means(self._places * self._positive) - places * rates)
        error = np.sqrt(max(within, 1e-12) * (shares @ (rates * (1 - rates))) / self._design.cases())
        follows = shares @ (offsets * rates) * within >= trend_within * between / 2
        return bool(trend_within <= _CLEAR * error or follows)
