"""Reading the words, rules and pictures of a page from the file."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import median
from typing import Any

import pymupdf

from raw_converters.pdf.layout import SLANTED, WORD_GAP, Box, Line, Page, Style, Word
from raw_converters.pdf.symbols import GlyphNames, font_name

# Clipping drops the text that cropped figures hide, which is often a copy of a whole page.
FLAGS = pymupdf.TEXT_CLIP | pymupdf.TEXT_USE_CID_FOR_UNKNOWN_UNICODE | pymupdf.TEXT_COLLECT_VECTORS
UNMAPPED = pymupdf.mupdf.FZ_STEXT_UNICODE_IS_CID
TURNS = {(1, 0): 0, (0, -1): 1, (-1, 0): 2, (0, 1): 3}
BOLD = re.compile(r"(?i:bold|black|heavy|demi)|\.BI?$|[-_](B|BI|Bd\w*|Md\w*|Medi\w*|Sb\w*)$|^CMBX")
ITALIC = re.compile(r"(?i:ital|obli)|\.B?I$|[-_]B?I$|It$")
INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\x07\x08"
ACCENTS = dict(
    zip("´`¨ˆ˜ˇ˚¸˘", "\u0301\u0300\u0308\u0302\u0303\u030c\u030a\u0327\u0306", strict=True)
)
CELL_GAP = 0.8  # of the type size, as is the next
SCRIPT_SHIFT = 0.1

Raw = dict[str, Any]


def read_page(source: pymupdf.Page) -> Page:
    """The page, held as a viewer shows it."""
    raw = source.get_text("rawdict", flags=FLAGS)
    page = Page(source.number + 1, Box(*(source.rect * source.derotation_matrix)))
    names = GlyphNames(source)
    runs: list[tuple[int, list[Word]]] = []
    for block in raw["blocks"]:
        if "lines" in block:
            for line in block["lines"]:
                x, y = (round(part * 0.52) for part in line["dir"])  # 0 unless within 16 degrees
                turn = TURNS.get((x, y), SLANTED)
                _extend(runs, turn, list(_words(line, turn, names)))
        elif block.get("alpha") and (block["color"] != 0xFFFFFF or block["stroked"]):
            box = Box(*block["bbox"])
            is_rule = min(box.width, box.height) < 2.5
            (page.shapes if block["isrect"] or is_rule else page.curves).append(box)
    page.lines = _lines(runs, page.number)
    images = source.get_textpage(flags=pymupdf.TEXT_CLIP | pymupdf.TEXT_PRESERVE_IMAGES)
    for image in images.extractIMGINFO():
        box = Box(*image["bbox"])  # TeX and Word draw some rules as images
        (page.shapes if min(box.width, box.height) < 2.5 else page.images).append(box)
    page.ocr = bool(page.images) and _is_hidden(raw)
    return page.turned(source.rotation // 90)


def _is_hidden(raw: Raw) -> bool:
    """Whether the text is mostly invisible, as OCR software lays it over a scan."""
    lines = (line for block in raw["blocks"] for line in block.get("lines", ()))
    alphas = [span["alpha"] for line in lines for span in line["spans"]]
    return alphas.count(0) > len(alphas) / 2


@lru_cache(maxsize=1024)
def _style(font: str, size: float, flags: int, color: int) -> Style:
    name = font_name(font)
    bold = bool(flags & pymupdf.TEXT_FONT_BOLD or BOLD.search(name))
    italic = bool(flags & pymupdf.TEXT_FONT_ITALIC or ITALIC.search(name))
    return Style(name, max(round(size, 1), 1.0), bold, italic, color)


def _words(line: Raw, turn: int, names: GlyphNames) -> Iterator[Word]:
    _compose_accents(line)
    spaced = False
    for span in line["spans"]:
        style = _style(span["font"], span["size"], span["flags"], span["color"])
        unmapped = bool(span["char_flags"] & UNMAPPED)
        word = None
        for char in span["chars"]:
            text = char["c"]
            if unmapped and text and not char["synthetic"]:
                text = names.sign(span["font"], text)
            if text.isspace():
                x0, _, x1, _ = Box(*char["bbox"]).turned(turn) if turn else char["bbox"]
                # A space of no width only marks where a line may break.
                if x1 - x0 > 0.02 * style.size:
                    spaced, word = True, None
                continue
            if text in INVISIBLE or (
                text == "\xad" and char is not line["spans"][-1]["chars"][-1] and not word
            ):
                continue
            x0, _, x1, _ = Box(*char["bbox"]).turned(turn) if turn else char["bbox"]
            if word:
                word.text += text
                word.x1 = max(x1, word.x1)
            else:
                x, y = char["origin"]
                word = Word(text, x0, x1, (y, x, -y, -x)[turn], style, spaced, mapped=unmapped)
                spaced = False
                yield word


def _extend(runs: list[tuple[int, list[Word]]], turn: int, words: list[Word]) -> None:
    """Add words to the last run if they go on from it, and start a run at every wide gap."""
    for word in words:
        run = runs[-1][1] if runs and runs[-1][0] == turn else []
        if len(run) == 1 and _is_drop_cap(run[0], word):
            word.text, word.x0, word.spaced = run[0].text + word.text, run[0].x0, False
            run[0] = word
        elif run and _goes_on(run, word):
            if word is words[0]:
                word.spaced = _is_apart(run, word)
            run.append(word)
        else:
            runs.append((turn, [word]))


def _is_apart(run: list[Word], word: Word) -> bool:
    gap = (word.x0 - max(other.x1 for other in run[-3:])) / word.style.size
    # The parts of a small fraction stand over each other: 1 over 3 is not 13.
    stacked = gap < -0.3 and word.style == run[-1].style and word.text[0].isdigit()
    return stacked or gap > WORD_GAP


def _is_drop_cap(letter: Word, word: Word) -> bool:
    size = word.style.size
    large = len(letter.text) == 1 and letter.text.isupper() and letter.style.size > 2 * size
    beside = abs(word.x0 - letter.x1) < size and word.text[0].isalpha()
    return large and beside and 0.5 * size < letter.baseline - word.baseline < letter.style.size


def _goes_on(run: list[Word], word: Word) -> bool:
    last = run[-1]
    size = max(last.style.size, word.style.size)
    shift = abs(word.baseline - last.baseline)
    if shift < 0.3 * size:
        return -size < word.x0 - last.x1 < CELL_GAP * size
    # A superscript may stand right above a subscript.
    small = min(last.style.size, word.style.size) < 0.9 * max(size, run[0].style.size)
    close = last.x0 - 0.3 * size < word.x0 < last.x1 + 0.5 * size
    if small and size < 2.2 * min(last.style.size, word.style.size):
        return close and shift < 0.75 * max(size, run[0].style.size)
    return close and word.x0 > last.x1 - 0.3 * size and shift < 0.55 * size


def _lines(runs: list[tuple[int, list[Word]]], page: int) -> list[Line]:
    lines: list[Line] = []
    seen = set()
    for turn, words in runs:
        _mark_scripts(words)
        _close_up(words)
        line = Line(words, page, len(lines), turn)
        # Some programs make bold type or a shadow by printing the text twice.
        x, y = round(line.box.x0), round(line.baseline)
        if not any((line.text, x + i, y + j) in seen for i in (-1, 0, 1) for j in (-1, 0, 1)):
            seen.add((line.text, x, y))
            lines.append(line)
    return lines


def _close_up(words: list[Word]) -> None:
    """Read `A B S T R A C T` as one word."""
    if len(words) > 5 and all(len(word.text) == 1 and word.text.isalpha() for word in words):
        gaps = [b.x0 - a.x1 for a, b in pairwise(words)]
        for word, gap in zip(words[1:], gaps, strict=True):
            word.spaced = gap > 1.5 * median(gaps)


def _mark_scripts(words: list[Word]) -> None:
    largest = max(word.style.size for word in words)
    full = [word for word in words if word.style.size > 0.87 * largest]
    baseline = max(full, key=lambda word: len(word.text)).baseline
    for word in words:
        shift = (word.baseline - baseline) / largest
        if word.style.size <= 0.87 * largest and abs(shift) > SCRIPT_SHIFT:
            word.script = "sub" if shift > 0 else "sup"


def _compose_accents(line: Raw) -> None:
    """Join each accent that is printed as a glyph of its own to the letter under it."""
    chars = [char for span in line["spans"] for char in span["chars"]]
    for index in [index for index, char in enumerate(chars) if char["c"] in ACCENTS]:
        accent = chars[index]
        centre = (accent["bbox"][0] + accent["bbox"][2]) / 2
        near = chars[max(index - 2, 0) : index + 3]
        under = [c for c in near if c["c"].isalpha() and c["c"] not in ACCENTS]
        under = [c for c in under if c["bbox"][0] < centre < c["bbox"][2]]
        if not under:
            accent["c"] = accent["c"].replace("˚", "°")
            continue
        letter = under[0]["c"].replace("ı", "i") + ACCENTS[accent["c"]]
        under[0]["c"], accent["c"] = unicodedata.normalize("NFC", letter), ""
        # The step back to the accent and on again can look like a space.
        shown = [char for char in chars[max(index - 3, 0) : index + 4] if char["c"]]
        for before, space, after in zip(shown, shown[1:], shown[2:], strict=False):
            if space["synthetic"] and after["bbox"][0] - before["bbox"][2] < 1:
                space["c"] = ""
