"""New names for nodes and files, and making edges and pages follow them."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from biookf.cache.raw_index import normal
from biookf.curate.links import follow_links
from biookf.model import concept
from biookf.model.names import name_key
from biookf.model.page import Page
from biookf.model.records import Edge, as_text, as_texts

_NAMING_KEYS = ("primary_source", "aggregator_source")


def subtype_key(node_type: str, subtype: str) -> tuple[str, str]:
    """The same for spellings of one subtype. The type is empty for the subtype of an edge."""
    return node_type, name_key(subtype).removesuffix("s")


@dataclass
class Renames:
    """Old to new. All apply at once, so two things may swap their names."""

    names: dict[str, str] = field(default_factory=dict)
    #: Of files, and of the folders of raw sources.
    paths: dict[str, str] = field(default_factory=dict)
    #: The spelling to use, by `subtype_key`.
    subtypes: dict[tuple[str, str], str] = field(default_factory=dict)

    def name(self, identifier: str) -> str:
        return self.names.get(identifier, identifier)

    def path(self, entry: str) -> str:
        """Where a bundle-relative path leads now. One that has not moved stays as typed."""
        path = normal(entry)
        folder = "/".join(path.split("/")[:2])
        new = self.paths.get(path) or self.paths.get(folder, folder) + path[len(folder) :]
        return entry if new == path else new

    def subtype(self, node_type: str, subtype: str) -> str:
        return self.subtypes.get(subtype_key(node_type, subtype), subtype)

    def edge(self, edge: Edge) -> Edge:
        """The same claim under the new names: the very same object, if none concerns it."""
        data = edge.data | self._changed_keys(edge.data)
        subject, target = self.name(edge.subject), self.name(edge.object)
        if (subject, target, data) == (edge.subject, edge.object, edge.data):
            return edge
        moved = replace(edge, subject=subject, object=target, data=data)
        if edge.reviewed:  # what the person accepted has not changed
            data["review"] = data["review"] | {"digest": moved.digest}
        return moved

    def body(self, body: str, path: str, new_path: str) -> str:
        return follow_links(body, path, new_path, self.names, self.path) if body else body

    def apply(self, page: Page, new_path: str) -> None:
        """Change all that a page names, itself included, for its life at `new_path`."""
        node = page.node
        for edge in node.edges:
            if (moved := self.edge(edge)) is not edge:
                changes = {k: v for k, v in moved.data.items() if v != edge.data[k]}
                named = {"object": moved.target} if moved.target != edge.target else {}
                if named or changes:
                    page.update_edge(edge, named | changes)
        page.body = self.body(page.body, page.path, new_path)
        if (entries := list(map(self.path, node.raw_source))) != node.raw_source:
            page.set("raw_source", entries)
        if node.subtype and (subtype := self.subtype(node.type, node.subtype)) != node.subtype:
            page.set(concept.subtype_key(page.data) or "subtype", subtype)
        if self.name(node.identifier) != node.identifier:
            _retitle(page, self.name(node.identifier))

    def _changed_keys(self, data: dict[str, Any]) -> dict[str, Any]:
        new: dict[str, Any] = {
            key: self.names[name]
            for key in _NAMING_KEYS
            if key in data and (name := as_text(data[key])) in self.names
        }
        if isinstance(data.get("subtype"), str):
            new["subtype"] = self.subtype("", data["subtype"])
        if figures := [self.path(figure) for figure in as_texts(data.get("figure"))]:
            new["figure"] = figures if isinstance(data["figure"], list) else figures[0]
        return new


def _retitle(page: Page, name: str) -> None:
    """The old name stays as a synonym: sources still use it, and people search for it."""
    node = page.node
    page.rename_key(concept.identifier_key(page.data) or "identifier", "identifier")
    page.set("identifier", name)
    if node.identifier in node.xref:  # an old `id` that served as both
        page.extend("xref", [node.identifier])
    if name in node.synonyms:
        page.set("synonyms", [synonym for synonym in node.synonyms if synonym != name] or None)
    page.extend("synonyms", [node.identifier])
    heading = rf"\A(\s*# +){re.escape(node.identifier)}(?=[ \t]*(?:\r?\n|\Z))"
    page.body = re.sub(heading, lambda match: match[1] + name, page.body)
