"""Plain text and Markdown, which are kept as they are."""

from raw_converters.document import Block, Document


def convert(data: bytes, name: str) -> Document:
    text = data.decode("utf-8-sig")
    return Document("text", [Block(text)], title=text.strip().partition("\n")[0].lstrip("# "))
