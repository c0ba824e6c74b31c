"""What the Studio and the OKF viewer share: a guarded server on loopback, and its answers."""

import inspect
import json
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute

from biookf.exchange import html
from biookf.model.errors import BokfError, Conflict, InvalidInput, NotFound
from biookf.studio.control import HOST
from biookf.studio.guard import Access, Guard

MAX_MESSAGE = 64 * 2**20
_STATUS: dict[type, int] = {NotFound: 404, Conflict: 409}


class Host:
    """Holds its port from the start, so that the address can be told before `run`."""

    def __init__(self, port: int) -> None:
        try:
            self.socket = socket.create_server((HOST, port))
        except OSError as error:
            cause = os.strerror(error.errno or 0)
            raise BokfError(
                f"Port {port} cannot be used: {cause}. Choose another, or leave out --port."
            ) from None
        self.access = Access(self.socket.getsockname()[1])
        self._server: uvicorn.Server | None = None

    def page(self, entry: str, title: str, data: Any, allow: dict[str, str]) -> Response:
        sockets = " ".join(f"ws://{host}" for host in self.access.hosts)
        allowed = {"connect-src": f"'self' {sockets}", **allow}
        return HTMLResponse(html.page(entry, title, data, allowed))

    def open_browser(self) -> None:
        # Some browsers do not return until they are closed.
        url = self.access.invitation()
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    def run(
        self, routes: Sequence[BaseRoute], *tasks: Callable[[], Coroutine[Any, Any, None]]
    ) -> None:
        """Serve, with `tasks` in the background, until Ctrl-C or `stop`."""

        @asynccontextmanager
        async def lifespan(_: Starlette) -> AsyncIterator[None]:
            async with anyio.create_task_group() as group:
                for task in tasks:
                    group.start_soon(task)
                yield
                group.cancel_scope.cancel()

        failures = dict.fromkeys((BokfError, OSError), _failure)
        app = Starlette(routes=routes, lifespan=lifespan, exception_handlers=failures)
        config = uvicorn.Config(
            Guard(app, self.access),
            log_level="warning",
            proxy_headers=False,
            ws_max_size=MAX_MESSAGE,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)
        if threading.current_thread() is threading.main_thread():
            # Uvicorn raises the signal again once it has stopped, and callers must still tidy up.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with self.socket, suppress(KeyboardInterrupt):
            self._server.run([self.socket])

    def stop(self) -> None:
        if self._server:
            self._server.should_exit = True


def answer(value: Any) -> Response:
    return Response(html.as_json(value), media_type="application/json")


async def body_of(request: Request, limit: int = MAX_MESSAGE) -> bytes:
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > limit:
            raise InvalidInput(f"That is over {limit // 2**20} MB. Use the command line for it.")
    return b"".join(chunks)


async def arguments_of(request: Request) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(await body_of(request) or "{}"), dict):
            return arguments
    raise InvalidInput("The request's body is not a JSON object.")


def bound(function: Callable[..., Any], *leading: Any, **arguments: Any) -> Callable[[], Any]:
    """A call that is ready to be made, or an error if the arguments do not fit."""
    try:
        inspect.signature(function).bind(*leading, **arguments)
    except TypeError as error:
        raise InvalidInput(f"The request does not fit: {error}. Reload the page.") from None
    return lambda: function(*leading, **arguments)


def _failure(_: Request, error: Exception) -> Response:
    return JSONResponse({"error": str(error)}, _STATUS.get(type(error), 400))
