"""The downloads of one batch. Nothing is fetched that the bundle or the batch has."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from biookf.sources import files
from biookf.sources.citations import Citation
from biookf.sources.files import Found
from biookf.sources.holdings import Holdings, paper_keys
from biookf.sources.inputs import Reused
from biookf.sources.network import fetch, works
from biookf.sources.network.client import Client, FetchError
from biookf.sources.network.works import Work
from biookf.sources.scratch import Scratch
from raw_converters import Document

_Fetched = Sequence[Found | Reused | str]


class Downloads:
    def __init__(self, held: Holdings, allow_private: bool) -> None:
        self._held, self._client = held, Client(allow_private)
        self._done: dict[tuple[str, str], _Fetched] = {}
        self._works: dict[str, Work | None] = {}

    def close(self) -> None:
        self._client.close()

    def fetch(self, citation: Citation, scratch: Scratch, root: Path) -> _Fetched:
        label = fetch.without_login(citation.label)
        is_page = bool(citation.url) and not citation.ids and not citation.abstract
        url = fetch.without_login(citation.url) if is_page else ""
        try:
            if had := self._had(citation.ids, url):
                return had
            work = works.europe_pmc(self._client, citation.ids)
            if had := self._had(work.ids if work else {}, ""):
                return had
            if is_page:
                download = fetch.page(self._client, citation.url)
            else:
                download = fetch.paper(self._client, citation, work)
        except FetchError as error:
            return [f"{label}: {error}"]
        file = Found(download.name, scratch.keep(download.content), meta=download.meta)
        file.fetched_as, self._works[label] = label, download.work
        found = files.attach_images(files.expand(file, scratch, root))
        self._done |= dict.fromkeys(_keys(download.meta.get("ids", {}), url), found)
        return found

    def describe(self, found: Found, document: Document) -> dict[str, Any]:
        return fetch.describe(self._client, document, found.meta, self._works[found.fetched_as])

    def _had(self, ids: dict[str, str], url: str) -> _Fetched:
        paper = self._held.paper(ids)
        sources = [paper] if paper else self._held.by_url.get(url, [])
        # A run may have ended before it had all the members of a zip.
        if sources and "member" not in sources[0].meta:
            return [Reused(source.id) for source in sources]
        return next(filter(None, map(self._done.get, _keys(ids, url))), [])


def _keys(ids: dict[str, str], url: str) -> list[tuple[str, str]]:
    return [("url", url)] if url else paper_keys(ids)
