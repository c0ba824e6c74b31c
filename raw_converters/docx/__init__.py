"""Word documents, with tracked changes as accepted.

python-docx opens the package. Its paragraphs omit insertions, notes, text boxes and equations, so
the text is read from the XML.
"""

import io
from collections.abc import Iterator
from typing import Any

from docx.package import Package

from raw_converters import markup
from raw_converters.document import Block, Document
from raw_converters.docx.body import Body, Shared
from raw_converters.docx.numbering import Numbering
from raw_converters.docx.styles import Styles
from raw_converters.elements import Element, attribute, find, find_all, parse
from raw_converters.figures import Gallery
from raw_converters.titles import opening


def convert(data: bytes, name: str) -> Document:
    # Unlike docx.Document(), this opens templates and files with macros too.
    package: Any = Package.open(io.BytesIO(data))
    main = package.main_document_part
    root = main.element if hasattr(main, "element") else parse(main.blob)
    document = Document("docx")
    styles = Styles(next((xml for _, xml in _related(main, "styles")), None), root)
    numbering = Numbering(next((xml for _, xml in _related(main, "numbering")), None))
    shared = Shared(document, styles, numbering, Gallery(document.figures))
    document.blocks = [Block(part) for part in Body(main, shared).blocks(find(root, "body"))]
    if not document.title:
        # A manuscript's title comes first, and is seldom styled as one.
        lines = (line for block in document.blocks for line in opening(block.markdown))
        document.title = next(lines, "")
    document.blocks += [*_notes(main, shared), *_comments(main, shared), *_margins(main, shared)]
    return document


def _related(main: Any, kind: str) -> Iterator[tuple[Any, Element]]:
    for relation in main.rels.values():
        if relation.reltype.endswith(f"/{kind}") and not relation.is_external:
            yield relation.target_part, parse(relation.target_part.blob)


def _notes(main: Any, shared: Shared) -> Iterator[Block]:
    for kind in ("footnote", "endnote"):
        for part, root in _related(main, f"{kind}s"):
            body = Body(part, shared)
            for note in find_all(root, kind):
                # A note whose mark was deleted goes with it.
                if number := shared.notes.get((kind, attribute(note, "id"))):
                    words, pictures = body.one_line(note)
                    for markdown in [f"[^{number}]: {words}", *pictures]:
                        yield Block(markdown, f"{kind} {number}")


def _comments(main: Any, shared: Shared) -> Iterator[Block]:
    for part, root in _related(main, "comments"):
        body = Body(part, shared)
        for number, comment in enumerate(find_all(root, "comment"), 1):
            author = attribute(comment, "author")
            passage = markup.line("".join(shared.commented.get(attribute(comment, "id"), [])))
            # Only the opening words, so that the passage cannot be quoted from here.
            start = " ".join(passage.split()[:5]) + "…" * (len(passage.split()) > 5)
            label = "Comment" + f" by {author}" * bool(author) + f" on “{start}”" * bool(passage)
            words, pictures = body.one_line(comment)
            for markdown in [markup.paragraph(f"{label}: {words}"), *pictures]:
                yield Block(markdown, f"comment {number}")


def _margins(main: Any, shared: Shared) -> Iterator[Block]:
    """Headers and footers, each text once."""
    seen = set()
    for kind in ("header", "footer"):
        for part, root in _related(main, kind):
            for markdown in Body(part, shared, paged=True).blocks(root):
                if markdown not in seen and markdown.lower() not in ("page", "page of"):
                    seen.add(markdown)
                    yield Block(markdown, kind)
