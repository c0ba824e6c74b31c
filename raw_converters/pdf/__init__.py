"""PDF to Markdown. PyMuPDF is slow to import, so each function loads it on first use."""

from raw_converters.document import Document
from raw_converters.failures import reading

__all__ = ["convert", "plain_text", "render_page"]


def convert(data: bytes, name: str) -> Document:
    """Convert the contents of the PDF called `name`."""
    from raw_converters.pdf.file import opened
    from raw_converters.pdf.pipeline import convert_pdf

    with reading(name), opened(data) as pdf:
        return convert_pdf(pdf)


def plain_text(data: bytes) -> str:
    """The text layer as the file stores it, with no repair, ordering or OCR."""
    from raw_converters.pdf.file import opened

    with opened(data) as pdf:
        return "\n".join(page.get_text() for page in pdf.pages())


def render_page(data: bytes, number: int, highlight: str = "") -> bytes:
    """A PNG of page `number`, counted from 1, with the words of `highlight` marked if found."""
    from raw_converters.pdf.file import opened
    from raw_converters.pdf.preview import preview

    with opened(data) as pdf:
        return preview(pdf, number, highlight)
