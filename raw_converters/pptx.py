"""PowerPoint decks: each slide in reading order, then its notes and comments."""

import io
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pptx.package import Package

from raw_converters import drawings, markup
from raw_converters.document import Block, Document
from raw_converters.elements import Element, attribute, find, find_all, parse, tag, text
from raw_converters.figures import Gallery

_SHAPES = ("sp", "grpSp", "pic", "graphicFrame", "cxnSp")
_TITLES = ("title", "ctrTitle")
_REPEATED = ("sldNum", "dt", "sldImg", "hdr")


def convert(data: bytes, name: str) -> Document:
    # Unlike Presentation(), this opens slide shows and decks with macros too.
    package: Any = Package.open(io.BytesIO(data))
    document = Document("pptx")
    gallery = Gallery(document.figures)
    for number, slide in enumerate(package.main_document_part.presentation.slides, 1):
        page = _Page(slide, gallery)
        title, parts = page.title(), [*page.blocks(), *_remarks(slide, gallery)]
        label = f"Slide {number}" + (" (hidden)" if slide.element.get("show") == "0" else "")
        if number == 1:
            first = next((part for part in parts if part[:1].isalnum() and part != "Chart"), "")
            document.title = markup.plain(title) or markup.plain(first)[:80]
        if find(slide.element, ".//oleObj") is not None:
            document.warnings.append(f"An object embedded in slide {number} is kept as a picture.")
        if title or any(parts):
            parts.insert(0, markup.heading(2, f"{label}: {title}" if title else label))
        document.blocks += [Block(part, f"slide {number}") for part in parts]
    return document


def _remarks(slide: Any, gallery: Gallery) -> Iterator[str]:
    if slide.has_notes_slide:
        notes = list(filter(None, _Page(slide.notes_slide, gallery, bulleted=False).blocks()))
        yield from [markup.heading(3, "Notes"), *notes] if notes else []
    for relation in slide.part.rels.values():
        if relation.reltype.endswith("/comments"):
            for words in parse(relation.target_part.blob).iter("{*}text", "{*}txBody"):
                yield markup.paragraph(f"Comment: {drawings.body_text(words) or text(words)}")


def _placeholder(shape: Element) -> str:
    mark = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if mark is None else mark.get("type", "body")


class _Page:
    """A slide or its page of notes. python-pptx's own list of shapes omits those with equations."""

    def __init__(self, slide: Any, gallery: Gallery, bulleted: bool = True) -> None:
        self._tree = find(slide.element, "cSld/spTree")
        self._gallery, self._bulleted = gallery, bulleted
        self._parts, self._links = drawings.relations(slide.part)
        # A placeholder takes its position from the layout.
        self._inherited = {
            shape.element: (shape.top or 0, shape.left or 0) for shape in slide.placeholders
        }

    def title(self) -> str:
        titles = (shape for shape in self._shapes(self._tree) if _placeholder(shape) in _TITLES)
        return " ".join(map(drawings.body_text, titles))

    def blocks(self) -> Iterator[str]:
        for shape in self._shapes(self._tree):
            if _placeholder(shape) in (*_TITLES, *_REPEATED):
                continue
            if (table := find(shape, ".//tbl")) is not None:
                yield self._table(table)
            yield from self._paragraphs(shape)
            yield from drawings.embedded(shape, self._parts, self._gallery)

    def _shapes(self, group: Element | None) -> Iterator[Element]:
        """Top to bottom, then left to right, with the members of a group together."""
        children = [
            shape
            for child in ([] if group is None else group)
            for shape in (child[0] if tag(child) == "AlternateContent" else [child])
            if tag(shape) in _SHAPES
        ]
        for shape in sorted(children, key=self._position):
            yield from self._shapes(shape) if tag(shape) == "grpSp" else [shape]

    def _position(self, shape: Element) -> tuple[int, int]:
        offset = find(shape, ".//xfrm/off")
        if offset is None:
            return self._inherited.get(shape, (0, 0))
        return int(float(offset.get("y", 0))), int(float(offset.get("x", 0)))

    def _paragraphs(self, shape: Element) -> list[str]:
        blocks: list[str] = []
        counts: Counter[int] = Counter()
        for paragraph in find_all(shape, "txBody/p"):
            if not (words := drawings.paragraph_text(paragraph, self._links).strip()):
                continue
            properties = find(paragraph, "pPr")
            level = min(int(attribute(properties, "lvl") or 0), 8)
            numbering = find(properties, "buAutoNum")
            counts = Counter({outer: n for outer, n in counts.items() if outer <= level})
            counts[level] = counts[level] + 1 if numbering is not None else 0
            if numbering is not None:
                number = counts[level] + int(numbering.get("startAt", 1)) - 1
                blocks.append(markup.list_item(level, f"{number}.", words))
            elif self._has_bullet(shape, properties):
                blocks.append(markup.list_item(level, "-", words))
            else:
                blocks.append(markup.paragraph(words))
        return markup.join_lists(blocks)

    def _has_bullet(self, shape: Element, properties: Element | None) -> bool:
        if find(properties, "buChar") is not None:
            return True
        inherits = self._bulleted and _placeholder(shape) in ("body", "obj")
        return inherits and find(properties, "buNone") is None

    def _table(self, table: Element) -> str:
        # The cells that a merged cell covers are present, and empty.
        rows = [find_all(row, "tc") for row in find_all(table, "tr")]
        return markup.table([[drawings.body_text(c, self._links) for c in row] for row in rows])
