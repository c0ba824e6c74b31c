"""How much the sources of some claims count: once each, and not at all if retracted."""

import json
from collections.abc import Iterable

from biookf.cache.graph import Graph
from biookf.model import vocabulary as vocab
from biookf.query.names import LISTED, listed
from biookf.sources.standing import is_retracted, raw_is_retracted

_ONE_WORK = ("doi:", "pmid:", "pmc:", "arxiv:", "clinicaltrials:")


def retracted(graph: Graph, sources: Iterable[str]) -> set[str]:
    """Those of the sources that are retracted. Only the likely ones are unpacked."""
    query = f"""SELECT identifier, raw_source, instr(doc, 'retracted') FROM nodes
        CROSS JOIN docs USING (file) WHERE identifier IN {LISTED}"""
    likely = set()
    for name, files, says_so in graph.sql.execute(query, [listed(set(sources))]).fetchall():
        texts = filter(None, (graph.raw.source_of(path) for path in json.loads(files or "[]")))
        if says_so or any(map(raw_is_retracted, texts)):
            likely.add(name)
    return {name for name in likely if is_retracted(graph, name)}


class Standing:
    def __init__(self, graph: Graph, sources: Iterable[str]) -> None:
        names = set(sources) - {"", vocab.NOT_PROVIDED}
        work = _works(graph, names)
        withdrawn = {work[name] for name in retracted(graph, names)}
        self._work = {name: its for name, its in work.items() if its not in withdrawn}

    def count(self, sources: Iterable[str]) -> int:
        """How many independent sources that still stand are among these."""
        return len({self._work[name] for name in sources if name in self._work})


def _works(graph: Graph, names: set[str]) -> dict[str, str]:
    """For each source, one name for all that share a DOI or the like, or a text under `raw/`."""
    query = f"""SELECT identifier, key, kind, raw_source FROM nodes CROSS JOIN names USING (file)
        WHERE identifier IN {LISTED} AND kind != 'synonym'"""
    marks = [(n, head.identifier) for n in names if ":" in n and (head := graph.cited(n))]
    for name, key, kind, files in graph.sql.execute(query, [listed(names)]).fetchall():
        if kind == "xref" and key.startswith(_ONE_WORK):
            marks.append((name, key))
        elif kind == "identifier" and files:
            marks += [(name, path) for path in graph.raw.texts(json.loads(files))]
    joined: dict[str, str] = {}

    def root(name: str) -> str:
        while name in joined:
            name = joined[name]
        return name

    for name, mark in marks:
        if (ours := root(name)) != (theirs := root(mark)):
            joined[ours] = theirs
    return {name: root(name) for name in names}
