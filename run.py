"""Set the project up in .venv, then run it. This needs nothing but Python 3.11 or newer.

python run.py                     the demo
python run.py test                the tests; further arguments go to pytest
python run.py test --quick        all but the slow tests, for use while working
python run.py lint                ruff, mypy, the import rules, and the browser client's checks
python run.py COMMAND ...         any geisterschreck command
python run.py bierspassmotor ...  the card game
"""

import os
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (an older one cannot even read the phrases)
    sys.exit(f"Geisterschreck needs Python 3.11 or newer, and this is {sys.version.split()[0]}. See python.org.")

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "sim"))

from setting_up.environment import Environment  # noqa: E402


def main(arguments: list[str]) -> None:
    command, *rest = arguments or ["demo"]
    environment = Environment(ROOT)
    extras = {"test": "[test]", "lint": "[dev]"}.get(command, "")
    if not environment.is_ready(extras):
        from setting_up.steps import set_up

        set_up(environment, extras, arguments)
    if command == "lint":
        client = ["python", "-m", "setting_up.client", "lint"]
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], client)
        sys.exit(max([environment.run_tool(*check) for check in checks]))
    if command == "test":
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has a test process already
        environment.hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *rest)
    if command == "bierspassmotor":
        environment.hand_over(command, *rest)
    os.environ["GEISTERSCHRECK_RUN_PY"] = sys.argv[0]  # for the commands that it suggests
    environment.hand_over("geisterschreck", command, *rest)


if __name__ == "__main__":
    main(sys.argv[1:])
