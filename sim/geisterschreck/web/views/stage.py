"""The hall in 3D: its board, its pieces and the props around them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict
from functools import lru_cache

from geisterschreck.hall import Board, Door, Hall, Piece, Pose
from geisterschreck.hall.board import SIDES
from geisterschreck.physics import Motion
from geisterschreck.rules.state import State
from geisterschreck.scene import props, scenery
from geisterschreck.scene.camera import at_the_keyhole
from geisterschreck.scene.colours import CEILING, THIN_GLASS_HAZE, Colour, player_colour
from geisterschreck.scene.for_browsers import lighting_json, mesh_json, model_json
from geisterschreck.scene.lamps import lamps_for
from geisterschreck.scene.scene import SceneObject, object_of, objects_of, overhang_of
from geisterschreck.sight import HouseRules
from geisterschreck.text.language import ENGLISH, Language
from geisterschreck.web.gestures import Handle
from geisterschreck.web.refusals import as_sentence
from geisterschreck.web.views.assets import Asset, JsonObject

_WALL_STEP_MM = 40


def stage_json(hall: Hall, rules: HouseRules, keyhole: str | None, say: Language) -> JsonObject:
    """Nothing can be moved, and no door tapped, until a screen adds that."""
    board, door = hall.board, keyhole and hall.board.door(keyhole)
    beyond_the_walls = max(overhang_of(hall) + 5 - scenery.margin_of(board), 0)
    objects = zip(hall.pieces, objects_of(hall, rules, door or None), strict=True)
    return {
        "board": _board(board, say.code),
        "hotel": _hotel(board, -(-beyond_the_walls // _WALL_STEP_MM) * _WALL_STEP_MM),
        "pieces": [_piece(piece, drawn, say) for piece, drawn in objects],
        "keyhole": _keyhole(board, door) if door else None,
        "props": [],
        "handles": {},
        "tray": [],
        "motion": None,
        "floor": None,
    }


def game_stage_json(state: State, say: Language) -> JsonObject:
    hall, middle = state.hall, state.hall.board.width / 2
    strips = [
        _placed(
            _home_strip(hall.board, player_colour(hall.edition, each.colour)), scenery.from_side(hall.board, each.home)
        )
        for each in state.players
    ]
    lava = [_placed(_lava(hall.board), Pose((middle, middle, scenery.ON_THE_TILES)))]
    shown = strips + (lava if state.midnight == "floor-is-lava" else [])
    return stage_json(hall, state.options.rules, state.keyhole, say) | {"props": shown}


def handles_json(
    hall: Hall, rules: HouseRules, handles: Mapping[str, Handle], say: Language, out: Collection[str] = ()
) -> JsonObject:
    """Pieces that have a handle, and are not in the hall, lie in the tray. Ghosts that are alike share a pile."""
    piles: dict[str, list[Piece]] = {}
    for piece in (hall.edition.piece(name) for name in handles if name not in hall):
        if piece.name not in out or handles[piece.name].fields:
            kind = say.label(piece.name).rpartition(" ")[0] if piece.is_ghost else say.label(piece.name)
            piles.setdefault(say("pile-of-the-out", kind=kind) if piece.name in out else kind, []).append(piece)
    tray = [
        _piece(first, object_of(first, rules), say) | {"pile": pile, "count": 1 + len(rest)}
        for pile, (first, *rest) in piles.items()
    ]
    return {"handles": {name: asdict(handle) for name, handle in handles.items()}, "tray": tray}


def preview_json(before: Hall, after: Hall, rules: HouseRules, warnings: Iterable[str], say: Language) -> JsonObject:
    moved = (piece for piece in after.pieces if piece not in before.pieces)
    return {
        "pieces": [_piece(piece, object_of(piece.at(Pose()), rules), say) for piece in moved],
        "warnings": [as_sentence(warning, say) for warning in warnings],
    }


def motion_json(motion: Motion) -> JsonObject:
    short = motion.condensed()
    return {name: {"times": short.times, "keys": [*map(_pose, poses)]} for name, poses in short.poses.items()}


def css_colour(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _pose(pose: Pose) -> tuple[float, ...]:
    return *pose.centre, *pose.quaternion


def _placed(model: Asset, pose: Pose) -> JsonObject:
    return {"model": model, "pose": _pose(pose)}


def _piece(piece: Piece, drawn: SceneObject, say: Language) -> JsonObject:
    return _placed(_model(drawn), piece.pose) | {"name": piece.name, "label": say.label(piece.name)}


@lru_cache(maxsize=64)
def _model(drawn: SceneObject) -> Asset:
    return Asset.of(model_json(drawn))


@lru_cache(maxsize=8)
def _board(board: Board, language: str) -> Asset:
    say = Language(language)
    doors = [
        {
            "name": door.name,
            "label": say.door(door.name),
            "short": f"{say.label(door.side)[0]}{door.number}",
            "mark": board.mark_of(door),
            "side": door.side,
        }
        for door in board.doors
    ]
    return Asset.of(
        {
            "width": board.width,
            "field": board.field,
            "eyeShift": board.eye_shift,
            "fields": {field: board.centre_of(field) for field in board.cells},
            "doors": doors,
            "sides": {side: say.label(side) for side in SIDES},
        }
    )


@lru_cache(maxsize=4)
def _hotel(board: Board, more_room: float) -> Asset:
    """The walls give way to pieces that stick out, in steps, so that they are seldom sent again."""
    margin = scenery.margin_of(board) + more_room
    return Asset.of(
        {
            "margin": margin,
            "scenery": mesh_json(scenery.scenery(board, ENGLISH, margin - 5, is_bare=True)),
            "fromTheKeyhole": mesh_json(scenery.scenery(board, ENGLISH, margin - 5, for_the_keyhole=True)),
            "lighting": lighting_json(lamps_for(board)),
        }
    )


@lru_cache(maxsize=64)
def _keyhole(board: Board, door: Door) -> JsonObject:
    return {
        "door": door.name,
        "stand": _placed(_stand(board), props.at_door(door)),
        "shot": at_the_keyhole(door),
        "lighting": Asset.of(lighting_json(lamps_for(board, door), CEILING, THIN_GLASS_HAZE)),
    }


@lru_cache(maxsize=4)
def _stand(board: Board) -> Asset:
    return Asset.of(model_json(SceneObject("keyhole", props.keyhole_stand(board))))


@lru_cache(maxsize=8)
def _home_strip(board: Board, colour: Colour) -> Asset:
    return Asset.of(model_json(SceneObject("home", props.home_strip(board, colour), glows=True)))


@lru_cache(maxsize=4)
def _lava(board: Board) -> Asset:
    return Asset.of(model_json(SceneObject("lava", props.lava(board), glows=True)))
