"""Within one bundle: rename a node, join two nodes, and find the nodes that may be one."""

from dataclasses import asdict, dataclass, field
from typing import Any

from biookf.cache.graph import Graph
from biookf.curate.absorb import Clash
from biookf.curate.rename import checked_name, plan_join, plan_rename
from biookf.merge import matching, record
from biookf.merge.profile import difference, profile
from biookf.model.errors import Conflict, InvalidInput
from biookf.model.records import Node
from biookf.operations.bundle import Bundle
from biookf.store.log import Kind


@dataclass
class Renamed:
    """`old` is now a synonym of `new`, whose file is `path`. `paths` are the files that changed."""

    old: str
    new: str
    path: str
    paths: list[str] = field(default_factory=list)
    commit: str | None = None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass
class Joined(Renamed):
    claims_identical: int = 0
    conflicts: list[Clash] = field(default_factory=list)
    #: The claims between the two nodes, which now lead from the node to itself.
    loops: list[str] = field(default_factory=list)


@dataclass
class Duplicate:
    """`certain` if the two share an xref or a document, or are two spellings of one name."""

    keep: str
    drop: str
    type: str
    certain: bool
    reason: str
    score: float

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def rename(bundle: Bundle, identifier: str, to: str, *, dry_run: bool = False) -> Renamed:
    """Rename a node, its file and every reference to it, in one logged commit."""
    to = checked_name(to)
    with bundle.transaction(Kind.LINK, f"rename {identifier} to {to}", dry_run) as change:
        node = _only(change.graph, identifier)
        if to == identifier:
            return Renamed(identifier, to, node.path)
        if to in change.graph:
            raise Conflict(f"`{to}` exists. Use `bokf merge-nodes` to join the two.")
        path = plan_rename(change.draft, node, to)
        record.follow_rename(change.changes, identifier, to)
    return Renamed(identifier, to, path, change.receipt.paths, change.receipt.commit)


def merge_nodes(
    bundle: Bundle, keep: str, drop: str, *, force: bool = False, dry_run: bool = False
) -> Joined:
    """Move all of `drop` into `keep`, and point every reference there, in one logged commit.

    Only `force` joins nodes of different types, taxa or ids. Two files that have the same
    identifier are joined by giving it twice.
    """
    with bundle.transaction(Kind.MERGE, f"merge {drop} into {keep}", dry_run) as change:
        graph = change.graph
        kept, dropped = (
            _twins(graph, keep) if keep == drop else (_only(graph, keep), _only(graph, drop))
        )
        forbidden = difference(profile(kept, graph.raw), profile(dropped, graph.raw))
        if forbidden and not force:
            raise Conflict(
                f"`{keep}` and `{drop}` have {forbidden}. If they are one thing, add --force."
            )
        claims, clashes = plan_join(change.draft, kept, dropped)
        record.follow_rename(change.changes, drop, keep)
    loops = [str(edge) for edge in claims.added if edge.is_claim and edge.subject == edge.object]
    done = change.receipt
    return Joined(drop, keep, kept.path, done.paths, done.commit, claims.identical, clashes, loops)


def duplicates(bundle: Bundle) -> list[Duplicate]:
    """The pairs of nodes that may be one thing, likeliest first; `keep` has the more edges."""
    with bundle.graph() as graph:
        profiles = [profile(node, graph.raw) for node in graph.nodes()]
        apart = record.kept_apart(graph.files)
    edges = {one.name: len(one.node.edges) for one in profiles}
    found = []
    for match in matching.duplicates(profiles, apart):
        keep, drop = sorted((match.main, match.secondary), key=lambda name: -edges[name])
        certain = match.decision == matching.JOIN
        found.append(Duplicate(keep, drop, match.type, certain, match.reason, match.score))
    return found


def _only(graph: Graph, identifier: str) -> Node:
    heads = graph.heads("identifier = ?", [identifier])
    if len(heads) > 1:
        raise Conflict(
            f"`{identifier}` names both {heads[0].path} and {heads[1].path}. Change it in one of "
            "them, or join them by giving it twice to `bokf merge-nodes`."
        )
    return graph.require(identifier)


def _twins(graph: Graph, identifier: str) -> tuple[Node, Node]:
    graph.require(identifier)
    first, *others = graph.nodes("identifier = ?", [identifier])
    if not others:
        raise InvalidInput(f"`{identifier}` is given twice. Name the node to keep, then the other.")
    return first, others[0]
