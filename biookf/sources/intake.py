"""Plan the folder under `raw/` for a converted document."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePath
from typing import Any

import raw_converters
from biookf.cache.graph import Graph
from biookf.model import yaml_out
from biookf.model.raw import RawSource
from biookf.store import log
from biookf.store.changes import Changes, sha256
from raw_converters import Document
from raw_converters.names import slug

CONVERTER = {"name": "biookf", "version": raw_converters.VERSION}


@dataclass
class Converted:
    """A document that is ready to enter a bundle."""

    name: str
    original: bytes
    document: Document
    #: More keys for `meta.yaml`.
    meta: dict[str, Any] = field(default_factory=dict)


@dataclass
class Record:
    """Where a source now is. `reused` says that the bundle had it already."""

    source_id: str
    source_md_path: str
    meta_path: str
    title: str
    needs_llm_fallback: bool
    reused: bool
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, source: RawSource, reused: bool) -> "Record":
        place = (source.id, source.text_path, source.meta_path)
        warnings = [] if reused else source.meta.get("warnings", [])
        return cls(*place, source.title, source.needs_conversion, reused, warnings)


def known_by_hash(graph: Graph) -> dict[str, RawSource]:
    return {str(source.meta.get("sha256")): source for source in graph.raw.sources.values()}


def plan_source(changes: Changes, converted: Converted) -> RawSource:
    """Plan a new source's files, sealed unless it waits for a transcription."""
    document, digest = converted.document, sha256(converted.original)
    stem = f"{slug(document.title) or 'source'}-{digest[:6]}"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    source = next(s for s in map(RawSource, ids) if not changes.exists(s.meta_path))
    text = document.markdown.encode("utf-8", "replace")
    meta = {
        "id": source.id,
        "title": document.title,
        "sha256": digest,
        "format": document.format,
        "original_filename": converted.name,
        "ingested_at": log.today(),
        "needs_llm_fallback": document.needs_conversion,
        "authors": document.authors,
        "year": document.year,
        "ids": document.ids,
        "text_sha256": None if document.needs_conversion else sha256(text),
        "text_origin": document.text_origin,
        "converter": CONVERTER,
        "warnings": document.warnings,
        "figures": [
            {"file": f.file, "provisional": f.provisional, "described": bool(f.description)}
            | {"origin": f.origin}
            for f in document.figures
        ],
    } | converted.meta
    source.meta = {key: value for key, value in meta.items() if value or value is False}
    source.needs_conversion = document.needs_conversion
    suffix = slug(PurePath(converted.name).suffix) or "bin"
    files = {figure.file: figure.data for figure in document.figures} | document.pages
    for name, content in {f"original.{suffix}": converted.original, **files}.items():
        changes.write(f"{source.folder}/{name}", content)
    changes.write(source.text_path, text)
    changes.write(source.meta_path, yaml_out.dump(source.meta))
    return source
