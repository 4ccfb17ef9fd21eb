import ast
import json
import os
import re
import subprocess
import sys
import zipfile

import geisterschreck as gs
from helpers import ROOT

SOURCE = ROOT / "sim" / "geisterschreck"
LAYERS = [
    "errors",
    "display",
    "hall",
    "physics",
    "sight",
    "rules",
    "files",
    "moves",
    "strategy",
    "render",
    "table",
    "cli",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in SOURCE.rglob("*.py"):
        layer = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        used = {name.split(".")[1] for name in imports(path) if name.startswith("geisterschreck.")}
        if not layer.startswith("__"):
            assert used <= set(LAYERS[: LAYERS.index(layer) + 1]), path


def test_one_file_imports_pybullet():
    assert [path.name for path in SOURCE.rglob("*.py") if "pybullet" in imports(path)] == ["client.py"]


def test_every_public_name_exists():
    assert [getattr(gs, name).__name__ for name in gs.__all__] == gs.__all__


def test_the_manual_has_every_rule_that_an_error_names():
    source = "".join(path.read_text(encoding="utf-8") for path in (SOURCE / "rules").glob("*.py"))
    named = set(re.findall(r'(?:IllegalActionError\(\s*|rule = )"([a-z-]+)"', source))
    assert len(named) > 15
    assert named <= set(re.findall(r"^\| `([a-z-]+)` ", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE))


def test_the_wheel_runs_on_its_own(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", "geisterschreck", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)

    assert str(tmp_path / "site") in run("scenarios").stdout
    look = run("look", "leaning-mirror", "--json")
    assert (json.loads(look.stdout)["as_expected"], look.stderr) == (True, "")
