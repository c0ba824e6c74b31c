"""Words that deny, hedge or give a direction. They work on plain text, a sentence at a time."""

import re


def any_of(words: str) -> re.Pattern[str]:
    """A pattern for whole words in any case. White space in it is layout."""
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE | re.VERBOSE)


# Upper-case NO is nitric oxide, and "no. 5" a number.
_NEGATION = re.compile(
    r"""\b(?:(?-i:[Nn]o)(?!\.\s?\d)|not|never|neither|nor|none|nothing|cannot|without|unable
    |fail(?:s|ed|ing|ure)?\s+to|inability|lack(?:s|ed|ing)?|absence|absent|unlikely|insufficient
    |unchanged|unaffected|unaltered|unrelated|undetect(?:able|ed)|ineffective|dispensable
    |non-?\s?significant(?:ly)?|insignificant(?:ly)?|independent(?:ly)?\s+of
    |little(?=\s+(?:evidence|support))|(?:false|untrue)(?=\s+that|\.)|refute[sd]?|disprove[sdn]?
    |rule[sd]\s+out)\b|n['’]t\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Too loose to say that a finding is negative, but too weighty for a quote to leave out.
_RESERVATION = any_of(
    r"""(?-i:NO(?=\s+[A-Z]{4}))|non|hardly|scarcely|barely|rarely|seldom|little|fail(?:s|ed)?
    |except|excluding|(?:rather|other)\s+than|instead\s+of|unless|rule\s+out|den(?:y|ied|ies)
    |false(?:ly)?|unproven|unsuccessful(?:ly)?|negative\s+for|free\s+(?:of|from)|devoid|incapable
    |irrespective|regardless|nobody|nowhere|far\s+from|un(?:associated|correlated|responsive)"""
)
# Phrases that hold a negation and deny nothing.
_IDIOM = any_of(
    r"""not\s+(?:only|just|merely|solely|simply|least|surprising(?:ly)?|unexpected(?:ly)?|uncommon
        |unlike|limited\s+to|restricted\s+to|previously|inferior|otherwise|shown(?=\s?[);]))
    |(?:whether|with|presence)\s+(?:or|and)\s+(?:not|without|absence)|or\s+not|if\s+not
    |no\s+(?:doubt|(?:less|fewer|more|later)\s+than|matter)
    |(?:not|cannot)\s+(?:be\s+)?(?:ruled?\s+out|excluded?)"""
)
HEDGE = any_of(
    r"""(?-i:may)|might|could|possibl[ey]|potentially|perhaps|putative(?:ly)?|whether|unclear
    |suggest(?:s|ed|ing)?|hypothesi[sz]\w*|speculat\w+|unknown|uncertain
    |appears?\s+to|seem(?:s|ed)?\s+to|remains?\s+to\s+be"""
)
# The name of the group that matched is the direction.
DIRECTION = any_of(
    r"""(?P<increased>(?:increas|elevat|enhanc|rais|promot|stimulat|activat|induc|potentiat
        |accelerat)(?:e[ds]?|ing)|(?:augment|boost)(?:s|ed|ing)?|up-?regulat\w+|elevation
        |enhancement|rose|rises?|higher|greater|over-?expressed)
    |(?P<decreased>(?:decreas|reduc|attenuat|declin|abrogat)(?:e[ds]?|ing)|down-?regulat\w+
        |(?:lower|inhibit|suppress|repress|diminish|abolish|impair|dampen)(?:e?s|ed|ing)?
        |block(?:s|ed|ing)|reductions?|fell|fewer|under-?expressed)"""
)


def without_idioms(text: str) -> str:
    """The text with spaces in place of phrases such as "not only"."""
    return _IDIOM.sub(lambda idiom: " " * len(idiom[0]), text)


def negations(text: str) -> list[re.Match[str]]:
    """The words that deny something."""
    return list(_NEGATION.finditer(without_idioms(text))) if _NEGATION.search(text) else []


def may_negate(text: str) -> bool:
    """Whether leaving these words out could turn a sentence round."""
    return bool(_NEGATION.search(text) or _RESERVATION.search(text))
