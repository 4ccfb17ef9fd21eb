"""What every screen can use: the language, the panel, the 3D view, messages, progress and downloads."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import viser

from geisterschreck.hall import Board
from geisterschreck.progress import Progress
from geisterschreck.text.language import Language
from geisterschreck.web.panel.widgets import Panel
from geisterschreck.web.viewer.cameras import Cameras
from geisterschreck.web.viewer.gestures import SendGesture
from geisterschreck.web.viewer.viewer import Viewer
from geisterschreck.web.worker import InterruptedWorkError, Job, Worker


class Session:
    def __init__(
        self,
        server: viser.ViserServer,
        worker: Worker,
        send_gesture: SendGesture,
        board: Board,
        say: Language,
        show_panel: Callable[[], None],
    ) -> None:
        self._server, self._worker, self.say, self.show_panel = server, worker, say, show_panel
        self.panel = Panel(server.gui, self.submit)
        self.viewer = Viewer(server, send_gesture, lambda: worker.has_waiting_jobs)
        self.cameras = Cameras(server, board)
        self.messages: list[str] = []
        self.refusal: str | None = None
        """Like the messages, it is translated when it is shown."""
        self._client: viser.ClientHandle | None = None

    def submit(self, job: Job, client: viser.ClientHandle | None = None) -> None:
        """Queue something that the user asked for. It clears what was said about the last thing."""

        def answer() -> None:
            self.messages, self.refusal, self._client = [], None, client
            job()

        self._worker.submit(answer)

    @contextmanager
    def working(self, label: str) -> Iterator[Progress]:
        """Work that reports its progress gives way as soon as the user does something else."""
        bar: Any = self._server.gui.add_progress_bar(3, animated=True, order=-1)

        def advance(share: float) -> None:
            if self._worker.has_waiting_jobs:
                raise InterruptedWorkError
            bar.value = max(round(100 * share), 3)

        self.messages = [label]
        self.show_panel()
        try:
            yield advance
        finally:
            self.messages = []
            bar.remove()

    def download(self, title: str, ending: str, content: bytes) -> None:
        """Send a file to the browser that asked."""
        name = re.sub(r"[\W_]+", "-", title).strip("-").lower()[:60] or "table"
        if self._client is not None:
            self._client.send_file_download(name + ending, content, save_immediately=True)
