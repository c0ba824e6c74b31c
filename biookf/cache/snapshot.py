"""A steady view of the tables that takes no lock on the bundle."""

from collections.abc import Iterator
from contextlib import contextmanager

from biookf.cache.graph import Graph


@contextmanager
def snapshot(graph: Graph) -> Iterator[str]:
    """Keep other processes from changing the tables during one answer. Yields their state."""
    graph.sql.execute("BEGIN")
    try:
        # Ids only grow, so the highest and their number tell the set of files.
        query = "SELECT (SELECT max(id) FROM files), (SELECT count(*) FROM files)"
        state = str(graph.sql.execute(query).fetchone())
        if graph.derived.get("state") != state:  # another process may have refreshed the tables
            graph.derived = {"state": state}
        yield state
    finally:
        graph.sql.rollback()
