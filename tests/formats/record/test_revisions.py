"""Records of the first rulings: they verify, stay as they are, and go on under the newest."""

import json

import pytest

import geisterschreck as gs
from geisterschreck.formats.record.record import record_bytes
from helpers import ROOT

FILES = ROOT / "tests" / "released" / "files"
REVISED = {"type": "rulings", "revision": 2}


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def written(path, lines):
    path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))
    return path


@pytest.mark.parametrize("path", sorted(FILES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_an_old_record_is_saved_with_the_same_bytes(path):
    assert record_bytes(gs.load_record(path)) == path.read_bytes()


@pytest.mark.parametrize("name", ["shoved.jsonl", "vanity.jsonl"])
def test_resuming_alone_changes_nothing(tmp_path, name):
    record = gs.load_record(FILES / name)
    gs.save_record(gs.resume(record), tmp_path / name, record.bots)
    assert (tmp_path / name).read_bytes() == (FILES / name).read_bytes()


def test_a_new_game_names_its_rulings(tmp_path):
    gs.save_record(gs.new_game(seed=1), tmp_path / "game.jsonl")
    header = lines_of(tmp_path / "game.jsonl")[0]
    assert (header["format"], header["rulings"]) == (2, 2)


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("shoved", '"type": "game"'),
        ("shoved", '"do": "move", "piece": "piano"'),
        ("vanity", '"option": "vanity"'),
        ("vanity", '"work": "take-stacks-apart"'),
        ("vanity", '"planned": true'),
        ("vanity", '"type": "walked"'),
        ("clear-out", '"work": "push-to-door"'),
    ],
)
@pytest.mark.slow
def test_an_old_record_goes_on_under_the_newest_rulings_wherever_it_ends(tmp_path, name, last):
    old = lines_of(FILES / f"{name}.jsonl")
    old = old[: next(number for number, line in enumerate(old, 1) if last in json.dumps(line))]
    game = gs.resume(written(tmp_path / "cut.jsonl", old))
    for _ in range(4):
        game = game.apply(next(game.candidates()))
    gs.save_record(game, path := tmp_path / "longer.jsonl")
    new = lines_of(path)
    assert (new[0]["format"], "rulings" in new[0], new.count(REVISED)) == (2, False, 1)
    assert new[1 : len(old) + 1] == [*old[1:], REVISED]
    assert gs.resume(path) == game
    assert gs.verify(written(path, new[: len(old) + 1])) is None


@pytest.mark.slow
def test_resuming_at_the_terminal_leaves_one_file(cli, tmp_path):
    old = lines_of(FILES / "vanity.jsonl")[:-30]
    (folder := tmp_path / "games").mkdir()
    run = cli("play", "--resume", "-o", path := written(folder / "game.jsonl", old))
    assert (run.status, run.err, list(folder.iterdir())) == (0, "", [path])
    assert "From here on, revision 2 of the rulings holds." in run.out
    assert (lines_of(path)[0]["format"], gs.verify(path)) == (2, None)


def test_the_rulings_never_go_back(tmp_path):
    old = lines_of(FILES / "shoved.jsonl")
    assert gs.verify(written(tmp_path / "back.jsonl", [*old, REVISED, REVISED | {"revision": 1}])).line == len(old) + 2


def test_a_shove_verifies_only_under_the_first_rulings(tmp_path):
    old = lines_of(FILES / "shoved.jsonl")
    old[0] |= {"format": 2, "rulings": 2}
    assert 'rule "one-piece"' in gs.verify(written(tmp_path / "shoved.jsonl", old)).message


def test_the_first_rulings_have_no_ruler(tmp_path):
    old = lines_of(FILES / "shoved.jsonl")
    old[-2]["action"]["slide"] = "west"
    difference = gs.verify(written(tmp_path / "ruler.jsonl", old))
    assert (difference.line, "no such move" in difference.message) == (len(old) - 1, True)
