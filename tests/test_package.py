import json
import os
import re
import subprocess
import sys
import zipfile
from collections import Counter
from graphlib import TopologicalSorter

import grimp
import pytest

from helpers import ROOT

SOURCE = ROOT / "sim" / "geisterschreck"


def test_each_type_name_has_one_meaning():
    source = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py"))
    names = Counter(map("".join, re.findall(r"^(?:class ([A-Z]\w+)|([A-Z][a-z]\w*) =)", source, re.MULTILINE)))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []


def test_no_import_runs_in_a_circle():
    """Not even within a folder, where the layers of pyproject.toml have no say."""
    graph = grimp.build_graph("geisterschreck", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_the_manual_has_every_rule_that_an_error_names():
    source = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "rules").glob("*.py"))
    named = set(re.findall(r'(?:IllegalActionError\(\s*|under_rule\(|rule = )"([a-z-]+)"', source))
    assert len(named) > 15
    assert named <= set(re.findall(r"^\| `([a-z-]+)` ", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE))


@pytest.mark.slow
def test_the_wheel_runs_on_its_own(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")

    package = tmp_path / "site" / "geisterschreck"
    for bundle in ("web/static/table.js", "replay/outputs/web_player/player.js"):
        assert "three.js authors" in (package / bundle).read_text("utf-8")
    assert [(package / "web" / name).exists() for name in ("page.html", "static/table.css", "client")] == [
        True,
        True,
        False,
    ]

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", "geisterschreck", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)

    assert str(tmp_path / "site") in run("scenarios").stdout
    look = run("look", "leaning-mirror", "--json")
    assert (json.loads(look.stdout)["as_expected"], look.stderr) == (True, "")
