"""The table's addresses."""

from collections.abc import Callable
from functools import partial
from mimetypes import types_map
from pathlib import Path
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute

from geisterschreck.errors import InputError
from geisterschreck.messages import Message
from geisterschreck.text.language import Language
from geisterschreck.web import uploads
from geisterschreck.web.connection import serve_page
from geisterschreck.web.downloads import download
from geisterschreck.web.guard import Access, Guard, is_known, is_local, remember, visitor_id
from geisterschreck.web.refusals import as_sentence, refusal_of
from geisterschreck.web.table import BrowserTable
from geisterschreck.web.visitor import Visitor

_HERE = Path(__file__).parent
BUNDLES = {"table.js": "text/javascript", "table.css": "text/css"}
# A report holds users' text and a script of its own, so it gets an origin of its own and no network.
_DOCUMENT_POLICY = (
    "sandbox allow-scripts; default-src data: blob: 'unsafe-inline'; base-uri 'none'; frame-ancestors 'self'"
)


def application(table: BrowserTable, access: Access, say: Language) -> Starlette:
    if missing := [name for name in BUNDLES if not (_HERE / "static" / name).is_file()]:
        raise InputError(Message("client-is-not-bundled", files=missing))
    bundles = (Route(f"/{name}", partial(_file, f"static/{name}", kind)) for name, kind in BUNDLES.items())
    routes = [
        Route("/", partial(_page, access)),
        *bundles,
        WebSocketRoute("/ws", partial(serve_page, table)),
        Route("/uploads/file", partial(_upload, table, uploads.open_file), methods=["POST"]),
        Route("/uploads/photo", partial(_upload, table, uploads.open_photo), methods=["POST"]),
        Route(
            "/uploads/further-photo",
            partial(_upload, table, partial(uploads.open_photo, is_further=True)),
            methods=["POST"],
        ),
        Route("/files/{what}", partial(_download, table)),
        Route("/photos/{id}", partial(_photo, table)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard, access, say), Middleware(GZipMiddleware, 1000, 5)])


def _file(name: str, kind: str, request: Request) -> Response:
    return FileResponse(_HERE / name, media_type=kind)


def _page(access: Access, request: Request) -> Response:
    remember(request, response := _file("page.html", "text/html", request), access)
    return response


def _visitor(table: BrowserTable, request: Request) -> Visitor:
    if not is_known(request):
        raise HTTPException(403)
    return table.visitor(visitor_id(request), is_local=is_local(request))


async def _upload(table: BrowserTable, open_it: Callable[[Visitor, str, bytes], None], request: Request) -> Response:
    """What comes of it reaches the page with its view."""
    visitor, content = await run_in_threadpool(_visitor, table, request), bytearray()
    name = request.query_params.get("name", "")[-uploads.LONGEST_NAME :]
    async for chunk in request.stream():
        content += chunk
        if len(content) > uploads.LARGEST_UPLOAD_BYTES:
            refusal = Message("too-large", name=name, megabytes=uploads.LARGEST_UPLOAD_BYTES // 10**6)
            return PlainTextResponse(as_sentence(refusal, visitor.say), 413)

    def begin() -> None:
        with visitor.lock:
            visitor.notices.clear()
            open_it(visitor, name, bytes(content))
        table.hosting.announce(visitor.id)

    await run_in_threadpool(begin)
    return Response(status_code=202)


def _download(table: BrowserTable, request: Request) -> Response:
    visitor = _visitor(table, request)
    with visitor.lock:
        try:
            document = download(visitor, request.path_params["what"])
        except InputError as error:
            return PlainTextResponse(as_sentence(refusal_of(error), visitor.say), 404)
    manner = "inline" if "inline" in request.query_params else "attachment"
    headers = {
        "Content-Disposition": f"{manner}; filename*=utf-8''{quote(document.file_name)}",
        "Content-Security-Policy": _DOCUMENT_POLICY,
    }
    return Response(document.content, 200, headers, types_map.get(document.ending, "application/octet-stream"))


def _photo(table: BrowserTable, request: Request) -> Response:
    id = request.path_params["id"]
    file = table.hosting.folder.photo(visitor_id(request), id)
    return FileResponse(file, media_type="image/jpeg") if id.isalnum() and file.is_file() else Response(status_code=404)
