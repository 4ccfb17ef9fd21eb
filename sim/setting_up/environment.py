"""The folder .venv, which is a virtual environment or a conda prefix: what state it is in, and how to run things in it.

Every command through run.py waits for this file, so it imports little.
"""

import os
import sys
import zlib
from pathlib import Path
from typing import NoReturn

from setting_up.client_files import is_bundled

WINDOWS = sys.platform == "win32"
EXTRAS = ("", "[test]", "[dev]")  # each holds those before it


class Environment:
    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.scripts = self.folder / ("Scripts" if WINDOWS else "bin")
        self.unfinished = self.folder / "unfinished"  # it is there while packages may be half installed
        self.compiled = self.folder / "compiled"

    @property
    def python(self) -> Path:
        if not WINDOWS:
            return self.scripts / "python"
        return (self.folder if (self.folder / "conda-meta").is_dir() else self.scripts) / "python.exe"

    def stamp(self, extras: str) -> Path:
        """Name the file which says that these extras are installed, from this pyproject.toml in this place."""
        recipe = (self.root / "pyproject.toml").read_bytes() + os.fsencode(self.root) + extras.encode()
        return self.folder / f"installed-{zlib.crc32(recipe):08x}"

    def is_installed(self, extras: str) -> bool:
        return self.stamp(extras).exists() and self.python.exists() and is_bundled(self.root)

    def is_ready(self, extras: str) -> bool:
        return self.is_installed(extras) and self.compiled.exists()

    def variables(self) -> dict[str, str]:
        """Give the environment variables for its programs.

        A conda prefix would import from the user's own site-packages, and on Windows finds its DLLs by the path.
        """
        folders = [self.folder, self.folder / "Library" / "bin", self.scripts] if WINDOWS else [self.scripts]
        path = os.pathsep.join([*map(str, folders), os.environ.get("PATH", os.defpath)])
        return os.environ | {"PATH": path, "PYTHONNOUSERSITE": "1"}

    def run_tool(self, name: str, *arguments: str) -> int:
        import subprocess

        return subprocess.call([self.scripts / name, *arguments], cwd=self.root, env=self.variables())

    def hand_over(self, module: str, *arguments: str) -> NoReturn:
        """Run a module in place of this process, so that it alone answers Ctrl-C and gives the exit status."""
        command = [str(self.python), "-m", module, *arguments]
        if not WINDOWS:
            os.execve(command[0], command, self.variables())
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # a child would inherit SIG_IGN
        sys.exit(subprocess.call(command, env=self.variables()))
