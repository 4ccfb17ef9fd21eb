"""The whole way from plates and taps to a hall."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from geisterschreck.display import Drawable
from geisterschreck.errors import InputError
from geisterschreck.formats.scenario.scenario import Scenario
from geisterschreck.formats.table_photo import BY_HAND_MM, TablePhoto, furniture_left_out
from geisterschreck.hall import Hall, Piece, Pose
from geisterschreck.messages import Message
from geisterschreck.photo.agreement import check_taps
from geisterschreck.photo.camera.plate import Plate
from geisterschreck.photo.doubts import FittedPiece, assess, shows_nothing
from geisterschreck.photo.fitting import Fitter
from geisterschreck.photo.poses.cues import Cues
from geisterschreck.photo.poses.search import Taps
from geisterschreck.photo.proposals import Patch, Proposer
from geisterschreck.photo.tidying import tidied
from geisterschreck.progress import Progress, part_of

_LARGEST_PATCH_MM2 = 1200


@dataclass(frozen=True, repr=False)
class PhotoFit(Drawable):
    scenario: Scenario
    """It holds the hall, the photos and the warnings, and is what `save` takes."""
    pieces: Mapping[str, FittedPiece]

    @property
    def hall(self) -> Hall:
        return self.scenario.hall

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.scenario.warnings

    def to_json(self) -> dict[str, Any]:
        pieces = {
            name: {
                "centre": each.piece.pose.centre,
                "quaternion": each.piece.pose.quaternion,
                "tolerance_mm": each.piece.tolerance_mm,
                "tolerance_degrees": each.piece.tolerance_degrees,
                "sure": each.sure,
                "proposed": each.proposed,
            }
            for name, each in self.pieces.items()
        }
        return {"pieces": pieces, "warnings": self.warnings}

    def __repr__(self) -> str:
        return f"<PhotoFit: {sum(each.sure for each in self.pieces.values())} of {len(self.pieces)} pieces are sure>"


def fit_hall(
    photos: Sequence[TablePhoto],
    tapped: Mapping[Piece, Taps],
    start: Hall,
    progress: Progress,
    checked: Collection[str] = (),
) -> PhotoFit:
    """The taps are in pixels of the photos as they are kept.

    Of the pieces in `start`, those that the user has `checked` stay, and the others are looked for near where they are.
    """
    plates, edition, fixed = [Plate(photo) for photo in photos], start.edition, [start[name] for name in checked]
    _check_within(plates, tapped)
    tapped = {piece: taps for piece, taps in tapped.items() if piece.name not in checked}
    untapped = {piece.at(Pose()): _middles(piece, plates) for piece in start.without(*checked).pieces}
    check_taps(plates, tapped, edition.board)
    fitter = Fitter(Cues(plates, edition.board), fixed)
    fitter.fit(tapped, untapped, part_of(progress, 0.05, 0.7))
    unshown = [piece for piece in fitter.ranked if piece.is_ghost and shows_nothing(fitter.best(piece))]
    for ghost in unshown:
        del fitter.ranked[ghost]
    proposer = Proposer(fitter, [each for each in edition.ghosts if each not in unshown and each.name not in checked])
    proposer.propose(part_of(progress, 0.7, 0.9))
    fitter.review()
    fitted = []
    for piece, ranked in fitter.ranked.items():
        each = replace(assess(piece, ranked, plates), proposed=piece not in tapped)
        if piece in proposer.unclear:
            each = each.doubted(Message("photo-which-ghost", piece=piece.name), 6, in_doubt=True)
        fitted.append(each)
    pieces = {each.piece.name: each for each in [*map(FittedPiece, fixed), *tidied(edition, fitted, fixed)]}
    hall = Hall(edition, tuple(each.piece for each in pieces.values()))
    warnings = [doubt for name in hall for doubt in pieces[name].doubts]
    warnings += [Message("photo-ghost-not-shown", piece=ghost.name) for ghost in unshown]
    warnings += _what_is_left_out(hall, plates, proposer.unexplained())
    progress(1)
    return PhotoFit(
        Scenario(hall, tolerance_mm=BY_HAND_MM, photos=tuple(photos), warnings=tuple(dict.fromkeys(warnings))),
        {name: pieces[name] for name in hall},
    )


def _middles(piece: Piece, plates: Sequence[Plate]) -> Taps:
    return {number: plate.camera.project(piece.pose.centre)[0] for number, plate in enumerate(plates)}


def _check_within(plates: Sequence[Plate], tapped: Mapping[Piece, Taps]) -> None:
    for piece, taps in tapped.items():
        for number, (x, y) in taps.items():
            if not (0 <= x < plates[number].camera.width and 0 <= y < plates[number].camera.height):
                raise InputError(Message("tap-outside-the-hall", piece=piece.name, file=plates[number].photo.name))


def _what_is_left_out(hall: Hall, plates: Sequence[Plate], patches: Iterable[Patch]) -> Iterator[str]:
    places = {
        (patch.colour, field): plates[patch.plate].photo.name
        for patch in patches
        if patch.area_mm2 < _LARGEST_PATCH_MM2
        and (field := hall.board.field_at(*plates[patch.plate].camera.places(patch.point, 15)[:2]))
    }
    yield from (
        Message("photo-unexplained", colour=colour, field=field, file=file) for (colour, field), file in places.items()
    )
    yield from furniture_left_out(hall)
