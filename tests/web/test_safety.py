import http.client
import json
import socket
import sys
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from geisterschreck.web.uploads import LARGEST_UPLOAD_BYTES
from replays import GOLDEN
from tables import Guest, running


def request(server, path="/", body=None, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection.getresponse()


def cookies_from(response):
    jar = SimpleCookie("\n".join(response.headers.get_all("Set-Cookie")))
    assert all(each["httponly"] and each["samesite"] == "lax" for each in jar.values())
    return "; ".join(f"{name}={each.value}" for name, each in jar.items())


def socket_to(server, origin=None, query="", **headers):
    address = f"ws://127.0.0.1:{server.port}/ws{query}"
    return connect(address, origin=origin, additional_headers=headers, proxy=None, max_size=None)


def next_with(key, page):
    while key not in (message := json.loads(page.recv(60))):
        pass
    return message


def test_only_its_own_page_is_answered(server):
    own = f"127.0.0.1:{server.port}"
    assert [request(server, Host=host).status for host in (own, f"localhost:{server.port}")] == [200, 200]
    for host in ("evil.example", f"evil.example:{server.port}", "127.0.0.1.evil.example", "192.0.2.1", "[", ""):
        assert request(server, Host=host).status == 403, host
    cookie = cookies_from(request(server))
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(server, origin)
        assert request(server, "/uploads/file", b"format = 1", Origin=origin, Cookie=cookie).status == 403
    with socket_to(server, f"http://{own}") as page:
        assert next_with("view", page)["view"]["look"]["door"] == "south-3"
    assert "frame-ancestors 'none'" in request(server).headers["Content-Security-Policy"]


def test_with_a_host_everything_needs_the_key_which_outlasts_the_server(workers, state_folder):
    with running(workers, host="0.0.0.0") as server:
        query = "?" + urlsplit(server.url).query
        for path in ("/", "/?key=", "/?key=%C3%A4", query[:-1], "/table.js", "/files/hall"):
            assert request(server, path).status == 403, path
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(server)
        cookie = cookies_from(request(server, f"/{query}"))
        assert request(server, "/files/hall", Cookie=cookie).status == 200
        assert request(server, f"/{query}", Host="evil.example").status == 403
        with socket_to(server, Cookie=cookie) as page:
            assert next_with("view", page)["view"]["isPrivate"] is False
    with running(workers, host="0.0.0.0") as later:
        assert later.url.endswith(query)
    assert len(query) > 25
    assert sys.platform == "win32" or (state_folder / "key").stat().st_mode & 0o077 == 0


def test_files_are_those_of_the_cookies_owner(server):
    ann, eve = (cookies_from(request(server)) for _ in range(2))
    with socket_to(server, Cookie=ann) as page:
        page.send(json.dumps({"id": 1, "do": "rename", "arguments": {"title": "Größe <1>"}}))
        assert next_with("reply", page) == {"reply": 1, "result": None}
    own = request(server, "/files/hall", Cookie=ann)
    assert own.headers["Content-Disposition"] == "attachment; filename*=utf-8''gr%C3%B6%C3%9Fe-1.toml"
    assert "Größe" in own.read().decode()
    assert "Größe" not in request(server, "/files/hall", Cookie=eve).read().decode()
    for path in ("/files/record", "/files/document", "/photos/..%2F..%2Fkey", "/photos/..", "/static/version"):
        assert request(server, path, Cookie=eve).status == 404, path
    assert request(server, "/files/hall").status == 403


@pytest.mark.parametrize("is_chunked", [False, True])
def test_an_upload_beyond_the_limit_is_refused(server, is_chunked):
    body = b"#" * (LARGEST_UPLOAD_BYTES + 1)
    cookie = cookies_from(request(server))
    response = request(server, "/uploads/file?name=big.toml", iter([body]) if is_chunked else body, Cookie=cookie)
    assert (response.status, response.read()) == (413, b"big.toml is too large. A file may have up to 25 MB.")


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("explode", {}, 'no command "explode"'),
        ("new-hall", {"example": "../models/edition"}, "no example"),
        ("reopen", {"kind": "hall", "id": "../../key"}, "id: String should match"),
        ("look-from", {"door": "south-9"}, 'no door "south-9"'),
        ("look-from", {"door": "south-1", "also": 1}, "also"),
        ("look-from", {"door": "south-1", "visitor": 1}, "visitor"),
        ("move", {"gesture": {"kind": "drop", "piece": "harp"}}, 'no piece "harp"'),
        ("confirm", {"turn": "line 1"}, "not possible"),
    ],
)
def test_a_command_that_makes_no_sense_is_refused_with_its_cause(guest, name, arguments, cause):
    assert cause in guest.tries(name, **arguments)


@pytest.mark.parametrize("message", ["{", b"\x00", "[" * 30_000], ids=["no JSON", "binary", "too long"])
def test_what_is_no_command_ends_only_that_connection(server, message):
    with socket_to(server) as page:
        page.send(message)
        with pytest.raises(ConnectionClosed):
            next_with("reply", page)
    assert request(server).status == 200


def test_an_upload_can_name_no_file(guest, write):
    edition = write('name = "Secret"', "secret.toml")
    for body in (
        f"edition = '{edition}'",
        f"[[furniture]]\nname = 'x'\nat = 'C3'\nmesh = '{edition.with_suffix('.stl')}'",
    ):
        assert "cannot name a file" in guest.uploads("a.toml", f"format = 1\n{body}".encode())


def test_a_records_bot_is_never_imported(server, state_folder, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "planted.py").write_text("raise SystemExit")
    head, *rest = GOLDEN.read_text().split("\n")
    bot = head.split('"bot":"')[1].split('"')[0]
    record = "\n".join([head.replace(f'"{bot}"', '"planted:Bot"'), *rest[:3], ""])
    state_folder.mkdir()
    earlier_run = {"language": "en", "screen": "play", "scenario": "format = 1", "game": record}
    (state_folder / "table-1.json").write_text(json.dumps(earlier_run))
    guest = Guest(server)
    assert guest.visitor.game.kept.seats["red"].holder == guest.id
    assert guest.uploads("a.jsonl", record.encode()) == ""
    assert "planted" not in sys.modules


def test_a_port_in_use_gets_a_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("table", "--no-browser", "--port", port := taken.getsockname()[1])
    assert (run.status, run.err) == (2, f"port {port} is in use, perhaps by another table. Give another with --port.\n")


def test_it_is_private_by_default_and_warns_when_it_is_not(cli, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("geisterschreck.cli.table.sleep", stop)
    monkeypatch.setattr("geisterschreck.web.server._network_addresses", lambda _: ["192.0.2.7"])
    run = cli("table", "--no-browser", "--port", 0)
    assert (run.status, run.err) == (0, "")
    assert "The table is at http://127.0.0.1:" in run.out
    assert "key" not in run.out
    run = cli("table", "--no-browser", "--port", 0, "--host", "0.0.0.0")
    assert "For phones in your network: http://192.0.2.7:" in run.out
    assert (run.out.count("?key="), "whoever has this link" in run.err) == (2, True)
