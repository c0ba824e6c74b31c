"""Decide which node a row's subject or object is: one that exists, or a new one."""

from collections import defaultdict

from biookf.curate.draft import Draft
from biookf.curate.rows import BadRow, End
from biookf.model.names import differ_by_case, name_key, without_facet, xref_key, xrefs_conflict
from biookf.model.records import Node


class Ends:
    """Knows the bundle's nodes, and what the rows so far have added to them."""

    def __init__(self, draft: Draft, ends: list[End]) -> None:
        self.draft, self.graph = draft, draft.graph
        self.created: list[str] = []
        self._nodes: dict[str, Node | None] = {}
        self._added: dict[str, set[str]] = defaultdict(set)
        # A sheet need give a name's type only once.
        self._types: dict[str, set[str]] = defaultdict(set)
        for end in ends:
            self._types[name_key(end.name)] |= {end.type} - {""}

    def match(self, end: End, role: str) -> Node:
        """The node that an end means. One that is new has no path, and is not yet created."""
        exact = self._node(end.name)
        if exact and self._fits(exact, end):
            return exact
        for candidates in self._by_xref(end), self._by_name(end):
            fitting = [node for node in candidates if self._fits(node, end)]
            spelled = [node for node in fitting if name_key(node.identifier) == name_key(end.name)]
            if len(fitting := spelled or fitting) == 1:
                return fitting[0]
            if fitting:
                names = " or ".join(f"`{node.identifier}`" for node in fitting)
                raise BadRow(
                    f"`{end.name}` may mean {names}", "Use the identifier.", "row.ambiguous"
                )
        if exact:
            raise _namesake(exact, end)
        kinds = {end.type} if end.type else self._types[name_key(end.name)]
        if len(kinds) != 1:
            likely = "".join(f", or write `{name}`" for name in self.graph.likely(end.name)[:1])
            raise BadRow(f"`{end.name}` is new, and has no type", f"Give its {role}_type{likely}.")
        return Node(min(kinds), end.name)

    def settle(self, node: Node, end: End) -> None:
        """Create the node if it is new, and add what the row knows and the node lacks."""
        if not node.path:
            node.path = self.draft.create(node.type, node.identifier).path
            self._nodes[node.identifier] = node
            self.created.append(node.identifier)
        known = {name_key(name) for name in (*node.names, without_facet(node.identifier))}
        synonyms = [name for name in end.synonyms if name not in node.names]
        synonyms += [end.name] if name_key(end.name) not in known else []
        xrefs = [xref for xref in end.xref if xref_key(xref) not in map(xref_key, node.xref)]
        single = {"subtype": end.subtype, "description": end.description, "in_taxon": end.taxon}
        for key, value in single.items():
            if value and not getattr(node, key):
                setattr(node, key, value)
                self.draft.page_at(node.path).set(key, value)
        for key, values in ("synonyms", synonyms), ("xref", xrefs):
            if values:
                getattr(node, key).extend(values)
                self.draft.page_at(node.path).extend(key, values)
        for key in (*known, *map(name_key, synonyms), *map(xref_key, xrefs)):
            self._added[key].add(node.identifier)

    def _node(self, identifier: str) -> Node | None:
        if identifier not in self._nodes:
            self._nodes[identifier] = self.graph.node(identifier)
        return self._nodes[identifier]

    def _all(self, identifiers: set[str]) -> list[Node]:
        return [node for name in sorted(identifiers) if (node := self._node(name))]

    def _by_xref(self, end: End) -> list[Node]:
        xrefs = [*end.xref, *([end.name] if ":" in end.name else [])]
        found = {head.identifier for xref in xrefs for head in self.graph.with_xref(xref)}
        return self._all(found.union(*(self._added[xref_key(xref)] for xref in xrefs)))

    def _by_name(self, end: End) -> list[Node]:
        key = name_key(end.name)
        found = self._all(
            {head.identifier for head in self.graph.named(end.name)} | self._added[key]
        )
        return [
            node
            for node in found
            if any(
                name_key(name) == key and not differ_by_case(name, end.name, node.type)
                for name in (*node.names, without_facet(node.identifier))
            )
        ]

    @staticmethod
    def _fits(node: Node, end: End) -> bool:
        return not _difference(node, end)


def _difference(node: Node, end: End) -> str:
    """What shows that a node is not the thing that an end describes."""
    if end.type and end.type != node.type:
        return f"is a {node.type}, not a {end.type}"
    if end.taxon and node.in_taxon and name_key(end.taxon) != name_key(node.in_taxon):
        return f"is in the taxon {node.in_taxon}, not {end.taxon}"
    if end.xref and xrefs_conflict(node.xref, end.xref):
        return f"has the xref {', '.join(node.xref)}, not {', '.join(end.xref)}"
    return ""


def _namesake(node: Node, end: End) -> BadRow:
    facet = end.type.lower() if end.type and end.type != node.type else end.taxon or "other"
    hint = f"Correct the row or, if this is another thing, name it like `{end.name} ({facet})`."
    return BadRow(f"`{node.identifier}` {_difference(node, end)}", hint, "row.namesake")
