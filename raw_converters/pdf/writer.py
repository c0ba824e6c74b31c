"""Paragraphs, tables and figures as blocks of Markdown."""

from __future__ import annotations

import re
from dataclasses import replace

import pymupdf

from raw_converters import markup
from raw_converters.document import Block, Document, locator_comment
from raw_converters.figures import Gallery
from raw_converters.pdf.hyphens import Vocabulary
from raw_converters.pdf.layout import Item, Line, Paragraph, Picture, Table
from raw_converters.pdf.paragraphs import BULLET
from raw_converters.pdf.preview import picture

FIGURE_DPI = 150
MAX_DESCRIPTION = 300


class Writer:
    """Adds items to a document."""

    def __init__(self, document: Document, pdf: pymupdf.Document, vocabulary: Vocabulary) -> None:
        self._document, self._pdf, self._vocabulary = document, pdf, vocabulary
        self._gallery = Gallery(document.figures)

    def write(self, item: Item) -> None:
        if isinstance(item, Table):
            self._table(item)
        elif isinstance(item, Picture):
            self._picture(item)
        elif item.role in ("heading", "title"):
            text = self.text(item.lines).rstrip(".:—" if item.role == "heading" else "")
            self._add(markup.heading(item.level, text), item.page)
        else:
            self._paragraph(item)

    def text(self, lines: list[Line]) -> str:
        """The lines as one, with words made whole again."""
        return _escaped("".join(self._pieces(lines)))

    def _pieces(self, lines: list[Line]) -> list[str]:
        """The text of each line, ending in whatever joins it to the next."""
        runs = ([(w.script, " " * w.spaced + w.text) for w in line.words] for line in lines)
        texts = [markup.join_runs(run).strip() for run in runs]
        return [*map(self._vocabulary.join, texts, texts[1:]), *texts[-1:]]

    def _add(self, markdown: str, page: int) -> None:
        if markdown:
            self._document.blocks.append(Block(markdown, f"page {page}"))

    def _paragraph(self, paragraph: Paragraph) -> None:
        pages: dict[int, list[str]] = {paragraph.page: []}
        last = pages[paragraph.page]
        for line, piece in zip(paragraph.lines, self._pieces(paragraph.lines), strict=True):
            if line.page not in pages and not last[-1].endswith(" "):
                # A word that the page break cuts in two stays whole, on the page where it began.
                end, space, piece = piece.partition(" ")
                last.append(end + space)
            if piece:
                last = pages.setdefault(line.page, [])
                last.append(piece)
        first, *later = (_escaped("".join(pieces)) for pieces in pages.values())
        bullet = BULLET.match(first)
        parts = [markup.list_item(0, "-", first[bullet.end() :]) if bullet else _inert(first)]
        for page, text in zip(list(pages)[1:], later, strict=True):
            parts += [locator_comment(f"page {page}"), text]
        self._add(" ".join(parts), paragraph.page)

    def _table(self, table: Table) -> None:
        if table.caption:
            self._paragraph(table.caption)
        page, rows = table.page, []
        for row in table.rows:
            rows.append([self.text(cell) for cell in row])
            if (now := next(cell for cell in row if cell)[0].page) != page:
                page = now
                rows[-1][0] = f"{locator_comment(f'page {page}')} {rows[-1][0]}"
        self._add(markup.table(rows), table.page)
        for note in table.notes:
            self._paragraph(note)

    def _picture(self, figure: Picture) -> None:
        page = self._pdf[figure.page - 1]
        area = pymupdf.Rect(figure.box.turned(-figure.turn)) + pymupdf.Rect(-2, -2, 2, 2)
        image = picture(page, FIGURE_DPI, (area * page.rotation_matrix) & page.rect, figure.turn)
        caption = markup.plain(self.text(figure.caption.lines)) if figure.caption else ""
        figures = self._document.figures
        known = len(figures)
        link = self._gallery.add(image.tobytes("jpg", 85), "figure.jpg", _shortened(caption))
        figures[known:] = [replace(new, origin=f"page {figure.page}") for new in figures[known:]]
        self._add(markup.defuse(link), figure.page)
        if figure.caption:
            self._paragraph(figure.caption)
        if figure.labels:
            self._add(f"> {_inert(self.text(figure.labels))}", figure.page)


def _escaped(text: str) -> str:
    """Escape comments, links, and the marks that could pair up as emphasis or code."""
    text = markup.defuse(markup.line(text)).replace("](", "]\\(")
    opening = re.search(r"\*[^\s*]", text)
    if opening and re.search(r"[^\s*]\*", text[opening.end() - 1 :]):
        text = text.replace("*", "\\*")
    return text.replace("`", "\\`") if text.count("`") > 1 else text


def _inert(text: str) -> str:
    """A paragraph that cannot pass for a heading, a rule or the definition of a link."""
    return re.sub(r"^(?=\[[^\]]*\]:|[-_* ]{3,}$)", r"\\", markup.paragraph(text))


def _shortened(caption: str) -> str:
    """As many whole sentences of a long legend as make a description."""
    if len(caption) <= MAX_DESCRIPTION:
        return caption
    head = caption[:MAX_DESCRIPTION]
    end = head.rfind(". ")
    return head[: end + 1] if end > 30 else head.rpartition(" ")[0] + "…"
