"""The parts of a source that may hold claims."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from biookf.evidence.layout import sentences
from biookf.evidence.text import Passage, SourceText

_NUMBERING = r"[\dIVX.\s]*"
_BACK_MATTER = re.compile(
    rf"""{_NUMBERING}(?:(?:supplementa\w+\s)?references?(?:\s(?:and\snotes|list|cited))?|bibliography
    |(?:literature|works)\scited|acknowledge?ments?|funding(?:\s\w+)?|disclosures?(?:\sstatement)?
    |(?:(?:declarations?\sof\s)?(?:competing|conflicts?\sof)|declarations?\sof)\sinterests?
        (?:\sstatement)?
    |authors?['’]?s?['’]?\scontributions?|contributors|publisher['’]s\snote)[:.\s]*""",
    re.IGNORECASE | re.VERBOSE,
)
_METHODS = re.compile(
    rf"{_NUMBERING}(?:(?:\w+ (?:and|&) |online |star.?)?methods?(?:ology)?\b|experimental\b)", re.I
)
_FINDINGS = re.compile(
    rf"{_NUMBERING}(?:results|findings|discussion|conclusion|introduction)", re.I
)
# An entry of a reference list that has lost its heading: "12. Smith AB, ... 2019;38:101".
_CITATION = re.compile(r"(?:\[?\d{1,3}[.\]]?\s)?[^\W\d][\w'’-]+,?\s[A-Z][A-Z.\s-]{0,5},\s")
_YEAR_AND_PAGES = re.compile(r"\b(?:19|20)\d\d\b.*\d\s?[:,]\s?\w?\d+")
#: With the prompt and a reply, this fits the 4,096 tokens that a local server allows by default.
PART_CHARACTERS = 5000


class Part(NamedTuple):
    """What a model reads at one time: a section, a piece of a long one, or several short ones."""

    section: str
    text: str

    def halves(self) -> list["Part"]:
        """Two parts, cut between lines or else sentences; none if it is a single sentence."""
        cuts = [line.end() for line in re.finditer("\n+", self.text)]
        cuts = [at for at in cuts if 0.25 < at / len(self.text) < 0.75]
        cuts = cuts or [start for start, _ in sentences(self.text)[1:]]
        if not cuts:
            return []
        cut = min(cuts, key=lambda at: abs(2 * at - len(self.text)))
        return [self._replace(text=half.strip()) for half in (self.text[:cut], self.text[cut:])]


def passages(text: SourceText) -> list[Passage]:
    """A source's paragraphs, lists and tables, without references, funding and the like."""
    found = []
    for passage in text.passages():
        lines = (line for line in passage.text.split("\n") if not _is_citation(line))
        if not _BACK_MATTER.fullmatch(passage.section) and (kept := "\n".join(lines)):
            found.append(Passage(kept, passage.location, passage.section))
    return found


def methods_sections(text: SourceText) -> set[str]:
    """The headings from "Methods" up to the next "Results" or the like."""
    found, inside = set(), False
    for heading in (passage.section for passage in text.sections()):
        inside = not _FINDINGS.match(heading) and (inside or bool(_METHODS.match(heading)))
        found |= {heading} if inside else set()
    return found


def parts(texts: Sequence[SourceText]) -> list[Part]:
    found: list[Part] = []
    for part in (part for text in texts for part in _pieces(text)):
        if found and len(found[-1].text) + len(part.text) < PART_CHARACTERS // 2:
            found[-1] = found[-1]._replace(text=f"{found[-1].text}\n\n{part.text}")
        else:
            found.append(part)
    return found


def _pieces(text: SourceText) -> Iterator[Part]:
    section, lines, header = "", list[str](), ""
    for passage in passages(text):
        is_full = sum(map(len, lines)) + len(passage.text) > PART_CHARACTERS
        is_table = passage.text.startswith("|")
        if passage.section != section or is_full or not lines:
            if lines:
                yield Part(section or text.title, "\n".join(lines).strip())
            # The rows of a table mean nothing without its header.
            lines = [passage.section, *([header] if header and is_table else [])]
            section = passage.section
        header = (header or passage.text.partition("\n")[0]) if is_table else ""
        lines.append(passage.text)
    if lines:
        yield Part(section or text.title, "\n".join(lines).strip())


def _is_citation(line: str) -> bool:
    return len(line) < 700 and bool(_CITATION.match(line) and _YEAR_AND_PAGES.search(line))
