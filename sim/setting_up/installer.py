"""uv, which installs the packages several times as fast as pip, and is fetched for the set-up alone."""

import ast
import os
import re
import subprocess
import sys
import venv
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from setting_up.environment import WINDOWS

UV = "uv>=0.13,<0.14"

Command = list[str | Path]


class NoPipError(Exception):
    """Debian and Ubuntu leave both pip and ensurepip to packages of their own."""


def run(command: Command, variables: Mapping[str, str] | None = None) -> None:
    """Run it with the lock inherited, and with all output on standard error: standard output may be read as JSON."""
    subprocess.run(command, env=variables, stdin=subprocess.DEVNULL, stdout=sys.stderr, close_fds=False, check=True)


class Installer:
    def __init__(self, tools: Path, downloads: Path) -> None:
        """Fetch uv into the folder `tools`."""
        pip = find_pip(tools)
        options = ["--quiet", "--disable-pip-version-check", "--retries=1", "--no-user", "--only-binary=:all:"]
        lenient = os.environ | {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
        run([*pip, "install", *options, "--no-warn-conflicts", "--target", tools / "uv", UV], lenient)
        self._uv = tools / "uv" / "bin" / ("uv.exe" if WINDOWS else "uv")
        settings = subprocess.run([*pip, "config", "list"], capture_output=True, text=True, errors="replace").stdout
        self._variables = {"UV_CACHE_DIR": str(downloads), "UV_SYSTEM_CERTS": "1", **mirror(settings), **os.environ}

    def install(self, python: Path, *arguments: str | Path) -> None:
        run(self._command(python, "install", *arguments), self._variables)

    def missing_wheels(self, python: Path, requirements: Path, *options: str | Path) -> str:
        """Say which of the requirements does not come ready-built for this Python. It is empty if all do."""
        command = self._command(python, "compile", requirements, *options)
        answer = subprocess.run(command, env=self._variables, capture_output=True, encoding="utf-8", errors="replace")
        if answer.returncode and "No solution found" not in answer.stderr:
            print(answer.stderr, file=sys.stderr)
            answer.check_returncode()
        return answer.stderr if answer.returncode else ""

    def _command(self, python: Path, verb: str, *arguments: str | Path) -> Command:
        return [self._uv, "pip", verb, "--python", python, "--only-binary=:all:", *arguments]


def find_pip(tools: Path) -> Command:
    """Give a command that runs pip. A Python that has none can usually make one, in the folder `tools`."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not find_spec("ensurepip"):
        raise NoPipError
    venv.create(tools / "pip", symlinks=not WINDOWS, with_pip=True)
    return [tools / "pip" / ("Scripts/python.exe" if WINDOWS else "bin/python"), "-m", "pip"]


def mirror(pip_settings: str) -> dict[str, str]:
    """Give uv the index that `pip config list` names, because uv does not read pip's settings."""
    indexes = dict(re.findall(r"^(:env:|install|global)\.index-url=(.+)$", pip_settings, re.MULTILINE))
    chosen = indexes.get(":env:") or indexes.get("install") or indexes.get("global")
    return {"UV_DEFAULT_INDEX": ast.literal_eval(chosen)} if chosen else {}
