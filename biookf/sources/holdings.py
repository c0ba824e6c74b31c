"""Whether a bundle already has a file, a page or a paper."""

from collections.abc import Iterable

from biookf.model.raw import RawSource
from biookf.model.records import as_text

# An ISBN is shared by all the chapters of a book.
_PAPER_IDS = ("doi", "pmid", "pmcid", "arxiv")


class Holdings:
    def __init__(self, sources: Iterable[RawSource]) -> None:
        self.by_id: dict[str, RawSource] = {}
        self.by_hash: dict[str, RawSource] = {}
        self.by_url: dict[str, list[RawSource]] = {}
        self._papers: dict[tuple[str, str], RawSource] = {}
        for source in sources:
            self.add(source)

    def add(self, source: RawSource) -> None:
        meta = source.meta
        self.by_id[source.id] = source
        self.by_hash.setdefault(as_text(meta.get("sha256")), source)
        for url in {as_text(meta.get("url")), as_text(meta.get("final_url"))} - {""}:
            self.by_url.setdefault(url, []).append(source)
        if "supplement_of" not in meta:  # a supplement often bears its paper's DOI
            for key in paper_keys(source.ids):
                self._papers.setdefault(key, source)

    def paper(self, ids: dict[str, str]) -> RawSource | None:
        """A source that has one of these ids."""
        return next(filter(None, map(self._papers.get, paper_keys(ids))), None)


def paper_keys(ids: dict[str, str]) -> list[tuple[str, str]]:
    return [(kind, ids[kind].lower()) for kind in _PAPER_IDS if ids.get(kind)]
