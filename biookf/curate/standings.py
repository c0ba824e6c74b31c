"""A bundle's papers, and the record of each one's standing."""

from dataclasses import dataclass, field
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.draft import Draft
from biookf.model import vocabulary as vocab
from biookf.model.names import xref_key
from biookf.model.raw import RawSource
from biookf.model.records import Node, as_list, as_text
from biookf.sources import citations, notices
from biookf.sources.notices import Notice
from biookf.sources.seal import plan_meta
from biookf.sources.standing import raw_is_retracted
from biookf.store import log

# Other readers expect a whole `credibility`; version 0 says that nothing classified the source.
_UNRATED = {"tier": "unknown", "confidence": 0.0, "reasoning": "not rated", "classifier_version": 0}


@dataclass
class Paper:
    """A source node with its texts under `raw/`, or a text that has no node yet."""

    name: str
    node: Node | None = None
    texts: list[RawSource] = field(default_factory=list)

    @property
    def ids(self) -> dict[str, str]:
        """The node's xrefs win, since that is where a person corrects an id."""
        found = {kind: value for text in self.texts for kind, value in text.ids.items()}
        for xref in self.node.xref[::-1] if self.node else ():
            named = citations.parse(xref_key(xref).replace("pmc:", "pmc:pmc"))
            found |= named.ids if named else {}
        return {kind: found[kind] for kind in ("doi", "pmid", "pmcid") if kind in found}

    def notices(self, found: list[Notice]) -> list[Notice]:
        """These and the recorded ones: a registry that lacks a retraction does not lift it."""
        records = [text.section("standing") for text in self.texts]
        records += [self.node.extra.get("standing", {})] if self.node else []
        entries = [e for r in records if isinstance(r, dict) for e in as_list(r.get("notices"))]
        known = [
            Notice(*(as_text(entry.get(key)) for key in Notice._fields))
            for entry in entries
            if isinstance(entry, dict)
        ]
        every = {*known, *found}
        marked = any(map(raw_is_retracted, self.texts)) or bool(self.node and self.node.retracted)
        if marked and not any(notice.type in notices.RETRACTIONS for notice in every):
            every.add(Notice("retraction"))
        dated = {notice.type for notice in every if notice.date}
        return sorted(
            (n for n in every if n.date or n.type not in dated), key=lambda n: (n.date, n)
        )


def papers(graph: Graph) -> list[Paper]:
    kinds = f"type IN ({', '.join('?' * len(vocab.SOURCE_TYPES))})"
    found = {n.identifier: Paper(n.identifier, n) for n in graph.nodes(kinds, vocab.SOURCE_TYPES)}
    owner = graph.source_owners()
    for text in graph.raw.sources.values():
        if "supplement_of" not in text.meta:
            name = owner.get(text.id, text.folder)
            found.setdefault(name, Paper(name)).texts.append(text)
    return list(found.values())


def plan_standing(draft: Draft, paper: Paper, known: list[Notice], checked_with: str) -> None:
    """Record a check in each `meta.yaml` of the paper, or on its node if it has none."""
    status = notices.status(known)
    retracted = status == "retracted"
    record: dict[str, Any] = {"status": status, "checked": log.today(), "with": checked_with}
    if known:
        record["notices"] = [{k: v for k, v in n._asdict().items() if v} for n in known]
    for text in paper.texts:
        updates = {"standing": record}
        if retracted != raw_is_retracted(text):
            rating = text.section("credibility") or _UNRATED
            updates["credibility"] = rating | {"retracted": retracted}
        plan_meta(draft.changes, text, updates)
    if paper.node and (not paper.texts or paper.node.retracted):
        page = draft.page_at(paper.node.path)
        page.set("standing", record)
        page.set("retracted", retracted or None)
