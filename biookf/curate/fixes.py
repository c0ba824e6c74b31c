"""The fixes that cannot change what a bundle says."""

from collections import Counter
from collections.abc import Callable, Iterable

from biookf.curate.draft import Draft
from biookf.model import vocabulary as vocab
from biookf.model.concept import old_keys, provenance
from biookf.model.findings import Finding
from biookf.model.page import Page


def plan_fixes(draft: Draft, findings: Iterable[Finding]) -> None:
    """Each fix looks at the whole page, so it runs once there however many findings ask for it."""
    for path, rule in sorted({(f.path, f.rule) for f in findings if f.path and f.rule in FIXES}):
        FIXES[rule](draft, draft.page_at(path))


def _respell(draft: Draft, page: Page) -> None:
    node = page.node
    if node.type != node.raw_type:
        page.set("type", node.type)
    for old, new in old_keys(page.data).items():
        if new in ("identifier", "subtype"):
            page.set(new, None)  # it may be there, empty
            page.rename_key(old, new)
        elif new == "xref":
            page.set(old, None)
    page.extend("xref", node.xref)
    for edge in node.edges:
        if edge.section == "provided_by":
            page.update_edge(edge, {})
        elif edge.raw_predicate != edge.predicate and not edge.reversed:
            page.update_edge(edge, {"predicate": edge.predicate, "negated": None})


def _turn_round(draft: Draft, page: Page) -> None:
    moved = set()
    for edge in page.node.edges:
        if edge.reversed and edge.subject in draft:
            page.remove_edge(edge)
            home = draft.page(edge.subject)
            twins = (e for e in home.node.edges if e.object == edge.object and not e.reversed)
            if edge.digest not in moved and all(twin.digest != edge.digest for twin in twins):
                home.add_edge(edge.as_mapping())
            moved.add(edge.digest)


def _cite(draft: Draft, page: Page) -> None:
    """A node is reported in the source of most of the claims that involve it."""
    graph = draft.graph
    edges = [*page.node.edges, *graph.edges(object=page.node.identifier)]
    keys = ("knowledge_level", "agent_type")
    valid = [e for e in edges if all(e.data.get(key) in vocab.ENUMS[key] for key in keys)]
    for source, _ in Counter(edge.source for edge in valid).most_common():
        if (head := graph.head(source)) and head.type in vocab.SOURCE_TYPES:
            data = next(edge.data for edge in valid if edge.source == source)
            origin = provenance(source, data["knowledge_level"], data["agent_type"])
            page.add_edge({"predicate": vocab.REPORTED_IN, "object": source, **origin})
            return


def _drop_copies(draft: Draft, page: Page) -> None:
    seen = set()
    for edge in page.node.edges:
        whole = edge.digest, str(edge.data.get("review"))
        if whole in seen:
            page.remove_edge(edge)
        seen.add(whole)


def _quote(draft: Draft, page: Page) -> None:
    """Opening the page is enough: it is written back with the quotes that reading supplied."""


FIXES: dict[str, Callable[[Draft, Page], None]] = {
    "edge.duplicate": _drop_copies,
    "node.no_reported_in": _cite,
    "predicate.inverse": _turn_round,
    "spelling.old": _respell,
    "yaml.unquoted": _quote,
}
