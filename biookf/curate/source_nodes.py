"""Find the source that a name means, and give converted documents their nodes."""

import re
from pathlib import PurePath

from biookf.cache.graph import Graph
from biookf.curate.draft import Draft
from biookf.model import vocabulary as vocab
from biookf.model.errors import InvalidInput, NotFound
from biookf.model.names import name_key, xref_key
from biookf.model.raw import RawSource
from biookf.model.records import as_text, as_texts

# The type and subtype of a source's node, by the format of its original.
_KINDS = {
    "csv": ("Dataset", "table"),
    "spreadsheet": ("Dataset", "table"),
    "json": ("Dataset", "table"),
    "pptx": ("Publication", "slides"),
    "html": ("Publication", "web_page"),
    "image": ("Publication", "image"),
}


class Sources:
    """The bundle's sources by each name that a person may use for one."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.owners = graph, graph.source_owners()
        self._raw: dict[str, list[RawSource]] = {}
        for source in graph.raw.sources.values():
            file = as_text(source.meta.get("original_filename"))
            names = [source.id, source.folder, source.text_path, file, PurePath(file).stem]
            keys = {name.casefold() for name in (*names, as_text(source.meta.get("url")))}
            for key in keys | {name_key(source.title), *map(xref_key, source.xrefs)}:
                self._raw.setdefault(key, []).append(source)

    def find(self, name: str) -> str | RawSource:
        """A source node's identifier, or a converted document that has no node yet."""
        if not name:
            return self._only()
        head = self.graph.cited(name)
        if head and head.type in vocab.SOURCE_TYPES:
            return head.identifier
        xref = xref_key(f"DOI:{name}" if re.match(r"10\.\d+/", name) else name)
        heads = self.graph.with_xref(xref) or self.graph.named(name)
        found: list[str | RawSource] = [h.identifier for h in heads if h.type in vocab.SOURCE_TYPES]
        for key in (name.casefold(), PurePath(name).name.casefold(), xref, name_key(name)):
            found = found or self._owned(self._raw.get(key, []))
        if len(found) == 1:
            return found[0]
        if found:
            raise InvalidInput(f"`{name}` may mean {_either(found)}. Use the identifier.")
        raise NotFound(
            f"The bundle has no source `{name}`. Run `bokf ingest` on it first, or name a source "
            "by its identifier, DOI or file name."
        )

    def identifier(self, name: str) -> str:
        """Like `find`, for a source that must have its node."""
        found = self.find(name)
        if isinstance(found, RawSource):
            raise NotFound(f"{found.folder} has no node yet. `bokf ingest {found.id}` makes one.")
        return found

    def _only(self) -> str | RawSource:
        kinds = f"type IN ({', '.join('?' * len(vocab.SOURCE_TYPES))})"
        found = self._owned(list(self.graph.raw.sources.values()))
        found += [h.identifier for h in self.graph.heads(kinds, vocab.SOURCE_TYPES)]
        found = [source for n, source in enumerate(found[:50]) if source not in found[:n]]
        # A trial that the one paper reports on is a source node too, but has no text to quote.
        ingested = [s for s in found if isinstance(s, RawSource) or s in self.owners.values()]
        if len(ingested or found) == 1:
            return (ingested or found)[0]
        if not found:
            raise NotFound("The bundle has no source yet. Run `bokf ingest` on the paper first.")
        raise InvalidInput(
            f"No source is named, and it could be {_either(found)}. Give --source, or a "
            "primary_source column."
        )

    def _owned(self, sources: list[RawSource]) -> list[str | RawSource]:
        papers = [
            self.graph.raw.sources.get(as_text(s.meta.get("supplement_of")), s) for s in sources
        ]
        distinct = {self.owners.get(paper.id, paper.folder): paper for paper in papers}
        return [key if paper.id in self.owners else paper for key, paper in distinct.items()]


def plan_source_nodes(draft: Draft, sources: list[RawSource]) -> dict[str, str]:
    """See that each source has a node, and return their identifiers by the sources' ids.

    A supplement, or a second copy of a paper that has a node, joins that node.
    """
    known = draft.graph.source_owners()
    by_xref: dict[str, str] = {}
    for source in sorted(sources, key=lambda source: "supplement_of" in source.meta):
        paper = draft.graph.raw.sources.get(as_text(source.meta.get("supplement_of")))
        if paper and paper.id not in known:
            known[paper.id] = _plan_node(draft, paper, by_xref)
        if source.id not in known:
            known[source.id] = known[paper.id] if paper else _plan_node(draft, source, by_xref)
        if paper:
            draft.page(known[source.id]).extend("raw_source", [source.text_path])
    return {source.id: known[source.id] for source in sources}


def _plan_node(draft: Draft, source: RawSource, by_xref: dict[str, str]) -> str:
    keys = [xref_key(xref) for xref in source.xrefs]
    heads = [head for key in keys for head in draft.graph.with_xref(key)]
    same = [head.identifier for head in heads if head.type in vocab.SOURCE_TYPES]
    same += [by_xref[key] for key in keys if key in by_xref]
    name = same[0] if same else _create(draft, source)
    page = draft.page(name)
    present = set(map(xref_key, as_texts(page.data.get("xref"))))
    page.extend("xref", [xref for xref in source.xrefs if xref_key(xref) not in present])
    page.extend("raw_source", [source.text_path])
    by_xref |= dict.fromkeys(keys, name)
    return name


def _create(draft: Draft, source: RawSource) -> str:
    # A colon makes a name look like a CURIE, and a bar or brackets would end an inline edge.
    title = re.sub(r"</?su[bp]>", "", source.title).replace(": ", " — ")
    title = " ".join(re.sub(r"\||\[\[|\]\]", " ", title).split()).rstrip(".") or source.id
    name = title if title not in draft else f"{title} ({source.id.rpartition('-')[2]})"
    meta = source.meta
    default = ("Publication", "article" if source.ids else "document")
    kind, subtype = default if source.ids else _KINDS.get(as_text(meta.get("format")), default)
    page = draft.create(kind, name)
    page.set("subtype", as_text(meta.get("source_type")) or subtype)
    authors = as_texts(meta.get("authors"))
    who = f"{authors[0]} et al." if len(authors) > 2 else " and ".join(authors)
    page.set("description", ", ".join(filter(None, (who, as_text(meta.get("year"))))) or None)
    return name


def _either(found: list[str | RawSource]) -> str:
    names = [f"`{source if isinstance(source, str) else source.id}`" for source in found]
    return " or ".join(names[:3]) + (" or another" if len(names) > 3 else "")
