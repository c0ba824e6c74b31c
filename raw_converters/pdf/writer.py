"""Paragraphs, tables and figures as blocks of Markdown."""

from __future__ import annotations

import re
from dataclasses import replace

import pymupdf

from raw_converters import markup
from raw_converters.document import Block, Document, locator_comment
from raw_converters.figures import Gallery
from raw_converters.pdf.hyphens import HYPHENS, Vocabulary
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
            text = self.text(item.lines).rstrip(":—" if item.role == "title" else ".:—")
            self._add(markup.heading(item.level, text), item.page)
        else:
            self._paragraph(item)

    def text(self, lines: list[Line]) -> str:
        """The lines as one, with words made whole again."""
        text = ""
        for line in lines:
            text = self._join(text, _marked(line)) if text else _marked(line)
        return _escaped(text)

    def _join(self, before: str, after: str) -> str:
        tail = before[-80:].rpartition(" ")[2]
        if len(tail) > 1 and tail[-1] in HYPHENS + "\xad":
            stem = tail[:-1].rstrip("\xad")
            if (
                re.match(r"(and|or|to) ", after)
                and tail[-1] != "\xad"
                and self._vocabulary.keeps_hyphen(stem, after)
            ):
                return f"{before} {after}"
            soft = tail[-1] == "\xad"
            keep = not soft and self._vocabulary.keeps_hyphen(stem, after)
            return (before if keep else before[:-1]) + after
        address = re.search(
            r"(://|www\.|\b10\.\d{4})\S*[./_=]$|https?:/*$|\b10\.$", tail
        ) and re.match(r"[a-z\d/]\S*[./\d]", after)
        sequence = re.search(r"[ACGTU]{5}$", tail) and re.match(r"[ACGTU]{4}", after)
        tight = sequence or len(tail) > 1 and tail[-1] in "–—/" and not tail.startswith("http")
        return (
            before + after
            if address
            or tight
            or tail.endswith("@")
            or (tail.endswith(".") and re.match(r"(gov|org|com|edu)\b", after))
            else f"{before} {after}"
        )

    def _add(self, markdown: str, page: int) -> None:
        if markdown:
            self._document.blocks.append(Block(markdown, f"page {page}"))

    def _paragraph(self, paragraph: Paragraph) -> None:
        text, turns = "", []
        for index, line in enumerate(paragraph.lines):
            if index and line.page != paragraph.lines[index - 1].page:
                turns.append((len(text), line.page))
            text = self._join(text, _marked(line)) if text else _marked(line)
        parts = []
        for offset, page in reversed(turns):
            # A word that the page break cuts in two stays whole, on the page where it began.
            if (space := text.find(" ", offset - 1)) > 0:
                parts += [_escaped(text[space:]), locator_comment(f"page {page}")]
                text = text[:space]
        if bullet := BULLET.match(text):
            first = markup.list_item(0, "-", _escaped(text[bullet.end() :]))
        else:
            first = markup.paragraph(_escaped(text))
        self._add(" ".join([first, *reversed(parts)]), paragraph.page)

    def _table(self, table: Table) -> None:
        if table.caption:
            self._paragraph(table.caption)
        page = table.page
        rows = []
        for row in table.rows:
            rows.append([self.text(cell) for cell in row])
        lines = markup.table(rows).split("\n")
        for index, row in enumerate(table.rows[1:], 2):
            if (now := next(cell for cell in row if cell)[0].page) != page and index < len(lines):
                page = now
                lines[index] = f"| {locator_comment(f'page {page}')}{lines[index][1:]}"
        self._add("\n".join(lines), table.page)
        for note in table.notes:
            self._paragraph(note)

    def _picture(self, figure: Picture) -> None:
        page = self._pdf[figure.page - 1]
        area = pymupdf.Rect(figure.box.turned(-figure.turn)) + pymupdf.Rect(-2, -2, 2, 2)
        image = picture(page, FIGURE_DPI, area * page.rotation_matrix & page.rect, figure.turn)
        caption = markup.plain(self.text(figure.caption.lines)) if figure.caption else ""
        data = image.tobytes("jpg", jpg_quality=85)
        count = len(self._document.figures)
        link = self._gallery.add(data, "figure.jpg", _shortened(caption))
        if len(self._document.figures) > count:
            self._document.figures[-1] = replace(
                self._document.figures[-1], origin=f"page {figure.page}"
            )
        self._add(link, figure.page)
        if figure.caption:
            self._paragraph(figure.caption)
        if figure.labels:
            self._add(f"> {markup.paragraph(self.text(figure.labels))}", figure.page)


def _marked(line: Line) -> str:
    runs = [(word.script, " " * word.spaced + word.text) for word in line.words]
    return markup.join_runs(runs).strip()


def _escaped(text: str) -> str:
    """Only asterisks that could pair up as emphasis are escaped, and the openings of links."""
    text = markup.defuse(markup.line(text)).replace("](", "]\\(")
    opening = re.search(r"\*+[^\s*]", text)
    if opening and re.search(r"[^\s*]\*", text[opening.end() - 1 :]):
        return text.replace("*", "\\*")
    return text


def _shortened(caption: str) -> str:
    """As many whole sentences of a long legend as make a description."""
    if len(caption) <= MAX_DESCRIPTION:
        return caption
    head = caption[:MAX_DESCRIPTION]
    end = head.rfind(". ")
    return head[: end + 1] if end > 30 else head.rpartition(" ")[0] + "…"
