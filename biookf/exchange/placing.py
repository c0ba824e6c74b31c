"""Give the nodes and claims of a batch their places in a bundle.

Things with different ids stay different nodes, however alike their names; `bokf merge-nodes` is
there for those that are one. Only the nodes that the bundle had before are matched.
"""

import re
from itertools import chain, count
from typing import Any

from biookf.curate.claims import ClaimPlan
from biookf.curate.draft import Draft
from biookf.curate.ends import Ends
from biookf.curate.rows import BadRow, End
from biookf.exchange.batch import Batch
from biookf.model import progress
from biookf.model import vocabulary as vocab
from biookf.model.concept import provenance
from biookf.model.records import Node, as_text, as_texts


class BatchPlan(ClaimPlan):
    """The batch's claims. `names` has the identifier for each of its keys."""

    def __init__(self, batch: Batch, names: dict[str, str], defaults: dict[str, str]) -> None:
        for row in batch.rows:
            for key in ("subject", "object", "primary_source"):
                row.values[key] = names.get(row.values[key], row.values[key])
        super().__init__(batch.rows, defaults)
        # A bundle may hold what a sheet may not, such as a direction in words of its own.
        verbatim = {id(self.outcomes[at]): keys for at, keys in batch.verbatim.items()}
        for outcome, claim in self._claims:
            data = claim.edge.data | verbatim.get(id(outcome), {})
            claim.edge.data = {key: value for key, value in data.items() if value is not None}


def plan_nodes(draft: Draft, batch: Batch) -> tuple[dict[str, str], list[str]]:
    """The identifier for each key of the batch, and the identifiers that are new."""
    described = {key: _end(key, data) for key, data in batch.nodes.items()}
    taken: set[str] = set()
    for key, end in described.items():
        end.name = next(name for name in _names(end, key) if name not in taken)
        taken.add(end.name)
    ends = Ends(draft, [])
    known = {key: _existing(ends, key, end) for key, end in described.items()}
    nodes: dict[str, Node] = {}
    for key, end in progress.track(described.items(), "Adding nodes", len(described)):
        if not known[key] and end.name in draft:
            end.name = next(n for n in _names(end, key) if n not in draft and n not in taken)
        nodes[key] = known[key] or Node(end.type, end.name)
        ends.settle(nodes[key], end)
    for key, node in nodes.items():
        if not known[key]:
            _complete(draft, batch, key, nodes)
        elif _further(batch.nodes[key]).get("retracted") is True:
            draft.page_at(node.path).set("retracted", True)
    return {key: node.identifier for key, node in nodes.items()}, ends.created


def _end(key: str, data: dict[str, Any]) -> End:
    name = " ".join(as_text(data.get("identifier")).split()) or key
    kind = kind if (kind := as_text(data.get("type"))) in vocab.TYPES else "Other"
    texts = (as_text(data.get(key)) for key in ("subtype", "description", "in_taxon"))
    return End(name, kind, as_texts(data.get("xref")), as_texts(data.get("synonyms")), *texts)


def _names(end: End, key: str) -> chain[str]:
    facet = re.sub(r"\W+", " ", key).strip()
    return chain([end.name, f"{end.name} ({facet})"], (f"{end.name} ({n})" for n in count(2)))


def _existing(ends: Ends, key: str, end: End) -> Node | None:
    owners = [head for head in ends.graph.with_xref(key) if head.type == end.type]
    try:
        node = ends.match(End(owners[0].identifier) if len(owners) == 1 else end, "node")
    except BadRow:  # a namesake, or several that it may be
        return None
    return node if node.path else None


def _further(data: dict[str, Any]) -> dict[str, Any]:
    """The keys that an `End` does not have. No extra key may pass for one of the format's."""
    extra = data["extra"] if isinstance(data.get("extra"), dict) else {}
    own = {key: data[key] for key in ("note", "tags") if key in data}
    return own | {k: v for k, v in extra.items() if k not in (*vocab.NODE_KEYS, "provided_by")}


def _complete(draft: Draft, batch: Batch, key: str, nodes: dict[str, Node]) -> None:
    page = draft.page_at(nodes[key].path)
    for name, value in _further(batch.nodes[key]).items():
        page.set(name, value)
    for cited in batch.reported_in.get(key, []):
        if cited in nodes and nodes[cited].is_source:
            source = nodes[cited].identifier
            origin = provenance(source, vocab.NOT_PROVIDED, vocab.NOT_PROVIDED)
            page.add_edge({"predicate": vocab.REPORTED_IN, "object": source, **origin})
        else:
            batch.left_out.add("publications of nodes that are not nodes themselves")
