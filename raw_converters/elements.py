"""Reading XML by local names, since one vocabulary often comes under several namespaces."""

from collections.abc import Iterator
from typing import IO, TypeAlias

from lxml import etree

from raw_converters import limits

Element: TypeAlias = etree._Element


def parse(data: bytes) -> Element:
    """Parse without fetching a DTD or expanding entities."""
    limits.check_markup(len(data))
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def stream(source: IO[bytes], *tags: str) -> Iterator[Element]:
    """The elements of these tags as they end, each freed once it has been seen."""
    for _, element in etree.iterparse(source, tag=tags, resolve_entities=False):
        yield element
        element.clear()
        if (parent := element.getparent()) is not None and element.getprevious() is not None:
            del parent[0]


def tag(element: Element) -> str:
    """The name without its namespace; empty for a comment or an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str:
    """The attribute of this local name, or nothing."""
    items = element.items() if element is not None else []
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")


def find(element: Element | None, path: str) -> Element | None:
    """The first match of a path such as `pPr/numPr`, in any namespace."""
    return None if element is None else element.find(_anywhere(path))


def find_all(element: Element | None, path: str) -> list[Element]:
    return [] if element is None else element.findall(_anywhere(path))


def value(element: Element | None, path: str) -> str:
    """The `val` attribute at `path`, which is how Office states a property."""
    return attribute(find(element, path), "val")


def text(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext())


def _anywhere(path: str) -> str:
    return "/".join(step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))
