"""Whether the words of a source deny what an edge asserts, or assert what it denies.

A warning that is often wrong gets ignored, so each rule keeps silent where it cannot tell.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from biookf.evidence import cues
from biookf.evidence.clauses import clauses
from biookf.evidence.layout import Span


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE | re.VERBOSE)


_FINDING = r"""(?:evidence|association|correlation|relation(?:ship)?|link|effect|impact|influence
    |difference|benefit|efficacy|role|change|increase|decrease|reduction|improvement|interaction
    |binding|expression|excess|support|proof|indication|sign|advantage|activity|response)s?"""
_FOUND = r"""(?:f[io]u?nd|show|support|observe|detect|demonstrate|confirm|replicate|reveal|indicate
    |suggest|s(?:ee|aw)|establish|identif[yi]|prove|provide|true|mean|imply|believe|think)(?:e?d|e?s|n)?"""
_ADVERBS = r"(?:\s+(?:\w+ly|be|been|yet|to|able)){0,3}"
# "No association", "did not find": these deny all that follows, or all that went before.
_DENIES_FINDING = _words(
    rf"""(?:no|lack\s+of|absence\s+of|insufficient|without)\s+(?:[\w-]+\s+){{0,3}}?{_FINDING}
    |(?:not|cannot|never|t|fail\w*\s+to|failure\s+to|unable){_ADVERBS}\s+{_FOUND}|unlikely"""
)
_DENIES_BACKWARDS = _words(
    rf"""(?:not|never|t|cannot|fail\w*\s+to){_ADVERBS}\s+(?:{_FOUND}|significant|associated|related
        |correlated?|linked|interact|bind|differ(?:ent)?|evident|apparent|effective|reach)
    |non-?\s?significant|insignificant|unrelated|ineffective|undetect\w+|absent|unchanged"""
)
# Negations that describe a thing or a circumstance rather than a finding.
_DESCRIBES = _words(
    r"without|lack\w*|absence|inability|insufficient|independent\w*\s+of|failure\s+to"
)
_IN_PASSING = re.compile(
    r"\b(?:(?:who|with|if|when)\s+(?:\w+\s+)?|(?:compared\s+\w+|than|versus|vs\.?)(?:\s+[\w-]+){0,8}\s+(?:with|when|where|which|had|given|receiving)(?:\s+[\w-]+){0,3}\s+|(?:than|to|versus|vs\.?)\s+)\Z|[a-z]-\Z",
    re.IGNORECASE,
)
_NAMES_A_GROUP = _words(
    r"not\s+(?!binding)\w+ing|never[- ](?!\w+ed\b)\w+(?:ers|ing)|no\s+(?:further|other|prior|previous|history)"
)
_IN_RELATIVE = re.compile(
    r"\b(?:that|which)\s+(?:(?:do|does|did|is|are|was|were|ha[sd]|have|could|can)\s*)?\Z"
)
_UNKNOWN = _words(
    rf"(?:not|t){_ADVERBS}\s+(?:well\s+)?(?:known|clear|understood|studied|investigated|elucidated)"
)
_ELLIPTICAL = re.compile(r"\W*(?:(?:but|and|though|although)\s+)?not\b", re.IGNORECASE)
# What happens without a thing is the reverse of what the thing does.
_LOSS = _words(
    r"""deficien\w+|knock\w*|KO|null|lack(?:ing|s|ed)?(?!\s+of\s+(?:\w+\s+)?(?:assoc|effe|evid|corr))|loss
    |delet\w+|deplet\w+|silenc\w+|s[ih]RNAs?|RNAi|ablat\w+|inhibition|inhibitors?|blockade|blocking
    |antagonis\w+|anti|neutrali[sz]\w+|mutants?|inactivat\w+|disrupt\w+|withdrawal|removal
    |absence\s+of(?!\s+(?:\w+\s+)?(?:assoc|effe|evid|corr))|restriction|cessation|suppression|\w+\s?[-−⁻]/[-−⁻]\s*\w+"""
)
_BEFALLS = _words(
    r"develop\w*|occur\w*|experienc\w+|progress\w*|relapse\w*|recur\w*|cases?|died?|suffer\w*"
)
_NULL_RESULT = re.compile(
    r"""\b(?:similar\w*|comparabl\w+|same|equal\w*|equivalent|identical|indistinguishable|n\.?s|null
    |minimal\w*|negligibl\w+|marginal\w*|slight\w*|weak\w*|poor\w*|only|few|normal|intact|despite|resistan\w+
    |refractory|trend|negative|un\w+(?:ed|ble|ive)|in(?:active|sensitive|consistent|conclusive)|versus|vs)\b
    |\bp\s?(?:>|≥|=\s?0?[.·](?:[1-9]|0[5-9]))""",
    re.IGNORECASE | re.VERBOSE,
)
_STATES_A_LINK = _words(
    r"""(?:associat|correlat|link|caus|treat|cur|prevent|protect|improv|predispos|regulat|modulat|affect
    |interact|bind|express|contribut|requir|predict|mediat|trigger|driv|relat|reliev|alleviat|ameliorat
    |detect|alter|influenc|confer|present|develop|involv)(?:e|s|es|ed)?|bound|effective|beneficial
    |(?:leads?|led)\s+to|result(?:s|ed)\s+in|risk\s+factor|essential|improvement|superior|(?:important|key|critical|crucial|major)\s+roles?|significant(?:ly)?"""
)
_INTERVAL = re.compile(r"(?<![\d.])([-−]?\d+[.·]\d+)\s?(?:[-–,]|to)\s?([-−]?\d+[.·]\d+)")
_RISK = r"(?:\s+(?:the|in|of|\w+ly))*\s+(?:[\w-]+\s+)?(?:risks?|incidence|odds)\b"
_IMPLIED = {"prevents": "decreased", "treats": "decreased"}
_IMPLIED |= {"causes": "increased", "predisposes_to": "increased"}
_UNDOING = _words("resolution|clearance|degradation|breakdown|removal|turnover|recovery|relief")
_BASELINE = _words(r"than|compared|relative\s+to|versus|vs")


@dataclass(frozen=True)
class Statement:
    """The sentences that a quote touches, and where the quote and the edge's ends stand in them."""

    text: str
    quote: Span
    subjects: Sequence[Span]
    objects: Sequence[Span]


def denial(statement: Statement, predicate: str) -> str | None:
    """The words that deny a positive claim, if each clause that could carry it has some."""
    found = [_negation(statement, clause, predicate) for clause in _carriers(statement)]
    return found[0] if found and all(found) else None


def affirms(statement: Statement, predicate: str) -> bool:
    """Whether the words state outright what a `not_` claim denies."""
    text = statement.text
    for clause in clauses(text):
        words = text[slice(*clause)]
        about_another = (
            _ELLIPTICAL.match(words)
            and statement.subjects
            and statement.objects
            and not _within([*statement.subjects, *statement.objects], clause)
            and not re.search(r"significan|\bnot\s+(?:in|at|after|when|for|among)\b", words)
        )
        if cues.may_negate(words) and not about_another:
            return False
    if not (_STATES_A_LINK.search(text) or cues.DIRECTION.search(text)):
        return False
    if _NULL_RESULT.search(text) or _spans_no_effect(text) or _LOSS.search(_unnamed(statement)):
        return False
    # That a drug made a disease worse does show that it is no treatment.
    implied = _IMPLIED.get(predicate.removeprefix("not_"))
    ways = {cue.lastgroup for cue in cues.DIRECTION.finditer(text)}
    return not implied or not (ways - {implied} or re.search(r"\bworse", text))


def opposite(statement: Statement, predicate: str, direction: str | None) -> str | None:
    """The word that gives the other direction, if the claim's clauses give no direction but that."""
    expected = direction if direction in ("increased", "decreased") else _IMPLIED.get(predicate)
    text = _unnamed(statement)
    if not expected or not statement.objects:
        return None
    found = []
    for start, end in _carriers(statement):
        if _LOSS.search(text[start:end] if _within(statement.subjects, (start, end)) else text):
            return None
        if cues.negations(text[start:end]) or not _within(statement.objects, (start, end)):
            return None
        for cue in cues.DIRECTION.finditer(text, start, end):
            if _is_turned(statement, cue):
                return None
            if text[cue.start() - 1 : cue.start()] != "-":  # "LPS-induced" describes
                found.append(cue)
    if not found or any(cue.lastgroup == expected for cue in found):
        return None
    if expected != direction and not re.match(_RISK, statement.text[found[0].end() :]):
        return None
    # Two words of decrease may well make an increase.
    return found[0][0] if len(found) == 1 and _governs(statement, found[0]) else None


def _governs(statement: Statement, cue: re.Match[str]) -> bool:
    """Whether it is the object that goes up or down, rather than its breakdown or something else."""
    for start, end in statement.objects:
        if start >= cue.end():
            between, beyond = statement.text[cue.end() : start], statement.text[end : end + 16]
        else:
            between, beyond = statement.text[end : cue.start()], ""
        if len(between.split()) <= 5 and not _UNDOING.search(between + " " + beyond):
            return True
    return False


def _is_turned(statement: Statement, cue: re.Match[str]) -> bool:
    """Whether it is the subject that is lower, or that the comparison starts from."""
    for start, _ in statement.subjects:
        between = statement.text[cue.end() : start]
        is_comparative = cue[0].lower() in ("higher", "lower", "greater", "fewer")
        if start >= cue.end() and not re.search(
            r"\b(?:by|in|after|with|among|upon|following)\b", between
        ):
            if len(between.split()) <= 3 and (
                is_comparative or not statement.objects[0][0] < cue.start()
            ):
                return True
        if _BASELINE.search(statement.text[max(0, start - 40) : start]):
            return True
        if re.search(
            r"\b(?:low|less|poor)\s+(?:[\w-]+\s+){0,2}\Z",
            statement.text[max(0, start - 40) : start],
            re.I,
        ):
            return True
    return False


def _carriers(statement: Statement) -> list[Span]:
    """The clauses that could carry the claim."""
    start, end = statement.quote
    quoted = [c for c in clauses(statement.text) if c[0] < end and start < c[1]]
    subjects = [clause for clause in quoted if _within(statement.subjects, clause)]
    objects = [clause for clause in quoted if _within(statement.objects, clause)]
    if both := [clause for clause in subjects if clause in objects]:
        return both
    if not subjects or not objects:
        return objects or quoted
    if all(_ELLIPTICAL.match(statement.text, clause[0]) for clause in subjects):
        return subjects  # "A, but not B, lowered it"
    # The later clause borrows the other end from the earlier: "A lowered C but not D".
    return max(subjects, objects)


def _negation(statement: Statement, clause: Span, predicate: str) -> str | None:
    text = statement.text[slice(*clause)]
    found = [
        (clause[0] + cue.start(), clause[0] + cue.end())
        for cue in cues.negations(text)
        if cue[0].lower() != "nor" or not cues.negations(text[: cue.start()])
    ]
    ends = [*statement.subjects, *statement.objects]
    found = [cue for cue in found if not any(_within([cue], end) for end in ends)]
    denying = [cue for cue in found if _denies(statement, clause, cue)]
    if not denying or _LOSS.search(_unnamed(statement), *clause):
        return None
    if _IMPLIED.get(predicate) == "decreased" and _is_spared(statement, clause, denying[0]):
        return None
    if len(found) > 1 and re.search(
        r"\b(?:without|unless|until)\b", statement.text[denying[0][1] : clause[1]]
    ):
        return None
    start = statement.text.rfind(" ", 0, denying[0][0]) + 1
    return " ".join(statement.text[start : clause[1]].split()[:4]).strip(".,;:()")


def _is_spared(statement: Statement, clause: Span, cue: Span) -> bool:
    """ "No patient on A developed B" bears out that A prevents B."""
    following = " ".join(statement.text[cue[1] : clause[1]].split()[:8])
    if cues.DIRECTION.search(following) or re.search(r"prevent|protect|effect|differ", following):
        return False
    return bool(_BEFALLS.search(following))


def _denies(statement: Statement, clause: Span, cue: Span) -> bool:
    """Whether a negation bears on the relation between the two ends."""
    text, at = statement.text, cue[0]
    verb_at = at + 2 if text[at + 1 : at + 2] in ("'", "’") else at  # the t of n't
    before = text[max(clause[0], at - 80) : at]
    subjects, objects = _within(statement.subjects, clause), _within(statement.objects, clause)
    denies_finding = bool(_DENIES_FINDING.match(text, verb_at))
    is_ongoing = re.search(r"\b(?:is|are|was|were)\s\Z", before)
    if _UNKNOWN.match(text, verb_at) or (_NAMES_A_GROUP.match(text, at) and not is_ongoing):
        return False
    if not denies_finding and (_DESCRIBES.match(text, at) or _IN_PASSING.search(before)):
        return at == clause[0] > 0  # "without lowering B" is a clause of its own
    precede = [end for end in (*subjects, *objects) if end[1] <= at]
    follow = [end for end in (*subjects, *objects) if end[0] >= at]
    if _IN_RELATIVE.search(before) and not (precede and follow):
        return False
    if not subjects or not objects:
        is_cut_off = at >= statement.quote[1]
        return not is_cut_off or bool(denies_finding or _DENIES_BACKWARDS.match(text, verb_at))
    if not follow:
        return bool(_DENIES_BACKWARDS.match(text, verb_at) or _is_last_word(text, cue, clause))
    if not precede:
        reach = text[cue[1] : min(follow)[0]]
        if denies_finding:
            return not re.search(r"\beffects?\s+on\b", reach)
        return (
            text[slice(*cue)].lower() in ("neither", "nor", "no", "none")
            and len(reach.split()) <= 6
        )
    return True


def _is_last_word(text: str, cue: Span, clause: Span) -> bool:
    """ "For B, A had no benefit."."""
    finding = _DENIES_FINDING.match(text, cue[0])
    return bool(
        finding and not re.match(r"\s+(?:on|of|in|with)\b", text[finding.end() : clause[1]])
    )


def _spans_no_effect(text: str) -> bool:
    for interval in _INTERVAL.finditer(text):
        low, high = (float(n.replace("−", "-").replace("·", ".")) for n in interval.groups())
        if low <= 1 <= high or low <= 0 <= high:
            return True
    return False


def _unnamed(statement: Statement) -> str:
    """The text with the ends blotted out: "ACE inhibitors" inhibit nothing in the claim."""
    text = statement.text
    for start, end in (*statement.subjects, *statement.objects):
        text = text[:start] + "x" * (end - start) + text[end:]
    return text


def _within(spans: Sequence[Span], clause: Span) -> list[Span]:
    return [span for span in spans if clause[0] <= span[0] < clause[1]]
