"""The registered bundles, kept current for the sidebar."""

from pathlib import Path
from typing import Any

import anyio
from anyio.abc import TaskGroup
from starlette.concurrency import run_in_threadpool

from biookf.model.errors import BokfError, NotFound
from biookf.operations.bases import scaffold
from biookf.operations.bundle import Bundle
from biookf.operations.overview import present_bases, summary
from biookf.store.registry import Registry
from biookf.studio import watching
from biookf.studio.pages import Pages

_POLL_SECONDS = 0.3


class Shelf:
    def __init__(self, registry: Registry, pages: Pages) -> None:
        self.registry, self.pages = registry, pages
        self._summaries: dict[Path, dict[str, Any]] = {}
        self._watches: dict[Path, anyio.CancelScope] = {}

    def bundle(self, kb_id: str) -> Bundle:
        if path := present_bases(self.registry).get(kb_id):
            return Bundle(path)
        raise NotFound(f"No bundle is registered as `{kb_id}`. Add its folder in the sidebar.")

    def id_of(self, base: str) -> str | None:
        """The id of a bundle that is given by its id or its folder."""
        bases = present_bases(self.registry)
        if base in bases:
            return base
        place = Path(base).resolve()
        return next((kb_id for kb_id, path in bases.items() if path == place), None)

    def enrol(self, base: str) -> str:
        return self.id_of(base) or self.registry.enrol(Bundle(base).root)

    def choose(self, base: str, create: bool = False) -> dict[str, Any]:
        """Make a bundle the active one, registering its folder or, with `create`, starting it."""
        if create:
            base = str(scaffold(base, Path(base).name, register=False).root)
        self.registry.activate(self.enrol(base))
        return self.listing()

    def listing(self) -> dict[str, Any]:
        try:
            bases, active = present_bases(self.registry), self.registry.active()
        except (BokfError, OSError) as error:
            return {"bases": [], "active": None, "problem": str(error)}
        entries = [
            {"id": kb_id, "name": kb_id, "path": str(path)} | self._summaries.get(path, {})
            for kb_id, path in bases.items()
        ]
        return {"bases": entries, "active": active}

    async def follow(self) -> None:
        """Tell the pages whenever the listing changes. A moved folder raises no event, so poll."""
        told = None
        # Each watch waits in a thread, and the usual forty would starve the requests.
        anyio.to_thread.current_default_thread_limiter().total_tokens = 1000
        async with anyio.create_task_group() as group:
            while True:
                if (listing := self.listing()) != told:
                    told = listing
                    self._watch(group, {Path(entry["path"]) for entry in listing["bases"]})
                    await self.pages.tell("shelf", shelf=listing)
                await anyio.sleep(_POLL_SECONDS)

    def _watch(self, group: TaskGroup, roots: set[Path]) -> None:
        for root in self._watches.keys() - roots:
            self._watches.pop(root).cancel()
        for root in roots - self._watches.keys():
            self._watches[root] = anyio.CancelScope()
            group.start_soon(self._report, root, self._watches[root])
            group.start_soon(self._count, root)

    async def _report(self, root: Path, scope: anyio.CancelScope) -> None:
        with scope:
            async for _ in watching.changes(root):
                await self.pages.tell("changed", path=str(root))
                await self._count(root)

    async def _count(self, root: Path) -> None:
        try:
            self._summaries[root] = await run_in_threadpool(lambda: summary(Bundle(root)))
        except (BokfError, OSError) as error:
            self._summaries[root] = {"problem": str(error)}
