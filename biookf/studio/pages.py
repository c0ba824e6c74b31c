"""The pages that are open in browsers: tell all of them news, or ask one a question."""

import asyncio
import itertools
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from biookf.model.errors import BokfError

_ANSWER_SECONDS = 60


class Pages:
    def __init__(self) -> None:
        #: The one that the user looked at last comes last.
        self.open: list[WebSocket] = []
        self._numbers = itertools.count()
        self._questions: dict[int, tuple[WebSocket, asyncio.Future[Any]]] = {}

    async def attend(self, page: WebSocket, greeting: dict[str, Any]) -> None:
        """Serve a page's accepted socket until it closes."""
        self.open.append(page)
        try:
            await _send(page, greeting)
            async for message in page.iter_json():
                self._hear(page, message)
        finally:
            self.open.remove(page)
            for asked, future in self._questions.values():
                if asked is page and not future.done():
                    future.set_result({"error": "The page was closed before it answered."})

    async def tell(self, event: str, **details: Any) -> None:
        for page in list(self.open):
            await _send(page, {"event": event, **details})

    async def ask(self, command: str, arguments: dict[str, Any]) -> Any:
        if not self.open:
            raise BokfError("No browser shows the Studio. `bokf_studio_open` opens one.")
        number, page = next(self._numbers), self.open[-1]
        future = asyncio.get_running_loop().create_future()
        self._questions[number] = page, future
        try:
            await _send(page, {"event": "ask", "id": number, "command": command, **arguments})
            reply = await asyncio.wait_for(future, _ANSWER_SECONDS)
        except TimeoutError:
            raise BokfError("The Studio's page did not answer. Reload it in the browser.") from None
        finally:
            del self._questions[number]
        if "error" in reply:
            raise BokfError(reply["error"])
        return reply["result"]

    def _hear(self, page: WebSocket, message: dict[str, Any]) -> None:
        if message.get("focused"):
            self.open.sort(key=lambda other: other is page)
        elif (question := self._questions.get(message.get("id", -1))) and not question[1].done():
            question[1].set_result(message)


async def _send(page: WebSocket, message: dict[str, Any]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has just gone, as `attend` will find
        await page.send_json(message)
