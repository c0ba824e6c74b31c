"""Notice changes to files."""

import os
from collections.abc import AsyncIterator
from pathlib import Path

import anyio
import watchfiles

from biookf.store.layout import PRIVATE


async def changes(root: Path) -> AsyncIterator[None]:
    """Yield after each burst of changes under a folder. It ends if the folder is gone."""

    def matters(_: watchfiles.Change, path: str) -> bool:
        parts = Path(os.path.relpath(path, root)).parts
        return parts == (".git", "logs", "HEAD") or not {".git", PRIVATE} & set(parts)

    # Polling serves where the system has run out of watches.
    for polling in (None, True):
        try:
            async for _ in watchfiles.awatch(
                root,
                watch_filter=matters,
                debounce=400,
                rust_timeout=200,  # how long stopping can take
                force_polling=polling,
                ignore_permission_denied=True,
            ):
                yield
        except (OSError, RuntimeError):
            await anyio.sleep(0.1)
