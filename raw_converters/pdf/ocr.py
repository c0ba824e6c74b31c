"""Pages that are only pictures of text, read by Tesseract."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
from statistics import median
from xml.etree import ElementTree

import pymupdf

from raw_converters.pdf.layout import OCR_FONT, Box, Line, Page, Style, Word
from raw_converters.pdf.preview import picture
from raw_converters.pdf.symbols import UNKNOWN

DPI = 300
TIMEOUT = 120  # seconds for one page
MIN_LETTERS = 200  # a scan may carry a stamp or a page number as real text
MIN_WORDS = 100  # among pages with text, a picture with fewer words is a figure
LINES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


class Unreadable(Exception):
    """Why OCR gave no text."""


def scans_among(pages: list[Page]) -> list[Page]:
    """The pages that are photographed, have letters drawn as curves, or only unknown signs."""
    typeset = sum(_letters(page) >= MIN_LETTERS for page in pages) >= len(pages) / 2
    return [page for page in pages if _lacks_text(page, typeset)]


def _letters(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)


def _lacks_text(page: Page, typeset: bool) -> bool:
    if _letters(page) >= MIN_LETTERS:
        return sum(line.text.count(UNKNOWN) for line in page.lines) > _letters(page) / 2
    covered = sum(image.area for image in page.images) / page.box.area
    # Among pages of text, a picture with margins around it is a figure.
    if page.lines or typeset:
        return covered > 0.8 or len(page.curves) > 1000
    return covered > 0.02 or len(page.curves) > 20


def best_reading(source: pymupdf.Page, scan: Page, all_scanned: bool) -> Page:
    """The page from OCR, unless it proves to be a figure, or a slide that had its text already."""
    page = _recognise(source, scan)
    gained = _words(page) - 2 * _words(scan)
    if gained >= (1 if all_scanned else MIN_WORDS):
        return page
    if all_scanned and not _words(scan):
        raise Unreadable("Tesseract found no words")
    return scan


def _words(page: Page) -> int:
    return sum(len(re.findall(r"[^\W\d]{3,}", line.text)) for line in page.lines)


def _recognise(source: pymupdf.Page, scan: Page) -> Page:
    """The page as Tesseract reads it."""
    program = shutil.which("tesseract")
    if not program:
        raise Unreadable("Tesseract is not installed (Debian's package is tesseract-ocr)")
    image = picture(source, DPI)
    try:
        result = subprocess.run(
            [program, "stdin", "stdout", "--dpi", str(DPI), "-c", "tessedit_create_hocr=1"],
            input=pymupdf.Pixmap(pymupdf.csGRAY, image).tobytes("pgm"),
            capture_output=True,
            check=True,
            timeout=TIMEOUT,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads only slow each other down
        )
    except subprocess.CalledProcessError as error:
        cause = " ".join(error.stderr.decode(errors="replace").split())[:200]
        raise Unreadable(f"Tesseract failed ({cause})") from error
    except subprocess.TimeoutExpired as error:
        raise Unreadable(f"Tesseract took more than {TIMEOUT} seconds") from error
    page = Page(scan.number, scan.box, turn=scan.turn, ocr=True)
    _read_hocr(ElementTree.fromstring(result.stdout), page, source.rect.width / image.width)
    return page


def _numbers(element: ElementTree.Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title", ""))
    return [float(number) for number in found[1].split()] if found else [0, 0]


def _read_hocr(root: ElementTree.Element, page: Page, scale: float) -> None:
    def box(element: ElementTree.Element) -> Box:
        x0, y0, x1, y1 = (number * scale for number in _numbers(element, "bbox"))
        return Box(x0 + page.box.x0, y0 + page.box.y0, x1 + page.box.x0, y1 + page.box.y0)

    def of_class(parent: ElementTree.Element, *names: str) -> list[ElementTree.Element]:
        return [element for element in parent.iter() if element.get("class") in names]

    page.shapes = [box(rule) for rule in of_class(root, "ocr_separator")]
    page.images = [box(photo) for photo in of_class(root, "ocr_photo")]
    usual = median([_numbers(line, "x_size")[0] for line in of_class(root, *LINES)] or [1])
    sizes = [usual]
    for paragraph in of_class(root, "ocr_par"):
        lines = of_class(paragraph, *LINES)
        # The measured height of type varies from line to line, and only large steps are real.
        size = median([_numbers(line, "x_size")[0] for line in lines] or [usual])
        size = next((known for known in sizes if 0.75 < size / known < 1.2), size)
        sizes.append(size)
        style = Style(OCR_FONT, round(size * scale, 1))
        for line in lines:
            slope, offset = _numbers(line, "baseline")
            baseline = box(line).y1 + offset * scale + slope * box(line).width / 2
            runs: list[list[Word]] = []
            for element in of_class(line, "ocrx_word"):
                if text := "".join(element.itertext()).strip():
                    word = Word(text, box(element).x0, box(element).x1, baseline, style, True)
                    if not runs or word.x0 - runs[-1][-1].x1 > 1.3 * style.size:
                        runs.append([])
                    runs[-1].append(word)
            for run in runs:
                page.lines.append(Line(run, page.number, len(page.lines), page.turn))
