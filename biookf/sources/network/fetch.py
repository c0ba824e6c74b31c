"""Download a page or a paper, and say where it came from."""

import mimetypes
import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from biookf.model.names import name_key
from biookf.sources import notices
from biookf.sources.citations import Citation, first_doi, parse
from biookf.sources.network import abstracts, credibility, settings, works
from biookf.sources.network.client import Absent, Client, FetchError, Reply
from biookf.sources.network.works import Work
from raw_converters import Document
from raw_converters.detection import is_document
from raw_converters.names import slug

_NCBI_INTERVAL = 0.34
_OPENING = 3000  # characters in which a document states its own title


@dataclass
class Download:
    name: str
    content: bytes
    #: Keys for `meta.yaml`.
    meta: dict[str, Any] = field(default_factory=dict)
    work: Work | None = None


def page(client: Client, url: str) -> Download:
    reply = client.get(url)
    meta = {"url": without_login(url), "final_url": without_login(reply.url)}
    return Download(_file_name(reply), reply.content, meta)


def without_login(url: str) -> str:
    """`meta.yaml` is committed, and a password must not be."""
    return re.sub(r"(?<=://)[^/?#]*@", "", url, count=1)


def paper(client: Client, citation: Citation, work: Work | None) -> Download:
    """Its full text if Europe PMC may pass that on, else an abstract from whoever has one.

    `work` is Europe PMC's record. A service that is down is an error, not a reason to settle for
    less, because a later run would find the paper done.
    """
    ids = citation.ids | (work.ids if work else {})
    name = f"{slug(_stem(ids) or citation.title)}.xml"

    def download(content: bytes, kind: str, origin: str, record: Work | None) -> Download:
        return Download(name, content, {"ids": ids, "content": kind, "origin": origin}, record)

    if work and work.open_access and "pmcid" in ids:
        with suppress(Absent):
            xml = client.ask("EUROPEPMC", f"{ids['pmcid']}/fullTextXML").content
            if b"<front" not in xml:
                raise FetchError("Europe PMC sent no article. Try again later.")
            kind = "full_text" if re.search(rb"<body[\s>]", xml) else "abstract"
            return download(xml, kind, "Europe PMC", work)
    if work is None and "pmid" in ids and b"<AbstractText" in (xml := _pubmed(client, ids["pmid"])):
        return download(xml, "abstract", "PubMed", Work("PubMed", ids, kind="journal-article"))
    record = work
    if not (record and record.abstract) and "doi" in ids:
        record = works.crossref(client, ids["doi"]) or work
    known = record is not None
    if not (record and record.abstract):
        record = _exported(citation, ids)
    if not record.abstract:
        raise FetchError(_nothing_open(known, ids))
    return download(abstracts.as_jats(record), "abstract", record.registry, work or record)


def _stem(ids: dict[str, str]) -> str:
    return ids.get("pmcid") or (f"pmid {ids['pmid']}" if "pmid" in ids else ids.get("doi", ""))


def describe(
    client: Client, document: Document, meta: dict[str, Any], work: Work | None
) -> dict[str, Any]:
    """The keys of `meta.yaml` that tell a download's ids and credibility."""
    url, text, warnings = meta.get("final_url", ""), document.markdown, list(document.warnings)
    ids = _ids_in_address(url) | meta.get("ids", {}) | document.ids
    if document.format == "pubmed":
        warnings.append("PubMed has only its abstract, so only that can be quoted.")
    own = ids.get("doi") or _doi_in_address(f"{meta.get('url', '')} {url}")
    # A paper that was fetched by its id is never the first one that it cites.
    doi = own or (None if work else first_doi(text))
    registered = None
    if doi and not (work and work.registry == "Crossref"):
        registered = _registered(client, doi, work is None, warnings)
    if registered and work:
        registered.notices += work.notices
    work = registered or work
    if doi and (own or (work and work.title and name_key(work.title) in name_key(text[:_OPENING]))):
        ids["doi"] = doi
    elif doi and work:
        warnings.append(f"It is rated by {doi}, which it may only cite.")
    if work and (status := notices.status(work.notices)) in ("retracted", "concern"):
        mark = "has been retracted" if status == "retracted" else "has an expression of concern"
        warnings.append(f"{doi or 'The paper'} {mark}.")
    return credibility.classify(url, text, work) | {"ids": ids, "warnings": warnings}


def _registered(client: Client, doi: str, insist: bool, warnings: list[str]) -> Work | None:
    for registry in (works.crossref, works.openalex) if insist else (works.crossref,):
        try:
            if work := registry(client, doi):
                return work
        except FetchError as error:
            warnings.append(f"{doi} could not be looked up: {error}")
    return None


def _ids_in_address(url: str) -> dict[str, str]:
    if found := re.match(r"https?://(?:\w+\.)?arxiv\.org/\w+/(\d{4}\.\d{4,5})", url):
        return {"arxiv": found[1]}
    named = parse(url)
    return named.ids if named else {}


def _doi_in_address(urls: str) -> str | None:
    """Without what publishers put after it: a version, a view or an extension."""
    doi = first_doi(unquote(urls))
    ending = r"(?i)((?<=\d)v\d+)?([./](full|abstract|pdf|epdf|html|xml|meta|full-text))*/?$"
    return doi and re.sub(ending, "", doi, count=1)


def _pubmed(client: Client, pmid: str) -> bytes:
    """For a record that is too new for Europe PMC."""
    who = {"email": settings.setting("EMAIL"), "api_key": settings.setting("NCBI_API_KEY")}
    query = {"db": "pubmed", "id": pmid, "retmode": "xml", "tool": "biookf", **who}
    try:
        return client.ask("PUBMED", "efetch.fcgi", _NCBI_INTERVAL, **query).content
    except Absent:
        return b""


def _exported(citation: Citation, ids: dict[str, str]) -> Work:
    work = Work("the export", ids, citation.title, venue=citation.journal, year=citation.year)
    work.authors, work.abstract = citation.authors, citation.abstract
    return work


def _nothing_open(known: bool, ids: dict[str, str]) -> str:
    if known:
        return "it has no open full text and no abstract. Get the paper, and convert the file."
    if ids:
        return "no such paper was found. Check the id, or convert the paper's file."
    return "it has no DOI, PMID, link or abstract. Add one, or convert the paper's file."


def _file_name(reply: Reply) -> str:
    headers = Message()
    for key in ("content-type", "content-disposition"):
        headers[key] = reply.headers.get(key, "")
    address = urlsplit(reply.url)
    stated = (headers.get_filename() or unquote(address.path)).replace("\\", "/")
    name = PurePosixPath(stated).name or address.hostname or "download"
    kind = headers.get_content_type()
    # Servers call a table or Markdown plain text, and a page may have any name at all.
    if is_document(name) and kind != "text/html":
        return name
    suffix = "" if kind == "application/octet-stream" else mimetypes.guess_extension(kind) or ""
    return name if name.lower().endswith((suffix, ".zip", ".htm")) else name + suffix
