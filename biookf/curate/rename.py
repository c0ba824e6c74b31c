"""Plan a node's new name, or the joining of two nodes, with every reference following."""

import posixpath
import re
from itertools import count

from biookf.cache.graph import Graph
from biookf.curate.absorb import Claims, Clash, absorb
from biookf.curate.draft import Draft
from biookf.curate.renames import Renames
from biookf.model import concept, frontmatter
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput
from biookf.model.records import Node
from biookf.store import layout
from raw_converters.names import slug


def plan_rename(draft: Draft, node: Node, name: str) -> str:
    """Returns the node's new path: in the same folder, and called after the new name."""
    path = _path_beside(draft, node.path, name)
    renames = Renames({node.identifier: name}, {node.path: path})
    for referrer in _referrers(draft.graph, node, renames):
        renames.apply(draft.page_at(referrer), referrer)
    page = draft.page_at(node.path)
    renames.apply(page, path)
    if path != node.path:
        draft.changes.write(path, page.text())
        draft.delete(node.path)
    _follow_in_prose(draft, renames)
    return path


def plan_join(draft: Draft, keep: Node, drop: Node) -> tuple[Claims, list[Clash]]:
    """Move all of `drop` into `keep`. Claims that thereby become identical collapse."""
    _require_sound_edges(draft, drop)
    graph = draft.graph
    renames = Renames({drop.identifier: keep.identifier}, {drop.path: keep.path})
    around = graph.edges_where("?1 IN (e.subject, e.object, e.source)", [keep.identifier])
    claims = Claims(draft, (e for e in around if e.path != drop.path and renames.edge(e) is e))
    for referrer in _referrers(graph, drop, renames):
        page = draft.page_at(referrer)
        renames.apply(page, referrer)
        claims.sift(page, [e for e in page.node.edges if renames.edge(e) is not e], renames)
    clashes = absorb(draft.page_at(keep.path), drop, drop.identifier, renames, claims)
    draft.delete(drop.path)
    _follow_in_prose(draft, renames)
    return claims, clashes


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not name or not name.isprintable() or name == vocab.NOT_PROVIDED:
        raise InvalidInput(f"{name!r} cannot be an identifier. Give a readable name.")
    if found := re.search(r"\||\[\[|\]\]|::", name):
        raise InvalidInput(f"`{name}` holds `{found[0]}`, which would break links. Leave it out.")
    return name


def _require_sound_edges(draft: Draft, node: Node) -> None:
    text = frontmatter.decode(draft.changes.read(node.path) or b"")
    for line, problem in concept.read(text, node.path).malformed:
        raise InvalidInput(
            f"{node.path}:{line}: an edge would be lost, since {problem}. Mend it first."
        )


def _referrers(graph: Graph, node: Node, renames: Renames) -> list[str]:
    """The other files that name a node or link to its file."""
    # Sought by one word each: the cache escapes all but ASCII, and a link may be wrapped.
    texts = node.identifier, posixpath.basename(node.path).removesuffix(".md")
    words = [max(re.findall("[A-Za-z0-9]+", text), key=len, default="") for text in texts]
    where = "path != ? AND file IN (SELECT file FROM docs WHERE instr(doc, ?) OR instr(doc, ?))"
    return [
        other.path
        for other in graph.nodes(where, [node.path, *words])
        if any(renames.edge(edge) is not edge for edge in other.edges)
        or renames.body(other.body, other.path, other.path) != other.body
    ]


def _path_beside(draft: Draft, path: str, name: str) -> str:
    taken = {head.path.lower() for head in draft.graph.heads()}
    stem = posixpath.join(posixpath.dirname(path), slug(name) or "node")
    reserved = {file.lower() for file in layout.RESERVED}
    for new in (f"{stem}-{number}.md" if number > 1 else f"{stem}.md" for number in count(1)):
        if new.lower() == path.lower():
            return path
        free = new.lower() not in taken and not draft.changes.exists(new)
        if free and posixpath.basename(new) not in reserved:
            break
    return new


def _follow_in_prose(draft: Draft, renames: Renames) -> None:
    """People link to nodes from the index and the README too."""
    for path in layout.INDEX, "README.md":
        if content := draft.changes.read(path):
            text = renames.body(content.decode("utf-8", "surrogateescape"), path, path)
            draft.changes.write(path, text.encode("utf-8", "surrogateescape"))
