"""Marking the hall's corners on a photo."""

from collections.abc import Callable, Iterator

from PIL import Image

from geisterschreck.errors import InputError
from geisterschreck.hall import Hall
from geisterschreck.web.panel.widgets import Widget, button
from geisterschreck.web.photo import CORNERS, goes_round, straightened
from geisterschreck.web.screens.screen import Screen
from geisterschreck.web.session import Session
from geisterschreck.web.viewer.content import Picture, Place, ViewerContent


class PhotoScreen(Screen):
    def __init__(self, session: Session, photo: Image.Image, hall: Hall, end: Callable[[Picture | None], None]) -> None:
        super().__init__(session)
        self._photo, self._hall, self._end = Picture(photo), hall, end
        self._corners: dict[str, Place] = {}

    @property
    def _next_corner(self) -> str | None:
        return next((corner for corner in CORNERS if corner not in self._corners), None)

    @property
    def prompt(self) -> str:
        corner = self._next_corner
        return self.say("mark-corner", corner=self.say(corner)) if corner else self.say("adjust-corners")

    def content(self) -> ViewerContent:
        corners = tuple((self.say(corner), at) for corner, at in self._corners.items())
        return ViewerContent(hall=self._hall, photo=self._photo, corners=corners)

    def widgets(self) -> Iterator[Widget]:
        if self._next_corner is None:
            yield button("lay-photo", self.say("lay-photo"), self._lay, primary=True)
        yield button("mark-again", self.say("mark-again"), self._corners.clear)
        yield button("cancel", self.say("cancel"), lambda: self._end(None))

    def pick_place(self, at: Place) -> None:
        if (corner := self._next_corner) is not None:
            self._corners[corner] = at

    def drop(self, name: str, at: Place) -> None:
        self._corners |= {corner: at for corner in self._corners if self.say(corner) == name}

    def _lay(self) -> None:
        corners = list(self._corners.values())
        if not goes_round(corners):
            raise InputError(self.say("corners-cross"))
        self._end(Picture(straightened(self._photo.image, self._hall.board, corners)))
