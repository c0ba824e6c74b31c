"""The properties of paragraphs and runs, set directly or inherited from styles."""

import re

from raw_converters.elements import Element, attribute, find, find_all, tag, value

Properties = dict[str, Element]


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and attribute(properties[name], "val") not in ("0", "false", "off")


class Styles:
    def __init__(self, definitions: Element | None, document: Element) -> None:
        self._by_id = {attribute(s, "styleId"): s for s in find_all(definitions, "style")}
        self._inherited: dict[tuple[str, str], Properties] = {}
        used = {attribute(style, "val") for style in find_all(document, ".//pStyle")}
        self.has_headings = any(self.heading_level(self._of_style(s, "pPr")) for s in used)

    def of_paragraph(self, paragraph: Element) -> Properties:
        direct = _children(find(paragraph, "pPr"))
        return self._of_style(attribute(direct.get("pStyle"), "val"), "pPr") | direct

    def of_run(self, run: Element, paragraph: Properties) -> Properties:
        direct = _children(find(run, "rPr"))
        outer = self._of_style(attribute(paragraph.get("pStyle"), "val"), "rPr")
        return outer | self._of_style(attribute(direct.get("rStyle"), "val"), "rPr") | direct

    def name(self, paragraph: Properties) -> str:
        """The style's name, which is in English whatever the language of Word."""
        return attribute(paragraph.get("name"), "val").lower()

    def heading_level(self, paragraph: Properties) -> int:
        if named := re.fullmatch(r"heading ?([1-9])", self.name(paragraph)):
            return int(named[1])
        outline = attribute(paragraph.get("outlineLvl"), "val")
        return int(outline) + 1 if re.fullmatch("[0-8]", outline) else 0

    def _of_style(self, style_id: str, group: str) -> Properties:
        if (style_id, group) not in self._inherited:
            self._inherited[style_id, group] = {}  # Ends a cycle of styles based on each other.
            if (style := self._by_id.get(style_id)) is not None:
                base = self._of_style(value(style, "basedOn"), group)
                own = _children(find(style, group))
                if (name := find(style, "name")) is not None:
                    own["name"] = name
                self._inherited[style_id, group] = base | own
        return self._inherited[style_id, group]


def _children(element: Element | None) -> Properties:
    return {} if element is None else {tag(child): child for child in element}
