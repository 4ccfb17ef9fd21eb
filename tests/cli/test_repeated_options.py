import pytest
import typer

from geisterschreck.cli import app


def valued_options(command, words=()):
    for name, inner in getattr(command, "commands", {}).items():
        yield from valued_options(inner, (*words, name))
    for option in command.params:
        if option.param_type_name == "option" and not (option.is_flag or option.multiple):
            yield words, command, option


@pytest.mark.slow
def test_every_option_that_takes_one_value_is_refused_when_given_twice(cli):
    options = list(valued_options(typer.main.get_command(app)))
    assert len(options) > 80
    for words, command, option in options:
        required = [each for each in command.params if each.required]
        needed = [
            word for each in required for word in (each.opts[0], "x") if each is not option and each.opts[0][0] == "-"
        ]
        arguments = ["x" for each in required if each.param_type_name == "argument"]
        value = "en" if option.name == "lang" else "1"
        run = cli(*words, *arguments, *needed, option.opts[-1], value, f"{option.opts[0]}={value}")
        assert run == (2, "", f"{option.opts[0]} is given 2 times, but takes only one value. Give it once.\n")


def test_the_refusal_is_in_the_language_that_was_asked_for(cli):
    run = cli("hide", "behind-the-piano", "--move", "piano", "--move", "desk", "--lang", "de")
    assert (run.status, run.err) == (
        2,
        "--move ist 2-mal angegeben, nimmt aber nur einen Wert. Gib es nur einmal an.\n",
    )


def test_a_switch_may_be_repeated(cli):
    assert cli("look", "behind-the-piano", "--json", "--json").json["looks"]
