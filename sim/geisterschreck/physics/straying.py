"""How far a piece ended from where it was described, for warnings."""

import math

import numpy as np

from geisterschreck.hall import Piece
from geisterschreck.messages import Message

_STAYS_MM = 1.0
_SLIGHT_TIP = math.radians(10)


def strayed(key: str, described: Piece, ended: Piece, **values: object) -> Message:
    """Make a warning that has the `piece`, the `mm` that its centre moved, and the `degrees` that it turned."""
    cosine = min(abs(float(np.dot(described.pose.quaternion, ended.pose.quaternion))), 1)
    mm, degrees = math.dist(described.pose.centre, ended.pose.centre), math.degrees(2 * math.acos(cosine))
    return Message(key, piece=ended.name, mm=mm, degrees=degrees, **values)


def fell_or_slid(described: Piece, ended: Piece, *, may_tip: bool = False) -> Message | None:
    """Give a warning if any point of the piece ended more than a millimetre from where it was described.

    With `may_tip`, it may also tip by a few degrees, to find its rest on a face or a support that is not level.
    """
    if np.linalg.norm(ended.hull - described.hull, axis=1).max() <= _STAYS_MM:
        return None
    tipped = math.acos(min(float(described.pose.rotation[2] @ ended.pose.rotation[2]), 1))
    by_tipping, way = tipped * ended.shape.radius, np.subtract(ended.pose.centre, described.pose.centre)
    if may_tip and tipped < _SLIGHT_TIP and np.linalg.norm(way) <= _STAYS_MM + by_tipping:
        return None
    return strayed("piece-fell" if max(by_tipping, -way[2]) > _STAYS_MM else "piece-slid", described, ended)
