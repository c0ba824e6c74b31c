"""Words that deny a positive claim."""

import re

from biookf.evidence.cues import DIRECTION, any_of, negations
from biookf.evidence.layout import Span
from biookf.evidence.polarity.statement import IMPLIED, Statement, within

_FINDING = r"""(?:evidence|association|correlation|relation(?:ship)?|link|effect|impact|influence
    |difference|benefit|efficacy|role|change|increase|decrease|reduction|improvement|interaction
    |binding|expression|excess|support|proof|indication|sign|advantage|activity|response|reason)s?"""
_FOUND = r"""(?:f[io]u?nd|show|support|observe|detect|demonstrate|confirm|replicate|reveal|indicate
    |suggest|s(?:ee|aw)|establish|identif[yi]|prove|provide|true|the\s+case|mean|imply|believe
    |think|conclude|substantiate|borne\s+out|reproduce)(?:e?d|e?s|n)?"""
_NOT = (
    r"(?:not|cannot|never|n['’]t|fail\w*\s+to|unable)(?:\s+(?:\w+ly|be|been|yet|to|able)){0,3}\s+"
)
# "No association", "did not find": these deny all that follows.
_DENIES_FINDING = re.compile(
    rf"""(?:(?:no|lack\s+of|absence\s+of|insufficient|little|without)\s+
        (?:(?!side|adverse|toxic)[\w-]+\s+){{0,3}}?{_FINDING}
    |{_NOT}{_FOUND}|unlikely|false|untrue|refute\w*|disprove\w*|rule[sd]?\s+out)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# "Was not significant": these deny what went before.
_DENIES_BACKWARDS = re.compile(
    rf"""(?:{_NOT}(?:{_FOUND}|significant|associated|related|correlated?|linked|interact|bind
        |differ(?:ent)?|evident|apparent|effective|reach)
    |non-?\s?significant|insignificant|unrelated|ineffective|undetect\w+|absent|unchanged
    |(?<=in\s)(?:none|neither|no\s+(?:trial|study|patient|group))|refuted|disprove[dn]|ruled\s+out|false|untrue)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_UNKNOWN = re.compile(
    rf"{_NOT}(?:well\s+)?(?:known|clear|understood|studied|investigated|elucidated)"
)
# Negations that describe a thing, a group or a circumstance rather than a finding.
_DESCRIBES = any_of(
    r"""without|lack\w*|absence|inability|insufficient|independent\w*\s+of|failure\s+to
    |(?<!is\s)(?<!are\s)(?<!was\s)(?<!were\s)not\s+\w+ing|never[-\s]\w+(?:ers|ing)"""
)
_IN_PASSING = re.compile(
    r"""\b(?:who\s+(?:\w+\s+)?|(?:with|if|when|than|to|versus|vs\.?)\s+
    |(?:if|when|which)\s+(?:[\w-]+\s+){1,2}(?:is|are|was|were)\s+)\Z|[a-z]-\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_RELATIVE = re.compile(
    r"\b(?:that|which)\s+(?:(?:do|does|did|is|are|was|were|ha[sd]|have|could|can)\s*)?\Z"
)
_TAKES_BACK = re.compile(
    r"""(?:but|(?:al)?though)\s+(?:(?:this|it|(?:the|this)\s+(?:effect|difference|association))\s+
    (?:was|is|did)\s+)?(?P<words>not\s+(?:reach\s+)?(?:statistical(?:ly)?\s+)?significan(?:t|tly|ce))
    \s*(?:[.(;]|\Z)""",
    re.VERBOSE,
)
_DENYING_CELL = re.compile(
    r"(?:\A|\|) *(no (?:significant )?(?:association|effect|benefit)|not associated|ineffective)"
    r" *(?:\||\Z)",
    re.IGNORECASE,
)
_SETS_ASIDE = any_of(r"no\s+(?:further|other|prior|previous|history)")
_BEFALLS = any_of(
    r"develop\w*|occur\w*|experienc\w+|progress\w*|relapse\w*|recur\w*|cases?|died?|suffer\w*"
)


def denial(statement: Statement, predicate: str) -> str | None:
    """The words that deny the claim, if each clause that could carry it has some."""
    found = [_denial_in(statement, clause, predicate) for clause in statement.carriers]
    if found and all(found):
        return found[0]
    # "A lowered B, but this was not significant."
    taken_back = found and _TAKES_BACK.match(statement.text, statement.carriers[-1][1])
    return taken_back["words"] if taken_back else None


def denial_in_row(quoted: str) -> str | None:
    """The cell that says there is no link. A row has no grammar to tell more by."""
    cell = _DENYING_CELL.search(quoted)
    return cell[1] if cell else None


def _denial_in(statement: Statement, clause: Span, predicate: str) -> str | None:
    start, end = clause
    # A negation in the name of an end, as in "absence seizures", is blotted out.
    cues = [(start + c.start(), start + c.end()) for c in negations(statement.unnamed[start:end])]
    cue = next((cue for cue in cues if _bears_on_claim(statement, clause, cue)), None)
    if not cue or statement.lacks_subject(clause):
        return None
    following = statement.text[cue[1] : end]
    if len(cues) > 1 and re.search(r"\b(?:without|unless|until)\b", following):
        return None  # two negations
    if IMPLIED.get(predicate) == "decreased" and _is_spared(" ".join(following.split()[:8])):
        return None
    words = statement.text[statement.text.rfind(" ", 0, cue[0]) + 1 : end].split()
    return " ".join(words[:2]).strip(".,;:()")


def _is_spared(following: str) -> bool:
    """That no patient on A developed B bears out that A prevents B."""
    is_comparison = DIRECTION.search(following) or re.search(
        "prevent|protect|effect|differ", following
    )
    return not is_comparison and _BEFALLS.search(following) is not None


def _bears_on_claim(statement: Statement, clause: Span, cue: Span) -> bool:
    text, at = statement.text, cue[0]
    before = text[max(clause[0], at - 60) : at]
    finding = _DENIES_FINDING.match(text, at)
    if _UNKNOWN.match(text, at) or _SETS_ASIDE.match(text, at):
        return False
    if not finding and (_DESCRIBES.match(text, at) or _IN_PASSING.search(before)):
        return at == clause[0] > 0  # "without lowering B" is a clause of its own
    subjects, objects = within(statement.subjects, clause), within(statement.objects, clause)
    following = [start for start, _ in (*subjects, *objects) if start >= at]
    is_between = 0 < len(following) < len(subjects) + len(objects)
    if _IN_RELATIVE.search(before) and (not is_between or "," in text[at : min(following)]):
        return False
    backwards = _DENIES_BACKWARDS.match(text, at)
    if not subjects or not objects:
        return bool(at < statement.quote[1] or finding or backwards)
    if not following:  # "for B, A had no benefit", but not "no effect on" something else
        return bool(
            backwards
            or (finding and not re.match(r"\s+(?:on|of|in|with)\b", text[finding.end() :]))
        )
    if is_between:
        return True
    reach = text[cue[1] : min(following)]
    if finding:
        return not re.search(r"\beffects?\s+on\b", reach)
    opens = text[slice(*cue)].lower() in ("neither", "nor", "no", "none")
    return opens and len(reach.split()) <= 6
