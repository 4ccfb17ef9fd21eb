"""Set the project up in .venv, then run it. This needs nothing but Python.

python run.py                     the demo
python run.py test                the tests; further arguments go to pytest
python run.py test --quick        all but the slow tests, for use while working
python run.py lint                ruff, mypy and the import rules
python run.py COMMAND ...         any geisterschreck command
python run.py bierspassmotor ...  the card game
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Do nothing if this was installed before, from the same pyproject.toml in the same place."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Setting up {ENVIRONMENT}. This happens once.", file=sys.stderr)
    if sys.version_info[:2] != (3, 11) or sys.platform != "linux":
        print("pybullet may have to be compiled here, which takes several minutes.", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f'Setting up failed: {error}\nSee "Where pybullet has no wheel" in README.md.')
    stamp.touch()


def run_module(*arguments: str, folder: Path | None = None) -> int:
    return subprocess.call([str(PYTHON), "-m", *arguments], cwd=folder)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells users of an older one)
        sys.exit("Geisterschreck needs Python 3.11 or newer.")
    command, *rest = arguments or ["demo"]
    install("[dev]" if command in ("test", "lint") else "")
    if command == "test":
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a test process already
        return run_module("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *rest, folder=ROOT)
    if command == "lint":
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max([subprocess.call([PYTHON.parent / tool, *options], cwd=ROOT) for tool, *options in checks])
    if command == "bierspassmotor":
        return run_module(command, *rest)
    return run_module("geisterschreck", command, *rest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
