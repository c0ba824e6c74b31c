"""Web pages.

trafilatura finds the main text. Its own output loses merged cells, formulas and short blocks, so
the page is rendered whole and trafilatura's choice decides which blocks stay.
"""

import base64
import re
import warnings
from collections.abc import Iterator

from charset_normalizer.utils import any_specified_encoding
from lxml import etree

from raw_converters import flow, markup
from raw_converters.decoding import decode
from raw_converters.document import Block, Document
from raw_converters.elements import Element, text
from raw_converters.figures import Gallery
from raw_converters.flow import Piece

with warnings.catch_warnings(action="ignore"):  # Its downloader, unused here, misses PySocks.
    import trafilatura

_FURNITURE = re.compile(
    r"(?i)\b(nav|navigation|navbar|navbox|menu|breadcrumbs?|sidebar|aside|footer|contentinfo|banner"
    r"|cookies?|consent|share|social|related|recommended|newsletter|subscribe|promo|ads?|advert\w*"
    r"|comments?|toc|toolbar|modal|dialog|noscript|noprint)\b"
)
_NEVER_READ = " | ".join(
    [
        "//*[self::nav or @role='navigation' or contains(@class, 'navbox')][not(.//main | .//h1)]",
        "//*[contains(@class, 'editsection')]",
        # except the headings of sections that fold
        "//button[not(ancestor::h2 | ancestor::h3 | ancestor::h4 | ancestor::th | @aria-controls)]",
        "//a[starts-with(@href, '#')][contains(@class, 'skip') or contains(@class, 'jump')]",
        # the reference that pops up from a citation in the middle of a sentence
        "//span[@hidden or contains(translate(@style, ' ', ''), 'display:none')][not(.//math)]"
        "[preceding-sibling::*[1][self::a or self::sup]]",
        # the picture of a formula, beside its MathML
        "//*[@aria-hidden='true'][self::img or preceding-sibling::*[1]//math]",
    ]
)
_OTHER_PAPERS = re.compile(
    r"(?i)(similar|related|recommended) (articles|content|papers)\b.{0,30}|you m(ay|ight) also .*"
)
_META_MARKUP = re.compile(r"</?(?:i|b|em|strong|sup|sub|span|sc|italic)>")
_INLINE_IMAGE = re.compile(r"data:image/(png|jpeg|gif|webp);base64,([\w+/=\s]+)")
_WESTERN = ("ascii", "latin_1", "utf_8")  # Pages that say so are often in Windows-1252.
_SHINGLE = 3  # words
_BARE_PAGE = 200  # characters
_ICON_BYTES = 1000


def convert(data: bytes, name: str) -> Document:
    declared = any_specified_encoding(data) or "ascii"
    source = decode(data) if declared in _WESTERN else decode(data, code_page=declared)
    root = flow.parse_html(f"{source}<p></p>")  # An empty page would have no root.
    document = _described(root)
    for element in [*root.xpath(_NEVER_READ), *_other_papers(root)]:
        element.clear(keep_tail=True)
    kept = _main_text(flow.pieces(root), root)
    document.blocks = [Block(piece.markdown) for piece in kept]
    document.blocks += _pictures(root, Gallery(document.figures))
    headline = next((piece.element for piece in kept if piece.element.tag == "h1"), None)
    title = flow.line(headline) or markup.line(text(root.find("head/title")))
    document.title = document.title or markup.plain(title)
    if len(document.markdown) < _BARE_PAGE and root.find(".//script") is not None:
        document.warnings.append(
            "The page has little text and may need JavaScript. Save it from a browser."
        )
    return document


def _other_papers(root: Element) -> Iterator[Element]:
    """Boxes of links to other papers, whose titles would be quotable as this one's findings."""
    for heading in root.xpath("//*[self::h2 or self::h3 or self::h4][not(preceding-sibling::*)]"):
        box = heading.getparent()
        listed = _OTHER_PAPERS.fullmatch(text(heading).strip()) and box.find(".//a") is not None
        if listed and not box.xpath(".//h1 | h2[2] | .//p[string-length() > 500]"):
            yield box


def _described(root: Element) -> Document:
    """A document with the citation that publishers state in `<meta>` tags."""
    stated: dict[str, list[str]] = {}
    for meta in root.iter("meta"):
        if content := " ".join(_META_MARKUP.sub("", meta.get("content", "")).split()):
            name = meta.get("name") or meta.get("property", "")
            stated.setdefault(name.lower(), []).append(content)

    def values(*names: str) -> list[str]:
        return next((stated[name] for name in names if name in stated), [])

    def first(pattern: str, *names: str) -> str:
        found = re.search(pattern, "\n".join(values(*names)))
        return found[0] if found else ""

    ids = {
        "doi": first(r"10\.\d{4,9}/\S+", "citation_doi", "prism.doi", "dc.identifier"),
        "pmid": first(r"\d+", "citation_pmid"),
        "arxiv": first(r"\S+", "citation_arxiv_id"),
    }
    dates = ("citation_publication_date", "citation_date", "citation_online_date", "dc.date")
    year = first(r"\d{4}", *dates)
    listed = re.findall(r"[^;\s][^;]*", first(".+", "citation_authors"))  # PubMed's way
    return Document(
        "html",
        title=first(".+", "citation_title", "dc.title"),
        authors=values("citation_author") or listed or values("dc.creator", "author"),
        year=int(year) if year else None,
        ids={kind: value for kind, value in ids.items() if value},
    )


def _main_text(pieces: list[Piece], root: Element) -> list[Piece]:
    page = etree.tostring(root, encoding="unicode", method="html")
    extracted = _shingles(trafilatura.extract(page, include_comments=False) or "")
    chosen = {index for index, piece in enumerate(pieces) if _is_among(piece, extracted)}
    if not chosen:
        return pieces
    # Whatever holds chosen text is content, even if its class says `has-sidebar`.
    holders = {each for index in chosen for each in _lineage(pieces[index].element)}
    first, last = min(chosen), max(chosen)
    regions = {each for each in holders if each.tag in ("main", "article")}
    shared = set(pieces[last].element.iterancestors())
    common = next((each for each in pieces[first].element.iterancestors() if each in shared), root)
    if common.tag not in ("html", "body"):
        regions.add(common)
    headline = max((i for i in range(first + 1) if pieces[i].element.tag == "h1"), default=None)

    def belongs(index: int, element: Element) -> bool:
        if index in chosen or index == headline:
            return True
        lineage = _lineage(element)
        if any(_is_furniture(each) for each in lineage if each not in holders):
            return False
        near = common in lineage[:2] or not regions.isdisjoint(lineage)
        if first < index < last:
            return near or not _is_links(element)
        return (near or element.tag == "table") and not _is_links(element)

    return [piece for index, piece in enumerate(pieces) if belongs(index, piece.element)]


def _shingles(words: str) -> set[tuple[str, ...]]:
    found = re.findall(r"\w+", markup.plain(words))
    return set(zip(*(found[start:] for start in range(_SHINGLE)), strict=False))


def _is_among(piece: Piece, extracted: set[tuple[str, ...]]) -> bool:
    own = _shingles(piece.markdown)
    # A few words prove nothing: a menu may repeat them.
    return len(own) > 2 and 2 * len(own & extracted) >= len(own)


def _lineage(element: Element) -> list[Element]:
    return [element, *element.iterancestors()]


def _is_furniture(element: Element) -> bool:
    if element.tag == "aside" and element.xpath("ancestor::article"):
        return False  # a box of key points
    labels = " ".join([str(element.tag), *(element.get(key, "") for key in ("class", "role"))])
    # A heading's or a section's id is made from its words; a table's footer holds its notes.
    labels += f" {element.get('id', '')}" if element.tag in ("div", "ul") else ""
    return bool(_FURNITURE.search(labels.replace("_", " "))) and "table" not in labels


def _is_links(element: Element) -> bool:
    if element.tag in ("table", "h1", "h2", "h3", "h4", "h5", "h6"):
        return False
    linked = sum(len("".join(text(link).split())) for link in element.iterfind(".//a[@href]"))
    return linked > 0.8 * len("".join(text(element).split()))


def _pictures(root: Element, gallery: Gallery) -> Iterator[Block]:
    """The pictures stored in the page itself, as reports from R Markdown and Jupyter have them."""
    for image in root.iter("img"):
        if found := _INLINE_IMAGE.fullmatch(image.get("src", "")):
            picture = base64.b64decode(found[2] + "==")
            if len(picture) > _ICON_BYTES:
                yield Block(gallery.add(picture, f"inline.{found[1]}", image.get("alt", "")))
