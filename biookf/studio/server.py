"""The Studio's routes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from biookf.exchange import html
from biookf.model.errors import BokfError, NotFound
from biookf.operations import node_views, pictures
from biookf.operations.drawing import legend
from biookf.store.registry import Registry
from biookf.studio import actions, control, terminal
from biookf.studio.hosting import Host, answer, arguments_of, body_of, bound
from biookf.studio.pages import Pages
from biookf.studio.shelf import Shelf
from biookf.studio.steering import RELAYED, Steering

MAX_UPLOAD = 512 * 2**20
# The terminal emulator writes style elements. Scripts are still allowed by hash alone.
_ALLOW = {"img-src": "'self' data:", "style-src": "'unsafe-inline'"}


class Studio:
    def __init__(self, registry: Registry, port: int = 0) -> None:
        html.built("live.js")
        self.host, self.pages = Host(port), Pages()
        self.shelf = Shelf(registry, self.pages)
        self.steering = Steering(self.host, self.shelf)
        self.address = self.host.access.address

    def run(self, open_browser: bool, ready: Callable[[], None] = lambda: None) -> None:
        """Serve until Ctrl-C, or until an agent closes the Studio."""
        with control.announced(self.address):
            ready()
            if open_browser:
                self.steering.invite()
            self.host.run(self._routes(), self.shelf.follow)

    def _routes(self) -> list[BaseRoute]:
        return [
            Route("/", self._page),
            Route("/bases", self._choose, methods=["POST"]),
            Route("/bases/{kb}/picture", self._picture),
            Route("/bases/{kb}/upload", self._upload, methods=["POST"]),
            Route("/bases/{kb}/{action}", self._act, methods=["POST"]),
            Route("/control/{command}", self._steer, methods=["POST"]),
            WebSocketRoute("/events", self._events),
            WebSocketRoute("/terminal", self._terminal),
        ]

    def _page(self, _: Request) -> Response:
        data = {"legend": legend(), "shelf": self.shelf.listing(), "terminal": terminal.AVAILABLE}
        return self.host.page("live", "BioOKF Studio", data, _ALLOW)

    async def _choose(self, request: Request) -> Response:
        choose = bound(self.shelf.choose, **await arguments_of(request))
        return answer(await run_in_threadpool(choose))

    def _picture(self, request: Request) -> Response:
        bundle, asked = self.shelf.bundle(request.path_params["kb"]), request.query_params
        path, number = asked.get("path", ""), asked.get("page", "")
        if not number.isdecimal():
            return FileResponse(node_views.picture_file(bundle, path))
        page = pictures.page(bundle, path, int(number), asked.get("mark", ""))
        return Response(page.data, media_type=page.media_type)

    async def _upload(self, request: Request) -> Response:
        bundle = self.shelf.bundle(request.path_params["kb"])
        name, content = request.query_params.get("name", ""), await body_of(request, MAX_UPLOAD)
        return answer(await run_in_threadpool(actions.ingest_upload, bundle, name, content))

    async def _act(self, request: Request) -> Response:
        action = actions.ACTIONS.get(request.path_params["action"])
        if action is None:
            raise NotFound("The Studio has no such action. Reload the page.")
        bundle = self.shelf.bundle(request.path_params["kb"])
        call = bound(action, bundle, **await arguments_of(request))
        return await run_in_threadpool(lambda: answer(call()))

    async def _steer(self, request: Request) -> Response:
        command, arguments = request.path_params["command"], await arguments_of(request)
        steering = self.steering
        own = (steering.status, steering.show, steering.close, steering.narrate, steering.select)
        commands: dict[str, Callable[..., Any]] = {method.__name__: method for method in own}
        if command in RELAYED:
            return answer(await self.pages.ask(command, arguments))
        if command not in commands:
            raise NotFound(f"The running Studio does not know `{command}`. Start it again.")
        return answer(await bound(commands[command], **arguments)())

    async def _events(self, page: WebSocket) -> None:
        await page.accept()
        greeting = {"shelf": self.shelf.listing(), "action": self.steering.last_action}
        await self.pages.attend(page, {"event": "hello", **greeting})

    async def _terminal(self, page: WebSocket) -> None:
        if not terminal.AVAILABLE:
            return await page.close()
        try:
            folder = self.shelf.bundle(page.query_params.get("kb", "")).root
        except BokfError:
            folder = Path.cwd()
        return await terminal.attend(page, folder, self.shelf.registry.folder)
