"""Telling `inflam-`/`mation` from `doctor-`/`diagnosed`, with the document as the dictionary."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from raw_converters.pdf.layout import Line

HYPHENS = "-‐‑"
SOFT_HYPHEN = "\xad"
#: The end of a line and the start of the next, where a break comes with no hyphen and no space.
UNBROKEN = [
    (r"(://|www\.|\b10\.\d{4})\S*[./_=]$|https?:/*$|doi\W\S*10\.$", r"[a-z\d/]\S*[./\d]"),
    (r"^(?!http).+[–—/@]$", ""),
    (r"\w\.$", r"(gov|org|com|edu)\b"),
    (r"[ACGTU]{5}$", r"[ACGTU]{4}"),
]
#: Words that nearly always keep a hyphen after them, and before them.
FIRST = re.compile(
    r"self|one|well|non|half|cross|high|low|long|short|two|three|four|five|double|first"
)
SECOND = re.compile(
    r"(adjust|associat|bas|blind|cent(er|r)|confirm|controll|defin|deriv|diagnos|direct|expos"
    r"|guid|induc|infect|label|link|match|mediat|relat|report|stimulat|target|treat|weight)ed"
    r"|(in)?dependent|specific|sensitive|analy\w+|deficient|resistant|positive|negative|driven|free|term|induced"
    r"|binding|containing|producing|expressing|threatening|year|old|up"
)
#: Words that are also the beginning or the end of longer ones.
PREFIX = re.compile(
    r"\w*o|anti|inter|intra|over|under|with|out|pre|post|sub|multi|trans|hyper|there|where|how"
    r"|for|per|can|the|mis|dis|con|com|un|in|re|de|as|be|an|at|or|is|are|up|more|further|through"
)
SUFFIX = re.compile(r"ings?|ions?|ments?|ness|less|able|ability|ages?|al|ally|ers?|ed|ly|ful|ance")


class Vocabulary:
    """The words and hyphenated pairs that a document uses away from the ends of its lines."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._words: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        breaks, broken = [], ""
        for line in lines:
            tokens = re.findall(r"[^\W\d]+(?:[-‐‑][^\W\d]+)*", line.text.casefold())
            if broken and tokens:
                breaks.append(broken + tokens.pop(0))
            broken = tokens.pop() if tokens and line.text[-1] in HYPHENS + SOFT_HYPHEN else ""
            for token in tokens:
                parts = re.split("[-‐‑]", token)
                self._words.update(parts)
                self._pairs.update(pairwise(parts))
        self._stems = {word[:7] for word in self._words}
        # Word processors break lines only at hyphens that the author typed.
        mended = sum(word in self._words for word in breaks)
        self._hyphenates = len(breaks) < 8 or mended > len(breaks) / 8

    def join(self, line: str, after: str) -> str:
        """The line as it must end to be followed at once by the next, which is `after`."""
        tail = line.rpartition(" ")[2]
        if len(tail) > 1 and tail[-1] == SOFT_HYPHEN:
            return line[:-1]
        if len(tail) > 1 and tail[-1] in HYPHENS:
            if not self._keeps_hyphen(tail[:-1].rstrip(SOFT_HYPHEN), after):
                return line[:-1]
            return f"{line} " if re.match(r"(and|or|to) ", after) else line  # pre- and post-
        unbroken = any(re.search(end, tail) and re.match(start, after) for end, start in UNBROKEN)
        return line if unbroken else f"{line} "

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        """Whether a hyphen at the end of a line, between these two texts, belongs to the word."""
        start, end = re.search(r"[^\W\d]+$", before), re.match(r"[^\W\d]+", after)
        if not start or not end or re.search(r"://|www\.|@", before):
            return True
        left, right = start[0].casefold(), end[0].casefold()
        whole, hyphenated = self._words[left + right], self._pairs[left, right]
        if whole or hyphenated:
            return hyphenated > whole
        if not self._hyphenates or len(left) == 1 or len(right) == 1:
            return True
        if start[0][-1].isupper() != end[0][0].isupper():
            return True
        if SUFFIX.fullmatch(right):
            return False
        if FIRST.fullmatch(left) or re.match(r"(to|of|and|in|the)-", after):
            return True
        inflected = len(left) < 6 and left not in self._words and (left + right)[:7] in self._stems
        if inflected or PREFIX.fullmatch(left):
            return False
        if SECOND.fullmatch(right):
            return len(left) > 2
        return left in self._words and right in self._words and len(right) > 2
