"""Bring `index.md` up to date."""

from pathlib import Path

from biookf.cache.graph import Graph
from biookf.model import catalog
from biookf.store import layout
from biookf.store.changes import Changes


def plan_index(graph: Graph, changes: Changes) -> None:
    nodes = graph.sql.execute("SELECT identifier, type, subtype, summary FROM nodes ORDER BY path")
    used = graph.sql.execute("SELECT DISTINCT subtype FROM edges WHERE subtype IS NOT NULL")
    index = changes.read(layout.INDEX) or catalog.opening(graph.root.name)
    changes.write(layout.INDEX, catalog.updated(index, nodes, [subtype for (subtype,) in used]))


def bundle_name(root: Path) -> str:
    """The title of a bundle's index, else the name of its folder."""
    index = root / layout.INDEX
    if not index.is_file():
        return root.name
    with index.open("rb") as file:
        return catalog.name_of(file.read(4000)) or root.name
