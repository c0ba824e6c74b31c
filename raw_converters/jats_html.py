"""JATS elements rearranged and renamed as HTML, which is a style sheet's job in a journal."""

import re

from lxml import etree

from raw_converters.elements import Element, attribute, tag, text

_AS_HTML = {
    "list-item": "li",
    "break": "br",
    "preformat": "pre",
    "code": "pre",
    **dict.fromkeys(("sec", "notes", "caption", "fn", "ref", "def-item", "attrib"), "div"),
    **dict.fromkeys(("disp-quote", "speech", "statement", "verse-line", "corresp"), "div"),
}
_FLOATS = (
    "fig",
    "fig-group",
    "table-wrap",
    "table-wrap-group",
    "boxed-text",
    "supplementary-material",
)
_SECTIONS = {
    "abstract": "Abstract",
    "trans-abstract": "Abstract",
    "ack": "Acknowledgements",
    "ref-list": "References",
    "glossary": "Glossary",
    **dict.fromkeys(("sec", "app", "notes", "fn-group", "boxed-text", "bio"), ""),
}
_CITATIONS = ("element-citation", "nlm-citation", "mixed-citation", "citation")
_NAME_PARTS = ("name", "string-name", "person-group")


def translate(article: Element) -> None:
    _choose_alternatives(article)
    _raise_markers(article)
    for citation in article.iter(*_CITATIONS):
        _punctuate(citation)
    for element in list(article.iter(*_FLOATS)):
        _move_after_paragraph(element)
    for element in list(article.iter(*_SECTIONS)):
        _add_heading(element)
    for element in list(article.iter("label", "term")):
        _join_label(element)
    for element in article.iter(etree.Element):
        name = tag(element)
        if name in ("ext-link", "uri"):
            element.tag = "a"
            element.set("href", attribute(element, "href"))
        elif name == "list":
            element.tag = "ol" if element.get("list-type") == "order" else "ul"
        elif name == "disp-formula":
            element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
        elif name == "title" or name in _FLOATS:
            element.tag = "p"
        elif name in _AS_HTML:
            element.tag = _AS_HTML[name]


def _choose_alternatives(article: Element) -> None:
    """Keep one form of each formula and citation."""
    doubles = (
        ".//tex-math[../*[local-name() = 'math']]"
        " | .//citation-alternatives/*[position() > 1] | .//name-alternatives/*[position() > 1]"
    )
    for element in article.xpath(doubles):
        element.clear(keep_tail=True)
    for element in article.iter("tex-math"):
        latex = re.sub(
            r"(?s).*\\begin\{document\}|\\end\{document\}.*", "", element.text or "", count=2
        )
        element.text = f"${latex.strip().strip('$')}$" if latex.strip() else ""


def _raise_markers(article: Element) -> None:
    """Without its style sheet, `in 2019<xref>4</xref>` would read as 20194."""
    numbers = [
        marker
        for marker in article.iterfind(".//xref[@ref-type='bibr']")
        if re.fullmatch(r"\d{1,3}(?:[-–, ]+\d{1,3})*", text(marker))
    ]
    bracketed = sum(_text_before(marker).rstrip().endswith(("[", "(")) for marker in numbers)
    notes = article.xpath(".//xref[@ref-type='table-fn' or @ref-type='fn'][string-length() < 4]")
    for marker in notes + (numbers if 10 * bracketed < len(numbers) else []):
        marker.tag = "sup"


def _text_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    return (previous.tail if previous is not None else parent is not None and parent.text) or ""


def _punctuate(element: Element) -> None:
    """Part the fields of a reference, where the XML leaves that to a style sheet."""
    for child in element:
        following = child.getnext()
        if tag(child) in _NAME_PARTS:
            _punctuate(child)
        elif tag(child) == "etal" and not child.text:
            child.text = "et al."
        elif tag(child) == "pub-id":
            child.text = f" {child.get('pub-id-type', 'id')}:{child.text or ''}"
        if (child.tail or "").strip():
            continue
        if following is None:
            child.tail = None
            continue
        if tag(child) in ("name", "string-name"):
            child.tail = ", "
        elif (tag(child), tag(following)) == ("fpage", "lpage"):
            child.tail = "–"
        elif tag(child) in ("person-group", "article-title") and text(child)[-1:] not in ".?":
            child.tail = ". "
        elif tag(child) not in ("italic", "bold", "sup", "sub"):
            child.tail = " "


def _move_after_paragraph(floating: Element) -> None:
    """A figure anchored in the middle of a sentence follows the paragraph."""
    paragraph = floating.getparent()
    if paragraph is None or paragraph.tag != "p":
        return
    anchor = etree.Element("span")
    anchor.tail, floating.tail = floating.tail, None
    paragraph.replace(floating, anchor)
    if (floats := paragraph.getnext()) is None or floats.tag != "section":
        floats = etree.Element("section")
        paragraph.addnext(floats)
    floats.append(floating)


def _add_heading(section: Element) -> None:
    title = section.find("title")
    if title is None:
        parent = section.getparent()
        if not _SECTIONS[tag(section)] or (parent is not None and parent.tag in _SECTIONS):
            return
        title = etree.Element("title")
        title.text = _SECTIONS[tag(section)]
        section.insert(int(section.find("label") is not None), title)
    depth = sum(1 for _ in section.iterancestors(*_SECTIONS, "sub-article", "response"))
    title.tag = f"h{min(depth + 2, 6)}"


def _join_label(label: Element) -> None:
    """Put `Figure 1` or `2.3` at the start of the title or paragraph that it labels."""
    following, parent = label.getnext(), label.getparent()
    if parent is not None and parent.tag == "disp-formula":  # Its number comes last, in brackets.
        label.text = f" ({(label.text or '').strip('()')})"
        words, label.tail = label.tail or "", None
        parent.text = (parent.text or "") + words
        parent.append(label)
        return
    while following is not None and following.tag in ("caption", "def") and len(following):
        following = following[0]
    label.text = f" {label.text or ''}"
    joins = following is not None and re.fullmatch(r"p|title|h\d", tag(following))
    if following is not None and joins and not (label.tail or "").strip():
        label.tail, following.text = f" {following.text or ''}", None
        following.insert(0, label)
    else:
        label.tail = f" {label.tail or ''}"
