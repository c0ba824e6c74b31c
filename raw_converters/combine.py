"""Several files as one document."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from raw_converters import markup
from raw_converters.detection import IMAGE_EXTENSIONS, extension
from raw_converters.document import Block, Document
from raw_converters.figures import Gallery

_LINK_TARGET = re.compile(r"(?<=\]\()(?:figures|pages)/[^()\s]+(?=\))")
_COMMENT = re.compile(r"<!-- (?!bokf:)(.+?) -->")


def is_image(name: str) -> bool:
    return extension(name) in IMAGE_EXTENSIONS


def combine(parts: Sequence[tuple[str, Document]], title: str) -> Document:
    """Each (file name, document) under its own heading, located as `file NAME, page 3`."""
    whole = Document("combined", [Block(markup.defuse(markup.heading(1, title)))], title=title)
    gallery = Gallery([])
    for name, part in parts:
        files = [*(figure.file for figure in part.figures), *part.pages]
        renamed = {file: gallery.claim(file) for file in files}
        place = _place(name)
        whole.blocks.append(Block(markup.defuse(markup.heading(2, name)), place))
        whole.blocks += [_moved(block, place, renamed) for block in part.blocks]
        whole.figures += [replace(figure, file=renamed[figure.file]) for figure in part.figures]
        whole.pages |= {renamed[file]: image for file, image in part.pages.items()}
        whole.warnings += [f"{name}: {warning}" for warning in part.warnings]
        whole.needs_conversion |= part.needs_conversion
        if part.text_origin == "ocr":
            whole.text_origin = "ocr"
    return whole


def gather(kind: str, articles: Sequence[Document], title: str) -> Document:
    """The articles of one XML file: a lone one as it is, several each under its locator."""
    if len(articles) == 1:
        return articles[0]
    whole = Document(kind, title=title)
    for number, article in enumerate(articles, 1):
        whole.blocks += [Block(block.markdown, f"article {number}") for block in article.blocks]
        whole.warnings += article.warnings
    return whole


def attach_images(document: Document, images: Sequence[tuple[str, bytes]]) -> Document:
    """A copy of `document` that ends with these (file name, contents) as figures."""
    figures = list(document.figures)
    gallery = Gallery(figures)
    links = [
        Block(gallery.add(data, name, name=PurePath(name).stem), _place(name))
        for name, data in images
    ]
    return replace(document, blocks=[*document.blocks, *links], figures=figures)


def _place(name: str) -> str:
    return "file " + " ".join(name.replace("--", "–").split())


def _moved(block: Block, place: str, renamed: dict[str, str]) -> Block:
    markdown = _LINK_TARGET.sub(lambda file: renamed.get(file[0], file[0]), block.markdown)
    markdown = _COMMENT.sub(lambda comment: f"<!-- {place}, {comment[1]} -->", markdown)
    return Block(markdown, f"{place}, {block.locator}" if block.locator else place)
