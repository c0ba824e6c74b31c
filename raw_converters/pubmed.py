"""PubMed's XML records: citation, abstract and indexing terms."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from raw_converters import flow, markup
from raw_converters.combine import gather
from raw_converters.document import Block, Document
from raw_converters.elements import Element, parse
from raw_converters.jats import byline

_ID_KINDS = {"doi": "doi", "pmc": "pmcid"}
_TERMS = {
    "Keywords": "*/KeywordList/Keyword",
    "MeSH terms": "*/MeshHeadingList/MeshHeading/DescriptorName",
    "Publication types": ".//PublicationType",
}


def convert(data: bytes, name: str) -> Document:
    records = parse(data).iter("PubmedArticle", "PubmedBookArticle")
    return gather("pubmed", [_record(record) for record in records], PurePath(name).stem)


def _record(record: Element) -> Document:
    title = flow.line(record.find(".//ArticleTitle")) or flow.line(record.find(".//BookTitle"))
    year = re.search(r"\d{4}", flow.line(record.find(".//PubDate")))
    document = Document(
        "pubmed",
        title=markup.plain(title).removesuffix("."),
        authors=list(map(_author, record.xpath(".//AuthorList[not(@Type='editors')]/Author"))),
        year=int(year[0]) if year else None,
        ids={kind: value for kind, value in _ids(record) if value},
    )
    journal = flow.line(record.find(".//Journal/Title"))
    parts = [markup.heading(1, title), *byline(document, journal), *_contents(record)]
    document.blocks = [Block(part) for part in parts]
    if record.find(".//AbstractText") is None:
        document.warnings.append(f"The record {document.ids.get('pmid')} has no abstract.")
    return document


def _author(author: Element) -> str:
    parts = (flow.line(author.find(part)) for part in ("ForeName", "LastName", "CollectiveName"))
    return markup.plain(" ".join(parts))


def _ids(record: Element) -> Iterator[tuple[str, str]]:
    yield "pmid", flow.line(record.find("*/PMID"))
    yield "doi", flow.line(record.find(".//ELocationID[@EIdType='doi']"))
    # The lists further down are those of the papers that it cites.
    for element in record.iterfind("*/ArticleIdList/ArticleId"):
        if kind := _ID_KINDS.get(element.get("IdType", "")):
            yield kind, flow.line(element)


def _contents(record: Element) -> Iterator[str]:
    for abstract in record.iter("Abstract", "OtherAbstract"):
        yield markup.heading(2, "Abstract")
        for section in abstract.iterfind("AbstractText"):
            yield markup.heading(3, section.get("Label", "").replace("UNLABELLED", ""))
            yield markup.paragraph(flow.line(section))
    for label, path in _TERMS.items():
        if terms := [flow.line(term) for term in record.iterfind(path)]:
            yield markup.paragraph(f"{label}: {'; '.join(terms)}")
