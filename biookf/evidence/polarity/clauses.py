"""Sentences as clauses, within which a negation holds."""

import re
from itertools import pairwise

from biookf.evidence.layout import Span, sentences

_VERB = (
    r"(?:\w+ly\s+|also\s+|thus\s+)?(?:is|are|was|were|ha[sd]|have|d(?:o|oes|id)|can|cannot|could|may"
    r"|will|would|fail\w*|show\w*|increase[sd]|decrease[sd]|reduce[sd]|cause[sd]|inhibit(?:s|ed)"
    r"|improve[sd]|induce[sd]|promote[sd]|lower(?:s|ed)|raise[sd]|prevent(?:s|ed))(?:n['’]t)?\b"
)
_BOUNDARY = re.compile(
    rf""";\s|:\s(?=\D)|\||\s[–—]\s|—
    |\b(?=(?:but|whereas|while|whilst|although|though|because|despite|unlike)\b)
    |(?<!not\s)(?<!as\s)\b(?=yet\b)
    |\b(?=without\s+(?:\w+ly\s+)?\w+ing\b|(?:with|without)\s+(?:no|an?y?)\s+(?:\w+\s+)?(?:effect|change|increase|difference))
    |\b(?=and\s+(?:not?|neither|there|{_VERB})\b)
    |,\s(?=(?:not|nor|suggesting|indicating|so|however,\s\w+\s(?!not))\b|and\s+(?:\S+\s+){{1,6}}?{_VERB})""",
    re.IGNORECASE | re.VERBOSE,
)
# These open a clause that the next comma closes: "Although A did not, B did".
_ENDS_AT_COMMA = re.compile(
    r"""\W*(?:(?:but|and)\s+not|not|although|though|while|whilst|whereas|despite|unlike|because|since|if
    |when|in\s+(?:patients|those|people|mice)\b)(?:[^,()]|\([^()]*+\)|,(?=\d))*+,""",
    re.IGNORECASE | re.VERBOSE,
)
# In "A but not B lowered C", the verb belongs to A.
_ENDS_AT_VERB = re.compile(rf"\W*but\s+not\s+(?:[^\s,]+\s+){{1,4}}?(?={_VERB})", re.IGNORECASE)


def clauses(text: str) -> list[Span]:
    """The clauses of one or more sentences of plain text."""
    cuts = {0, len(text), *(start for start, _ in sentences(text))}
    cuts |= {
        boundary.end() for boundary in _BOUNDARY.finditer(text) if not _is_aside(text, boundary)
    }
    for start, end in pairwise(sorted(cuts)):
        if opening := _ENDS_AT_VERB.match(text, start, end) or _ENDS_AT_COMMA.match(
            text, start, end
        ):
            cuts.add(opening.end())
    return [(start, end) for start, end in pairwise(sorted(cuts)) if text[start:end].strip(" .,|")]


def _is_aside(text: str, boundary: re.Match[str]) -> bool:
    """The semicolons of "(HR 0.9; P = 0.4)" part no clauses."""
    before = text[max(0, boundary.start() - 200) : boundary.start()]
    return bool(boundary[0]) and before.rfind("(") > before.rfind(")")
