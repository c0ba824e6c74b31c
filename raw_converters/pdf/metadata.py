"""Title, authors, year and DOI, from the first page and the file's own properties."""

from __future__ import annotations

import re
from collections import Counter
from itertools import takewhile

from raw_converters.pdf.layout import Item, Line, Paragraph
from raw_converters.pdf.paragraphs import Body, same_size
from raw_converters.pdf.wording import SECTION, key

DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>|]*[^\s\"<>|.,;:'\]]")
YEAR = r"\b(19[4-9]\d|20\d\d)\b"
MASTHEAD = re.compile(
    r"((original|research|review|brief|short|case|clinical|open) ?)+"
    r"(article|paper|report|communication|research|investigation|access)s?|.*\bjournal of\b.*"
)
NAME = re.compile(r"(?:[^\W\d_][\w'’.‐‑-]* ){1,7}[^\W\d_][\w'’‐‑-]+\.?")
PARTICLE = re.compile(r"van|von|de[lnr]?|d[aiou]s?|la|le|bin|al|el|ter?|[a-z]+['’-][A-Z].*")
DEGREE = re.compile(r"\b(M\.?D|Ph\.?D|M\.?Sc?|MPH|MB+S|BSc?|RN|DPhil|PharmD|DVM|F[A-Z]{3,5})\b\.?")
NOT_A_NAME = re.compile(
    r"(?i)universit|department|institut|hospital|school|college|cent(er|re)\b|laborator|research"
    r"|article|group\b|study|division|faculty|\bthe\b|\bof\b|access"
)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def mark_title(items: list[Item], stated: str, margins: list[Line], body: Body) -> Paragraph | None:
    """Find the title: the words that the file's properties state, else the largest on page 1."""
    text = [item for item in items if isinstance(item, Paragraph) and item.role == "text"]
    front = [p for p in text if p.page == text[0].page]
    parts = _stated(front, _letters(stated)) if len(stated) > 20 else []
    if not parts and (first := _largest(front, margins, body)):
        parts = _with_later_lines(first, front[front.index(first) + 1 :])
    return _merge(parts, items) if parts else None


def _largest(front: list[Paragraph], margins: list[Line], body: Body) -> Paragraph | None:
    # The journal's name may be larger than the title, but the running citation repeats it.
    citations = " ".join(_letters(line.text) for line in margins if re.search(YEAR, line.text))
    possible = [p for p in front if _could_be_title(p) and _letters(p.text) not in citations]
    large = [p for p in possible if p.style.size > 1.15 * body.style.size]
    # A manuscript's title is merely bold, and comes before its first section.
    opening = list(takewhile(lambda p: not SECTION.fullmatch(key(p.text)), front))
    bold = [p for p in possible if p in opening and (p.style.bold or p.text.isupper())]
    options = [p for p in large if len(p.text.split()) > 3] or large or bold
    return max(options, key=lambda p: (round(p.style.size), p.style.bold), default=None)


def _with_later_lines(first: Paragraph, rest: list[Paragraph]) -> list[Paragraph]:
    parts = [first]
    for paragraph in rest:
        last = parts[-1].lines[-1]
        close = -0.5 < (paragraph.box.y0 - last.box.y1) / last.size < 1.8
        alike = paragraph.style.font == last.style.font and same_size(paragraph.style, last.style)
        several_names = len(_names(paragraph)) > 1
        if not (close and alike) or several_names or SECTION.fullmatch(key(paragraph.text)):
            break
        parts.append(paragraph)
    return parts


def _could_be_title(paragraph: Paragraph) -> bool:
    name = key(paragraph.text)
    worded = len(re.findall(r"[^\W\d]", name)) > 5 and len(paragraph.text) < 400
    is_prose = len(paragraph.lines) > 3 and paragraph.text.endswith(".")
    return worded and not is_prose and not MASTHEAD.fullmatch(name) and not SECTION.fullmatch(name)


def _stated(front: list[Paragraph], letters: str) -> list[Paragraph]:
    runs = (front[start : start + count] for start in range(len(front)) for count in (1, 2, 3))
    found = [run for run in runs if _letters("".join(p.text for p in run)) == letters]
    return max(found, key=lambda run: run[0].style.size, default=[])


def _merge(parts: list[Paragraph], items: list[Item]) -> Paragraph:
    title = parts[0]
    for part in parts[1:]:
        title.lines += part.lines
        items.remove(part)
    title.role, title.level = "title", 1
    # A margin of dates and addresses is read before the title, but belongs after the page's text.
    before = items[: items.index(title)]
    margin = [item for item in before if item.page == title.page and item.box.y1 > title.box.y0]
    end = max(index for index, item in enumerate(items) if item.page == title.page) + 1
    items[:end] = [item for item in items[:end] if item not in margin] + margin
    return title


def find_authors(items: list[Item], title: Paragraph | None) -> list[str]:
    """The names in the first lines under the title."""
    if not title:
        return []
    below = [
        item
        for item in items
        if isinstance(item, Paragraph) and item.page == title.page
        if item.box.y0 > title.box.y0 + 1 and item.box.x_overlap(title.box) > 0
    ]
    names: list[str] = []
    first = None
    for paragraph in sorted(below, key=lambda paragraph: paragraph.box.y0)[:5]:
        found = _names(paragraph)
        if first and (not found or paragraph.style != first.style):
            break
        if found:
            first = first or paragraph
            names += found
    return list(dict.fromkeys(names))


def _names(paragraph: Paragraph) -> list[str]:
    """The people in a paragraph, or none if it is mostly something else."""
    text = ""
    for line in paragraph.lines:
        text += "" if text.endswith("-") else " "
        text += "".join(
            "," if word.script else " " * word.spaced + word.text for word in line.words
        )
    text = re.split(r"\b(?:on behalf of|for the)\b", DEGREE.sub(",", text))[0]
    parts = re.split(r"[,;·•&|*†‡§¶#\d\ufffd✉]|\band\b", text)
    parts = [" ".join(part.split()) for part in parts if len(part.strip()) > 3]
    names = [part.rstrip(".") for part in parts if _is_name(part)]
    return names if len(names) > 0.6 * len(parts) else []


def _is_name(text: str) -> bool:
    capitals = all(word[0].isupper() or PARTICLE.fullmatch(word) for word in text.split())
    return capitals and bool(NAME.fullmatch(text)) and not NOT_A_NAME.search(text)


def find_doi(first_page: str, margins: list[Line], properties: str) -> str:
    """The paper's own DOI: the one that its first page, margins and properties repeat most."""
    votes: Counter[str] = Counter()
    for text in (properties, first_page, "\n".join(line.text for line in margins)):
        for found in DOI.findall(text):
            doi = found.split(")")[0] if found.count(")") > found.count("(") else found
            # Funders have DOIs too, and so has each journal's policy on corrections.
            if not doi.startswith("10.13039/") and "crossmark" not in doi.lower():
                votes[re.sub(r"(/-/DC.*|&domain.*|doi:?)$", "", doi)] += 1
    whole = [d for d in votes if re.search(r"/.*\d", d)]
    return max(whole, key=votes.__getitem__, default="")


def cited_doi(title: str, paragraphs: list[str]) -> str:
    """The DOI in a note on how to cite the paper, which repeats its title."""
    notes = [p for p in paragraphs if len(title) > 30 and "10." in p and len(p) < 900]
    return find_doi(next((p for p in notes if _letters(title) in _letters(p)), ""), [], "")


def find_year(first_page: str, margins: list[Line], created: str) -> int | None:
    """The year of the running citation, else of publication or copyright, else of the file."""
    heads = "\n".join(n.text for n in margins if not re.search(r"(?i)download|guest|^\d+$", n.text))
    for pattern, text in (
        (rf"(?<![\w./-]){YEAR}(?![/–-]|\.\d)", heads),
        (rf"(?i)(?:published|posted)\b.{{0,30}}?{YEAR}", first_page),
        (rf"(?i)(?:©|copyright).{{0,40}}?{YEAR}", first_page),
        (rf"(?i)accepted\b.{{0,30}}?{YEAR}", first_page),
        (r"^D:(\d{4})", created),
    ):
        if years := Counter(re.findall(pattern, text)):
            return int(years.most_common(1)[0][0])
    return None
