"""Whether forces that only push can add up to a load. scipy's `nnls` tells too, but takes a second to import."""

import numpy as np

from geisterschreck.hall import Array

_NEAR_ENOUGH, _NO_GAIN = 1e-6, 1e-13


def is_in_cone(columns: Array, target: Array) -> bool:
    """Whether the columns add up to the target with no negative factor. This is Lawson and Hanson's method."""
    factors = np.zeros(columns.shape[1])
    for _ in range(3 * len(factors)):
        missing = target - columns @ factors
        if missing @ missing < _NEAR_ENOUGH**2:
            return True
        gains = np.where(factors > 0, 0, missing @ columns)
        if gains.max() <= _NO_GAIN:
            break
        used = np.append(np.flatnonzero(factors), gains.argmax())
        while (best := np.linalg.lstsq(columns[:, used], target)[0]).min(initial=0) < 0:
            # Go toward the best fit until the first factor is zero, and fit again without that column.
            now = factors[used]
            shares = np.divide(now, now - best, out=np.full_like(now, np.inf), where=best < 0)
            factors[used] = np.maximum(now + shares.min() * (best - now), 0)
            factors[used[shares.argmin()]] = 0
            used = np.delete(used, shares.argmin())
        factors[used] = best
    return False
