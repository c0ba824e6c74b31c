"""Documents to Markdown: bytes in, located blocks out.

>>> convert(b"# A note\\n\\nIts text.", "note.md").title
'A note'
"""

from importlib import import_module

from raw_converters import markup
from raw_converters.detection import detect, unwrap
from raw_converters.document import Block, ConversionError, Document, Figure
from raw_converters.failures import reading
from raw_converters.tables import TABLE_KINDS
from raw_converters.titles import choose_title

__all__ = ["VERSION", "Block", "ConversionError", "Document", "Figure", "convert"]

#: Raise this whenever a change alters the text that some file converts to.
VERSION = "1"


def convert(data: bytes, name: str) -> Document:
    """Convert the contents of the file called `name`, or raise `ConversionError`."""
    with reading(name):
        data, inner_name = unwrap(data, name)
        if not data:
            raise ConversionError("it is empty. Check that it was saved or downloaded in full.")
        kind = detect(data, inner_name)
        document = _convert_kind(kind, data, inner_name)
        if kind != "pdf":  # Its blocks hold page locators, so it guards its own text.
            _finish(document)
        document.title = choose_title(document, inner_name)
        return document


def _convert_kind(kind: str, data: bytes, name: str) -> Document:
    # A converter is imported when it is needed, since most bring a heavy library.
    if kind in TABLE_KINDS:
        from raw_converters import spreadsheet

        return spreadsheet.convert(data, name, kind)
    document: Document = import_module(f"raw_converters.{kind}").convert(data, name)
    return document


def _finish(document: Document) -> None:
    """Keep the text from passing for a locator, and its absence from passing for success."""
    document.blocks = [
        Block(markup.defuse(block.markdown), markup.defuse(block.locator))
        for block in document.blocks
        if block.markdown and not block.markdown.isspace()
    ]
    if not document.blocks:
        raise ConversionError("it holds no text. Check that it is the right file.")
    worded = any(not block.markdown.startswith(("![", "## ")) for block in document.blocks)
    if document.figures and not worded and not document.needs_conversion:
        document.needs_conversion = True
        document.warnings.append("It holds pictures but no text. Transcribe them.")
