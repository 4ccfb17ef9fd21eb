"""Plain, immutable data: the board, shapes, poses, pieces and the hall. Millimetres and degrees."""

from geisterschreck.hall.board import Board, Door
from geisterschreck.hall.edition import Card, Edition, Friction
from geisterschreck.hall.hall import Hall
from geisterschreck.hall.piece import Piece
from geisterschreck.hall.pose import Array, Flags, Point, Pose
from geisterschreck.hall.shape import Shape

__all__ = ["Array", "Board", "Card", "Door", "Edition", "Flags", "Friction", "Hall", "Piece", "Point", "Pose", "Shape"]
