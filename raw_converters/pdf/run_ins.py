"""Headings that are the first words of a paragraph, as in `2.1. Patients. We enrolled …`."""

from __future__ import annotations

import re

from raw_converters.pdf.layout import OCR_FONT, Line, Paragraph, Style, Word, main_style
from raw_converters.pdf.paragraphs import Body
from raw_converters.pdf.wording import ABSTRACT, NUMBER, Outline, could_be_heading, depth, key

MAX_WORDS = 45
MIN_TEXT = 100  # less text than this after a bold word is a field and its value


def split_run_in(paragraph: Paragraph, body: Body, outline: Outline) -> list[Paragraph]:
    """The paragraph alone, or its heading and the rest."""
    words = paragraph.words
    plain = main_style(words if len(paragraph.lines) > 4 else paragraph.lines[-1].words)
    count = _numbered_lead(paragraph) if plain.font == OCR_FONT else _styled_lead(words, plain)
    if not 0 < count < len(words):
        return [paragraph]
    head, rest = _cut(paragraph, count)
    own_line = rest.lines[0].baseline > head.lines[-1].baseline + 1
    if not could_be_heading(head) or re.match(r"[a-z]{4,}\b", rest.lines[0].text):
        return [paragraph]
    if head.text not in outline:
        minor = rest.style.size < 0.9 * body.style.size or (
            len(rest.text) < MIN_TEXT and not own_line
        )
        if not _is_set_off(head, rest, own_line) or (minor and not NUMBER.match(head.text)):
            return [paragraph]
    head.role = "heading"
    head.run_in = not own_line and not ABSTRACT.fullmatch(key(head.text))
    return [head, rest]


def _is_set_off(head: Paragraph, rest: Paragraph, own_line: bool) -> bool:
    """A species in italics may open a sentence too, but nothing parts it from the next word."""
    title, style, first = head.text, head.style, rest.lines[0]
    if title[-1] in ".:—" and not re.search(r"\b([A-Z]|al|spp?)\.$", title):
        return True
    if own_line:
        return style.bold or not style.italic
    if first.box.x0 - head.lines[-1].box.x1 > 0.7 * first.size:
        return True
    opens_sentence = first.text[0].isupper() and first.words[0].spaced
    return style.bold and not style.italic and 5 < len(title) < 30 and opens_sentence


def _numbered_lead(paragraph: Paragraph) -> int:
    """Without fonts to go by: the words from a section number to the first full stop."""
    if not depth(paragraph.lines[0].text):
        return 0
    words = enumerate(paragraph.words[1:12], 2)
    return next((count for count, word in words if word.text.endswith(".")), 0)


def _styled_lead(words: list[Word], plain: Style) -> int:
    """How many words at the start are in another face, with their number and full stop."""
    count = 0
    for index, word in enumerate(words[:MAX_WORDS]):
        if word.script or not re.search("[A-Za-z]", word.text):
            continue
        if word.style.font == plain.font and word.style.size < 1.08 * plain.size:
            return _with_ending(words, count, plain) if count else 0
        count = index + 1
        changes = any(after.style.font != word.style.font for after in words[count : count + 1])
        if changes and len(word.text) > 3 and word.text[-1] in ".:":
            return count
    return 0


def _with_ending(words: list[Word], count: int, plain: Style) -> int:
    for word in words[count:]:
        if word.text[0].isalpha() or (word.style.font == plain.font and word.text not in ".:"):
            break
        count += 1
        if word.text[-1] in ".:":
            break
    return count


def _cut(paragraph: Paragraph, count: int) -> tuple[Paragraph, Paragraph]:
    head: list[Line] = []
    rest: list[Line] = []
    for line in paragraph.lines:
        for part, words in ((head, line.words[:count]), (rest, line.words[count:])):
            if words:
                part.append(line.with_words(words))
        count = max(count - len(line.words), 0)
    return Paragraph(head), Paragraph(rest, full=paragraph.full)
