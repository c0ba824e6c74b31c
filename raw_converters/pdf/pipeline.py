"""The steps from an open PDF to a document."""

from __future__ import annotations

import re
from collections import Counter, defaultdict

import pymupdf

from raw_converters import markup
from raw_converters.document import Block, Document
from raw_converters.pdf import metadata, ocr
from raw_converters.pdf.extract import read_page
from raw_converters.pdf.furniture import strip_furniture, strip_line_numbers
from raw_converters.pdf.headings import mark_headings
from raw_converters.pdf.hyphens import Vocabulary
from raw_converters.pdf.layout import Item, Line, Page, Paragraph
from raw_converters.pdf.order import run_on
from raw_converters.pdf.pages import arrange, upright_parts
from raw_converters.pdf.paragraphs import measure
from raw_converters.pdf.pictures import pair_distant_captions
from raw_converters.pdf.preview import picture
from raw_converters.pdf.symbols import UNKNOWN, repair
from raw_converters.pdf.tables import join_continued
from raw_converters.pdf.writer import Writer

MIN_COVERAGE = 0.9
MIN_OCR_WORDS = 100  # among pages with text, a picture with fewer words is a figure


def convert_pdf(pdf: pymupdf.Document) -> Document:
    document = Document("pdf")
    pages = _read(pdf, document)
    margins = strip_furniture(pages)
    pages = [part for page in pages for part in upright_parts(page)]
    strip_line_numbers(pages)
    lines = [line for page in pages for line in page.lines]
    body = measure(pages)
    items = arrange(pages, body)
    title = metadata.mark_title(items, pdf.metadata["title"], body)
    document.authors = metadata.find_authors(items, title)
    items = mark_headings(items, body, (entry[1] for entry in pdf.get_toc()))
    items = pair_distant_captions(join_continued(run_on(items, body)))
    writer = Writer(document, pdf, Vocabulary(lines))
    for item in items:
        writer.write(item)
    document.title = markup.plain(writer.text(title.lines)) if title else ""
    _identify(document, pdf, margins)
    _check(document, pdf, lines)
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
            page = ocr.recognise(source, scan)
            words = sum(len(re.findall(r"[^\W\d]{3,}", line.text)) for line in page.lines)
            if words >= MIN_OCR_WORDS or (words and len(scans) > len(pages) / 2):
                pages[scan.number - 1] = page
            elif len(scans) > len(pages) / 2:
                raise ocr.Unreadable("Tesseract found no words")
        except ocr.Unreadable as cause:
            unread[str(cause)].append(scan.number)
            pages[scan.number - 1] = Page(scan.number, scan.box)
            document.pages[f"pages/page-{scan.number:03}.jpg"] = picture(source, 150).tobytes("jpg")
    for reason, numbers in unread.items():
        document.needs_conversion = True
        document.warnings.append(
            f"No text on {_pages(numbers)}, and {reason}. Transcribe the pictures in pages/."
        )
    if numbers := [page.number for page in pages if page.ocr]:
        document.text_origin = "ocr"
        document.warnings.append(
            f"The text of {_pages(numbers)} comes from OCR. Check its numbers and symbols."
        )
    return pages


def _identify(document: Document, pdf: pymupdf.Document, margins: list[Line]) -> None:
    blocks = document.blocks
    front = "\n".join(b.markdown for b in blocks if b.locator == blocks[0].locator)
    front = re.split(r"(?im)^#+ references", front)[0]
    stated = re.findall(r"<(?:prism:doi|dc:identifier|pdfx:doi)>([^<]+)", pdf.get_xml_metadata())
    properties = " ".join([*stated, pdf.metadata["subject"], pdf.metadata["title"]])
    document.year = metadata.find_year(front, margins, pdf.metadata["creationDate"])
    doi = metadata.find_doi(front, margins, properties)
    if doi := doi or metadata.cited_doi(document.title, [block.markdown for block in blocks]):
        document.ids["doi"] = doi
        if blocks and doi.casefold() not in front.casefold():
            # It stood only in a running head, and a reader of the text should still find it.
            at = next((i + 1 for i, b in enumerate(blocks) if b.markdown.startswith("# ")), 0)
            blocks.insert(at, Block(markup.defuse(f"DOI: {doi}"), blocks[0].locator))


def _check(document: Document, pdf: pymupdf.Document, lines: list[Line]) -> None:
    """Warn of whatever the text lacks."""
    if pdf.is_repaired:
        document.warnings.append("The PDF is damaged and was repaired. Parts may be missing.")
    if not document.blocks and not document.pages:
        document.needs_conversion = True
        document.warnings.append("Every page is blank. Export the PDF again.")
    if unknown := [line.page for line in lines for _ in range(line.text.count(UNKNOWN))]:
        document.warnings.append(
            f"The fonts do not say what {len(unknown)} of the signs on {_pages(unknown)} are. "
            f"Each is written as {UNKNOWN}; look it up in the original."
        )
    wanted = Counter(filter(str.isalnum, "".join(line.text for line in lines)))
    kept = (wanted & Counter(document.markdown)).total() / max(wanted.total(), 1)
    if wanted and kept < MIN_COVERAGE:
        document.warnings.append(
            f"The conversion has only {kept:.0%} of the PDF's text. Compare it with the original."
        )


def _pages(numbers: list[int]) -> str:
    """`page 3`, or `pages 1-4, 7`."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    listed = ", ".join("-".join(map(str, run)) for run in runs)
    return f"page {listed}" if listed.isdecimal() else f"pages {listed}"
