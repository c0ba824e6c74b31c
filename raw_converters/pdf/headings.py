"""Headings: short paragraphs, or the first words of long ones, in a face that sets them apart."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from raw_converters.pdf.layout import Item, Line, Paragraph, Style, Word, main_style
from raw_converters.pdf.paragraphs import BULLET, Body, ends_sentence

NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]+(?=\.))\.?(?: \|)? (?=\S)")
REFERENCES = re.compile(r"references?( and notes| cited)?|bibliography|literature cited")
SECTION = re.compile(
    r"abstract|summary|introduction|background|((materials?|patients|subjects) (and|&) )?methods?"
    r"|results( and discussion)?|discussion|conclusions?|acknowledge?ments?|" + REFERENCES.pattern
)
#: Labels of the front matter, which are set like headings but open no section.
FIELD = re.compile(
    r"key ?words?|trial registration n|article (history|info)|citation|received|accepted|revised|published|copyright|correspond|e-?mail|doi"
    r"|(academic |reviewing )?editor|to cite|how to cite|cite this|open access|notes?$|https?"
)
MAX_LENGTH = 220

Face = tuple[str, float, int, bool]


def key(text: str) -> str:
    """A heading without its number, case and punctuation."""
    return " ".join(re.findall(r"\w+|&", NUMBER.sub("", text, 1).casefold().replace("\xad ", "")))


def mark_headings(items: list[Item], body: Body, outline: Iterable[str]) -> list[Item]:
    """Split off run-in headings, and give every heading its role and level."""
    listed = {key(title).replace(" ", "") for title in outline}
    marked: list[Item] = []
    for item in items:
        is_text = isinstance(item, Paragraph) and item.role == "text"
        marked += (
            _split_run_in(item, body, listed) if is_text and isinstance(item, Paragraph) else [item]
        )
    text = [item for item in marked if isinstance(item, Paragraph) and item.role != "caption"]
    candidates = [p for p in text if p.role == "text" and _could_be_heading(p)]
    known = [p for p in candidates if _is_known(p, body, listed)]
    faces = {_face(p) for p in known if _stands_out(p, body)}
    following = dict(zip(text, text[1:], strict=False))
    for _ in range(2):  # the faces of the clear cases settle the doubtful ones
        for paragraph in reversed(candidates):
            after = following.get(paragraph)
            if paragraph in known or (after and _heads(paragraph, after, body, faces)):
                paragraph.role = "heading"
        used = Counter(
            _face(p)
            for p in candidates
            if p.role == "heading" and p.style.size >= 0.95 * body.style.size
        )
        faces |= {face for face, count in used.items() if count > 2}
    _clear_front_matter(text, known)
    _mark_references(text, faces, known)
    _set_levels([p for p in text if p.role == "heading"])
    return marked


def _face(paragraph: Paragraph) -> Face:
    style = paragraph.style
    return style.font, round(style.size * 2) / 2, style.color, paragraph.text.isupper()


def _could_be_heading(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > MAX_LENGTH or len(paragraph.lines) > 4 or not re.search(r"[^\W\d]{3}", text):
        return False
    if BULLET.match(text) or FIELD.match(key(text)) or re.search(r"@|www\.|[=,;]$| = ", text):
        return False
    return not (text.split()[0].islower() and text.split()[0].isalpha()) and text[0] not in "(*†©"


def _differs(style: Style, plain: Style) -> bool:
    return style.font != plain.font or style.color != plain.color or style.size > 1.08 * plain.size


def _stands_out(paragraph: Paragraph, body: Body, plain: Style | None = None) -> bool:
    words = [word for word in paragraph.words if word.text[0].isalpha() and not word.script]
    apart = sum(len(w.text) for w in words if _differs(w.style, plain or body.style))
    return apart > 0.7 * sum(len(word.text) for word in words) or paragraph.text.isupper()


def _is_known(paragraph: Paragraph, body: Body, listed: set[str]) -> bool:
    name = key(paragraph.text)
    if SECTION.fullmatch(name) or SECTION.fullmatch(name.replace(" ", "")):
        return _stands_out(paragraph, body) or not paragraph.text.endswith(".")
    return name.replace(" ", "") in listed


def _heads(paragraph: Paragraph, after: Paragraph, body: Body, faces: set[Face]) -> bool:
    """Whether a short paragraph is the heading of the one after it."""
    text, style = paragraph.text, paragraph.style
    number = NUMBER.match(text)
    if _face(paragraph) in faces and _stands_out(paragraph, body):
        return not text.endswith(".") or bool(number) or len(text) < 120 and style.bold
    opens = (
        after.role == "heading"
        or (len(after.text) > 40 and not after.text[0].islower())
        or BULLET.match(after.text)
    )
    if not opens or style.size < 0.88 * min(after.style.size, body.style.size):
        return False
    if (
        number
        and "." in number[1]
        and len(text) < 120
        and (not text.endswith(".") or _stands_out(paragraph, body))
    ):
        return True
    if after.role != "heading" and not _stands_out(paragraph, body, after.style):
        return False
    if not _stands_out(paragraph, body) or (
        ends_sentence(paragraph.lines[-1])
        and text[-1] == "."
        and not (style.bold and len(paragraph.lines) < 3)
    ):
        return False
    if style.bold or style.size > 1.08 * body.style.size:
        return True
    return style.size > 0.88 * body.style.size and (
        after.role == "heading" or body.has_size(after.style)
    )


def _split_run_in(paragraph: Paragraph, body: Body, listed: set[str]) -> list[Paragraph]:
    words = paragraph.words
    count = _lead_length(
        words,
        paragraph.style if len(paragraph.lines) > 4 else main_style(paragraph.lines[-1].words),
    )
    if not count or count == len(words):
        return [paragraph]
    head, rest = _cut(paragraph, count)
    title, first = head.text, rest.lines[0]
    if (
        not _could_be_heading(head)
        or first.text[0].islower()
        and len(first.words[0].text) > 3
        and first.words[0].text.islower()
    ):
        return [paragraph]
    own_line = first.baseline > head.lines[-1].baseline + 1
    spaced = not own_line and first.box.x0 - head.lines[-1].box.x1 > 0.7 * first.size
    stopped = title[-1] in ".:—" and not re.search(r"\b([A-Z]|al|spp?)\.$", title)
    named = key(title).replace(" ", "") in listed or SECTION.fullmatch(key(title))
    strong = not head.style.italic or head.style.bold
    label = (
        head.style.bold
        and not head.style.italic
        and len(title) < 30
        and first.text[0].isupper()
        and first.words[0].spaced
    )
    if not (
        named
        or stopped
        or spaced
        or (own_line and strong)
        or (label and len(title) > 5 and len(rest.text) > 100)
    ):
        return [paragraph]
    small = rest.style.size < 0.9 * body.style.size
    if not named and not NUMBER.match(title) and (small or (len(rest.text) < 100 and not own_line)):
        return [paragraph]
    head.role, head.level = (
        "heading",
        0 if own_line or key(title) in ("abstract", "summary") else RUN_IN,
    )
    return [head, rest]


RUN_IN = -1


def _lead_length(words: list[Word], plain: Style) -> int:
    """How many words at the start differ from the rest, with their number and full stop."""
    count = 0
    for index, word in enumerate(words[:45]):
        if any(char.isalpha() and char.isascii() for char in word.text) and not word.script:
            if word.style.font == plain.font and word.style.size < 1.08 * plain.size:
                break
            count = index + 1
            if (
                word.text[-1] in ".:"
                and len(word.text) > 3
                and words[index + 1 : index + 2]
                and words[index + 1].style.font != word.style.font
            ):
                return count
    else:
        return 0
    while 0 < count < len(words) and not words[count].text[0].isalpha():
        word = words[count]
        if word.style.font == plain.font and word.text not in (".", ":"):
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


def _clear_front_matter(text: list[Paragraph], known: list[Paragraph]) -> None:
    """Mastheads, subtitles and authors are set large too, but stand around the title."""
    title = next((index for index, p in enumerate(text) if p.role == "title"), -1)
    for index, (paragraph, after) in enumerate(pairwise(text[: title + 5] if title >= 0 else [])):
        if paragraph.role != "heading" or paragraph in known or paragraph.level:
            continue
        names = "," in paragraph.text or any(word.script for word in paragraph.words)
        opens = after.text.endswith(".") and not after.words[0].script
        if index < title or (not NUMBER.match(paragraph.text) and (names or not opens)):
            paragraph.role = "text"


def _mark_references(text: list[Paragraph], faces: set[Face], known: list[Paragraph]) -> None:
    """Bold authors and italic titles in a bibliography are not headings."""
    inside = False
    for paragraph in text:
        if paragraph.role != "heading":
            continue
        if (
            inside
            and paragraph not in known
            and _face(paragraph) not in faces
            and (
                paragraph.level or not paragraph.style.bold or re.search(r"\d{4}|,", paragraph.text)
            )
        ):
            paragraph.role = "text"
        else:
            inside = bool(REFERENCES.fullmatch(key(paragraph.text)))


def _set_levels(headings: list[Paragraph]) -> None:
    """Level 2 is set as `Methods` is; the others follow by number, or by size and weight."""
    sections = [p for p in headings if not p.level and SECTION.fullmatch(key(p.text))]
    ranks = {p: _prominence(p) for p in headings}
    usual = Counter(ranks[p] for p in sections).most_common(1)
    top = usual[0][0] if usual else max(ranks.values(), default=())
    above: list[tuple[float, ...]] = []
    for heading, rank in ranks.items():
        above = [other for other in above if other > rank and rank < top]
        if key(heading.text) == "abstract":
            above = []
        number = NUMBER.match(heading.text)
        depth = number[1].count(".") if number and "." in number[1] else len(above)
        heading.level = min(2 + depth, 6)
        above.append(rank)


def _prominence(heading: Paragraph) -> tuple[float, ...]:
    style = heading.style
    return (
        not heading.level,
        _face(heading)[1],
        heading.text.isupper(),
        style.bold,
        not style.italic,
    )
