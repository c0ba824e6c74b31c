"""JSON, fenced as it was written: parsing it would change `1.10` and drop repeated keys."""

import re
from pathlib import PurePath

from raw_converters import markup
from raw_converters.decoding import decode
from raw_converters.document import Block, Document

_ESCAPES = re.compile(r"(?i)\\\\|(?:\\u(?!00[0-9])[0-9a-f]{4})+")


def convert(data: bytes, name: str) -> Document:
    text = _ESCAPES.sub(_unescape, decode(data))
    return Document("json", [Block(markup.fenced(text, "json"))], title=PurePath(name).stem)


def _unescape(found: re.Match[str]) -> str:
    """Write `\\u00b5g` as `µg`, which is how it will be quoted."""
    if found[0] == "\\\\":
        return found[0]
    text = bytes.fromhex(found[0].lower().replace("\\u", "")).decode("utf-16-be", "surrogatepass")
    return text if text.isprintable() else found[0]
