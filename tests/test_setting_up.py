"""run.py's set-up, with a stand-in for the downloads. .ci/without_compiler runs the real one."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from helpers import ROOT
from setting_up import client_files, steps
from setting_up.conda_forge import without_numpy
from setting_up.environment import Environment
from setting_up.installer import mirror
from setting_up.lock import locked

WARM_UP = """
import pathlib, sys
print("Compiling", file=sys.stderr)
open(pathlib.Path(sys.prefix, "warm-ups"), "a").write("x")
"""


@pytest.fixture
def environment(tmp_path):
    """The environment of a checkout whose package holds nothing but a warm-up."""
    package = tmp_path / "Spiele für Jörg" / "sim" / "geisterschreck"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "warm_up.py").write_text(WARM_UP)
    (package.parent / "pybullet.py").touch()
    (package.parents[1] / "pyproject.toml").write_text("first")
    return Environment(package.parents[1])


@pytest.fixture
def installer(monkeypatch):
    class Installer:
        failure = None

        def __init__(self, tools, downloads):
            downloads.mkdir(parents=True, exist_ok=True)

        def missing_wheels(self, *_):
            return ""

        def install(self, python, *arguments):
            if self.failure:
                raise self.failure
            sources = Path(arguments[-1].partition("[")[0], "sim")
            packages = next(python.parents[1].rglob("site-packages"))
            (packages / "project.pth").write_text(f"import sys; sys.path.insert(0, {str(sources)!a})")
            for file in (*client_files.BUNDLES, client_files.STAMP):
                (sources.parent / file).parent.mkdir(parents=True, exist_ok=True)
                (sources.parent / file).write_text(client_files.version(sources.parent))

    monkeypatch.setattr(steps, "Installer", Installer)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Installer


def test_it_shows_each_step_and_warms_up_once(environment, installer, capfd):
    steps.set_up(environment, "", [])
    out, err = capfd.readouterr()
    assert out == ""
    *told, dots, ready = err.splitlines()[1:]
    assert [line[:5] for line in told] == ["[1/4]", "[2/4]", "[3/4]", "[4/4]"]
    assert (set(dots), ready) == ({"."}, "Ready.")
    steps.set_up(environment, "", [])
    assert environment.is_ready("")
    assert (environment.folder / "warm-ups").read_text() == "x"
    assert not (environment.root / ".setup" / "downloads").exists()


def test_a_changed_client_is_bundled_again(environment, installer):
    steps.set_up(environment, "", [])
    source = environment.root / client_files.SOURCE / "src" / "table"
    source.mkdir(parents=True)
    (source / "main.tsx").write_text("new")
    assert not environment.is_ready("")
    steps.set_up(environment, "", [])
    assert environment.is_ready("")


def test_a_failed_warm_up_gives_its_cause_and_blocks_nothing(environment, installer, capfd):
    (environment.root / "sim" / "geisterschreck" / "warm_up.py").write_text("raise MemoryError")
    steps.set_up(environment, "", ["--lang", "de"])
    assert "MemoryError\nDas Kompilieren brach mit Status 1 ab." in capfd.readouterr().err
    assert environment.is_ready("")


def test_the_command_learns_how_run_py_was_started(environment, installer):
    _add_run_py(environment)
    program = "import os, sys; print(ascii([os.environ['GEISTERSCHRECK_RUN_PY'], *sys.argv[1:]]))"
    (environment.root / "sim" / "geisterschreck" / "__main__.py").write_text(program)
    steps.set_up(environment, "", [])
    script = str(Path(environment.root.name, "run.py"))
    printed = subprocess.check_output([sys.executable, script], cwd=environment.root.parent, text=True)
    assert printed.strip() == ascii([script, "demo"])


def _add_run_py(environment):
    shutil.copy(ROOT / "run.py", environment.root)
    shutil.copytree(ROOT / "sim" / "setting_up", environment.root / "sim" / "setting_up")


@pytest.mark.parametrize(
    ("failure", "status"),
    [(KeyboardInterrupt(), "130"), (subprocess.CalledProcessError(2, "uv"), "internet"), (OSError("full"), "full")],
)
def test_the_next_run_finishes_what_was_cut_off(environment, installer, failure, status):
    installer.failure = failure
    with pytest.raises(SystemExit, match=status):
        steps.set_up(environment, "", [])
    assert not environment.is_ready("")
    assert (environment.root / ".setup" / "downloads").exists()
    (environment.folder / "half-a-package").touch()
    installer.failure = None
    steps.set_up(environment, "", [])
    assert environment.is_ready("")
    assert not (environment.folder / "half-a-package").exists()


def test_new_dependencies_are_installed_beside_the_users_own(environment, installer):
    steps.set_up(environment, "[dev]", [])
    assert environment.is_ready("[test]")
    (environment.folder / "own-package").touch()
    (environment.root / "pyproject.toml").write_text("second")
    assert not environment.is_ready("")
    steps.set_up(environment, "", [])
    assert (environment.is_ready(""), environment.is_ready("[test]")) == (True, False)
    assert (environment.folder / "own-package").exists()


def test_a_copied_checkout_does_not_run_the_originals_code(environment, installer, tmp_path):
    steps.set_up(environment, "", [])
    copy = Environment(shutil.copytree(environment.root, tmp_path / "copy", symlinks=True))
    assert not copy.is_ready("")
    steps.set_up(copy, "", [])
    check = [copy.python, "-c", "import geisterschreck; print(*geisterschreck.__path__)"]
    assert Path(subprocess.check_output(check, text=True).strip()).is_relative_to(copy.root)


def test_a_second_set_up_waits_for_the_first(tmp_path):
    events, waiting = [], threading.Event()

    def second():
        with locked(tmp_path / "lock", on_wait=waiting.set):
            events.append("second")

    thread = threading.Thread(target=second)
    with locked(tmp_path / "lock", on_wait=pytest.fail):
        thread.start()
        assert waiting.wait(30)
        events.append("first")
    thread.join()
    assert events == ["first", "second"]


@pytest.mark.slow
def test_without_a_network_it_says_what_to_do_and_touches_nothing(environment):
    _add_run_py(environment)
    environment.folder.mkdir()
    (environment.folder / "own-package").touch()
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        variables |= {"PIP_CONFIG_FILE": os.devnull, "PIP_INDEX_URL": index, "no_proxy": "127.0.0.1"}
        command = [sys.executable, environment.root / "run.py", "demo", "--lang", "de"]
        result = subprocess.run(command, env=variables, capture_output=True)
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"braucht einmal Internet" in result.stderr
    assert b"Traceback" not in result.stderr
    assert [path.name for path in environment.folder.iterdir()] == ["own-package"]


def test_only_what_numpy_alone_needs_is_left_out():
    dependencies = {
        "pybullet": ["bullet-cpp 3.25 h0_5", "numpy >=1.23,<3", "python>=3.13", "__glibc >=2.17"],
        "bullet-cpp": ["numpy", "libgcc >=13"],
        "python": ["libzlib"],
        "numpy": ["libblas", "libgcc"],
        "libblas": [],
        "libgcc": [],
        "libzlib": [],
    }
    assert without_numpy(dependencies) == dependencies.keys() - {"numpy", "libblas"}


def test_the_index_that_pip_would_use_goes_to_uv():
    settings = "global.extra-index-url='https://extra.example'\nglobal.index-url='https://global.example'\n"
    assert mirror("") == {}
    assert mirror(settings) == {"UV_DEFAULT_INDEX": "https://global.example"}
    assert mirror(":env:.index-url='https://env.example'\n" + settings) == {"UV_DEFAULT_INDEX": "https://env.example"}


def test_both_languages_have_the_same_phrases_and_fields():
    languages = tomllib.loads((ROOT / "sim" / "setting_up" / "phrases.toml").read_text(encoding="utf-8"))
    english, german = (
        {key: {field for _, field, *_ in Formatter().parse(phrase) if field} for key, phrase in phrases.items()}
        for phrases in (languages["en"], languages["de"])
    )
    assert english == german
