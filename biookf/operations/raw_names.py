"""The folder under `raw/` that a user's word means."""

from biookf.cache.graph import Graph
from biookf.curate.source_nodes import Sources
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.raw import RawSource


def raw_source(graph: Graph, name: str) -> RawSource:
    """By its id, path or file name, or else the main text of the source that `name` means."""
    if source := graph.raw.sources.get(name) or graph.raw.source_of(name):
        return source
    everything = graph.raw.sources.values()
    found = [source for source in everything if source.meta.get("original_filename") == name]
    if not found:
        sources = Sources(graph)
        meant = sources.find(name)
        if isinstance(meant, RawSource):
            return meant
        owned = [source for source in everything if sources.owners.get(source.id) == meant]
        found = [source for source in owned if "supplement_of" not in source.meta]
        if not found:
            raise NotFound(f"`{meant}` has nothing under raw/. Run `bokf ingest` on its document.")
    if len(found) > 1:
        raise InvalidInput(f"`{name}` may mean {' or '.join(s.id for s in found)}. Give the id.")
    return found[0]
