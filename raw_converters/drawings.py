"""What Word, PowerPoint and Excel draw alike: text in shapes, charts and SmartArt."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from raw_converters import equations, markup
from raw_converters.elements import Element, attribute, find, find_all, parse, tag, text
from raw_converters.figures import Gallery
from raw_converters.symbol_fonts import private_symbols, symbols

_EPOCH = datetime(1899, 12, 30)
_DEFAULT_NAME = re.compile(r"(?i)(picture|image|graphic|figure) ?\d*|.*\.[a-z]{3,4}")
_GUESSED = re.compile(r"(?i)automatically generated|AI-generated content")
_SERIES_DATA = ("xVal", "val", "yVal", "bubbleSize")


def paragraph_text(paragraph: Element, links: dict[str, str] | None = None) -> str:
    """One `a:p`. `links` has the address for each relationship id."""
    return markup.join_runs(_runs(paragraph, links or {}))


def body_text(element: Element | None, links: dict[str, str] | None = None) -> str:
    """All the paragraphs below `element`, on one line."""
    return markup.line(" ".join(paragraph_text(p, links) for p in find_all(element, ".//p")))


def relations(part: Any) -> tuple[dict[str, Any], dict[str, str]]:
    """What a part of python-docx or python-pptx refers to, by id: other parts, and addresses."""
    related = part.rels.items()
    return (
        {key: each.target_part for key, each in related if not each.is_external},
        {key: each.target_ref for key, each in related if each.is_external},
    )


def embedded(
    drawing: Element, parts: dict[str, Any], gallery: Gallery, caption: str = ""
) -> Iterator[str]:
    """The pictures, charts and SmartArt of a drawing, outside its text boxes."""
    for element in drawing.iter("{*}blip", "{*}imagedata", "{*}chart", "{*}relIds"):
        keys = (attribute(element, name) for name in ("embed", "id", "dm"))
        part = next((parts[key] for key in keys if key in parts), None)
        box = next(element.iterancestors("{*}txbxContent"), None)
        if part is None or (box is not None and drawing in box.iterancestors()):
            continue
        if tag(element) == "chart":
            yield from chart(parse(part.blob))
        elif tag(element) == "relIds":
            yield diagram(parse(part.blob))
        else:
            description = caption or _alternative_text(drawing)
            yield gallery.add(part.blob, part.partname.lstrip("/"), description)


def _alternative_text(drawing: Element) -> str:
    """What the author said a picture shows. File names and Office's own guesses do not count."""
    properties = next(drawing.iter("{*}docPr", "{*}cNvPr"), None)
    description = attribute(properties, "descr") or attribute(properties, "title")
    return (
        "" if _DEFAULT_NAME.fullmatch(description) or _GUESSED.search(description) else description
    )


def diagram(data: Element) -> str:
    """The texts of a SmartArt graphic, as a list."""
    texts = (body_text(point) for point in find_all(data, "ptLst/pt"))
    return "\n".join(markup.list_item(0, "-", item) for item in texts if item)


def chart(space: Element) -> list[str]:
    """A chart's titles, and its data as tables: one for each set of categories."""
    titles = [body_text(t) or text(find(t, ".//v")) for t in find_all(space, ".//title")]
    groups: dict[tuple[tuple[int, str], ...], list[tuple[str, dict[int, str]]]] = {}
    for number, series in enumerate(find_all(space, ".//ser"), 1):
        name = text(find(series, "tx//v")) or f"Series {number}"
        parts = [part for part in series if tag(part) in _SERIES_DATA]
        columns = groups.setdefault(tuple(_points(find(series, "cat")).items()), [])
        for part in parts:
            axis = "" if len(parts) == 1 else f" ({tag(part).removesuffix('Val')})"
            columns.append((name + axis, _points(part)))
    for data in find_all(space, "chartData/data"):  # The chart types new in Office 2016.
        columns = groups.setdefault(tuple(_points(find(data, "strDim")).items()), [])
        columns += [("Value", _points(part)) for part in find_all(data, "numDim")]
    caption = markup.paragraph("Chart: " + "; ".join(filter(None, titles))).rstrip(":")
    return [caption, *(_data_table(dict(labels), columns) for labels, columns in groups.items())]


def _runs(paragraph: Element, links: dict[str, str]) -> Iterator[tuple[str, str]]:
    for child in paragraph:
        if tag(child) in ("r", "fld"):
            properties = find(child, "rPr")
            words = text(find(child, "t"))
            # The symbol font draws only the private characters; the Latin font draws the rest.
            latin, other = (attribute(find(properties, f), "typeface") for f in ("latin", "sym"))
            words = symbols(private_symbols(words, other or latin), latin)
            address = links.get(attribute(find(properties, "hlinkClick"), "id"), "")
            yield _style(properties), markup.link(words, address)
        elif tag(child) == "br":
            yield "", " "
        elif (formula := find(child, ".//oMath")) is not None:
            yield "", equations.from_office(formula)


def _style(properties: Element | None) -> str:
    if attribute(properties, "strike") not in ("", "noStrike"):
        return "strike"
    baseline = float(attribute(properties, "baseline").rstrip("%") or 0)
    return "sup" if baseline > 0 else "sub" if baseline < 0 else ""


def _points(source: Element | None) -> dict[int, str]:
    """The values that the chart keeps of its workbook, by position."""
    from raw_converters.number_formats import show

    code = text(find(source, ".//formatCode"))
    points: dict[int, str] = {}
    for point in find_all(source, ".//pt"):
        shown = text(point).strip()
        if code and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", shown):
            shown = show(float(shown), code, _EPOCH)
        index = int(attribute(point, "idx"))
        points[index] = f"{shown} {points.get(index, '')}".strip()  # Inner levels come first.
    return points


def _data_table(labels: dict[int, str], columns: list[tuple[str, dict[int, str]]]) -> str:
    if labels:
        columns = [("Category", labels), *columns]
    indexes = sorted({index for _, points in columns for index in points})
    rows = [[points.get(index, "") for _, points in columns] for index in indexes]
    return markup.table([[name for name, _ in columns], *rows])
