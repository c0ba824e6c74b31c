"""Bring sources in, read them and look at them."""

from typing import Annotated, Any

from pydantic import Field

from biookf.mcp_server.replies import Reply, lean, listed
from biookf.mcp_server.toolkit import FETCHES, READS, REPLACES, Where, Words, tool
from biookf.model.records import as_texts
from biookf.operations import convert as converting
from biookf.operations import figures, pictures, source_text
from biookf.operations import ingest as ingesting
from biookf.operations.agent_bundle import AgentBundle, outside_raw
from biookf.operations.bases import open_or_scaffold
from biookf.operations.convert import Request

Source = Annotated[
    str, Field(description="Its id under raw/, identifier, DOI or file name; else the only one.")
]

_TRANSCRIBE = (
    "A source with needs_llm_fallback has no text yet. Look at it with bokf_view_page or "
    "bokf_view_figure, write all its words into its source.md in place of the marker, and call "
    "bokf_log_sync. "
)


@tool(FETCHES, "ingesting a source")
def ingest(
    sources: str | list[str],
    bundle: Where = None,
    title: str | None = None,
    supplement_of: str | None = None,
) -> Reply:
    """Convert documents, give each its source node, and commit. A new folder becomes a bundle.

    A source is the path of a file (PDF, Office, HTML, table, image), folder or zip, a link,
    `doi:…`, `pmid:…`, or an id under raw/. `supplement_of` names the paper that the files go with.
    """
    request = Request(as_texts(sources), title=title, supplement_of=supplement_of)
    done = ingesting.ingest(_into(bundle, request), request)
    whole = done.as_json()
    result = {key: whole[key] for key in ("bundle", "errors", "commit")}
    result["sources"] = lean(whole["sources"])
    if done.conversion.sources:
        waiting = any(record.needs_llm_fallback for record in done.conversion.sources)
        result["next"] = _TRANSCRIBE * waiting + "Read with bokf_read_source, then bokf_add_claims."
    return Reply(result, failed=not done.conversion.sources)


@tool(FETCHES, "converting a source")
def convert(
    bundle: Where = None,
    path: str | None = None,
    text: str | None = None,
    title: str | None = None,
    url: str | None = None,
    urls: list[str] | None = None,
    combined: bool | None = None,
) -> Reply:
    """Only convert a file, folder, zip, text or links into raw/: no node, and no commit.

    bokf_ingest does it all. `combined` makes one source of a folder or zip.
    """
    links = [*(urls or ()), *as_texts(url)]
    request = Request(as_texts(path), text or None, title, urls=links, combined=bool(combined))
    done = converting.convert(_into(bundle, request), request)
    whole = done.as_json()
    if urls or not done.sources:
        return Reply(whole, failed=not done.sources)
    reply = listed(whole["sources"], errors=done.errors)
    reply.note = (
        f"{len(done.errors)} failed:\n" + "\n".join(done.errors[:20]) if done.errors else ""
    )
    return reply


@tool(READS, "reading the source {source}")
def read_source(
    source: Source = "", bundle: Where = None, page: int | str | None = None, section: Words = None
) -> Reply:
    """A source's text, which is what quotes are checked against: whole, or by page or section.

    `page` is a number, a range like "3-5", or a sheet's name. `section` is one or more headings, or
    words of them, such as ["abstract", "results"]. Comments like <!-- page 3 --> locate the text.
    """
    asked = None if page is None else str(page)
    reading = source_text.read_source(AgentBundle(bundle), source, asked, as_texts(section))
    data = lean(reading.as_json()) | {"text": reading.text}
    if asked or section:
        data.pop("sections", None)
    return Reply(data)


@tool(READS, "looking for a quote")
def find_quote(quote: str, source: str = "", bundle: Where = None) -> dict[str, Any]:
    """Where a quote stands by the gate's rules, or the nearest sentences, which can be quoted.

    Without `source`, the sources that match it best are tried.
    """
    return dict(lean(source_text.find_quote(AgentBundle(bundle), quote, source).as_json()))


@tool(READS, "looking at page {page} of {source}")
def view_page(page: int, source: Source = "", bundle: Where = None, highlight: str = "") -> Reply:
    """A page of a source's PDF as an image, with its figures; `highlight` marks a quote on it."""
    picture = pictures.page(AgentBundle(bundle), source, page, highlight)
    return Reply({"file": picture.file, "page": page}, image=(picture.data, picture.media_type))


@tool(READS, "looking at {figure}")
def view_figure(figure: str, source: Source = "", bundle: Where = None) -> Reply:
    """One of the `figures` that bokf_read_source lists, as an image.

    A claim read from it gives this result's `file` as its `figure`, in place of a quote.
    """
    picture = pictures.figure(AgentBundle(bundle), source, figure)
    return Reply({"file": picture.file}, image=(picture.data, picture.media_type))


@tool(REPLACES, "naming a figure: {caption}")
def name_figure(
    source: str, figure: str, caption: str, bundle: Where = None, description: str | None = None
) -> dict[str, Any]:
    """Name a figure's file after `caption`, a few words. A `description` is never quotable."""
    return figures.name_figure(AgentBundle(bundle), source, figure, caption, description).as_json()


def _into(bundle: str | None, request: Request) -> AgentBundle:
    request.check()
    return AgentBundle(open_or_scaffold(bundle and outside_raw(bundle)).root)
