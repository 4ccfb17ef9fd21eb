"""Convex decomposition by CoACD, which takes seconds to minutes, so each result is kept in the user's cache."""

import hashlib
import io
import logging
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from geisterschreck.errors import InputError, printable
from geisterschreck.filesystem import make_folder, write_whole
from geisterschreck.hall import Array
from geisterschreck.messages import Message

LONGEST_S = 600

_WORKER = Path(__file__).with_name("coacd_worker.py")
_log = logging.getLogger("geisterschreck")


def decomposed(vertices: Array, faces: NDArray[np.int32], hull: Array, name: str) -> list[Array]:
    """Give the corners of parts that stay within `hull`, or none if CoACD fails."""
    # The worker's text holds the settings, so a change to them makes a new entry.
    digest = hashlib.sha256(_WORKER.read_bytes() + vertices.tobytes() + faces.tobytes()).hexdigest()
    entry = Path(os.environ.get("GEISTERSCHRECK_CACHE") or user_cache_path("geisterschreck")) / f"{digest[:32]}.npz"
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):  # a damaged entry is made again
        return _parts(entry.read_bytes())

    _log.warning(Message("splitting-a-mesh", name=printable(name)))
    job = io.BytesIO()
    np.savez(job, vertices=vertices, faces=faces, hull=hull)
    # CoACD aborts on some meshes and cannot be interrupted. A process pool would run the user's script again.
    command = [sys.executable, "-P", str(_WORKER)]
    try:
        answer = subprocess.check_output(command, input=job.getvalue(), stderr=subprocess.DEVNULL, timeout=LONGEST_S)
    except (OSError, subprocess.SubprocessError):
        _log.warning(Message("splitting-failed", name=printable(name), seconds=LONGEST_S))
        return []
    with suppress(InputError):  # without a cache it is only slower
        make_folder(entry.parent)
        write_whole(entry, answer)
    return _parts(answer)


def _parts(content: bytes) -> list[Array]:
    with np.load(io.BytesIO(content)) as arrays:
        return list(arrays.values())
