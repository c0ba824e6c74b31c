"""The commands that `control.send` gives on an agent's behalf."""

import os
import time
from typing import Any

import anyio

from biookf.studio.hosting import Host
from biookf.studio.shelf import Shelf

_PAGE_SECONDS = 10
#: Only a page knows these.
RELAYED = ("state", "graph", "reload", "search", "screenshot")


class Steering:
    def __init__(self, host: Host, shelf: Shelf) -> None:
        self.host, self.shelf, self.pages = host, shelf, shelf.pages
        self.last_action: dict[str, Any] | None = None
        self.invited = -float(_PAGE_SECONDS)

    def invite(self) -> None:
        """Open a browser, unless one is probably still starting."""
        if time.monotonic() - self.invited >= _PAGE_SECONDS:
            self.invited = time.monotonic()
            self.host.open_browser()

    async def status(self) -> dict[str, Any]:
        origin = self.host.access.address.origin
        return {"address": origin, "pid": os.getpid(), "pages": len(self.pages.open)}

    async def show(self) -> dict[str, Any]:
        """See that a page is open, as far as that is in our hands."""
        if not self.pages.open:
            self.invite()
        while not self.pages.open and time.monotonic() - self.invited < _PAGE_SECONDS:
            await anyio.sleep(0.05)
        return await self.status()

    async def close(self) -> dict[str, Any]:
        self.host.stop()
        return await self.status()

    async def narrate(self, action: str, base: str | None = None) -> dict[str, Any]:
        """`base` is empty for the active bundle, and None for an action that concerns none."""
        kb_id = self.shelf.registry.active() if base == "" else base and self.shelf.id_of(base)
        self.last_action = {"action": action, "base": kb_id, "at": int(time.time() * 1000)}
        await self.pages.tell("action", action=self.last_action)
        return {"narrated": action}

    async def select(self, base: str | None = None, node: str | None = None) -> Any:
        kb_id = base and self.shelf.enrol(base)
        shelf = self.shelf.listing()
        return await self.pages.ask("select", {"base": kb_id, "node": node, "shelf": shelf})
