"""Plan the union of the main bundle and a secondary."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, count

from biookf.curate.absorb import Claims, absorb
from biookf.curate.draft import Draft
from biookf.curate.index import bundle_name
from biookf.curate.links import linked_paths
from biookf.curate.renames import Renames, subtype_key
from biookf.lint import settings
from biookf.merge import record
from biookf.merge.decisions import Decision, decide
from biookf.merge.history import History
from biookf.merge.profile import difference, profile, telling_facets
from biookf.merge.raw import Copier
from biookf.merge.report import Contradiction, Merged, Namesake
from biookf.merge.secondary import Secondary
from biookf.model import progress, raw, stance
from biookf.model.names import without_facet
from biookf.model.page import Page
from biookf.model.records import Edge, Node, as_text
from biookf.store import layout

_OF_EVERY_BUNDLE = (layout.INDEX, layout.LOG, layout.SCHEMA)


class Union:
    """One merge. `plan` puts it into the draft, and returns its report."""

    def __init__(self, draft: Draft, secondary: Secondary) -> None:
        self._draft, self._secondary, graph = draft, secondary, draft.graph
        nodes = list(graph.nodes())
        self._edges = [edge for node in nodes for edge in node.edges]
        self._ours = {node.identifier: profile(node, graph.raw) for node in reversed(nodes)}
        self._theirs = {node.identifier: profile(node, secondary.raw) for node in secondary.nodes}
        past = record.Record.of(draft.changes, secondary.name)
        self._history = History(past, secondary, self._theirs, self._ours)
        self._claims = Claims(draft, self._edges, self._history.was_merged)
        self._copier = Copier(graph, draft.changes, secondary)
        self._renames = Renames(paths=self._copier.paths, subtypes=_subtypes(nodes, self._edges))
        self._report = Merged(bundle_name(graph.root), secondary.name, raw=self._copier.result)

    def plan(self, decisions: Iterable[Decision]) -> Merged:
        report, history = self._report, self._history
        report.matches = decide(self._theirs, self._ours, decisions, history.homes)
        report.remembered = len(history.homes)
        homes = history.homes | {match.secondary: match.main for match in report.joined}
        new = self._place(homes)
        self._copier.copy_raw(history.settled_raw())
        self._copy_other_files()
        for node in progress.track(self._secondary.nodes, "Merging", len(self._theirs)):
            if node.identifier in new:
                self._bring(node)
            elif node.identifier in homes and node.identifier in history.active:
                self._join(node)
        report.claims_added = sum(edge.is_claim for edge in self._claims.added)
        report.claims_identical = self._claims.identical
        report.contradictions = list(_contradictions(self._edges, self._claims.added))
        self._remember(homes | new)
        return report

    def _place(self, homes: dict[str, str]) -> dict[str, str]:
        """Choose each node's identifier and file. Returns the identifiers of the new ones."""
        renames, history = self._renames, self._history
        taken = {*self._ours, *self._theirs}
        new = {}
        for name, theirs in self._theirs.items():
            node = theirs.node
            if name in homes:
                renames.paths[node.path] = self._ours[homes[name]].node.path
            elif history.knows(name) and name not in history.active:
                self._report.removed_since.append(name)
            else:
                new[name] = self._faceted(name, taken) if name in self._ours else name
                taken.add(new[name])
                renames.paths[node.path] = self._draft.free_path(node.type, new[name])
        renames.names.update((old, name) for old, name in (homes | new).items() if old != name)
        self._report.new_nodes = list(new.values())
        return new

    def _faceted(self, name: str, taken: set[str]) -> str:
        """An identifier that says how the node differs from its namesake in the main bundle."""
        theirs, ours = self._theirs[name], self._ours[name]
        node, forbidden = theirs.node, difference(theirs, ours)
        facets = telling_facets(theirs, ours)
        facets += [self._secondary.name]
        numbered = (f"{facets[0]} {number}" for number in count(2))
        bare = name if theirs.facet else without_facet(name)
        options = (f"{bare} ({_plain(facet)})" for facet in chain(facets, numbered))
        new = next(option for option in options if option not in taken)
        reason = f"they have {forbidden}" if forbidden else "they were not joined"
        self._report.namesakes.append(Namesake(node.identifier, new, reason))
        return new

    def _bring(self, node: Node) -> None:
        path = self._renames.path(node.path)
        page = Page(self._secondary.texts[node.path], node.path)
        self._renames.apply(page, path)
        self._claims.sift(page, node.edges, self._renames)
        self._keep_texts(page, node)
        self._draft.changes.write(path, page.text())

    def _join(self, node: Node) -> None:
        page = self._draft.page_at(self._renames.path(node.path))
        news, origin = self._history.new_part(node), self._secondary.name
        self._report.conflicts += absorb(page, news, origin, self._renames, self._claims)
        self._keep_texts(page, node)

    def _keep_texts(self, page: Page, node: Node) -> None:
        """List each text that the node was quoted from, and that its entries no longer reach."""
        if not node.raw_source:
            return
        reached = {raw.source_id(self._renames.path(entry)) for entry in node.raw_source}
        for text in map(self._renames.path, self._secondary.raw.texts(node.raw_source)):
            ours = self._draft.graph.raw.source_of(text)
            paper = as_text(ours.meta.get("supplement_of")) if ours else ""
            if raw.source_id(text) not in reached and paper not in reached:
                page.extend("raw_source", [text])

    def _copy_other_files(self) -> None:
        """Pictures and the like: those beside the nodes, and those that a body links to."""
        secondary, placed = self._secondary, self._secondary.texts
        linked = {p for node in secondary.nodes for p in linked_paths(node.body, node.path)}
        # A folder `knowledge/` in a flat bundle would hide the nodes that it has.
        flat = bool(self._ours) and not layout.concept_folder(self._draft.graph.root)
        left = set()
        for path in secondary.files:
            if path in placed or path.startswith("raw/") or path in _OF_EVERY_BUNDLE:
                continue
            wanted = path in linked or path.startswith(("knowledge/", "citations/"))
            wanted &= not path.startswith((settings.FILE, f"{record.FOLDER}/"))
            if wanted and path.rpartition("/")[2] not in layout.RESERVED:
                self._copier.copy_file(path, path.removeprefix("knowledge/") if flat else path)
            else:
                left.add(path if wanted else "".join(path.partition("/")[:2]))
        self._report.not_copied = sorted(left - {f"{record.FOLDER}/"})

    def _remember(self, homes: dict[str, str]) -> None:
        """A merge that brings nothing and decides nothing leaves no trace."""
        report, changes = self._report, self._draft.flush()
        if changes.planned or any(match.basis == "decision" for match in report.matches):
            apart = [(m.secondary, m.main) for m in report.apart if m.basis == "decision"]
            self._history.updated(homes, [pair for pair in apart if pair[0] in homes]).write(
                changes
            )
        report.changed = bool(changes.planned)


def _plain(facet: str) -> str:
    return " ".join(re.sub(r"[()\[\]|:]", " ", facet).split())


def _subtypes(nodes: list[Node], edges: list[Edge]) -> dict[tuple[str, str], str]:
    """The main bundle's spelling of each subtype, unless it uses several itself."""
    used = {(node.type, node.subtype) for node in nodes if node.subtype}
    used |= {("", as_text(edge.data["subtype"])) for edge in edges if edge.data.get("subtype")}
    keys = Counter(subtype_key(*pair) for pair in used)
    return {key: pair[1] for pair in used if keys[key := subtype_key(*pair)] == 1}


def _contradictions(ours: list[Edge], added: list[Edge]) -> Iterator[Contradiction]:
    claims = [edge for edge in added if edge.is_claim]
    topics, new = set(map(stance.topic, claims)), set(map(id, claims))
    related = [edge for edge in ours if stance.topic(edge) in topics]
    for edge, other, reason in stance.contradictions([*related, *claims]):
        if id(edge) in new:
            yield Contradiction(edge, other, reason)
