"""Edit a concept document in the format's terms, changing only the bytes that must change."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from biookf.model import concept, frontmatter, inline
from biookf.model import vocabulary as vocab
from biookf.model.records import Edge, as_list, as_texts

_GONE = object()


class Page:
    """A concept being edited. `node` stays as it was read; `text()` has the changes.

    `body` may be set freely, as long as it keeps the inline edges in their order.
    """

    def __init__(self, text: str, path: str) -> None:
        read = concept.read(text, path)
        self.path, self.node, self._document = path, read.node, read.document
        self.body = read.document.body
        self._added: list[dict[str, Any]] = []
        self._replaced: dict[tuple[str, int], Any] = {}

    @classmethod
    def new(cls, path: str, node_type: str, identifier: str, body: str | None = None) -> "Page":
        body = f"# {identifier}\n" if body is None else body
        return cls(frontmatter.compose({"type": node_type, "identifier": identifier}, body), path)

    @property
    def data(self) -> dict[str, Any]:
        """The frontmatter as typed, with the keys set so far."""
        return self._document.data

    @property
    def newline(self) -> str:
        return self._document.newline

    def set(self, key: str, value: Any) -> None:
        """Set a key other than `edges`, or with None remove it. A new one goes before `edges`."""
        if value is None:
            self.data.pop(key, None)
            return
        pairs = list(self.data.items())
        if key not in self.data and "edges" in self.data:
            pairs.insert(list(self.data).index("edges"), (key, value))
        self._document.data = dict(pairs) | {key: value}

    def rename_key(self, old: str, new: str) -> None:
        self._document.data = {new if key == old else key: v for key, v in self.data.items()}

    def extend(self, key: str, values: Iterable[str]) -> None:
        """Add to a list such as `synonyms` the values that it lacks."""
        present = as_texts(self.data.get(key))
        if new := [value for value in dict.fromkeys(values) if value not in present]:
            self.set(key, [*as_list(self.data.get(key)), *new])

    def add_edge(self, entry: dict[str, Any]) -> None:
        self._added.append(entry)

    def remove_edge(self, edge: Edge) -> None:
        self._replaced[edge.section, edge.position] = _GONE

    def update_edge(self, edge: Edge, changes: dict[str, Any]) -> None:
        """Set keys of one of `node.edges`; None removes one. `object` is the end it names."""
        entry = self._replaced.get((edge.section, edge.position)) or self._entry(edge)
        if entry is not _GONE:
            gone = [key for key, value in changes.items() if value is None]
            changed = {k: v for k, v in (entry | changes).items() if k not in gone}
            self._replaced[edge.section, edge.position] = changed

    def text(self) -> str:
        body, displaced = self._body()
        data = dict(self.data)
        if any(section == "provided_by" for section, _ in self._replaced):
            # The old spelling holds only a name, so an edited one becomes a real edge.
            sources = enumerate(as_texts(data.pop("provided_by")))
            if kept := [name for n, name in sources if ("provided_by", n) not in self._replaced]:
                data["provided_by"] = kept
            displaced += [new for (at, _), new in self._replaced.items() if at == "provided_by"]
        old = as_list(data.get("edges"))
        edges = [self._replaced.get(("edges", n), entry) for n, entry in enumerate(old)]
        edges = [entry for entry in (*edges, *displaced, *self._added) if entry is not _GONE]
        if edges != old:
            data["edges"] = edges
            if not edges:
                del data["edges"]
        return self._document.render(data, body)

    @cached_property
    def _inline(self) -> list[re.Match[str]]:
        return inline.find(self._document.body)

    def _entry(self, edge: Edge) -> Any:
        if edge.section == "inline":
            return inline.read(self._inline[edge.position])
        if edge.section == "provided_by":
            return {"predicate": vocab.REPORTED_IN, "object": edge.object, **edge.data}
        return as_list(self.data["edges"])[edge.position]

    def _body(self) -> tuple[str, list[Any]]:
        """The body with its inline edges changed, and those that no longer fit inline."""
        pieces, done, displaced = [], 0, []
        for position, match in enumerate(inline.find(self.body)):
            entry = self._replaced.get(("inline", position))
            if entry is None:
                continue
            written = None if entry is _GONE else inline.write(entry)
            if written is None:
                # The sentence around the edge still needs the name.
                displaced.append(entry)
                name = match["rest"].partition("|")[0] if entry is _GONE else entry["object"]
                written = " ".join(name.split())
            pieces += [self.body[done : match.start()], written]
            done = match.end()
        return "".join(pieces) + self.body[done:], displaced
