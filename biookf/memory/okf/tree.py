"""Read a bundle: its concepts, what they link to, and how far each can be trusted."""

import os
import posixpath
import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from biookf.memory.documents import Notes, moment, parse_strictly, read_text
from biookf.memory.okf.body import Body, read_body
from biookf.model.findings import Finding
from biookf.model.frontmatter import Document
from biookf.model.records import as_list, as_text
from biookf.model.yaml_in import YamlError
from biookf.store.layout import INDEX, LOG

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


@dataclass
class Concept:
    path: str
    document: Document

    @property
    def id(self) -> str:
        return self.path.removesuffix(".md")

    @property
    def data(self) -> dict[str, Any]:
        return self.document.data

    def text(self, key: str) -> str:
        """A value on one line; empty if it is absent."""
        return " ".join(as_text(self.data.get(key)).split())

    @property
    def title(self) -> str:
        return self.text("title") or posixpath.basename(self.id)

    @cached_property
    def body(self) -> Body:
        return read_body(self.document.body, self.document.body_line)

    @property
    def sources(self) -> list[dict[str, Any]]:
        """Version 0.1 listed them in the body."""
        if "sources" not in self.data:
            return [{"resource": citation} for citation in self.body.citations]
        return [source for source in as_list(self.data["sources"]) if isinstance(source, dict)]

    @property
    def trust(self) -> str:
        events = [event for event in as_list(self.data.get("verified")) if isinstance(event, dict)]
        verifiers = [name for event in events if (name := as_text(event.get("by")))]
        if any(name.startswith("human:") for name in verifiers):
            return "human-reviewed"
        return "machine-confirmed" if verifiers else "unverified"

    def is_stale(self, now: datetime) -> bool:
        limit = moment(self.data.get("stale_after"))
        return limit is not None and now >= limit

    def target(self, link: str) -> str | None:
        """The path from the bundle's root that a link names; None for a URL or a bare anchor."""
        path = unquote(re.split("[#?]", link)[0])
        if not path or _URL.match(link):
            return None
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path)).lstrip("/")


@dataclass
class Tree:
    """`unloadable` has one finding for each file that should be a concept and is not."""

    root: Path
    concepts: list[Concept] = field(default_factory=list)
    unloadable: list[Finding] = field(default_factory=list)
    indexes: list[str] = field(default_factory=list)
    logs: list[str] = field(default_factory=list)


def read_tree(root: Path) -> Tree:
    tree = Tree(root)
    for path in _markdown_paths(root):
        name = posixpath.basename(path)
        if name in (INDEX, LOG):
            (tree.indexes if name == INDEX else tree.logs).append(path)
            continue
        notes = Notes(path)
        if document := _load(root / path, notes):
            tree.concepts.append(Concept(path, document))
        tree.unloadable += notes.findings
    return tree


def has_frontmatter(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n").partition("\n")[0].rstrip() == "---"


def _markdown_paths(root: Path) -> list[str]:
    """Hidden files and folders belong to other tools, such as git."""

    def fail(error: OSError) -> None:
        raise error

    found = []
    for folder, folders, names in os.walk(root, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        inside = Path(folder).relative_to(root)
        found += [(inside / n).as_posix() for n in names if n.endswith(".md") and n[0] != "."]
    return sorted(found)


def _load(file: Path, notes: Notes) -> Document | None:
    try:
        text = read_text(file)
        document = parse_strictly(text) if has_frontmatter(text) else None
    except YamlError as error:
        notes.error("invalid_frontmatter", error.line, str(error), "Mend the file there.")
        return None
    if document is None or not document.data:
        hint = "Start it with `type: ...` between two `---` lines."
        notes.error("missing_frontmatter", 1, "it has no frontmatter", hint)
    elif not isinstance(kind := document.data.get("type"), str) or not kind.strip():
        hint = "Say in a word or two what it is, like `type: Note`."
        notes.error("missing_type", document.line_of(["type"]), "it has no type", hint)
    else:
        return document
    return None
