"""Plain text and Markdown, which are kept as they are."""

import re

from raw_converters.decoding import decode
from raw_converters.document import Block, Document

# Alone on a line near the top, a DOI is the text's own; anywhere else it may be a citation.
_OWN_DOI = re.compile(
    r"(?im)^(?:\**doi[*:]* *|(?=http))(?:https?://doi\.org/)?(10\.\d{4,9}/\S*[\w)])[. ]*$"
)
_TOP_LINES = 12


def convert(data: bytes, name: str) -> Document:
    text = decode(data)
    own = _OWN_DOI.findall("\n".join(text[:2000].split("\n")[:-1][:_TOP_LINES]))
    return Document("text", [Block(text)], ids={"doi": own[0]} if len(own) == 1 else {})
