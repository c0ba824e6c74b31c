"""The sources under `raw/`, and which texts stand behind a source node."""

import json
import posixpath
import sqlite3
from collections.abc import Iterable

from biookf.model import raw
from biookf.model.errors import InvalidInput
from biookf.model.raw import RawSource
from biookf.model.records import as_text
from biookf.store.changes import Changes, sha256

_TEXT_FILES = (
    ".md",
    ".markdown",
    ".txt",
    ".text",
    ".csv",
    ".tsv",
    ".rst",
    ".xml",
    ".html",
    ".json",
)


class RawIndex:
    def __init__(self, sql: sqlite3.Connection, files: Changes) -> None:
        self._files = files
        self._hashes: dict[str, str] = {}
        self._supplements: dict[str, list[RawSource]] = {}
        folders: dict[str, RawSource] = {}
        query = """SELECT path, sha256, doc FROM files CROSS JOIN docs ON file = id
            WHERE path > 'raw/' AND path < 'raw0' ORDER BY path"""
        for path, digest, doc in sql.execute(query):
            self._hashes[path] = digest
            _, folder, *inside = path.split("/")
            if inside:
                source = folders.setdefault(folder, RawSource(folder))
                _note(source, inside[0], digest, json.loads(doc))
        #: By id. A folder that holds only an ignored original, as after `restore`, is no source.
        self.sources = {
            name: source
            for name, source in folders.items()
            if source.text_sha256 is not None or source.meta_path in self._hashes
        }
        for source in self.sources.values():
            if paper := as_text(source.meta.get("supplement_of")):
                self._supplements.setdefault(paper, []).append(source)

    def source_of(self, path: str) -> RawSource | None:
        """The source that a `raw_source` entry lies in or names."""
        return self.sources.get(raw.source_id(normal(path)) or "")

    def texts(self, entries: Iterable[str]) -> list[str]:
        """The files that a node with these `raw_source` entries may be quoted from.

        Only `raw/` counts, and in a source's folder only `source.md`: a claim must not be able to
        bring its own evidence.
        """
        found = []
        for path in map(normal, entries):
            if source := self.source_of(path):
                family = [source, *self._supplements.get(source.id, [])]
                found += [member.text_path for member in family if member.text_sha256]
            elif path.startswith("raw/") and path.lower().endswith(_TEXT_FILES):
                found += [path] if self.hash(path) else []
        return list(dict.fromkeys(found))

    def hash(self, path: str) -> str | None:
        if path not in self._hashes:
            try:
                content = self._files.read(path)
            except InvalidInput:
                return None
            self._hashes[path] = "" if content is None else sha256(content)
        return self._hashes[path] or None

    def text(self, path: str) -> str:
        """A text file of `raw/`. Offsets in a quote's location count in this string."""
        content = self._files.read(path) or b""
        if path.endswith(f"/{raw.TEXT}"):
            return content.decode("utf-8", "replace")
        from raw_converters.decoding import decode

        return decode(content)


def normal(path: str) -> str:
    """A `raw_source` entry as a clean bundle-relative path."""
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/")


def _note(source: RawSource, name: str, digest: str, facts: dict[str, object]) -> None:
    if name == raw.TEXT:
        source.text_sha256, source.needs_conversion = digest, bool(facts.get("needs_conversion"))
    elif name == raw.META:
        source.meta = meta if isinstance(meta := facts.get("meta"), dict) else {}
        source.unreadable = as_text(facts.get("unreadable")) or None
    elif name.startswith("original."):
        source.original, source.original_sha256 = f"{source.folder}/{name}", digest
