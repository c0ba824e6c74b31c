"""Words that state outright what a `not_` claim denies."""

import re

from biookf.evidence.cues import DIRECTION, any_of, may_negate, without_idioms
from biookf.evidence.layout import Span
from biookf.evidence.polarity.statement import ELLIPTICAL, IMPLIED, Statement, within

_STATES_A_LINK = any_of(
    r"""(?:associat|correlat|link|caus|treat|cur|prevent|protect|improv|predispos|regulat|modulat
    |affect|interact|bind|express|contribut|requir|predict|mediat|trigger|driv|relat|reliev
    |alleviat|ameliorat|detect|alter|influenc|confer|present|develop|involv)(?:e|s|es|ed)?
    |bound|effective|beneficial|(?:leads?|led)\s+to|result(?:s|ed)\s+in|risk\s+factor|essential
    |improvement|superior|(?:important|key|critical|crucial|major)\s+roles?|significant(?:ly)?"""
)
# Ways to report no effect without a negation.
_NULL_RESULT = any_of(
    r"""similar\w*|comparabl\w+|same|equal\w*|equivalent|identical|indistinguishable|n\.?s|null
    |minimal\w*|negligibl\w+|marginal\w*|slight\w*|weak\w*|poorly|only|few|normal(?:ly)?|intact
    |despite|resistant|refractory|trend|negative|un(?!der|treated)\w+(?:ed|ble|ive)|still
    |in(?:active|sensitive|consistent|conclusive)|retain\w*|remain\w*|contradict\w*|disappear\w*
    |p\s?(?:[>≥]\s?0?[.·]|=\s?0?[.·](?:[1-9]|0[5-9]))\d*"""
)
_INTERVAL = re.compile(r"(?<![\d.])([-−]?\d++[.·]\d++)\s?(?:[-–,]|to)\s?([-−]?\d++[.·]\d++)")
_GROUP = any_of(
    r"""non(?![-\s]?signif)|(?:patients|people|subjects|those|men|women|adults|children|mice)
    \s+(?:without|with\s+no|who\s+\w+\s+not)"""
)
_CONTRAST = any_of("whereas|while|unlike")
_QUALIFIES = any_of(r"significan\w+|this|it|not\s+(?:in|at|after|when|for|among)")


def affirms(statement: Statement, predicate: str) -> bool:
    """Whether the words state a link, and nothing in them could be the denial."""
    text = _GROUP.sub(lambda group: " " * len(group[0]), without_idioms(statement.unnamed))
    for clause in statement.clauses:
        if may_negate(text[slice(*clause)]) and not _is_about_another(statement, clause):
            return False
    ways = {cue.lastgroup for cue in DIRECTION.finditer(text)}
    if not (ways or _STATES_A_LINK.search(text)) or _NULL_RESULT.search(text):
        return False
    if _spans_no_effect(text) or any(map(statement.lacks_subject, statement.carriers)):
        return False
    # That a drug made a disease worse does show that it is no treatment.
    implied = IMPLIED.get(predicate.removeprefix("not_"))
    return not implied or not (ways - {implied} or "worse" in text)


def _is_about_another(statement: Statement, clause: Span) -> bool:
    """As in "A lowered B but not C", or "whereas placebo did not"."""
    words = statement.text[slice(*clause)]
    return bool(
        statement.subjects
        and statement.objects
        and not within([*statement.subjects, *statement.objects], clause)
        and (ELLIPTICAL.match(words) or _CONTRAST.match(words))
        and not _QUALIFIES.search(words)
    )


def _spans_no_effect(text: str) -> bool:
    for interval in _INTERVAL.finditer(text):
        low, high = (float(end.replace("−", "-").replace("·", ".")) for end in interval.groups())
        if low <= 1 <= high or low <= 0 <= high:
            return True
    return False
