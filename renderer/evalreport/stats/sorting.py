"""The order of scores, from the highest down."""

import numpy as np

from evalreport.stats.design import Codes
from evalreport.stats.table import Floats

_ALL_BUT_THE_SIGN = 2**63 - 1


def falling_order(scores: Floats) -> Codes:
    """As `argsort(-scores, kind="stable")`, for scores that hold no NaN.

    NumPy sorts numbers several times faster than it finds their order. So each score becomes an integer that sorts
    as it does, and gives up its last bits to its row's number. Those that then look alike are put right afterwards.
    """
    bits, row_bits = scores.astype(np.float64, copy=False).view(np.int64), len(scores).bit_length()
    keys = bits >> 63
    keys &= _ALL_BUT_THE_SIGN  # negative doubles count backwards
    keys ^= bits
    np.invert(keys, out=keys)
    keys &= -1 << row_bits
    order = np.arange(len(scores), dtype=np.int64)
    keys |= order
    keys.sort()
    np.bitwise_and(keys, ~(-1 << row_bits), out=order)
    keys >>= row_bits
    alike = np.zeros(len(scores) + 1, dtype=bool)
    np.equal(keys[:-1], keys[1:], out=alike[1:-1])
    unsettled = np.flatnonzero(alike[:-1] | alike[1:])
    rows = order[unsettled]
    order[unsettled] = rows[np.argsort(-scores[rows], kind="stable")]
    return order
