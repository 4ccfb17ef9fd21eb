"""Bundle the browser client: `python -m setting_up.client`. With `lint`, check its source instead."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from setting_up import client_files, conda_forge
from setting_up.installer import run

_OLDEST_NODE = 20


def has_node() -> bool:
    if not (shutil.which("npm") and (node := shutil.which("node"))):
        return False
    major = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.lstrip("v").partition(".")[0]
    return major.isdigit() and int(major) >= _OLDEST_NODE


def bundle(root: Path) -> None:
    source = root / client_files.SOURCE
    is_for_development = (source / "node_modules").exists()
    with _node_programs() as run_program:
        run_program("npm", "ci", "--prefix", source, "--include=dev" if is_for_development else "--omit=dev")
        run_program("node", source / "bundle.mjs")
    if not is_for_development:
        shutil.rmtree(source / "node_modules")
    (root / client_files.STAMP).write_text(client_files.version(root), "ascii")


def lint(root: Path) -> None:
    source = root / client_files.SOURCE
    with _node_programs() as run_program:
        run_program("npm", "ci", "--prefix", source, "--include=dev")
        run_program("npm", "run", "--silent", "--prefix", source, "lint")


@contextmanager
def _node_programs() -> Iterator[Callable[..., None]]:
    """Give a function that runs node or npm: the computer's own, or else conda-forge's, fetched for the time being."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        prefix, path = Path(scratch, "node"), os.environ.get("PATH", os.defpath)
        if not has_node():
            run([sys.executable, conda_forge.__file__, prefix, Path(scratch, "downloads"), conda_forge.NODE])
            path = os.pathsep.join([str(prefix / "bin"), str(prefix), path])
        yield lambda name, *rest: run([shutil.which(name, path=path) or name, *rest], os.environ | {"PATH": path})


if __name__ == "__main__":
    try:
        (lint if sys.argv[1:] == ["lint"] else bundle)(Path(__file__).resolve().parents[2])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
