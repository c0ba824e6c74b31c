"""Words that send a claim's object the other way."""

import re

from biookf.evidence.cues import DIRECTION, any_of, negations
from biookf.evidence.polarity.statement import IMPLIED, Statement, within

_RISK = re.compile(r"(?:\s+(?:the|in|of|\w+ly)){0,3}\s+(?:[\w-]+\s+)?(?:risks?|incidence|odds)\b")
_UNDOING = any_of("resolution|clearance|degradation|breakdown|removal|turnover|recovery|relief")
_BASELINE = any_of(r"than|compared|relative\s+to|versus|vs|low|less|poor")
_AGENT = any_of("by|in|after|with|among|upon|following")
_REACH = 5  # words between a direction and the object that it is about


def opposite(statement: Statement, predicate: str, direction: str | None) -> str | None:
    """The word that gives the other direction, if the claim's clauses give none but that."""
    expected = direction if direction in ("increased", "decreased") else IMPLIED.get(predicate)
    if not expected:
        return None
    text = statement.unnamed
    found: list[re.Match[str]] = []
    for clause in statement.carriers:
        if not within(statement.objects, clause) or negations(text[slice(*clause)]):
            return None
        if statement.lacks_subject(clause):
            return None
        # "LPS-induced" only describes.
        found += (c for c in DIRECTION.finditer(text, *clause) if text[c.start() - 1] != "-")
    # Two words of decrease may well make an increase.
    if len(found) != 1 or found[0].lastgroup == expected:
        return None
    cue = found[0]
    if expected != direction and not _RISK.match(statement.text, cue.end()):
        return None
    return cue[0] if _governs_object(statement, cue) and not _is_turned(statement, cue) else None


def _governs_object(statement: Statement, cue: re.Match[str]) -> bool:
    """Whether it is the object that goes up or down, rather than its breakdown."""
    for start, end in statement.objects:
        if start >= cue.end():
            between, beyond = statement.text[cue.end() : start], statement.text[end : end + 16]
        else:
            between, beyond = statement.text[end : cue.start()], ""
        if len(between.split()) <= _REACH and not _UNDOING.search(f"{between} {beyond}"):
            return True
    return False


def _is_turned(statement: Statement, cue: re.Match[str]) -> bool:
    """Whether it is the subject that is lower, or that the comparison starts from."""
    for start, _ in statement.subjects:
        between = statement.text[cue.end() : start]
        if start >= cue.end() and len(between.split()) <= 3 and not _AGENT.search(between):
            return True
        if _BASELINE.search(statement.text[max(0, start - 40) : start].rpartition(",")[2]):
            return True
    return False
