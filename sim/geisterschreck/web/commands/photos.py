"""Commands for copying a real table from photos."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from geisterschreck.errors import InputError
from geisterschreck.filesystem import read_bytes
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import BY_HAND_MM, MOST_PHOTOS, TablePhoto
from geisterschreck.hall import Hall, Piece
from geisterschreck.hall.pose import UP
from geisterschreck.messages import Message
from geisterschreck.scene.backdrop import camera_of, picture_of
from geisterschreck.web.commands.registry import command
from geisterschreck.web.commands.sandbox import sandbox_of, sandbox_to_change
from geisterschreck.web.kept.formats import KeptTap
from geisterschreck.web.sandbox import photos
from geisterschreck.web.sandbox.sandbox import OpenHall
from geisterschreck.web.views.assets import JsonObject
from geisterschreck.web.views.photos import backdrop_json
from geisterschreck.web.visitor import Visitor
from geisterschreck.web.workers import Job

Share = Annotated[float, Field(ge=-1, le=2)]
Corners = Annotated[list[tuple[Share, Share]], Field(min_length=4, max_length=4)]
Pixels = Annotated[float, Field(ge=-5000, le=5000)]


@command
def confirm_corners(visitor: Visitor, corners: Corners, corners_only: bool = False) -> None:
    """A further photo joins the open hall. A first one begins a new hall."""
    sandbox, unmarked = sandbox_to_change(visitor), visitor.kept.unmarked_photo
    if unmarked is None or (unmarked.is_further and len(sandbox.scenario.photos) >= MOST_PHOTOS):
        raise InputError(Message("not-possible-now"))
    empty = Hall(visitor.hosting.start.edition or sandbox.hall.edition)
    new = Scenario(empty, title=Message("copied-table"), rules=sandbox.scenario.rules, tolerance_mm=BY_HAND_MM)
    target = sandbox.present if unmarked.is_further else OpenHall("", new)

    def add(fitted: photos.Fitted) -> None:
        drop_unmarked_photo(visitor)
        if unmarked.is_further:
            _show(visitor, target, {}, fitted)
        else:
            visitor.open(replace(new, photos=fitted.photos))

    name = visitor.say("photo-name", number=len(target.scenario.photos) + 1)
    jpeg = read_bytes(visitor.hosting.folder.photo(visitor.id, unmarked.id))
    job = partial(photos.with_photo, target, photos.Marked(name, jpeg, unmarked.focal_mm, corners, corners_only))
    visitor.begin(Message("photo-fitting" if target.scenario.hall.pieces else "finding-the-camera"), job, add)


@command
def drop_unmarked_photo(visitor: Visitor) -> None:
    visitor.cancel()
    if visitor.kept.unmarked_photo is not None:
        visitor.hosting.folder.photo(visitor.id, visitor.kept.unmarked_photo.id).unlink(missing_ok=True)
    visitor.kept.unmarked_photo = None


@command
def drop_photo(visitor: Visitor, photo: int) -> None:
    """The pieces stay where they are. Taps in the photo go with it."""
    sandbox, dropped = sandbox_to_change(visitor), _photo(visitor, photo)
    taps = {name: tap for name, tap in sandbox.present.taps.items() if tap.photo != photo}
    taps = {name: KeptTap(photo=tap.photo - (tap.photo > photo), at=tap.at) for name, tap in taps.items()}
    rest = enumerate((each for each in sandbox.scenario.photos if each is not dropped), start=1)
    sandbox.change(photos=tuple(replace(each, name=visitor.say("photo-name", number=number)) for number, each in rest))
    sandbox.present = replace(sandbox.present, taps=taps)


@command
def turn_photo(visitor: Visitor, photo: int) -> None:
    sandbox, old = sandbox_to_change(visitor), _photo(visitor, photo)
    new = old.with_a1_moved(1, sandbox.hall.board)
    sandbox.change(photos=tuple(new if each is old else each for each in sandbox.scenario.photos))


@command
def backdrop(visitor: Visitor, photo: int) -> JsonObject:
    _photo(visitor, photo)
    return backdrop_json(visitor.sandbox.scenario, photo, visitor.say)


@command
def tap(visitor: Visitor, piece: str, photo: int, at: tuple[Pixels, Pixels]) -> None:
    """In an empty hall, taps are collected until all are fitted together. Later, each is fitted at once."""
    sandbox, kept = sandbox_to_change(visitor), KeptTap(photo=photo, at=at)
    width, height = picture_of(_photo(visitor, photo)).size
    if not (0 <= at[0] < width and 0 <= at[1] < height):
        raise InputError(Message("not-possible-now"))
    taps = sandbox.present.taps | {photos.piece_of(sandbox.hall, piece).name: kept}
    if sandbox.hall.pieces:
        _fit(visitor, partial(photos.one_fitted, sandbox.scenario, piece, kept), taps=taps)
    else:
        sandbox.open(replace(sandbox.present, taps=taps))


@command
def fit_photos(visitor: Visitor) -> None:
    _photo(visitor, 0)
    _fit(visitor, partial(photos.all_fitted, sandbox_to_change(visitor).present))


@command
def drag_outline(visitor: Visitor, piece: str, photo: int, by: tuple[Pixels, Pixels], snaps: bool = True) -> None:
    """The piece keeps its height while its outline follows the finger."""
    held, shown = sandbox_to_change(visitor).hall[piece], _photo(visitor, photo)
    camera = camera_of(shown, picture_of(shown).size)
    pixel = np.clip(camera.project(held.pose.centre)[0] + by, 0, (camera.width - 1, camera.height - 1))
    if camera.rays[2] @ (*pixel, 1) > -0.05:  # near the horizon
        raise InputError(Message("not-possible-now"))
    centre = camera.places(pixel, held.pose.centre[2])
    _put_down(visitor, held.shifted(*(centre - held.pose.centre)), photo, snaps=snaps, keeps_turn=False)


@command
def turn_outline(
    visitor: Visitor, piece: str, photo: int, degrees: Annotated[float, Field(ge=-360, le=360)], snaps: bool = True
) -> None:
    held = sandbox_to_change(visitor).hall[piece]
    _put_down(visitor, held.at(held.pose.rotated(UP, degrees)), photo, snaps=snaps, keeps_turn=True)


@command
def confirm_outline(visitor: Visitor, piece: str) -> None:
    """The user has looked, so the piece counts as placed by hand."""
    sandbox = sandbox_to_change(visitor)
    confirmed = replace(sandbox.hall[piece], in_doubt=False, tolerance_mm=None, tolerance_degrees=None)
    sandbox.change((), [piece], hall=sandbox.hall.with_pieces(confirmed))


@command
def leave_out(visitor: Visitor, piece: str) -> None:
    """Nothing falls, since the photos say where the others are."""
    sandbox = sandbox_to_change(visitor)
    sandbox.change(hall=sandbox.hall.without(piece))
    sandbox.present = replace(sandbox.present, **_forgetting(sandbox.present, piece))


@command
def remove_photo(visitor: Visitor) -> None:
    """Take away the picture on the floor of a hall from format 1."""
    sandbox = sandbox_to_change(visitor)
    sandbox.open(replace(sandbox.present, photo=None))


def _photo(visitor: Visitor, number: int) -> TablePhoto:
    if not 0 <= number < len(kept := sandbox_of(visitor).scenario.photos):
        raise InputError(Message("not-possible-now"))
    return kept[number]


def _forgetting(hall: OpenHall, piece: str) -> dict[str, Any]:
    """Once a piece has been moved, its old tap would lead a later fit back to where it was."""
    return {"taps": {name: at for name, at in hall.taps.items() if name != piece}, "checked": hall.checked - {piece}}


def _put_down(visitor: Visitor, rough: Piece, photo: int, *, snaps: bool, keeps_turn: bool) -> None:
    sandbox, changes = visitor.sandbox, _forgetting(visitor.sandbox.present, rough.name)
    _photo(visitor, photo)
    changes["checked"] |= {rough.name} if keeps_turn else set()
    _fit(visitor, partial(photos.put_down, sandbox.scenario, rough, photo, snaps, keeps_turn), **changes)


def _fit(visitor: Visitor, job: Job, **changes: Any) -> None:
    """The `changes` to the open hall are made together with the result, as one step to undo."""
    visitor.begin(Message("photo-fitting"), job, partial(_show, visitor, visitor.sandbox.present, changes))


def _show(visitor: Visitor, about: OpenHall, changes: dict[str, Any], fitted: photos.Fitted) -> None:
    if visitor.sandbox.present is not about:  # they have opened another hall meanwhile
        return
    visitor.sandbox.change(fitted.warnings, fitted.judged, hall=fitted.hall, photos=fitted.photos)
    visitor.sandbox.present = replace(visitor.sandbox.present, **changes)
