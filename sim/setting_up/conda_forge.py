"""Put conda-forge's Python and pybullet, or its Node.js, into a folder. This program needs py-rattler."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

RATTLER = "py-rattler>=0.30,<0.31"
CHANNEL, PYTHON = "conda-forge", "3.13"
PACKAGES = (f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}", "pybullet >=3.25")  # not the free-threaded build
NODE = "nodejs >=22"


def without_numpy(dependencies: Mapping[str, Sequence[str]]) -> set[str]:
    """Name the packages that are needed when numpy comes from PyPI, in the version that numba asks for."""
    needed, waiting = set(), {"python", "pybullet"}
    while waiting:
        needed.add(name := waiting.pop())
        names = {re.split(r"[^\w.-]", spec)[0] for spec in dependencies[name]}
        waiting |= (names & dependencies.keys()) - needed - {"numpy"}
    return needed


async def _install(prefix: Path, downloads: Path, wanted: Sequence[str]) -> None:
    import rattler

    gateway = rattler.Gateway(downloads / "lists")
    records = await rattler.solve([CHANNEL], wanted, gateway, virtual_packages=rattler.VirtualPackage.detect())
    if wanted == PACKAGES:
        needed = without_numpy({record.name.normalized: record.depends for record in records})
        records = [record for record in records if record.name.normalized in needed]
    await rattler.install(records, prefix, cache_dir=downloads / "packages")


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = 0
    try:
        asyncio.run(_install(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or PACKAGES))
    except Exception as error:  # rattler's errors have no common class
        print(error, file=sys.stderr, flush=True)
        status = 1
    os._exit(status)  # its threads may still be running, and must not meet an interpreter that is shutting down
