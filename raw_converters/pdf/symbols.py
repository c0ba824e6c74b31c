"""Repair of fonts that map their glyphs to the wrong characters, so that µg reads as lg."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import pymupdf

from raw_converters.pdf import glyphs
from raw_converters.pdf.layout import Line, Page, Word, spell
from raw_converters.symbol_fonts import symbols

UNKNOWN = "\ufffd"
PRIVATE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff]")
UNIT = r"(g|[lLmMs]|mol|Ci|IU|U)\b"
#: A sign in a font of its own, what stands before and after it, and the layout that this betrays.
CLUES = [
    ("l", r"[\d(/] ?$", UNIT, glyphs.GREEK_BY_ORDER),
    ("m", r"[\d(/] ?$", UNIT, glyphs.GREEK_BY_SOUND),
    ("¼", r"[A-Za-z)]\d? ?$", r"\W?\d", glyphs.TEX_SYMBOLS | glyphs.TEX_EXTRAS),
    ("9", r"\d $", r"10", glyphs.TIMES_SIGNS),
    ("5", r"\b[nNpP] $", r"\.?\d", glyphs.MATH_PI),
    (",", r"\b[pP] $", r"0?\.\d", glyphs.MATH_PI),
]


@lru_cache(maxsize=512)
def font_name(name: str) -> str:
    """A font's name without the marks of its subset, so that each face has one name."""
    name = re.sub(r"^[A-Z]{6}\+|^[A-Z][a-z]{5}(?=Adv)", "", name)
    return re.sub(r"\+[0-9a-f]{2}$|(?<=Regular)\d+$|(?<=-It)\d+$|(?<=Bold)\d+$", "", name)


class GlyphNames:
    """The names that a page's fonts give to the codes that have no character."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._fonts: dict[str, dict[int, str] | None] = {}

    def sign(self, font: str, code: str) -> str:
        if font not in self._fonts:
            self._fonts[font] = self._read(font)
        names, layout = self._fonts[font], glyphs.layout_of(font_name(font))
        if names is None:
            return UNKNOWN
        if name := names.get(ord(code)):
            # Bitmap fonts from TeX name each glyph for its own code.
            if re.fullmatch(rf"[a-z]?{ord(code)}", name) and code.isprintable():
                return code
            is_tex = not glyphs.TEX_NAMES.isdisjoint(names.values()) and "Adv" in font
            return glyphs.by_name(name, layout or (glyphs.TEX_SYMBOLS if is_tex else {})) or UNKNOWN
        return layout.get(code) or (code if " " <= code <= "~" else UNKNOWN)

    def _read(self, font: str) -> dict[int, str] | None:
        """The font's /Differences; None if its codes are mere positions, which say nothing."""
        listed = self._page.get_fonts()
        fonts = [f for f in listed if re.sub(r"^\w{6}\+", "", f[3]) == font]
        fonts = fonts or [f for f in listed if font in f[3] or f"({f[0]} " in font]
        simple = [xref for xref, _, kind, *_ in fonts if kind != "Type0"]
        names: dict[int, str] = {}
        for xref in simple:
            for code, name in _differences(self._page.parent, xref):
                # Two subsets of one font may use a code for different glyphs.
                names[code] = name if names.get(code, name) == name else ".notdef"
        return names if simple else None


def _differences(pdf: pymupdf.Document, xref: int) -> Iterator[tuple[int, str]]:
    code = 0
    array = pdf.xref_get_key(xref, "Encoding/Differences")[1]
    for number, name in re.findall(r"(\d+)|/([^\s/\]]+)", array):
        if number:
            code = int(number)
        else:
            yield code, name
            code += 1


def repair(pages: list[Page]) -> None:
    """Put the right characters in place of those that symbol fonts claim."""
    lines = [line for page in pages for line in page.lines]
    layouts = dict(_layouts(lines))
    for line in lines:
        for word in line.words:
            if not word.mapped and (layout := layouts.get(word.style.font)):
                word.text = "".join(layout.get(char, char) for char in word.text)
            if not word.text.isascii() or not word.text.isprintable():
                word.text = _plain(word)
        line.words = [word for word in line.words if word.text]
        line.text = spell(line.words)
    for page in pages:
        page.lines = [line for line in page.lines if line.words]


def _layouts(lines: list[Line]) -> Iterator[tuple[str, glyphs.Layout]]:
    """The layout of each symbol font, known by its name or from how its signs are used."""
    uses: dict[str, list[tuple[Line, int]]] = defaultdict(list)
    for line in lines:
        for index, word in enumerate(line.words):
            uses[word.style.font].append((line, index))
    for font, places in uses.items():
        texts = [line.words[index].text for line, index in places]
        if layout := glyphs.layout_of(font):
            words = (line.words[index] for line, index in places)
            yield font, _unless_mapped(font, layout, "".join(w.text for w in words if not w.mapped))
        elif len(texts) > 2 and len(set(texts)) == 1 and all(map(_opens_item, places)):
            yield font, {texts[0]: "•"}
        elif all(len(text) <= 2 for text in texts):
            yield font, _infer(places)


def _opens_item(place: tuple[Line, int]) -> bool:
    """Whether a lone upright letter starts the line, as the bullets of dingbat fonts do."""
    line, index = place
    word = line.words[index]
    letter = re.fullmatch("[b-jlmoqsuvw]", word.text) and not word.style.italic
    alone = index == 0 and all(after.spaced for after in line.words[1:2])
    return bool(letter) and alone and not _is_text_face(word.style.font)


def _unless_mapped(font: str, layout: glyphs.Layout, text: str) -> glyphs.Layout:
    """A well-made copy of a known font has the right characters already."""
    if font.startswith("CM") or re.search("[α-ω−≤≥]", text):
        return {}
    return layout


def _infer(places: list[tuple[Line, int]]) -> glyphs.Layout:
    layout: glyphs.Layout = {}
    for line, index in places:
        word, rest = line.words[index], line.words[index + 1 : index + 3]
        before = spell(line.words[max(index - 2, 0) : index]) + " " * word.spaced
        if not rest or rest[0].style.font == word.style.font or word.script:
            continue
        if word.text.isalpha() and (rest[0].spaced or _is_text_face(word.style.font)):
            continue
        for sign, left, right, clue in CLUES:
            if word.text == sign and re.search(left, before) and re.match(right, spell(rest)):
                layout = clue | layout
    return layout


def _is_text_face(font: str) -> bool:
    """An italic m before a unit is only an m."""
    return bool(re.search(r"Times|Arial|Helvetica|Minion|Myriad|Calibri|Cambria|^CM|\.B?I$", font))


def _plain(word: Word) -> str:
    """Spell out ligatures and mathematical alphabets, and resolve private-use characters."""

    def private(match: re.Match[str]) -> str:
        code = ord(match[0])
        if 0xF020 <= code <= 0xF0FF and re.search("Symbol|dings", word.style.font):
            return symbols(match[0], re.sub("-.*", "", word.style.font))
        if 0xF730 <= code <= 0xF77A:  # Adobe's old-style digits and small capitals
            return chr(code - 0xF700)
        return "" if 0xF8E5 <= code <= 0xF8FE else UNKNOWN  # pieces of tall brackets

    text = re.sub(
        "[\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff]",
        lambda match: unicodedata.normalize("NFKC", match[0]),
        word.text,
    )
    return PRIVATE.sub(private, text).replace("∗", "*")
