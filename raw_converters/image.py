"""A picture, kept as a figure for a person or an agent to transcribe."""

from pathlib import PurePath

from raw_converters.detection import extension, image_type
from raw_converters.document import Block, ConversionError, Document
from raw_converters.figures import Gallery


def convert(data: bytes, name: str) -> Document:
    path = PurePath(name)
    if not image_type(data) and extension(name) not in ("bmp", "svg", "heic"):
        raise ConversionError("it is not the picture that its name says. Get a fresh copy.")
    document = Document("image", title=path.stem, needs_conversion=True)
    origin = f"{path.stem}.{image_type(data)}" if image_type(data) else path.name
    document.blocks.append(Block(Gallery(document.figures).add(data, origin, name=path.stem)))
    document.warnings.append("An image has no text to check quotes against. Transcribe it.")
    return document
