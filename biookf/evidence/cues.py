"""Words that deny, hedge or give a direction. They work on plain text, a sentence at a time."""

import re

# Upper-case NO is nitric oxide, and "no. 5" a number.
_NO = r"(?-i:[Nn]o)(?!\.\s?\d)"
NEGATION = re.compile(
    rf"""\b(?:{_NO}|not|never|neither|nor|none|nothing|cannot|without|fail(?:s|ed|ing)?\s+to
    |failure\s+to|unable|inability|lack(?:s|ed|ing)?|absence|absent|unlikely|insufficient
    |unchanged|unaffected|unaltered|unrelated|undetect(?:able|ed)|ineffective|dispensable
    |non-?\s?significant(?:ly)?|insignificant(?:ly)?|independent(?:ly)?\s+of)\b|n['’]t\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Too loose to say that a finding is negative, but too weighty for a quote to leave out.
_RESERVATION = re.compile(
    r"""\b(?:(?-i:NO)(?=\s+(?-i:[A-Z]{3}))|non|hardly|scarcely|barely|rarely|seldom|little|fail(?:s|ed)?|except|excluding
    |(?:rather|other)\s+than|instead\s+of|unless|refute[ds]?|disprove[dns]?|rule[ds]?\s+out
    |den(?:y|ied|ies)|false(?:ly)?|untrue|unproven|unsuccessful(?:ly)?|negative\s+for
    |free\s+(?:of|from)|devoid|incapable|irrespective|regardless|nobody|nowhere)\b""",
    re.IGNORECASE | re.VERBOSE,
)
HEDGE = re.compile(
    r"""\b(?:(?-i:may)|might|could|possibl[ey]|potentially|perhaps|putative(?:ly)?|whether
    |suggest(?:s|ed|ing)?|hypothesi[sz]\w*|speculat\w+|unclear|unknown|uncertain
    |appears?\s+to|seem(?:s|ed)?\s+to|remains?\s+to\s+be)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_UP = (
    r"increas(?:e[ds]?|ing)|up-?regulat\w+|elevat(?:e[ds]?|ion|ing)|enhanc(?:e[ds]?|ing|ement)"
    r"|rais(?:e[ds]?|ing)|rose|rises?|higher|greater|promot(?:e[ds]?|ing)|stimulat(?:e[ds]?|ing)"
    r"|activat(?:e[ds]?|ing)|augment(?:s|ed|ing)?|boost(?:s|ed)?|over-?expressed|induc(?:e[ds]?|ing)"
    r"|potentiat(?:e[ds]?|ing)|accelerat(?:e[ds]?|ing)"
)
_DOWN = (
    r"decreas(?:e[ds]?|ing)|down-?regulat\w+|reduc(?:e[ds]?|ing|tions?)|lower(?:s|ed|ing)?|fell"
    r"|inhibit(?:s|ed|ing)?|suppress(?:es|ed|ing)?|repress(?:es|ed|ing)?|attenuat(?:e[ds]?|ing)"
    r"|diminish(?:es|ed|ing)?|declin(?:e[ds]?|ing)|block(?:s|ed|ing)|abolish(?:es|ed)?|fewer"
    r"|impair(?:s|ed|ing)?|under-?expressed|dampen(?:s|ed)?|abrogat(?:e[ds]?|ing)"
)
DIRECTION = re.compile(rf"\b(?:(?P<increased>{_UP})|(?P<decreased>{_DOWN}))\b", re.IGNORECASE)
# Phrases that hold a negation and deny nothing.
_IDIOM = re.compile(
    r"""\b(?:not\s+(?:only|just|merely|solely|simply|least|surprising(?:ly)?|unexpected(?:ly)?
        |uncommon|unlike|limited\s+to|restricted\s+to|shown|previously|inferior|otherwise)
    |(?:whether|with|presence)\s+(?:or|and)\s+(?:not|without|absence)|or\s+not|if\s+not
    |no\s+(?:doubt|(?:less|fewer|more|later)\s+than|matter)
    |(?:not|cannot)\s+(?:be\s+)?(?:rule[d]?\s+out|exclude[d]?))\b""",
    re.IGNORECASE | re.VERBOSE,
)


def negations(text: str) -> list[re.Match[str]]:
    """The words that deny something, without idioms such as "not only"."""
    found = list(NEGATION.finditer(text))
    idioms = [idiom.span() for idiom in _IDIOM.finditer(text)] if found else []
    return [cue for cue in found if not any(start <= cue.start() < end for start, end in idioms)]


def may_negate(text: str) -> bool:
    """Whether leaving these words out could turn a sentence round."""
    return bool(NEGATION.search(text) or _RESERVATION.search(text))
