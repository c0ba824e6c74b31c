"""Let through only this user's own page and programs: there is a shell behind the server."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from biookf.studio.control import HOST, Address

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "Open the whole address that was printed at the start. Its token is new for each run.\n"


class Access:
    """Who may come in. There is no cookie, as a browser would send it to every other port too."""

    def __init__(self, port: int) -> None:
        self.address = Address(port, secrets.token_urlsafe(24))
        self.hosts = (f"{HOST}:{port}", f"localhost:{port}")
        self._tickets: set[str] = set()

    def invitation(self) -> str:
        """An address that works once, for a browser's command line, which other users can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return Address(self.address.port, ticket).url

    def is_local(self, connection: HTTPConnection) -> bool:
        """A foreign Host is a rebound name, and a foreign Origin another site's script."""
        host, origin = connection.headers.get("host"), connection.headers.get("origin")
        return host in self.hosts and origin in (None, f"http://{host}")

    def has_token(self, connection: HTTPConnection) -> bool:
        bearer = connection.headers.get("authorization", "").removeprefix("Bearer ")
        given = bearer or connection.query_params.get("token", "")
        return secrets.compare_digest(given.encode(), self.address.token.encode())

    def redeem(self, connection: HTTPConnection) -> bool:
        ticket = connection.query_params.get("token", "")
        valid = ticket in self._tickets
        self._tickets.discard(ticket)
        return valid


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        connection = HTTPConnection(scope)
        local = self.access.is_local(connection)
        app: ASGIApp = PlainTextResponse(_REFUSAL, 403)
        if local and self.access.has_token(connection):
            app = self.app
        elif scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        elif local and self.access.redeem(connection):
            app = RedirectResponse(f"/?token={self.access.address.token}", 303)
        return await app(scope, receive, with_headers)
