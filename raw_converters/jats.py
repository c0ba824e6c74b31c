"""Articles in JATS, the XML of PubMed Central and Europe PMC.

The elements are renamed to their HTML counterparts, and `flow` renders those.
"""

import re
from collections.abc import Iterator
from pathlib import PurePath

from lxml import etree

from raw_converters import flow, markup
from raw_converters.combine import gather
from raw_converters.document import Block, Document
from raw_converters.elements import Element, attribute, parse, tag, text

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
_ID_KINDS = {"doi": "doi", "pmid": "pmid", "pmcid": "pmcid", "pmc": "pmcid"}
_CITATIONS = ("element-citation", "nlm-citation", "mixed-citation", "citation")
_NAME_PARTS = ("name", "string-name", "person-group")


def convert(data: bytes, name: str) -> Document:
    root = parse(data)
    articles = [root] if root.tag == "article" else root.findall("article")
    return gather("jats", [_article(article) for article in articles], PurePath(name).stem)


def _article(article: Element) -> Document:
    meta = article.find("front/article-meta")
    meta = etree.Element("article-meta") if meta is None else meta
    etree.strip_elements(article, "object-id", "institution-id", "alt-text", with_tail=False)
    for element in meta.iterfind("title-group/*"):
        etree.strip_elements(element, "xref", with_tail=False)
    years = [year.text or "" for year in meta.iterfind("pub-date/year")]
    document = Document(
        "jats",
        authors=list(_authors(meta)),
        year=min((int(year) for year in years if year.strip().isdecimal()), default=None),
        ids=dict(_ids(meta)),
    )
    _translate(article)
    title, subtitle = (
        flow.line(meta.find(f"title-group/{p}")) for p in ("article-title", "subtitle")
    )
    document.title = markup.plain(title)
    journal = flow.line(article.find("front/journal-meta//journal-title"))
    parts = [markup.heading(1, title), markup.paragraph(subtitle), *byline(document, journal)]
    document.blocks = [Block(part) for part in [*parts, *_contents(article, meta)]]
    if article.find("body") is None:
        document.warnings.append("The XML has no body: only its abstract can be quoted.")
    return document


def byline(document: Document, journal: str) -> list[str]:
    """The authors, then where and when it was published."""
    ids = [f"{kind}:{value}" for kind, value in document.ids.items()]
    source = filter(None, [journal, str(document.year or ""), *ids])
    return [markup.paragraph(", ".join(document.authors)), markup.paragraph(", ".join(source))]


def _ids(meta: Element) -> Iterator[tuple[str, str]]:
    for element in meta.iterfind("article-id"):
        kind, value = _ID_KINDS.get(element.get("pub-id-type", "")), text(element).strip()
        if kind and value and element.get("specific-use") != "version":
            yield kind, "PMC" + value.removeprefix("PMC") if kind == "pmcid" else value


def _authors(meta: Element) -> Iterator[str]:
    for contributor in meta.iterfind("contrib-group/contrib"):
        if contributor.get("contrib-type", "author") != "author":
            continue
        if (group := contributor.find("collab")) is not None:
            etree.strip_elements(group, "contrib-group", "xref", with_tail=False)
            name = flow.line(group)
        else:
            parts = [flow.line(contributor.find(f".//{p}")) for p in ("given-names", "surname")]
            name = " ".join(filter(None, parts)) or flow.line(contributor.find("string-name"))
        if name:
            yield markup.plain(name)


def _contents(article: Element, meta: Element) -> Iterator[str]:
    def render(parent: Element, path: str) -> list[str]:
        return [piece.markdown for part in parent.xpath(path) for piece in flow.pieces(part)]

    yield from render(meta, "aff | contrib-group//aff | author-notes/* | abstract | trans-abstract")
    if keywords := [flow.line(keyword) for keyword in meta.iterfind("kwd-group/kwd")]:
        yield markup.paragraph(f"Keywords: {'; '.join(keywords)}")
    # Floats kept apart in the XML belong with the body, not after the references.
    for path in ("body", "floats-group | floats-wrap", "back"):
        yield from render(article, path)
    yield from render(meta, ".//funding-statement | permissions/copyright-statement")
    for reply in article.xpath(".//sub-article | .//response"):
        yield markup.heading(2, flow.line(reply.find(".//article-title")) or "Related article")
        yield from render(reply, ".//abstract[not(ancestor::body)] | body | floats-group | back")


def _translate(article: Element) -> None:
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
