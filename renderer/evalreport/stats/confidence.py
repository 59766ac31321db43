"""The settings of every interval."""

from functools import cached_property
from statistics import NormalDist
from typing import Literal

from evalreport.value_class import value_class

GUARDED = "_guarded"
_MUCH_FREEDOM = 1000  # from here the series for t is right to nine digits


@value_class
class Confidence:
    level: float = 0.95
    proportion: Literal["wilson", "exact"] = "wilson"
    auroc: Literal["default", "delong"] = "default"
    small_sample: bool = True  # whether this tool's own allowances apply
    seed: int = 1

    @property
    def tail(self) -> float:
        return (1 - self.level) / 2

    @cached_property
    def z(self) -> float:
        return NormalDist().inv_cdf(1 - self.tail)

    def t(self, freedom: float) -> float:
        if freedom >= _MUCH_FREEDOM:
            # The Cornish–Fisher series (Abramowitz and Stegun 26.7.5), which spares a large study SciPy's import.
            z = self.z
            terms = (
                (z**3 + z) / 4,
                (5 * z**5 + 16 * z**3 + 3 * z) / 96,
                (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            )
            return z + sum(term / freedom**power for power, term in enumerate(terms, start=1))
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 1 - self.tail))

    def named(self, method: str, simple: bool) -> str:
        """Under weights or clusters, a method with this tool's guards does not go by the textbook's name."""
        return method + GUARDED if self.small_sample and not simple else method
