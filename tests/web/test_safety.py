import http.client
import socket
import sys

import msgspec
import pytest
import viser
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from browser_user import gesture, upload, use, written
from geisterschreck.web.server import LARGEST_UPLOAD_BYTES, Server
from replays import GOLDEN

MARKUP = "<img src=x onerror=alert(1)>"


def status(server, path="/", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers=headers)
    return connection.getresponse().status


def socket_to(server, origin=None):
    return connect(
        server.url.replace("http", "ws"),
        origin=origin,
        subprotocols=[f"viser-v{viser.__version__}"],
        proxy=None,
        max_size=None,
        max_queue=None,
    )


def send(server, app, *messages):
    """As the page would, followed by a click that shows when they have all been dealt with."""
    door = app.session.panel._shown["door"][1]._impl.uuid
    view = {"wxyz": [1, 0, 0, 0], "position": [1, -4, 6], "look_at": [1, 1, 0], "up_direction": [0, 0, 1], "fov": 1}
    camera = {"type": "ViewerCameraMessage", "near": 1, "far": 9, "image_height": 90, "image_width": 160} | view
    with socket_to(server) as page:
        page.send(msgspec.msgpack.encode(camera))
        page.recv()
        for message in (*messages, {"type": "GuiUpdateMessage", "uuid": door, "updates": {"value": "east-6"}}):
            page.send(msgspec.msgpack.encode(message))
        while app.sandbox.scenario.door != "east-6":
            page.recv(60)
    app.worker.wait()


def test_only_its_own_page_is_answered(table):
    server, _ = table
    own = f"127.0.0.1:{server.port}"
    assert [status(server, Host=host) for host in (own, f"localhost:{server.port}")] == [200, 200]
    for host in ("evil.example", f"evil.example:{server.port}", "127.0.0.1.evil.example", "192.0.2.1", "[", ""):
        assert status(server, Host=host) == 403, host
    assert status(server, "/?websocket=ws://evil.example") == 403
    for origin in ("http://evil.example", "null", f"http://127.0.0.1:{server.port + 1}"):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(server, origin)
    with socket_to(server, f"http://{own}") as page:
        assert page.recv()


def test_no_share_tunnel_can_be_asked_for(monkeypatch, request):
    asked = []
    monkeypatch.setattr(viser.ViserServer, "request_share_url", lambda *_: asked.append(True))
    server, app = request.getfixturevalue("table")
    assert "ShareUrlRequest" not in {kind.__name__ for kind in server.viser._websock_server._incoming_handlers}
    send(server, app, {"type": "ShareUrlRequest"})
    assert asked == []


def test_an_option_that_was_never_offered_is_ignored(table, write):
    server, app = table
    hall, example = app.sandbox.hall, app.session.panel._shown["example"][1]._impl.uuid
    path = str(write("").with_suffix(""))
    send(server, app, {"type": "GuiUpdateMessage", "uuid": example, "updates": {"value": path}})
    assert app.sandbox.hall == hall


@pytest.mark.parametrize("declared", [LARGEST_UPLOAD_BYTES + 1, 5], ids=["too large", "larger than it said"])
def test_an_upload_beyond_the_limit_is_never_taken_in(table, declared):
    server, app = table
    hall, refused = app.sandbox.hall, []
    server.on_too_large = refused.append
    ids = {"source_component_uuid": app.session.panel._shown["open"][1]._impl.uuid, "transfer_uuid": "1"}
    about = {"filename": "big.toml", "mime_type": "text/plain", "part_count": 2, "size_bytes": declared}
    received = []
    server.viser.gui._handle_file_transfer_part = lambda _, part: received.append(part)
    part = {"type": "FileTransferPart", "part_index": 0, "content": b"format = 1"}
    send(server, app, {"type": "FileTransferStartUpload"} | ids | about, part | ids)
    assert (received, refused, app.sandbox.hall) == ([], ["big.toml"] * (declared > 5), hall)


def test_an_upload_can_name_no_file(app, write):
    edition = write('name = "Secret"', "secret.toml")
    for body in (
        f"edition = '{edition}'",
        f"[[furniture]]\nname = 'x'\nat = 'C3'\nmesh = '{edition.with_suffix('.stl')}'",
    ):
        assert "cannot name a file" in upload(app, "open", "a.toml", f"format = 1\n{body}".encode())


def test_a_records_bot_is_never_imported(app, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "planted.py").write_text("raise SystemExit")
    head, rest = GOLDEN.read_text().split("\n", 1)
    bot = head.split('"bot":"')[1].split('"')[0]
    assert upload(app, "open", "a.jsonl", (head.replace(f'"{bot}"', '"planted:Bot"') + "\n" + rest).encode()) is None
    record = app.replay.record
    app.session.submit(lambda: app.play.start(record.opening, record.bots))
    app.worker.wait()
    assert (app.play.seats[0], "planted" in sys.modules) == ("human", False)


def test_users_text_stays_text(app):
    furniture = f"[[furniture]]\nname = '{MARKUP}'\nbox = [60, 5, 60]\nat = 'C2'"
    scenario = f"format = 1\ntitle = '{MARKUP}'\n{furniture}\n[[ghost]]\nname = 'red-small-1'\nat = 'C3'"
    assert upload(app, "open", "a.toml", scenario.encode()) is None
    pages = [written(app)]
    gesture(app, "drop", "red-small-1", (112.5, 75))
    pages.append(written(app))
    upload(app, "open", f"{MARKUP}.toml", b"?")
    for page in (*pages, written(app)):
        assert MARKUP not in page
        assert page.count("&lt;img src=x") >= 2
    assert use(app, "selected", MARKUP) is None


def test_a_port_in_use_gets_a_clear_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        run = cli("table", "--no-browser", "--port", port := taken.getsockname()[1])
    assert (run.status, run.err) == (2, f"port {port} is in use, perhaps by another table. Give another with --port.\n")


def test_it_is_private_by_default_and_warns_when_it_is_not(cli, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("geisterschreck.cli.table.sleep", stop)
    run = cli("table", "--no-browser", "--port", 0)
    assert (run.status, run.err) == (0, "")
    assert "The table is at http://127.0.0.1:" in run.out
    monkeypatch.setattr(Server, "is_private", False)
    assert "anyone who can reach" in cli("table", "--no-browser", "--port", 0).err
