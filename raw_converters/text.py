"""Plain text and Markdown, which are kept as they are."""

from raw_converters.decoding import decode
from raw_converters.document import Block, Document


def convert(data: bytes, name: str) -> Document:
    return Document("text", [Block(decode(data))])
