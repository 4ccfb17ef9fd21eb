"""One open page. It sends commands, and gets its whole view whenever that has changed."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1003_UNSUPPORTED_DATA
from starlette.websockets import WebSocket, WebSocketDisconnect

from geisterschreck.text.language import LANGUAGES
from geisterschreck.web.guard import is_local, visitor_id
from geisterschreck.web.table import BrowserTable
from geisterschreck.web.views.assets import Encoder
from geisterschreck.web.visitor import Visitor

_PAUSE_S = 0.1  # while moves follow each other more quickly, no details are worked out


class Call(BaseModel):
    id: int
    do: str
    arguments: dict[str, Any] = {}


class OpenPage:
    def __init__(self, socket: WebSocket, table: BrowserTable, visitor: Visitor) -> None:
        self._socket, self._table, self._visitor = socket, table, visitor
        self._encoder, self._shown = Encoder(), ""
        self._sending = asyncio.Lock()
        self._is_stale, self._may_lack_details = asyncio.Event(), asyncio.Event()
        self._loop = asyncio.get_running_loop()

    async def serve(self) -> None:
        self._is_stale.set()
        self._table.listeners.add(self._hear)
        try:
            async with asyncio.TaskGroup() as tasks:
                for task in (self._answer_calls, self._follow_changes, self._fill_in):
                    tasks.create_task(task())
        except* WebSocketDisconnect:
            pass
        except* ValidationError:
            await self._socket.close(WS_1003_UNSUPPORTED_DATA)
        finally:
            self._table.listeners.discard(self._hear)

    def _hear(self, id: str) -> None:
        if id in (self._visitor.id, self._visitor.kept.game):
            with suppress(RuntimeError):  # the server has just stopped
                self._loop.call_soon_threadsafe(self._is_stale.set)

    async def _answer_calls(self) -> None:
        """A command's effect is shown before its answer, so that the page never falls back to the old view."""
        while True:
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            call = Call.model_validate_json(message.get("text") or "")
            answer = await run_in_threadpool(self._table.answer, self._visitor, call.do, call.arguments)
            if answer.get("result") is None:
                await self._show_if_stale()
            async with self._sending:
                await self._send(self._encoder.messages({"reply": call.id} | answer))

    async def _follow_changes(self) -> None:
        while await self._is_stale.wait():
            await self._show_if_stale()

    async def _fill_in(self) -> None:
        while await self._may_lack_details.wait():
            self._may_lack_details.clear()
            await asyncio.sleep(_PAUSE_S)
            if not self._may_lack_details.is_set():
                await run_in_threadpool(self._table.fill_in, self._visitor)

    async def _show_if_stale(self) -> None:
        async with self._sending:
            if not self._is_stale.is_set():
                return
            self._is_stale.clear()
            *assets, view = await run_in_threadpool(self._encoded_view)
            if view != self._shown:
                self._shown = view
                await self._send([*assets, view])
                self._may_lack_details.set()

    def _encoded_view(self) -> list[str]:
        return self._encoder.messages({"view": self._table.view(self._visitor)})

    async def _send(self, messages: list[str]) -> None:
        for message in messages:
            await self._socket.send_text(message)


async def serve_page(table: BrowserTable, socket: WebSocket) -> None:
    wishes = (tag.partition("-")[0].lower() for tag in socket.query_params.get("languages", "").split(","))
    language = next((code for wish in wishes for code in LANGUAGES if code == wish), LANGUAGES[0])
    await socket.accept()
    arrive = partial(table.visitor, visitor_id(socket), language, is_local=is_local(socket))
    await OpenPage(socket, table, await run_in_threadpool(arrive)).serve()
