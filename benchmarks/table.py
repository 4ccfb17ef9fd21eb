"""The browser table, as a real server: the wait for a verdict, the first page's size, and the memory for visitors."""

import json
import os
import secrets
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from websockets.sync.client import ClientConnection, connect

import geisterschreck as gs
from baseline import BaselineCamera
from halls import full_hall
from measuring import Report, run_parts, seconds

HALLS, DROPS, DOOR = 4, 12, "south-3"
FEW, MANY = 4, 40


class RunningTable(NamedTuple):
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        """With its workers."""
        return float(sum(each.memory_info().rss for each in (self.process, *self.process.children(True)))) / 1e6


@contextmanager
def table_of(hall: gs.Hall | None = None) -> Iterator[RunningTable]:
    """Only Linux lets a variable choose the state folder."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "geisterschreck", "table", "--no-browser", "--port", "0"]
        if hall is not None:
            gs.save(gs.Scenario(hall, door=DOOR), file := Path(folder, "hall.toml"))
            command.append(str(file))
        environment = os.environ | {"XDG_STATE_HOME": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout is not None
            url = next(word for word in server.stdout.readline().decode().split() if word.startswith("http"))
            try:
                yield RunningTable(int(url.rstrip("/").rpartition(":")[2]), psutil.Process(server.pid))
            finally:
                server.kill()


@contextmanager
def page_at(table: RunningTable) -> Iterator[ClientConnection]:
    cookie = {"Cookie": f"geisterschreck-visitor={secrets.token_hex()}"}
    with connect(f"ws://127.0.0.1:{table.port}/ws", additional_headers=cookie, proxy=None, max_size=None) as page:
        wait_for_the_details(page)
        yield page


def wait_for_the_details(page: ClientConnection) -> None:
    while not json.loads(page.recv(120)).get("view", {}).get("sandbox", {}).get("seenByDoor"):
        pass


def drop(page: ClientConnection, hall: gs.Hall, random: np.random.Generator) -> float | None:
    """Give the seconds until the new verdict has arrived, or None if the drop is refused. No preview comes first."""
    at = random.uniform(25, hall.board.width - 25, 2).tolist()
    gesture = {"kind": "drop", "piece": str(random.choice(hall.names)), "at": at}
    released, message = time.perf_counter(), dict[str, Any]()
    page.send(json.dumps({"id": 1, "do": "move", "arguments": {"gesture": gesture}}))
    while "reply" not in message:  # it follows the view with the verdict
        message = json.loads(page.recv(120))
    waited = time.perf_counter() - released
    if "refusal" in message:
        return None
    wait_for_the_details(page)
    return waited


def verdict(report: Report) -> None:
    """Refused drops are left out, as they cost less."""
    costs, random = list[float](), np.random.default_rng(0)
    for number in range(HALLS):
        hall = full_hall(number)
        camera = BaselineCamera(hall)
        with table_of(hall) as table, page_at(table) as page:
            time.sleep(5)  # until its worker has started
            while len(costs) < DROPS * (number + 1):
                mask = statistics.mean(seconds(partial(camera.mask, DOOR, ghost.name)) for ghost in hall.ghosts)
                if (waited := drop(page, hall, random)) is not None:
                    costs.append(waited / mask)
        camera.close()
    report.median_cost("From release to verdict", costs, 10)


@contextmanager
def counting_relay(port: int) -> Iterator[tuple[int, list[int]]]:
    """Give a port that leads to the table, and the lengths of what the table sends through it."""
    lengths: list[int] = []

    def pass_on(source: socket.socket, sink: socket.socket, counts: list[int]) -> None:
        with suppress(OSError), source:
            while chunk := source.recv(1 << 16):
                counts.append(len(chunk))
                sink.sendall(chunk)

    def accept(listener: socket.socket) -> None:
        with suppress(OSError):
            while browser := listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", port))
                for arguments in ((browser, server, []), (server, browser, lengths)):
                    threading.Thread(target=pass_on, args=arguments, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener,), daemon=True).start()
        yield listener.getsockname()[1], lengths


def first_page(report: Report) -> None:
    """All that a new browser is sent until the hall and its verdict are shown."""
    with table_of() as table, counting_relay(table.port) as (port, lengths), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        page.get_by_text("mm²").first.wait_for()
        megabytes = sum(lengths) / 1e6
    report.claim(f"The first page: {megabytes:.2f} MB; limit 2", holds=megabytes < 2)


def visitors(report: Report) -> None:
    """Each has a page open on a full hall, and has moved three pieces."""
    hall, random, megabytes = full_hall(0), np.random.default_rng(0), {}
    with table_of(hall) as table, ExitStack() as pages:
        for count in range(1, MANY + 1):
            page = pages.enter_context(page_at(table))
            for _ in range(3):
                while drop(page, hall, random) is None:
                    pass
            megabytes[count] = table.megabytes()
    report.ratio(f"Memory for {MANY} visitors against {FEW}", megabytes[MANY] / megabytes[FEW], 10)
    print(
        f"Each further visitor: {(megabytes[MANY] - megabytes[FEW]) / (MANY - FEW):.1f} MB on {megabytes[FEW]:.0f} MB"
    )


def moves(report: Report) -> None:
    """A table may run for a whole evening."""
    hall, random, megabytes = full_hall(0), np.random.default_rng(0), list[float]()
    with table_of(hall) as table, page_at(table) as page:
        while len(megabytes) < 200:
            if drop(page, hall, random) is not None:
                megabytes.append(table.megabytes())
    report.ratio("Most memory within 200 moves against 20", max(megabytes) / max(megabytes[:20]), 1.5)


if __name__ == "__main__":
    run_parts(verdict, first_page, visitors, moves)
