import json
import warnings
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import geisterschreck as gs
from games import FURNITURE, happened, until
from geisterschreck import physics
from geisterschreck.physics.bullet import world
from geisterschreck.rules import events
from helpers import ROOT, hall_of

BOTS = ["runner", "random", "random"]


def play(path, seed=5):
    return gs.play(gs.new_game(3, seed=seed, midnight=True, merge=True), BOTS, record=path)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "game.jsonl"
    return play(path), path


@pytest.fixture
def edited(played, tmp_path):
    """Changes the first line that `matches`, and gives the new file and that line's number."""

    def edit(matches, change):
        lines = [json.loads(line) for line in played[1].read_text().splitlines()]
        index = next(index for index, line in enumerate(lines) if matches(line))
        change(lines[index])
        path = tmp_path / "edited.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in lines if line))
        return path, index + 1

    return edit


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes(played, tmp_path):
    play(tmp_path / "again.jsonl")
    play(tmp_path / "other.jsonl", seed=6)
    assert (tmp_path / "again.jsonl").read_bytes() == played[1].read_bytes() != (tmp_path / "other.jsonl").read_bytes()


def test_a_record_gives_back_the_whole_game(played):
    game, path = played
    record = gs.load_record(path)
    assert (record.events, record.bots, record.finished) == (game.history, tuple(BOTS), True)
    assert gs.resume(record) == game


def test_it_is_written_as_the_game_goes(tmp_path):
    path, sizes = tmp_path / "game.jsonl", []
    gs.play(gs.new_game(seed=1), ["runner"] * 2, record=path, on_event=lambda _: sizes.append(path.stat().st_size))
    assert len(set(sizes)) > 20


def test_a_record_holds_its_edition(write, tmp_path):
    edition_file = write("board.field = 50\nghosts.small.height = 30\n")
    edition = gs.load_edition(edition_file)
    gs.play(gs.new_game(seed=1, hall=gs.empty_hall(edition)), ["runner"] * 2, record=tmp_path / "game.jsonl")
    edition_file.unlink()
    assert gs.verify(tmp_path / "game.jsonl") is None
    scenario = gs.load_record(tmp_path / "game.jsonl").scenario(round=1)
    gs.save(scenario, tmp_path / "moment.toml")
    assert gs.load(tmp_path / "moment.toml").hall == scenario.hall
    assert scenario.hall.edition == edition


def test_each_rounds_hall_gives_its_recorded_verdict(played):
    record = gs.load_record(played[1])
    firsts = {look.round: look for look in reversed(happened(played[0], events.Looked))}
    assert len(firsts) == 5
    for number, look in firsts.items():
        scenario = record.scenario(round=number)
        assert gs.look(scenario.hall, scenario.door).seen == look.seen == scenario.expect.seen


def test_any_moment_is_a_scenario(played, tmp_path):
    record = gs.load_record(played[1])
    assert record.scenario(line=1).hall.pieces == ()
    assert record.scenario(line=len(record.events) + 1).hall == played[0].hall
    for line in range(1, len(record.events), 40):
        gs.save(record.scenario(line=line), tmp_path / "moment.toml")
        assert gs.load(tmp_path / "moment.toml").hall == record.scenario(line=line).hall


@pytest.mark.parametrize("share", [0.1, 0.37, 0.5, 0.81, 0.999])
@pytest.mark.slow
def test_a_cut_off_record_opens_and_resumes_to_the_same_bytes(played, tmp_path, share):
    whole, path = played[1].read_bytes(), tmp_path / "cut.jsonl"
    path.write_bytes(kept := whole[: int(len(whole) * share)].rstrip(b"}\n"))
    with pytest.warns(gs.RecordWarning, match="cut off"):
        record = gs.load_record(path)
    assert len(record.events) == kept.count(b"\n") - 1
    assert (record.finished, gs.verify(record)) == (False, None)
    gs.play(gs.resume(record), BOTS, record=path)
    assert path.read_bytes() == whole


def test_verifying_simulates_nothing(played, monkeypatch):
    """So it cannot matter how things would fall on this machine."""
    monkeypatch.delattr(world.World, "step")
    monkeypatch.delattr(physics, "arrange")
    assert gs.verify(played[1]) is None


def test_a_record_of_format_1_still_opens_and_verifies():
    record = gs.load_record(ROOT / "tests" / "golden" / "format-1.jsonl")
    assert (record.finished, gs.verify(record)) == (True, None)


def is_action(kind):
    return lambda line: line["type"] == "action" and line["action"]["do"] == kind


def is_ghost_set(line):
    return line["type"] == "moved" and line["work"] == "set-ghost" and not line["planned"]


def flip(line):
    line["ghosts"][0]["seen"] ^= True


def shift(line, by, with_motion=True):
    poses = [line["poses"][line["piece"]], *(line["motions"][-1]["poses"][line["piece"]] if with_motion else [])]
    for pose in poses:
        pose["centre"] = [a + b for a, b in zip(pose["centre"], by, strict=True)]


def take_the_trolley_along(line):
    line["poses"]["trolley"] = pose = {"centre": [135, 135, 22], "quaternion": [0, 0, 0, 1]}
    line["motions"].insert(0, {"times": [0], "poses": {"trolley": [pose]}})


def test_verify_checks_a_walks_spot(edited):
    path, line = edited(is_action("walk"), lambda line: line["action"].update(spot={"on": "unicorn"}))
    difference = gs.verify(path)
    assert (difference.line, 'no piece "unicorn"' in difference.message) == (line, True)


@pytest.mark.parametrize(
    ("matches", "change", "message"),
    [
        (lambda line: line["type"] == "look", flip, "the record has .* (seen|hidden).*, but it is"),
        (lambda line: line["type"] == "look", lambda line: line.update(door="west-1"), '"door"'),
        (
            is_action("roll"),
            lambda line: line["action"].update(number=line["action"]["number"] % 6 + 1),
            "the seed gives",
        ),
        (is_action("walk"), lambda line: line["action"].update(to="out"), 'illegal: .*rule "no-way-straight-through"'),
        (is_action("walk"), lambda line: line.update(player="green"), '"player" the record has "green"'),
        (is_action("walk"), dict.clear, 'the record has "moved", but red must move a ghost'),
        (is_ghost_set, lambda line: shift(line, (3, 0, 0), with_motion=False), "not where its motion ends"),
        (is_ghost_set, lambda line: shift(line, (0, 0, 200)), "hangs in the air"),
        (is_ghost_set, lambda line: shift(line, (0, 0, -1)), "floor|overlaps"),
        (is_ghost_set, take_the_trolley_along, "not where the action|overlaps"),
        (lambda line: line["type"] == "look", lambda line: line["ghosts"][0].update(area_mm2=9999), "but it is"),
        (is_ghost_set, lambda line: line.update(gone=["piano"]), "piano cannot leave"),
        (lambda line: line["type"] == "moved", lambda line: shift(line, (0, -2, 0)), "not where the action|sticks out"),
        (
            lambda line: line["type"] == "score",
            lambda line: line["players"][0].update(score=40),
            '"score" the record has 40',
        ),
        (lambda line: line["type"] == "end", lambda line: line.update(winners=[]), '"winners"'),
    ],
)
@pytest.mark.slow
def test_verify_names_the_first_difference(edited, matches, change, message):
    path, line = edited(matches, change)
    difference = gs.verify(path)
    assert difference.line == line
    with pytest.raises(gs.InputError, match=message):
        gs.resume(path)


@pytest.mark.parametrize(
    ("matches", "change", "message"),
    [
        (lambda line: True, lambda line: line.update(format=3), "line 1: its format 3 is newer"),
        (lambda line: True, lambda line: line.update(rulings=3), "line 1: .* 1 to 2 of the rulings, not 3"),
        (lambda line: True, lambda line: line.update(type="save"), "not a game record"),
        (lambda line: True, lambda line: line["edition"]["board"].update(field=0), "line 1: edition: board, field"),
        (is_action("roll"), lambda line: line["action"].update(do="rol"), 'Did you mean "roll"'),
        (is_action("roll"), lambda line: line["action"].update(number="six"), r"line \d+: number"),
        (is_ghost_set, lambda line: shift(line, (1e9, 0, 0)), "makes no sense"),
    ],
)
def test_a_damaged_record_is_refused(edited, matches, change, message):
    with pytest.raises(gs.InputError, match=message):
        gs.load_record(edited(matches, change)[0])


@cache
def short_record(folder):
    game = until(gs.new_game(seed=2, hall=hall_of(**FURNITURE)), "walk").apply(gs.Walk("red-small-1", "A1"))
    gs.save_record(until(until(game, "side"), "walk"), folder / "short.jsonl")
    return (folder / "short.jsonl").read_text()


@settings(derandomize=True, max_examples=250, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
@pytest.mark.slow
def test_a_mangled_record_is_read_or_refused(tmp_path, data):
    lines = [json.loads(line) for line in short_record(tmp_path).splitlines()]
    holder, key = lines, data.draw(st.integers(0, len(lines) - 1))
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5)):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = data.draw(
        st.sampled_from([None, "", "piano", "red-small-1", -1, 1e300, float("nan"), [], {}, [[]], True])
    )
    path = tmp_path / "mangled.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    with warnings.catch_warnings(action="ignore", category=gs.RecordWarning):
        try:
            record = gs.load_record(path)
            outcome = gs.verify(record) or record.scenario(line=len(lines)).files[0]
        except gs.InputError as error:
            outcome = error
    assert str(outcome).startswith((str(path), "line "))


@pytest.mark.parametrize(
    ("lines", "padding", "message"), [(20_000, 0, "it has 20001 lines"), (3, 7_000_000, "more than 20 MB")]
)
def test_a_record_beyond_any_game_is_refused_unread(played, tmp_path, lines, padding, message):
    header = played[1].read_text().partition("\n")[0]
    (path := tmp_path / "long.jsonl").write_text(f"{header}\n" + f"no JSON{' ' * padding}\n" * lines)
    with pytest.raises(gs.InputError, match=message):
        gs.load_record(path)
