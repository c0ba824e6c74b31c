"""Articles in JATS, the XML of PubMed Central and Europe PMC."""

from collections.abc import Iterator
from pathlib import PurePath

from lxml import etree

from raw_converters import flow, markup
from raw_converters.combine import gather
from raw_converters.document import Block, Document
from raw_converters.elements import Element, parse, text
from raw_converters.jats_html import translate

_ID_KINDS = {"doi": "doi", "pmid": "pmid", "pmcid": "pmcid", "pmc": "pmcid"}


def convert(data: bytes, name: str) -> Document:
    root = parse(data)
    articles = [root] if root.tag == "article" else root.findall("article")
    return gather("jats", [_article(article) for article in articles], PurePath(name).stem)


def _article(article: Element) -> Document:
    meta = article.find("front/article-meta")
    meta = etree.Element("article-meta") if meta is None else meta
    etree.strip_elements(article, "object-id", "institution-id", "alt-text", with_tail=False)
    for element in meta.iterfind("title-group/*"):
        etree.strip_elements(element, "xref", with_tail=False)
    years = [year.text or "" for year in meta.iterfind("pub-date/year")]
    document = Document(
        "jats",
        authors=list(_authors(meta)),
        year=min((int(year) for year in years if year.strip().isdecimal()), default=None),
        ids=dict(_ids(meta)),
    )
    translate(article)
    title, subtitle = (
        flow.line(meta.find(f"title-group/{p}")) for p in ("article-title", "subtitle")
    )
    document.title = markup.plain(title)
    journal = flow.line(article.find("front/journal-meta//journal-title"))
    parts = [markup.heading(1, title), markup.paragraph(subtitle), *byline(document, journal)]
    document.blocks = [Block(part) for part in [*parts, *_contents(article, meta)]]
    if article.find("body") is None:
        document.warnings.append("The XML has no body: only its abstract can be quoted.")
    return document


def byline(document: Document, journal: str) -> list[str]:
    """The authors, then where and when it was published."""
    ids = [f"{kind}:{value}" for kind, value in document.ids.items()]
    source = filter(None, [journal, str(document.year or ""), *ids])
    return [markup.paragraph(", ".join(document.authors)), markup.paragraph(", ".join(source))]


def _ids(meta: Element) -> Iterator[tuple[str, str]]:
    for element in meta.iterfind("article-id"):
        kind, value = _ID_KINDS.get(element.get("pub-id-type", "")), text(element).strip()
        if kind and value and element.get("specific-use") != "version":
            yield kind, "PMC" + value.removeprefix("PMC") if kind == "pmcid" else value


def _authors(meta: Element) -> Iterator[str]:
    for contributor in meta.iterfind("contrib-group/contrib"):
        if contributor.get("contrib-type", "author") != "author":
            continue
        if (group := contributor.find("collab")) is not None:
            etree.strip_elements(group, "contrib-group", "xref", with_tail=False)
            name = flow.line(group)
        else:
            parts = [flow.line(contributor.find(f".//{p}")) for p in ("given-names", "surname")]
            name = " ".join(filter(None, parts)) or flow.line(contributor.find("string-name"))
        if name:
            yield markup.plain(name)


def _contents(article: Element, meta: Element) -> Iterator[str]:
    def render(parent: Element, path: str) -> list[str]:
        return [piece.markdown for part in parent.xpath(path) for piece in flow.pieces(part)]

    yield from render(meta, "aff | contrib-group//aff | author-notes/* | abstract | trans-abstract")
    if keywords := [flow.line(keyword) for keyword in meta.iterfind("kwd-group/kwd")]:
        yield markup.paragraph(f"Keywords: {'; '.join(keywords)}")
    # Floats kept apart in the XML belong with the body, not after the references.
    for path in ("body", "floats-group | floats-wrap", "back"):
        yield from render(article, path)
    yield from render(meta, ".//funding-statement | permissions/copyright-statement")
    for reply in article.xpath(".//sub-article | .//response"):
        yield markup.heading(2, flow.line(reply.find(".//article-title")) or "Related article")
        yield from render(reply, ".//abstract[not(ancestor::body)] | body | floats-group | back")
