"""Both command lines still take what commands.toml lists, and print what json.toml and schemas.toml list."""

import argparse
import io
import re
import tomllib
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import pytest
import typer

import bierspassmotor.cli
import geisterschreck.cli

HERE = Path(__file__).parent
COMMANDS = tomllib.loads((HERE / "commands.toml").read_text("utf-8"))
OUTPUTS = tomllib.loads("".join((HERE / name).read_text("utf-8") for name in ("json.toml", "schemas.toml")))
TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}
BY_NAME = re.compile(r"pieces|.*\.scores|.*\.chances|catches\.(door|field)")  # their keys are data


def described(takes, required, default):
    default = str(default) if isinstance(default, Path) else default
    return {"takes": takes} | ({"required": True} if required else {} if default is None else {"default": default})


def typer_commands(command, name):
    """Arguments go by their position, since their names are never typed."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = {str(n): described("value", each.required, each.default) for n, each in enumerate(arguments, 1)}
    for each in command.params:
        if each not in arguments:
            takes = "nothing" if each.is_flag else "values" if each.multiple else "value"
            for flag in each.opts + each.secondary_opts:
                options[flag] = described(takes, each.required, each.default) | same_as(flag, each.opts)
    yield name, options
    for word, inner in getattr(command, "commands", {}).items():
        yield from typer_commands(inner, f"{name} {word}")


def argparse_commands(parser, name):
    options = {}
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for word, inner in action.choices.items():
                yield from argparse_commands(inner, f"{name} {word}")
        elif action.dest != "help":
            siblings = [flag for each in parser._actions if each.dest == action.dest for flag in each.option_strings]
            for flag in action.option_strings or [str(1 + sum(map(str.isdigit, options)))]:
                takes = "nothing" if action.nargs == 0 else "value"
                options[flag] = described(takes, action.required, action.default) | same_as(flag, siblings)
    yield name, options


def same_as(flag, flags):
    return {"with": [other for other in flags if other != flag]} if len(flags) > 1 else {}


def present_commands():
    parsers = []

    def catch(parser, *_):
        parsers.append(parser)
        raise SystemExit

    with patch.object(argparse.ArgumentParser, "parse_args", catch), pytest.raises(SystemExit):
        bierspassmotor.cli.main([])
    return dict(typer_commands(typer.main.get_command(geisterschreck.cli.app), "geisterschreck")) | dict(
        argparse_commands(parsers[0], "bierspassmotor")
    )


def types_in(documents):
    """For each path, the JSON types that are found there."""
    found = defaultdict(set)

    def walk(value, path):
        found[path].add(TYPES.get(type(value), "null"))
        if isinstance(value, dict):
            for key, inner in value.items():
                walk(inner, f"{path}.{'*' if BY_NAME.fullmatch(path) else key}".lstrip("."))
        elif isinstance(value, list):
            for inner in value:
                walk(inner, f"{path}[]")

    for document in documents:
        walk(document, "")
    return found


@pytest.fixture(scope="module")
def commands():
    return present_commands()


@pytest.fixture
def run(cli, card_game, stored, monkeypatch):
    """Runs a line of either program, among the stored files and some faulty ones."""
    saved, record = (stored / "saved.toml").read_text("utf-8"), (stored / "vanity.jsonl").read_text("utf-8")
    files = {
        "unexpected.toml": saved.replace('door = "east-3"', 'door = "east-4"'),
        "wrong.jsonl": record.replace('"seed":40,', '"seed":41,'),
        "odd-box.toml": "format = 1\nghosts.small.width = 60\n",
        "fallen.toml": 'format = 1\ndoor = "south-3"\n[[furniture]]\nname = "table"\nat = "C3"\n'
        '[[ghost]]\nname = "red-small-1"\nat = [145, 112.5]\non = "table"\n',
        "faulty_bot.py": "class Faulty:\n    def decide(self, view):\n"
        '        return next(view.candidates()) if view.colour == "blue" else None\n',
    }
    for name, text in files.items():
        (stored / name).write_text(text, "utf-8")
    monkeypatch.syspath_prepend(stored)
    programs = {"geisterschreck": cli, "bierspassmotor": card_game}
    return lambda line: programs[line.split()[0]](*line.split()[1:])


@pytest.mark.parametrize("command", COMMANDS["options"])
def test_a_command_takes_its_arguments_and_flags(commands, command):
    old, new = COMMANDS["options"][command], commands[command]
    for flag, then in old.items():
        now = new[flag]
        assert now["takes"] in (then["takes"], then["takes"] + "s"), flag
        assert "required" in then or now.get("default") == then.get("default"), flag
        assert set(then.get("with", ())) <= set(now.get("with", ())), flag
    assert all(old.get(flag, {}).get("required") for flag, now in new.items() if "required" in now)


@pytest.mark.parametrize(("line", "status"), COMMANDS["statuses"].items())
@pytest.mark.slow
def test_a_command_ends_with_its_status(run, line, status):
    assert run(line).status == status


def test_ctrl_c_ends_the_card_game_with_130(tmp_path, monkeypatch):
    class Interrupted(io.StringIO):
        def readline(self, *_):
            raise KeyboardInterrupt

    monkeypatch.setattr("sys.stdin", Interrupted())
    with pytest.raises(SystemExit) as stop:
        bierspassmotor.cli.main(["play", "-o", str(tmp_path / "party.json")])
    assert stop.value.code == 130


def test_the_card_game_simulates_four_random_bots_by_default(card_game):
    assert [seat["bot"] for seat in card_game("simulate", "--games", "1", "--json").json["players"]] == ["random"] * 4


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.slow
def test_an_output_has_its_keys_and_their_types(run, output):
    documents = [run(line).json for line in OUTPUTS[output]["lines"]]
    found, wrong = types_in(documents), {}
    for path, released in OUTPUTS[output]["keys"].items():
        allowed = set(released.replace("number", "number integer").split())
        if not found[path] or found[path] - allowed:
            wrong[path] = found[path]
    assert wrong == {}
    if "format" in OUTPUTS[output]["keys"]:
        assert {document["format"] for document in documents} == {1}
