"""Show a plain OKF bundle, live."""

from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from biookf.exchange import html
from biookf.operations.okf import view_data
from biookf.studio import watching
from biookf.studio.hosting import Host, answer
from biookf.studio.pages import Pages


def serve(
    folder: Path,
    port: int | None,
    open_browser: bool,
    ready: Callable[[str], None] = lambda url: print(url, flush=True),
) -> None:
    """Serve until Ctrl-C. `ready` is told the address."""
    html.built("okf.js")
    name = view_data(folder)["name"]
    host, pages = Host(port or 0), Pages()

    def page(_: Request) -> Response:
        return host.page("okf", name, {"bundle": view_data(folder), "live": True}, {})

    def bundle(_: Request) -> Response:
        return answer(view_data(folder))

    async def events(socket: WebSocket) -> None:
        await socket.accept()
        await pages.attend(socket, {"event": "hello"})

    async def follow() -> None:
        async for _ in watching.changes(Path(folder).resolve()):
            await pages.tell("changed")

    ready(host.access.address.url)
    if open_browser:
        host.open_browser()
    posted = Route("/bundle", bundle, methods=["POST"])
    host.run([Route("/", page), posted, WebSocketRoute("/events", events)], follow)
