"""Stored files hold a seed in place of the cards, and a piece's name in place of its mesh."""

import hashlib
import json
import tomllib
from pathlib import Path

import numpy as np
import pytest

import bierspassmotor as bm
import geisterschreck as gs

HERE = Path(__file__).parent
RELEASED = tomllib.loads((HERE / "constants.toml").read_text("utf-8"))


def luck(path, players, seed, midnight):
    """The cards and dice of a game in which everybody passes, and picks the first side by the alphabet."""
    hall = gs.load(HERE / "files" / "saved.toml").hall
    hall = gs.remove(hall, *(ghost.name for ghost in hall.ghosts))
    game = gs.new_game(players, seed=seed, hall=hall, midnight=midnight)
    while game.decision:
        game = game.apply(next(game.candidates(lambda action: (action != gs.Pass(), getattr(action, "option", "")))))
    gs.save_record(game, path)
    drawn = [line for line in map(json.loads, path.read_bytes().splitlines()) if line.get("by_chance")]
    keys = ("option", "number", "steps", "furniture")
    return [
        " ".join(
            map(str, np.hstack([line["player"], line["decision"], *(line["action"].get(key, []) for key in keys)]))
        )
        for line in drawn
    ]


def fingerprint(shape):
    """Of the surface, the parts that collide and the glass, to a micrometre."""
    points = np.vstack([*shape.vertices[shape.faces], *shape.parts, *([] if shape.glass is None else [shape.glass])])
    return hashlib.sha256(np.rint(points * 1000).astype("<i4").tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("game", RELEASED["games"], ids=lambda game: str(game["seed"]))
def test_a_seed_gives_the_same_cards_and_dice(tmp_path, game):
    assert luck(tmp_path / "game.jsonl", game["players"], game["seed"], game["midnight"]) == game["luck"]


def test_a_seed_gives_the_same_sprit_cards():
    game = bm.play(bm.new_game(3, seed=40), [lambda view: min(view.hand)] * 2 + [lambda view: max(view.hand)])
    assert [auction.pot[-1].name for auction in game.history] == RELEASED["sprit_cards"]


def test_the_standard_meshes_are_the_same():
    edition = gs.load_edition()
    assert {name: fingerprint(edition.piece(name).shape) for name in RELEASED["meshes"]} == RELEASED["meshes"]


def test_the_shipped_scenarios_keep_their_names():
    assert set(RELEASED["scenarios"]) <= set(gs.shipped_scenarios())
