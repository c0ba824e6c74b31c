"""The steps from an open PDF to a document."""

from __future__ import annotations

import re
from collections import defaultdict

import pymupdf

from raw_converters import markup
from raw_converters.document import Block, ConversionError, Document
from raw_converters.pdf import metadata, ocr
from raw_converters.pdf.extract import read_page
from raw_converters.pdf.furniture import strip_furniture, strip_line_numbers
from raw_converters.pdf.headings import mark_headings
from raw_converters.pdf.hyphens import Vocabulary
from raw_converters.pdf.layout import Line, Page
from raw_converters.pdf.losses import losses, page_list
from raw_converters.pdf.order import run_on
from raw_converters.pdf.pages import arrange, upright_parts
from raw_converters.pdf.paragraphs import measure
from raw_converters.pdf.pictures import pair_distant_captions
from raw_converters.pdf.preview import picture
from raw_converters.pdf.symbols import UNKNOWN, repair
from raw_converters.pdf.tables import join_continued
from raw_converters.pdf.wording import Outline
from raw_converters.pdf.writer import Writer


def convert_pdf(pdf: pymupdf.Document) -> Document:
    document = Document("pdf")
    properties = pdf.metadata or {}
    pages = _read(pdf, document)
    margins = strip_furniture(pages)
    pages = [part for page in pages for part in upright_parts(page)]
    strip_line_numbers(pages)
    lines = [line for page in pages for line in page.lines]
    body = measure(pages)
    items = arrange(pages, body)
    title = metadata.mark_title(items, properties["title"], margins, body)
    document.authors = metadata.find_authors(items, title)
    items = mark_headings(items, body, Outline(entry[1] for entry in pdf.get_toc()))
    items = pair_distant_captions(join_continued(run_on(items, body)))
    writer = Writer(document, pdf, Vocabulary(lines))
    for item in items:
        writer.write(item)
    document.title = markup.plain(writer.text(title.lines)) if title else ""
    _identify(document, properties, pdf.get_xml_metadata(), margins)
    document.warnings += losses(document, lines, margins, items)
    if pdf.is_repaired:
        document.warnings.append("The PDF is damaged and was repaired. Parts may be missing.")
    if not document.blocks and not document.pages:
        raise ConversionError("every page of it is blank. Download or export it again.")
    return document


def _read(pdf: pymupdf.Document, document: Document) -> list[Page]:
    """The pages, through OCR where they have no text. Those that stay unread become pictures."""
    pages = [read_page(source) for source in pdf.pages()]
    repair(pages)
    scans = ocr.scans_among(pages)
    unread: dict[str, list[int]] = defaultdict(list)
    for scan in scans:
        source = pdf[scan.number - 1]
        try:
            pages[scan.number - 1] = ocr.best_reading(source, scan, len(scans) > len(pages) / 2)
        except ocr.Unreadable as cause:
            unread[str(cause)].append(scan.number)
            scan.images, scan.curves = [], []  # the picture of the page has them
            scan.remove(line for line in scan.lines if UNKNOWN in line.text)
            document.pages[f"pages/page-{scan.number:03}.jpg"] = picture(source, 150).tobytes("jpg")
    for reason, numbers in unread.items():
        document.needs_conversion = True
        document.warnings.append(
            f"No text on {page_list(numbers)}, and {reason}. Transcribe the pictures in pages/."
        )
    if numbers := [page.number for page in pages if page.ocr]:
        document.text_origin = "ocr"
        document.warnings.append(
            f"The text of {page_list(numbers)} comes from OCR. Check its numbers and symbols."
        )
    return pages


def _identify(
    document: Document, properties: dict[str, str], xmp: str, margins: list[Line]
) -> None:
    blocks = document.blocks
    front = "\n".join(b.markdown for b in blocks if b.locator == blocks[0].locator)
    front = re.split(r"(?im)^#+ references", front)[0]
    stated = re.findall(r"<(?:prism:doi|dc:identifier|pdfx:doi)>([^<]+)", xmp)
    stated += [properties["subject"], properties["title"]]
    document.year = metadata.find_year(front, margins, properties["creationDate"])
    doi = metadata.find_doi(front, margins, " ".join(stated))
    if doi := doi or metadata.cited_doi(document.title, [block.markdown for block in blocks]):
        document.ids["doi"] = doi
        if blocks and doi.casefold() not in front.casefold():
            # It stood only in a running head, and a reader of the text should still find it.
            at = next((i + 1 for i, b in enumerate(blocks) if b.markdown.startswith("# ")), 0)
            blocks.insert(at, Block(markup.defuse(f"DOI: {doi}"), blocks[0].locator))
