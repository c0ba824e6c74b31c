"""A file of no known format: a placeholder for a person or an agent to fill."""

from pathlib import PurePath

from raw_converters import markup
from raw_converters.detection import extension
from raw_converters.document import Block, Document

_SAVE_AS = {
    "doc": "docx",
    "rtf": "docx",
    "odt": "docx",
    "ppt": "pptx",
    "odp": "pptx",
    "xlsb": "xlsx",
}


def convert(data: bytes, name: str) -> Document:
    kind, path = extension(name), PurePath(name)
    remedy = f"Save it as {_SAVE_AS.get(kind, 'PDF or text')}, or transcribe it."
    return Document(
        kind or "bin",
        [Block(markup.paragraph(f"{path.name} ({len(data):,} bytes) has not been converted."))],
        title=path.stem,
        needs_conversion=True,
        warnings=[f"There is no converter for this format. {remedy}"],
    )
