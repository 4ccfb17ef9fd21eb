"""The examples in the README and the manual."""

import doctest
import io
import re
import shlex
import shutil
from itertools import pairwise

import pytest

import bierspassmotor.cli
import geisterschreck as gs
import geisterschreck.cli
from geisterschreck.replay.highlights import selection
from helpers import ROOT
from photographs import RENDERED
from replays import GOLDEN

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = {"geisterschreck": geisterschreck.cli.main, "bierspassmotor": bierspassmotor.cli.main}
SMALLER = {
    "replay": "--size 160x90 --fps 1 --quality draft",
    "tournament": "--bots runner,random --games 2 --jobs 1",
    "dispute": "--samples 20",
    "hide": "--top 1 --grid 5",
    "table": "--no-browser --port 0",
    "simulate": "--games 20",
}
TESTED_ELSEWHERE = {"test", "demo", "--scheduler"}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        line = re.sub(r"^python3 run\.py( bierspassmotor)?", lambda match: match[1] or "geisterschreck", line)
        words = shlex.split(line.replace("human", "runner"), comments=True)
        if len(words) > 1 and words[0] in PROGRAMS and not TESTED_ELSEWHERE & set(words):
            is_a_clip = words[1] != "replay" and any(word.endswith((".mp4", ".gif")) for word in words)
            smaller = ["--budget", "20"] * ("--move" in words) + ["--video-size", "90x90"] * is_a_clip
            yield with_options(words, SMALLER.get(words[1], "").split() + smaller)


def with_options(words, options):
    """An option must not be given twice, so the page's own value makes way."""
    for flag in set(words) & {word for word in options if word.startswith("--")}:
        at = words.index(flag)
        words = words[:at] + words[at + (1 if flag == "--no-browser" else 2) :]
    return words + options


def pages_with(find):
    return pytest.mark.parametrize("page", [page for page in PAGES if any(find(page))], ids=lambda page: page.name)


@pages_with(commands)
def test_the_commands_run_in_their_order(page, tmp_path, monkeypatch, capfd):
    def stop(*_):
        raise KeyboardInterrupt

    shutil.copytree(RENDERED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("geisterschreck.cli.table.sleep", stop)
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(selection, "_turning_point", lambda *_: None)  # it takes long
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n" * 20))
    shutil.copy(GOLDEN, "game.jsonl")
    if page.name == "README.md":
        (tmp_path / "table.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    for program, *arguments in commands(page):
        with pytest.raises(SystemExit) as stopped:
            PROGRAMS[program](arguments)
        assert not stopped.value.code, (arguments, capfd.readouterr().err)
        for flag, name in pairwise(arguments):
            assert flag not in ("-o", "--save") or (tmp_path / name).stat().st_size


@pages_with(lambda page: blocks(page, "pycon"))
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks(page, "pycon"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, page.name, None, 0))
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_files_and_links(page, write):
    text = page.read_text(encoding="utf-8")
    for example in re.findall(r"```toml\n(format = .*?)```", text, re.DOTALL):
        if "[[" in example:
            scenario = gs.load(write(example, head=""))
            assert scenario.differences([gs.look(scenario.hall, scenario.door, rules=scenario.rules)]) == []
        else:
            assert "measured" in dict(gs.load_edition(write(example, head="")).provenance).values()
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), link
