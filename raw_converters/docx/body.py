"""The paragraphs and tables of one part of a Word file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from raw_converters import drawings, equations, limits, markup
from raw_converters.document import Document
from raw_converters.docx.numbering import Numbering
from raw_converters.docx.styles import Properties, Styles, is_on
from raw_converters.elements import Element, attribute, find, find_all, tag, text, value
from raw_converters.figures import Gallery
from raw_converters.symbol_fonts import symbols

_REMOVED = ("del", "moveFrom", "sdtPr", "pPr", "rPr", "Fallback", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_CAPTION = re.compile(r"(?i)(supplement\w* |extended data )?fig(ure|\.)? ?S?\d")
_PAGE_FIELD = re.compile(r"\s*(NUM|SECTION)?PAGES?\b")
_LONGEST_BOLD_HEADING = 200


@dataclass
class Shared:
    """What the parts of one file have in common."""

    document: Document
    styles: Styles
    numbering: Numbering
    gallery: Gallery
    notes: dict[tuple[str, str], int] = field(default_factory=dict)  # (kind, id): number
    commented: dict[str, list[str]] = field(default_factory=dict)  # comment id: its passage

    def warn(self, warning: str) -> None:
        if warning not in self.document.warnings:
            self.document.warnings.append(warning)


@dataclass
class _Line:
    """A paragraph as it is gathered."""

    runs: list[tuple[str, str, str]] = field(default_factory=list)  # link, style, text
    drawings: list[Element] = field(default_factory=list)
    bold: bool = True

    def words(self) -> str:
        links = groupby(self.runs, key=lambda run: run[0])
        parts = (markup.link(markup.join_runs(r[1:] for r in runs), url) for url, runs in links)
        return markup.line("".join(parts))


def _visible(parent: Element | None, *names: str) -> Iterator[Element]:
    """The nearest descendants of these names, through content controls and tracked insertions."""
    for child in [] if parent is None else parent:
        if tag(child) in names:
            yield child
        elif tag(child) not in _REMOVED:
            yield from _visible(child, *names)


class Body:
    """Reads one part. In a `paged` one, a header or footer, page numbers are left out."""

    def __init__(self, part: Any, shared: Shared, paged: bool = False) -> None:
        self._shared, self._paged = shared, paged
        self._parts, self._links = drawings.relations(part)
        self._fields: list[str] = []  # the instructions of the fields that are open
        self._comments: set[str] = set()  # likewise

    def blocks(self, parent: Element | None) -> list[str]:
        return markup.join_lists(list(filter(None, self._blocks(parent, structured=True))))

    def one_line(self, parent: Element) -> tuple[str, list[str]]:
        """The text of a cell or note, and the pictures and tables that cannot stand in a line."""
        blocks = list(filter(None, self._blocks(parent, structured=False)))
        apart = [block for block in blocks if block.startswith(("![", "| "))]
        words = (markup.within_line(block) for block in blocks if block not in apart)
        return markup.line(" ".join(words)), apart

    def _blocks(self, parent: Element | None, structured: bool) -> Iterator[str]:
        line = _Line()
        elements = list(_visible(parent, "p", "tbl", "altChunk"))
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if tag(element) == "tbl":
                yield from self._table(element, structured)
            elif tag(element) == "altChunk":
                self._shared.warn("An inserted file is left out. Save it in Word to include it.")
            else:
                properties = self._shared.styles.of_paragraph(element)
                self._gather(element, properties, line, "")
                self._note_commented(" ")
                joined = any(tag(mark) in _REMOVED for mark in properties.get("rPr", []))
                if joined and following is not None and tag(following) == "p":
                    continue  # Its paragraph mark was deleted.
                yield self._paragraph(line, properties, structured)
                for drawing in line.drawings:
                    yield from self._drawing(drawing, _caption(element, following), structured)
                line = _Line()

    def _paragraph(self, line: _Line, properties: Properties, structured: bool) -> str:
        styles, document = self._shared.styles, self._shared.document
        depth, label = self._shared.numbering.advance(properties)
        if not (words := line.words()):
            return ""
        labelled = words if label == "-" else f"{label} {words}"
        if not structured:
            return markup.paragraph(f"• {words}" if label == "-" else labelled)
        if styles.name(properties) == "title":
            document.title = document.title or markup.plain(words)
            return markup.heading(1, words)
        if level := styles.heading_level(properties):
            return markup.heading(level, labelled)
        # Many manuscripts mark their headings with bold type alone.
        short = len(words) < _LONGEST_BOLD_HEADING and not words.endswith((".", ","))
        if line.bold and short and label != "-" and not (styles.has_headings or self._paged):
            return markup.heading(2, labelled)
        if re.fullmatch(r"\d+[.)]", label):
            return markup.list_item(depth, label, words)
        return markup.list_item(depth, "-", labelled) if label else markup.paragraph(words)

    def _gather(self, parent: Element, paragraph: Properties, line: _Line, link: str) -> None:
        for child in parent:
            name = tag(child)
            if name == "r":
                self._run(child, self._shared.styles.of_run(child, paragraph), line, link)
            elif name in ("oMath", "oMathPara"):
                line.runs.append(("", "", equations.from_office(child)))
                line.bold = False
            elif name == "commentRangeStart":
                self._comments.add(attribute(child, "id"))
            elif name == "commentRangeEnd":
                self._comments.discard(attribute(child, "id"))
            elif name not in _REMOVED and not self._is_page_number(attribute(child, "instr")):
                self._gather(child, paragraph, line, self._links.get(attribute(child, "id"), link))

    def _run(self, run: Element, properties: Properties, line: _Line, link: str) -> None:
        font = attribute(properties.get("rFonts"), "ascii")
        for child in run:
            name = tag(child)
            if name in ("footnoteReference", "endnoteReference"):
                key = (name.removesuffix("Reference"), attribute(child, "id"))
                number = self._shared.notes.setdefault(key, len(self._shared.notes) + 1)
                line.runs.append(("", "", f"[^{number}]"))
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                line.drawings.append(child[0] if name == "AlternateContent" else child)
            elif name in ("fldChar", "instrText"):
                self._follow_field(child)
            elif words := _characters(child, font):
                self._add(words, properties, line, link)

    def _add(self, words: str, properties: Properties, line: _Line, link: str) -> None:
        instruction = self._fields[-1] if self._fields else ""
        if is_on(properties, "vanish"):
            self._shared.warn("Hidden text is left out. Unhide it in Word to include it.")
        elif not self._is_page_number(instruction):
            target = re.match(r'\s*HYPERLINK\s+"([^"]+)"', instruction)
            line.runs.append((target[1] if target else link, _style(properties), words))
            line.bold &= is_on(properties, "b") or words.isspace()
            self._note_commented(words)

    def _note_commented(self, words: str) -> None:
        for comment in self._comments:
            self._shared.commented.setdefault(comment, []).append(words)

    def _follow_field(self, element: Element) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append("")
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields and not step:
            self._fields[-1] += element.text or ""

    def _is_page_number(self, instruction: str) -> bool:
        return self._paged and bool(_PAGE_FIELD.match(instruction))

    def _drawing(self, drawing: Element, caption: str, structured: bool) -> Iterator[str]:
        yield from drawings.embedded(drawing, self._parts, self._shared.gallery, caption)
        for box in _visible(drawing, "txbxContent"):
            yield from self._blocks(box, structured)
        if tag(drawing) == "object":
            self._shared.warn("An embedded object, such as an old equation, is kept as a picture.")

    def _table(self, table: Element, structured: bool) -> Iterator[str]:
        rows = [row for row in _visible(table, "tr") if find(row, "trPr/del") is None]
        cells = [list(_visible(row, "tc")) for row in rows]
        if sum(map(len, cells)) == 1:  # A box around ordinary text.
            yield from self._blocks(next(row[0] for row in cells if row), structured)
            return
        grid, pictures = [], []
        for row, row_cells in zip(rows, cells, strict=True):
            texts = _blanks(value(row, "trPr/gridBefore"))
            for cell in row_cells:
                words, apart = self.one_line(cell)
                texts += [words, *_blanks(value(cell, "tcPr/gridSpan"))[1:]]
                pictures += apart
            grid.append(texts)
        yield markup.table(grid) if structured else markup.paragraph(markup.flattened(grid))
        yield from pictures


def _blanks(count: str) -> list[str]:
    limits.check_cells(int(count or 0))
    return [""] * int(count or 0)


def _characters(element: Element, font: str) -> str:
    if tag(element) == "t":
        return symbols(element.text or "", font)
    if tag(element) == "sym":
        return symbols(chr(int(attribute(element, "char"), 16)), attribute(element, "font"))
    if tag(element) == "ruby":
        return "".join(map(text, find_all(element, "rubyBase//t")))
    return _CHARACTERS.get(tag(element), "")


def _style(properties: Properties) -> str:
    if is_on(properties, "strike") or is_on(properties, "dstrike"):
        return "strike"
    return attribute(properties.get("vertAlign"), "val")[:3]


def _caption(paragraph: Element, following: Element | None) -> str:
    """The caption of a picture, in its own paragraph or the next."""
    texts = ("".join(map(text, _visible(each, "t"))) for each in (paragraph, following))
    return next((words for words in texts if _CAPTION.match(words)), "")
