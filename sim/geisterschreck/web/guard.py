"""Who may talk to the table, and who they are."""

import ipaddress
import secrets
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from geisterschreck.text.language import Language
from geisterschreck.web.kept.shelf import digest_of

_VISITOR_COOKIE, _KEY_COOKIE = "geisterschreck-visitor", "geisterschreck-key"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Access:
    host: str
    """The name or address that the table listens on."""
    key: str | None
    """The secret that everybody needs. There is none if only this computer can connect."""

    @cached_property
    def _names(self) -> set[str]:
        own = socket.gethostname().lower()
        return {self.host.lower(), "localhost", *([own, f"{own}.local"] if self.key else [])}

    def is_from_our_page(self, connection: HTTPConnection) -> bool:
        hosts, origins = connection.headers.getlist("host"), connection.headers.getlist("origin")
        return len(hosts) == 1 and origins in ([], [f"http://{hosts[0]}"]) and self._is_our_name(hosts[0])

    def has_the_key(self, connection: HTTPConnection) -> bool:
        shown = connection.query_params.get("key", ""), connection.cookies.get(_KEY_COOKIE, "")
        return self.key is None or any(secrets.compare_digest(each.encode(), self.key.encode()) for each in shown)

    def _is_our_name(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or self.key is not None
        except ValueError:
            return False


@dataclass(frozen=True)
class Guard:
    """It stands before every route, and gives each the visitor's secret as `state.token`."""

    app: ASGIApp
    access: Access
    say: Language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        is_ours = self.access.is_from_our_page(connection)

        async def send_with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        if is_ours and self.access.has_the_key(connection):
            connection.state.token = connection.cookies.get(_VISITOR_COOKIE) or secrets.token_urlsafe(24)
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = self.say("needs-the-key" if is_ours else "only-own-page")
            await PlainTextResponse(refusal + "\n", 403)(scope, receive, send_with_headers)


def visitor_id(connection: HTTPConnection) -> str:
    """It names their files, and does not give their cookie away."""
    return digest_of(connection.state.token.encode())


def is_known(connection: HTTPConnection) -> bool:
    """Whether its browser has opened the page before."""
    return _VISITOR_COOKIE in connection.cookies


def is_local(connection: HTTPConnection) -> bool:
    """Whether it comes from the table's own computer."""
    if connection.client is None:
        return False
    client = connection.client.host
    return client == connection.scope["server"][0] or ipaddress.ip_address(client).is_loopback


def remember(connection: HTTPConnection, response: Response, access: Access) -> None:
    cookies = {_VISITOR_COOKIE: connection.state.token, _KEY_COOKIE: access.key}
    for name, value in cookies.items():
        if value is not None:
            response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="lax")
