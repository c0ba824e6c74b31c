"""What headings say, whatever they look like."""

from __future__ import annotations

import re
from collections.abc import Iterable

from raw_converters.pdf.layout import Paragraph
from raw_converters.pdf.paragraphs import BULLET

NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2})*|[IVX]+(?=\.))\.?(?: \|)? (?=\S)")
ABSTRACT = re.compile(r"abstract|summary")
REFERENCES = re.compile(r"references?( and notes| cited)?|bibliography|literature cited")
SECTION = re.compile(
    r"introduction|background|((materials?|patients|subjects) (and|&) )?methods?|discussion"
    r"|results( and discussion)?|conclusions?|acknowledge?ments?"
    rf"|{ABSTRACT.pattern}|{REFERENCES.pattern}"
)
#: Labels of the front matter, which are set like headings but open no section.
FIELD = re.compile(
    r"key ?words?|trial registration n|article ?(history|info)|citation|received|accepted|revised"
    r"|published|copyright|correspond(ence|ing author)|e ?mail|doi\b|https?|open access|notes?$"
    r"|(academic |reviewing )?editor\b|(how )?to cite|cite this"
)
#: A footnote, an address, a list of names, a formula, or a line of a table of contents.
NEVER = re.compile(r"^[(*†©]|@|www\.|[,;]$| =|(\. ?){4}")
MAX_LENGTH = 220


def key(text: str) -> str:
    """A heading without its number, case and punctuation."""
    return " ".join(re.findall(r"\w+|&", NUMBER.sub("", text, 1).casefold().replace("\xad ", "")))


def depth(text: str) -> int:
    """1 for `2.3 Patients`, 2 for `2.3.1 Consent`, and 0 for any other heading."""
    number = NUMBER.match(text)
    return number[1].count(".") if number else 0


def could_be_heading(paragraph: Paragraph) -> bool:
    if len(paragraph.lines) > 4 or len(text := paragraph.text) > MAX_LENGTH:
        return False
    if BULLET.match(text) or FIELD.match(key(text)) or NEVER.search(text):
        return False
    lower_case = re.match(r"[a-z]+( |$)", text) and not SECTION.fullmatch(text)
    return bool(re.search(r"[^\W\d]{3}", text)) and not lower_case


class Outline:
    """The headings to expect: those of most papers, and those in this file's bookmarks."""

    def __init__(self, bookmarks: Iterable[str]) -> None:
        self._listed = {key(title).replace(" ", "") for title in bookmarks}

    def __contains__(self, text: str) -> bool:
        name = key(text)
        return bool(SECTION.fullmatch(name)) or name.replace(" ", "") in self._listed
