import ast
import json
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import bierspassmotor as bm
from helpers import ROOT

PACKAGE = Path(bm.__file__).parent
SAVE = "bierspassmotor.json"
HUMAN_AND_BOTS = "play --bots human,counter,random --seed 2 --json"
# Enough for any extra bidding; what is left over is refused at the last question, and the empty line ends the game.
BIDS = [*range(1, 13)] * 6 + [""]
SCOREKEEPER = "play --scorekeeper --names Red,Blue,Green"


@pytest.mark.parametrize(("lang", "words"), [("en", ["adults", "themselves"]), ("de", ["Erwachsene", "selbst"])])
@pytest.mark.parametrize("command", ["play --bots random", "simulate --games 2"])
def test_the_notice_comes_once_and_first(run, command, lang, words):
    out = run(f"{command} --lang {lang}").out
    assert [out.count(word) for word in words] == [out[:140].count(word) for word in words] == [1, 1]


def test_simulate_gives_the_agreed_keys_and_repeats(run):
    result = run("simulate --players 5 --games 10 --seed 1 --json")
    assert (result.status, result.json["games"], result.tally("bot")) == (0, 10, ["random"] * 5)
    for player in result.json["players"]:
        for unit in ("beers", "shots"):
            assert player[f"{unit}_interval"][0] < player[unit] < player[f"{unit}_interval"][1]
            assert sum(cause[unit] for cause in player["causes"]) == pytest.approx(player[unit])
    assert run("simulate --players 5 --games 10 --seed 1 --json") == result
    assert f"{result.tally('beers')[0]:.2f} ±" in run("simulate --players 5 --games 10 --seed 1").out


@pytest.mark.parametrize("command", ["play --bots random --seed 1", "simulate --games 2", "deck check"])
def test_tokens_count_points_instead_of_drinks(run, command):
    out = run(f"{command} --tokens").out + run(f"{command} --tokens --lang de").out
    assert not re.search(r"\b(beers?|shots?|Bier|Kurzer?)\b", re.sub(r"(Assumed|Angenommen): .*", "", out), re.I)
    assert re.search(r"points.*Punkte", out, re.I | re.DOTALL)


def test_the_scorekeeper_keeps_the_tally(run):
    result = run(f"{SCOREKEEPER} --json", "truzi", "12, 3, 3", "1", "11 1 2", "quit")
    assert (result.tally("beers"), result.tally("shots"), result.tally("points")) == ([0, 1, 3], [0, 0, 1], [0, 1, 5])
    assert "Truzi von Trani (Red): 2 beers and 1 shot for Green." in result.err


def test_the_scorekeeper_in_german(run):
    out = run(f"{SCOREKEEPER} --lang de", "eigen", "4 4 9", "Zurück", "Linker Nachbar", "5 4 3", "stand", "ende").out
    assert "Pasch mit der 4 für Red und Blue: je 1 Bier." in out
    assert re.search(r"Red +0 +0 +1 2 3 4 6 .*\n +Blue +1 +0 .*\n +Green +0 +0", out)


def test_the_scorekeeper_asks_again(run):
    answers = ["", "x", "99", "1", "1 2", "1 2 13", "1 2 3", "undo it", "2", "4 2 5", "4 5 6", "quit"]
    result = run(f"{SCOREKEEPER} --json", *answers)
    assert (result.err.count("no such card"), result.err.count("Type 3 bids")) == (4, 2)
    assert "Blue has played that card in this round, and still holds 1 3 4" in result.err
    assert result.json["auctions"] == 2


def test_undo_takes_back_a_wrong_card_and_then_the_auction(run):
    result = run(f"{SCOREKEEPER} --json", "undo", "1", "5 5 5", "2", "undo", "quit")
    assert "nothing to undo" in result.err
    assert result.tally("beers") == [1, 1, 1]
    assert run("play --resume --json", "undo", "quit").tally("beers") == [0, 0, 0]


def test_a_real_tables_game_goes_on_with_a_corrected_deck(run, tmp_path, standard):
    three = [answer for bid in (1, 2, 3) for answer in ("Hektor", f"{bid} {bid} {bid}")]
    assert "The deck has 3 of Hektor" in run(SCOREKEEPER, *three, "Hektor", "quit").out
    corrected = standard.replace('Hektor"\ncopies = 3', 'Hektor"\ncopies = 4').replace("copies = 8", "copies = 7")
    (tmp_path / "real.toml").write_text(corrected)
    assert run("play --resume --deck real.toml --json", "Hektor", "4 4 4", "quit").tally("beers") == [4, 4, 4]


def test_a_card_is_defined_on_the_spot_and_kept_in_the_lowest_format(run, tmp_path):
    def saved():
        document = json.loads((tmp_path / SAVE).read_text("utf-8"))
        copies = {card["name"]: card["copies"] for card in document["deck"]["card"]}
        return document["format"], copies["Kalle {0}"], sum(copies.values())

    kalle = [
        "neu",
        "Pasch",
        "Kalle {0}",
        "mittel",
        "niedrigstes",
        "sofort",
        "2",
        "links",
        "links 1 links 2",
        "links 2",
        "andere 1",
    ]
    first = run(f"{SCOREKEEPER} --lang de", *kalle, "1 2 3", "ende")
    assert (first.out.count("Das passt nicht"), saved()) == (4, (2, 1, 48))
    second = run("play --resume --json", "kalle", "2 3 4", "quit")
    assert (second.tally("beers"), second.tally("shots"), saved()) == ([0, 2, 0], [0, 1, 1], (1, 2, 48))


def test_an_assumed_card_is_defined_anew_and_the_game_counted_again(run):
    hektor = ["new", "hektor", "lowest", "at-once", "1", "", "", "owner 3", ""]
    result = run(f"{SCOREKEEPER} --json", "Hektor", "1 2 3", "new", "x", "undo", *hektor, "5 4 6", "quit")
    assert (result.tally("beers"), result.json["auctions"]) == ([3, 3, 0], 2)


def test_a_whole_game_can_be_played_with_cards_that_the_deck_lacks():
    game, model = bm.new_game(3, manual=True), bm.load_deck()["Whole Table"]
    for number in range(48):
        card = replace(model, name=f"Card {number % 16}", german=f"Karte {number % 16}")
        game = game.define(card).turn(card.name).bid([(number + seat) % 12 + 1 for seat in range(3)])
    assert game.over
    assert [card.copies for card in game.deck.cards] == [0] * 10 + [3] * 16


def test_mistakes_undoing_and_interruptions_leave_the_game_the_same(run):
    straight = run(HUMAN_AND_BOTS, *BIDS)
    assert (straight.status, straight.json["over"]) == (0, True)
    clumsy = run(HUMAN_AND_BOTS, 1, "x", "", 0, 13, "2.5", 1, 9, "undo", "tally", "cards", "help", *BIDS[1:])
    assert (clumsy.json, clumsy.err.count("That is no bid")) == (straight.json, 5)
    assert "Seat 1 has played that card in this round" in clumsy.err

    cut = run(HUMAN_AND_BOTS, *BIDS[:17])
    assert (cut.status, cut.out) == (2, "")
    assert cut.err.endswith("To go on: bierspassmotor play --resume\n")
    assert run(f"{HUMAN_AND_BOTS} --resume", *BIDS[17:30], "quit").json["auctions"] == 30
    assert run("play --resume --json", *BIDS[30:]).json == straight.json


def test_even_the_last_auction_can_be_undone(run):
    auctions = run(HUMAN_AND_BOTS, *BIDS).json["auctions"]
    result = run("play --resume --json", "undo", "quit").json
    assert (result["over"], result["auctions"]) == (False, auctions - 1)


def test_a_game_saved_in_format_1_resumes(run, tmp_path):
    shutil.copy(Path(__file__).with_name("format-1.json"), tmp_path / SAVE)
    # Own Goal: a Pasch of the first two, and a beer for its winner. Hektor: won by the second seat, with no effect yet.
    result = run("play --resume --json", "quit")
    assert (result.tally("name"), result.tally("beers")) == (["Rot", "Blau", "Grün"], [1, 1, 1])
    assert "Blau hat Hektor." in result.err


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_real_terminal_hides_bids_and_survives_ctrl_c(tmp_path):
    import pexpect

    def heed_ctrl_c():
        """A test run in the background hands down that it ignores Ctrl-C."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = ["-m", "bierspassmotor", "play", "--players", "3"]
    game = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, encoding="utf-8", timeout=60, preexec_fn=heed_ctrl_c)
    for bid in ("11", "77", "12", "10"):
        game.expect(r"unseen \(.*\): ")
        assert "77" not in game.before.split("quit.")[-1]
        game.sendline(bid)
    game.expect("Bids: Seat 1: 11 . Seat 2: 12 . Seat 3: 10")
    assert game.before.strip() == ""
    game.expect(r"unseen \(.*\): ")
    game.sendintr()
    game.expect("To go on")
    game.expect(pexpect.EOF)
    assert game.wait() == 130
    assert [past["bids"] for past in json.loads((tmp_path / SAVE).read_text())["auctions"]] == [[11, 12, 10]]


def test_a_new_game_keeps_the_earlier_one(run, tmp_path):
    run(HUMAN_AND_BOTS, 1, "quit")
    earlier = (tmp_path / SAVE).read_bytes()
    assert "is now bierspassmotor.1.json" in run("play", "quit").out
    assert (tmp_path / "bierspassmotor.1.json").read_bytes() == earlier


def test_a_game_is_never_saved_over_its_deck(run, tmp_path, standard):
    (tmp_path / "deck.json").write_text(standard)
    assert "the deck that is being read" in run("play --deck deck.json -o ./deck.json").err
    assert [path.read_text() for path in tmp_path.iterdir()] == [standard]


def test_a_failed_save_spoils_nothing_and_the_game_goes_on(run, tmp_path, monkeypatch):
    saves = iter([True, True, False, False])

    def fsync(_):
        if not next(saves):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fsync)
    result = run(HUMAN_AND_BOTS, 1, 2, 3, "quit")
    assert (result.json["auctions"], result.err.count("No space left")) == (3, 2)
    assert [len(json.loads(path.read_text())["auctions"]) for path in tmp_path.iterdir()] == [1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 3', "format 3 is newer"),
        ('"tokens": false', '"tokens": false, "tokens": true', '"tokens" is given twice'),
        ('"tokens": false', '"tokens": false, "cheat": 1', 'unknown key "cheat"'),
        ("[12, 2, 9]", "[1, 2, 9]", "auction 2: bid 1 is 1, but that hand holds"),
        ('"card": "Hektor"', '"card": "Anne Tehke"', "auction 2: its card is Hektor"),
        ('"Rot"', '"\\u001b[2J"', "control character"),
        ("{", "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_saved_game_names_the_cause_and_is_left_alone(run, tmp_path, old, new, message):
    text = Path(__file__).with_name("format-1.json").read_text("utf-8").replace(old, new, 1)
    (tmp_path / SAVE).write_text(text, "utf-8")
    result = run("play --resume")
    assert (result.status, (tmp_path / SAVE).read_text("utf-8")) == (2, text)
    assert message in result.err


def test_no_mangled_saved_game_ends_in_a_traceback(run, tmp_path):
    chance, statuses = random.Random(1), set()
    text = Path(__file__).with_name("format-1.json").read_text("utf-8")
    values = list(re.finditer(r'"[^"]*"|\d+|false|\[[^][]*\]|\{[^{}]*\}', text))
    for _ in range(200):
        value = chance.choice(values)
        other = chance.choice(["null", "[]", "{}", "1.5", "NaN", "7", '"x"', '"\\ud800"', "9" * 5000, "", "[[]]"])
        (tmp_path / SAVE).write_text(text[: value.start()] + other + text[value.end() :], "utf-8")
        statuses.add(run("play --resume", "quit").status)
    assert statuses == {0, 2}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate --players 2", "3 to 6 players, not 2"),
        ("simulate --games 0", "from 1 to 10000000, not 0"),
        ("simulate --games many", "--games: invalid int value"),
        ("simulate --seed -1", "a seed is a whole number"),
        ("simulate --bots countr", 'Did you mean "counter"?'),
        ("simulate --bots human", "no human seats"),
        ("simulate --players 4 --bots random,random,random", "names 3 seats, but there are 4"),
        ("simulate --deck missing.toml", "missing.toml: cannot read it"),
        ("simulate --deck .", "not a file"),
        ("simulate --\x1b[2J", "unrecognized arguments: --\\x1b[2J"),
        ("play --lang fr", "Use en or de"),
        ("play --names A,B,a", "two players are called"),
        ("play --names A,B,\x1b[2J", '"\\x1b[2J" holds a control character'),
        ("play --names A,B,C --players 4", "need 4 names, not 3"),
        ("play --scorekeeper", "Give --names or --players"),
        ("play --scorekeeper --bots human,human,random", "no seat can be a bot"),
        ("play --scorekeeper --players 3 --seed 1", "takes no seed"),
        ("play --resume", "bierspassmotor.json: cannot read it"),
        ("play -o game.txt", "End its name in .json"),
        ("play -o nowhere/game.json", "the folder nowhere does not exist"),
    ],
)
def test_bad_options_give_one_line_and_write_nothing(run, tmp_path, line, message):
    result = run(line)
    assert (result.status, result.out, result.err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert message in result.err


@pytest.mark.parametrize("option", ["--seed 9", "--players 4", "--scorekeeper", "--deck other.toml"])
def test_resuming_ignores_no_option(run, tmp_path, standard, option):
    (tmp_path / "other.toml").write_text(standard.replace("right = 2", "right = 3"))
    run(HUMAN_AND_BOTS, "quit")
    result = run(f"play --resume {option}", "quit")
    assert result.status == 2
    assert option.split()[0] in result.err


def test_both_languages_have_the_same_phrases():
    def blanks(table):
        return {
            key: blanks(value) if isinstance(value, dict) else set(re.findall(r"{\w+}", str(value)))
            for key, value in table.items()
        }

    english, german = (tomllib.loads((PACKAGE / f"languages/{lang}.toml").read_text("utf-8")) for lang in ("en", "de"))
    assert blanks(english) == blanks(german)


def test_it_needs_only_the_standard_library(tmp_path):
    nodes = [node for path in PACKAGE.glob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    modules = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    modules |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {module.split(".")[0] for module in modules} - sys.stdlib_module_names == {"bierspassmotor"}
    shutil.copytree(PACKAGE, tmp_path / "bierspassmotor")
    command = [sys.executable, "-S", "-m", "bierspassmotor", "simulate", "--games", "2", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=tmp_path))["games"] == 2


def test_the_manuals_commands_and_card(run, tmp_path):
    page = (ROOT / "docs" / "bierspassmotor.md").read_text("utf-8")
    lines = re.findall(r"^bierspassmotor (.*)", "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)), re.MULTILINE)
    assert len(lines) > 5
    for line in lines:
        assert run(shlex.split(re.sub(r"--games \d+", "--games 2", line), comments=True), "quit").status == 0, line
    assert re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1] in run("deck new").out
