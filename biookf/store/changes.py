"""A plan: the new bytes of some files, each with the hash of the bytes that it replaces."""

import hashlib
from pathlib import Path

from biookf.model.errors import Conflict
from biookf.store import layout

#: New bytes, a file to copy them from, or None to delete.
Content = bytes | Path | None


def sha256(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_on_disk(file: Path) -> str | None:
    return sha256(file) if file.is_file() else None


class Changes:
    """The bundle's files as they would be. Nothing here writes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.planned: dict[str, Content] = {}
        #: The hash of each file when it was first looked at; None if it did not exist.
        self.seen: dict[str, str | None] = {}

    def read(self, path: str) -> bytes | None:
        if path in self.planned:
            content = self.planned[path]
            return content.read_bytes() if isinstance(content, Path) else content
        file = layout.inside(self.root, path)
        found = file.read_bytes() if file.is_file() else None
        self.seen.setdefault(path, None if found is None else sha256(found))
        return found

    def exists(self, path: str) -> bool:
        if path in self.planned:
            return self.planned[path] is not None
        folder = path.rstrip("/") + "/"
        return (self.root / path).exists() or (
            "." not in path.rpartition("/")[2] and any(p.startswith(folder) for p in self.planned)
        )

    def write(self, path: str, content: Content | str) -> None:
        """Plan a file's content. Planning what it already holds plans nothing."""
        if isinstance(content, str):
            content = content.encode("utf-8", "replace")
        if path not in self.seen:
            self.seen[path] = hash_on_disk(layout.inside(self.root, path))
        if self.seen[path] == (None if content is None else sha256(content)):
            self.planned.pop(path, None)
        else:
            self.planned[path] = content

    def delete(self, path: str) -> None:
        self.write(path, None)

    def expect(self, path: str, digest: str | None) -> None:
        """Refuse an edit whose author saw other bytes than the file now has."""
        if hash_on_disk(layout.inside(self.root, path)) != digest:
            raise Conflict(f"{path} changed since it was read. Read it again and redo the edit.")
        self.seen[path] = digest
