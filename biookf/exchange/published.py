"""Which sources may be quoted to outsiders. One that does not show that it is public is not."""

import re

from biookf.cache.graph import Graph
from biookf.model.raw import RawSource
from biookf.model.records import Node, as_text

_PUBLIC_IDS = ("doi:", "pmid:", "pmc:", "pmcid:", "arxiv:", "isbn:", "clinicaltrials:", "infores:")
_PUBLIC_TIERS = ("peer_reviewed", "preprint", "archive", "gray_lit")
_PRIVATE = re.compile(r"personal|unpublished|private|confidential|embargo|internal(?!.medicine)")


def is_published(graph: Graph, source: Node) -> bool:
    """A mark of privacy outweighs an id, since a draft may carry the DOI of a paper it cites."""
    files = _files(graph, source)
    xrefs = [*source.xref, *(xref for file in files for xref in file.xrefs)]
    return not is_marked_private(graph, source) and (
        "published" in source.tags
        or any(xref.lower().startswith(_PUBLIC_IDS) for xref in xrefs)
        or any(file.section("credibility").get("tier") in _PUBLIC_TIERS for file in files)
    )


def is_marked_private(graph: Graph, source: Node) -> bool:
    marks = [source.subtype, *source.tags, source.extra.get("source_type")]
    marks += [key for key, value in source.extra.items() if value is True]
    marks += [file.meta.get("source_type") for file in _files(graph, source)]
    return any(_PRIVATE.search(as_text(mark).lower()) for mark in marks)


def _files(graph: Graph, source: Node) -> list[RawSource]:
    """With its supplements, from which a claim may quote too."""
    paths = [*source.raw_source, *graph.raw.texts(source.raw_source)]
    return list(filter(None, map(graph.raw.source_of, paths)))
