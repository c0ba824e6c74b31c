"""A person's check of claims."""

import getpass
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate import review
from biookf.curate.source_nodes import Sources
from biookf.lint.rules import RULES
from biookf.model import yaml_out
from biookf.model.errors import Conflict, InvalidInput
from biookf.model.findings import Severity
from biookf.model.records import Edge
from biookf.model.words import counted
from biookf.operations.bundle import Bundle
from biookf.operations.transaction import Receipt
from biookf.sources.quotes import Checker
from biookf.store.git import Repository
from biookf.store.log import Kind


@dataclass
class Queue:
    """The first of the `total` claims that wait, as flat records.

    Each has its `locators`, its `text_origin`, the gate's `objections`, and `lapsed` if it was
    edited after an acceptance.
    """

    total: int
    claims: list[dict[str, Any]]


def unreviewed(bundle: Bundle, source: str | None = None, limit: int | None = None) -> Queue:
    """The claims that no person has accepted as they now stand."""
    with bundle.graph() as graph:
        where, cited = "e.topic IS NOT NULL", []
        if source:
            where, cited = f"{where} AND e.source = ?", [Sources(graph).identifier(source)]
        (total,) = graph.sql.execute(
            f"SELECT count(*) FROM edges e WHERE {where}", cited
        ).fetchone()
        total -= sum(edge.reviewed for edge in graph.edges_where(f"e.attested AND {where}", cited))
        edges = list(islice((e for e in graph.edges_where(where, cited) if not e.reviewed), limit))
        checker = Checker(graph)
        claims = []
        for edge, verdict in zip(edges, checker.verdicts(edges), strict=True):
            places = [place for place in verdict.locations if place] if verdict else []
            found = {
                "locators": [place.locator or f"line {place.line}" for place in places],
                "text_origin": checker.origin(places[0]) if places else None,
                "objections": [vars(o) for o in verdict.objections] if verdict else [],
                "lapsed": "review" in edge.data,
            }
            claims.append(edge.as_claim() | found)
    return Queue(total, claims)


def accept(
    bundle: Bundle, claim_ids: Iterable[str], by: str | None = None, digest: str | None = None
) -> Receipt:
    """Record that a person has checked these claims. It lapses when a claim is edited.

    `by` is by default the name that git knows, else the login. With the `digest` of the claim that
    the person saw, one that has been edited since is refused.
    """
    by, now = _reviewer(bundle, by), datetime.now(UTC).isoformat(timespec="seconds")
    with bundle.transaction(Kind.MANUAL) as change:
        edges = [edge for edge in _claims(change.graph, claim_ids) if not edge.reviewed]
        for edge in edges:
            if digest not in (None, edge.digest):
                raise Conflict(f"{edge} was edited after it was shown. Look at it again.")
            review.plan_acceptance(change.draft, edge, by, now)
        change.summary = f"{by} accepts {_described(edges)}"
        change.delta = "\n".join(f"- {edge.id}: {edge}" for edge in edges)
    return change.receipt


def reject(bundle: Bundle, claim_ids: Iterable[str], reason: str, by: str | None = None) -> Receipt:
    """Remove claims. The log keeps the reason, and each claim in full."""
    if not reason.strip():
        raise InvalidInput("A rejection needs its reason, for the log. Give one with --reason.")
    with bundle.transaction(Kind.MANUAL) as change:
        edges = _claims(change.graph, claim_ids)
        for edge in edges:
            change.draft.page_of(edge).remove_edge(edge)
        change.summary = f"{_reviewer(bundle, by)} rejects {_described(edges)}: {reason}"
        change.delta = "\n".join(f"- {e.id}: {e} {yaml_out.flow(e.data)}" for e in edges)
    return change.receipt


def correct(bundle: Bundle, claim_id: str, values: Mapping[str, Any]) -> tuple[Receipt, str]:
    """Set keys of a claim, which must still pass the gate. Also returns its id from now on."""
    with bundle.transaction(Kind.MANUAL) as change:
        for old in _claims(change.graph, [claim_id]):
            new = review.corrected(old, dict(values))
            if new.source != old.source:
                new.data["primary_source"] = Sources(change.graph).identifier(new.source)
            for end in {new.subject, new.object} - {old.subject, old.object}:
                change.graph.require(end)
            _require_borne_out(change.graph, old, new)
            review.plan_replacement(change.draft, old, new)
        change.summary = f"correct {old}"
        change.delta = ", ".join(f"{key}={value}" for key, value in values.items())
    return change.receipt, new.id


def _require_borne_out(graph: Graph, old: Edge, new: Edge) -> None:
    """A claim that fails may be mended a key at a time, but not given another false value."""
    (verdict,) = Checker(graph).verdicts([new])
    for objection in verdict.objections if verdict else ():
        changed = new.data.get(objection.key) != old.data.get(objection.key)
        if changed and RULES[objection.rule].severity is Severity.ERROR:
            raise InvalidInput(
                f"{old} was not changed. {objection.rule}: {objection.message} {objection.hint}"
            )


def _claims(graph: Graph, claim_ids: Iterable[str]) -> list[Edge]:
    ids = [claim_ids] if isinstance(claim_ids, str) else claim_ids
    found = {(e.path, e.section, e.position): e for one in ids for e in graph.claim(one)}
    return list(found.values())


def _described(edges: list[Edge]) -> str:
    return str(edges[0]) if len(edges) == 1 else counted(len(edges), "claim")


def _reviewer(bundle: Bundle, by: str | None) -> str:
    return (
        (by or "").strip()
        or Repository(bundle.root).ask("config", "user.name")
        or getpass.getuser()
    )
