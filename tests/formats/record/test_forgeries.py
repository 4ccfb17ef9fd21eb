"""A record verifies only if each pose, verdict and score follows from its actions."""

import copy
import json
import random
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import geisterschreck as gs
from games import FURNITURE, act, look_from, until
from geisterschreck.formats.record.lines import TYPES
from geisterschreck.formats.record.record import game_bytes, load_record_upload, record_of
from geisterschreck.physics import Motion
from geisterschreck.physics.bullet import world
from geisterschreck.physics.contact import at_height
from geisterschreck.rules import events
from geisterschreck.sight.engines.selection import fastest_engine
from helpers import ROOT, hall_of

RELEASED = ROOT / "tests" / "released" / "files"
TIPS_OVER = gs.Move("mirror", (60, 200), tilt=40)


def lines_of(content):
    return [json.loads(line) for line in content.splitlines()]


def loaded(lines):
    return load_record_upload("edited.jsonl", "".join(json.dumps(line) + "\n" for line in lines).encode())


def start(**places):
    """A manual game in which red may move the mirror or the piano."""
    game = gs.new_game(seed=0, manual=True, merge=True, hall=hall_of(**FURNITURE | places), engine=fastest_engine())
    return act(game, gs.Pick("west-1"), gs.Draw(9, ("mirror", "piano")))


def forged(game, change):
    """Verify the game with its last `moved` line changed."""
    history = list(game.history)
    index = max(index for index, event in enumerate(history) if isinstance(event, events.Moved))
    history[index] = change(history[index])
    difference = gs.verify(replace(record_of(game), events=tuple(history[: index + 1])))
    assert difference is None or difference.line == index + 2
    return difference and difference.message


def with_track(moved, name, poses, **changes):
    motion = Motion(tuple(round(0.02 * frame, 2) for frame in range(len(poses))), {name: tuple(poses)})
    return replace(moved, poses={name: poses[-1]}, motions=(motion,), **changes)


@pytest.fixture(scope="module")
def fallen():
    return start().apply(TIPS_OVER)


def test_a_fall_must_end_at_rest(fallen):
    def cut_short(moved):
        return with_track(moved, "mirror", moved.motions[0].poses["mirror"][:3])

    def hang(moved):
        return with_track(moved, "mirror", moved.motions[0].poses["mirror"][:1] * 201, still_moving=("mirror",))

    assert forged(fallen, lambda moved: moved) is None
    assert forged(fallen, cut_short) == forged(fallen, hang) == "the mirror cannot be at rest there."
    assert "frozen" in forged(fallen, lambda moved: replace(moved, still_moving=("mirror",)))


@pytest.mark.parametrize("frames", [1, 150])
def test_a_fall_cannot_carry_a_piece_far(fallen, frames):
    """At a friction of 0.5, a drop of 30 mm pays for a slide of 60."""

    def glide(moved):
        track = moved.motions[0].poses["mirror"]
        slide = [track[-1].shifted((0, -150 * (frame + 1) / frames, 0)) for frame in range(frames)]
        return with_track(moved, "mirror", [*track, *slide])

    assert "farther or faster" in forged(fallen, glide)


@pytest.mark.parametrize("change", [lambda pose: pose.shifted((2, 0, 0)), lambda pose: pose.rotated((0, 0, 1), 10)])
def test_a_fall_that_is_over_does_not_start_again(fallen, change):
    def go_on(moved):
        track = moved.motions[0].poses["mirror"]
        return with_track(moved, "mirror", [*track, *[change(track[-1])] * 3])

    assert "farther or faster" in forged(fallen, go_on)


def test_a_piece_that_stands_does_not_fall():
    on_the_piano = start().apply(gs.Move("mirror", on="piano", lie="back"))

    def creep(moved):
        pose = moved.poses["mirror"]
        return with_track(moved, "mirror", [pose.shifted((frame / 50, 0, 0)) for frame in range(100)])

    assert forged(on_the_piano, creep) == "the mirror moves, but nothing moves it."


@pytest.mark.parametrize("shift", [0.05, 5])
def test_a_bystander_stays_where_it_is(fallen, shift):
    def nudge(moved):
        motion, pose = moved.motions[0], fallen.hall["desk"].pose
        track = tuple(pose.shifted((along, 0, 0)) for along in np.linspace(0, shift, len(motion.times)))
        both = Motion(motion.times, {**motion.poses, "desk": track})
        return replace(moved, poses=moved.poses | {"desk": track[-1]}, motions=(both,))

    assert forged(fallen, nudge) == "the desk moves, but nothing moves it."


@pytest.fixture(scope="module")
def evicting():
    """The piano is set down where a ghost stands, and leaves it room on its field."""
    return start().correct(gs.Walk("red-small-1", "B3")).apply(gs.Move("piano", (67.5, 92)))


def test_a_lifted_ghost_goes_back_on_the_nearest_spot(evicting):
    def elsewhere(moved):
        pose = moved.poses["red-small-1"].shifted((4, 1, 0))
        motions = (moved.motions[0], Motion(poses={"red-small-1": (pose,)}))
        return replace(moved, poses=moved.poses | {"red-small-1": pose}, motions=motions)

    def crowded_out(moved):
        return replace(moved, poses={"piano": moved.poses["piano"]}, motions=moved.motions[:1], gone=("red-small-1",))

    assert forged(evicting, elsewhere) == 'red small 1 is not where the action puts it. (rule "one-piece")'
    assert forged(evicting, crowded_out) == "red small 1 cannot leave the hall here."


def test_an_empty_field_has_room():
    game = until(start(), "walk").apply(gs.Walk("red-small-1", "A1"))
    assert "no room for red small 1, but there is" in forged(game, lambda _: events.NoRoom("red-small-1"))


def test_the_first_rulings_excuse_no_lost_ghost():
    lines = lines_of((RELEASED / "vanity.jsonl").read_bytes())
    record = loaded(lines)
    moves = [number for number, line in enumerate(lines, 1) if line.get("work") == "move-furniture"]
    number = next(number for number in moves if record.scenario(line=number).hall.ghosts)
    lines[number - 1]["gone"] = [ghost := record.scenario(line=number).hall.ghosts[0].name]
    lines[number:] = [{"type": "returned", "ghosts": [ghost], "why": "no-room"}]
    assert gs.verify(loaded(lines)).line == number


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda desk: desk.shifted(0, 0, 30), "hangs in the air"),
        (lambda desk: desk.shifted(0, 0, 0.5), "cannot be at rest"),
        (lambda desk: desk.shifted(0, 0, -1), "into the floor"),
        (lambda desk: desk.shifted(20, 70, 0), "overlaps"),
        (lambda desk: at_height(desk.at(desk.pose.rotated((0, 1, 0), 20)), 0), "cannot be at rest"),
    ],
)
def test_the_header_has_a_possible_hall(change, message):
    hall = hall_of(**FURNITURE)
    difference = gs.verify(record_of(gs.new_game(seed=1, hall=hall.with_pieces(change(hall["desk"])))))
    assert (difference.line, message in difference.message) == (1, True)


@pytest.mark.filterwarnings("ignore::geisterschreck.HallWarning")
def test_a_measured_piece_stays_measured():
    game = start(mirror={"at": (60, 200), "tilt": 40, "as_measured": True})
    record = loaded(lines_of(game_bytes(game, ["human"] * 2)))
    assert (gs.verify(record), record.opening.hall["mirror"].as_measured) == (None, True)
    corrected = start().correct(TIPS_OVER, as_measured=True)
    hall = record_of(corrected).scenario(line=len(corrected.history) + 1).hall
    assert gs.verify(record_of(gs.new_game(seed=1, hall=hall))) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "move",
    [
        gs.Move("mirror", (105, 76), tilt=30, turn=-90),
        gs.Move("mirror", (205, 112), on="piano", turn=20),
        gs.Move("mirror", (30, 36), tilt=-50),
        gs.Move("piano", (165, 60), on="table", lie="back"),
        gs.Move("mirror", lean="piano"),
    ],
)
def test_a_record_from_another_machine_verifies(move, monkeypatch):
    here, build = start().apply(move), world.World.__init__

    def build_otherwise(self, client, friction):
        build(self, client, replace(friction, floor=1.02 * friction.floor))
        client.setPhysicsEngineParameter(numSolverIterations=120)

    monkeypatch.setattr(world.World, "__init__", build_otherwise)
    there = start().apply(move)
    assert move.lean or there.hall != here.hall
    monkeypatch.delattr(world.World, "step")
    assert gs.verify(record_of(there)) is None


@pytest.mark.slow
def test_rounding_on_another_machine_may_break_ties_otherwise():
    lines, noise = lines_of((RELEASED / "clear-out.jsonl").read_bytes()), random.Random(1)
    for pose in (pose for line in lines for pose in line.get("poses", {}).values()):
        pose["centre"] = [along + noise.uniform(-1e-5, 1e-5) for along in pose["centre"]]
    assert gs.verify(loaded(lines)) is None


def fields_of(value, path=()):
    """Give the path to each value within a line, lists and tables too."""
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from fields_of(value[key], (*path, key))


def edit(line, path, draw):
    for key in path[:-1]:
        line = line[key]
    words = ["piano", "mirror", "red-small-1", "blue-small-1", "red", "blue", "B2", "out", "north-2", "east"]
    match old := line[path[-1]]:
        case bool():
            new = not old
        case int():
            new = old + draw.choice([-1, 1])
        case float():
            new = old + draw.choice([-1, 1]) * draw.choice([0.5, 3, 20])
        case [float(), float(), float(), float()]:
            new = list(gs.Pose(quaternion=tuple(old)).rotated((0, 0, 1), draw.choice([5, 90])).quaternion)
        case list():
            new = old[1:] if old else [draw.choice(words[:4])]
        case dict():
            new = dict(list(old.items())[1:])
        case _:
            new = draw.choice([word for word in words if word != old])
    line[path[-1]] = new


def results(record):
    """Give every pose, verdict and score that a record states."""
    found = []
    for event in record.events:
        match event:
            case events.Moved():
                found.append((event.poses, event.gone, event.planned))
            case events.Looked():
                found.append((event.door, event.seen))
            case events.RoundEnded() | events.Ended() | events.Overruled():
                found.append(event)
    return found


def sources():
    game = act(until(start(), "walk"), gs.Walk("red-small-1", "A1"), gs.Walk("red-small-2", "A1", merge="red-small-1"))
    game = until(game.apply(gs.Walk("red-small-1", "B1")), "side")
    game = look_from(game.correct(gs.Move("desk", (205, 24))).undo(), "south-1")
    game = until(game.overrule("red-small-1", seen=False), "end")
    yield lines_of(game_bytes(game, ["human"] * 2))
    yield lines_of(game_bytes(start().apply(TIPS_OVER), ["human"] * 2))
    yield [*lines_of((RELEASED / "shoved.jsonl").read_bytes()), {"type": "rulings", "revision": 2}]


def field_of(line, path):
    """Name a field, whichever piece or entry of a list it belongs to. The edition's figures go by their tables."""
    keys = [
        key for above, key in pairwise([None, *path]) if isinstance(key, str) and above not in ("poses", "furniture")
    ]
    return line["type"], line.get("work"), line.get("decision"), *keys[: 2 if "edition" in keys else None]


@pytest.mark.slow
def test_an_edit_of_any_field_is_caught_or_changes_nothing():
    draw, tried = random.Random(0), set()
    for lines in sources():
        assert gs.verify(loaded(lines)) is None
        for index, line in enumerate(lines):
            for path in (path for path in fields_of(line) if field_of(line, path) not in tried):
                tried.add(field_of(line, path))
                honest = lines[: index + 4 if index else 30]
                edited = [*honest[:index], copy.deepcopy(line), *honest[index + 1 :]]
                edit(edited[index], path, draw)
                with suppress(gs.InputError):
                    record = loaded(edited)
                    assert gs.verify(record) or results(record) == results(loaded(honest)), (index + 1, path)
    assert set(TYPES.values()) - {kind for kind, *_ in tried} == {"dropped", "no-room"}  # they need a crowded field
