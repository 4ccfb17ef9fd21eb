"""The timeline of a fort: it is built piece by piece, the ghosts move in, and the keyhole tries the doors."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from geisterschreck.hall import Door, Hall, Piece
from geisterschreck.pictures.views.framing import framings_of
from geisterschreck.replay.timeline import keyframes, shots
from geisterschreck.replay.timeline.builder import Style, TimelineBuilder
from geisterschreck.replay.timeline.fingertip import let_go
from geisterschreck.replay.timeline.looks import (
    callout_for,
    enter_the_keyhole,
    ring_around,
    told_apart,
    toward_the_hidden,
)
from geisterschreck.replay.timeline.overlay import Banner, Dot, DotMap
from geisterschreck.replay.timeline.timeline import Timeline
from geisterschreck.scene.camera import Shot
from geisterschreck.scene.colours import ghost_colour
from geisterschreck.sight.visibility import Visibility
from geisterschreck.strategy.search.forts import Fort
from geisterschreck.text import forts
from geisterschreck.text.events import warning_lines
from geisterschreck.text.hiding import whereabouts

_DOORS_TRIED = 6


def fort_timeline(fort: Fort, style: Style, warnings: Sequence[str] = ()) -> Timeline:
    builder = TimelineBuilder(style.say("fort-title"), fort.hall, fort.goal.rules, style)
    say, hall = builder.say, fort.hall
    blocks = [hall[each.move.piece] for each in fort.moves]
    ghosts = [hall[name] for name in (*(fort.goal.cover or fort.goal.expose), *fort.ghosts) if name in hall]
    builder.stage(hall.without(*(piece.name for piece in blocks), *fort.ghosts), None)
    wishes = forts.wishes(fort.goal.cover, fort.goal.expose, say)
    builder.show(
        2 + 2 * bool(warnings), caption=say("fort-wish", goals=wishes), warnings=warning_lines(warnings, style.say)
    )

    frame = shots.padded(np.vstack([piece.hull for piece in (*blocks, *ghosts)]), 16 * builder.unit)
    shot = shots.framing(hall.board, frame, 65, -34, builder.director.aspect)
    builder.fly(shot, 1)
    _build(builder, fort, shot)
    if ghosts:
        _try_the_doors(builder, hall, ghosts, fort.goal.next_doors.doors)

    builder.show(
        card=Banner(say("fort-score", score=fort.score), forts.doors_counted(fort, say)), marked=(), callout=None
    )
    builder.timeline.result_time = builder.now
    builder.stage(hall, None)
    builder.fly(shot, 0)
    for number, caption in enumerate(forts.weaknesses(fort, style.say, is_brief=True), 1):
        builder.show(caption=caption)
        builder.fly(shots.framing(hall.board, frame, 65 + 40 * number, -34, builder.director.aspect), 3, is_steady=True)
    return builder.finished()


def _build(builder: TimelineBuilder, fort: Fort, shot: Shot) -> None:
    say = builder.say
    for number, each in enumerate(fort.moves, 1):
        piece = fort.hall[each.move.piece]
        builder.show(caption=say("fort-step", number=number, piece=piece.name, how=forts.how_placed(each.move, say)))
        landed = keyframes.lower(builder.actor(piece.name), builder.now, 1.3, piece.pose, 60 * builder.unit)
        let_go(builder, piece, shot.heading, landed - 0.7, landed + 0.2)
        builder.now = landed + 1.1
    for name, spot in fort.ghosts.items():
        ghost = fort.hall[name]
        caption = say("fort-moves-in", ghost=name, field=spot.field, where=whereabouts(spot, say))
        builder.show(caption=caption, caption_colour=ghost_colour(ghost))
        builder.now = keyframes.appear(builder.actor(name), builder.now + 0.3, ghost.pose, 0.6) + 1.4
    builder.show(caption_colour=None)


def _try_the_doors(builder: TimelineBuilder, hall: Hall, ghosts: Sequence[Piece], doors: Sequence[Door]) -> None:
    """Look through a few of the doors that count. If any sees one of the ghosts, such a door is among them."""
    say, referee = builder.say, Visibility(hall, builder.rules)
    flags = np.array([referee.doors_seeing(ghost, doors) for ghost in ghosts])
    sees = [bool(column.any()) for column in flags.T]
    places = (np.array([hall.board.mark_of(door) for door in doors]) * 2 / hall.board.width - 1).tolist()
    dots = tuple(Dot(x, y, is_lit) for (x, y), is_lit in zip(places, sees, strict=True))
    card = DotMap(say("doors-that-see", seeing=sum(sees), doors=len(doors)), dots)
    kinds = {(ghost.colour, ghost.size) for ghost in ghosts}
    twins = [ghost for ghost in hall.ghosts if ghost not in ghosts and (ghost.colour, ghost.size) in kinds]
    tried = {int((share + 0.5) * len(doors) / _DOORS_TRIED) for share in range(_DOORS_TRIED)}
    for number, index in enumerate(sorted(tried | {int(np.argmax(sees))} if any(sees) else tried)):
        door, seen = doors[index], [*compress(ghosts, flags[:, index])][:1]
        framings = framings_of(hall, builder.rules, door, {ghost.name: None for ghost in seen})
        shot = framings[0].shot if framings else toward_the_hidden(builder, door, ghosts)
        if number:
            builder.stage(hall, door)
            builder.fly(shot, 0)
        else:
            builder.show(caption=say("looks-from", door=say.door(door.name)))
            builder.move_the_keyhole(door)
            enter_the_keyhole(builder, 1.5)
            builder.fly(shot, 0.5)
        names = [told_apart(hall, ghost.name, say) for ghost in seen or ghosts]
        caption = say("fort-door-sees" if seen else "fort-door-sees-nothing", door=door.name, ghosts=names)
        if not seen and any(referee.doors_seeing(twin, [door])[0] for twin in twins):
            caption += " " + say("another-shows")
        builder.show(
            1.6 if seen else 1.1,
            caption=caption,
            card=replace(card, ringed=index),
            marked=tuple(ghost.name for ghost in seen),
            callout=callout_for(builder, framings[0]) if seen else ring_around(ghosts[0]),
        )
