"""Fold one node into another's page. The page's own values win, and nothing of the node is lost."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from biookf.curate.draft import Draft
from biookf.curate.renames import Renames, subtype_key
from biookf.model import inline
from biookf.model import vocabulary as vocab
from biookf.model.names import xref_key
from biookf.model.page import Page
from biookf.model.records import Edge, Node, as_list, as_texts

#: The key under which a node keeps the values that lost to its own.
OTHER_VALUES = "other_values"
_SINGLE_KEYS = ("subtype", "description", "in_taxon", "note", "timestamp")
_BLOCK = re.compile(
    rf"(?:{inline.FENCED}|\[\[[\w\s-]*::(?s:(?!\[\[).)*?\]\]|[^\n]|\n(?![ \t\r]*\n))+", re.MULTILINE
)
_encode = json.JSONEncoder(sort_keys=True).encode


@dataclass
class Clash:
    """Two values for one key of a node. `other` is kept under `other_values`."""

    node: str
    key: str
    kept: Any
    other: Any


class Claims:
    """Lets in each edge unless an identical one is there, or `settled` says to leave it."""

    def __init__(
        self, draft: Draft, present: Iterable[Edge], settled: Callable[[Edge], bool] | None = None
    ) -> None:
        self.added: list[Edge] = []
        self.identical = 0
        self._draft, self._settled = draft, settled
        self._present = {_content(edge): edge for edge in present}
        self._admitted: set[tuple[str, str]] = set()

    def admit(self, edge: Edge, renames: Renames) -> Edge | None:
        """The edge under its new names, if it is to be written."""
        if self._settled and self._settled(edge):
            return None
        moved = renames.edge(edge)
        content = _content(moved)
        twin = self._present.get(content)
        if twin and moved.reviewed and "review" not in twin.data:
            review = moved.data["review"] | {"digest": twin.digest}
            self._draft.page_of(twin).update_edge(twin, {"review": review})
        if twin or (moved.subject, content) in self._admitted:
            self.identical += moved.is_claim
            return None
        self._admitted.add((moved.subject, content))
        self.added.append(moved)
        return moved

    def sift(self, page: Page, edges: Iterable[Edge], renames: Renames) -> None:
        """Take out of a page those of these edges that are not admitted."""
        for edge in edges:
            if not self.admit(edge, renames):
                page.remove_edge(edge)


def single_values(node: Node) -> dict[str, Any]:
    """The keys, unknown ones too, of which a node can have only one value."""
    known = {key: value for key in _SINGLE_KEYS if (value := getattr(node, key))}
    return known | node.extra


def blocks(body: str) -> list[str]:
    """A body's paragraphs, lists, headings and pieces of code."""
    found = (match[0].strip("\r\n") for match in _BLOCK.finditer(body))
    return [block for block in found if block.strip()]


def absorb(page: Page, node: Node, origin: str, renames: Renames, claims: Claims) -> list[Clash]:
    """Add to `page` what `node` has and it lacks. `origin` says where that came from."""
    ours = page.node
    page.extend("synonyms", [name for name in node.names if name != ours.identifier])
    xrefs = set(map(xref_key, (*ours.xref, *as_texts(page.data.get("xref")))))
    page.extend("xref", [xref for xref in node.xref if xref_key(xref) not in xrefs])
    page.extend("tags", node.tags)
    page.extend("raw_source", map(renames.path, node.raw_source))
    clashes = _absorb_values(page, node, origin, renames)
    for edge in node.edges:
        if edge.section != "inline" and (moved := claims.admit(edge, renames)):
            page.add_edge(_entry(moved))
    _absorb_body(page, node, origin, renames, claims)
    return clashes


def _absorb_values(page: Page, node: Node, origin: str, renames: Renames) -> list[Clash]:
    ours, theirs = single_values(page.node), single_values(node)
    if node.subtype:
        theirs["subtype"] = renames.subtype(node.type, node.subtype)
    if node.type != page.node.type:
        theirs["type"] = node.type
    others = as_list(page.data.get(OTHER_VALUES))
    new = [entry for entry in as_list(theirs.pop(OTHER_VALUES, None)) if entry not in others]
    known = [(e.get("key"), e.get("value")) for e in (*others, *new) if isinstance(e, dict)]
    clashes = []
    for key, value in theirs.items():
        kept = ours.get(key, page.data.get(key))
        if kept in (None, "") and value is not None:
            page.set(key, value)
        elif value is not None and not _same(key, kept, value) and (key, value) not in known:
            new.append({"key": key, "value": value, "from": origin})
            clashes.append(Clash(page.node.identifier, key, kept, value))
    if new:
        page.set(OTHER_VALUES, [*others, *new])
    return clashes


def _same(key: str, kept: Any, value: Any) -> bool:
    if key == "subtype":
        return subtype_key("", str(kept)) == subtype_key("", value)
    return bool(kept == value)


def _absorb_body(page: Page, node: Node, origin: str, renames: Renames, claims: Claims) -> None:
    if not node.body.strip():
        return
    present = {_squeezed(block) for block in blocks(page.body)}
    titles = {f"# {name}" for name in (node.identifier, page.node.identifier)}
    new: list[str] = []
    headings: list[str] = []  # that the page has too, and that are needed only above new text
    for block in blocks(node.body):
        text = _carried(block, page, node, renames, claims, present)
        if text is None:
            headings = [block] if re.fullmatch(r"##+ .*", block) else headings
        elif text.strip() not in titles:
            new += [text] if text.startswith("#") else [*headings, text]
            headings = []
    if new:
        heading = f"## From {origin}"
        if page.body.strip() and heading not in present:
            new.insert(0, heading)
        gap = "" if not page.body else "\n" if page.body.endswith("\n") else "\n\n"
        added = gap + "\n\n".join(new).replace("\r\n", "\n") + "\n"
        page.body += added.replace("\n", page.newline)


def _carried(
    block: str, page: Page, node: Node, renames: Renames, claims: Claims, present: set[str]
) -> str | None:
    """A block of `node`'s body as it should read in `page`; None if it is there."""
    if not inline.find(block):
        text = renames.body(block, node.path, page.path)
        return None if _squeezed(text) in present else text
    part = Page.new(node.path, node.type, node.identifier, block)
    renames.apply(part, page.path)
    if _squeezed(Page(part.text(), page.path).body) in present:
        claims.identical += sum(edge.is_claim for edge in part.node.edges)
        return None
    claims.sift(part, part.node.edges, renames)
    result = Page(part.text(), page.path)
    for entry in as_list(result.data.get("edges")):  # a new name may not fit in an inline edge
        page.add_edge(entry)
    return result.body


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _entry(edge: Edge) -> dict[str, Any]:
    if not edge.reversed:
        return edge.as_mapping()
    predicate = "not_" * edge.negated + vocab.positive(edge.raw_predicate)
    return {"predicate": predicate, "object": edge.target, **edge.data}


def _content(edge: Edge) -> str:
    """The same for identical edges, a symmetric one from either end. A review is no part of it."""
    ends = [edge.subject, edge.object]
    data = {k: int(v) if type(v) is float and v % 1 == 0 else v for k, v in edge.data.items()}
    data |= {"review": None, "supporting_text": edge.quotes}
    return _encode(
        [edge.predicate, sorted(ends) if edge.predicate in vocab.SYMMETRIC else ends, data]
    )
