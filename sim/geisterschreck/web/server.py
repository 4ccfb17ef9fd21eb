"""viser's server, with checks on who may connect and how much they upload. Only this file touches viser's internals."""

import errno
import io
import ipaddress
import os
import socket
from collections.abc import Callable
from contextlib import redirect_stdout
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import viser
import websockets.asyncio.server
from viser import _messages
from viser.infra import ClientId
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.text.language import ENGLISH, Language

LARGEST_UPLOAD_BYTES = 25_000_000

# Other queries can make viser's page run the code of another server, in this one's name.
_HARMLESS_QUERIES = {"fixedDpr"}
_POLICY = "frame-ancestors 'none'; connect-src 'self' blob: data:"


class Server:
    def __init__(self, host: str, port: int, say: Language = ENGLISH) -> None:
        listener, self._say = _listen(host, port), say
        address, self.port = listener.getsockname()[:2]
        self._address = ipaddress.ip_address(address.partition("%")[0])
        self._names = {host.lower(), "localhost"}
        if not self.is_private:
            self._names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}
        self.on_too_large: Callable[[str], None] = lambda name: None
        self._allowances: dict[tuple[ClientId, str], int] = {}
        serve = websockets.asyncio.server.serve

        def serve_guarded(handler: Any, _host: str, _port: int, *, process_request: Any, **options: Any) -> Any:
            return serve(handler, sock=listener, process_request=self._guarded(process_request), **options)

        # viser offers no hook for checking requests, tries other ports by itself, and prints a banner.
        self._is_ready = False
        with patch.object(websockets.asyncio.server, "serve", serve_guarded), redirect_stdout(io.StringIO()):
            self.viser = viser.ViserServer(host, self.port, "Geisterschreck", verbose=False)
        self._messages = self.viser._websock_server
        for request in (_messages.ShareUrlRequest, _messages.ShareUrlDisconnect):
            self._messages.unregister_handler(request)
        self._limit_uploads()
        self._style_the_page()
        self._is_ready = True

    @property
    def is_private(self) -> bool:
        return self._address.is_loopback

    @property
    def url(self) -> str:
        address = "127.0.0.1" if self._address.is_unspecified else str(self._address)
        return f"http://{f'[{address}]' if ':' in address else address}:{self.port}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with redirect_stdout(io.StringIO()):
            self.viser.stop()

    def _guarded(self, respond: Any) -> Callable[[ServerConnection, Request], Response | None]:
        def guard(connection: ServerConnection, request: Request) -> Response | None:
            if not self._is_ready:
                return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, self._say("table-is-starting") + "\n")
            if not self._is_from_our_page(request):
                return connection.respond(HTTPStatus.FORBIDDEN, self._say("only-own-page", url=self.url) + "\n")
            response: Response | None = respond(connection, request)
            if response is not None:
                response.headers["Content-Security-Policy"] = _POLICY
            return response

        return guard

    def _is_from_our_page(self, request: Request) -> bool:
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or origins not in ([], [f"http://{hosts[0]}"]):
            return False
        queries = parse_qs(request.path.partition("?")[2], keep_blank_values=True)
        return set(queries) <= _HARMLESS_QUERIES and self._is_our_name(hosts[0])

    def _is_our_name(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or not self.is_private
        except ValueError:
            return False

    def _limit_uploads(self) -> None:
        gui = self.viser.gui

        def start(client: ClientId, upload: _messages.FileTransferStartUpload) -> None:
            gui._drop_uploads_from_client(client)
            self._allowances = {key: left for key, left in self._allowances.items() if key[0] != client}
            if upload.size_bytes > LARGEST_UPLOAD_BYTES:
                self.on_too_large(upload.filename)
            else:
                self._allowances[client, upload.transfer_uuid] = upload.size_bytes
                gui._handle_file_transfer_start(client, upload)

        def part(client: ClientId, upload: _messages.FileTransferPart) -> None:
            if len(upload.content) <= self._allowances.get(key := (client, upload.transfer_uuid), -1):
                self._allowances[key] -= len(upload.content)
                gui._handle_file_transfer_part(client, upload)

        self._messages.unregister_handler(_messages.FileTransferStartUpload)
        self._messages.unregister_handler(_messages.FileTransferPart)
        self._messages.register_handler(_messages.FileTransferStartUpload, start)
        self._messages.register_handler(_messages.FileTransferPart, part)

    def _style_the_page(self) -> None:
        self.viser.gui.configure_theme(
            control_width="large",
            dark_mode=True,
            show_logo=False,
            show_share_button=False,
            brand_color=(226, 178, 60),
        )
        self.viser.gui.main_panel.dock_right()
        style = (Path(__file__).parent / "table.css").read_text(encoding="utf-8")
        script = "document.title = 'Geisterschreck'; document.head.appendChild(document.createElement('style'))"
        self._messages.queue_message(_messages.RunJavascriptMessage(f"{script}.textContent = {style!r}"))


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise InputError(Message("port-in-use", port=port)) from None
        cause = os.strerror(number) if number > 0 else Message("no-address")
        raise InputError(Message("cannot-listen", host=host, port=port, cause=cause)) from None
