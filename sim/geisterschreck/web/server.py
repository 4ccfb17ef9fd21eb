"""The table on a port."""

import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import ifaddr
import uvicorn

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.text.language import Language
from geisterschreck.web.guard import Access
from geisterschreck.web.kept.shelf import StateFolder
from geisterschreck.web.routes import application
from geisterschreck.web.table import BrowserTable
from geisterschreck.web.visitor import Start
from geisterschreck.web.worker_process import load_the_referee
from geisterschreck.web.workers import Workers

_LONGEST_COMMAND_BYTES = 20_000
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale")


@dataclass(frozen=True)
class Server:
    table: BrowserTable
    port: int
    url: str
    """The link for this computer."""
    links: tuple[str, ...]
    """The links for other devices, the likeliest first. There are none if only this computer can connect."""


@contextmanager
def serving(start: Start, host: str, port: int, workers: Workers) -> Iterator[Server]:
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound.partition("%")[0])
        access = Access(host, None if address.is_loopback else StateFolder().key())
        own = ("::1" if address.version == 6 else "127.0.0.1") if address.is_unspecified else str(address)
        others = _network_addresses(address.version) if address.is_unspecified else [own] * bool(access.key)
        url, *links = (_link(each, port, access.key) for each in (own, *others))
        table = BrowserTable(start, workers, (*links, url)[0], is_private=access.key is None)
        config = uvicorn.Config(
            application(table, access, Language(start.language or "en")),
            ws="websockets-sansio",
            ws_max_size=_LONGEST_COMMAND_BYTES,
            lifespan="off",
            log_config=None,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        threading.Thread(target=load_the_referee, daemon=True).start()
        try:
            yield Server(table, port, url, tuple(links))
        finally:
            server.should_exit = True
            thread.join(10)


def _link(address: str, port: int, key: str | None) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/" + (f"?key={key}" if key else "")


def _network_addresses(version: int) -> list[str]:
    """A phone is most likely to reach a real adapter with a home network's address."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]) for ip in adapter.ips):
            if address.version == version and not (address.is_loopback or address.is_link_local):
                is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
                found.append((is_virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise InputError(Message("port-in-use", port=port)) from None
        cause = os.strerror(number) if number > 0 else Message("no-address")
        raise InputError(Message("cannot-listen", host=host, port=port, cause=cause)) from None
