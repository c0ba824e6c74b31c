"""HTML elements as Markdown blocks. Web pages, JATS and notebook outputs all end here."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from raw_converters import equations, limits, markup
from raw_converters.elements import Element, tag, text

_BLOCKS = {
    *("html", "body", "main", "article", "section", "aside", "nav", "header", "footer", "div"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "p", "pre", "blockquote", "address", "center", "hr"),
    *("ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption", "details", "summary"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td", "form", "fieldset"),
}
_UNSEEN = {"head", "script", "style", "template", "svg", "select", "textarea", "iframe"}
_STYLES = {"sup": "sup", "sub": "sub", "s": "strike", "del": "strike", "strike": "strike"}
_MAX_SPAN = 1000  # as in browsers


@dataclass(frozen=True)
class Piece:
    """A block, and the element it came from."""

    markdown: str
    element: Element


def parse_html(source: str) -> Element:
    limits.check_markup(len(source))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    return etree.fromstring(source.encode(errors="replace"), parser)


def pieces(element: Element) -> list[Piece]:
    return [piece for piece in _blocks(element) if piece.markdown]


def line(element: Element | None) -> str:
    """Everything in `element` as one line."""
    return "" if element is None else markup.line(_inline(element))


def _inline(element: Element) -> str:
    name = tag(element)
    if not name:
        return html.unescape(element.text or "") if isinstance(element, etree._Entity) else ""
    if name in _UNSEEN:
        return ""
    if name in ("math", "mml:math"):
        return _formula(element)
    if name == "img":
        return f" (image: {alt}) " if (alt := element.get("alt", "").strip()) else ""
    if name == "table":
        return f" {line(element.find('caption'))} {markup.flattened(_grid(element))} "
    words = (element.text or "") + "".join(_inline(c) + (c.tail or "") for c in element)
    if name == "a":
        return markup.link(words, element.get("href", ""))
    if name in _BLOCKS or name == "br":
        return f" {words} "
    raised = re.search(r"vertical-align:\s*(sup|sub)", element.get("style", ""))
    style = _STYLES.get(name) or (raised[1] if raised else "")
    # Markers are often nested twice over: <sup><a><sup>1</sup></a></sup>.
    return markup.styled(style, re.sub(f"</?{style}>", "", words)) if style else words


def _formula(math: Element) -> str:
    """The author's own LaTeX where a page has it, else the MathML written out."""
    latex = re.sub(r"(?s)^\{\\(?:display|text)style (.*)\}$", r"\1", math.get("alttext", ""))
    return (
        f"${latex.strip()}$"
        if latex and math.find(".//annotation") is not None
        else (equations.from_mathml(math))
    )


def _blocks(element: Element) -> Iterator[Piece]:
    name = tag(element)
    if re.fullmatch("h[1-6]", name):
        yield Piece(markup.heading(int(name[1]), line(element)), element)
    elif name == "pre":
        yield Piece(markup.fenced(text(element).strip("\n")), element)
    elif name in ("ul", "ol") and not _holds_structure(element):
        yield Piece("\n".join(_items(element, 0)), element)
    elif name == "table" and not _is_layout(element):
        yield Piece(markup.paragraph(line(element.find("caption"))), element)
        yield Piece(markup.table(_grid(element)), element)
    else:
        yield from _mixed(element)


def _mixed(element: Element) -> Iterator[Piece]:
    """Running text between blocks makes paragraphs."""
    words = [element.text or ""]
    for child in element:
        if _starts_block(child):
            yield Piece(markup.paragraph("".join(words)), element)
            words = []
            yield from _blocks(child)
        else:
            words.append(_inline(child))
        words.append(child.tail or "")
    yield Piece(markup.paragraph("".join(words)), element)


def _starts_block(element: Element) -> bool:
    name = tag(element)
    if name == "br":  # Two in a row part paragraphs.
        following = element.getnext()
        return following is not None and following.tag == "br" and not (element.tail or "").strip()
    if not name or name in _UNSEEN:
        return False
    return name in _BLOCKS or next(element.iterdescendants(*_BLOCKS), None) is not None


def _holds_structure(element: Element) -> bool:
    return next(element.iterdescendants("table", "pre", "h1", "h2", "h3"), None) is not None


def _items(listing: Element, level: int) -> Iterator[str]:
    number = _number(listing, "start")
    for item in listing:
        if tag(item) in ("ul", "ol"):
            yield from _items(item, level + 1)
            continue
        nested = [child for child in item if tag(child) in ("ul", "ol")]
        own = (
            (_inline(child) if child not in nested else " ") + (child.tail or "") for child in item
        )
        words = markup.line((item.text or "") + "".join(own) + (item.tail or ""))
        if words and tag(item) not in _UNSEEN:
            yield markup.list_item(level, f"{number}." if listing.tag == "ol" else "-", words)
            number += 1
        for inner in nested:
            yield from _items(inner, level + 1)


def _rows(table: Element) -> list[Element]:
    return [*table.xpath("thead/tr"), *table.xpath("tr | tbody/tr"), *table.xpath("tfoot/tr")]


def _is_layout(table: Element) -> bool:
    """Whether a table only arranges the page."""
    if table.get("role") == "presentation" or sum(map(len, _rows(table))) < 2:
        return True
    return _holds_structure(table) and not any(row.find("th") is not None for row in _rows(table))


def _grid(table: Element) -> list[list[str]]:
    """Each cell in its own column. A merged cell's text stands once, at its top left."""
    grid: list[list[str]] = []
    covered: dict[int, int] = {}  # column: the first row that is free again
    group = None
    for index, element in enumerate(_rows(table)):
        if element.getparent() is not group:
            group, covered = element.getparent(), {}
        row: list[str] = []
        for cell in element.iterchildren("td", "th"):
            while covered.get(len(row), 0) > index:
                row.append("")
            span = min(_number(cell, "colspan"), _MAX_SPAN)
            columns = range(len(row), len(row) + span)
            covered |= dict.fromkeys(columns, index + _number(cell, "rowspan"))
            row += [line(cell), *[""] * (span - 1)]
            limits.check_cells(len(row) * (index + 1))
        grid.append(row)
    return grid


def _number(element: Element, name: str) -> int:
    stated = element.get(name, "").strip()
    return max(1, int(stated)) if stated.isdecimal() else 1
