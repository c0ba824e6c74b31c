"""Plan the folder under `raw/` for a converted document."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePath
from typing import Any

import raw_converters
from biookf.model import yaml_out
from biookf.model.raw import TEXT, RawSource
from biookf.sources.scratch import Scratch
from biookf.store import log
from biookf.store.changes import Changes, sha256
from raw_converters import Document
from raw_converters.names import slug

CONVERTER = {"name": "biookf", "version": raw_converters.VERSION}


@dataclass
class Converted:
    """A document that is ready to enter a bundle. Its files wait in `scratch`."""

    meta: dict[str, Any]
    #: By their paths within the source's folder.
    files: dict[str, Path]
    scratch: Scratch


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
    #: For a paper that was fetched by its id, `full_text` or `abstract`.
    content: str | None = None

    @classmethod
    def of(cls, source: RawSource, reused: bool) -> "Record":
        place = (source.id, source.text_path, source.meta_path)
        warnings = [] if reused else list(source.meta.get("warnings", []))
        content = source.meta.get("content")
        return cls(*place, source.title, source.needs_conversion, reused, warnings, content)


def stage(document: Document, attached: int, scratch: Scratch) -> Converted:
    """A document's files and what `meta.yaml` says of them. A placeholder gets no seal."""
    text = document.markdown.encode("utf-8", "replace")
    own = len(document.figures) - attached
    meta = {
        "title": document.title,
        "format": document.format,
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
            | ({"attached": True} if number >= own else {})
            for number, f in enumerate(document.figures)
        ],
    }
    files = {TEXT: text} | {f.file: f.data for f in document.figures} | document.pages
    return Converted(meta, {name: scratch.keep(data) for name, data in files.items()}, scratch)


def original_name(name: str) -> str:
    return f"original.{slug(PurePath(name).suffix) or 'bin'}"


def with_original(converted: Converted, name: str, original: Path) -> None:
    converted.files[original_name(name)] = original
    head = {"title": None, "sha256": sha256(original), "format": None, "original_filename": name}
    converted.meta = head | {"ingested_at": log.today()} | converted.meta


def stated(meta: dict[str, Any]) -> dict[str, Any]:
    """Without the keys that are empty."""
    return {key: value for key, value in meta.items() if value or value is False}


def plan_source(changes: Changes, converted: Converted) -> RawSource:
    """Plan a new source's files under an id that is free."""
    meta = converted.meta
    stem = f"{slug(meta['title']) or 'source'}-{meta['sha256'][:6]}"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    source = next(s for s in map(RawSource, ids) if not changes.exists(s.meta_path))
    source.meta = {"id": source.id, **stated(meta)}
    source.needs_conversion = meta["needs_llm_fallback"]
    for name, content in converted.files.items():
        changes.write(f"{source.folder}/{name}", content)
    changes.write(source.meta_path, yaml_out.dump(source.meta))
    return source
