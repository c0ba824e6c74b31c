"""Documents to Markdown: bytes in, located blocks out.

>>> convert(b"# A note\\n\\nIts text.", "note.md").title
'A note'
"""

from importlib import import_module
from pathlib import PurePath

from raw_converters.document import Block, ConversionError, Document, Figure

__all__ = ["VERSION", "Block", "ConversionError", "Document", "Figure", "convert"]

#: Raise this whenever a change alters the text that some file converts to.
VERSION = "1"


def convert(data: bytes, name: str) -> Document:
    """Convert the contents of the file called `name`."""
    module = "pdf" if PurePath(name).suffix.lower() == ".pdf" else "text"
    document: Document = import_module(f"raw_converters.{module}").convert(data, name)
    return document
