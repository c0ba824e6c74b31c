"""Pictures of pages, with a quote marked on them."""

from __future__ import annotations

import re
import unicodedata
from difflib import SequenceMatcher

import pymupdf

from raw_converters.document import ConversionError

MAX_PIXELS = 4000  # along the longer side, so that a poster cannot exhaust memory
MIN_RUN = 12  # a shorter run of letters shared with the quote is chance
MARKUP = re.compile(r"<!--.*?-->|</?su[bp]>")


def picture(
    page: pymupdf.Page, dpi: int, clip: pymupdf.Rect | None = None, turn: int | None = None
) -> pymupdf.Pixmap:
    """Render a page or a part of it, as viewers show it or after `turn` quarter turns."""
    area = clip or page.rect
    zoom = min(dpi / 72, MAX_PIXELS / max(area.width, area.height, 1))
    matrix = pymupdf.Matrix(zoom, zoom).prerotate(0 if turn is None else 90 * turn - page.rotation)
    pixmap: pymupdf.Pixmap = page.get_pixmap(matrix=matrix, clip=clip)
    return pixmap


def preview(pdf: pymupdf.Document, number: int, highlight: str) -> bytes:
    """A PNG of one page with `highlight` marked."""
    if not 1 <= number <= pdf.page_count:
        raise ConversionError(f"The PDF has no page {number}. Choose 1 to {pdf.page_count}.")
    page = pdf[number - 1]
    if boxes := _find(page, highlight):
        page.add_highlight_annot(boxes)
    return bytes(picture(page, dpi=130).tobytes("png"))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _find(page: pymupdf.Page, quote: str) -> list[pymupdf.Rect]:
    """The boxes of the quote's words, one for each line that it touches.

    Only letters and digits are compared, so line breaks and hyphens do not matter.
    """
    words = page.get_text("words")
    spelled = [_letters(word[4]) for word in words]
    owners = [index for index, letters in enumerate(spelled) for _ in letters]
    lines: dict[tuple[int, int], pymupdf.Rect] = {}
    for start, size in _runs("".join(spelled), _letters(MARKUP.sub("", quote))):
        for word in words[owners[start] : owners[start + size - 1] + 1]:
            box = pymupdf.Rect(word[:4])
            lines[word[5:7]] = lines.get(word[5:7], box) | box
    return list(lines.values())


def _runs(text: str, quote: str) -> list[tuple[int, int]]:
    """Where the quote lies in the text: whole, or in pieces if the page has only part of it."""
    if quote and quote in text:
        return [(text.index(quote), len(quote))]
    matches = SequenceMatcher(None, text, quote, autojunk=False).get_matching_blocks()
    runs = [(match.a, match.size) for match in matches if match.size >= MIN_RUN]
    return runs if sum(size for _, size in runs) >= min(len(quote) / 2, 2 * MIN_RUN) else []
