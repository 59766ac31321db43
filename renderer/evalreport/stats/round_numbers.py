"""Round numbers across a range: for thresholds, bins and a plot's axes."""

from math import ceil, floor, log10

import numpy as np

from evalreport.stats.table import Floats


def round_steps(low: float, high: float, most: int, *, whole: bool = False) -> Floats:
    """Equal steps of 1, 2 or 5 times a power of ten, from at or below `low` to at or above `high`."""
    least = max(high / most - low / most, 1.0 if whole else 0.0) or max(abs(high), 1.0) / most
    least = max(least, abs(high) * 1e-12, 1e-300)
    power = floor(log10(least))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least * (1 - 1e-9))
    step = digit * 10.0**power
    multiples = range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)
    steps: Floats = np.array([float(f"{multiple * digit}e{power}") for multiple in multiples])
    return steps[np.isfinite(steps)]
