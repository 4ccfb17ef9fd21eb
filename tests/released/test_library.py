"""The library still offers what library.toml lists. It may offer more."""

import json
import pkgutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from inspect import Parameter, isroutine, signature
from numbers import Real
from pathlib import Path
from random import Random

import numpy as np
import pytest

import bierspassmotor as bm
import geisterschreck as gs
from geisterschreck import physics

HERE = Path(__file__).parent
RELEASED = tomllib.loads((HERE / "library.toml").read_text("utf-8"))
KINDS = {
    "bool": bool | np.bool_,
    "number": Real,
    "text": str,
    "tuple": tuple,
    "set": frozenset,
    "mapping": Mapping,
    "array": np.ndarray,
    "object": object,
}
STARRED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def assert_takes(function, released):
    old, new = signature(eval(f"lambda {released}: None")).parameters, signature(function).parameters
    has_options = any(parameter.kind is Parameter.VAR_KEYWORD for parameter in new.values())
    for position, (name, then) in enumerate(old.items()):
        if then.kind is Parameter.VAR_POSITIONAL:
            assert [now.kind for now in new.values()][position : position + 1] == [then.kind], name
            continue
        if then.kind is Parameter.KEYWORD_ONLY and name not in new and has_options:
            continue  # only a call can tell, as in the tests of new_game and dispute_all
        assert name in new
        now = new[name]
        assert now.kind in (then.kind, Parameter.POSITIONAL_OR_KEYWORD), name
        assert then.kind is Parameter.KEYWORD_ONLY or list(new).index(name) == position, name
        if then.default is ...:
            assert now.default is not Parameter.empty, name
        elif then.default is not Parameter.empty:
            assert now.default == then.default, name
    required = {name for name, now in new.items() if now.default is Parameter.empty and now.kind not in STARRED}
    assert required <= set(old)


def raised(function, *arguments):
    with pytest.raises(gs.InputError) as caught:
        function(*arguments)
    return caught.value


def make_values(folder):
    """A real value of each kind, under the name that library.toml has for it."""
    scenario = gs.load("dispute-at-the-corner")
    hall = scenario.hall
    verdict = gs.look(hall, "north-3")
    sighting = verdict[verdict.seen[0]]
    dispute = gs.dispute(hall, "south-3", "red-small-1", samples=20)
    hiding = gs.hiding_map(hall, door="south-3", grid=5, best=0)
    search = gs.search_furniture(hall, "piano", door="south-3", kinds=["upright"], budget=4, best=1)
    outcome = physics.place(hall, "table", "F6")
    record = gs.load_record(HERE / "files" / "unfinished.jsonl")
    game = gs.resume(record)
    (folder / "wrong.jsonl").write_bytes((HERE / "files" / "vanity.jsonl").read_bytes().replace(b":40,", b":41,", 1))
    lines = (HERE / "files" / "clear-out.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "put.jsonl").write_bytes(b"".join(lines[:117]))  # up to the first ghost that is put
    tournament = gs.tournament(["runner", "random"], 2, seed=40, jobs=0, results=folder / "results.csv")
    party = bm.play(bm.new_game(3, seed=1), ["random"] * 3)
    simulation = bm.simulate(["random"] * 3, 2, seed=1)
    return {
        "Scenario": scenario,
        "Hall": hall,
        "Piece": hall["red-small-1"],
        "Pose": hall["piano"].pose,
        "Shape": hall.edition.piece("mirror").shape,
        "Edition": hall.edition,
        "Board": hall.board,
        "Door": verdict.door,
        "Card": hall.edition.deck[0],
        "Friction": hall.edition.friction,
        "HouseRules": scenario.rules,
        "Verdict": verdict,
        "Sighting": sighting,
        "Glimpse": sighting.glimpses[0],
        "Dispute": dispute,
        "best_eye": dispute.best_eye,
        "Outcome": outcome,
        "Motion": outcome.motion,
        "Placement": physics.Placement(hall["piano"], "C3"),
        "Record": record,
        "difference": gs.verify(folder / "wrong.jsonl"),
        "Game": game,
        "View": game.view("red"),
        "decision": game.decision,
        "put-decision": gs.resume(folder / "put.jsonl").decision,
        "state": game.state,
        "standing": game.state.standings[0],
        "bot": gs.load_bot("hider"),
        "Move": gs.Move("piano", "C3"),
        "Walk": gs.Walk("red-small-1", "C3", gs.Spot()),
        "Put": gs.Put("C3", gs.Spot()),
        "Replace": gs.Replace("red-small-1", gs.Spot()),
        "Topple": gs.Topple(),
        "Pick": gs.Pick("south"),
        "Draw": gs.Draw(8),
        "Roll": gs.Roll(4),
        "Spot": gs.Spot(),
        "HidingMap": hiding,
        "HidingSpot": hiding.spots[0],
        "FurnitureSearch": search,
        "Arrangement": search.best[0],
        "Tournament": tournament,
        "showing": tournament.bots[0],
        "catches": tournament.catches["size"]["large"],
        "failure": gs.tournament(["runner", "failing_bot:Faulty"], 1, jobs=0).failures[0],
        "IllegalActionError": raised(game.check, gs.Roll(7)),
        "PlacementError": raised(gs.place, hall, "table", hall["piano"].pose.centre[:2]),
        "bm-Game": party,
        "bm-View": bm.new_game(3, seed=1).view(0),
        "bm-Auction": party.history[0],
        "bm-Drink": party.drinks[0],
        "bm-Deck": bm.load_deck(),
        "bm-Card": bm.load_deck().cards[0],
        "bm-Simulation": simulation,
        "bm-Estimate": simulation.pasch_rate,
    }


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    folder = tmp_path_factory.mktemp("values")
    (folder / "results.csv").write_bytes((HERE / "files" / "results.csv").read_bytes())
    (folder / "failing_bot.py").write_text("class Faulty:\n    def decide(self, view):\n        raise KeyError\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        return make_values(folder)


@pytest.mark.parametrize(
    ("module", "name"), [(module, name) for module, names in RELEASED["names"].items() for name in names]
)
def test_a_name_is_exported_with_its_parameters(module, name):
    package, released = import_module(module), RELEASED["names"][module][name]
    assert name in package.__all__
    assert hasattr(package, name)
    if released is not True:
        assert_takes(getattr(package, name), released)


@pytest.mark.parametrize("name", RELEASED["bases"])
def test_an_error_is_caught_as_before(name):
    error = pkgutil.resolve_name(name)
    assert issubclass(error, pkgutil.resolve_name(RELEASED["bases"][name]))
    assert error is pkgutil.resolve_name(name.replace(".errors", ""))


@pytest.mark.parametrize("kind", RELEASED["values"])
@pytest.mark.slow
def test_a_value_has_its_attributes_and_methods(values, kind):
    value = values[kind]
    if kind[0].isupper() or kind.startswith("bm-"):
        modules = [module for module in RELEASED["names"] if (module == "bierspassmotor") == kind.startswith("bm-")]
        name = kind.removeprefix("bm-")
        assert isinstance(value, next(getattr(import_module(m), name) for m in modules if name in RELEASED["names"][m]))
    for name, released in RELEASED["values"][kind].items():
        member = getattr(value, name)
        if released.startswith("("):
            assert_takes(member, released[1:-1])
        else:
            assert not isroutine(member), name
            assert isinstance(member, KINDS[released]), name


def test_a_hall_and_a_verdict_are_looked_up_by_name(values):
    hall = values["Hall"]
    assert ("piano" in hall, "sofa" in hall, hall["piano"].name) == (True, False, "piano")
    assert values["Verdict"]["red-small-1"].name == "red-small-1"


def test_new_game_takes_its_options(tmp_path):
    def options(**given):
        gs.save_record(gs.new_game({"green": "east", "red": "west"}, seed=1, **given), tmp_path / "game.jsonl")
        return json.loads((tmp_path / "game.jsonl").read_bytes().splitlines()[0])["options"]

    usual = options()
    assert (usual["engine"], options(engine="embree")["engine"]) == ("pybullet", "embree")
    assert (usual["rules"]["mirror"], options(rules=gs.HouseRules(mirror=False))["rules"]["mirror"]) == (True, False)
    for switch in ("midnight", "merge", "manual", "open_moves"):
        assert (usual[switch], options(**{switch: True})[switch]) == (False, True)


@pytest.mark.slow
def test_dispute_all_takes_its_options():
    hall, rules = gs.load("dispute-at-the-corner").hall, gs.HouseRules(mirror=False)
    (case,) = gs.dispute_all(hall, "south-3", rules=rules, tolerance=0.5, degrees=3, samples=20, seed=7)
    assert (case.rules, case.tolerance_mm, case.tolerance_degrees, case.samples, case.seed) == (rules, 0.5, 3, 20, 7)


def test_a_dealer_answers_for_chance_and_each_event_is_told():
    class Passing:
        def __init__(self):
            self.kinds = set()

        def decide(self, view):
            self.kinds.add(view.decision.kind)
            return next(view.candidates(lambda action: (action != gs.Pass(), luck.random())))

    player, dealer, events, luck = Passing(), Passing(), [], Random(1)
    game = gs.play(gs.new_game(2, seed=1, manual=True), [player, player], dealer=dealer, on_event=events.append)
    assert player.kinds >= {"set-up", "furniture", "walk", "side"}
    assert dealer.kinds >= {"keyhole", "card", "side-roll", "door-roll"}
    assert (game.decision, tuple(events)) == (None, game.history)


def test_the_environment_keeps_its_name_and_its_spaces():
    env = gs.environment(2, candidates=8, render_mode="ansi")
    env.reset(seed=1)
    observation, _, _, _, info = env.last()
    assert (env.metadata["name"], env.agents) == ("geisterschreck_v0", ["red", "blue"])
    assert (observation["observation"].shape, observation["action_mask"].shape) == ((600,), (8,))
    assert [type(action) for action in info["candidates"]] == [gs.Move] * 8
    assert isinstance(env.unwrapped.game, gs.Game)
    assert isinstance(env.render(), str)
    env.step(0)
    assert env.agent_selection == "blue"


def test_the_notebooks_bots_still_play():
    from geisterschreck.strategy.bots import Runner

    game = gs.new_game(2, seed=4)
    view = game.view("red")
    view = replace(view, state=replace(view.state, out=view.state.out | {"red-large-1"}))
    assert game.apply(Runner().decide(view)).decision.player == "blue"


@pytest.mark.slow
def test_no_submodule_hides_a_name():
    """Importing `geisterschreck.replay` would bind it over the function. A new process knows no earlier imports."""
    program = f"""
import importlib, inspect, pkgutil
import geisterschreck as gs, bierspassmotor as bm
assert issubclass(gs.errors.InputError, ValueError)
for package in (gs, bm):
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
for package in map(importlib.import_module, {list(RELEASED["names"])}):
    for name in package.__all__:
        assert not inspect.ismodule(getattr(package, name)), name
assert inspect.isfunction(gs.replay)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
