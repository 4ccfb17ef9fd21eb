"""hatchling's hook, which bundles the browser client whenever the package is built or installed."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from setting_up import client, client_files, conda_forge


class ClientHook(BuildHookInterface):  # type: ignore[type-arg]  # their number differs between versions
    def dependencies(self) -> list[str]:
        return [] if client_files.is_bundled(Path(self.root)) or client.has_node() else [conda_forge.RATTLER]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not client_files.is_bundled(Path(self.root)):
            client.bundle(Path(self.root))
        build_data["artifacts"] += [f"/{file.as_posix()}" for file in (client_files.STAMP, *client_files.BUNDLES)]
